//! The value of a quantity in a matchup.

use super::{Analysis, MeasureRow, Quantity, Spread, SummaryRow, Unit};
use crate::game::{Objective, Seat, TOLERANCE};
use crate::rules::{Rules, with_game};
use crate::sim::measure::Measure;
use crate::stats::Sampled;

impl SummaryRow {
    pub fn spread(&self, unit: Unit) -> Spread {
        match unit {
            Unit::Rolls => self.rolls,
            Unit::Moves => self.moves,
            Unit::Turns => self.turns,
            Unit::Captures => self.captures,
        }
    }
}

impl Analysis {
    /// `None` if the matchup's games give no interval for `quantity`.
    pub fn sampled(&self, matchup: usize, quantity: Quantity) -> Option<Sampled> {
        let row = self.tables.summary.get(matchup.checked_sub(1)?)?;
        let estimate = match quantity {
            Quantity::Mean(unit) => row.spread(unit).interval(),
            Quantity::Other(measure, seat) if quantity.outcome().is_none() => {
                self.measure(matchup, measure, seat)?.interval()
            }
            _ => row.tested(quantity).interval(),
        };
        Some(Sampled { estimate: estimate?, games: row.finished() })
    }

    /// The exact value if there is one, and else the sampled one.
    pub fn best(&self, matchup: usize, quantity: Quantity) -> Option<Sampled> {
        self.exact(matchup, quantity).map(Sampled::exact).or(self.sampled(matchup, quantity))
    }

    /// `quantity` in two matchups, ready to be compared: each interval reaches towards the other
    /// as far as its unfinished games could take it. `None` if there is no limit to that.
    pub fn comparable(&self, matchups: [usize; 2], quantity: Quantity) -> Option<[Sampled; 2]> {
        let [mut one, mut other] = matchups.map(|matchup| self.best(matchup, quantity));
        let mut sides = [(one.as_mut()?, matchups[0]), (other.as_mut()?, matchups[1])];
        sides.sort_by(|a, b| a.0.estimate.value.total_cmp(&b.0.estimate.value));
        let [(lower, lower_matchup), (upper, upper_matchup)] = sides;
        let pull = |matchup: usize, value: f64, limit: f64| {
            let row = &self.tables.summary[matchup - 1];
            // The interval of a win rate or a lead allows for them.
            let is_pulled = row.unfinished > 0 && quantity.outcome().is_none();
            if is_pulled { (limit - value) * row.unfinished as f64 / row.games as f64 } else { 0.0 }
        };
        let [least, most] = quantity.range();
        // An unfinished game is longer than any other.
        let least = if quantity == Quantity::ROLLS { upper.estimate.value } else { least };
        lower.estimate.high += pull(lower_matchup, lower.estimate.value, most);
        upper.estimate.low += pull(upper_matchup, upper.estimate.value, least);
        (lower.estimate.high - upper.estimate.low).is_finite().then_some([one?, other?])
    }

    /// The row of a measure that is about no single bird or square.
    pub fn measure(
        &self,
        matchup: usize,
        measure: Measure,
        seat: Option<Seat>,
    ) -> Option<&MeasureRow> {
        let all = &self.tables.measures;
        let from = &all[all.partition_point(|row| row.matchup < matchup)..];
        let mut own = from.iter().take_while(|row| row.matchup == matchup);
        own.find(|row| row.seat == seat && row.measure == measure.about().name)
    }

    /// The solver's value. It is over all games, so it does not stand for a rate that leaves some out.
    pub fn exact(&self, matchup: usize, quantity: Quantity) -> Option<f64> {
        let row = self.tables.summary.get(matchup.checked_sub(1)?)?;
        row.solved(quantity).filter(|_| row.unfinished == 0)
    }

    /// How far the exact values of these matchups may together be from the truth.
    pub fn tolerance(&self, matchups: &[usize]) -> f64 {
        let of = |&matchup: &usize| {
            let (entry, row) =
                (&self.manifest.matchups[matchup - 1], &self.tables.summary[matchup - 1]);
            let rules = row.exact_first_lead.and_then(|_| entry.rules.spec.parse::<Rules>().ok());
            rules.map_or(
                TOLERANCE,
                |rules| with_game!(&rules, game => Objective::Counters.tolerance(game)),
            )
        };
        matchups.iter().map(of).sum()
    }

    /// `quantity`, or its luck-adjusted form if these `matchups` have that. It has the narrower
    /// interval unless a match is very lopsided.
    pub fn sharpest(
        &self,
        quantity: Quantity,
        mut matchups: impl Iterator<Item = usize>,
    ) -> Quantity {
        let adjusted = quantity.adjusted();
        let has_it =
            |matchup: usize| self.tables.summary[matchup - 1].tested(adjusted).low.is_some();
        if matchups.any(has_it) { adjusted } else { quantity }
    }
}
