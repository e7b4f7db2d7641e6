//! The tables of rolls: `dice`, `dice_tests` and `dice_convergence`.

use rayon::prelude::*;

use super::Tables;
use super::row::{ConvergenceRow, DiceRow, DiceTestRow, Rate};
use crate::experiment::results::Results;
use crate::rules::dice::{Dice, MAX_ROLL};
use crate::sim::tally::Histogram;
use crate::stats::{self, Estimate};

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
