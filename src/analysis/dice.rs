//! The tables of rolls (`dice`, `dice_tests` and `dice_convergence`), and what they show.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::rows::{ConvergenceRow, DiceRow, DiceTestRow, Rate};
use super::{Analysis, Tables, extremes};
use crate::results::{Class, DiceSample, Results};
use crate::stats::{self, Estimate};
use crate::table::grouped;

/// Only a p-value below this is taken as proof of a misfit. Sound dice often fail at 5%.
pub const BEYOND_CHANCE: f64 = 1e-4;

/// Rolls to be tested, from a matchup's games or from outside them.
struct Source<'a> {
    matchup: Option<usize>,
    sample: Cow<'a, DiceSample>,
}

impl Tables {
    pub(super) fn add_dice(&mut self, results: &Results) {
        let mut sources = Vec::new();
        for (entry, result) in results.manifest.matchups.iter().zip(&results.matchups) {
            let (matchup, dice) = (entry.matchup, result.rules.dice());
            sources.extend(dice.iter().zip(&result.tally.dice).map(|(dice, rolls)| {
                let sample =
                    DiceSample::of_games(format!("matchup {matchup}: {dice}"), dice, rolls);
                Source { matchup: Some(matchup), sample: Cow::Owned(sample) }
            }));
        }
        let outside = results.dice.iter().map(Cow::Borrowed);
        sources.extend(outside.map(|sample| Source { matchup: None, sample }));
        let confidence = results.manifest.confidence;
        self.dice = sources.iter().flat_map(|source| source.value_rows(confidence)).collect();
        self.dice_convergence =
            sources.iter().flat_map(|source| source.convergence_rows(confidence)).collect();
        self.dice_tests = sources.par_iter().map(|source| source.test_row()).collect();
        let mut power = stats::Power::new(confidence);
        for (row, source) in self.dice_tests.iter_mut().zip(&sources) {
            row.detectable_bias = power.smallest_detectable_bias(&source.chances(), row.rolls);
        }
        let fits = corrected(&self.dice_tests, |row| row.p_value);
        let streaks = corrected(&self.dice_tests, |row| row.streak_p_value);
        for (row, both) in self.dice_tests.iter_mut().zip(fits.into_iter().zip(streaks)) {
            (row.p_holm, row.streak_p_holm) = both;
        }
    }
}

/// A whole log is the one main question, and its answer must not depend on `--by`.
fn corrected(rows: &[DiceTestRow], p_value: fn(&DiceTestRow) -> Option<f64>) -> Vec<Option<f64>> {
    let family = rows.iter().map(|row| p_value(row).filter(|_| !row.is_whole_log()));
    stats::holm(family).into_iter().zip(rows).map(|(holm, row)| holm.or(p_value(row))).collect()
}

/// The first value of a class, and its last if it has several.
fn ends(class: &Class) -> (i64, Option<i64>) {
    (class.value.into(), (class.last > class.value).then_some(class.last.into()))
}

impl Source<'_> {
    fn value_rows(&self, confidence: f64) -> impl Iterator<Item = DiceRow> {
        let DiceSample { source, die, classes, counts, .. } = &*self.sample;
        let (rolls, matchup) = (counts.iter().sum(), self.matchup);
        classes.iter().zip(counts).map(move |(class, &count)| {
            let Rate { rate: observed, low, high } = stats::wilson(count, rolls, confidence).into();
            let (source, die, (value, last_value)) = (source.clone(), die.clone(), ends(class));
            let expected = class.chance;
            DiceRow {
                source,
                matchup,
                die,
                value,
                count,
                rolls,
                observed,
                expected,
                low,
                high,
                last_value,
            }
        })
    }

    fn convergence_rows(&self, confidence: f64) -> impl Iterator<Item = ConvergenceRow> {
        let DiceSample { source, classes, convergence, .. } = &*self.sample;
        classes.iter().enumerate().flat_map(move |(at, class)| {
            convergence.iter().filter_map(move |counts| {
                let (source, count, rolls) = (source.clone(), counts[at], counts.iter().sum());
                let Estimate { value: observed, low, high } =
                    stats::wilson(count, rolls, confidence)?;
                let (value, expected) = (class.value.into(), class.chance);
                Some(ConvergenceRow { source, value, count, rolls, observed, expected, low, high })
            })
        })
    }

    /// The chances of the values that can come up.
    fn chances(&self) -> Vec<f64> {
        self.sample
            .classes
            .iter()
            .map(|class| class.chance)
            .filter(|&chance| chance > 0.0)
            .collect()
    }

    fn test_row(&self) -> DiceTestRow {
        let sample = &*self.sample;
        let chances = sample.classes.iter().map(|class| class.chance);
        let cells: Vec<_> = sample.counts.iter().copied().zip(chances).collect();
        let test = if self.matchup.is_some() {
            stats::quick_goodness_of_fit
        } else {
            stats::goodness_of_fit
        };
        let (fit, rolls) = (test(&cells), sample.counts.iter().sum());
        let sequences: Vec<_> =
            sample.sequences.iter().map(|s| (&s.counts[..], s.repeats)).collect();
        let streaks = stats::streaks(&sequences);
        DiceTestRow {
            source: sample.source.clone(),
            matchup: self.matchup,
            die: sample.die.clone(),
            rolls,
            chi_square: fit.and_then(|fit| fit.chi_square),
            df: self.chances().len() - 1,
            p_value: fit.map(|fit| fit.p_value),
            p_holm: None,
            method: fit.map(|fit| fit.method),
            detectable_bias: None,
            skipped: sample.skipped,
            skipped_cells: sample.skipped_cells,
            repeats: streaks.map(|streaks| streaks.repeats),
            expected_repeats: streaks.map(|streaks| streaks.expected),
            streak_p_value: streaks.map(|streaks| streaks.p_value),
            streak_p_holm: None,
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
#[derive(Clone)]
pub struct Sample {
    /// `None` for the games.
    pub source: Option<String>,
    pub die: String,
    pub rolls: u64,
    /// Each value, how often it came up, and its chance in the table.
    pub values: Vec<(String, u64, f64)>,
}

impl Analysis {
    /// The rows of `dice` that `test` is about.
    pub fn values_of(&self, test: &DiceTestRow) -> Vec<&DiceRow> {
        self.tables.dice.iter().filter(|row| row.source == test.source).collect()
    }

    /// The rolls failed a test, of their counts or of their order.
    pub fn is_flagged(&self, test: &DiceTestRow) -> bool {
        self.is_significant(test.p_holm) || self.is_significant(test.streak_p_holm)
    }

    /// The tests of a log's players, with those who are flagged first.
    pub fn players(&self) -> Vec<&DiceTestRow> {
        let mut players = match &self.tables.dice_tests[..] {
            [first, players @ ..] if first.is_whole_log() => Vec::from_iter(players),
            _ => Vec::new(),
        };
        players.sort_by_key(|test| !self.is_flagged(test));
        players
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
            let (count, _) = counts.entry(row.value).or_insert((0, row));
            *count = row.count.saturating_add(*count);
            rolls = rolls.saturating_add(row.count);
        }
        let values =
            counts.into_values().map(|(count, row)| (row.label(), count, row.expected)).collect();
        (rolls > 0).then(|| Sample {
            source: source.cloned(),
            die: rows[0].die.clone(),
            rolls,
            values,
        })
    }
}
