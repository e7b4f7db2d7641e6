//! `urlab dice`

use std::io::IsTerminal;
use std::path::PathBuf;

use super::ask::ask;
use super::console;
use super::signals::stop_gently;
use crate::api::{Amount, Dice};
use crate::error::Result;
use crate::folder::Output;

const OF_A_LOG: &str = "Reading a log";

/// Throw dice, or read recorded rolls, and test them against their table
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "A log is a list of rolls, a table with columns of rolls, a column for each \
die, or a tally of values and counts, as text or .xlsx; or any game that `urlab review` reads. Its layout is found unaided where that is \
clear; otherwise each possible reading is shown with its flags. Dice that fail the test are a \
result, so the exit status is still 0.

Examples:
  urlab dice
  urlab dice knucklebone --rolls 100M --out output/bones
  urlab dice binary:count=4,mark_chance=0.51 --against four-binary
  urlab dice --log class.xlsx --column roll --by pupil
  urlab dice d20 --log sessions.csv --where die=d20
  echo 2 1 3 2 0 2 1 4 | urlab dice --log -"
)]
pub struct Args {
    /// four-binary, three-binary, tablet, knucklebone, yes-no; d6, d20, 2d6, d%, dF, coin and the
    /// like; or your own, as in binary:count=5 or faces:values=1+2+3,weights=2+1+1
    #[arg(default_value = "four-binary")]
    dice: String,
    /// Test against the table of these other dice
    #[arg(long, value_name = "DICE")]
    against: Option<String>,
    /// The number of rolls, such as 5000, 1e6 or 1M [default: 1M]
    #[arg(long, value_name = "N")]
    rolls: Option<Amount>,
    /// The seed that every roll derives from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<Amount>,
    /// The confidence of the intervals and the test [default: 0.95]
    #[arg(long, value_name = "C")]
    confidence: Option<Amount>,
    /// Write tables, charts and a report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,

    /// Test the rolls in this file; - is standard input
    #[arg(long, value_name = "FILE", help_heading = OF_A_LOG)]
    log: Option<PathBuf>,
    /// The column of rolls, by name or number; or several, as in 1,2 or 2-29
    #[arg(long, value_name = "COLUMN", help_heading = OF_A_LOG)]
    column: Vec<String>,
    /// The column of players, to test each as well; `none` for no such tests
    #[arg(long, value_name = "COLUMN", help_heading = OF_A_LOG)]
    by: Option<String>,
    /// A tally's column of counts; or several, for tallies side by side
    #[arg(long, value_name = "COLUMN", help_heading = OF_A_LOG)]
    count: Vec<String>,
    /// Read only the rows with this value in this column; it may be given more than once
    #[arg(long = "where", value_name = "COLUMN=VALUE", help_heading = OF_A_LOG)]
    conditions: Vec<String>,
    /// A sheet of a workbook; it may be given more than once [default: every sheet of rolls]
    #[arg(long, value_name = "NAME", help_heading = OF_A_LOG)]
    sheet: Vec<String>,
    /// The values of sides that are written as words, as in flat=1,hollow=3
    #[arg(long, value_name = "WORD=VALUE", allow_hyphen_values = true, help_heading = OF_A_LOG)]
    sides: Vec<String>,
    /// Whether a first row such as Name,1,2,3 is a header: yes or no
    #[arg(long, value_name = "YES|NO", help_heading = OF_A_LOG)]
    header: Option<String>,
    /// Where the file leaves it open: list, table, dice, tally, across or digits
    #[arg(long, help_heading = OF_A_LOG)]
    layout: Option<String>,
    /// Leave out and count lines with a slip in them; refused if they are many or alike
    #[arg(long, help_heading = OF_A_LOG)]
    skip_invalid: bool,
    /// The same, but keep the other rolls on a line that has an invalid cell
    #[arg(long, help_heading = OF_A_LOG)]
    skip_invalid_cells: bool,
}

pub fn run(args: Args) -> Result<()> {
    match &args.log {
        None => stop_gently()?,
        Some(log) if log == "-" && std::io::stdin().is_terminal() => {
            console::note("type the rolls, then Ctrl-D (on Windows, Ctrl-Z and Enter)");
        }
        Some(_) => {}
    }
    let request = Dice {
        dice: args.dice,
        against: args.against,
        rolls: args.rolls,
        seed: args.seed,
        confidence: args.confidence,
        log: args.log,
        text: None,
        column: args.column,
        by: args.by,
        count: args.count,
        conditions: args.conditions,
        sheet: args.sheet,
        sides: args.sides,
        header: args.header,
        layout: args.layout,
        skip_invalid: args.skip_invalid,
        skip_invalid_cells: args.skip_invalid_cells,
    };
    ask(&request, Output::new(args.out, args.force), args.json)
}
