//! Samples of rolls for the dice check: thrown here, or read from a log.
//!
//! A log goes through these steps:
//!
//! 1. `source` gives its lines, `outline` sets titles aside, and `table` types the first rows.
//! 2. Each recogniser in `recognise` offers the readings that it finds in those rows.
//! 3. `choose` takes a reading if it alone accounts for them, or else shows each with its flags.
//! 4. `counter` streams every line through that reading, and `slips` judges the invalid ones.

mod cell;
mod choose;
mod column;
mod counter;
mod dice;
mod evidence;
mod flags;
mod kinds;
mod layout;
mod line;
mod name;
mod outline;
mod reader;
mod reading;
mod recognise;
mod sample;
mod scan;
mod slips;
mod source;
mod sources;
mod split;
mod summaries;
mod table;
mod throw;
mod whole;

pub use self::dice::CheckedDice;
pub use self::flags::{Flags, SHAPES, Skip};
pub use self::split::Separator;
pub use self::throw::throw_sample;
pub use self::whole::read;

/// The most rolls that one check throws or reads.
pub const MAX_THROWS: u64 = 1_000_000_000_000;

/// The numbers of rolls at which counts are kept, to show them converging: each of the first
/// few, and then ten to each power of ten, evenly spaced on a logarithmic axis.
fn milestones() -> impl Iterator<Item = u64> {
    const DECADE: [u64; 10] = [10, 13, 16, 20, 25, 32, 40, 50, 63, 80];
    (1..10).chain((0..18).flat_map(|power| DECADE.map(|rolls| rolls * 10_u64.pow(power))))
}

/// The start of a user's text, on one line, for a message.
fn excerpt(text: &str) -> String {
    const LETTERS: usize = 60;
    let mut letters = text.trim().chars();
    let start: String =
        letters.by_ref().take(LETTERS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if letters.next().is_some() { start + "..." } else { start }
}

#[cfg(test)]
mod tests;
