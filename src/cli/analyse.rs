//! `urlab analyse`

use std::path::PathBuf;

use super::ask::ask;
use super::signals::stop_gently;
use crate::api::{Amount, Analyse};
use crate::error::{Error, Result};
use crate::folder::Output;

/// Give the win chance or the lead of a position, and the value of each move
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Examples:
  urlab analyse finkel 13/14
  urlab analyse finkel --openings 2
  urlab analyse finkel 0,0,8/5,13 --roll 2
  urlab analyse tablet:birds=3 4,0,0/17,9,6
  urlab analyse tablet:birds=3,debt=true 4,0,0/17,9,6 --objective counters
  urlab analyse masters 3,9/0,12 --json
  urlab analyse finkel --file positions.txt --out values

Only positions that can follow are solved, so an endgame is answered at once."
)]
pub struct Args {
    /// The rule set
    spec: String,
    /// The mover's steps, a slash, then the opponent's; 0 is the hand. A race game leaves
    /// borne-off pieces out; the tablet game lists every bird, with 17 for off [default: the start]
    #[arg(conflicts_with = "file")]
    position: Option<String>,
    /// Show the moves for this roll only [default: every roll]
    #[arg(long, value_name = "N")]
    roll: Option<Amount>,
    /// List the best move for each way in which the first N rolls can fall
    #[arg(long, value_name = "N")]
    openings: Option<Amount>,
    /// What values positions: perfect; learned, with its options; or auto, which is the solved
    /// table if that has at most 200 million positions, and else learned
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    judge: String,
    /// What the tablet game is played for: race or counters [default: race]
    #[arg(long, value_name = "AIM")]
    objective: Option<String>,
    /// Value the positions in this file, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Write the values and moves to this folder, as tables
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long, requires = "out")]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(
    Args { spec, position, roll, openings, judge, objective, file, out, force, json }: Args,
) -> Result<()> {
    if file.is_some() && roll.is_some() && out.is_none() && !json {
        return Err(Error::input(
            "--roll picks moves, and the list of a file's positions shows none",
        )
        .with_fix("add --out DIR or --json to get the moves"));
    }
    // Ctrl-C must end a wait for the keyboard at once.
    if file.as_ref().is_none_or(|file| file != "-") {
        stop_gently()?;
    }
    let request = Analyse {
        rules: spec,
        position,
        file,
        text: None,
        roll,
        openings,
        judge: Some(judge),
        objective,
    };
    ask(&request, Output::new(out, force), json)
}
