//! Tables as polars frames, and on disk as CSV and Parquet.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use polars::io::{csv::write as csv_write, parquet::write as parquet_write};
use polars::prelude::{
    Column, CsvReadOptions, CsvWriter, DataFrame, DataType, ParquetCompression, ParquetReader,
    ParquetWriter, PolarsError, PolarsResult, SerReader, SerWriter,
};

use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::report::Answer;
use crate::table::{self, BATCH_ROWS, Kind, Table, Take, Value, guard};

pub const WRITE_AGAIN: &str = "run the command in its run.json again, to write the tables anew";

/// `table` with `show` applied to every name and text.
fn frame_with(table: &Table, show: fn(&str) -> Cow<str>) -> DataFrame {
    let column = |table::Column { name, kind, cells }: &table::Column| {
        let (name, cells) = (show(name).as_ref().into(), cells.iter());
        match kind {
            Kind::Whole => Column::new(name, Vec::from_iter(cells.map(Value::whole))),
            Kind::Real => Column::new(name, Vec::from_iter(cells.map(Value::real))),
            Kind::Flag => Column::new(name, Vec::from_iter(cells.map(Value::flag))),
            Kind::Text => {
                Column::new(name, Vec::from_iter(cells.map(|cell| cell.text().map(show))))
            }
        }
    };
    DataFrame::new(table.height(), table.columns.iter().map(column).collect())
        .expect("columns have distinct names, and a cell for each row")
}

fn frame(table: &Table) -> DataFrame {
    frame_with(table, |text| text.into())
}

/// The inverse of [`frame`], for columns of whole numbers and texts.
fn plain(frame: &DataFrame) -> PolarsResult<Table> {
    let column = |column: &Column| {
        let text = |text: &str| Value::Text(text.to_owned().into());
        let (kind, cells) = match column.dtype() {
            DataType::Int64 => (
                Kind::Whole,
                column.i64()?.iter().map(|n| n.map_or(Value::Empty, Value::Whole)).collect(),
            ),
            _ => (Kind::Text, column.str()?.iter().map(|t| t.map_or(Value::Empty, text)).collect()),
        };
        Ok(table::Column { name: column.name().to_string(), kind, cells })
    };
    Ok(Table { columns: frame.columns().iter().map(column).collect::<PolarsResult<_>>()? })
}

/// A table of an answer.
pub fn whole_frame(answer: &dyn Answer, name: &str) -> Result<DataFrame> {
    let mut whole: Option<DataFrame> = None;
    answer.batches(name, &Monitor::default(), &mut |batch| {
        match &mut whole {
            Some(whole) => drop(whole.vstack_mut(&frame(&batch)).expect("batches are alike")),
            None => whole = Some(frame(&batch)),
        }
        Ok(())
    })?;
    Ok(whole.unwrap_or_default())
}

pub fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["csv", "parquet"].map(|extension| folder.join(format!("{name}.{extension}")))
}

fn write_failed(path: &Path) -> impl FnOnce(PolarsError) -> Error {
    move |error| Error::io("write", path)(io::Error::other(error.to_string()))
}

/// Writes both files of a table of an answer.
pub fn write(folder: &Path, answer: &dyn Answer, name: &str, monitor: &Monitor) -> Result<()> {
    let [csv_path, parquet_path] = &paths(folder, name);
    let create = |path: &Path| File::create(path).map_err(Error::io("create", path));
    let mut writers: Option<(csv_write::BatchedWriter<_>, parquet_write::BatchedWriter<_>)> = None;
    answer.batches(name, monitor, &mut |batch| {
        let (guarded, frame) = (frame_with(&batch, guard), frame(&batch));
        let (csv, parquet) = match &mut writers {
            Some(writers) => writers,
            None => {
                let csv = CsvWriter::new(create(csv_path)?).batched(guarded.schema());
                let parquet = ParquetWriter::new(create(parquet_path)?)
                    .with_compression(ParquetCompression::Snappy)
                    .batched(frame.schema());
                let csv = csv.map_err(write_failed(csv_path))?;
                writers.insert((csv, parquet.map_err(write_failed(parquet_path))?))
            }
        };
        if batch.height() == 0 {
            return Ok(());
        }
        csv.write_batch(&guarded).map_err(write_failed(csv_path))?;
        parquet.write_batch(&frame).map_err(write_failed(parquet_path))
    })?;
    let (mut csv, parquet) = writers.expect("a table has a batch");
    csv.finish().map_err(write_failed(csv_path))?;
    // `finish` would add a note that makes pyarrow read text as `string_view`, which it can
    // neither filter nor sort.
    let mut parquet = parquet.get_writer().lock().expect("no other thread has it");
    parquet.end(Some(Vec::new())).map(drop).map_err(write_failed(parquet_path))
}

pub fn unreadable(path: &Path, cause: impl ToString) -> Error {
    // The further lines of a polars error are advice for programmers.
    let cause = cause.to_string().lines().next().unwrap_or("").to_owned();
    Error::input(format!("cannot read {}: {cause}", path.display())).with_fix(WRITE_AGAIN)
}

fn read_with<T>(path: &Path, read: impl FnOnce(File) -> PolarsResult<T>) -> Result<T> {
    File::open(path).map_err(PolarsError::from).and_then(read).map_err(|e| unreadable(path, e))
}

/// With no types inferred every column is text, so a player called `007` keeps that name.
pub fn read_texts(csv: &Path) -> Result<Table> {
    let options = CsvReadOptions::default().with_infer_schema_length(Some(0));
    read_with(csv, |file| plain(&options.into_reader_with_file_handle(file).finish()?))
}

pub fn read_games(parquet: &Path, take: Take) -> Result<()> {
    let games = read_with(parquet, |file| ParquetReader::new(file).finish())?;
    (0..games.height().max(1)).step_by(BATCH_ROWS).try_for_each(|start| {
        take(plain(&games.slice(start as i64, BATCH_ROWS)).map_err(|e| unreadable(parquet, e))?)
    })
}

/// The number of rows in a Parquet file, if it can be read.
pub fn parquet_rows(path: &Path) -> Option<usize> {
    ParquetReader::new(File::open(path).ok()?).num_rows().ok()
}

/// A table of an answer, as the bytes of a Parquet file.
#[cfg(feature = "python")]
pub fn parquet_bytes(answer: &dyn Answer, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let writer = ParquetWriter::new(&mut bytes).with_compression(ParquetCompression::Uncompressed);
    let written = writer.finish(&mut whole_frame(answer, name)?);
    written.map_err(write_failed(Path::new("a table in memory"))).map(|_| bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;
    use crate::table::{Batches, rows};

    rows! {
        struct Purse {
            seat: Option<Seat>,
            agent: String,
            gain: i64,
            last_value: Option<f64>,
        }
    }

    impl Answer for Vec<Purse> {
        fn summary(&self) -> String {
            String::new()
        }

        fn json(&self) -> String {
            String::new()
        }

        fn batches(&self, _: &str, _: &Monitor, take: Take) -> Result<()> {
            let mut batches = Batches::new(take);
            self.iter()
                .try_for_each(|row| batches.push(row.clone()))
                .and_then(|()| batches.finish())
        }
    }

    fn purse(agent: &str, gain: i64) -> Purse {
        Purse { seat: Some(Seat::A), agent: agent.into(), gain, last_value: Some(0.1) }
    }

    /// Writes `rows`, checks that both files give them back, and returns the CSV file's text.
    fn round_trip(rows: Vec<Purse>) -> String {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), &rows, "t", &Monitor::default()).unwrap();
        let [csv, parquet] = paths(folder.path(), "t");
        assert!(read_texts(&csv).unwrap().parse::<Purse>("t").unwrap() == rows);
        let stored = ParquetReader::new(File::open(parquet).unwrap()).finish().unwrap();
        assert!(stored.equals_missing(&whole_frame(&rows, "t").unwrap()));
        let (text, own) = (std::fs::read_to_string(csv).unwrap(), rows.rows("t").unwrap().csv());
        assert_eq!(text.lines().zip(own.lines()).find(|(a, b)| a != b), None);
        assert_eq!(text.len(), own.len());
        text
    }

    #[test]
    fn names_cannot_act_as_formulas_and_come_back_as_they_were() {
        let names =
            ["=1+1", "'quoted", "-x", "@y", " +z", "a,\"b\"\n烏", "007", "", "null", "a\rb"];
        let text = round_trip(names.map(|name| purse(name, -3)).into());
        assert!(text.contains("a,'=1+1,-3,0.1\na,''quoted,-3,0.1\na,'-x,-3,0.1\na,'@y,"), "{text}");
    }

    #[test]
    fn tables_of_any_length_keep_numbers_of_any_size() {
        let sized = |gain: i64| {
            let number = (gain % 7 - 3) as f64 * 1.37_f64.powi((gain % 400 - 200) as i32);
            Purse { last_value: Some(number), ..purse("x", gain) }
        };
        assert_eq!(round_trip((0..140_000).map(sized).collect()).lines().count(), 140_001);
        assert_eq!(round_trip(Vec::new()), "seat,agent,gain,last_value\n");
    }

    #[test]
    fn only_a_column_added_later_may_be_missing() {
        let read = |name, text: &str| {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, text).unwrap();
            read_texts(file.path()).unwrap().parse::<Purse>(name)
        };
        let rows = read("dice", "\u{feff}gain,other,agent,seat\r\n2,?,x,\r\n").unwrap();
        assert_eq!(rows, [Purse { seat: None, last_value: None, ..purse("x", 2) }]);
        for (name, text, cause) in [
            ("dice", "gain,agent\n2,x\n", "no column `seat`"),
            ("summary", "gain,agent,seat\n2,x,a\n", "no column `last_value`"),
            (
                "dice",
                "gain,agent,seat\n2,x,a\nmany,x,a\n",
                "on line 3, `many` is not a valid `gain`",
            ),
            (
                "dice",
                "gain,agent,seat,last_value\n2,x,a,NaN\n",
                "`NaN` is not a valid `last_value`",
            ),
        ] {
            let message = read(name, text).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }
}
