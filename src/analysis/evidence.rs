//! What verdicts rest on: a win rate with the luck taken out if that was gathered, and else the
//! plain one.

use super::rows::{Rate, SummaryRow};
use crate::stats::{Estimate, Verdict};
use crate::table::Word;

impl Word for Verdict {
    const WORDS: &[(&str, Self)] =
        &[("a", Self::A), ("b", Self::B), ("equal", Self::Equal), ("undecided", Self::Undecided)];
}

impl SummaryRow {
    /// Whether this matchup's verdicts rest on luck-adjusted rates.
    pub fn is_adjusted(&self) -> bool {
        self.adjusted_a_p_holm.or(self.adjusted_first_p_holm).is_some()
    }

    /// A's win rate and its corrected p-value, to base a verdict on.
    pub fn a_evidence(&self) -> (Rate, Option<f64>) {
        match self.is_adjusted() {
            true => (self.adjusted_a_win, self.adjusted_a_p_holm),
            false => (self.a_win, self.a_p_holm),
        }
    }

    /// The same for the first player.
    pub fn first_evidence(&self) -> (Rate, Option<f64>) {
        match self.is_adjusted() {
            true => (self.adjusted_first_win, self.adjusted_first_p_holm),
            false => (self.first_win, self.first_p_holm),
        }
    }

    /// A's win rate with the interval from which `verdict` follows.
    pub fn verdict_interval(&self) -> Option<Estimate> {
        Rate { low: self.verdict_low, high: self.verdict_high, ..self.a_evidence().0 }.interval()
    }
}
