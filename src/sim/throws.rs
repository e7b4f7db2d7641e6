//! Throwing dice outside any game, through the code that games use.

use std::ops::Range;

use rayon::prelude::*;

use super::kernel;
use super::tally::Histogram;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::rng::StreamKey;
use crate::rules::dice::Dice;

/// Rolls come in runs of this many, each from a stream of its own, as a game's do.
const RUN: u64 = 4096;
const RUNS_PER_BLOCK: u64 = 1024;

fn key(dice: &Dice, seed: u64) -> StreamKey {
    StreamKey::new(seed, "throws", &dice.definition().to_string())
}

/// The rolls that [`count_throws`] counts, one by one from the first.
pub fn throws_in_order(dice: &Dice, seed: u64) -> impl Iterator<Item = u8> {
    let key = key(dice, seed);
    (0..).flat_map(move |run| {
        let mut stream = key.stream(run);
        (0..RUN).map(move |_| dice.throw(&mut stream))
    })
}

/// Counts the values of the given rolls, on all threads. A roll depends only on the dice, the seed
/// and its index, so the counts of adjoining ranges add up to those of the whole.
pub fn count_throws(
    dice: &Dice,
    seed: u64,
    rolls: Range<u64>,
    monitor: &Monitor,
) -> Result<Histogram> {
    let key = key(dice, seed);
    let head = rolls.start..rolls.start.next_multiple_of(RUN).min(rolls.end);
    let tail = (rolls.end / RUN * RUN).max(head.end)..rolls.end;
    let runs = head.end / RUN..tail.start / RUN;
    let count_block = |block| {
        let first = runs.start + block * RUNS_PER_BLOCK;
        monitor.check()?;
        Ok(kernel::count_throws(dice, key, first..runs.end.min(first + RUNS_PER_BLOCK), RUN))
    };
    let blocks = (0..(runs.end - runs.start).div_ceil(RUNS_PER_BLOCK)).into_par_iter();
    let counts: Result<Histogram> =
        blocks.map(count_block).try_reduce(Histogram::default, |mut all, more| {
            all.merge(&more);
            Ok(all)
        });
    let mut counts = counts?;
    for part in [head, tail] {
        let mut stream = key.stream(part.start / RUN);
        for index in part.start / RUN * RUN..part.end {
            counts.add(dice.throw(&mut stream).into(), u64::from(index >= part.start));
        }
    }
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ranges shorter than a run are thrown one by one, and whole runs in the kernel's lanes.
    #[test]
    fn rolls_are_the_same_however_they_are_cut() {
        let more = [
            "binary:count=7",
            "binary:count=13",
            "binary:count=3,mark_chance=0.333333333",
            "faces:values=1+9,weights=1+31",
        ];
        for name in crate::rules::dice::NAMED_DICE.map(|named| named.0).into_iter().chain(more) {
            let dice: Dice = name.parse().unwrap();
            let mut in_pieces = Histogram::default();
            for start in (100..300_100).step_by(3000) {
                in_pieces.merge(
                    &count_throws(&dice, 5, start..start + 3000, &Monitor::default()).unwrap(),
                );
            }
            assert_eq!(in_pieces.total(), 300_000);
            assert_eq!(
                count_throws(&dice, 5, 100..300_100, &Monitor::default()).unwrap(),
                in_pieces,
                "{name}"
            );
        }
    }
}
