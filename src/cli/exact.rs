//! `urlab exact`

use std::path::PathBuf;

use super::{Caller, console};
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::exact::Outcomes;
use crate::experiment::folder::{Folder, Work};
use crate::game::{Game, Internals, Seat};
use crate::report::ExactReport;
use crate::rules::{Rules, with_game};
use crate::study::quoted;

/// Work out a matchup's win chance and length exactly, with no sampling; A starts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab exact greedy random --rules finkel:pieces=3
  urlab exact perfect greedy --position 0,0,8/5,13
  urlab exact best-response:against=greedy greedy --rules tablet:birds=2 --out exploit

Every state that the agents can reach is kept in memory, so a full-sized game can take an hour
and 10 GiB. `mcts`, `external` and agents that play for counters cannot take part.")]
pub struct Args {
    /// The agent who starts
    a: String,
    /// Its opponent
    b: String,
    /// The rule set
    #[arg(long, value_name = "SPEC", default_value = "finkel")]
    rules: String,
    /// Start from this position, whose first side is A's
    #[arg(long, value_name = "POS")]
    position: Option<String>,
    /// Write the tables and a chart to this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long)]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn answer(args: &Args, caller: &Caller) -> Result<ExactReport> {
    let (rules, monitor): (Rules, _) = (args.rules.parse()?, &caller.monitor);
    let agents: [AgentSpec; 2] = [args.a.parse()?, args.b.parse()?];
    with_game!(&rules, game => {
        let given = args.position.as_ref().map(|text| game.read_position(text, Seat::A)).transpose()?;
        let start = given.unwrap_or_else(|| game.start(Seat::A));
        let position = game.notation(&start);
        let words = ["urlab", "exact", &args.a, &args.b, "--rules", &args.rules, "--position", &position];
        let claim = |out| Folder::claim(out, Work::of_command(quoted(&words)), args.force, monitor);
        let folder = args.out.as_deref().map(claim).transpose()?;
        caller.stop_gently()?;
        let outcomes = Outcomes::of(game, agents.each_ref(), &start, monitor)?;
        let report = ExactReport::new(&rules, position, given.is_some(), &agents, &outcomes);
        folder.map(|folder| folder.publish(|path| report.write(path, monitor))).transpose()?;
        Ok(report)
    })
}

pub fn run(args: &Args) -> Result<()> {
    let report = answer(args, &Caller::terminal())?;
    if let Some(out) = &args.out {
        console::note(format_args!("wrote the tables and a chart to {}", out.display()));
    }
    super::print(if args.json { report.json() } else { report.summary() })
}
