//! `urlab match`

use std::path::PathBuf;

use super::Caller;
use super::run::{Flags, show};
use crate::error::{Error, Result};
use crate::experiment::design::{Design, Entry};
use crate::experiment::place::Place;
use crate::report::Report;

/// Play one matchup, with no experiment file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab match greedy random
  urlab match random random --rules masters --start a --games 10M
  urlab match expectimax:depth=2 greedy --precision 0.01
  urlab match weighted expectimax:depth=1 --decide 0.01
  urlab match greedy greedy --rules finkel:pieces=3 --gather drama,games --out output/short")]
pub struct Args {
    /// The first agent; `urlab agents` lists them
    a: String,
    /// The second agent
    b: String,
    /// The rule set; `urlab rules` lists them
    #[arg(long, value_name = "SPEC", default_value = "finkel")]
    rules: String,
    /// Who starts: alternate, a, b or roll-off [default: alternate]
    #[arg(long, value_name = "WHO")]
    start: Option<String>,
    #[command(flatten)]
    flags: Flags,
    /// Also write tables, charts and a report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Not needed here: a program that you name on the command line is always allowed
    #[arg(long, hide = true)]
    allow_external: bool,
}

pub fn run(args: &Args) -> Result<()> {
    show(&answer(args, &Caller::terminal())?, args.flags.json, args.out.as_deref())
}

pub fn answer(args: &Args, caller: &Caller) -> Result<Report> {
    let entry = |text: &str| Entry::parse(text, &Place::default());
    let (a, b, rules) = (entry(&args.a)?, entry(&args.b)?, entry(&args.rules)?);
    let mut design = Design::new(format!("{} against {}", a.label(), b.label()));
    (design.agents, design.rules) = (vec![a, b], vec![rules]);
    let words = ["urlab", "match", &args.a, &args.b, "--rules", &args.rules].map(String::from);
    let plan = args.flags.plan(design, words.into(), ("start", &args.start), caller)?;
    if plan.outline.rows && args.out.is_none() && caller.is_terminal {
        return Err(Error::input("the rows of the games have nowhere to go")
            .with_fix("add --out DIR, or take `games` out of --gather"));
    }
    args.flags.play(&plan, args.out.as_deref(), caller)
}
