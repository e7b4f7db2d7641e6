//! When a matchup has been played enough.

use serde::{Deserialize, Serialize};

use crate::sim::tally::Tally;
use crate::stats::wilson;

const FIRST_LOOK: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The games to play; with a precision, the cap.
    pub games: u64,
    /// The widest that half the interval of either win rate may be.
    pub precision: Option<f64>,
    pub confidence: f64,
}

/// The first number of games, from `games` on, at which a precision is looked at: 128, 144 and so
/// on, in eight equal steps to each doubling. Every result with a precision depends on these.
pub fn next_look(games: u64) -> u64 {
    let games = games.max(FIRST_LOOK);
    games.next_multiple_of(1 << (games.ilog2() - 3))
}

impl Goal {
    fn is_narrow(&self, wins: u64, finished: u64) -> bool {
        let interval = wilson(wins, finished, self.confidence);
        interval.zip(self.precision).is_some_and(|(i, wanted)| i.high - i.low <= 2.0 * wanted)
    }

    /// Whether there is a precision, and `tally` has it.
    pub fn is_met_by(&self, tally: &Tally) -> bool {
        [tally.a_wins, tally.first_wins].iter().all(|&wins| self.is_narrow(wins, tally.finished()))
    }

    /// The games that a matchup takes if all of them finish and its rates are near a half.
    pub fn likely_games(&self) -> u64 {
        let mut looks = std::iter::successors(Some(FIRST_LOOK), |games| Some(next_look(games + 1)));
        let enough = looks.find(|&games| games >= self.games || self.is_narrow(games / 2, games));
        enough.map_or(self.games, |games| games.min(self.games))
    }

    /// Whether this goal, too, would have played on at every look at which `earlier` did.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.precision.is_none_or(|precision| {
            earlier.confidence <= self.confidence && earlier.precision >= Some(precision)
        })
    }
}
