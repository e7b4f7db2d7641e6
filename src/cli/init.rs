//! `urlab init`

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use crate::api::STARTER;
use crate::error::{Error, Result};

const DEFAULT_NAME: &str = "experiment.toml";

/// Write a commented experiment file to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab init
  urlab init studies/pieces.toml")]
pub struct Args {
    /// The file to write, or a folder to write it in
    #[arg(default_value = DEFAULT_NAME)]
    file: PathBuf,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let path = if args.file.is_dir() { args.file.join(DEFAULT_NAME) } else { args.file.clone() };
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = if args.force { File::create(&path) } else { File::create_new(&path) }?;
        file.write_all(STARTER.as_bytes())
    };
    write().map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists if path.exists() => {
            Error::input(format!("{} already exists", path.display()))
                .with_fix("give another name, or add --force to overwrite it")
        }
        _ => Error::io("write", &path)(error),
    })?;
    let name = path.to_string_lossy();
    let quoted = shlex::try_quote(&name).unwrap_or_default();
    super::ask::print(format_args!(
        "Wrote {name}. Edit it, or run it as it is:\n  urlab run {quoted}"
    ))
}
