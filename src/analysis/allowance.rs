//! What a matchup's intervals allow for besides chance: a stop at a verdict, and a net's own error.

use super::{Quantity, Tested, Unit};
use crate::results::{Manifest, MatchupEntry, MatchupResult};
use crate::rules::Rules;
use crate::sim::measure::{Items, Kind, Measure};
use crate::sim::returns::Returns;
use crate::stats::{self, Estimate, Sampled};

/// One standard deviation of the gap between a figure under `learned` and under `perfect`, over
/// rule sets. `README.md` beside this file has the calibration.
fn net_error(quantity: Quantity, value: f64) -> f64 {
    let measure = match quantity {
        Quantity::AWinRate | Quantity::ADJUSTED_A => {
            return 0.009 * (value * (1.0 - value)).max(0.0).sqrt();
        }
        Quantity::FirstWinRate | Quantity::ADJUSTED_FIRST => return 0.0005,
        Quantity::A_LEAD | Quantity::ADJUSTED_A_LEAD => return 0.03 * value.abs(),
        Quantity::FIRST_LEAD | Quantity::ADJUSTED_FIRST_LEAD => return 0.02 * value.abs(),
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
        (_, Kind::Mean | Kind::Ratio | Kind::Root) => 0.011 * value.abs(),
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
        let [mut least, most] = quantity.range();
        if matches!(quantity, Quantity::Other(Measure::Pool | Measure::WinnerCounters, _))
            && !matches!(&self.result.rules, Rules::Tablet(game) if game.keys.debt)
        {
            least = 0.0;
        }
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

    /// A win rate or a lead, tested against an even result.
    pub fn tested(self, quantity: Quantity, returns: Returns) -> Tested {
        let confidence = self.manifest.confidence;
        let sampled = match self.manifest.decide() {
            Some(_) => returns.running_interval(confidence),
            None => returns.interval(confidence),
        };
        let interval = sampled.map(|sampled| self.for_net(quantity, sampled));
        let against_even = |estimate| {
            let found = Sampled { estimate, games: self.result.tally.games };
            stats::difference(found, Sampled::exact(returns.stakes.objective.even()), confidence).1
        };
        let is_plain = returns.stakes.objective.is_race()
            && self.manifest.decide().is_none()
            && !self.allows_for_net();
        let p_value = if is_plain { returns.p_value() } else { interval.map(against_even) };
        let (low, high) = interval.map(|interval| (interval.low, interval.high)).unzip();
        Tested { mean: returns.mean(), low, high, p_value, p_holm: None }
    }
}
