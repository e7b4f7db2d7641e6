//! A plan's games as work for the scheduler, with their rows, checkpoints and progress.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::progress::Progress;
use crate::error::{Error, Result};
use crate::experiment::plan::Plan;
use crate::host::Host;
use crate::monitor;
use crate::results::MatchupEntry;
use crate::sim::Engine;
use crate::sim::schedule::{self, Workload};
use crate::sim::tally::Tally;

/// A checkpoint comes after a tenth of the time run so far, within these bounds.
const SHORTEST_GAP: Duration = Duration::from_millis(250);
const LONGEST_GAP: Duration = Duration::from_secs(30);
/// The gap is also at least this many times what the last checkpoint took to write.
const GAP_PER_SAVE: u32 = 50;

struct Games<'a> {
    entries: &'a [MatchupEntry],
    checkpoint: &'a Checkpoint,
    /// Shared with the checkpoint being written, so that writing it holds no other worker up.
    progress: Mutex<Vec<Arc<Progress>>>,
    /// The games that the bar expects of each matchup.
    expected: Vec<u64>,
    bar: monitor::Progress,
    began: Duration,
    /// When the next checkpoint is due. The worker that writes it holds the lock.
    next_save: Mutex<Duration>,
}

/// Plays every matchup to its goal. Whatever the outcome, `progress` then holds what was played.
pub fn play(
    plan: &Plan,
    progress: &mut Vec<Progress>,
    checkpoint: &Checkpoint,
    host: &Host,
) -> Result<()> {
    let monitor = &host.monitor;
    let mut prepared = Vec::new();
    for (matchup, progress) in plan.matchups.iter().zip(&mut *progress) {
        monitor.check()?;
        let ready = (!progress.is_done()).then(|| matchup.prepare(host)).transpose()?;
        if let Some(ready) = &ready {
            progress.exact_first_returns = ready.exact_first_returns();
        }
        prepared.push(ready);
    }
    let expected: Vec<u64> = plan
        .outline
        .likely_games()
        .zip(&*progress)
        .map(|(likely, p)| likely.min(p.quota))
        .collect();
    let unfinished = progress.iter().zip(&expected).filter(|(one, _)| !one.is_done());
    let left = unfinished.map(|(one, expected)| expected.saturating_sub(one.tally.games)).sum();
    let games = Games {
        entries: &plan.outline.manifest.matchups,
        checkpoint,
        progress: Mutex::new(progress.drain(..).map(Arc::new).collect()),
        expected,
        bar: monitor.progress(left, "games"),
        began: checkpoint.time(),
        next_save: Mutex::new(checkpoint.time() + SHORTEST_GAP),
    };
    let outcome = schedule::play(&prepared, &games, monitor);
    progress.extend(games.progress().drain(..).map(Arc::unwrap_or_clone));
    outcome
}

/// Says in which matchup an agent failed, by the names that the user gave.
fn blame(error: Error, entry: &MatchupEntry) -> Error {
    let (number, a, b) = (entry.matchup, &entry.agent_a.label, &entry.agent_b.label);
    let matchup = format!("matchup {number}, `{a}` against `{b}`");
    match error {
        Error::Failed(cause) => Error::Failed(format!("{matchup}: {cause}")),
        other => other.about(matchup),
    }
}

impl Games<'_> {
    fn progress(&self) -> MutexGuard<'_, Vec<Arc<Progress>>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save_if_due(&self) -> Result<()> {
        let Ok(mut due) = self.next_save.try_lock() else { return Ok(()) };
        let (checkpoint, saving) = (self.checkpoint, self.checkpoint.time());
        if saving >= *due {
            let progress = self.progress().clone();
            checkpoint.save(&progress)?;
            let gap = ((saving - self.began) / 10).clamp(SHORTEST_GAP, LONGEST_GAP);
            *due = checkpoint.time() + gap.max((checkpoint.time() - saving) * GAP_PER_SAVE);
        }
        Ok(())
    }
}

/// The scheduler's ranges are places in each matchup's share.
impl Workload for Games<'_> {
    fn can_grow(&self) -> bool {
        true
    }

    fn next_games(&self, matchup: usize) -> Vec<Range<u64>> {
        let progress = &self.progress()[matchup];
        let games = progress.next_games();
        if games.is_empty() {
            self.bar.shorten(self.expected[matchup].saturating_sub(progress.tally.games));
        }
        games
    }

    fn play_block(
        &self,
        matchup: usize,
        engine: &mut dyn Engine,
        places: Range<u64>,
    ) -> Result<()> {
        let (share, spool) = {
            let progress = &self.progress()[matchup];
            (progress.share, progress.rows.map(|_| self.checkpoint.spool(progress)))
        };
        let (mut tally, mut records) = (Tally::default(), Vec::new());
        for games in share.games(places.clone()) {
            let played = engine.play(games, spool.as_ref().map(|_| &mut records));
            tally.merge(&played.map_err(|error| blame(error, &self.entries[matchup]))?);
        }
        let checksum = spool.map_or(Ok(0), |spool| spool.write(places.start, &records))?;
        Arc::make_mut(&mut self.progress()[matchup]).add(&[places], &tally, checksum);
        self.bar.advance(tally.games);
        self.save_if_due()
    }
}
