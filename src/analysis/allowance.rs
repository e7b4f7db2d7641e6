//! What a matchup's intervals allow for besides chance: a stop at a verdict, and a net's own error.

use super::{Quantity, Unit};
use crate::results::{Manifest, MatchupEntry, MatchupResult};
use crate::sim::measure::{Items, Kind, Measure};
use crate::sim::wins::Wins;
use crate::stats::{self, Estimate, Sampled};

/// One standard deviation of the gap between a figure under `learned` and under `perfect`, over
/// rule sets. `docs/statistics.md` has the calibration.
fn net_error(quantity: Quantity, value: f64) -> f64 {
    let measure = match quantity {
        Quantity::AWinRate | Quantity::ADJUSTED_A => {
            return 0.009 * (value * (1.0 - value)).max(0.0).sqrt();
        }
        Quantity::FirstWinRate | Quantity::ADJUSTED_FIRST => return 0.0005,
        Quantity::Mean(Unit::Captures) => return 0.021 * value,
        Quantity::Mean(_) => return 0.011 * value,
        Quantity::Other(measure, _) => measure,
    };
    match (measure, measure.about().kind) {
        // These are about the net itself, or are not compared.
        _ if measure.is_of_errors() || measure.items() != Items::None => 0.0,
        (Measure::LeadChanges, _) => 0.021 * value,
        (Measure::WinnerMargin, _) => 0.032 * value,
        (_, Kind::Rate) => 0.005,
        (_, Kind::Share) => 0.0011,
        (_, Kind::Mean | Kind::Ratio) => 0.011 * value.abs(),
    }
}

/// A matchup of a run, and what came of it.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub manifest: &'a Manifest,
    pub entry: &'a MatchupEntry,
    pub result: &'a MatchupResult,
}

impl Played<'_> {
    /// The confidence to ask of a method that takes the number of games as fixed.
    pub fn confidence(self) -> f64 {
        self.manifest.confidence_after(self.result.tally.games)
    }

    fn allows_for_net(self) -> bool {
        let nets = &self.entry.nets;
        self.manifest.net_error && (nets.agent_a.is_some() || nets.agent_b.is_some())
    }

    /// `sampled`, widened if a net's games stand for good play.
    pub fn for_net(self, quantity: Quantity, sampled: Estimate) -> Estimate {
        let [least, most] = quantity.range();
        if !self.allows_for_net() {
            return sampled.within(least, most);
        }
        let times = match self.result.rules.route().doubles_back() {
            // Nets stray much further on such a route.
            true if quantity.is_of_skill() => 9.0,
            true => 3.0,
            false => 1.0,
        };
        let error = times * net_error(quantity, sampled.value);
        sampled.with_error(error, self.manifest.confidence).within(least, most)
    }

    /// A win rate's interval, and its p-value against an even chance.
    pub fn win_rate(self, quantity: Quantity, wins: Wins) -> (Option<Estimate>, Option<f64>) {
        let confidence = self.manifest.confidence;
        let sampled = match self.manifest.decide() {
            Some(_) => wins.running_interval(confidence),
            None => wins.interval(confidence),
        };
        let rate = sampled.map(|rate| self.for_net(quantity, rate));
        if self.manifest.decide().is_none() && !self.allows_for_net() {
            return (rate, wins.p_value());
        }
        let against_even = |estimate| {
            let rate = Sampled { estimate, games: self.result.tally.games };
            stats::difference(rate, Sampled::exact(0.5), confidence).1
        };
        (rate, rate.map(against_even))
    }
}
