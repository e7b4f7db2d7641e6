//! No figure, star or verdict says more than the games show.

mod judges;
mod scorecards;
mod stopping;
mod unfinished;

use serde_json::Value;

fn rows<'a>(results: &'a Value, table: &str) -> &'a [Value] {
    results[table].as_array().unwrap()
}

fn of_measure<'a>(results: &'a Value, table: &str, measure: &str) -> Vec<&'a Value> {
    rows(results, table).iter().filter(|row| row["measure"] == measure).collect()
}

fn number(row: &Value, column: &str) -> f64 {
    row[column].as_f64().unwrap_or_else(|| panic!("no {column} in {row}"))
}

/// Whether the interval in the columns `{prefix}low` and `{prefix}high` holds `value`.
fn covers(row: &Value, prefix: &str, value: f64) -> bool {
    (number(row, &format!("{prefix}low"))..=number(row, &format!("{prefix}high"))).contains(&value)
}
