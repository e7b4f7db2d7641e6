//! `urlab perft`

use super::ask::tell;
use crate::api::{Amount, Perft};
use crate::error::Result;

/// Count sequences of rolls and moves, to check rules against another program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab perft finkel 6
  urlab perft masters:route=murray,pieces=2 9")]
pub struct Args {
    /// The rule set
    spec: String,
    /// The number of rolls; each one more takes about ten times as long
    depth: Amount,
}

pub fn run(Args { spec, depth }: Args) -> Result<()> {
    tell(&Perft { rules: spec, depth }, false)
}
