//! `urlab merge`

use std::path::PathBuf;

use super::ask::ask;
use super::signals::stop_gently;
use crate::api::Merge;
use crate::error::Result;
use crate::folder::Output;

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

pub fn run(Args { shards, out, json, force, allow_mixed_programs }: Args) -> Result<()> {
    stop_gently()?;
    ask(&Merge { shards, allow_mixed_programs }, Output::new(Some(out), force), json)
}
