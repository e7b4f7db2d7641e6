//! Counting the values that dice show in the lanes.

use super::isa::Isa;
use super::lanes::Lanes;
use super::streams::ROUND;
use crate::rules::dice::Dice;
use crate::sim::tally::Histogram;

/// A byte counts up to half a round's rolls at a time, and must not overflow.
const ROUNDS_IN_A_BYTE: usize = u8::MAX as usize / (ROUND / 2);

struct ValueCount<I: Isa> {
    value: u8,
    /// The value in every byte.
    pattern: Lanes<I>,
    /// A count in every byte.
    recent: Lanes<I>,
    total: u64,
}

/// Counts every value but 0, which idle lanes hold too.
pub struct RollCounter<I: Isa> {
    counts: Vec<ValueCount<I>>,
    recent_rounds: usize,
}

impl<I: Isa> RollCounter<I> {
    #[inline(always)]
    pub fn new(token: I::Token, dice: &Dice) -> Self {
        let mut counts = Vec::new();
        for value in dice.outcomes().iter().map(|outcome| outcome.value).filter(|&value| value > 0)
        {
            let pattern = Lanes::splat(token, u32::from_le_bytes([value; 4]));
            counts.push(ValueCount { value, pattern, recent: pattern.all(0), total: 0 });
        }
        Self { counts, recent_rounds: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, rolls: &[Lanes<I>; ROUND]) {
        // A roll fits a byte, so two go into one comparison.
        let mut pairs = [rolls[0]; ROUND / 2];
        for (pair, rolls) in pairs.iter_mut().zip(rolls.chunks_exact(2)) {
            *pair = rolls[0] | rolls[1] << 8;
        }
        for count in &mut self.counts {
            let mut recent = count.recent;
            for pair in pairs {
                recent = recent.count_equal_bytes(pair, count.pattern);
            }
            count.recent = recent;
        }
        self.recent_rounds += 1;
        if self.recent_rounds == ROUNDS_IN_A_BYTE {
            self.carry();
        }
    }

    #[inline(always)]
    fn carry(&mut self) {
        for count in &mut self.counts {
            let sums = (count.recent & 0xff) + (count.recent >> 8);
            count.total += u64::from(total(&sums));
            count.recent = sums.all(0);
        }
        self.recent_rounds = 0;
    }

    /// The counts of `rolls` in all. Those that were not counted are zeros.
    #[inline(always)]
    pub fn histogram(mut self, rolls: u64) -> Histogram {
        self.carry();
        let mut histogram = Histogram::default();
        histogram.add(0, rolls - self.counts.iter().map(|count| count.total).sum::<u64>());
        self.counts.iter().for_each(|count| histogram.add(count.value.into(), count.total));
        histogram
    }
}

#[inline(never)]
fn total<I: Isa>(lanes: &Lanes<I>) -> u32 {
    (0..I::LANES).map(|lane| lanes.get(lane)).sum()
}
