//! One sweep of value iteration over a layer and its twin, on all threads.
//!
//! A *slab* has the blocks in which player 0 has one shape. Slabs are swept from the most advanced
//! back, and so are the blocks within them, so only a capture by player 1 reads a value of the sweep
//! before.

use fearless_simd::Simd;
use rayon::prelude::*;

use super::choose::{Chooser, WINDOW};
use super::converted::Converter;
use super::index::NO_BLOCK;
use super::model::Turn;
use super::rolled::rolled;
use super::work::{Cell, Known, Work};
use crate::error::{Error, Result};
use crate::simd::dispatch;
use crate::solve::iteration::{Doubt, Sweep};
use crate::solve::layout::Task;

/// The most slabs that are swept at the same time. They do not see each other's new values, so the
/// number of threads makes no difference to the result.
pub const BATCH: usize = 16;

impl Work<'_> {
    /// A slab for each shape of player 0, in batches that are equally far advanced.
    fn batches(&self) -> Vec<Vec<Slab>> {
        let (others, is_own_twin) = (self.families[1].len(), self.in_play[0] == self.in_play[1]);
        let slab = |shape: usize| {
            // A layer that is its own twin has each pair of blocks twice.
            let all = if is_own_twin { shape..others } else { 0..others };
            let fitting = all.filter(|other| self.starts[0][shape * others + other] != NO_BLOCK);
            Slab { shape, open: fitting.map(|other| other as u16).collect() }
        };
        let shapes: Vec<usize> = (0..self.families[0].len()).collect();
        let advance = |shape: &usize| self.families[0][*shape].shape.advance;
        let batches =
            shapes.chunk_by(|a, b| advance(a) == advance(b)).flat_map(|s| s.chunks(BATCH));
        batches.map(|shapes| shapes.iter().copied().map(slab).collect()).collect()
    }
}

struct Slab {
    shape: usize,
    /// The shapes of player 1 whose blocks need another step.
    open: Vec<u16>,
}

/// The room in which a slab is swept.
#[derive(Default)]
struct Worker<const N: usize> {
    new: Vec<Cell<N>>,
    stepped: Vec<u32>,
    choosers: [Chooser; 2],
    converter: Converter,
}

impl<const N: usize> Worker<N> {
    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        work: &Work,
        all: &[Cell<N>],
        slab: &mut Slab,
        settled: u32,
    ) -> Doubt {
        let (Self { new, stepped, choosers: [first, second], converter }, shape) =
            (self, slab.shape);
        let cells: usize = slab.open.iter().map(|&t| 2 * work.size([shape, t.into()])).sum();
        new.reserve_exact((cells + WINDOW).saturating_sub(new.len()));
        new.resize(new.len().max(cells + WINDOW), [0; N]);
        stepped.clear();
        stepped.resize(work.families[1].len(), NO_BLOCK);
        let (mut written, mut kept, mut doubt) = (0, 0, Doubt::default());
        for at in 0..slab.open.len() {
            let shapes = [shape, usize::from(slab.open[at])];
            let (known, size) = (Known { all, shape, new, stepped }, work.size(shapes));
            let best = [
                first.choose(simd, work, &known, 0, shapes),
                second.choose(simd, work, &known, 1, shapes),
            ];
            let old = [0, 1].map(|waiter| &all[work.start(shapes, waiter)..][..size]);
            let (block, twin) = new[written..][..2 * size].split_at_mut(size);
            match &work.turn {
                Turn::Rolled(rolls) if N == 2 => rolled(rolls, &best, [block, twin]),
                _ => converter.settle(simd, &best, old[0], [block, twin]),
            }
            // A block that is its own twin keeps the second of its two results.
            let mut here = Doubt::of(twin, old[1]);
            if !std::ptr::eq(old[0], old[1]) {
                here = here.and(Doubt::of(block, old[0]));
            }
            stepped[shapes[1]] = written as u32;
            written += 2 * size;
            slab.open[kept] = slab.open[at];
            kept += usize::from(here.widest > settled);
            doubt = doubt.and(here);
        }
        slab.open.truncate(kept);
        doubt
    }

    fn copy_back(&self, work: &Work, shape: usize, all: &mut [Cell<N>]) {
        for (other, &at) in self.stepped.iter().enumerate().filter(|(_, at)| **at != NO_BLOCK) {
            let size = work.size([shape, other]);
            for (waiter, new) in self.new[at as usize..].chunks(size).take(2).enumerate() {
                all[work.start([shape, other], waiter)..][..size].copy_from_slice(new);
            }
        }
    }
}

pub struct Sweeper<'a, const N: usize> {
    work: &'a Work<'a>,
    task: &'a Task<'a>,
    batches: Vec<Vec<Slab>>,
    workers: [Worker<N>; BATCH],
}

impl<'a, const N: usize> Sweeper<'a, N> {
    pub fn new(work: &'a Work, task: &'a Task) -> Self {
        Self { work, task, batches: Vec::new(), workers: Default::default() }
    }
}

impl<const N: usize> Sweep<N> for Sweeper<'_, N> {
    const PADDING: usize = WINDOW;

    fn restart(&mut self) {
        self.batches = self.work.batches();
    }

    fn sweep(&mut self, all: &mut [Cell<N>], settled: Option<u32>) -> Result<Doubt> {
        if settled.is_none() {
            self.restart();
        }
        let (work, level, monitor) = (self.work, self.task.simd, self.task.monitor);
        let (settled, mut doubt) = (settled.unwrap_or(0), Doubt::default());
        for slabs in &mut self.batches {
            let known = &*all;
            let swept = slabs.par_iter_mut().zip(&mut self.workers).map(|(slab, worker)| {
                monitor.check()?;
                Ok(dispatch!(level, simd => worker.sweep(simd, work, known, slab, settled)))
            });
            doubt = doubt.and(swept.try_reduce(Doubt::default, |a, b| Ok::<_, Error>(a.and(b)))?);
            for (slab, worker) in slabs.iter().zip(&self.workers) {
                worker.copy_back(work, slab.shape, all);
            }
        }
        Ok(doubt)
    }
}
