//! `urlab solve`

use indicatif::{HumanBytes, HumanCount};
use serde_json::json;

use crate::error::{Error, Result};
use crate::evaluate::Evaluator;
use crate::game::position::Position;
use crate::game::{Game, Seat};
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::solve::{Job, TOLERANCE, cache};

/// Solve a race game exactly, and keep its table for `perfect` and `analyse`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab solve finkel:pieces=3
  urlab solve finkel
  urlab solve masters:pieces=4,dice=d4 --json

An interrupted solve goes on from its finished layers. `urlab cache` shows the tables.")]
pub struct Args {
    /// The rule set
    spec: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// The race game of a spec.
pub(super) fn solvable(rules: &Rules) -> Result<&Race> {
    match rules {
        Rules::Race(race) => Ok(race),
        Rules::Tablet(_) => Err(Error::input("only race games can be solved, and `tablet` is not one")
            .with_fix("choose rules such as `finkel`, or simulate it: urlab match expectimax mcts --rules tablet")),
    }
}

pub fn run(args: &Args) -> Result<()> {
    let rules: Rules = args.spec.parse()?;
    let race = solvable(&rules)?;
    let start = Position::start(race);
    let job = Job::new(race, &start, &cache::root()?)?;
    super::stop_gently()?;
    let table = job.table(super::console::monitor())?;
    let (chance, size) = (table.chance(race, &race.start(Seat::A), Seat::A), table.need());
    if args.json {
        let document = json!({
            "format_version": super::JSON_VERSION,
            "rules": rules.to_string(),
            "positions": size.positions,
            "first_win_probability": chance,
            "tolerance": TOLERANCE,
            "bytes": size.bytes,
            "folder": job.folder().to_string_lossy(),
        });
        return super::print(format_args!("{document:#}"));
    }
    super::print(format_args!(
        "{rules}: with perfect play the first player wins {:.4}% of games (exact to ±{:.4}%).\n\
         The table has {} positions and takes {} in {}",
        100.0 * chance,
        100.0 * TOLERANCE,
        HumanCount(size.positions),
        HumanBytes(size.bytes),
        job.folder().display()
    ))
}
