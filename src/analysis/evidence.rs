//! What verdicts rest on: a win rate or a lead, with the luck taken out if that was gathered.

use super::quantity::Quantity;
use super::rows::{Rate, SummaryRow, Tested};
use crate::game::Objective;
use crate::sim::returns::Whose;
use crate::stats::Verdict;
use crate::table::Word;

impl Word for Verdict {
    const WORDS: &[(&str, Self)] =
        &[("a", Self::A), ("b", Self::B), ("equal", Self::Equal), ("undecided", Self::Undecided)];
}

impl SummaryRow {
    /// A win rate or a lead. It is empty for any other quantity.
    pub fn tested(&self, quantity: Quantity) -> Tested {
        let rate = |Rate { rate, low, high }, p_value, p_holm| Tested {
            mean: rate,
            low,
            high,
            p_value,
            p_holm,
        };
        match quantity {
            Quantity::AWinRate => rate(self.a_win, self.a_p_value, self.a_p_holm),
            Quantity::FirstWinRate => rate(self.first_win, self.first_p_value, self.first_p_holm),
            Quantity::ADJUSTED_A => {
                rate(self.adjusted_a_win, self.adjusted_a_p_value, self.adjusted_a_p_holm)
            }
            Quantity::ADJUSTED_FIRST => rate(
                self.adjusted_first_win,
                self.adjusted_first_p_value,
                self.adjusted_first_p_holm,
            ),
            Quantity::A_LEAD => self.a_lead,
            Quantity::FIRST_LEAD => self.first_lead,
            Quantity::ADJUSTED_A_LEAD => self.adjusted_a_lead,
            Quantity::ADJUSTED_FIRST_LEAD => self.adjusted_first_lead,
            _ => Tested::default(),
        }
    }

    /// The solver's value of `quantity`, over all games.
    pub fn solved(&self, quantity: Quantity) -> Option<f64> {
        match quantity.outcome()? {
            (_, Whose::A) => None,
            (Objective::Race, _) => self.exact_first_win_rate,
            (Objective::Counters, _) => self.exact_first_lead,
        }
    }

    /// Whether this matchup's verdicts on `objective` rest on luck-adjusted results.
    pub fn is_adjusted(&self, objective: Objective) -> bool {
        let adjusted = |whose| self.tested(Quantity::of(objective, whose).adjusted());
        Whose::BOTH.into_iter().any(|whose| adjusted(whose).p_holm.is_some())
    }

    /// The results to base a verdict on.
    pub fn evidence(&self, objective: Objective, whose: Whose) -> Tested {
        let counted = Quantity::of(objective, whose);
        self.tested(if self.is_adjusted(objective) { counted.adjusted() } else { counted })
    }
}
