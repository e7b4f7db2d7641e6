//! `urlab train`

use std::path::PathBuf;

use super::ask::tell;
use super::signals::stop_gently;
use crate::api::{Amount, Train};
use crate::error::Result;

/// Train the net of the `learned` agent by self-play
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "The presets' nets are built in, and `learned` trains any other on first use. This command is only needed to \
train ahead of a run, or to have the net in a file.

Examples:
  urlab train finkel:hop=true --out hop.net
  urlab train tablet --hidden 384 --training 1M --out large.net
  urlab match learned:file=large.net learned --rules tablet"
)]
pub struct Args {
    /// The rule set
    spec: String,
    /// Also write the net to this file [default: keep it in the cache only]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The net's hidden units; more are stronger and slower [default: 96, and 192 for counters]
    #[arg(long, value_name = "N")]
    hidden: Option<Amount>,
    /// The games of self-play, from random weights [default: auto, which takes or adapts a preset's built-in net where one fits]
    #[arg(long, value_name = "GAMES")]
    training: Option<Amount>,
    /// What the tablet game is played for: race or counters [default: race]
    #[arg(long, value_name = "AIM")]
    objective: Option<String>,
    /// Replace FILE even if it holds another net, or something else
    #[arg(long, requires = "out")]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(Args { spec, out, hidden, training, objective, force, json }: Args) -> Result<()> {
    stop_gently()?;
    tell(&Train { rules: spec, hidden, training, objective, out, force }, json)
}
