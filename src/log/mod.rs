//! Samples of rolls for the dice check: thrown here, or read from a log.

mod cells;
mod counter;
mod head;
mod layout;
mod lines;
mod reader;
mod role;
mod summaries;

pub use self::layout::{Options, SHAPES};
pub use self::reader::read;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::results::{DiceSample, WHOLE_LOG};
use crate::rules::dice::Dice;
use crate::sim::tally::Histogram;
use crate::sim::throws::count_throws;

/// The most rolls that one check throws or reads.
pub const MAX_THROWS: u64 = 1_000_000_000_000;
/// The rolls thrown between two steps of the progress bar.
const THROWS_PER_STEP: u64 = 1 << 28;

/// The numbers of rolls at which counts are kept, to show them converging: ten to each power of
/// ten, evenly spaced on a logarithmic axis.
fn milestones() -> impl Iterator<Item = u64> {
    const DECADE: [u64; 10] = [10, 13, 16, 20, 25, 32, 40, 50, 63, 80];
    (0..18).flat_map(|power| DECADE.map(|rolls| rolls * 10_u64.pow(power)))
}

/// Throws `dice`, to be tested against the table of `against`.
pub fn throw_sample(
    source: &str,
    dice: &Dice,
    against: &Dice,
    seed: u64,
    rolls: u64,
    monitor: &Monitor,
) -> Result<DiceSample> {
    let progress = monitor.progress(rolls, "rolls");
    let (mut counts, mut convergence, mut thrown) = (Histogram::default(), Vec::new(), 0);
    for milestone in milestones().take_while(|&milestone| milestone < rolls).chain([rolls]) {
        while thrown < milestone {
            let end = milestone.min(thrown + THROWS_PER_STEP);
            counts.merge(&count_throws(dice, seed, thrown..end, monitor)?);
            thrown = end;
            progress.reach(thrown);
        }
        convergence.push(counts.clone());
    }
    let (source, against) = (source.to_owned(), against.clone());
    Ok(DiceSample { source, against, counts, convergence, skipped: 0 })
}

/// The start of a user's text, on one line, for a message.
fn excerpt(text: &str) -> String {
    const LETTERS: usize = 60;
    let text = text.trim();
    let start: String =
        text.chars().take(LETTERS).map(|c| if c == '\n' { ' ' } else { c }).collect();
    if text.chars().nth(LETTERS).is_some() { start + "..." } else { start }
}

#[cfg(test)]
mod tests;
