//! Spreading blocks of games over the threads, whether one matchup is left or thousands.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::checkpoint::Checkpoint;
use super::progress::Progress;
use crate::error::{Error, Result};
use crate::experiment::manifest::MatchupEntry;
use crate::experiment::plan::Plan;
use crate::sim::prepared::Prepared;
use crate::sim::tally::Tally;
use crate::{console, interrupt};

/// A checkpoint comes after a tenth of the time run so far, within these bounds.
const SHORTEST_GAP: Duration = Duration::from_millis(250);
const LONGEST_GAP: Duration = Duration::from_secs(30);
/// The gap is also at least this many times what the last checkpoint took to write.
const GAP_PER_SAVE: u32 = 50;

/// A matchup that is being played, or waits its turn.
struct Task {
    matchup: usize,
    /// The games that no worker has taken yet, up to the next look at the goal.
    open: VecDeque<Range<u64>>,
    /// The size of the blocks that `open` is cut into, and the most that it may be.
    block: u64,
    largest_block: u64,
    blocks_in_play: usize,
}

impl Task {
    fn refill(&mut self, progress: &Progress) {
        self.open = progress.next_games().into();
        let games: u64 = self.open.iter().map(|games| games.end - games.start).sum();
        // Smaller blocks give every thread a part, but each costs a little to start.
        let part = games.div_ceil(rayon::current_num_threads() as u64);
        self.block = part.clamp(self.largest_block.div_ceil(16), self.largest_block);
    }

    fn take_block(&mut self) -> Option<Range<u64>> {
        let open = self.open.pop_front()?;
        let end = open.end.min(open.start + self.block);
        if end < open.end {
            self.open.push_front(end..open.end);
        }
        self.blocks_in_play += 1;
        Some(open.start..end)
    }
}

struct State {
    /// Shared with the checkpoint being written, so that writing it holds no worker up.
    progress: Vec<Arc<Progress>>,
    waiting: VecDeque<Task>,
    active: Vec<Task>,
    stopped: bool,
    failure: Option<Error>,
}

impl State {
    /// A worker keeps to its matchup, whose engine it has, then starts another, then helps out.
    fn take_block(&mut self, last: Option<usize>) -> Option<(usize, Range<u64>)> {
        let has_work = |task: &Task| !task.open.is_empty();
        let own = self.active.iter().position(|task| Some(task.matchup) == last && has_work(task));
        let mut fresh = || {
            self.active.push(self.waiting.pop_front()?);
            Some(self.active.len() - 1)
        };
        let task = match own.or_else(&mut fresh) {
            Some(index) => &mut self.active[index],
            None => {
                self.active.iter_mut().filter(|t| has_work(t)).min_by_key(|t| t.blocks_in_play)?
            }
        };
        Some((task.matchup, task.take_block()?))
    }
}

struct Crew<'a> {
    entries: &'a [MatchupEntry],
    prepared: Vec<Option<Prepared<'a>>>,
    checkpoint: Option<&'a Checkpoint>,
    /// The games that the bar expects of each matchup.
    expected: Vec<u64>,
    bar: ProgressBar,
    state: Mutex<State>,
    /// Signalled when there are new games to take, and when all must stop.
    changed: Condvar,
}

/// Plays every matchup to its goal. Whatever the outcome, `progress` then holds what was played.
pub fn play(
    plan: &Plan,
    progress: &mut Vec<Progress>,
    checkpoint: Option<&Checkpoint>,
) -> Result<()> {
    let (mut prepared, mut waiting) = (Vec::new(), VecDeque::new());
    for (index, (matchup, progress)) in plan.matchups.iter().zip(&mut *progress).enumerate() {
        interrupt::check()?;
        let ready = if progress.is_done() { None } else { Some(matchup.prepare()?) };
        if let Some(ready) = &ready {
            progress.exact_first_win_rate = ready.exact_first_win_rate();
            let (open, largest_block) = (VecDeque::new(), matchup.block_size());
            let mut task =
                Task { matchup: index, open, block: 0, largest_block, blocks_in_play: 0 };
            task.refill(progress);
            waiting.push_back(task);
        }
        prepared.push(ready);
    }
    let likely = plan.outline.goal.likely_games();
    let expected: Vec<u64> = progress.iter().map(|p| likely.min(p.quota)).collect();
    let left =
        |task: &Task| expected[task.matchup].saturating_sub(progress[task.matchup].tally.games);
    let bar = console::progress(waiting.iter().map(left).sum(), "games");
    let state = Mutex::new(State {
        progress: progress.drain(..).map(Arc::new).collect(),
        waiting,
        active: Vec::new(),
        stopped: false,
        failure: None,
    });
    let entries = &plan.outline.manifest.matchups;
    let crew =
        Crew { entries, prepared, checkpoint, expected, bar, state, changed: Condvar::new() };
    rayon::in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| crew.stop_after(|| crew.work()));
        crew.stop_after(|| crew.keep_checkpoints());
    });
    crew.bar.finish_and_clear();
    let state = crew.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    progress.extend(state.progress.into_iter().map(Arc::unwrap_or_clone));
    // Ctrl-C also reaches external agents, whose deaths are then no fault of theirs.
    state.failure.map_or(Ok(()), |failure| interrupt::check().and(Err(failure)))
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

impl Crew<'_> {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `job`, and then stops the others however it ended: no job ends while work is left.
    fn stop_after(&self, job: impl FnOnce() -> Result<()>) {
        struct Stop<'a, 'b>(&'a Crew<'b>);
        impl Drop for Stop<'_, '_> {
            fn drop(&mut self) {
                self.0.lock().stopped = true;
                self.0.changed.notify_all();
            }
        }
        let _stop = Stop(self);
        if let Err(error) = job() {
            self.lock().failure.get_or_insert(error);
        }
    }

    fn keep_checkpoints(&self) -> Result<()> {
        let (began, mut gap) = (Instant::now(), SHORTEST_GAP);
        loop {
            let waited = self.changed.wait_timeout_while(self.lock(), gap, |state| !state.stopped);
            let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if state.stopped {
                return Ok(());
            }
            let progress = self.checkpoint.map(|checkpoint| (checkpoint, state.progress.clone()));
            drop(state);
            self.bar.tick();
            let saving = Instant::now();
            if let Some((checkpoint, progress)) = progress {
                checkpoint.save(&progress)?;
            }
            gap = (began.elapsed() / 10).clamp(SHORTEST_GAP, LONGEST_GAP);
            gap = gap.max(saving.elapsed() * GAP_PER_SAVE);
        }
    }

    fn next_block(&self, last: Option<usize>) -> Option<(usize, Range<u64>)> {
        let mut state = self.lock();
        while !state.stopped {
            let block = state.take_block(last);
            if block.is_some() || state.active.is_empty() {
                return block;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn work(&self) -> Result<()> {
        let (mut block, mut records) = (self.next_block(None), Vec::new());
        while let Some((matchup, _)) = block {
            let prepared = self.prepared[matchup].as_ref().expect("every task was prepared");
            let blame = |error| blame(error, &self.entries[matchup]);
            let mut engine = prepared.engine().map_err(blame)?;
            let progress = Arc::clone(&self.lock().progress[matchup]);
            let spool = progress.rows.and(self.checkpoint).map(|store| store.spool(&progress));
            let share = progress.share;
            drop(progress);
            while let Some((_, places)) = block.take_if(|(next, _)| *next == matchup) {
                interrupt::check()?;
                records.clear();
                let mut tally = Tally::default();
                for games in share.games(places.clone()) {
                    let records = spool.as_ref().map(|_| &mut records);
                    tally.merge(&engine.play(games, records).map_err(blame)?);
                }
                let checksum = spool.as_ref().map_or(Ok(0), |s| s.write(places.start, &records))?;
                self.finish_block(matchup, places, &tally, checksum);
                block = self.next_block(Some(matchup));
            }
        }
        Ok(())
    }

    fn finish_block(&self, matchup: usize, games: Range<u64>, tally: &Tally, checksum: u64) {
        self.bar.inc(tally.games);
        let State { progress, active, .. } = &mut *self.lock();
        let progress = Arc::make_mut(&mut progress[matchup]);
        progress.add(&[games], tally, checksum);
        let index = active.iter().position(|task| task.matchup == matchup);
        let index = index.expect("a task stays active while it has blocks in play");
        let task = &mut active[index];
        task.blocks_in_play -= 1;
        if task.blocks_in_play == 0 && task.open.is_empty() {
            task.refill(progress);
            if task.open.is_empty() {
                active.swap_remove(index);
                self.bar.dec_length(self.expected[matchup].saturating_sub(progress.tally.games));
            }
            self.changed.notify_all();
        }
    }
}
