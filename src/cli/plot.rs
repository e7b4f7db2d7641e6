//! `urlab plot`

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::console;
use crate::error::Result;
use crate::experiment::folder::Folder;
use crate::report::{Format, Report};
use crate::results::{CHARTS_FOLDER, PAGE_FILE};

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

pub fn run(args: &Args) -> Result<()> {
    let folder = Folder::reopen(&args.folder, args.force, console::monitor())?;
    let report = Report::open(folder.path())?;

    let formats = Format::value_variants().iter().filter(|format| args.format.contains(format));
    let formats: Vec<_> = formats.copied().collect();
    let mut files = 0;
    let draw = |staging: &Path| {
        files = report.draw(&formats, staging, console::monitor())?;
        Ok(())
    };
    folder.swap(draw, |_| false)?;
    super::print(format_args!(
        "Drew {} and {files} chart file{} in {}",
        args.folder.join(PAGE_FILE).display(),
        if files == 1 { "" } else { "s" },
        args.folder.join(CHARTS_FOLDER).display()
    ))
}
