//! The flaws met so far, and whether they are slips or the sign of a wrong reading.

use std::collections::HashMap;

use super::dice::CheckedDice;
use super::scan::{Flaw, Found, Reach};
use super::source::Origin;
use crate::error::Error;

/// Fewer invalid rolls than this show no pattern.
const PATTERN: u64 = 3;
pub const OTHER_READINGS: &str = "correct the file, or name the dice (`urlab dice d6 --log FILE`), \
    the column of rolls (--column) or what words stand for (--sides flat=1,hollow=3)";

#[derive(Default)]
pub struct Slips {
    /// The first few, with the numbers of their lines.
    pub first: Vec<(u64, Flaw)>,
    pub lines: u64,
    /// The rolls that they may hide, in all and by cause.
    hidden: u64,
    causes: HashMap<String, u64>,
}

impl Slips {
    pub fn add(&mut self, number: u64, found: &Found) {
        self.lines += 1;
        self.hidden = self.hidden.saturating_add(found.hidden);
        for flaw in &found.flaws {
            self.first.extend((self.first.len() < 5).then(|| (number, flaw.clone())));
            // The cause of an invalid line starts with the line itself.
            let cause = flaw.cause.rsplit("` ").next().filter(|_| flaw.reach == Reach::Line);
            if self.causes.len() < 1_000 {
                let hidden = self.causes.entry(cause.unwrap_or(&flaw.cause).into()).or_default();
                *hidden = hidden.saturating_add(flaw.hidden);
            }
        }
    }

    /// Slips are few and scattered. To leave out more than a tenth of the rolls, or like ones that
    /// come to a quarter of the rarest value's share, would bias the counts.
    pub fn misreading(&self, rolls: u64, dice: &CheckedDice, origin: &Origin) -> Option<Error> {
        let share = self.hidden as f64 / (rolls as f64 + self.hidden as f64);
        let rarest = dice.chances.iter().map(|known| known.1).fold(1.0, f64::min);
        let most = self.causes.values().copied().max()?;
        let others = self.causes.values().map(|&hidden| hidden as f64).sum::<f64>() - most as f64;
        let are_alike = most >= PATTERN && most as f64 >= others && share > rarest / 4.0;
        let (number, flaw) = self.first.iter().find(|f| f.1.hidden > 0).or(self.first.first())?;
        let how = if are_alike { "too alike" } else { "too many" };
        let cause = format!(
            "{}\n{} entries are invalid and {rolls} are not. They are {how} to be slips, so the \
             reading is wrong, and skipping them would give wrong counts",
            flaw.cause, self.hidden
        );
        (are_alike || (self.hidden >= PATTERN && share > 0.1)).then(|| {
            Error::input(cause).about(origin.at(*number, flaw.column)).with_fix(OTHER_READINGS)
        })
    }
}
