//! What `precision`, `decide` and the verdicts rest on: a win rate with the luck taken out if that
//! was gathered, and else the plain one.

use super::rows::{Rate, SummaryRow};
use crate::sim::measure::{CHANCE_SCALE, Measure, Sums};
use crate::sim::tally::Tally;
use crate::stats::{self, Average, Estimate, Verdict};
use crate::table::Word;

impl Word for Verdict {
    const WORDS: &[(&str, Self)] =
        &[("a", Self::A), ("b", Self::B), ("equal", Self::Equal), ("undecided", Self::Undecided)];
}

fn adjusted(tally: &Tally, measure: Measure) -> Option<Average> {
    let &(_, Sums { games, x, y, xx, xy, yy }) =
        tally.measures.iter().find(|(key, _)| key.measure == measure)?;
    Average::of_sums(games, [x, y], [xx, xy, yy])
}

/// How much a game too rare to have come up could differ: a whole win, unless both agents are
/// `flawless` and so differ only by rounding.
fn rare_jump(flawless: bool) -> f64 {
    if flawless { 1.0 } else { CHANCE_SCALE }
}

/// The intervals of A's win rate and of the first player's.
pub fn win_rates(tally: &Tally, flawless: bool, confidence: f64) -> [Option<Estimate>; 2] {
    [(Measure::AdjustedAWinRate, tally.a_wins), (Measure::AdjustedFirstWinRate, tally.first_wins)]
        .map(|(measure, wins)| match adjusted(tally, measure) {
            Some(average) => {
                average.interval_allowing(rare_jump(flawless), confidence).map(as_rate)
            }
            None => stats::wilson(wins, tally.finished(), confidence),
        })
}

/// The interval of A's win rate that holds however often it is looked at.
pub fn running_win_rate(tally: &Tally, flawless: bool, confidence: f64) -> Option<Estimate> {
    match adjusted(tally, Measure::AdjustedAWinRate) {
        Some(average) => stats::running_mean(average, rare_jump(flawless), confidence).map(as_rate),
        None => stats::running_rate(tally.a_wins, tally.finished(), confidence),
    }
}

fn as_rate(estimate: Estimate) -> Estimate {
    estimate.divided_by(CHANCE_SCALE).within(0.0, 1.0)
}

/// A luck-adjusted rate tested against a half.
pub(super) fn adjusted_p_value(tally: &Tally, measure: Measure, flawless: bool) -> Option<f64> {
    adjusted(tally, measure)?.p_value_allowing(rare_jump(flawless), CHANCE_SCALE / 2.0)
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
