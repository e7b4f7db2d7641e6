//! The intervals of a win rate, or of a lead in counters. They hold however the unfinished games
//! would have ended.

use serde::{Deserialize, Serialize};

use super::measure::{Judged, Measure, Sums};
use super::tally::Tally;
use crate::game::Objective;
use crate::rules::{RuleSet, Rules, with_game};
use crate::stats::{self, Average, Estimate, Verdict};

/// Whose results are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    A,
    FirstPlayer,
}

impl Whose {
    pub const BOTH: [Self; 2] = [Self::A, Self::FirstPlayer];
}

/// What a game is judged by, and how much it can be worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stakes {
    pub objective: Objective,
    /// The least and the most that a game returns.
    range: [i64; 2],
    /// How much a rare mistake may cost.
    pub swing: u32,
}

impl Stakes {
    pub const RACE: Self = Self { objective: Objective::Race, range: [0, 1], swing: 1 };

    pub fn new(rules: &Rules, objective: Objective) -> Self {
        if objective.is_race() {
            return Self::RACE;
        }
        let (most, scale) = with_game!(rules, game => (game.most_lead(), game.lead_scale()));
        Self { objective, range: [-i64::from(most), most.into()], swing: most.min(scale) }
    }

    /// How far apart a large lead and an equal deficit are.
    fn reversal(self) -> f64 {
        2.0 * f64::from(self.swing)
    }
}

/// The results of some games for one side: as counted, or with the luck taken out.
#[derive(Clone, Copy)]
pub struct Returns {
    sums: Sums,
    unfinished: u64,
    pub stakes: Stakes,
    /// What returns of 1 add to the sums.
    unit: f64,
    /// How much a game too rare to have come up could differ, in the sums. `None` for wins and losses.
    rare_jump: Option<f64>,
}

/// The sums of `games` games that each score `each`.
fn sums(games: u64, each: i128) -> Sums {
    let (x, y) = (i128::from(games) * each, i128::from(games));
    Sums { games, x, y, xx: x * each, xy: x, yy: y }
}

impl Returns {
    pub fn counted(tally: &Tally, whose: Whose, stakes: Stakes) -> Self {
        let (sums, rare_jump) = if stakes.objective.is_race() {
            let wins = [tally.a_wins, tally.first_wins][whose as usize];
            let mut all = sums(wins, 1);
            all.merge(&sums(tally.finished() - wins, 0));
            (all, None)
        } else {
            let lead = [Measure::ALead, Measure::FirstLead][whose as usize];
            (tally.measure(lead.of_game()).copied().unwrap_or_default(), Some(stakes.reversal()))
        };
        Self { sums, unfinished: tally.unfinished, stakes, unit: 1.0, rare_jump }
    }

    /// `None` unless luck was gathered for these stakes. The games of `flawless` agents differ only
    /// by rounding.
    pub fn adjusted(tally: &Tally, whose: Whose, stakes: Stakes, flawless: bool) -> Option<Self> {
        let measure = Judged::of(stakes.objective).adjusted[whose as usize];
        let (sums, unit) = (*tally.measure(measure.of_game())?, measure.scale());
        let rare_jump = Some(if flawless { 1.0 } else { f64::from(stakes.swing) * unit });
        Some(Self { sums, unfinished: tally.unfinished, stakes, unit, rare_jump })
    }

    /// What equal players are likely to give at worst, for a guess at the games that a goal takes.
    pub fn imagined(games: u64, stakes: Stakes) -> Self {
        let is_race = stakes.objective.is_race();
        let won = i128::from(stakes.swing.div_ceil(2));
        let mut all = sums(games / 2, won);
        all.merge(&sums(games - games / 2, if is_race { 0 } else { -won }));
        Self {
            sums: all,
            unfinished: 0,
            stakes,
            unit: 1.0,
            rare_jump: (!is_race).then_some(stakes.reversal()),
        }
    }

    /// What `precision` and verdicts rest on: luck-adjusted if that was gathered.
    pub fn sharpest(tally: &Tally, whose: Whose, stakes: Stakes, flawless: bool) -> Self {
        Self::adjusted(tally, whose, stakes, flawless)
            .unwrap_or(Self::counted(tally, whose, stakes))
    }

    /// The mean of the finished games.
    pub fn mean(self) -> Option<f64> {
        Some(self.sums.average()?.value / self.unit)
    }

    /// The variance of one game's result.
    pub fn variance(self) -> Option<f64> {
        Some((self.sums.average()?.sd()? / self.unit).powi(2))
    }

    /// The interval for a number of games that was fixed in advance.
    pub fn interval(self, confidence: f64) -> Option<Estimate> {
        self.either_way(|returns| returns.of_finished(confidence))
    }

    /// The interval that holds however often it is looked at.
    pub fn running_interval(self, confidence: f64) -> Option<Estimate> {
        self.either_way(|returns| returns.running_of_finished(confidence))
    }

    /// What the running interval shows.
    pub fn verdict(self, margin: f64, confidence: f64) -> Verdict {
        Verdict::of(self.running_interval(confidence), self.stakes.objective.even(), margin)
    }

    /// The part of [`Self::interval`] that more games make narrower.
    pub fn of_finished(self, confidence: f64) -> Option<Estimate> {
        match self.rare_jump {
            Some(jump) => self.in_range(|average| average.interval_allowing(jump, confidence)),
            None => stats::wilson(self.sums.x as u64, self.sums.games, confidence),
        }
    }

    /// The test against an even result, with the unfinished games going to whoever is behind.
    pub fn p_value(self) -> Option<f64> {
        let even = self.stakes.objective.even();
        let of_finished = |Self { sums, rare_jump, unit, .. }| match rare_jump {
            Some(jump) => sums.average()?.p_value_allowing(jump, even * unit),
            None => stats::even_chance_p_value(sums.x as u64, sums.games),
        };
        of_finished(self)?;
        match self.extremes() {
            [lost, _] if lost.mean()? >= even => of_finished(lost),
            [_, won] if won.mean()? <= even => of_finished(won),
            _ => Some(1.0),
        }
    }

    /// Whether so many games stay unfinished that no number of games can show who does better.
    pub fn is_beyond_deciding(self, confidence: f64) -> bool {
        let [lost, won] = self.extremes().map(|returns| returns.running_of_finished(confidence));
        let even = self.stakes.objective.even();
        lost.zip(won).is_some_and(|(lost, won)| lost.high < even && won.low > even)
    }

    fn running_of_finished(self, confidence: f64) -> Option<Estimate> {
        match self.rare_jump {
            Some(jump) => self.in_range(|average| stats::running_mean(average, jump, confidence)),
            None => stats::running_rate(self.sums.x as u64, self.sums.games, confidence),
        }
    }

    fn in_range(self, interval: impl Fn(Average) -> Option<Estimate>) -> Option<Estimate> {
        let [least, most] = self.stakes.range.map(|end| end as f64);
        Some(interval(self.sums.average()?)?.divided_by(self.unit).within(least, most))
    }

    /// The results if all unfinished games ended as badly as they can, and as well.
    fn extremes(self) -> [Self; 2] {
        self.stakes.range.map(|end| {
            let mut all = sums(self.unfinished, i128::from(end) * self.unit as i128);
            all.merge(&self.sums);
            Self { sums: all, unfinished: 0, ..self }
        })
    }

    /// The mean of the finished games, with an interval that reaches both extremes.
    fn either_way(self, interval: impl Fn(Self) -> Option<Estimate>) -> Option<Estimate> {
        let (value, [lost, won]) = (interval(self)?.value, self.extremes().map(interval));
        Some(Estimate { value, low: lost?.low.min(value), high: won?.high.max(value) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(a_wins: u64, finished: u64, unfinished: u64) -> Returns {
        let tally = Tally { games: finished + unfinished, unfinished, a_wins, ..Tally::default() };
        Returns::counted(&tally, Whose::A, Stakes::RACE)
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
