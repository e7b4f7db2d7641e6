//! From a plan to its published report, whole or partial.

use std::path::PathBuf;

use super::request::Out;
use super::work::Work;
use crate::analysis::{Analysis, GameRow};
use crate::error::{Error, Result};
use crate::experiment::plan::Plan;
use crate::experiment::play::{Run, Tallies};
use crate::experiment::shard::Shard;
use crate::host::Host;
use crate::monitor::Monitor;
use crate::report::Report;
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
    match run.play().and_then(|()| publish(&run.tallies, out, monitor)) {
        Ok(report) => run.close().map(|()| report),
        Err(Error::Interrupted) if run.tallies.games() > 0 => publish_partial(&run, out, monitor),
        Err(error) => Err(error),
    }
}

pub fn publish(tallies: &Tallies, out: &dyn Out, monitor: &Monitor) -> Result<Report> {
    let mut report = Report::new(Analysis::new(tallies.results(monitor)?));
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
    Ok(report)
}

fn publish_partial(run: &Run, out: &dyn Out, monitor: &Monitor) -> Result<Report> {
    let (results, stop) = run.tallies.partial_results()?;
    let report = Report { nets: run.tallies.nets.files(), ..Report::new(Analysis::new(results)) };
    let notice = format!("{stop}. {}", run.how_to_go_on());
    match out.publish_partial(&report, &format!("{notice}\n"), monitor)? {
        Some(path) => monitor.warn(format_args!("{notice} They are in {}", path.display())),
        None => monitor.warn(format_args!("{stop}; with --out a run can be resumed")),
    }
    Ok(report)
}
