//! The tables of rolls (`dice`, `dice_tests` and `dice_convergence`), and what they show.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::rows::{ConvergenceRow, DiceRow, DiceTestRow, Rate};
use super::{Analysis, Tables, extremes};
use crate::results::Results;
use crate::rules::dice::{Dice, MAX_ROLL};
use crate::sim::tally::Histogram;
use crate::stats::{self, Estimate};
use crate::table::grouped;

/// Only a p-value below this is taken as proof of a misfit. Sound dice often fail at 5%.
pub const BEYOND_CHANCE: f64 = 1e-4;

/// Rolls to be tested, from a matchup's games or from a sample.
struct Source<'a> {
    name: String,
    matchup: Option<usize>,
    against: &'a Dice,
    counts: &'a Histogram,
    convergence: &'a [Histogram],
    skipped: u64,
}

impl Tables {
    pub(super) fn add_dice(&mut self, results: &Results) {
        let mut sources = Vec::new();
        for (entry, result) in results.manifest.matchups.iter().zip(&results.matchups) {
            let (matchup, dice) = (entry.matchup, result.rules.dice());
            sources.extend(dice.iter().zip(&result.tally.dice).map(|(against, counts)| Source {
                name: format!("matchup {matchup}: {against}"),
                matchup: Some(matchup),
                against,
                counts,
                convergence: &[],
                skipped: 0,
            }));
        }
        sources.extend(results.dice.iter().map(|sample| Source {
            name: sample.source.clone(),
            matchup: None,
            against: &sample.against,
            counts: &sample.counts,
            convergence: &sample.convergence,
            skipped: sample.skipped,
        }));
        let confidence = results.manifest.confidence;
        self.dice = sources.iter().flat_map(|source| source.value_rows(confidence)).collect();
        self.dice_convergence =
            sources.iter().flat_map(|source| source.convergence_rows(confidence)).collect();
        self.dice_tests = sources.par_iter().map(|source| source.test_row(confidence)).collect();
        // A whole log is the one main question, and its answer must not depend on `--by`.
        let family = self.dice_tests.iter().map(|row| row.p_value.filter(|_| !row.is_whole_log()));
        for (adjusted, row) in stats::holm(family).into_iter().zip(&mut self.dice_tests) {
            row.p_holm = adjusted.or(row.p_value);
        }
    }
}

impl Source<'_> {
    /// Each value that can or did come up, with its chance in the table.
    fn values(&self) -> impl Iterator<Item = (u32, f64)> {
        let chance = |value| {
            let outcome = self.against.outcomes().iter().find(|o| u32::from(o.value) == value);
            outcome.map_or(0.0, |outcome| outcome.chance)
        };
        (0..=MAX_ROLL.into())
            .map(move |value| (value, chance(value)))
            .filter(|&(value, chance)| chance > 0.0 || self.counts.count(value) > 0)
    }

    fn value_rows(&self, confidence: f64) -> impl Iterator<Item = DiceRow> {
        let rolls = self.counts.total();
        self.values().map(move |(value, expected)| {
            let count = self.counts.count(value);
            let Rate { rate: observed, low, high } = stats::wilson(count, rolls, confidence).into();
            let (source, matchup, die) =
                (self.name.clone(), self.matchup, self.against.to_string());
            DiceRow { source, matchup, die, value, count, rolls, observed, expected, low, high }
        })
    }

    fn convergence_rows(&self, confidence: f64) -> impl Iterator<Item = ConvergenceRow> {
        self.values().flat_map(move |(value, expected)| {
            self.convergence.iter().filter_map(move |counts| {
                let (source, count, rolls) =
                    (self.name.clone(), counts.count(value), counts.total());
                let Estimate { value: observed, low, high } =
                    stats::wilson(count, rolls, confidence)?;
                Some(ConvergenceRow { source, value, count, rolls, observed, expected, low, high })
            })
        })
    }

    fn test_row(&self, confidence: f64) -> DiceTestRow {
        let cells: Vec<_> =
            self.values().map(|(value, chance)| (self.counts.count(value), chance)).collect();
        let chances: Vec<_> =
            self.against.outcomes().iter().map(|outcome| outcome.chance).collect();
        let (fit, rolls) = (stats::goodness_of_fit(&cells), self.counts.total());
        DiceTestRow {
            source: self.name.clone(),
            matchup: self.matchup,
            die: self.against.to_string(),
            rolls,
            chi_square: fit.and_then(|fit| fit.chi_square),
            df: chances.len() - 1,
            p_value: fit.map(|fit| fit.p_value),
            p_holm: None,
            method: fit.map(|fit| fit.method),
            detectable_bias: stats::smallest_detectable_bias(&chances, rolls, confidence),
            skipped: self.skipped,
        }
    }
}

/// What the test of one source of rolls shows.
pub enum Fit<'a> {
    NoRolls,
    /// This value came up, and the table gives it no chance.
    Impossible(&'a DiceRow),
    /// The rolls failed the test with the corrected `p`. The value `furthest` is the most out of line.
    Failed {
        p: f64,
        furthest: &'a DiceRow,
    },
    Consistent,
}

/// The rolls of one source, or those of one die in all games.
pub struct Sample {
    /// `None` for the games.
    pub source: Option<String>,
    pub die: String,
    pub rolls: u64,
    /// Each value, its share of the rolls, and its chance in the table.
    pub values: Vec<(u32, Estimate, f64)>,
}

impl Analysis {
    /// The rows of `dice` that `test` is about.
    pub fn values_of(&self, test: &DiceTestRow) -> Vec<&DiceRow> {
        self.tables.dice.iter().filter(|row| row.source == test.source).collect()
    }

    /// The number of tests of dice that Holm's correction covers.
    pub fn corrected_dice_tests(&self) -> usize {
        let tests = self.tables.dice_tests.iter();
        tests.filter(|test| test.p_value.is_some() && !test.is_whole_log()).count()
    }

    pub fn fit(&self, test: &DiceTestRow) -> Fit<'_> {
        let values = self.values_of(test);
        if let Some(row) = values.iter().find(|row| row.expected == 0.0) {
            return Fit::Impossible(row);
        }
        let misfit =
            |row: &DiceRow| Some((row.observed? - row.expected).abs() / row.expected.sqrt());
        match (extremes(values, misfit), test.p_holm) {
            (None, _) => Fit::NoRolls,
            (Some([_, furthest]), Some(p)) if self.is_significant(Some(p)) => {
                Fit::Failed { p, furthest }
            }
            _ => Fit::Consistent,
        }
    }

    /// Each source outside the games that has any rolls, then each die's rolls in all games.
    pub fn pooled_samples(&self) -> Vec<Sample> {
        let (in_games, thrown): (Vec<_>, Vec<_>) =
            self.tables.dice.iter().partition(|row| row.matchup.is_some());
        let mut samples = Vec::new();
        for (source, rows) in grouped(thrown, |row| &row.source) {
            samples.extend(self.pool(Some(source), rows));
        }
        for (_, rows) in grouped(in_games, |row| &row.die) {
            // A matchup listed twice under other names plays the same games, which count once.
            let counts =
                |(_, rows): &(_, Vec<&DiceRow>)| Vec::from_iter(rows.iter().map(|row| row.count));
            let distinct = grouped(grouped(rows, |row| &row.source), counts);
            let rows = distinct.iter().flat_map(|(_, same)| &same[0].1).copied();
            samples.extend(self.pool(None, rows.collect()));
        }
        samples
    }

    fn pool(&self, source: Option<&String>, rows: Vec<&DiceRow>) -> Option<Sample> {
        let (mut counts, mut rolls) = (BTreeMap::new(), 0_u64);
        for row in &rows {
            let (count, _) = counts.entry(row.value).or_insert((0, row.expected));
            *count = row.count.saturating_add(*count);
            rolls = rolls.saturating_add(row.count);
        }
        let share = |(value, (count, expected))| {
            Some((value, stats::wilson(count, rolls, self.manifest.confidence)?, expected))
        };
        let values = counts.into_iter().map(share).collect::<Option<_>>()?;
        Some(Sample { source: source.cloned(), die: rows[0].die.clone(), rolls, values })
    }
}
