//! `urlab merge`

use std::path::PathBuf;

use super::console;
use crate::error::Result;
use crate::experiment::folder::{Folder, Work};
use crate::experiment::play::Shards;
use crate::study;

/// Join the shards of a run into the results that one machine would have written
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab merge output/study --out output/study
  urlab merge from-anna/shard-1-of-2 from-ben/shard-2-of-2 --out output/study")]
pub struct Args {
    /// The shards' folders, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long)]
    force: bool,
    /// Join shards even if the files that an external agent's command names differed between them
    #[arg(long)]
    allow_mixed_programs: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let shards = Shards::find(&args.shards, args.allow_mixed_programs)?;
    Shards::refuse_as_output(&args.out)?;
    super::stop_gently()?;
    let monitor = console::monitor();
    let folder =
        Folder::claim(&args.out, Work::of_run(&shards.outline.manifest), args.force, monitor)?;
    let report = study::merge(&shards, &folder, monitor)?;
    super::run::show(&report, args.json, Some(&args.out))
}
