//! Whether today's files hold all that the release's did. They may have more columns, keys and
//! measures.

use std::fs::{self, File};
use std::path::Path;

use polars::prelude::{DataFrame, ParquetReader, SerReader};
use serde_json::{Map, Value};

use crate::scratch::files_in;

/// Keys whose values are free to change: wording, paths, sizes on disk and the program's version.
const FREE_KEYS: [&str; 5] = ["findings", "story", "folder", "bytes", "program_version"];

/// The tables of a match with unfinished games, for which the release's intervals did not allow.
/// Their intervals may be wider, and their p-values higher.
const WIDENED: [&str; 4] = ["summary.csv", "win_rates.sample", "ratings.sample", "measures.sample"];

/// The first difference, with its place.
type Comparison = Result<(), String>;

/// Checks every table and document in `released` against the one of its name in `today`.
pub fn folders(released: &Path, today: &Path) {
    let is_hidden = |name: &Path| name.to_string_lossy().starts_with('.');
    let all = files_in(released);
    let names = all.iter().map(|file| file.strip_prefix(released).unwrap());
    let names: Vec<_> = names.filter(|name| !is_hidden(name)).collect();
    assert!(!names.is_empty(), "{} is empty", released.display());
    let difference = |name: &&Path| {
        let cause = files(&released.join(name), &today.join(name)).err()?;
        Some(format!("{}: {cause}", name.display()))
    };
    let differences: Vec<_> = names.iter().filter_map(difference).collect();
    assert!(differences.is_empty(), "unlike the release:\n{}", differences.join("\n"));
}

pub fn files(released: &Path, today: &Path) -> Comparison {
    let may_widen =
        WIDENED.iter().any(|table| released.ends_with(Path::new("flags/match").join(table)));
    let both = |read: fn(&Path) -> Value| values(&read(released), &read(today), may_widen);
    match released.extension().unwrap().to_str().unwrap() {
        "json" | "jsonl" => both(read_json),
        "csv" => both(read_csv),
        "parquet" => table(released, &read_parquet(today)),
        "game" => both(|path| String::from_utf8(read(path)).unwrap().lines().collect()),
        "sample" => {
            sampled_rows(&read_csv(released), &read_csv(&today.with_extension("csv")), may_widen)
        }
        other => panic!("no way to compare .{other} files"),
    }
}

fn read(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A list of the file's documents.
fn read_json(path: &Path) -> Value {
    let bytes = read(path);
    serde_json::Deserializer::from_slice(&bytes).into_iter::<Value>().map(Result::unwrap).collect()
}

fn cell(text: &str) -> Value {
    text.parse().map_or_else(|_| text.into(), Value::Number)
}

/// A list of rows, each an object.
fn read_csv(path: &Path) -> Value {
    let bytes = read(path);
    let mut table = csv::Reader::from_reader(&bytes[..]);
    let header = table.headers().unwrap().clone();
    let row = |row: csv::Result<csv::StringRecord>| -> Map<_, _> {
        header.iter().map(String::from).zip(row.unwrap().iter().map(cell)).collect()
    };
    table.records().map(row).collect()
}

fn read_parquet(path: &Path) -> DataFrame {
    ParquetReader::new(File::open(path).unwrap()).finish().unwrap()
}

/// Compares a table with a released Parquet file.
pub fn table(released: &Path, today: &DataFrame) -> Comparison {
    values(&typed_columns(&read_parquet(released)), &typed_columns(today), false)
}

/// Each column's type, and a list of rows.
fn typed_columns(table: &DataFrame) -> Value {
    let columns = || table.columns().iter().map(|column| (column.name().to_string(), column));
    let row = |row: usize| -> Map<_, _> {
        let cells = columns().map(|(name, column)| {
            let cell = column.get(row).unwrap();
            (name, cell.extract::<f64>().map_or_else(|| cell.str_value().into(), Value::from))
        });
        cells.collect()
    };
    let types: Map<_, _> =
        columns().map(|(name, it)| (name, it.dtype().to_string().into())).collect();
    serde_json::json!({ "types": types, "rows": Value::from_iter((0..table.height()).map(row)) })
}

/// The released rows must all be among today's, in the same order.
fn sampled_rows(released: &Value, today: &Value, may_widen: bool) -> Comparison {
    let mut rest = today.as_array().unwrap().iter();
    let mut rows = released.as_array().unwrap().iter();
    let lost = rows.find(|row| !rest.any(|other| values(row, other, may_widen).is_ok()));
    lost.map_or(Ok(()), |row| Err(format!("no row is {row}")))
}

fn is_less_sure(key: &str, released: &Value, today: &Value) -> bool {
    let Some((released, today)) = released.as_f64().zip(today.as_f64()) else { return false };
    key.ends_with("low") && today < released
        || ["high", "p_value", "p_holm"].iter().any(|end| key.ends_with(end)) && today > released
}

fn has_keys_of(released: &Value, today: &str) -> bool {
    let rules = |spec: &str| spec.parse::<urlab::Rules>().ok();
    released.as_str().and_then(rules).is_some_and(|released| Some(released) == rules(today))
}

fn values(released: &Value, today: &Value, may_widen: bool) -> Comparison {
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => {
            // The releases stopped summing exactly at 400 rolls of dice with five values or more.
            let is_now_exact = released.get("method").is_some_and(|method| method == "chi-square")
                && today["method"] == "exact"
                && (401..=2000).contains(&today["rolls"].as_u64().unwrap());
            released.iter().try_for_each(|(key, value)| match today.get(key) {
                None => Err(format!("`{key}` is gone")),
                Some(_) if FREE_KEYS.contains(&key.as_str()) => Ok(()),
                Some(_) if is_now_exact && ["method", "p_value", "p_holm"].contains(&&**key) => {
                    Ok(())
                }
                // The releases left out the mark of a bird that was knocked off.
                Some(Value::String(text))
                    if key == "position" && *value == text.replace('k', "0") =>
                {
                    Ok(())
                }
                // Stored rules now spell out every key, and not only those of their release.
                Some(Value::String(text)) if key == "spec" && has_keys_of(value, text) => Ok(()),
                Some(other) if may_widen && is_less_sure(key, value, other) => Ok(()),
                Some(other) => {
                    values(value, other, may_widen).map_err(|cause| format!("{key}: {cause}"))
                }
            })
        }
        (Value::Array(released), Value::Array(today)) => {
            let is_old = |row: &&Value| released.iter().any(|old| old["measure"] == row["measure"]);
            let today = Vec::from_iter(
                today.iter().filter(|row| row.get("measure").is_none() || is_old(row)),
            );
            if released.len() != today.len() {
                return Err(format!("had {} items, and has {}", released.len(), today.len()));
            }
            (1..).zip(released.iter().zip(today)).try_for_each(|(place, (one, other))| {
                values(one, other, may_widen).map_err(|cause| format!("item {place}: {cause}"))
            })
        }
        // A sum taken in another order may differ in its last digits.
        (Value::Number(one), Value::Number(other)) if one.is_f64() && other.is_f64() => {
            let (one, other) = (one.as_f64().unwrap(), other.as_f64().unwrap());
            let close = (one - other).abs() <= 1e-11 * one.abs();
            if close { Ok(()) } else { Err(format!("was {one}, and is {other}")) }
        }
        _ if released == today => Ok(()),
        _ => Err(format!("was {released}, and is {today}")),
    }
}

#[test]
fn additions_pass_and_changes_and_losses_fail() {
    let compare = |today: &str| {
        let released = serde_json::json!({ "rows": [{ "wins": 3, "rate": 0.5 }] });
        values(&released, &today.parse().unwrap(), false)
    };
    assert!(compare(r#"{"rows": [{"wins": 3, "rate": 0.5, "new": 1}], "more": 2}"#).is_ok());
    assert!(compare(r#"{"rows": [{"wins": 3, "rate": 0.500001}]}"#).is_err());
    assert!(compare(r#"{"rows": [{"wins": 3.0, "rate": 0.5}]}"#).is_err());
    assert!(compare(r#"{"rows": [{"wins": 3}]}"#).is_err());
    assert!(compare(r#"{"rows": []}"#).is_err());
}
