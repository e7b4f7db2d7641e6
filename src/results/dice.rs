//! Rolls that are to be tested against a table of chances.

use crate::rules::dice::{Dice, MAX_ROLL};
use crate::sim::tally::Histogram;

/// The [`DiceSample::source`] that holds all the rolls of a log.
pub const WHOLE_LOG: &str = "all";
/// Of dice that are thrown here, the order of this many first rolls is tested.
pub const THROWS_IN_ORDER: u64 = 1_000_000;

/// One value, or the values up to `last` where a tally counted them together.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub value: i32,
    pub last: i32,
    /// In the table. It is 0 for a value that came up although it should not.
    pub chance: f64,
}

/// Rolls that were thrown one after another.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub counts: Vec<u64>,
    /// The rolls that showed the same as the one before.
    pub repeats: u64,
}

/// Rolls from one source.
#[derive(Clone, Debug, Default)]
pub struct DiceSample {
    /// The dice thrown; for a log, `all` or a player.
    pub source: String,
    /// The dice whose table is tested.
    pub die: String,
    /// In rising order.
    pub classes: Vec<Class>,
    pub counts: Vec<u64>,
    /// The counts after more and more of the rolls, ending with all of them. It may be empty.
    pub convergence: Vec<Vec<u64>>,
    /// Empty where the order of the rolls is unknown.
    pub sequences: Vec<Sequence>,
    /// The lines and the single cells of a log that were left out as invalid.
    pub skipped: u64,
    pub skipped_cells: u64,
}

impl DiceSample {
    /// The rolls of `dice` in a matchup's games.
    pub fn of_games(source: String, dice: &Dice, rolls: &Histogram) -> Self {
        let class = |value: u8| {
            let outcome = dice.outcomes().iter().find(|outcome| outcome.value == value);
            let chance = outcome.map_or(0.0, |outcome| outcome.chance);
            (Class { value: value.into(), last: value.into(), chance }, rolls.count(value.into()))
        };
        let known =
            (0..=MAX_ROLL).map(class).filter(|(class, count)| class.chance > 0.0 || *count > 0);
        let (classes, counts) = known.unzip();
        Self { source, die: dice.to_string(), classes, counts, ..Self::default() }
    }
}
