//! `urlab tune`

use std::path::PathBuf;

use super::ask::ask;
use super::signals::stop_gently;
use crate::api::{Amount, Settings, Tune};
use crate::error::Result;
use crate::folder::Output;

/// Find the rules of thumb, or the weights, that do best against an agent
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab tune priority --length 3
  urlab tune weighted --against greedy --rules masters
  urlab tune priority --rules tablet --objective counters --out output/thumb")]
pub struct Args {
    /// priority or weighted. Any option that you give it stays fixed
    agent: String,
    /// The opponent; `urlab agents` lists them
    #[arg(long, value_name = "SPEC", default_value = "learned")]
    against: String,
    /// The rule set; `urlab rules` lists them
    #[arg(long, value_name = "SPEC", default_value = "finkel")]
    rules: String,
    /// The number of rules in the list of `priority` [default: 5]
    #[arg(long, value_name = "N")]
    length: Option<Amount>,
    /// How long to search: 1 is about half a minute on two cores [default: 1]
    #[arg(long, value_name = "N")]
    effort: Option<Amount>,
    /// Fresh games for each agent on the shortlist [default: up to 200k]
    #[arg(long, value_name = "N")]
    games: Option<Amount>,
    /// The seed that every game derives from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<Amount>,
    /// What to do best at in the tablet game: race or counters [default: race]
    #[arg(long, value_name = "AIM")]
    objective: Option<String>,
    /// Also write tables, charts and a report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the results as one JSON document, whose `agent` is the best spec
    #[arg(long)]
    json: bool,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long)]
    force: bool,
    /// Reuse no game from an earlier search in the folder
    #[arg(long)]
    fresh: bool,
}

pub fn run(args: Args) -> Result<()> {
    let Args { agent, against, rules, length, effort, games, seed, objective, fresh, .. } = args;
    let settings = Settings { games, seed, objective, fresh, ..Settings::default() };
    stop_gently()?;
    ask(
        &Tune { agent, against, rules, length, effort, settings },
        Output::new(args.out, args.force),
        args.json,
    )
}
