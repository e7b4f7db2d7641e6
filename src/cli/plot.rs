//! `urlab plot`

use std::path::PathBuf;

use super::ask::print;
use super::console;
use crate::error::Result;
use crate::folder::{Format, redraw};

/// Draw a run's charts and report again from its stored tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab plot output/overview
  urlab plot output/overview --format pdf")]
pub struct Args {
    /// A folder of results
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The formats to draw, joined by commas; charts in other formats stay as they are
    #[arg(long, ignore_case = true, value_delimiter = ',', default_value = "svg,png")]
    format: Vec<Format>,

    /// Overwrite a file of your own that has the name of a chart
    #[arg(long)]
    force: bool,
}

pub fn run(Args { folder, mut format, force }: Args) -> Result<()> {
    format.sort();
    format.dedup();
    print(redraw(&folder, &format, force, console::monitor())?)
}
