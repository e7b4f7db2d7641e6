//! Matchups against their baselines: the tables `differences` and `scorecard`.

use std::collections::HashMap;

use super::{Analysis, DifferenceRow, Quantity, ScoreRow, Unit};
use crate::game::Seat;
use crate::results::MatchupEntry;
use crate::sim::measure::Measure::*;
use crate::sim::returns::Whose;
use crate::stats::{self, Estimate};
use crate::table::grouped;

/// One quantity in the matchups that are compared.
pub struct Comparison<'a> {
    pub quantity: Quantity,
    /// On a scorecard, the agent whom a win rate or a lead is against.
    pub opponent: Option<&'a str>,
    pub sides: Vec<Side<'a>>,
}

/// One matchup's part in a [`Comparison`].
pub struct Side<'a> {
    pub entry: &'a MatchupEntry,
    /// The exact value, with no width, where there is one.
    pub estimate: Estimate,
    /// `None` for a baseline.
    pub change: Option<Change<'a>>,
}

pub struct Change<'a> {
    pub baseline: &'a MatchupEntry,
    /// It has no width if it is exact.
    pub amount: Estimate,
    /// It is more than chance, or than the solver's tolerance, explains.
    pub is_clear: bool,
}

impl Analysis {
    pub fn differences(&self) -> Vec<DifferenceRow> {
        let mut rows = Vec::new();
        for entry in &self.manifest.matchups {
            let Some(baseline) = self.baseline_of(entry) else { continue };
            let is_even = entry.is_self_play() && baseline.is_self_play();
            let quantities =
                Quantity::all().filter(|quantity| !(is_even && quantity.is_of_skill()));
            rows.extend(
                quantities.filter_map(|q| self.difference(entry.matchup, baseline.matchup, q)),
            );
        }
        let adjusted = stats::holm(rows.iter().map(|row| Some(row.p_value)));
        rows.iter_mut().zip(adjusted.into_iter().flatten()).for_each(|(row, p)| row.p_holm = p);
        rows
    }

    fn baseline_of(&self, entry: &MatchupEntry) -> Option<&MatchupEntry> {
        self.manifest.matchups.get(entry.baseline?.checked_sub(1)?)
    }

    fn difference(
        &self,
        matchup: usize,
        baseline: usize,
        measure: Quantity,
    ) -> Option<DifferenceRow> {
        let entries = [matchup, baseline].map(|number| &self.manifest.matchups[number - 1]);
        // Each rule set's net errs in its own way, and more games would only make that look firm.
        let is_opinion = matches!(measure, Quantity::Other(of, _) if of.is_of_errors())
            && entries[0].nets.judge != entries[1].nets.judge;
        let [one, other] = self.comparable([matchup, baseline], measure).filter(|_| !is_opinion)?;
        let (Estimate { value, low, high }, p_value) =
            stats::difference(one, other, self.manifest.confidence);
        let is_exact = [matchup, baseline].iter().all(|&one| self.exact(one, measure).is_some());
        let is_rounding = is_exact && value.abs() <= self.tolerance(&[matchup, baseline]);
        let p_value = if is_rounding { 1.0 } else { p_value };
        Some(DifferenceRow {
            matchup,
            baseline,
            measure,
            difference: value,
            low,
            high,
            p_value,
            p_holm: p_value,
            exact: is_exact.then_some(value),
        })
    }

    /// Each line of the scorecard, with a matchup for each rule set.
    fn scorecard_lines(&self) -> Vec<(Quantity, Option<&str>, Vec<&MatchupEntry>)> {
        let all = self.manifest.matchups.iter().filter(|_| self.manifest.scorecard);
        let (alone, contests): (Vec<_>, Vec<_>) =
            all.partition(|entry| entry.agent_a.label == entry.agent_b.label);
        let of_self_play = |quantity| (quantity, None, alone.clone());
        let skill = grouped(contests, |entry| entry.agent_b.label.as_str());
        let objective = self.manifest.objective();
        let [of_a, of_first] = Whose::BOTH.map(|whose| Quantity::of(objective, whose));
        let skill = skill.into_iter().map(|(name, entries)| (of_a, Some(name), entries));
        let of_game = |measure| Quantity::Other(measure, None);
        let mut rest = Vec::new();
        if objective.is_race() {
            rest.extend([ChoiceShare, NoMoveShare, LeadChanges, Comebacks].map(of_game));
        }
        if self.tables.summary.iter().all(|row| row.pool.mean.is_some()) {
            rest.extend([LeadSpread, WinnerRicher].map(of_game));
            rest.extend([Quantity::Other(PurseRanDry, Some(Seat::A)), of_game(PoolRanDry)]);
        }
        let first = [Quantity::ROLLS, of_first].map(of_self_play);
        first.into_iter().chain(skill).chain(rest.into_iter().map(of_self_play)).collect()
    }

    fn differences_by_matchup(&self) -> HashMap<usize, Vec<&DifferenceRow>> {
        grouped(&self.tables.differences, |row| row.matchup).into_iter().collect()
    }

    pub(super) fn scorecard(&self) -> Vec<ScoreRow> {
        let (differences, mut rows) = (self.differences_by_matchup(), Vec::new());
        for (quantity, opponent, entries) in self.scorecard_lines() {
            let what = if self.manifest.objective().is_race() { "win_rate" } else { "lead" };
            let measure = opponent.map_or(quantity.name(), |name| format!("{what}_against_{name}"));
            let quantity = self.sharpest(quantity, entries.iter().map(|entry| entry.matchup));
            for entry in entries {
                let estimate = self.best(entry.matchup, quantity).map(|found| found.estimate);
                let mut own = differences.get(&entry.matchup).into_iter().flatten();
                let change = own.find(|row| row.measure == quantity);
                rows.push(ScoreRow {
                    rules: entry.rules.label.clone(),
                    measure: measure.clone(),
                    estimate: estimate.map(|estimate| estimate.value),
                    low: estimate.map(|estimate| estimate.low),
                    high: estimate.map(|estimate| estimate.high),
                    difference: change.map(|row| row.difference),
                    difference_low: change.map(|row| row.low),
                    difference_high: change.map(|row| row.high),
                    p_holm: change.map(|row| row.p_holm),
                    matchup: entry.matchup,
                });
            }
        }
        rows
    }

    /// The lines of the scorecard, if the run has one, or else the differences that add something
    /// to the others. Each uses the best evidence that there is: exact, luck-adjusted or plain.
    pub fn comparisons(&self) -> Vec<Comparison<'_>> {
        let mut lines = self.scorecard_lines();
        if !self.manifest.scorecard {
            let is_repeat = |quantity: Quantity| {
                quantity.is_adjusted()
                    || matches!(quantity, Quantity::Mean(Unit::Moves | Unit::Turns))
            };
            let line = |quantity| {
                let entries = self.manifest.matchups.iter().zip(&self.tables.summary);
                let entries = entries.filter(|(entry, row)| match quantity {
                    Quantity::FirstWinRate | Quantity::FIRST_LEAD => row.first_p_value.is_some(),
                    Quantity::Other(_, Some(Seat::B)) => !entry.is_self_play(),
                    _ => true,
                });
                (quantity, None, entries.map(|both| both.0).collect())
            };
            lines = Quantity::all().filter(|&q| !is_repeat(q)).map(line).collect();
            let asked = Some(self.manifest.objective());
            lines.sort_by_key(|line| line.0.outcome().map(|(objective, _)| objective) != asked);
        }
        let (differences, mut comparisons) = (self.differences_by_matchup(), Vec::new());
        for (quantity, opponent, entries) in lines {
            let quantity = self.sharpest(quantity, entries.iter().map(|entry| entry.matchup));
            let sides = entries.into_iter().filter_map(|entry| {
                let mut own = differences.get(&entry.matchup).into_iter().flatten();
                let row = own.find(|row| row.measure == quantity);
                (row.is_some() || self.manifest.scorecard)
                    .then(|| self.side(entry, quantity, row))?
            });
            let sides: Vec<_> = sides.collect();
            comparisons.extend((!sides.is_empty()).then_some(Comparison {
                quantity,
                opponent,
                sides,
            }));
        }
        comparisons
    }

    fn side<'a>(
        &'a self,
        entry: &'a MatchupEntry,
        quantity: Quantity,
        row: Option<&&DifferenceRow>,
    ) -> Option<Side<'a>> {
        let point = |value| Estimate::around(value, 0.0);
        let estimate = self.best(entry.matchup, quantity)?.estimate;
        let change = row.zip(self.baseline_of(entry)).map(|(row, baseline)| match row.exact {
            Some(exact) => {
                let is_clear = exact.abs() > self.tolerance(&[row.matchup, row.baseline]);
                Change { baseline, amount: point(exact), is_clear }
            }
            None => Change {
                baseline,
                amount: Estimate { value: row.difference, low: row.low, high: row.high },
                is_clear: self.is_significant(Some(row.p_holm)),
            },
        });
        Some(Side { entry, estimate, change })
    }
}
