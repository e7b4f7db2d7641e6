//! From a plan to its published report, whole or partial.

use std::path::PathBuf;

use super::request::Out;
use super::work::Work;
use crate::analysis::{Analysis, GameRow, MoveRow};
use crate::error::{Error, Result};
use crate::experiment::plan::Plan;
use crate::experiment::play::{Run, Tallies};
use crate::experiment::shard::Shard;
use crate::host::Host;
use crate::learn::Judges;
use crate::monitor::Monitor;
use crate::options::kind::Kind;
use crate::report::{Report, RunReport};
use crate::results::MatchupEntry;
use crate::sim::matchup::Matchup;
use crate::sim::tally::GameRecord;
use crate::table::Batches;

/// Plays the whole plan and publishes its results. An interrupted run gives a partial report.
pub fn play(
    plan: &Plan,
    fresh: bool,
    inputs: &[PathBuf],
    host: &Host,
    out: &mut dyn Out,
) -> Result<Report> {
    let monitor = &host.monitor;
    out.claim(Work::of_run(&plan.outline.manifest), inputs, monitor)?;
    let mut run = Run::begin(plan, Shard::WHOLE, out.folder(), fresh, host)?;
    let matchup = |entry: &MatchupEntry| Ok(plan.matchups[entry.matchup - 1].clone());
    match run.play().and_then(|()| publish(&run.tallies, &matchup, out, host)) {
        Ok(report) => run.close().map(|()| report),
        Err(Error::Interrupted) if run.tallies.games() > 0 => publish_partial(&run, out, monitor),
        Err(error) => Err(error),
    }
}

/// The rolls of the first games of each matchup, if they are gathered.
fn moves(
    analysis: &Analysis,
    matchup: &dyn Fn(&MatchupEntry) -> Result<Matchup>,
    host: &Host,
) -> Result<Vec<MoveRow>> {
    let (experiment, mut rows) = (&analysis.manifest.experiment, Vec::new());
    let Some(most) = experiment["moves_games"].as_u64() else { return Ok(rows) };
    let judging = Judges.read(experiment["judge"].as_str().unwrap_or("auto"))?;
    for (entry, summary) in analysis.manifest.matchups.iter().zip(&analysis.tables.summary) {
        for (game, steps) in
            (1..).zip(matchup(entry)?.course(most.min(summary.games), &judging, host)?)
        {
            rows.extend((1..).zip(steps).map(|(number, step)| MoveRow {
                matchup: entry.matchup,
                game,
                number,
                player: step.player,
                position: step.position,
                roll: step.roll,
                from: step.moved.map(|moved| moved.from),
                to: step.moved.map(|moved| moved.to),
                win_chance: step.chances[0],
                win_chance_after: step.chances[1],
                captures: step.moved.is_some_and(|moved| moved.captures),
                bird: step.bird.map(String::from),
                converted: step.converted,
            }));
        }
    }
    Ok(rows)
}

/// `matchup` gives those whose games are played again, for their moves.
pub fn publish(
    tallies: &Tallies,
    matchup: &dyn Fn(&MatchupEntry) -> Result<Matchup>,
    out: &dyn Out,
    host: &Host,
) -> Result<Report> {
    let monitor = &host.monitor;
    let mut report = RunReport::new(Analysis::new(tallies.results(monitor)?));
    report.analysis.tables.moves = moves(&report.analysis, matchup, host)?;
    report.nets = tallies.nets.files();
    if let Some(games) = tallies.rows() {
        report.games = Some(Box::new(move |monitor, take| {
            let mut rows = Batches::new(take);
            games.for_each(monitor, |matchup, game, record| {
                let &GameRecord { first, winner, rolls, moves, turns, captures, counters } = record;
                let [a_counters, b_counters] = [0, 1].map(|seat| Some(counters?[seat].into()));
                rows.push(GameRow {
                    matchup,
                    game,
                    first,
                    winner,
                    rolls,
                    moves,
                    turns,
                    captures,
                    a_counters,
                    b_counters,
                })
            })?;
            rows.finish()
        }));
    }
    out.publish(&report, monitor)?;
    tallies.warn_of_shortfalls(&report.analysis.manifest, monitor);
    Ok(Report::new(report))
}

fn publish_partial(run: &Run, out: &dyn Out, monitor: &Monitor) -> Result<Report> {
    let (results, stop) = run.tallies.partial_results()?;
    let mut report = RunReport::new(Analysis::new(results));
    report.nets = run.tallies.nets.files();
    let notice = format!("{stop}. {}", run.how_to_go_on());
    match out.publish_partial(&report, &format!("{notice}\n"), monitor)? {
        Some(path) => monitor.warn(format_args!("{notice} They are in {}", path.display())),
        None => monitor.warn(format_args!("{stop}; with --out a run can be resumed")),
    }
    Ok(Report::new(report))
}
