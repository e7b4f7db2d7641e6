//! Value iteration over a layer and its twin.
//!
//! Each position has a lower bound that starts at a sure loss and an upper one that starts at a sure
//! win. Sweeps only bring them closer and the true value stays between them, so their gap is the
//! true error. Where play can go on for ever the gap stays open.

use memmap2::MmapMut;
use rayon::prelude::*;

use super::SURE;
use super::block::{Bounds, RUN};
use super::exits::offset;
use super::index::{Index, Layer};
use super::sweep::Sweeper;
use crate::error::Result;
use crate::game::position::Position;
use crate::monitor::Monitor;

/// The widest gap in a solved layer. Its middle is then within 3e-8 of the true chance, given the
/// layers below, and a game passes through 29 layers at most.
const WIDEST_GAP: u32 = 240;
/// A block with no wider gap is left alone. Most get there many sweeps before the last.
const SETTLED_GAP: u32 = 220;
/// The sweeps with such blocks left alone, and again without.
const MAX_SWEEPS: u32 = 20_000;

/// The bounds of a layer and then its twin.
pub struct Unsolved<'a> {
    index: &'a Index,
    layer: Layer,
    bounds: MmapMut,
}

impl<'a> Unsolved<'a> {
    pub fn new(index: &'a Index, layer: Layer) -> Result<Self> {
        let positions = layer.with_twin().count() * index.census.positions(layer) as usize;
        let mut bounds = super::allocate((positions + RUN) * size_of::<Bounds>())?;
        let all: &mut [Bounds] = bytemuck::cast_slice_mut(&mut bounds);
        all.par_chunks_mut(1 << 18).for_each(|part| part.fill([-SURE, SURE]));
        Ok(Self { index, layer, bounds })
    }

    /// Sweeps until the bounds meet, and reports the share of the way after each sweep. If they do
    /// not, returns the position where they are furthest apart.
    pub fn converge<'s>(
        &mut self,
        sweeper: impl Fn() -> Sweeper<'s>,
        report: impl Fn(f64),
        monitor: &Monitor,
    ) -> Result<Option<Position>> {
        let digits = |gap: u32| (2.0 * f64::from(SURE) / f64::from(gap.max(WIDEST_GAP))).ln();
        // Blocks left alone can hold slow ones up, so a stall is believed only when none are.
        for settled in [SETTLED_GAP, 0] {
            let (mut sweeper, mut last_total) = (sweeper(), u128::MAX);
            for _ in 0..MAX_SWEEPS {
                let gaps =
                    sweeper.sweep(bytemuck::cast_slice_mut(&mut self.bounds), settled, monitor)?;
                report(digits(gaps.widest) / digits(WIDEST_GAP));
                if gaps.widest <= WIDEST_GAP {
                    return Ok(None);
                }
                if gaps.total >= last_total {
                    break;
                }
                last_total = gaps.total;
            }
        }
        Ok(Some(self.least_known()))
    }

    fn of(&self, layer: Layer) -> &[Bounds] {
        let all: &[Bounds] = bytemuck::cast_slice(&self.bounds);
        &all[offset(self.index, self.layer, layer)..][..self.index.census.positions(layer) as usize]
    }

    fn least_known(&self) -> Position {
        let (census, mut bounds) = (&self.index.census, self.of(self.layer).iter());
        let mut widest = (0, Position { mine: Default::default(), theirs: Default::default() });
        census.each_block(self.layer, &mut |block| {
            let [height, width] =
                [block.theirs, block.mine].map(|side| census.lanes.width(side.hand));
            for (at, [low, high]) in bounds.by_ref().take(height * width).enumerate() {
                if high.abs_diff(*low) >= widest.0 {
                    widest = (high.abs_diff(*low), census.position(block, at / width, at % width));
                }
            }
        });
        widest.1
    }

    /// The middle of each position's bounds, for the layer or its twin.
    pub fn values(&self, layer: Layer) -> impl Iterator<Item = i32> {
        self.of(layer).iter().map(|[low, high]| low.midpoint(*high))
    }
}
