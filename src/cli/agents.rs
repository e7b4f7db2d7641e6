//! `urlab agents`

use super::ask::tell;
use crate::api::Agents;
use crate::error::Result;

/// List the agents and their options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab agents
  urlab match priority:prefer=capture+safe+avoid-enter weighted:capture=3,rosette=2")]
pub struct Args {}

pub fn run(_: Args) -> Result<()> {
    tell(&Agents, false)
}
