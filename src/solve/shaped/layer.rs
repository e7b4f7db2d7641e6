//! Value iteration over a layer and its twin, from the first guess to the stored values.

use fearless_simd::Level;
use memmap2::MmapMut;
use rayon::prelude::*;

use super::choose::WINDOW;
use super::index::Index;
use super::moves::Moves;
use super::sweep::sweep;
use super::work::{Cell, Lower, Work};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::solve::file::Values;
use crate::solve::index::Layer;
use crate::solve::{SURE, allocate};

/// The doubt at which a layer is solved, and that at which a block is left alone: without bounds,
/// and with them. A gap of 240 puts the middle within 3e-8 of the true chance, given the layers below.
const SOLVED: [u32; 2] = [120, 240];
const SETTLED: [u32; 2] = [40, 220];
/// The sweeps with blocks left alone, and again without.
const MAX_SWEEPS: u32 = 20_000;

/// The cells of a layer and then its twin.
pub struct Unsolved<'a> {
    index: &'a Index,
    layer: Layer,
    /// The numbers in a cell.
    numbers: usize,
    cells: MmapMut,
}

impl<'a> Unsolved<'a> {
    pub fn new(index: &'a Index, layer: Layer) -> Result<Self> {
        let numbers = index.model.turn().numbers();
        let positions = layer.with_twin().count() * index.positions(layer) as usize;
        let mut cells = allocate((positions + WINDOW) * numbers * size_of::<i32>())?;
        if numbers == 2 {
            let all: &mut [Cell<2>] = bytemuck::cast_slice_mut(&mut cells);
            all.par_chunks_mut(1 << 18).for_each(|part| part.fill([-SURE, SURE]));
        }
        Ok(Self { index, layer, numbers, cells })
    }

    /// Sweeps until the layer is solved, and reports the share of the way after each sweep. If the
    /// bounds do not meet, returns the place where they are furthest apart.
    pub fn converge(
        &mut self,
        read: &dyn Fn(Layer) -> Result<Values>,
        level: Level,
        monitor: &Monitor,
        report: &dyn Fn(f64),
    ) -> Result<Option<usize>> {
        let (index, layer) = (self.index, self.layer);
        let moves = [layer.waiter(), layer.mover()].map(|in_play| Moves::all(index, in_play));
        let mut stored: Vec<(Layer, Values)> = Vec::new();
        let mut needed = [[None; 2]; 2];
        for (player, waiting) in [layer, layer.twin()].into_iter().enumerate() {
            for exit in moves[player].iter().flat_map(|moves| &moves.exits) {
                let Some((fewer, _)) = exit.target.filter(|to| to.0 < waiting.waiter()) else {
                    continue;
                };
                let (passed, again) = (Layer::new(fewer, waiting.mover()), exit.path.rolls_again);
                let lower = if again { passed.twin() } else { passed };
                needed[player][usize::from(again)] = Some(lower);
                if stored.iter().all(|(known, _)| *known != lower) {
                    stored.push((lower, read(lower)?));
                }
            }
        }
        let lower = |needed: Option<Layer>| {
            let (layer, values) = stored.iter().find(|(layer, _)| Some(*layer) == needed)?;
            Some(Lower { starts: index.starts(*layer), values: values.all() })
        };
        let lower = needed.map(|needed| needed.map(|layer| lower(layer).unwrap_or_default()));
        let work = Work::new(index, layer, [&moves[0], &moves[1]], lower);
        let solved = match self.numbers {
            1 => self.iterate::<1>(&work, level, monitor, report)?,
            _ => self.iterate::<2>(&work, level, monitor, report)?,
        };
        let gap = |(_, (low, high)): &(usize, (i32, i32))| high.abs_diff(*low);
        Ok((!solved).then(|| self.bounds(layer).enumerate().max_by_key(gap).map_or(0, |at| at.0)))
    }

    fn iterate<const N: usize>(
        &mut self,
        work: &Work,
        level: Level,
        monitor: &Monitor,
        report: &dyn Fn(f64),
    ) -> Result<bool> {
        let all = bytemuck::cast_slice_mut::<_, i32>(&mut self.cells).as_chunks_mut::<N>().0;
        let (solved, mut workers) = (SOLVED[N - 1], Default::default());
        let digits = |doubt: u32| (2.0 * f64::from(SURE) / f64::from(doubt.max(solved))).ln();
        // Blocks left alone can hold slow ones up, so a stall is believed only when none are.
        // Without bounds they may also have stopped too early, so the last sweeps take them all.
        for settled in [Some(SETTLED[N - 1]), None] {
            let (mut batches, mut last_total) = (work.batches(), u128::MAX);
            for _ in 0..MAX_SWEEPS {
                if settled.is_none() {
                    batches = work.batches();
                }
                let room = (&mut *all, &mut workers);
                let doubt = sweep(work, &mut batches, room, settled.unwrap_or(0), level, monitor)?;
                report(digits(doubt.widest) / digits(solved));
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

    fn bounds(&self, layer: Layer) -> impl Iterator<Item = (i32, i32)> {
        let size = self.index.positions(layer) as usize * self.numbers;
        let all: &[i32] = bytemuck::cast_slice(&self.cells);
        let cells = all[if layer == self.layer { 0 } else { size }..][..size].chunks(self.numbers);
        cells.map(|cell| (cell[0], cell[cell.len() - 1]))
    }

    /// The middle of each position's bounds, for the layer or its twin.
    pub fn values(&self, layer: Layer) -> impl Iterator<Item = i32> {
        self.bounds(layer).map(|(low, high)| low.midpoint(high))
    }
}
