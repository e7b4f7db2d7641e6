//! Playing games: the engines, and the tallies that they fill.

mod count_sums;
pub mod course;
mod drama;
mod judge;
pub mod kernel;
pub mod ledger;
mod lockstep;
pub mod matchup;
pub mod measure;
pub mod observer;
mod plain;
pub mod prepared;
pub mod returns;
pub mod schedule;
pub mod score;
#[cfg(test)]
mod solved_tests;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod throws;
pub mod transcript;
pub mod vetting;

use std::ops::Range;

use self::tally::{GameRecord, Tally};
use crate::error::Result;

/// One worker's means of playing a matchup. Keep it for as many blocks as possible.
pub trait Engine {
    /// Plays the games with these indices, and appends their records in order if asked to.
    /// After an error, the engine must not be used again.
    fn play(&mut self, games: Range<u64>, records: Option<&mut Vec<GameRecord>>) -> Result<Tally>;
}
