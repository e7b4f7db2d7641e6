//! `urlab cache`

use super::ask::tell;
use crate::api::Cache;
use crate::error::Result;

/// List or clear the solved tables and trained nets
///
/// They are kept in URLAB_CACHE, or the platform's cache folder.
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

pub fn run(Args { action, json }: Args) -> Result<()> {
    match action {
        Some(Action::Clear { spec }) => tell(&Cache { clear: true, rules: spec }, json),
        Some(Action::List) | None => tell(&Cache::default(), json),
    }
}
