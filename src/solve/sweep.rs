//! Value iteration over a layer and its twin.
//!
//! Each position has a lower bound that starts at a sure loss and an upper one that starts at a sure
//! win. Sweeps only bring them closer and the true value stays between them, so their gap is the
//! true error. Where play can go on for ever the gap stays open.

use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};
use memmap2::MmapMut;
use rayon::prelude::*;

use super::SURE;
use super::block::{Bounds, RUN, Scratch, Stepper, UNKNOWN};
use super::index::{Index, Layer};
use crate::error::{Error, Result};
use crate::game::position::Position;
use crate::interrupt;
use crate::rules::race::{CapturedTo, Race};
use crate::rules::route::steps_in;

/// The widest gap in a solved layer. Its middle is then within 2.5e-8 of the true chance, given the
/// layers below, and a game passes through 29 layers at most.
const WIDEST_GAP: u32 = 200;
const MAX_SWEEPS: u32 = 20_000;
/// Less work than this many positions is not worth handing to another thread.
const SMALLEST_TASK: usize = 2048;

/// The memory that solving takes for each position, and for each block.
pub const BYTES_PER_POSITION: u64 = size_of::<Bounds>() as u64;
pub const BYTES_PER_BLOCK: u64 = size_of::<Pair>() as u64 / 2;

/// A block and its twin.
struct Pair {
    block: Position,
    starts: [usize; 2],
    /// The positions in each of the two.
    size: u32,
    /// How far the pieces outside the lanes have come.
    advance: i32,
}

/// How far apart some bounds are.
#[derive(Clone, Copy, Default)]
struct Gaps {
    widest: u32,
    total: u128,
}

impl Gaps {
    #[inline(always)]
    fn of(bounds: &[Bounds]) -> Self {
        let gaps = bounds.iter().map(|[low, high]| high.abs_diff(*low));
        let (widest, total) =
            gaps.fold((0, 0), |(widest, total), gap| (gap.max(widest), total + u64::from(gap)));
        Self { widest, total: total.into() }
    }

    fn and(self, other: Self) -> Self {
        Self { widest: self.widest.max(other.widest), total: self.total + other.total }
    }
}

/// A layer and its twin, being solved.
pub struct Sweeps<'a> {
    index: &'a Index,
    stepper: Stepper<'a>,
    /// The most advanced first.
    pairs: Vec<Pair>,
    bounds: MmapMut,
}

impl<'a> Sweeps<'a> {
    /// `solved` has the layers that bearing off leads to, for the waiter and for the mover.
    pub fn new(
        race: &'a Race,
        index: &'a Index,
        layer: Layer,
        solved: [&'a [[u8; 4]]; 2],
    ) -> Result<Self> {
        let (stepper, census) = (Stepper::new(race, index, layer, solved), &index.census);
        // A piece sent to the first square has yet to reach the lanes, which count as 0.
        let sent_back = race.captured_to == CapturedTo::FirstSquare;
        let advance = |step: u8| if step == 1 && sent_back { -1 } else { i32::from(step) };
        let mut pairs = Vec::new();
        census.each_block(layer, &mut |block| {
            let Position { mine, theirs } = block;
            if layer != layer.twin() || mine.board <= theirs.board {
                let twin_start = stepper.offset(layer.twin()) + index.block(&block.passed()).start;
                pairs.push(Pair {
                    block,
                    starts: [index.block(&block).start, twin_start],
                    size: (census.lanes.width(mine.hand) * census.lanes.width(theirs.hand)) as u32,
                    advance: steps_in(mine.board).chain(steps_in(theirs.board)).map(advance).sum(),
                });
            }
        });
        pairs.par_sort_unstable_by_key(|pair| (-pair.advance, pair.starts[0]));

        let positions = layer.with_twin().count() * census.positions(layer) as usize;
        let mut bounds = super::allocate((positions + RUN) * size_of::<Bounds>())?;
        let all: &mut [Bounds] = bytemuck::cast_slice_mut(&mut bounds);
        all.par_chunks_mut(1 << 18).for_each(|part| part.fill(UNKNOWN));
        Ok(Self { index, stepper, pairs, bounds })
    }

    /// Sweeps until the bounds meet, and reports the share of the way after each sweep. If they do
    /// not, returns the position where they are furthest apart.
    pub fn converge(&mut self, simd: Level, report: impl Fn(f64)) -> Result<Option<Position>> {
        let workers = 0..rayon::current_num_threads();
        let scratch: Vec<Mutex<Scratch>> = workers.map(|_| Mutex::default()).collect();
        let (mut outputs, mut last_total) = (Vec::new(), u128::MAX);
        let digits = |gap: u32| (2.0 * f64::from(SURE) / f64::from(gap.max(WIDEST_GAP))).ln();
        for _ in 0..MAX_SWEEPS {
            let gaps = self.sweep(simd, &scratch, &mut outputs)?;
            report(digits(gaps.widest) / digits(WIDEST_GAP));
            if gaps.widest <= WIDEST_GAP {
                return Ok(None);
            }
            if gaps.total >= last_total {
                break;
            }
            last_total = gaps.total;
        }
        self.least_known().map(Some)
    }

    /// Steps every pair once. Equally advanced pairs all read the bounds as they were before any of
    /// them, so it makes no difference how they are shared among threads.
    fn sweep(
        &mut self,
        level: Level,
        scratch: &[Mutex<Scratch>],
        outputs: &mut Vec<Vec<Bounds>>,
    ) -> Result<Gaps> {
        let bounds: &mut [Bounds] = bytemuck::cast_slice_mut(&mut self.bounds);
        let (stepper, mut gaps) = (&self.stepper, Gaps::default());
        for pairs in self.pairs.chunk_by(|a, b| a.advance == b.advance) {
            let size = positions_in(pairs);
            let tasks = ((size + 16 * pairs.len()) / SMALLEST_TASK).clamp(1, 16 * scratch.len());
            let per_task = pairs.len().div_ceil(tasks);
            outputs.resize(outputs.len().max(tasks), Vec::new());
            let known = &*bounds;
            let task = |(pairs, output): (&[Pair], &mut Vec<Bounds>)| {
                interrupt::check()?;
                let scratch = &scratch[rayon::current_thread_index().unwrap_or(0)];
                let scratch = &mut *scratch.lock().unwrap_or_else(PoisonError::into_inner);
                output.resize(output.len().max(positions_in(pairs)), UNKNOWN);
                Ok(dispatch!(level, simd => step_all(simd, stepper, pairs, known, scratch, output)))
            };
            let stepped = pairs.par_chunks(per_task).zip(&mut *outputs).map(task);
            gaps = gaps.and(stepped.try_reduce(Gaps::default, |a, b| Ok::<_, Error>(a.and(b)))?);

            let parts = (size / (16 * SMALLEST_TASK)).clamp(1, 4 * scratch.len());
            let per_part = bounds.len().div_ceil(parts);
            bounds.par_chunks_mut(per_part).enumerate().for_each(|(number, part)| {
                for (pairs, output) in pairs.chunks(per_task).zip(&*outputs) {
                    copy_within(part, number * per_part, pairs, output);
                }
            });
        }
        Ok(gaps)
    }

    fn least_known(&self) -> Result<Position> {
        let bounds: &[Bounds] = bytemuck::cast_slice(&self.bounds);
        let cells =
            self.pairs.iter().flat_map(|pair| (0..pair.size as usize).map(move |at| (pair, at)));
        let gap = |&(pair, at): &(&Pair, usize)| {
            let [low, high] = bounds[pair.starts[0] + at];
            std::cmp::Reverse(high.abs_diff(low))
        };
        let (pair, at) = cells.min_by_key(gap).ok_or(Error::Failed("a layer is empty".into()))?;
        let width = self.index.census.lanes.width(pair.block.mine.hand);
        Ok(self.index.census.position(pair.block, at / width, at % width))
    }

    /// The middle of each position's bounds, for the layer or its twin.
    pub fn values(&self, layer: Layer) -> impl Iterator<Item = i32> {
        let bounds: &[Bounds] = bytemuck::cast_slice(&self.bounds);
        let size = self.index.census.positions(layer) as usize;
        bounds[self.stepper.offset(layer)..][..size].iter().map(|[low, high]| low.midpoint(*high))
    }
}

fn positions_in(pairs: &[Pair]) -> usize {
    pairs.iter().map(|pair| 2 * pair.size as usize).sum()
}

#[inline(always)]
fn step_all<S: fearless_simd::Simd>(
    simd: S,
    stepper: &Stepper,
    pairs: &[Pair],
    known: &[Bounds],
    scratch: &mut Scratch,
    output: &mut [Bounds],
) -> Gaps {
    let mut written = 0;
    for pair in pairs {
        let out = &mut output[written..][..2 * pair.size as usize];
        stepper.step(simd, pair.block, known, scratch, out);
        written += out.len();
    }
    Gaps::of(&output[..written])
}

/// Copies what falls in `part`, which starts at `first`, from the new bounds of `pairs`.
fn copy_within(part: &mut [Bounds], first: usize, pairs: &[Pair], mut output: &[Bounds]) {
    for pair in pairs {
        for start in pair.starts {
            let new;
            (new, output) = output.split_at(pair.size as usize);
            let (from, to) = (start.max(first), (start + new.len()).min(first + part.len()));
            if from < to {
                part[from - first..to - first].copy_from_slice(&new[from - start..to - start]);
            }
        }
    }
}
