//! `urlab plot`

use std::path::{Path, PathBuf};

use super::console;
use crate::error::Result;
use crate::experiment::folder::Folder;
use crate::report::{Format, Report};
use crate::results::{CHARTS_FOLDER, Manifest, PAGE_FILE};

/// Draw a run's charts and report again from its stored tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab plot output/overview
  urlab plot output/overview --format svg")]
pub struct Args {
    /// A folder of results
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Draw only this format, and leave charts in the other as they are [default: both]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

pub fn run(args: &Args) -> Result<()> {
    // A claim would make the folder, or leave a lock in one that is not ours.
    Manifest::read(&args.folder)?;
    let folder = Folder::claim(&args.folder, true, console::monitor())?;
    let report = Report::open(folder.path())?;

    let formats = args.format.map_or(Format::ALL.to_vec(), |format| vec![format]);
    let is_redrawn = |file: &Path| {
        let has = |format: &Format| file.extension().is_some_and(|end| end == format.extension());
        file.starts_with(CHARTS_FOLDER) && formats.iter().any(has)
    };
    let mut files = 0;
    let draw = |staging: &Path| {
        files = report.draw(&formats, staging, console::monitor())?;
        Ok(())
    };
    folder.swap(draw, is_redrawn)?;
    super::print(format_args!(
        "Drew {} and {files} chart file{} in {}",
        args.folder.join(PAGE_FILE).display(),
        if files == 1 { "" } else { "s" },
        args.folder.join(CHARTS_FOLDER).display()
    ))
}
