//! The command line: one file per command.

mod agents;
mod analyse;
mod cache;
mod caller;
mod compare;
mod completions;
mod console;
mod dice;
#[cfg(feature = "python")]
pub mod embedded;
mod exact;
mod init;
mod layout;
mod matchup;
mod merge;
mod perft;
mod plot;
mod replay;
mod review;
mod rules;
mod run;
mod solve;
mod train;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use clap::{Parser, Subcommand};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub use self::caller::Caller;
use crate::error::{Error, Result};
use crate::options::value;
use crate::report::words::layout::printable;

const INTERRUPTED: u8 = 130;
/// `timeout` and some schedulers send their signal twice; within this time it counts as one.
const ECHO: Duration = Duration::from_millis(250);
/// The version of the `--json` documents of the commands that write no result folder.
const JSON_VERSION: u32 = 1;
const MAX_THREADS: usize = 1024;

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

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
    threads: Option<String>,

    /// No progress bar and no notes; results and warnings still show
    #[arg(long, short, global = true, display_order = 91)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Match(matchup::Args),
    Compare(compare::Args),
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
    fn run(self) -> Result<()> {
        console::enable(self.quiet);
        if let Some(threads) = &self.threads {
            let threads =
                value::whole(threads, 1..=MAX_THREADS).map_err(|e| e.about("--threads"))?;
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(
                |error| Error::Failed(format!("cannot start {threads} threads: {error}")),
            )?;
        }
        match self.command {
            Command::Run(args) => run::run(&args),
            Command::Match(args) => matchup::run(&args),
            Command::Compare(args) => compare::run(&args),
            Command::Init(args) => init::run(&args),
            Command::Dice(args) => dice::run(&args),
            Command::Plot(args) => plot::run(&args),
            Command::Replay(args) => replay::run(&args),
            Command::Review(args) => review::run(&args),
            Command::Rules(args) => rules::run(&args),
            Command::Agents(args) => agents::run(&args),
            Command::Perft(args) => perft::run(&args),
            Command::Solve(args) => solve::run(&args, console::monitor()),
            Command::Train(args) => train::run(&args),
            Command::Analyse(args) => analyse::run(&args, console::monitor()),
            Command::Exact(args) => exact::run(&args),
            Command::Cache(args) => cache::run(&args),
            Command::Merge(args) => merge::run(&args),
            Command::Completions(args) => completions::run(&args),
        }
    }
}

/// From now on Ctrl-C and SIGTERM ask for an orderly stop, and a later one ends the process.
/// Only commands with something to keep call this; the others just die.
fn stop_gently() -> Result<()> {
    let impatient = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let impatient = Arc::clone(&impatient);
        let watched = match signal {
            SIGINT => flag::register_conditional_default(signal, impatient)
                .and_then(|_| flag::register(signal, Arc::clone(&CTRL_C))),
            _ => flag::register_conditional_shutdown(signal, INTERRUPTED.into(), impatient),
        };
        watched
            .and_then(|_| flag::register(signal, console::monitor().cancel_flag()))
            .map_err(|error| Error::Failed(format!("cannot watch for Ctrl-C: {error}")))?;
    }
    std::thread::spawn(move || {
        while console::monitor().check().is_ok() {
            std::thread::sleep(ECHO);
        }
        std::thread::sleep(ECHO);
        impatient.store(true, Ordering::Relaxed);
    });
    Ok(())
}

/// Writes results and a line end to standard output. A closed pipe is no error.
fn print(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{}", printable(text.to_string().trim_end())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(Error::io("write to", Path::new("standard output"))),
    }
}

/// Runs the `urlab` binary. This is not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    run_words(std::env::args_os()).into()
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run_words(words: impl IntoIterator<Item = OsString>) -> u8 {
    let result = Cli::parse_from(words).run().inspect_err(|error| console::error(error));
    if CTRL_C.load(Ordering::Relaxed) {
        // A shell stops its loop only if the program dies by the signal. It still reports 130.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    match result {
        Ok(()) => 0,
        Err(Error::Input(_)) => 2,
        Err(Error::Interrupted) => INTERRUPTED,
        Err(_) => 1,
    }
}
