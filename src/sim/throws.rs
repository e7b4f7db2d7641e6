//! Throwing dice outside any game, through the code that games use.

use std::ops::Range;

use super::tally::Histogram;
use crate::error::Result;
use crate::rng::StreamKey;
use crate::rules::dice::Dice;

/// Rolls come in runs of this many, each from a stream of its own, as a game's do.
const ROLLS_PER_STREAM: u64 = 4096;

/// Counts the values of the given rolls, on all threads. A roll depends only on the dice, the seed
/// and its index, so the counts of adjoining ranges add up to those of the whole.
pub fn count_throws(dice: &Dice, seed: u64, rolls: Range<u64>) -> Result<Histogram> {
    let key = StreamKey::new(seed, "throws", &dice.definition().to_string());
    let mut counts = Histogram::default();
    for run in rolls.start / ROLLS_PER_STREAM..rolls.end.div_ceil(ROLLS_PER_STREAM) {
        crate::interrupt::check()?;
        let mut stream = key.stream(run);
        for index in run * ROLLS_PER_STREAM..rolls.end.min((run + 1) * ROLLS_PER_STREAM) {
            counts.add(dice.throw(&mut stream).into(), u64::from(index >= rolls.start));
        }
    }
    Ok(counts)
}
