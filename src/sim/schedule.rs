//! The scheduler. It spreads blocks of games over the threads, for one matchup or thousands.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::Engine;
use super::prepared::Prepared;
use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// Says which games to play, and keeps their results. Matchups go by the caller's own indices.
pub trait Workload: Sync {
    /// Whether results so far can call for more games. If not, an idle worker need not wait.
    fn can_grow(&self) -> bool;

    /// The games that a matchup needs next; none if it is finished. This is asked at the start,
    /// and again each time that all of its games have been played.
    fn next_games(&self, matchup: usize) -> Vec<Range<u64>>;

    fn play_block(&self, matchup: usize, engine: &mut dyn Engine, games: Range<u64>) -> Result<()>;
}

/// Plays the `matchups` that are present on the current rayon pool, until `workload` wants no more.
pub fn play(
    matchups: &[Option<Prepared>],
    workload: &impl Workload,
    monitor: &Monitor,
) -> Result<()> {
    let task = |(matchup, prepared): (usize, &Option<Prepared>)| {
        let largest_block = prepared.as_ref()?.block_size();
        let mut task =
            Task { matchup, open: VecDeque::new(), block: 0, largest_block, blocks_in_play: 0 };
        task.refill(workload).then_some(task)
    };
    let waiting = matchups.iter().enumerate().filter_map(task).collect();
    let queue = Mutex::new(Queue { waiting, ..Queue::default() });
    let scheduler = Scheduler { matchups, workload, monitor, queue, changed: Condvar::new() };
    rayon::broadcast(|_| scheduler.work());
    let failure = scheduler.lock().failure.take();
    // Ctrl-C also reaches external agents, whose deaths are then no fault of theirs.
    failure.map_or(Ok(()), |failure| monitor.check().and(Err(failure)))
}

/// A matchup that is being played, or waits its turn.
struct Task {
    matchup: usize,
    /// The games that are wanted and that no worker has taken yet.
    open: VecDeque<Range<u64>>,
    /// The size of the blocks that `open` is cut into, and the most that it may be.
    block: u64,
    largest_block: u64,
    blocks_in_play: usize,
}

impl Task {
    /// Returns whether the matchup needs more games.
    fn refill(&mut self, workload: &impl Workload) -> bool {
        self.open = workload.next_games(self.matchup).into();
        let games: u64 = self.open.iter().map(|games| games.end - games.start).sum();
        // Smaller blocks give every thread a part, but each costs a little to start.
        let part = games.div_ceil(rayon::current_num_threads() as u64);
        self.block = part.clamp(self.largest_block.div_ceil(16), self.largest_block);
        games > 0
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

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Task>,
    active: Vec<Task>,
    stopped: bool,
    failure: Option<Error>,
}

impl Queue {
    /// A worker stays with its `last` matchup, because it has an engine for that. When that has no
    /// games left it starts a new matchup, and when none is waiting it joins another worker's.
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

struct Scheduler<'a, W> {
    matchups: &'a [Option<Prepared<'a>>],
    workload: &'a W,
    monitor: &'a Monitor,
    queue: Mutex<Queue>,
    /// Signalled when there are new games to take, and when all must stop.
    changed: Condvar,
}

/// Stops all workers when one ends, even by a panic. None ends while there are games left to take.
struct StopAll<'a, 'b, W: Workload>(&'a Scheduler<'b, W>);

impl<W: Workload> Drop for StopAll<'_, '_, W> {
    fn drop(&mut self) {
        self.0.lock().stopped = true;
        self.0.changed.notify_all();
    }
}

impl<W: Workload> Scheduler<'_, W> {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let _stop = StopAll(self);
        if let Err(error) = self.play_blocks() {
            self.lock().failure.get_or_insert(error);
        }
    }

    fn play_blocks(&self) -> Result<()> {
        let mut block = self.next_block(None);
        while let Some((matchup, _)) = block {
            let mut engine = self.matchups[matchup].as_ref().expect("it has a task").engine();
            while let Some((_, games)) = block.take_if(|(next, _)| *next == matchup) {
                self.monitor.check()?;
                self.workload.play_block(matchup, &mut *engine, games)?;
                self.finish_block(matchup);
                block = self.next_block(Some(matchup));
            }
        }
        Ok(())
    }

    fn next_block(&self, last: Option<usize>) -> Option<(usize, Range<u64>)> {
        let mut queue = self.lock();
        while !queue.stopped {
            let block = queue.take_block(last);
            if block.is_some() || queue.active.is_empty() || !self.workload.can_grow() {
                return block;
            }
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn finish_block(&self, matchup: usize) {
        let active = &mut self.lock().active;
        let index = active.iter().position(|task| task.matchup == matchup);
        let index = index.expect("a task stays active while it has blocks in play");
        let task = &mut active[index];
        task.blocks_in_play -= 1;
        if task.blocks_in_play == 0 && task.open.is_empty() {
            if !task.refill(self.workload) {
                active.swap_remove(index);
            }
            self.changed.notify_all();
        }
    }
}
