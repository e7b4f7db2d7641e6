//! `urlab solve`

use indicatif::{HumanBytes, HumanCount};
use serde_json::json;

use crate::error::Result;
use crate::game::Seat;
use crate::monitor::Monitor;
use crate::rules::{Rules, with_game};
use crate::solve::{Job, Solvable, TOLERANCE, cache};

/// Solve a game exactly, and keep its table for `perfect` and `analyse`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab solve finkel:pieces=3
  urlab solve finkel
  urlab solve tablet:birds=3
  urlab solve masters:pieces=4,dice=d4 --json

An interrupted solve goes on from its finished layers. `urlab cache` shows the tables.")]
pub struct Args {
    /// The rule set
    spec: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, monitor: &Monitor) -> Result<()> {
    with_game!(&args.spec.parse::<Rules>()?, game => solve(game, args, monitor))
}

fn solve<G: Solvable>(game: &G, args: &Args, monitor: &Monitor) -> Result<()> {
    let (rules, start) = (game.rules(), game.start(Seat::A));
    let job = Job::new(game, &[start], &cache::root()?)?.checking_all();
    super::stop_gently()?;
    let (chance, size) = (G::open(&job, monitor)?.chance(game, &start, Seat::A), job.size());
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
