//! What the user says about a log, and the columns that it refers to.

use super::cell::Cell;
use super::column::Column;
use super::name::key;
use crate::error::{Error, Result};
use crate::options::{fold_name, unknown};

/// The layouts that a user can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    List,
    Table,
    Dice,
    Tally,
    Across,
    Digits,
}

pub const SHAPES: [(&str, Shape); 6] = [
    ("list", Shape::List),
    ("table", Shape::Table),
    ("dice", Shape::Dice),
    ("tally", Shape::Tally),
    ("across", Shape::Across),
    ("digits", Shape::Digits),
];

/// What an invalid cell takes with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skip {
    /// The log is refused.
    #[default]
    Nothing,
    Lines,
    Cells,
}

/// Columns are names, numbers from 1, or ranges such as `2-29` and `2-`.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub shape: Option<Shape>,
    pub columns: Vec<String>,
    pub counts: Vec<String>,
    pub by: Option<String>,
    /// Each is `COLUMN=VALUE`.
    pub conditions: Vec<String>,
    /// Whether a first row of numbers is a header.
    pub header: Option<bool>,
    pub sheets: Vec<String>,
    /// Each is `WORD=VALUE`.
    pub sides: Vec<String>,
    pub skip: Skip,
}

/// Only rows with one of `values` in `column` are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    pub column: usize,
    pub values: Vec<String>,
}

impl Filter {
    pub fn keeps(&self, text: &str) -> bool {
        let cell = Cell::new(text);
        let number = |value: &str| Cell::new(value).whole();
        self.values.iter().any(|value| match cell.whole() {
            Some(whole) => number(value) == Some(whole),
            None => value == text || key(value) == key(text),
        })
    }
}

/// [`Flags`] with the columns looked up.
#[derive(Clone, Default)]
pub struct Stated {
    pub shape: Option<Shape>,
    pub columns: Vec<usize>,
    /// The columns go on to the end of each line.
    pub is_open: bool,
    pub counts: Vec<usize>,
    /// `Some(None)` for no players.
    pub by: Option<Option<usize>>,
    pub filters: Vec<Filter>,
}

impl Flags {
    /// Everything that could be the name of a column.
    pub(super) fn names(&self) -> Vec<&str> {
        let filtered = self.conditions.iter().filter_map(|text| Some(text.split_once('=')?.0));
        let named = self.columns.iter().chain(&self.counts).chain(&self.by).map(String::as_str);
        named.chain(filtered).collect()
    }

    pub(super) fn look_up(&self, all: &[Column]) -> Result<Stated> {
        let one = |flag, text| find(all, text).map_err(|error: Error| error.about(flag));
        let has_numbers = all.iter().any(|column| column.heading.whole().is_some());
        let some = |text: &String| match range(text, all.len()) {
            Some(range) if has_numbers || named(all, text).is_empty() => range,
            _ => find(all, text).map(|at| at..at + 1),
        };
        let many = |flag, texts: &[String]| {
            let ranges = texts.iter().map(some).collect::<Result<Vec<_>>>();
            ranges.map(|all| Vec::from_iter(all.into_iter().flatten())).map_err(|e| e.about(flag))
        };
        let by = match self.by.as_deref() {
            Some(name) if name.eq_ignore_ascii_case("none") => Some(None),
            name => name.map(|name| one("--by", name).map(Some)).transpose()?,
        };
        let mut filters: Vec<Filter> = Vec::new();
        for condition in &self.conditions {
            let (name, value) = condition.split_once('=').ok_or_else(|| {
                Error::input(format!("--where: `{condition}` has no `=`"))
                    .with_fix("write a column and a value, as in --where die=d20")
            })?;
            let (column, value) = (one("--where", name)?, value.trim().to_owned());
            match filters.iter_mut().find(|filter| filter.column == column) {
                Some(filter) => filter.values.push(value),
                None => filters.push(Filter { column, values: vec![value] }),
            }
        }
        let (columns, counts) = (many("--column", &self.columns)?, many("--count", &self.counts)?);
        let mut jobs = vec![0; all.len()];
        columns.iter().chain(&counts).chain(by.iter().flatten()).for_each(|&at| jobs[at] += 1);
        if let Some(twice) = jobs.iter().position(|&jobs| jobs > 1) {
            return Err(Error::input(format!("column {} has two jobs", all[twice].label()))
                .with_fix("give --column, --count and --by different columns, or give --by none"));
        }
        let is_open =
            self.columns.iter().any(|text| text.ends_with('-') && range(text, 1).is_some());
        Ok(Stated { shape: self.shape, columns, is_open, counts, by, filters })
    }
}

/// The columns of `2-29` or `2-`. `None` if the text is no range.
fn range(text: &str, width: usize) -> Option<Result<std::ops::Range<usize>>> {
    let (first, last) = text.split_once('-')?;
    let first: usize = first.trim().parse().ok()?;
    let last = if last.is_empty() { width } else { last.trim().parse().ok()? };
    Some(if 1 <= first && first <= last && last <= width {
        Ok(first - 1..last)
    } else {
        Err(Error::input(format!("there are no columns `{text}`"))
            .with_fix(format!("give a rising range within 1-{width}")))
    })
}

fn named(all: &[Column], wanted: &str) -> Vec<usize> {
    let has_name = |column: &&Column| fold_name(column.heading.text) == fold_name(wanted);
    all.iter().filter(has_name).map(|column| column.at).collect()
}

/// The column with this number from 1, or this name.
fn find(all: &[Column], wanted: &str) -> Result<usize> {
    if let Some(number) = wanted.trim().parse().ok().filter(|n| (1..=all.len()).contains(n)) {
        return Ok(number - 1);
    }
    let names: Vec<_> =
        all.iter().map(|c| c.heading.text).filter(|name| !name.is_empty()).collect();
    match named(all, wanted)[..] {
        [column] => Ok(column),
        [first, second, ..] => Err(Error::input(format!("two columns are called `{wanted}`"))
            .with_fix(format!("give the number of one: {} or {}", first + 1, second + 1))),
        [] if names.is_empty() || wanted.parse::<usize>().is_ok() => {
            Err(Error::input(format!("there is no column `{wanted}`"))
                .with_fix(format!("give the column's number, from 1 to {}", all.len())))
        }
        [] => Err(unknown("column", wanted, names.iter().take(50))),
    }
}

/// Columns as a flag takes them: `1,2` or `2-29`.
pub fn spell(columns: &[usize]) -> String {
    let parts = columns.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{}-{}", first + 1, last + 1)],
        _ => run.iter().map(|at| (at + 1).to_string()).collect(),
    });
    parts.collect::<Vec<_>>().join(",")
}
