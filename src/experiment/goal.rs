//! When a matchup has been played enough.

use serde::{Deserialize, Serialize};

use crate::sim::returns::{Returns, Stakes, Whose};
use crate::sim::tally::Tally;
use crate::stats::Verdict;

const FIRST_LOOK: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The games to play; if the goal stops early, the cap.
    pub games: u64,
    pub stakes: Stakes,
    /// The widest that half the interval of either win rate, or either lead, may be.
    pub precision: Option<f64>,
    /// The margin of the sequential test.
    pub decide: Option<f64>,
    pub confidence: f64,
    /// The looks use luck-adjusted results.
    pub adjusted: bool,
}

/// The first number of games, from `games` on, at which a goal is looked at: 128, 144 and so on, in
/// eight equal steps to each doubling. Every result that stops early depends on these.
pub fn next_look(games: u64) -> u64 {
    let games = games.max(FIRST_LOOK);
    games.next_multiple_of(1 << (games.ilog2() - 3))
}

impl Goal {
    /// Whether the number of games depends on how they go.
    pub fn stops_early(&self) -> bool {
        self.precision.or(self.decide).is_some()
    }

    /// Whether `tally` has the precision and the verdict, of those that are asked for, or can
    /// never have the verdict. `flawless` says that both agents play perfectly.
    pub fn is_met_by(&self, tally: &Tally, flawless: bool) -> bool {
        // A scorecard gathers luck unasked, and needs as many games as ever for its other lines.
        self.is_met(|whose| match self.adjusted {
            true => Returns::sharpest(tally, whose, self.stakes, flawless),
            false => Returns::counted(tally, whose, self.stakes),
        })
    }

    fn is_met(&self, returns: impl Fn(Whose) -> Returns) -> bool {
        let is_narrow = |precision: f64| {
            let means = Whose::BOTH.map(|whose| returns(whose).of_finished(self.confidence));
            means.iter().all(|mean| mean.is_some_and(|m| m.high - m.low <= 2.0 * precision))
        };
        let is_decided = |margin| {
            let of_a = returns(Whose::A);
            of_a.verdict(margin, self.confidence) != Verdict::Undecided
                || of_a.is_beyond_deciding(self.confidence)
        };
        self.stops_early()
            && self.precision.is_none_or(is_narrow)
            && self.decide.is_none_or(is_decided)
    }

    /// The games that a matchup takes if all of them finish and the agents are equal.
    pub fn likely_games(&self) -> u64 {
        let is_enough = |&games: &u64| {
            games >= self.games || self.is_met(|_| Returns::imagined(games, self.stakes))
        };
        let mut looks = std::iter::successors(Some(FIRST_LOOK), |games| Some(next_look(games + 1)));
        looks.find(is_enough).map_or(self.games, |games| games.min(self.games))
    }

    /// Whether this goal, too, would have played on at every look at which `earlier` did.
    pub fn continues(&self, earlier: &Self) -> bool {
        let as_strict = |own: Option<f64>, earlier: Option<f64>| {
            earlier.is_none_or(|earlier| own.is_some_and(|own| own <= earlier))
        };
        !self.stops_early()
            || earlier.stops_early()
                && earlier.adjusted == self.adjusted
                && earlier.confidence <= self.confidence
                && as_strict(self.precision, earlier.precision)
                && as_strict(self.decide, earlier.decide)
    }

    /// What an early stop waits for, as in `a precision of 0.001`.
    pub fn aim(&self) -> String {
        let unit = if self.stakes.objective.is_race() { "" } else { " counters" };
        let precision = self.precision.map(|precision| format!("a precision of {precision}{unit}"));
        let verdict =
            self.decide.map(|margin| format!("a verdict with a margin of {margin}{unit}"));
        Vec::from_iter(precision.into_iter().chain(verdict)).join(" and ")
    }
}
