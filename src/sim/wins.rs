//! A win rate's intervals. They hold whoever would have won the unfinished games.

use super::measure::{CHANCE_SCALE, Measure, Sums};
use super::tally::Tally;
use crate::stats::{self, Average, Estimate};

/// Whose wins are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Winner {
    A,
    FirstPlayer,
}

/// The results of some games for one side: as counted, or with the luck taken out.
#[derive(Clone, Copy)]
pub struct Wins {
    sums: Sums,
    unfinished: u64,
    /// For luck-adjusted results, how much a game too rare to have come up could differ.
    rare_jump: Option<f64>,
}

/// The sums of `games` games, `wins` of which score `unit` and the rest nothing.
fn sums(games: u64, wins: u64, unit: i128) -> Sums {
    let (x, y) = (i128::from(wins) * unit, i128::from(games));
    Sums { games, x, y, xx: x * unit, xy: x, yy: y }
}

impl Wins {
    pub fn counted(tally: &Tally, winner: Winner) -> Self {
        let wins = if winner == Winner::A { tally.a_wins } else { tally.first_wins };
        Self {
            sums: sums(tally.finished(), wins, 1),
            unfinished: tally.unfinished,
            rare_jump: None,
        }
    }

    /// `None` unless luck was gathered. The games of `flawless` agents differ only by rounding.
    pub fn adjusted(tally: &Tally, winner: Winner, flawless: bool) -> Option<Self> {
        let measure = match winner {
            Winner::A => Measure::AdjustedAWinRate,
            Winner::FirstPlayer => Measure::AdjustedFirstWinRate,
        };
        let rare_jump = Some(if flawless { 1.0 } else { CHANCE_SCALE });
        let sums = *tally.measure(measure.of_game())?;
        Some(Self { sums, unfinished: tally.unfinished, rare_jump })
    }

    /// What `precision` and verdicts rest on: luck-adjusted if that was gathered.
    pub fn sharpest(tally: &Tally, winner: Winner, flawless: bool) -> Self {
        Self::adjusted(tally, winner, flawless).unwrap_or(Self::counted(tally, winner))
    }

    /// The rate in the finished games.
    pub fn rate(self) -> Option<f64> {
        Some(self.sums.average()?.value / self.unit())
    }

    /// The variance of one game's result.
    pub fn variance(self) -> Option<f64> {
        Some((self.sums.average()?.sd()? / self.unit()).powi(2))
    }

    /// The interval for a number of games that was fixed in advance.
    pub fn interval(self, confidence: f64) -> Option<Estimate> {
        self.either_way(|wins| wins.of_finished(confidence))
    }

    /// The interval that holds however often it is looked at.
    pub fn running_interval(self, confidence: f64) -> Option<Estimate> {
        self.either_way(|wins| wins.running_of_finished(confidence))
    }

    /// The part of [`Self::interval`] that more games make narrower.
    pub fn of_finished(self, confidence: f64) -> Option<Estimate> {
        match self.rare_jump {
            Some(jump) => self.as_rate(|average| average.interval_allowing(jump, confidence)),
            None => stats::wilson(self.sums.x as u64, self.sums.games, confidence),
        }
    }

    /// The test against an even chance, with the unfinished games going to whoever is behind.
    pub fn p_value(self) -> Option<f64> {
        let of_finished = |wins: Self| match wins.rare_jump {
            Some(jump) => wins.sums.average()?.p_value_allowing(jump, CHANCE_SCALE / 2.0),
            None => stats::even_chance_p_value(wins.sums.x as u64, wins.sums.games),
        };
        of_finished(self)?;
        match self.extremes() {
            [lost, _] if lost.rate()? >= 0.5 => of_finished(lost),
            [_, won] if won.rate()? <= 0.5 => of_finished(won),
            _ => Some(1.0),
        }
    }

    /// Whether so many games stay unfinished that no number of games can show who wins more.
    pub fn is_beyond_deciding(self, confidence: f64) -> bool {
        let [lost, won] = self.extremes().map(|wins| wins.running_of_finished(confidence));
        lost.zip(won).is_some_and(|(lost, won)| lost.high < 0.5 && won.low > 0.5)
    }

    fn running_of_finished(self, confidence: f64) -> Option<Estimate> {
        match self.rare_jump {
            Some(jump) => self.as_rate(|average| stats::running_mean(average, jump, confidence)),
            None => stats::running_rate(self.sums.x as u64, self.sums.games, confidence),
        }
    }

    fn unit(self) -> f64 {
        self.rare_jump.map_or(1.0, |_| CHANCE_SCALE)
    }

    fn as_rate(self, interval: impl Fn(Average) -> Option<Estimate>) -> Option<Estimate> {
        Some(interval(self.sums.average()?)?.divided_by(CHANCE_SCALE).within(0.0, 1.0))
    }

    /// The results if all unfinished games were lost, and if all were won.
    fn extremes(self) -> [Self; 2] {
        [0, self.unfinished].map(|wins| {
            let mut all = sums(self.unfinished, wins, self.unit() as i128);
            all.merge(&self.sums);
            Self { sums: all, unfinished: 0, ..self }
        })
    }

    /// The rate of the finished games, with an interval that reaches both extremes.
    fn either_way(self, interval: impl Fn(Self) -> Option<Estimate>) -> Option<Estimate> {
        let (value, [lost, won]) = (interval(self)?.value, self.extremes().map(interval));
        Some(Estimate { value, low: lost?.low.min(value), high: won?.high.max(value) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(a_wins: u64, finished: u64, unfinished: u64) -> Wins {
        let tally = Tally { games: finished + unfinished, unfinished, a_wins, ..Tally::default() };
        Wins::counted(&tally, Winner::A)
    }

    /// Newcombe (1998), Statistics in Medicine 17, gives Wilson's interval for 81 in 263 as 0.2553
    /// to 0.3662, for 0 in 20 as 0 to 0.1611, and so for 20 in 20 as 0.8389 to 1.
    #[test]
    fn an_interval_reaches_from_all_unfinished_games_lost_to_all_won() {
        let is_near = |found: f64, published: f64| (found - published).abs() < 6e-5;
        let some_won = of(81, 200, 63).interval(0.95).unwrap();
        assert!(some_won.value == 0.405 && is_near(some_won.low, 0.2553), "{some_won:?}");
        assert!(is_near(of(18, 200, 63).interval(0.95).unwrap().high, 0.3662));
        assert!(is_near(of(20, 20, 0).interval(0.95).unwrap().low, 0.8389));
        assert_eq!(of(0, 0, 20).interval(0.95), None);
    }

    /// Nine wins or more in ten, or as few, have the chance 22 in 1,024.
    #[test]
    fn the_test_gives_the_unfinished_games_to_whoever_is_behind() {
        for wins in [of(9, 9, 1), of(0, 9, 1), of(9, 10, 0)] {
            assert!((wins.p_value().unwrap() - 22.0 / 1024.0).abs() < 1e-12);
        }
        assert_eq!(of(30, 30, 70).p_value(), Some(1.0));
    }

    #[test]
    fn a_match_is_beyond_deciding_only_if_its_unfinished_games_could_swing_it() {
        assert!(of(8, 38, 1962).is_beyond_deciding(0.95));
        assert!(of(0, 0, 128).is_beyond_deciding(0.95));
        assert!(!of(1400, 1600, 400).is_beyond_deciding(0.95));
        assert!(!of(1000, 1998, 2).is_beyond_deciding(0.95));
    }
}
