//! Tables as plain data. A struct declared with [`rows!`] is a row, and its fields are the columns.

mod fields;
mod leads;
mod text;

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::Hash;

pub(crate) use self::fields::rows;
pub use self::fields::{Cell, Fields, Word, column_name};
pub use self::leads::keys_for;
pub use self::text::guard;
use crate::error::Result;

/// The rows of a long table that are in memory at one time.
pub const BATCH_ROWS: usize = 1 << 17;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Whole,
    Real,
    Flag,
    Text,
}

/// One cell. A real number is always finite.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Empty,
    Whole(i64),
    Real(f64),
    Flag(bool),
    Text(Cow<'static, str>),
}

#[allow(missing_docs)]
impl Value {
    pub fn whole(&self) -> Option<i64> {
        if let Self::Whole(number) = self { Some(*number) } else { None }
    }

    pub fn real(&self) -> Option<f64> {
        if let Self::Real(number) = self { Some(*number) } else { None }
    }

    pub fn flag(&self) -> Option<bool> {
        if let Self::Flag(flag) = self { Some(*flag) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn json(&self) -> serde_json::Value {
        match self {
            Self::Empty => ().into(),
            Self::Whole(number) => (*number).into(),
            Self::Real(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Text(text) => text.as_ref().into(),
        }
    }
}

/// Cells that are each of one kind, or empty.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub cells: Vec<Value>,
}

/// Columns of one length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// `docs/outputs.md` defines them.
    pub columns: Vec<Column>,
}

/// Takes a table's rows, a batch at a time. Even a table with no rows comes in one batch.
pub type Take<'a> = &'a mut dyn FnMut(Table) -> Result<()>;

impl Table {
    pub(crate) fn of<'a, R: Fields + 'a>(rows: impl IntoIterator<Item = &'a R>) -> Self {
        let mut table = Self::default();
        R::declare("", &mut table.columns);
        rows.into_iter().for_each(|row| row.add_to(&mut table.columns.iter_mut()));
        table
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// The cells of the column `name`.
    pub fn column(&self, name: &str) -> Option<&[Value]> {
        self.columns.iter().find(|column| column.name == name).map(|column| &column.cells[..])
    }

    /// An object for each row.
    pub(crate) fn json(&self) -> serde_json::Value {
        let row = |at: usize| -> serde_json::Map<_, _> {
            self.columns
                .iter()
                .map(|column| (column.name.clone(), column.cells[at].json()))
                .collect()
        };
        (0..self.height()).map(row).collect()
    }
}

/// Gathers rows into batches.
pub struct Batches<'a, R> {
    waiting: Vec<R>,
    take: Take<'a>,
}

impl<'a, R: Fields> Batches<'a, R> {
    pub fn new(take: Take<'a>) -> Self {
        Self { waiting: Vec::new(), take }
    }

    pub fn push(&mut self, row: R) -> Result<()> {
        if self.waiting.len() == BATCH_ROWS {
            (self.take)(Table::of(&self.waiting))?;
            self.waiting.clear();
        }
        self.waiting.push(row);
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        (self.take)(Table::of(&self.waiting))
    }
}

/// `items` by their keys, in the order in which each key first comes.
pub fn grouped<T, K: Eq + Hash + Clone>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}
