//! `urlab solve`

use super::ask::tell;
use super::signals::stop_gently;
use crate::api::Solve;
use crate::error::Result;

/// Solve a game exactly, and keep its table for `perfect` and `analyse`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab solve finkel:pieces=3
  urlab solve finkel
  urlab solve tablet:birds=3
  urlab solve tablet:birds=3,debt=true --objective counters
  urlab solve masters:pieces=4,dice=d4 --json

An interrupted solve goes on from its finished layers. `urlab cache` shows the tables.")]
pub struct Args {
    /// The rule set
    spec: String,
    /// What the tablet game is played for: race or counters [default: race]
    #[arg(long, value_name = "AIM")]
    objective: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(Args { spec, objective, json }: Args) -> Result<()> {
    stop_gently()?;
    tell(&Solve { rules: spec, objective }, json)
}
