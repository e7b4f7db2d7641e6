//! `urlab exact`

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::agent::Playable;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::exact::Outcomes;
use crate::experiment::folder::Folder;
use crate::game::Seat;
use crate::monitor::Monitor;
use crate::report::charts;
use crate::rules::{Rules, with_game};
use crate::solve::TOLERANCE;
use crate::table::{self, rows};

/// Work out a matchup's win chance and length exactly, with no sampling; A starts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab exact greedy random --rules finkel:pieces=3
  urlab exact perfect greedy --position 0,0,8/5,13
  urlab exact best-response:against=greedy greedy --rules tablet:birds=2 --out exploit

Every state that the agents can reach is kept in memory, so a full-sized game takes minutes and
gigabytes. `mcts`, `external` and agents that play for counters cannot take part.")]
pub struct Args {
    /// The agent who starts
    a: String,
    /// Its opponent
    b: String,
    /// The rule set
    #[arg(long, value_name = "SPEC", default_value = "finkel")]
    rules: String,
    /// Start from this position, whose first side is A's
    #[arg(long, value_name = "POS")]
    position: Option<String>,
    /// Write the tables and a chart to this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write into a folder that holds other files
    #[arg(long)]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

rows! {
    #[derive(Serialize)]
    struct Summary {
        rules: String,
        position: String,
        agent_a: String,
        agent_b: String,
        a_win_probability: f64,
        rolls_mean: f64,
        rolls_sd: f64,
        rolls_median: u32,
        states: u64,
        tolerance: f64,
    }

    #[derive(Serialize)]
    struct Length {
        rolls: u32,
        probability: f64,
        a_win_probability: f64,
        b_win_probability: f64,
    }
}

#[derive(Serialize)]
struct Document<'a> {
    format_version: u32,
    #[serde(flatten)]
    summary: &'a Summary,
    lengths: &'a [Length],
}

fn describe(summary: &Summary, outcomes: &Outcomes, from: &str) -> String {
    let Summary { rules, agent_a, agent_b, a_win_probability, rolls_mean, rolls_sd, .. } = summary;
    let [low, median, high] = [0.05, 0.5, 0.95].map(|share| outcomes.rolls_quantile(share));
    format!(
        "{rules}{from}: {agent_a} (A, who starts) against {agent_b} (B)\n\n\
         A wins {:.4}% of games and B {:.4}% (exact to ±{:.4}%).\n\
         A game lasts {rolls_mean:.4} rolls on average, with a standard deviation of {rolls_sd:.4}.\n\
         The median is {median} rolls, and the middle 90% of games last {low} to {high}.",
        100.0 * a_win_probability,
        100.0 * (1.0 - a_win_probability),
        100.0 * TOLERANCE,
    )
}

fn write(
    folder: &Path,
    summary: &Summary,
    lengths: &[Length],
    from: &str,
    monitor: &Monitor,
) -> Result<()> {
    table::file::write(folder, "exact", &table::frame(std::slice::from_ref(summary)))?;
    table::file::write(folder, "exact_lengths", &table::frame(lengths))?;
    let Summary { rules, agent_a, agent_b, .. } = summary;
    let endings =
        lengths.iter().map(|row| (row.rolls, [row.a_win_probability, row.b_win_probability]));
    let chart =
        charts::exact::lengths(&format!("{rules}{from}"), [agent_a, agent_b], endings.collect());
    charts::write(
        &[chart],
        &charts::Format::DEFAULT,
        &folder.join(crate::results::CHARTS_FOLDER),
        monitor,
    )
    .map(drop)
}

fn run_game<G: Playable>(game: &G, args: &Args, monitor: &Monitor) -> Result<()> {
    let agents: [AgentSpec; 2] = [args.a.parse()?, args.b.parse()?];
    let start = match &args.position {
        Some(text) => game.read_position(text, Seat::A)?,
        None => game.start(Seat::A),
    };
    let folder =
        args.out.as_deref().map(|out| Folder::claim(out, args.force, monitor)).transpose()?;
    super::stop_gently()?;
    let outcomes = Outcomes::of(game, agents.each_ref(), &start, monitor)?;
    let summary = Summary {
        rules: game.rules().to_string(),
        position: game.notation(&start),
        agent_a: agents[0].to_string(),
        agent_b: agents[1].to_string(),
        a_win_probability: outcomes.a_win_probability(),
        rolls_mean: outcomes.rolls_mean(),
        rolls_sd: outcomes.rolls_sd(),
        rolls_median: outcomes.rolls_quantile(0.5),
        states: outcomes.states,
        tolerance: TOLERANCE,
    };
    let length = |(rolls, probability): (u32, f64)| {
        let [a_win_probability, b_win_probability] = outcomes.endings[rolls as usize - 1];
        Length { rolls, probability, a_win_probability, b_win_probability }
    };
    let lengths: Vec<_> = outcomes.lengths().map(length).collect();
    let from =
        args.position.as_ref().map_or(String::new(), |_| format!(", from {}", summary.position));
    if let Some(folder) = folder {
        folder.publish(|path| write(path, &summary, &lengths, &from, monitor))?;
        monitor.note(format_args!("wrote the tables and a chart to {}", folder.path().display()));
    }
    if args.json {
        let document =
            Document { format_version: super::JSON_VERSION, summary: &summary, lengths: &lengths };
        return super::print(format_args!("{:#}", serde_json::json!(document)));
    }
    super::print(describe(&summary, &outcomes, &from))
}

pub fn run(args: &Args, monitor: &Monitor) -> Result<()> {
    with_game!(&args.rules.parse::<Rules>()?, game => run_game(game, args, monitor))
}
