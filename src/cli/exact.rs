//! `urlab exact`

use std::path::PathBuf;

use super::ask::ask;
use super::signals::stop_gently;
use crate::api::Exact;
use crate::error::Result;
use crate::folder::Output;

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

pub fn run(Args { a, b, rules, position, out, force, json }: Args) -> Result<()> {
    stop_gently()?;
    ask(&Exact { a, b, rules, position }, Output::new(out, force), json)
}
