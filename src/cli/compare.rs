//! `urlab compare`

use std::path::PathBuf;

use super::Caller;
use super::run::{Flags, show};
use crate::error::{Error, Result};
use crate::experiment::design::{Design, Entry};
use crate::experiment::folder::{Folder, Work};
use crate::experiment::place::Place;
use crate::experiment::settings::Pairing;
use crate::options::value::join_with;
use crate::report::Report;
use crate::results::Manifest;
use crate::rules::with_game;
use crate::solve::{CHEAP, Solvable};

/// The agents against which a win rate shows how much skill counts.
const OPPONENTS: [&str; 2] = ["random", "greedy"];

/// Compare rule sets on one scorecard, with no experiment file
#[derive(clap::Args)]
#[command(after_help = "Under each rule set the agent plays itself, `random` and `greedy`. The \
scorecard gives the length of a game, the first player's edge, how much skill counts, real choices, \
lost rolls, lead changes and comebacks, each with its difference from the first rule set.

Examples:
  urlab compare finkel playur rc-bell tablet
  urlab compare finkel finkel:safe_rosettes=false --out output/safe-rosettes
  urlab compare finkel masters --agent greedy --games 1M")]
#[command(mut_arg("games", |games| games.help(
    "Games in each matchup, such as 5000, 1e6 or 1M; with a precision, the cap [default: 20k]"
)))]
pub struct Args {
    /// Two or more rule sets; the first is the baseline. `urlab rules` lists them
    #[arg(value_name = "RULES", required = true)]
    rules: Vec<String>,
    /// The agent that plays them; `urlab agents` lists them [default: perfect if they have at most
    /// 200 million positions in all, and else learned]
    #[arg(long, value_name = "SPEC")]
    agent: Option<String>,
    /// Who starts: alternate, a, b or roll-off [default: alternate]
    #[arg(long, value_name = "WHO")]
    start: Option<String>,
    #[command(flatten)]
    flags: Flags,
    /// The folder for the tables, charts and report [default: output/compare, or if that holds another comparison, output/compare-2 and so on]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Not needed here: a program that you name on the command line is always allowed
    #[arg(long, hide = true)]
    allow_external: bool,
}

impl Args {
    fn out(&self, caller: &Caller, manifest: &Manifest) -> Option<PathBuf> {
        let own = || Folder::first_for("output/compare", &Work::of_run(manifest));
        self.out.clone().or_else(|| caller.is_terminal.then(own))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let caller = Caller::terminal();
    let report = answer(args, &caller)?;
    show(&report, args.flags.json, args.out(&caller, &report.analysis.manifest).as_deref())
}

/// `perfect` if all of `rules` together are cheap to solve.
fn best_player(design: &Design, rules: &[Entry]) -> Result<&'static str> {
    let mut positions = 0_u64;
    for entry in rules {
        let size = with_game!(&design.context.rules(entry)?, game => game.table_size());
        positions = positions.saturating_add(size);
    }
    Ok(if positions <= CHEAP { "perfect" } else { "learned" })
}

pub fn answer(args: &Args, caller: &Caller) -> Result<Report> {
    let entry = |text: &str| Entry::parse(text, &Place::default());
    let rules: Vec<_> = args.rules.iter().map(|text| entry(text)).collect::<Result<_>>()?;
    let labels: Vec<_> = rules.iter().map(Entry::label).collect();
    let (first, others) = (&labels[0], &labels[1..]);
    if others.iter().all(|other| other == first) {
        return Err(Error::input(format!("there is no other rule set to compare with `{first}`"))
            .with_fix("name at least two, as in: urlab compare finkel masters"));
    }
    let title = match others.len() {
        1..=3 => format!("{first} compared with {}", join_with(", ", others)),
        count => format!("{first} compared with {count} other rule sets"),
    };
    let mut design = Design::new(title);
    let player = match &args.agent {
        Some(agent) => agent,
        None => best_player(&design, &rules)?,
    };
    let agents = [player].into_iter().chain(OPPONENTS);
    (design.agents, design.rules) = (agents.map(entry).collect::<Result<_>>()?, rules);
    design.settings.pairing = Pairing::Scorecard;
    let words = ["urlab", "compare"].into_iter().chain(args.rules.iter().map(String::as_str));
    let words = words.chain(["--agent", player]).map(String::from).collect();
    let plan = args.flags.plan(design, words, ("start", &args.start), caller)?;
    args.flags.play(&plan, args.out(caller, &plan.outline.manifest).as_deref(), caller)
}
