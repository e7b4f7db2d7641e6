//! A dry run: the matchups, and what they will need.

use std::collections::BTreeSet;
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, HumanDuration};
use serde::Serialize;
use serde_json::json;

use super::request::{Out, Request, versioned};
use super::run::Run;
use crate::error::Result;
use crate::experiment::plan::{Outline, Plan};
use crate::experiment::play::ROW_BYTES;
use crate::experiment::shard::Shard;
use crate::find::Search;
use crate::host::Host;
use crate::report::Answer;
use crate::report::words::layout::{Grid, name};
use crate::report::words::number::counted;
use crate::report::words::search::candidates;
use crate::rules::with_game;

/// Checks an experiment file, and plays nothing.
#[derive(Clone, Debug, Default)]
pub struct DryRun {
    pub run: Run,
    pub shard: Option<Shard>,
}

pub struct Planned {
    /// How much there is to play, in one line.
    pub size: String,
    summary: String,
    json: serde_json::Value,
}

impl Answer for Planned {
    fn summary(&self) -> String {
        format!("{}\nNothing was played or written.", self.summary)
    }

    fn json(&self) -> String {
        format!("{:#}", versioned(&self.json))
    }
}

impl Request for DryRun {
    type Answer = Planned;

    fn answer(&self, host: &Host, _: &mut dyn Out) -> Result<Planned> {
        let asked = self.run.asked(host)?;
        if let Some(search) = asked.search(host)? {
            return Ok(Planned::of_search(&search, &asked.programs()));
        }
        let plan = asked.plan(host)?;
        Ok(Planned::of_run(&plan.outline, &rows(&plan, self.shard.unwrap_or(Shard::WHOLE), host)?))
    }
}

#[derive(Serialize)]
struct PlannedMatchup {
    matchup: usize,
    rules: String,
    agent_a: String,
    agent_b: String,
    /// With `precision` or `decide`, the most that it is likely to take.
    games: u64,
    engine: &'static str,
    table: Option<SolvedTable>,
    /// A net has still to be trained for it.
    training: bool,
    programs: BTreeSet<String>,
}

#[derive(Serialize)]
struct SolvedTable {
    positions: u64,
    bytes: u64,
    cached: bool,
}

impl PlannedMatchup {
    fn needs(&self) -> String {
        let table = self.table.iter().map(|&SolvedTable { positions, bytes, cached }| {
            let state = if cached { "a solved table, at hand" } else { "solving" };
            format!("{state}: {} positions, {}", HumanCount(positions), HumanBytes(bytes))
        });
        let programs = self.programs.iter().map(|program| format!("the program `{program}`"));
        let training = self.training.then(|| "training a net".to_owned());
        table.chain(training).chain(programs).collect::<Vec<_>>().join("; ")
    }
}

fn rows(plan: &Plan, shard: Shard, host: &Host) -> Result<Vec<PlannedMatchup>> {
    let (mut rows, likely) = (Vec::new(), Vec::from_iter(plan.outline.likely_games()));
    for (entry, matchup) in plan.outline.manifest.matchups.iter().zip(&plan.matchups) {
        let goal = &plan.outline.goals[entry.matchup - 1];
        let (_, quota) = shard.share(&plan.outline.keys[entry.matchup - 1], goal);
        let external = matchup.agents.iter().filter(|agent| agent.is_external());
        let mut training = false;
        for source in matchup.net_sources().into_iter().flatten() {
            training |= with_game!(&matchup.rules, game => source.needs_training(game, host))?;
        }
        rows.push(PlannedMatchup {
            matchup: entry.matchup,
            rules: entry.rules.label.clone(),
            agent_a: entry.agent_a.label.clone(),
            agent_b: entry.agent_b.label.clone(),
            games: likely[entry.matchup - 1].min(quota),
            engine: if matchup.uses_kernel(host) { "kernel" } else { "plain" },
            table: matchup.check_solvable(host)?.map(|need| SolvedTable {
                positions: need.positions,
                bytes: need.bytes,
                cached: need.cached,
            }),
            training,
            programs: external
                .filter_map(|a| a.resolved().text("command").map(From::from))
                .collect(),
        });
    }
    Ok(rows)
}

fn aligned(rows: &[PlannedMatchup]) -> String {
    Grid::new(rows, rows.len())
        .number("matchup", |row| row.matchup.to_string())
        .text("rules", |row| name(&row.rules))
        .text("agent A", |row| name(&row.agent_a))
        .text("agent B", |row| name(&row.agent_b))
        .number("games", |row| HumanCount(row.games).to_string())
        .text("engine", |row| row.engine.to_owned())
        .text("needs", PlannedMatchup::needs)
        .finish("summary")
}

impl Planned {
    fn of_search(Search { problem, budget }: &Search, programs: &[&str]) -> Self {
        let (settings, size) = (problem.design().filled_in(), problem.size());
        let seconds =
            (budget.likely_work / rayon::current_num_threads() as f64).clamp(1.0, 1e9).round();
        let method = match budget.islands {
            0 => "all of which will be tried".to_owned(),
            count => format!("too many to try them all. Local searches: {count}"),
        };
        let how_many = format!("There are {} candidates, {method}.", candidates(size));
        let mut lines = vec![
            format!("{} (seed {})\n", settings.title, settings.seed),
            how_many.clone(),
            format!(
                "The best {} will each play {} fresh games.",
                size.min(problem.wish.keep as f64),
                HumanCount(budget.games)
            ),
            format!("That takes roughly {} here.", HumanDuration(Duration::from_secs_f64(seconds))),
        ];
        lines.extend(programs.iter().map(|program| format!("It starts the program `{program}`.")));
        let json = json!({ "candidates": size, "in_full": budget.islands == 0, "games": budget.games, "seconds": seconds, "programs": programs });
        Self { size: how_many, summary: lines.join("\n"), json }
    }

    fn of_run(outline: &Outline, rows: &[PlannedMatchup]) -> Self {
        let games: u64 = rows.iter().map(|row| row.games).sum();
        let size = format!(
            "{}, {} in all.",
            counted(rows.len() as u64, "matchup"),
            counted(games, "game")
        );
        let mut lines =
            vec![format!("{} (seed {})\n", outline.manifest.title, outline.manifest.seed)];
        if let Some(goal) = outline.goals.first() {
            lines.push(aligned(rows));
            lines.push(format!("\n{size}"));
            if goal.stops_early() {
                lines.push(format!(
                    "That is for {}, between equal agents; the cap is {} a matchup.",
                    goal.aim(),
                    HumanCount(goal.games)
                ));
                if goal.adjusted {
                    lines.push("Luck-adjusted figures usually need far fewer games.".to_owned());
                }
            }
            if outline.rows {
                let bytes = HumanBytes(games.saturating_mul(ROW_BYTES as u64));
                lines.push(format!(
                    "The rows of the games take {bytes} on disk, besides their table."
                ));
            }
        }
        for throw in &outline.throws {
            let rolls = HumanCount(throw.rolls);
            lines.push(format!(
                "{rolls} rolls of {}, tested against {}.",
                throw.source, throw.against
            ));
        }
        let json =
            json!({ "experiment": outline.manifest.experiment, "games": games, "matchups": rows });
        Self { size, summary: lines.join("\n"), json }
    }
}
