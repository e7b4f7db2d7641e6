//! Tables on disk: written through polars as CSV and Parquet, and read back from CSV.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use polars::io::{csv::write as csv_write, parquet::write as parquet_write};
use polars::prelude::{
    CsvWriter, DataFrame, ParquetCompression, ParquetWriter, PolarsError, PolarsResult, SerWriter,
};

use super::column::{Column, Fields, Values, columns};
use super::row::GameRow;
use crate::error::{Error, Result};
use crate::sim::tally::GameRecord;

/// The rows held in memory at once, and in one Parquet row group.
const BATCH_ROWS: usize = 1 << 17;
pub const WRITE_AGAIN: &str = "run the command in its run.json again, to write the tables anew";

/// A spreadsheet shows a cell that starts with this as text.
const TEXT_MARK: char = '\'';

/// Keeps a spreadsheet from running `text` as a formula. [`unguard`] undoes it.
fn guard(text: &str) -> String {
    let is_risky = text.starts_with([TEXT_MARK, '\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_risky { format!("{TEXT_MARK}{text}") } else { text.to_owned() }
}

fn unguard(text: &str) -> &str {
    text.strip_prefix(TEXT_MARK).unwrap_or(text)
}

fn frame(columns: &[Column], spell: fn(&str) -> String) -> PolarsResult<DataFrame> {
    let series = columns.iter().map(|(name, values)| {
        let name = spell(name).into();
        match values {
            Values::Whole(values) => polars::prelude::Column::new(name, values),
            Values::Real(values) => polars::prelude::Column::new(name, values),
            Values::Flag(values) => polars::prelude::Column::new(name, values),
            Values::Text(values) => {
                let texts: Vec<_> = values.iter().map(|text| text.as_deref().map(spell)).collect();
                polars::prelude::Column::new(name, texts)
            }
        }
    });
    DataFrame::new_infer_height(series.collect())
}

fn write_failed(path: &Path) -> impl FnOnce(PolarsError) -> Error {
    move |error| Error::io("write", path)(io::Error::other(error.to_string()))
}

/// One table's two files.
struct Writer {
    csv_path: PathBuf,
    csv: csv_write::BatchedWriter<File>,
    parquet_path: PathBuf,
    parquet: parquet_write::BatchedWriter<File>,
}

impl Writer {
    /// `shape` gives the columns' names and types.
    fn create(folder: &Path, name: &str, shape: &[Column]) -> Result<Self> {
        let [csv_path, parquet_path] =
            ["csv", "parquet"].map(|ending| folder.join(format!("{name}.{ending}")));
        let create = |path: &Path| File::create(path).map_err(Error::io("create", path));
        let csv = CsvWriter::new(create(&csv_path)?);
        let parquet =
            ParquetWriter::new(create(&parquet_path)?).with_compression(ParquetCompression::Snappy);
        Ok(Self {
            csv: frame(shape, guard)
                .and_then(|frame| csv.batched(frame.schema()))
                .map_err(write_failed(&csv_path))?,
            parquet: frame(shape, str::to_owned)
                .and_then(|frame| parquet.batched(frame.schema()))
                .map_err(write_failed(&parquet_path))?,
            csv_path,
            parquet_path,
        })
    }

    fn append(&mut self, batch: &[Column]) -> Result<()> {
        frame(batch, guard)
            .and_then(|frame| self.csv.write_batch(&frame))
            .map_err(write_failed(&self.csv_path))?;
        frame(batch, str::to_owned)
            .and_then(|frame| self.parquet.write_batch(&frame))
            .map_err(write_failed(&self.parquet_path))
    }

    fn finish(mut self) -> Result<()> {
        self.csv.finish().map_err(write_failed(&self.csv_path))?;
        self.parquet.finish().map(drop).map_err(write_failed(&self.parquet_path))
    }
}

pub fn write<R: Fields>(folder: &Path, name: &str, rows: &[R]) -> Result<()> {
    let mut writer = Writer::create(folder, name, &columns::<R>(&[]))?;
    rows.chunks(BATCH_ROWS).try_for_each(|batch| writer.append(&columns(batch)))?;
    writer.finish()
}

pub fn write_columns(folder: &Path, name: &str, table: Vec<Column>) -> Result<()> {
    let mut writer = Writer::create(folder, name, &table)?;
    writer.append(&table)?;
    writer.finish()
}

/// Streams the `games` table. The bytes do not depend on how the games are split between appends.
pub struct GamesWriter {
    writer: Writer,
    waiting: Vec<GameRow>,
}

impl GamesWriter {
    pub fn create(folder: &Path) -> Result<Self> {
        let writer = Writer::create(folder, "games", &columns::<GameRow>(&[]))?;
        Ok(Self { writer, waiting: Vec::new() })
    }

    /// Adds games with consecutive numbers. Matchups and games are numbered from 1.
    pub fn append(&mut self, matchup: usize, first_game: u64, games: &[GameRecord]) -> Result<()> {
        for (game, record) in (first_game..).zip(games) {
            let &GameRecord { first, winner, rolls, moves, turns, captures } = record;
            let row = GameRow { matchup, game, first, winner, rolls, moves, turns, captures };
            self.waiting.push(row);
            if self.waiting.len() == BATCH_ROWS {
                self.writer.append(&columns(&self.waiting))?;
                self.waiting.clear();
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.waiting.is_empty() {
            self.writer.append(&columns(&self.waiting))?;
        }
        self.writer.finish()
    }
}

/// Reads a table by its columns' names. One that is missing and not `required` has no rows.
pub fn read<R: Fields>(folder: &Path, name: &str, required: bool) -> Result<Vec<R>> {
    let path = folder.join(format!("{name}.csv"));
    if !required && !path.exists() {
        return Ok(Vec::new());
    }
    let damaged = |cause: String| {
        Error::input(format!("cannot read {}: {cause}", path.display())).with_fix(WRITE_AGAIN)
    };
    let unreadable = |error: csv::Error| damaged(error.to_string());
    let mut reader = csv::Reader::from_path(&path).map_err(unreadable)?;
    let header = reader.headers().map_err(unreadable)?.clone();
    let find = |(name, _): Column| {
        let found = header.iter().position(|known| known == name);
        found.ok_or_else(|| damaged(format!("it has no column `{name}`")))
    };
    let order: Vec<usize> = columns::<R>(&[]).into_iter().map(find).collect::<Result<_>>()?;
    let read_row = |record: csv::Result<csv::StringRecord>| {
        let (record, mut last) = (record.map_err(unreadable)?, 0);
        let mut cells = order.iter().inspect(|&&at| last = at).map(|&at| unguard(&record[at]));
        R::from_cells(&mut cells).ok_or_else(|| {
            let line = record.position().map_or(0, csv::Position::line);
            damaged(format!("on line {line}, `{}` is no `{}`", &record[last], &header[last]))
        })
    };
    reader.records().map(read_row).collect()
}
