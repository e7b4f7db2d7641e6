//! `urlab review`

use std::path::PathBuf;

use super::ask::ask;
use crate::api::Review;
use crate::error::Result;
use crate::folder::Output;

/// Go through recorded games: were they lost by luck or by mistakes?
#[derive(clap::Args)]
#[command(
    after_help = "A game is RoyalUr.net's JSON or RGN, a log of github.com/rossjrw/rossjrw, a .ur \
file, or text with a line for each roll: the player, the roll, and the steps that a piece moves from and to.

  rules: finkel
  Ann 3 0-3
  Ben 0
  Ann 2 3-5

Examples:
  urlab review game.json
  urlab review games/*.txt --out output/games
  urlab replay output/overview --game 7 --record | urlab review -"
)]
pub struct Args {
    /// Each holds one game or several; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules that were played [default: those in the file, or else finkel]
    #[arg(long, value_name = "SPEC")]
    rules: Option<String>,
    /// What values the positions: perfect, which solves the game if need be; learned, with its
    /// options; or auto, which is the solved table if that has at most 200 million positions, and
    /// else learned
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    judge: String,
    /// What the tablet game is played for: race or counters [default: race]
    #[arg(long, value_name = "AIM")]
    objective: Option<String>,
    /// Write tables, charts and a report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(Args { files, rules, judge, objective, out, force, json }: Args) -> Result<()> {
    ask(&Review { files, rules, judge: Some(judge), objective }, Output::new(out, force), json)
}
