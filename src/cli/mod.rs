//! The command line: one file for each command, whose flags fill a request of [`crate::api`].

mod agents;
mod analyse;
mod ask;
mod cache;
mod compare;
mod completions;
mod console;
mod dice;
mod exact;
mod init;
mod matchup;
mod merge;
mod perft;
mod plot;
mod replay;
mod review;
mod rules;
mod run;
mod signals;
mod solve;
mod train;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::api::Amount;
use crate::error::{Error, Result};

const MAX_THREADS: u64 = 1024;
/// The commands by job, as `--help` lists them.
const JOBS: [(&str, &[&str]); 6] = [
    ("Ask a question", &["match", "compare", "tune", "dice"]),
    ("Run an experiment", &["init", "run", "plot", "merge"]),
    ("Study a game or a position", &["review", "replay", "analyse"]),
    ("Get exact answers and strong players", &["solve", "exact", "train", "cache"]),
    ("Look things up", &["rules", "agents"]),
    ("For programmers", &["perft", "completions"]),
];

/// Simulation, exact solutions and statistics for the Royal Game of Ur and its family
#[derive(Parser)]
#[command(name = "urlab", version, max_term_width = 100)]
#[command(after_help = "Examples:
  urlab init && urlab run experiment.toml
  urlab match greedy random --games 1M
  urlab compare finkel masters
  urlab dice --rolls 1M")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Worker threads; no result depends on it [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 90)]
    threads: Option<Amount>,

    /// No progress bar and no notes; results and warnings still show
    #[arg(long, short, global = true, display_order = 91)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Match(matchup::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Init(init::Args),
    Dice(dice::Args),
    Plot(plot::Args),
    Replay(replay::Args),
    Review(review::Args),
    Rules(rules::Args),
    Agents(agents::Args),
    Perft(perft::Args),
    Solve(solve::Args),
    Train(train::Args),
    Analyse(analyse::Args),
    Exact(exact::Args),
    Cache(cache::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

impl Cli {
    /// clap lists commands under one heading, so the template has the list.
    fn grouped() -> clap::Command {
        let (command, mut list) = (Self::command(), String::new());
        let (heading, name) =
            (command.get_styles().get_header(), command.get_styles().get_literal());
        for (job, commands) in JOBS {
            list += &format!("{heading}{job}:{heading:#}\n");
            for one in commands.iter().filter_map(|one| command.find_subcommand(one)) {
                let about = one.get_about().unwrap_or_default();
                list += &format!("  {name}{:12}{name:#} {about}\n", one.get_name());
            }
            list += "\n";
        }
        let options = format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
        command
            .help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{options}"))
    }

    fn run(self) -> Result<()> {
        console::enable(self.quiet);
        if let Some(threads) = &self.threads {
            let threads = threads.whole("--threads", 1..=MAX_THREADS)? as usize;
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(
                |error| Error::Failed(format!("cannot start {threads} threads: {error}")),
            )?;
        }
        match self.command {
            Command::Run(args) => run::run(args),
            Command::Match(args) => matchup::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Tune(args) => tune::run(args),
            Command::Init(args) => init::run(args),
            Command::Dice(args) => dice::run(args),
            Command::Plot(args) => plot::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Review(args) => review::run(args),
            Command::Rules(args) => rules::run(args),
            Command::Agents(args) => agents::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Train(args) => train::run(args),
            Command::Analyse(args) => analyse::run(args),
            Command::Exact(args) => exact::run(args),
            Command::Cache(args) => cache::run(args),
            Command::Merge(args) => merge::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}

/// Runs the `urlab` binary. This is not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    run_words(std::env::args_os()).into()
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run_words(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::from_arg_matches(&Cli::grouped().get_matches_from(words));
    let result =
        cli.unwrap_or_else(|error| error.exit()).run().inspect_err(|error| console::error(error));
    signals::die_if_ctrl_c();
    match result {
        Ok(()) => 0,
        Err(Error::Input(_)) => 2,
        Err(Error::Interrupted) => signals::INTERRUPTED,
        Err(_) => 1,
    }
}

#[test]
fn the_help_lists_every_command_on_one_line() {
    let help = Cli::grouped().render_help().to_string();
    for command in Cli::command().get_subcommands() {
        let line =
            help.lines().find(|line| line.starts_with(&format!("  {} ", command.get_name())));
        assert!(line.is_some_and(|line| line.len() <= 100), "{}", command.get_name());
    }
}
