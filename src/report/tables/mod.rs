//! The tidy tables of a result folder. Charts, words and the report are made from these.

mod column;
mod dice;
mod file;
mod matchup;
mod row;
mod swept;
mod tournament;

use std::path::Path;

pub use self::column::Word;
use self::column::{Column, Fields, columns};
pub use self::file::GamesWriter;
pub use self::row::*;
use self::swept::{Swept, SweptRow, columns_with};
use crate::error::{Error, Result};
use crate::experiment::manifest::Manifest;
use crate::experiment::results::Results;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables {
    /// In the order of [`Manifest::matchups`].
    pub summary: Vec<SummaryRow>,
    pub lengths: Vec<LengthRow>,
    pub dice: Vec<DiceRow>,
    pub dice_tests: Vec<DiceTestRow>,
    pub dice_convergence: Vec<ConvergenceRow>,
    pub measures: Vec<MeasureRow>,
    pub counters: Vec<CounterRow>,
    pub win_rates: Vec<WinRateRow>,
    pub ratings: Vec<RatingRow>,
    /// Further columns of `summary`, `measures`, `win_rates` and `ratings`.
    swept: Vec<Swept>,
}

impl Tables {
    pub fn from_results(results: &Results) -> Self {
        let mut tables = Self { swept: swept::keys(&results.manifest), ..Self::default() };
        tables.add_matchups(results);
        tables.add_tournaments(&results.manifest);
        tables.add_dice(results);
        tables
    }

    /// Writes each table that the run has as CSV and Parquet, into a folder that exists.
    pub fn write(&self, folder: &Path) -> Result<()> {
        fn write_any<R: Fields>(folder: &Path, name: &str, rows: &[R]) -> Result<()> {
            if rows.is_empty() { Ok(()) } else { file::write(folder, name, rows) }
        }
        if !self.summary.is_empty() {
            self.write_swept(folder, "summary", &self.summary)?;
            file::write(folder, "lengths", &self.lengths)?;
        }
        file::write(folder, "dice", &self.dice)?;
        file::write(folder, "dice_tests", &self.dice_tests)?;
        write_any(folder, "dice_convergence", &self.dice_convergence)?;
        self.write_swept(folder, "measures", &self.measures)?;
        write_any(folder, "counters", &self.counters)?;
        self.write_swept(folder, "win_rates", &self.win_rates)?;
        self.write_swept(folder, "ratings", &self.ratings)
    }

    fn write_swept<R: SweptRow>(&self, folder: &Path, name: &str, rows: &[R]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        file::write_columns(folder, name, columns_with(&self.swept, rows))
    }

    /// Reads the CSV tables of a result folder. Every `matchup` in them is one of its manifest's.
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let has_games = !manifest.matchups.is_empty();
        let tables = Self {
            summary: file::read(folder, "summary", has_games)?,
            lengths: file::read(folder, "lengths", has_games)?,
            dice: file::read(folder, "dice", true)?,
            dice_tests: file::read(folder, "dice_tests", true)?,
            dice_convergence: file::read(folder, "dice_convergence", false)?,
            measures: file::read(folder, "measures", false)?,
            counters: file::read(folder, "counters", false)?,
            win_rates: file::read(folder, "win_rates", false)?,
            ratings: file::read(folder, "ratings", false)?,
            swept: swept::keys(&manifest),
        };
        let numbers = 1..=manifest.matchups.len();
        let agrees = tables.summary.iter().map(|row| row.matchup).eq(numbers.clone())
            && tables.matchups_named().all(|matchup| numbers.contains(&matchup));
        if !agrees {
            let cause = format!("the tables in {} do not match its run.json", folder.display());
            return Err(Error::input(cause).with_fix(file::WRITE_AGAIN));
        }
        Ok(tables)
    }

    fn matchups_named(&self) -> impl Iterator<Item = usize> {
        (self.lengths.iter().map(|row| row.matchup))
            .chain(self.dice.iter().filter_map(|row| row.matchup))
            .chain(self.dice_tests.iter().filter_map(|row| row.matchup))
            .chain(self.measures.iter().map(|row| row.matchup))
            .chain(self.counters.iter().map(|row| row.matchup))
            .chain(self.win_rates.iter().map(|row| row.matchup))
    }

    /// The tables other than histograms and convergence, by name, each as a list of objects.
    pub fn json(&self) -> impl Iterator<Item = (&'static str, serde_json::Value)> {
        let objects = |rows: usize, columns: Vec<Column>| {
            let object = |row| -> serde_json::Value {
                columns.iter().map(|(name, values)| (name.as_str(), values.json(row))).collect()
            };
            (0..rows).map(object).collect()
        };
        [
            ("summary", objects(self.summary.len(), columns_with(&self.swept, &self.summary))),
            ("dice", objects(self.dice.len(), columns(&self.dice))),
            ("dice_tests", objects(self.dice_tests.len(), columns(&self.dice_tests))),
            ("measures", objects(self.measures.len(), columns_with(&self.swept, &self.measures))),
            ("ratings", objects(self.ratings.len(), columns_with(&self.swept, &self.ratings))),
        ]
        .into_iter()
    }
}

#[cfg(test)]
mod tests;
