//! `urlab perft`

use crate::error::Result;
use crate::game::{Game, Seat, perft};
use crate::options::value;
use crate::rules::{Rules, with_game};

const MAX_DEPTH: u32 = 20;

/// Count the sequences of rolls and moves from the start, to check rules against another program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab perft finkel 6
  urlab perft masters:route=murray,pieces=2 9")]
pub struct Args {
    /// The rule set
    spec: String,
    /// The number of rolls; each one more takes about ten times as long
    depth: String,
}

pub fn run(args: &Args) -> Result<()> {
    let rules: Rules = args.spec.parse()?;
    let depth = value::whole(&args.depth, 0..=MAX_DEPTH).map_err(|error| error.about("DEPTH"))?;
    super::print(with_game!(&rules, game => perft(game, &game.start(Seat::A), depth)))
}
