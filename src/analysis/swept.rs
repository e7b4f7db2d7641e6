//! Swept keys, as further columns of the tables that have rows for matchups or agents.

use std::collections::HashMap;

use polars::prelude::{IdxCa, IdxSize};

use super::tables::{TABLES, Tables};
use crate::results::Manifest;
use crate::table::{Cell, Column, DataFrame, PolarsResult};

/// `table` with a column for each swept key after the column `after`.
pub fn insert_keys(mut table: DataFrame, after: &str, run: &Manifest) -> PolarsResult<DataFrame> {
    let start = table.try_get_column_index(after)? + 1;
    for (axis, key) in run.swept_keys.iter().enumerate() {
        let texts: Vec<_> = run.matchups.iter().map(|m| m.swept.get(axis)?.as_deref()).collect();
        let column =
            narrowest(&free_name(key), &texts).take(&matchup_indices(&table, axis, run)?)?;
        table.insert_column(start + axis, column)?;
    }
    Ok(table)
}

/// `key`, with `swept_` in front if a table with swept keys has a column of that name.
fn free_name(key: &str) -> String {
    let tables = TABLES.iter().filter(|table| table.swept_after.is_some());
    let mut frames = tables.map(|table| (table.frame)(&Tables::default()));
    let is_taken = frames.any(|frame| frame.get_column_index(key).is_some());
    format!("{}{key}", if is_taken { "swept_" } else { "" })
}

/// A column of the narrowest type that holds all of `texts`.
fn narrowest(name: &str, texts: &[Option<&str>]) -> Column {
    fn all<T: Cell>(name: &str, texts: &[Option<&str>]) -> Option<Column> {
        let cells = texts.iter().map(|text| text.map_or(Some(None), |t| T::parse(t).map(Some)));
        let cells: Vec<Option<T>> = cells.collect::<Option<_>>()?;
        Some(T::column(name, cells.iter().map(Option::as_ref)))
    }
    let typed = [all::<i64>, all::<f64>, all::<bool>].iter().find_map(|read| read(name, texts));
    typed.unwrap_or_else(|| Column::new(name.into(), texts))
}

/// For each row, the index of a matchup that has the row's value of the swept key `axis`. A row that
/// names no matchup has a value if the key varies its rule set or its agent.
fn matchup_indices(table: &DataFrame, axis: usize, run: &Manifest) -> PolarsResult<IdxCa> {
    if let Ok(numbers) = table.column("matchup") {
        return Ok(numbers.i64()?.iter().map(|number| Some(number? as IdxSize - 1)).collect());
    }
    let mut varied = HashMap::new();
    for (index, entry) in (0..).zip(&run.matchups) {
        let all = [("rules", &entry.rules), ("agent", &entry.agent_a), ("agent", &entry.agent_b)];
        let all = all.into_iter().filter(|(_, named)| named.swept.contains(&axis));
        varied.extend(all.map(|(column, named)| ((column, named.label.as_str()), index)));
    }
    let labels = table.column("rules")?.str()?.iter().zip(table.column("agent")?.str()?.iter());
    let index = |(rules, agent): (Option<&str>, Option<&str>)| -> Option<IdxSize> {
        varied.get(&("rules", rules?)).or(varied.get(&("agent", agent?))).copied()
    };
    Ok(labels.map(index).collect())
}

#[test]
fn a_swept_column_takes_the_narrowest_type() {
    let kind = |texts: &[Option<&str>]| narrowest("key", texts).dtype().to_string();
    assert_eq!(kind(&[Some("3"), None]), "i64");
    assert_eq!(kind(&[Some("0"), Some("0.5")]), "f64");
    assert_eq!(kind(&[Some("true")]), "bool");
    assert_eq!(kind(&[Some("3"), Some("nan")]), "str");
}
