//! From a net's output, the logarithm of the odds, to a value.

use std::hint::select_unpredictable;

use crate::evaluate::Value;

/// The value of a certain win. No output is worth as much.
pub const SURE: Value = 1 << 30;
/// An output of 1 is `1 << LOGIT_BITS`.
pub const LOGIT_BITS: u32 = 21;

/// Larger outputs count as this one: odds of nine million to one.
const LARGEST: usize = 16;
/// The table has 32 entries for each whole output.
const ENTRY_BITS: u32 = 5;
/// e to the power of minus 1/32.
const RATIO: f64 = 0.969_233_234_476_344_1;

const VALUES: [i32; (LARGEST << ENTRY_BITS) + 1] = {
    let (mut values, mut entry, mut odds_against) = ([0; _], 0, 1.0);
    while entry <= LARGEST << ENTRY_BITS {
        values[entry] = ((1.0 - odds_against) / (1.0 + odds_against) * SURE as f64) as i32;
        (entry, odds_against) = (entry + 1, odds_against * RATIO);
    }
    values
};

/// The value of an output, by straight lines between the table's entries.
#[inline(always)]
pub fn value_of(logit: i32) -> Value {
    const BETWEEN: u32 = LOGIT_BITS - ENTRY_BITS;
    let size = logit.unsigned_abs().min(((LARGEST as u32) << LOGIT_BITS) - 1);
    let (entry, rest) = ((size >> BETWEEN) as usize, Value::from(size % (1 << BETWEEN)));
    let (low, high) = (Value::from(VALUES[entry]), Value::from(VALUES[entry + 1]));
    let value = low + (((high - low) * rest) >> BETWEEN);
    select_unpredictable(logit < 0, -value, value)
}
