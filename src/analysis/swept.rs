//! Swept keys, as further columns of the tables that have rows for matchups or agents.

use std::collections::HashMap;

use super::tables::{TABLES, Tables};
use crate::results::Manifest;
use crate::table::{Cell, Column, Kind, Table, Value};

/// Gives `table` a column for each swept key after the column `after`.
pub fn insert_keys(table: &mut Table, after: &str, run: &Manifest) {
    let before = table.columns.iter().position(|column| column.name == after);
    let start = before.expect("the declaration fits the rows") + 1;
    for (axis, key) in run.swept_keys.iter().enumerate() {
        let texts: Vec<_> = run.matchups.iter().map(|m| m.swept.get(axis)?.as_deref()).collect();
        let (kind, values) = narrowest(&texts);
        let value = |index: Option<usize>| index.map_or(Value::Empty, |at| values[at].clone());
        let cells = matchup_indices(table, axis, run).into_iter().map(value).collect();
        table.columns.insert(start + axis, Column { name: free_name(key), kind, cells });
    }
}

/// `key`, with `swept_` in front if a table with swept keys has a column of that name.
fn free_name(key: &str) -> String {
    let mut tables = TABLES.iter().filter(|table| table.swept_after.is_some());
    let is_taken = tables.any(|table| (table.plain)(&Tables::default()).column(key).is_some());
    format!("{}{key}", if is_taken { "swept_" } else { "" })
}

/// `texts` as values of the narrowest kind that holds them all.
pub fn narrowest(texts: &[Option<&str>]) -> (Kind, Vec<Value>) {
    fn all<T: Cell>(texts: &[Option<&str>]) -> Option<(Kind, Vec<Value>)> {
        let value =
            |text: &Option<&str>| text.map_or(Some(Value::Empty), |t| Some(T::parse(t)?.value()));
        Some((T::KIND, texts.iter().map(value).collect::<Option<_>>()?))
    }
    let kinds = [all::<i64>, all::<f64>, all::<bool>, all::<String>];
    kinds.iter().find_map(|read| read(texts)).expect("anything is text")
}

/// For each row, the index of a matchup that has the row's value of the swept key `axis`. A row that
/// names no matchup has a value if the key varies its rule set or its agent.
fn matchup_indices(table: &Table, axis: usize, run: &Manifest) -> Vec<Option<usize>> {
    if let Some(numbers) = table.column("matchup") {
        return numbers.iter().map(|number| Some(number.whole()? as usize - 1)).collect();
    }
    let mut varied = HashMap::new();
    for (index, entry) in run.matchups.iter().enumerate() {
        let all = [("rules", &entry.rules), ("agent", &entry.agent_a), ("agent", &entry.agent_b)];
        let all = all.into_iter().filter(|(_, named)| named.swept.contains(&axis));
        varied.extend(all.map(|(column, named)| ((column, named.label.as_str()), index)));
    }
    let index =
        |column, row: usize| varied.get(&(column, table.column(column)?[row].text()?)).copied();
    (0..table.height()).map(|row| index("rules", row).or(index("agent", row))).collect()
}

#[test]
fn a_swept_column_takes_the_narrowest_type() {
    assert_eq!(narrowest(&[Some("3"), None]).0, Kind::Whole);
    assert_eq!(narrowest(&[Some("0"), Some("0.5")]).0, Kind::Real);
    assert_eq!(narrowest(&[Some("true")]).0, Kind::Flag);
    assert_eq!(narrowest(&[Some("3"), Some("nan")]).0, Kind::Text);
}
