//! `urlab cache`

use indicatif::HumanBytes;
use serde_json::json;

use crate::error::Result;
use crate::solve::cache::{self, Entry, Folder};

/// List or clear the solved tables; they are kept in URLAB_CACHE, or the platform's cache folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab cache
  urlab cache clear masters
  urlab cache clear")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print one JSON document
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the tables (the default)
    #[command(after_help = "Examples:\n  urlab cache list\n  urlab cache list --json")]
    List,
    /// Remove tables; they are solved again when they are next needed
    #[command(after_help = "Examples:\n  urlab cache clear masters\n  urlab cache clear")]
    Clear {
        /// Only the table of these rules, which serves every number of pieces [default: all]
        spec: Option<String>,
    },
}

fn line(entry: &Entry) -> String {
    let name = match &entry.rules {
        Some(rules) if entry.partly_more => format!("{rules}, and a part for more pieces"),
        Some(rules) => rules.to_string(),
        None => format!("nothing that this version can use, in {}", entry.path().display()),
    };
    format!("{:>12}  {name}\n", HumanBytes(entry.bytes).to_string())
}

pub fn run(args: &Args) -> Result<()> {
    let root = cache::root()?;
    let mut entries = cache::entries(&root)?;
    let mut heading = "Solved tables in";
    if let Some(Action::Clear { spec }) = &args.action {
        if let Some(spec) = spec {
            let folder = Folder::new(&root, super::solve::solvable(&spec.parse()?)?);
            entries.retain(|entry| entry.path() == folder.path);
        }
        entries.iter().try_for_each(Entry::remove)?;
        heading = "Removed from";
    }
    let bytes: u64 = entries.iter().map(|entry| entry.bytes).sum();
    if args.json {
        let tables = entries.iter().map(|entry| {
            json!({
                "rules": entry.rules.as_ref().map(ToString::to_string),
                "bytes": entry.bytes,
                "folder": entry.path().to_string_lossy(),
            })
        });
        let tables: Vec<_> = tables.collect();
        let document = json!({
            "format_version": super::JSON_VERSION,
            "folder": root.to_string_lossy(),
            "bytes": bytes,
            "tables": tables,
        });
        return super::print(format_args!("{document:#}"));
    }
    let total = if entries.is_empty() { "none".into() } else { HumanBytes(bytes).to_string() };
    let lines: String = entries.iter().map(line).collect();
    super::print(format_args!("{heading} {}: {total}\n{lines}", root.display()))
}
