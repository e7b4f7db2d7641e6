//! Tables on disk: written as CSV and Parquet, and read back from CSV.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use polars::io::{csv::write as csv_write, parquet::write as parquet_write};
use polars::prelude::{
    CsvReadOptions, CsvWriter, ParquetCompression, ParquetReader, ParquetWriter, PolarsError,
    SerReader, SerWriter,
};

use super::{Column, DataFrame, Fields, PolarsResult, frame};
use crate::error::{Error, Result};

/// The rows that a [`Stream`] holds in memory, and the rows in one Parquet row group.
const BATCH_ROWS: usize = 1 << 17;
pub const EXTENSIONS: [&str; 2] = ["csv", "parquet"];
pub const WRITE_AGAIN: &str = "run the command in its run.json again, to write the tables anew";

/// A spreadsheet shows a cell that starts with this as text.
const TEXT_MARK: char = '\'';

fn needs_guard(text: &str) -> bool {
    text.starts_with([TEXT_MARK, '\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Keeps a spreadsheet from running `text` as a formula. [`unguard`] undoes it.
fn guard(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("{TEXT_MARK}{text}").into() } else { text.into() }
}

pub(super) fn unguard(text: &str) -> &str {
    text.strip_prefix(TEXT_MARK).unwrap_or(text)
}

fn guarded(table: &DataFrame) -> PolarsResult<DataFrame> {
    let column = |column: &Column| {
        let name = guard(column.name()).as_ref().into();
        match column.str().ok().filter(|texts| texts.iter().flatten().any(needs_guard)) {
            Some(texts) => {
                Column::new(name, Vec::from_iter(texts.iter().map(|text| text.map(guard))))
            }
            None => column.clone().with_name(name),
        }
    };
    DataFrame::new(table.height(), table.columns().iter().map(column).collect())
}

pub fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    EXTENSIONS.map(|extension| folder.join(format!("{name}.{extension}")))
}

fn write_failed(path: &Path) -> impl FnOnce(PolarsError) -> Error {
    move |error| Error::io("write", path)(io::Error::other(error.to_string()))
}

/// One table's two files.
struct Writer {
    paths: [PathBuf; 2],
    csv: csv_write::BatchedWriter<File>,
    parquet: parquet_write::BatchedWriter<File>,
}

impl Writer {
    /// `shape` gives the columns' names and types.
    fn create(folder: &Path, name: &str, shape: &DataFrame) -> Result<Self> {
        let paths = paths(folder, name);
        let create = |path: &Path| File::create(path).map_err(Error::io("create", path));
        let csv = CsvWriter::new(create(&paths[0])?);
        let csv = guarded(&shape.clear()).and_then(|shape| csv.batched(shape.schema()));
        let parquet =
            ParquetWriter::new(create(&paths[1])?).with_compression(ParquetCompression::Snappy);
        Ok(Self {
            csv: csv.map_err(write_failed(&paths[0]))?,
            parquet: parquet.batched(shape.schema()).map_err(write_failed(&paths[1]))?,
            paths,
        })
    }

    fn append(&mut self, batch: &DataFrame) -> Result<()> {
        guarded(batch)
            .and_then(|batch| self.csv.write_batch(&batch))
            .map_err(write_failed(&self.paths[0]))?;
        self.parquet.write_batch(batch).map_err(write_failed(&self.paths[1]))
    }

    fn finish(mut self) -> Result<()> {
        self.csv.finish().map_err(write_failed(&self.paths[0]))?;
        // `finish` would add a note that makes pyarrow read text as `string_view`, which it can
        // neither filter nor sort.
        let mut parquet = self.parquet.get_writer().lock().expect("no other thread has it");
        parquet.end(Some(Vec::new())).map(drop).map_err(write_failed(&self.paths[1]))
    }
}

pub fn write(folder: &Path, name: &str, table: &DataFrame) -> Result<()> {
    let mut writer = Writer::create(folder, name, table)?;
    for start in (0..table.height()).step_by(BATCH_ROWS) {
        writer.append(&table.slice(start as i64, BATCH_ROWS))?;
    }
    writer.finish()
}

/// Writes a table that may be too large for memory, a row at a time.
pub struct Stream<R> {
    writer: Writer,
    waiting: Vec<R>,
}

impl<R: Fields> Stream<R> {
    pub fn create(folder: &Path, name: &str) -> Result<Self> {
        Ok(Self { writer: Writer::create(folder, name, &frame::<R>(&[]))?, waiting: Vec::new() })
    }

    pub fn push(&mut self, row: R) -> Result<()> {
        self.waiting.push(row);
        if self.waiting.len() == BATCH_ROWS {
            self.writer.append(&frame(&self.waiting))?;
            self.waiting.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.waiting.is_empty() {
            self.writer.append(&frame(&self.waiting))?;
        }
        self.writer.finish()
    }
}

fn read_with<T>(path: &Path, read: impl FnOnce(File) -> PolarsResult<T>) -> Result<T> {
    File::open(path).map_err(PolarsError::from).and_then(read).map_err(|error| {
        // The further lines of a polars error are advice for programmers.
        let cause = error.to_string().lines().next().unwrap_or("").to_owned();
        Error::input(format!("cannot read {}: {cause}", path.display())).with_fix(WRITE_AGAIN)
    })
}

/// Reads the columns that `R` names from a CSV file, in any order.
pub fn read_rows<R: Fields>(path: &Path) -> Result<Vec<R>> {
    // With no types inferred every column is text, so a player called `007` keeps that name.
    let options = CsvReadOptions::default().with_infer_schema_length(Some(0));
    read_with(path, |file| R::from_texts("", &options.into_reader_with_file_handle(file).finish()?))
}

pub fn read_parquet(path: &Path) -> Result<DataFrame> {
    read_with(path, |file| ParquetReader::new(file).finish())
}

/// The number of rows in a Parquet file, if it can be read.
pub fn parquet_rows(path: &Path) -> Option<usize> {
    ParquetReader::new(File::open(path).ok()?).num_rows().ok()
}

/// A CSV reader takes the cells that such a file has lost for empty ones.
pub fn ends_in_mid_line(path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| !bytes.ends_with(b"\n"))
}

/// A table as the bytes of a Parquet file.
#[cfg(feature = "python")]
pub fn parquet_bytes(mut table: DataFrame) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let writer = ParquetWriter::new(&mut bytes).with_compression(ParquetCompression::Uncompressed);
    writer.finish(&mut table).map_err(write_failed(Path::new("a table in memory")))?;
    Ok(bytes)
}
