//! The keys with which users define dice of their own.

use crate::error::Result;
use crate::options::kind::{Chance, Kind, List, Optional, Whole};
use crate::options::options;
use crate::options::value::Fraction;

/// The largest value of a roll.
pub const MAX_ROLL: u8 = 31;
const MAX_BINARY_DICE: u8 = 16;

options! {
    /// The keys of `binary` dice.
    pub struct BinaryKeys {
        /// the number of two-sided dice
        count: u8 = 4, Whole(1..=MAX_BINARY_DICE), Always;
        /// the chance that one shows a mark
        mark_chance: Fraction = Fraction::new(1, 2), Chance, UnlessDefault;
        /// the roll when none shows a mark
        no_marks: u8 = 0, Whole(0..=MAX_ROLL), UnlessDefault;
    }
}

options! {
    /// The keys of `faces` dice.
    pub struct FacesKeys {
        /// the number on each face
        values: Vec<u8> = Vec::new(), List(Whole(0..=MAX_ROLL)), Always;
        /// how often each face comes up; if left out, all are alike
        weights: Option<Vec<Fraction>> = None, Optional("", List(Weight)), Always;
    }
}

struct Weight;

impl Kind for Weight {
    type Value = Fraction;

    fn read(&self, text: &str) -> Result<Fraction> {
        Fraction::parse(text)
    }

    fn write(&self, weight: &Fraction) -> String {
        weight.to_string()
    }

    fn takes(&self) -> String {
        "numbers or fractions".to_owned()
    }
}
