//! `urlab rules`

use super::ask::tell;
use crate::api::Rules;
use crate::error::Result;

/// List the rule sets, or show one: its board, route, options and standing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab rules
  urlab rules masters
  urlab rules finkel:pieces=3,dice=d4
  urlab rules finkel:route=O3-O1+M1-M6,rosettes=O1+M4")]
pub struct Args {
    /// A rule set, with any options
    spec: Option<String>,
}

pub fn run(Args { spec }: Args) -> Result<()> {
    tell(&Rules { rules: spec }, false)
}
