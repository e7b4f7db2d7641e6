//! `urlab match`

use std::path::PathBuf;

use super::ask::ask;
use super::run::Flags;
use super::signals::stop_gently;
use crate::api::Match;
use crate::error::{Error, Result};
use crate::folder::Output;

/// Play one matchup, with no experiment file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab match greedy random
  urlab match random random --rules masters --start a --games 10M
  urlab match expectimax:depth=2 greedy --precision 0.01
  urlab match weighted expectimax:depth=1 --decide 0.01
  urlab match greedy greedy --rules finkel:pieces=3 --gather drama,games --out output/short")]
pub struct Args {
    /// The first agent; `urlab agents` lists them
    a: String,
    /// The second agent
    b: String,
    /// The rule set; `urlab rules` lists them
    #[arg(long, value_name = "SPEC", default_value = "finkel")]
    rules: String,
    /// Who starts: alternate, a, b or roll-off [default: alternate]
    #[arg(long, value_name = "WHO")]
    start: Option<String>,
    #[command(flatten)]
    flags: Flags,
    /// Also write tables, charts and a report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Not needed here: a program that you name on the command line is always allowed
    #[arg(long, hide = true)]
    allow_external: bool,
}

pub fn run(Args { a, b, rules, start, flags, out, .. }: Args) -> Result<()> {
    let (settings, force, json) = flags.split();
    if out.is_none() && settings.keeps_rows() {
        return Err(Error::input("the rows of the games have nowhere to go")
            .with_fix("add --out DIR, or take `games` and `moves` out of --gather"));
    }
    stop_gently()?;
    ask(&Match { a, b, rules, start, settings }, Output::new(out, force), json)
}
