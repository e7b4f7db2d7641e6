//! `urlab cache`

use indicatif::HumanBytes;
use serde_json::json;

use crate::error::Result;
use crate::learn::{self, Learnable};
use crate::rules::{Rules, with_game};
use crate::solve::cache::{self, Entry, Folder};

/// List or clear the solved tables and trained nets; they are kept in URLAB_CACHE, or the platform's cache folder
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
    /// List the tables and nets (the default)
    #[command(after_help = "Examples:\n  urlab cache list\n  urlab cache list --json")]
    List,
    /// Remove tables and nets; they are made again when they are next needed
    #[command(after_help = "Examples:\n  urlab cache clear masters\n  urlab cache clear")]
    Clear {
        /// Only the nets of these rules, and their table, which serves every number of pieces [default: all]
        spec: Option<String>,
    },
}

fn line(entry: &Entry) -> String {
    let name = match &entry.rules {
        Some(rules) if entry.partly_more => format!("{rules}, and a part for more pieces"),
        Some(rules) if !entry.is_whole => format!("a part of {rules}"),
        Some(rules) => rules.to_string(),
        None => format!("nothing that this version can use, in {}", entry.path().display()),
    };
    format!("{:>12}  {name}\n", HumanBytes(entry.bytes).to_string())
}

fn net_line(net: &learn::cache::Entry) -> String {
    let name = match &net.origin {
        Some(origin) => format!("{}, the net of `{}`", origin.rules_name(), origin.recipe.agent()),
        None => format!("a net that this version cannot use, in {}", net.path.display()),
    };
    format!("{:>12}  {name}\n", HumanBytes(net.bytes).to_string())
}

pub fn run(args: &Args) -> Result<()> {
    let root = cache::root()?;
    let mut entries = cache::entries(&root)?;
    let mut nets = learn::cache::entries(&root)?;
    let mut heading =
        if nets.is_empty() { "Solved tables in" } else { "Solved tables and nets in" };
    if let Some(Action::Clear { spec }) = &args.action {
        if let Some(spec) = spec {
            let rules: Rules = spec.parse()?;
            let folder = with_game!(&rules, game => Folder::new(&root, game));
            entries.retain(|entry| entry.path() == folder.path);
            let identity = with_game!(&rules, game => game.net_identity());
            nets.retain(|net| net.origin.as_ref().is_some_and(|origin| origin.rules == identity));
        }
        entries.iter().try_for_each(Entry::remove)?;
        nets.iter().try_for_each(learn::cache::Entry::remove)?;
        heading = "Removed from";
    }
    let bytes: u64 =
        entries.iter().map(|entry| entry.bytes).chain(nets.iter().map(|net| net.bytes)).sum();
    if args.json {
        let tables = entries.iter().map(|entry| {
            json!({
                "rules": entry.rules.as_ref().map(ToString::to_string),
                "complete": entry.is_whole,
                "bytes": entry.bytes,
                "folder": entry.path().to_string_lossy(),
            })
        });
        let tables: Vec<_> = tables.collect();
        let nets = nets.iter().map(|net| {
            json!({
                "rules": net.origin.as_ref().map(|origin| origin.rules_name()),
                "agent": net.origin.as_ref().map(|origin| origin.recipe.agent()),
                "bytes": net.bytes,
                "file": net.path.to_string_lossy(),
            })
        });
        let document = json!({
            "format_version": super::JSON_VERSION,
            "folder": root.to_string_lossy(),
            "bytes": bytes,
            "tables": tables,
            "nets": nets.collect::<Vec<_>>(),
        });
        return super::print(format_args!("{document:#}"));
    }
    let total = if entries.is_empty() && nets.is_empty() {
        "none".into()
    } else {
        HumanBytes(bytes).to_string()
    };
    let lines: String = entries.iter().map(line).chain(nets.iter().map(net_line)).collect();
    super::print(format_args!("{heading} {}: {total}\n{lines}", root.display()))
}
