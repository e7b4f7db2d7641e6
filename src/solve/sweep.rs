//! One sweep of value iteration over a layer and its twin, on all threads.

use std::mem::take;
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::block::{Bounds, Player, RUN, Scratch, Stepper};
use super::exits::{self, Exit, Then};
use super::index::{Index, Layer};
use super::iteration::{Doubt, Sweep};
use super::lanes::Lanes;
use super::layout;
use super::prefetch;
use crate::error::{Error, Result};
use crate::game::position::Position;
use crate::monitor::Monitor;
use crate::rules::race::Race;
use crate::rules::steps::Steps;

const TASKS_PER_THREAD: usize = 6;
/// Fewer positions are not worth handing to another thread. A block counts as some more.
const SMALLEST_TASK: usize = 1024;
const BLOCK_COST: usize = 16;
/// In the order of stages, one player's advance counts this many times. That player's captures then
/// lead to earlier stages as well, which nearly halves the sweeps.
const WAITERS_WEIGHT: i32 = 9;

/// The memory that a block takes, without its exits.
pub const BYTES_PER_BLOCK: usize = (size_of::<Pair>() + size_of::<(i32, Position)>()) / 2;

/// A block and its twin.
struct Pair {
    starts: [u32; 2],
    /// The positions in each of the two.
    size: u16,
    /// For the block's waiter and for its mover.
    spare: [u8; 2],
    exits: [u16; 2],
    /// Its bounds are close enough, and need no further step.
    is_settled: bool,
}

impl Pair {
    const NONE: Self =
        Self { starts: [0; 2], size: 0, spare: [0; 2], exits: [0; 2], is_settled: true };

    fn all_exits(&self) -> usize {
        usize::from(self.exits[0] + self.exits[1])
    }
}

/// One thread's piece of work.
struct Task {
    pairs: Vec<Pair>,
    exits: Vec<Exit>,
}

impl Task {
    fn positions(&self) -> usize {
        self.pairs.iter().map(|pair| 2 * usize::from(pair.size)).sum()
    }

    fn drop_settled(&mut self) {
        let (mut read, mut kept) = (0, 0);
        self.pairs.retain(|pair| {
            let exits = read..read + pair.all_exits();
            read = exits.end;
            if !pair.is_settled {
                self.exits.copy_within(exits, kept);
                kept += pair.all_exits();
            }
            !pair.is_settled
        });
        self.exits.truncate(kept);
    }
}

/// The order of work in a layer and its twin.
pub struct Sweeper<'a> {
    race: &'a Race,
    index: &'a Index,
    layer: Layer,
    monitor: &'a Monitor,
    stepper: Stepper<'a>,
    solved: [&'a [[u8; 4]]; 2],
    /// The blocks by how far their pieces have come, the furthest first. Most moves lead to an
    /// earlier stage, and so see the bounds of the same sweep.
    stages: Vec<Vec<Task>>,
    simd: Level,
    scratch: Vec<Mutex<Scratch>>,
    outputs: Vec<Vec<Bounds>>,
}

impl<'a> Sweeper<'a> {
    /// `solved` has the layers that bearing off leads to, for the waiter and for the mover.
    pub fn new(
        race: &'a Race,
        index: &'a Index,
        layer: Layer,
        solved: [&'a [[u8; 4]]; 2],
        task: &'a layout::Task,
    ) -> Self {
        Self {
            race,
            index,
            layer,
            monitor: task.monitor,
            stepper: Stepper::new(race, &index.census.lanes, layer.waiter().max(layer.mover())),
            solved,
            stages: Vec::new(),
            simd: task.simd,
            scratch: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
            outputs: Vec::new(),
        }
    }
}

impl Sweep<2> for Sweeper<'_> {
    const PADDING: usize = RUN;

    fn restart(&mut self) {
        let Self { race, index, layer, .. } = *self;
        self.stages.clear();
        let mut blocks: Vec<(i32, Position)> = Vec::new();
        let advance = advance(race, &index.census.lanes);
        index.census.each_block(layer, &mut |block @ Position { mine, theirs }| {
            let (waiters, movers) = (advance(theirs.board), advance(mine.board));
            // A layer that is its own twin has each pair twice.
            if layer != layer.twin() || (waiters, theirs.board) >= (movers, mine.board) {
                blocks.push((WAITERS_WEIGHT * waiters + movers, block));
            }
        });
        blocks.par_sort_by_key(|(advance, _)| -advance);
        let lanes = &index.census.lanes;
        let size = |block: &Position| lanes.width(block.mine.hand) * lanes.width(block.theirs.hand);
        let task = |blocks: &[(i32, Position)]| {
            let mut exits = Vec::new();
            let pair = |&(_, block): &(i32, Position)| Pair {
                starts: [block, block.passed()].map(|block| {
                    let block = index.block(&block);
                    (exits::offset(index, layer, block.layer) + block.start) as u32
                }),
                size: size(&block) as u16,
                spare: [block.theirs.hand, block.mine.hand],
                exits: [block.passed(), block].map(|block| {
                    let before = exits.len();
                    exits::find(race, index, layer, block, &mut exits);
                    (exits.len() - before) as u16
                }),
                is_settled: false,
            };
            let pairs = blocks.iter().map(pair).collect();
            exits.shrink_to_fit();
            Task { pairs, exits }
        };
        let threads = rayon::current_num_threads();
        let stage = |blocks: &[(i32, Position)]| {
            let work: usize = blocks.iter().map(|(_, block)| 2 * (size(block) + BLOCK_COST)).sum();
            let tasks = work.div_ceil(SMALLEST_TASK).min(TASKS_PER_THREAD * threads);
            blocks.par_chunks(blocks.len().div_ceil(tasks)).map(task).collect()
        };
        self.stages = blocks.chunk_by(|a, b| a.0 == b.0).map(stage).collect();
    }

    /// The blocks of a stage all read the bounds as they were before any of them, so it makes no
    /// difference how they are shared among threads.
    fn sweep(&mut self, bounds: &mut [Bounds], settled: Option<u32>) -> Result<Doubt> {
        let (monitor, settled) = (self.monitor, settled.unwrap_or(0));
        let (mut stages, mut outputs) = (take(&mut self.stages), take(&mut self.outputs));
        let mut gaps = Doubt::default();
        for tasks in &mut stages {
            outputs.resize(outputs.len().max(tasks.len()), Vec::new());
            let known = &*bounds;
            let stepped = tasks.par_iter_mut().zip(&mut outputs).map(|(task, output)| {
                monitor.check()?;
                task.drop_settled();
                let positions = task.positions();
                output.reserve_exact(positions.saturating_sub(output.len()));
                output.resize(output.len().max(positions), [0; 2]);
                Ok(dispatch!(self.simd, simd => self.step_all(simd, task, known, output, settled)))
            });
            gaps = gaps.and(stepped.try_reduce(Doubt::default, |a, b| Ok::<_, Error>(a.and(b)))?);

            let positions: usize = tasks.iter().map(Task::positions).sum();
            let parts = (positions / (32 * SMALLEST_TASK)).clamp(1, 4 * self.scratch.len());
            let per_part = bounds.len().div_ceil(parts);
            bounds.par_chunks_mut(per_part).enumerate().for_each(|(number, part)| {
                for (task, output) in tasks.iter().zip(&outputs) {
                    copy_within(part, number * per_part, task, output);
                }
            });
            tasks.retain(|task| !task.pairs.is_empty());
        }
        (self.stages, self.outputs) = (stages, outputs);
        Ok(gaps)
    }
}

impl Sweeper<'_> {
    #[inline(always)]
    fn step_all<S: Simd>(
        &self,
        simd: S,
        task: &mut Task,
        known: &[Bounds],
        output: &mut [Bounds],
        settled: u32,
    ) -> Doubt {
        let scratch = &self.scratch[rayon::current_thread_index().unwrap_or(0)];
        let scratch = &mut *scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut rest, mut written) = (&task.exits[..], 0);
        let mut all = Doubt::default();
        for number in 0..task.pairs.len() {
            let pair = &task.pairs[number];
            let players = std::array::from_fn(|side| {
                let exits;
                (exits, rest) = rest.split_at(pair.exits[side].into());
                Player { spare: pair.spare[side], exits, solved: self.solved[side] }
            });
            // While this pair is worked out, what the next one reads is fetched from memory.
            let next = task.pairs.get(number + 1).unwrap_or(&Pair::NONE);
            let (count, mut fetched) = (next.all_exits(), 0);
            let fetch = |calls_left: usize| {
                for _ in 0..(count - fetched).div_ceil(calls_left) {
                    let (exit, side) =
                        (rest[fetched], usize::from(fetched >= next.exits[0].into()));
                    let (start, size) = (exit.start as usize, usize::from(exit.size));
                    match exit.then {
                        Then::BorneOff => prefetch(&self.solved[side][start..][..size]),
                        Then::Won => {}
                        _ => prefetch(&known[start..][..size]),
                    }
                    fetched += 1;
                }
            };
            let out = &mut output[written..][..2 * usize::from(pair.size)];
            self.stepper.step(simd, players, known, scratch, out, fetch);
            written += out.len();
            let gaps = Doubt::of(out, out);
            task.pairs[number].is_settled = gaps.widest <= settled;
            all = all.and(gaps);
        }
        all
    }
}

/// How far the pieces of a board outside the lanes have come.
fn advance(race: &Race, lanes: &Lanes) -> impl Fn(Steps) -> i32 {
    // A piece sent to the first square has yet to reach the lanes, which count as 0.
    let sent_back = race.sent_back();
    let counted = !(lanes.steps | sent_back | Steps::HAND);
    move |board| {
        let steps = (board & counted).iter().map(|step| u32::from((counted << (63 - step)).len()));
        steps.sum::<u32>() as i32 - i32::from(board.overlaps(sent_back))
    }
}

/// Copies what falls in `part`, which starts at `first`, from the new bounds of a task.
fn copy_within<T: Copy>(part: &mut [T], first: usize, task: &Task, mut output: &[T]) {
    for pair in &task.pairs {
        for start in pair.starts.map(|start| start as usize) {
            let new;
            (new, output) = output.split_at(pair.size.into());
            let (from, to) = (start.max(first), (start + new.len()).min(first + part.len()));
            if from < to {
                part[from - first..to - first].copy_from_slice(&new[from - start..to - start]);
            }
        }
    }
}
