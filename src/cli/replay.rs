//! `urlab replay`

use std::path::PathBuf;

use super::ask::{print, show};
use super::console;
use super::signals::stop_gently;
use crate::api::{Amount, Nowhere, Replay, Request};
use crate::error::Result;

/// Show one game of a run, move by move, with the board
#[derive(clap::Args)]
#[command(after_help = "Games are not stored: each is played again from the seed and its number.

Examples:
  urlab replay output/overview --matchup 2 --game 1000
  urlab replay output/overview --matchup 1 --game 7 --json
  urlab replay output/overview --game 7 --record > game.txt")]
pub struct Args {
    /// A result folder
    dir: PathBuf,
    /// The matchup's number in the summary, from 1
    #[arg(long, value_name = "M", default_value = "1")]
    matchup: Amount,
    /// The game's number, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: Amount,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Print the game as the text that `urlab review` reads
    #[arg(long, conflicts_with = "json")]
    record: bool,
    /// Start the programs that the matchup's `external` agents name
    #[arg(long)]
    allow_external: bool,
}

pub fn run(Args { dir, matchup, game, json, record, allow_external }: Args) -> Result<()> {
    stop_gently()?;
    let request = Replay { folder: dir, matchup: Some(matchup), game: Some(game), allow_external };
    let game = request.answer(console::host(), &mut Nowhere)?;
    if record { print(game.record()) } else { show(&game, json) }
}
