//! `urlab review`

use std::io;
use std::path::{Path, PathBuf};

use super::{Caller, console};
use crate::error::Result;
use crate::learn::Judges;
use crate::options::kind::Kind;
use crate::report::ReviewReport;
use crate::review::{Input, MAX_BYTES, Options};
use crate::study::{self, Output};
use crate::text;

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

fn input(path: &Path, caller: &Caller) -> Result<Input> {
    if path != "-" {
        return Ok(Input::File(path.to_owned()));
    }
    let name = "standard input";
    let text = text::read_from(io::stdin(), name.as_ref(), MAX_BYTES, &caller.monitor)?;
    Ok(Input::Text { name: name.to_owned(), text })
}

pub fn answer(args: &Args, caller: &Caller) -> Result<ReviewReport> {
    let rules = args.rules.as_deref().map(str::parse).transpose();
    let options = Options {
        rules: rules.map_err(|error: crate::Error| error.about("--rules"))?,
        judge: Judges.read(&args.judge).map_err(|error| error.about("--judge"))?,
    };
    let inputs = args.files.iter().map(|path| input(path, caller)).collect::<Result<Vec<_>>>()?;
    let output = Output { folder: args.out.clone(), force: args.force, ..Output::default() };
    study::review::run(&inputs, &options, &output, &caller.monitor)
}

pub fn run(args: &Args) -> Result<()> {
    let report = answer(args, &Caller::terminal())?;
    super::print(if args.json { report.json() } else { report.summary() })?;
    if let Some(out) = &args.out {
        console::note(format_args!("tables, charts and report.html are in {}", out.display()));
    }
    Ok(())
}
