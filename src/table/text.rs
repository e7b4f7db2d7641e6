//! A table's cells as the texts of a CSV file, and rows from such texts.

use std::borrow::Cow;

use super::{Column, Fields, Table, Value};
use crate::migrate;

/// A spreadsheet shows a cell that starts with this as text.
const TEXT_MARK: char = '\'';

/// Keeps a spreadsheet from running `text` as a formula. [`unguard`] undoes it.
pub fn guard(text: &str) -> Cow<'_, str> {
    let is_risky = text.starts_with([TEXT_MARK, '\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_risky { format!("{TEXT_MARK}{text}").into() } else { text.into() }
}

fn unguard(text: &str) -> &str {
    text.strip_prefix(TEXT_MARK).unwrap_or(text)
}

/// An empty text has quotes, which tell it from an empty cell.
fn quoted(text: &str) -> String {
    match guard(text) {
        text if text.is_empty() || text.contains([',', '"', '\r', '\n']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        text => text.into_owned(),
    }
}

impl Table {
    /// The content of its CSV file in a result folder.
    pub fn csv(&self) -> String {
        let line = |cell: &dyn Fn(&Column) -> String| {
            Vec::from_iter(self.columns.iter().map(cell)).join(",") + "\n"
        };
        let row = |at: usize| {
            line(&|column| match &column.cells[at] {
                Value::Empty => String::new(),
                Value::Text(text) => quoted(text),
                other => other.json().to_string(),
            })
        };
        line(&|column| quoted(&column.name)) + &String::from_iter((0..self.height()).map(row))
    }

    /// Reads this table of texts, which was stored as `name`, by the columns that `R` has.
    pub(crate) fn parse<R: Fields>(&self, name: &str) -> Result<Vec<R>, String> {
        let mut rows = Vec::with_capacity(self.height());
        let mut read =
            |texts: &mut std::slice::Iter<&str>| R::from_texts(texts).map(|row| rows.push(row));
        self.each_line(name, &Self::of::<R>([]), &mut read).map(|()| rows)
    }

    fn each_line(
        &self,
        name: &str,
        wanted: &Self,
        read: &mut dyn FnMut(&mut std::slice::Iter<&str>) -> Option<()>,
    ) -> Result<(), String> {
        let source = |column: &Column| match self.column(&column.name) {
            Some(cells) => Ok((cells, "")),
            None => migrate::absent_cell(name, &column.name)
                .map(|text| (&[][..], text))
                .ok_or_else(|| format!("it has no column `{}`", column.name)),
        };
        let sources = wanted.columns.iter().map(source).collect::<Result<Vec<_>, _>>()?;
        (0..self.height()).try_for_each(|at| {
            let texts = sources.iter().map(|(cells, absent)| {
                unguard(cells.get(at).and_then(Value::text).unwrap_or(absent))
            });
            let texts: Vec<_> = texts.collect();
            let mut left = texts.iter();
            read(&mut left).ok_or_else(|| {
                let last = texts.len() - left.len() - 1;
                let (text, column) = (texts[last], &wanted.columns[last].name);
                format!("on line {}, `{text}` is not a valid `{column}`", at + 2)
            })
        })
    }
}
