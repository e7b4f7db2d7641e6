//! `urlab compare`

use std::path::PathBuf;

use super::ask::ask;
use super::run::Flags;
use super::signals::stop_gently;
use crate::api::Compare;
use crate::error::Result;
use crate::folder::Output;

/// Compare rule sets on one scorecard, with no experiment file
#[derive(clap::Args)]
#[command(after_help = "Under each rule set the agent plays itself, `random` and `greedy`. The \
scorecard gives the length of a game, the first player's edge, how much skill counts, real choices, \
lost rolls, lead changes and comebacks, each with its difference from the first rule set. With \
--objective counters the agent plays the tablet game for counters, and the scorecard gives leads.

Examples:
  urlab compare finkel playur rc-bell tablet
  urlab compare finkel finkel:safe_rosettes=false --out output/safe-rosettes
  urlab compare tablet tablet:pool_to=winner --objective counters
  urlab compare finkel masters --agent greedy --games 1M")]
#[command(mut_arg("games", |games| games.help(
    "Games in each matchup, such as 5000, 1e6 or 1M; with --precision or --decide, the cap [default: 20k]"
)))]
pub struct Args {
    /// Two or more rule sets; the first is the baseline. `urlab rules` lists them
    #[arg(value_name = "RULES", required = true)]
    rules: Vec<String>,
    /// The agent that plays them; `urlab agents` lists them [default: perfect if they have at most
    /// 200 million positions in all, and else learned]
    #[arg(long, value_name = "SPEC")]
    agent: Option<String>,
    /// Who starts: alternate, a, b or roll-off [default: alternate]
    #[arg(long, value_name = "WHO")]
    start: Option<String>,
    #[command(flatten)]
    flags: Flags,
    /// The folder for the tables, charts and report [default: output/compare, or if that holds another comparison, output/compare-2 and so on]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Not needed here: a program that you name on the command line is always allowed
    #[arg(long, hide = true)]
    allow_external: bool,
}

pub fn run(Args { rules, agent, start, flags, out, .. }: Args) -> Result<()> {
    let (settings, force, json) = flags.split();
    stop_gently()?;
    let out = Output::new(out, force).or_first_free("output/compare");
    ask(&Compare { rules, agent, start, settings }, out, json)
}
