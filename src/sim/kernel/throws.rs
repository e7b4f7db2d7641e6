//! Dice thrown in the lanes with no game, to test them.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::counter::RollCounter;
use super::isa::{Isa, Narrow};
use super::lanes::Lanes;
use super::streams::{ROUND, Streams};
use crate::rng::StreamKey;
use crate::rules::dice::Dice;
use crate::sim::tally::Histogram;

/// Counts the first `rolls` of each of the `streams` of `key`. `rolls` is a multiple of eight.
pub fn count_throws(dice: &Dice, key: StreamKey, streams: Range<u64>, rolls: u64) -> Histogram {
    dispatch!(Level::new(), simd => count(simd, dice, key, streams, rolls))
}

#[inline(always)]
fn count<S: Simd>(
    simd: S,
    dice: &Dice,
    key: StreamKey,
    indices: Range<u64>,
    rolls: u64,
) -> Histogram {
    let mut counter = RollCounter::new(simd, dice);
    for first in indices.clone().step_by(Narrow::<S>::LANES) {
        let (mut streams, mut live) = (Streams::<Narrow<S>>::new(simd), Lanes::splat(simd, 0));
        for (lane, index) in (0..Narrow::<S>::LANES).zip(first..indices.end) {
            streams.seed(lane, key.state(index));
            live.set(lane, u32::MAX);
        }
        let mut round = [live; ROUND];
        for _ in 0..rolls / ROUND as u64 {
            streams.throw_round(dice, &mut round);
            for roll in &mut round {
                *roll = *roll & live;
            }
            counter.add(&round);
        }
    }
    counter.histogram((indices.end - indices.start) * rolls)
}
