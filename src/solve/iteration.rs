//! Value iteration over a layer and its twin. The two solvers differ only in how they sweep.
//!
//! With bounds, each position has a lower one that starts at a sure loss and an upper one that starts
//! at a sure win. Sweeps only bring them closer and the true value stays between them, so their gap
//! is the true error. Where play can go on for ever the gap stays open.

use rayon::prelude::*;

use super::SURE;
use super::index::Layer;
use super::layout::Task;
use super::memory::Memory;
use crate::error::Result;

/// The doubt at which a layer is solved: without bounds, and with them. A gap of 240 puts the middle
/// within 3e-8 of the true chance, given the layers below, and a game passes through 29 at most.
const SOLVED: [u32; 2] = [120, 240];
/// A block with no more doubt is left alone. Most get there many sweeps before the last.
const SETTLED: [u32; 2] = [40, 220];
/// The sweeps with such blocks left alone, and again without.
const MAX_SWEEPS: u32 = 20_000;

/// What a position is worth: one estimate, or a lower and an upper bound.
pub type Cell<const N: usize> = [i32; N];

/// How far some cells are from being solved: the gap between their bounds, or else how far a sweep
/// moved them.
#[derive(Clone, Copy, Default)]
pub struct Doubt {
    pub widest: u32,
    total: u128,
}

impl Doubt {
    #[inline(always)]
    pub fn of<const N: usize>(new: &[Cell<N>], old: &[Cell<N>]) -> Self {
        let doubts = new.iter().zip(old).map(|(new, old)| match N {
            1 => new[0].abs_diff(old[0]),
            _ => new[N - 1].abs_diff(new[0]),
        });
        let (widest, total) =
            doubts.fold((0, 0), |(widest, total), one| (one.max(widest), total + u64::from(one)));
        Self { widest, total: total.into() }
    }

    pub fn and(self, other: Self) -> Self {
        Self { widest: self.widest.max(other.widest), total: self.total + other.total }
    }
}

/// How a solver steps through the cells of a layer and then its twin.
pub trait Sweep<const N: usize> {
    /// The cells that it may read past the last.
    const PADDING: usize;

    /// Takes up the blocks that were left alone.
    fn restart(&mut self);

    /// Steps each block once. One whose doubt is then at most `settled` is left alone from now on.
    fn sweep(&mut self, cells: &mut [Cell<N>], settled: Option<u32>) -> Result<Doubt>;
}

/// Solves and writes a layer of `size` positions, and its twin. If the bounds do not meet, returns
/// the place where they are furthest apart.
pub fn solve<const N: usize, S: Sweep<N>>(
    layer: Layer,
    size: usize,
    mut sweeper: S,
    task: &Task,
) -> Result<Option<usize>> {
    let mut memory = Memory::new((layer.with_twin().count() * size + S::PADDING) * N)?;
    let cells = memory.numbers().as_chunks_mut::<N>().0;
    if N == 2 {
        let unknown = std::array::from_fn(|at| [-SURE, SURE][at]);
        cells.par_chunks_mut(1 << 18).for_each(|part| part.fill(unknown));
    }
    if !converge(cells, &mut sweeper, task)? {
        return Ok((0..size).max_by_key(|&at| cells[at][N - 1].abs_diff(cells[at][0])));
    }
    drop(sweeper);
    for (layer, cells) in layer.with_twin().zip(cells.chunks(size)) {
        task.write(layer, cells.iter().map(|cell| cell[0].midpoint(cell[N - 1])))?;
    }
    Ok(None)
}

fn converge<const N: usize>(
    cells: &mut [Cell<N>],
    sweeper: &mut impl Sweep<N>,
    task: &Task,
) -> Result<bool> {
    let solved = SOLVED[N - 1];
    let digits = |doubt: u32| (2.0 * f64::from(SURE) / f64::from(doubt.max(solved))).ln();
    // Blocks left alone can hold slow ones up, so a stall is believed only when none are.
    // Without bounds they may also have stopped too early, so the last sweeps take them all.
    for settled in [Some(SETTLED[N - 1]), None] {
        sweeper.restart();
        let mut last_total = u128::MAX;
        for _ in 0..MAX_SWEEPS {
            let doubt = sweeper.sweep(cells, settled)?;
            (task.report)(digits(doubt.widest) / digits(solved));
            match doubt.widest <= solved {
                true if N == 2 || settled.is_none() => return Ok(true),
                true => break,
                false if N == 2 && doubt.total >= last_total => break,
                false => last_total = doubt.total,
            }
        }
    }
    Ok(false)
}
