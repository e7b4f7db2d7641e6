//! Typed rows as polars frames, and back. A struct declared with [`rows!`] defines its columns.

pub mod file;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::Hash;

pub use polars::prelude::{Column, DataFrame, PolarsResult};
use polars::prelude::{PolarsError, polars_err};

use crate::game::Seat;
use crate::stats::Method;

/// A type that fits in one cell.
pub trait Cell: Sized + 'static {
    fn column<'a>(name: &str, cells: impl Iterator<Item = Option<&'a Self>>) -> Column;
    /// Reads the text of a CSV cell.
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! cell {
    ($($type:ty),+ => $store:expr, $parse:expr) => {$(
        impl Cell for $type {
            fn column<'a>(name: &str, cells: impl Iterator<Item = Option<&'a Self>>) -> Column {
                Column::new(name.into(), Vec::from_iter(cells.map(|cell| cell.and_then($store))))
            }

            fn parse(text: &str) -> Option<Self> {
                Some(text).and_then($parse)
            }
        }
    )+};
}

cell!(u8, u32, u64, usize, i64 => |&n| whole(n), |text| text.parse().ok());
cell!(f64 => |&x| finite(x), |text| finite(text.parse().ok()?));
cell!(bool => |&flag| Some(flag), |text| text.to_lowercase().parse().ok());
cell!(String => |text| Some(text.as_str()), |text| Some(text.to_owned()));

fn whole(number: impl TryInto<i64>) -> Option<i64> {
    number.try_into().ok()
}

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

/// An enum that is stored by name.
pub trait Word: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn word(self) -> &'static str {
        crate::options::value::name_of(&self, Self::WORDS)
    }
}

impl<T: Word> Cell for T {
    fn column<'a>(name: &str, cells: impl Iterator<Item = Option<&'a Self>>) -> Column {
        Column::new(name.into(), Vec::from_iter(cells.map(|cell| Some(cell?.word()))))
    }

    fn parse(text: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(word, _)| *word == text).map(|&(_, value)| value)
    }
}

impl Word for Seat {
    const WORDS: &[(&str, Self)] = &[("a", Self::A), ("b", Self::B)];
}

impl Word for Method {
    const WORDS: &[(&str, Self)] = &[
        ("chi-square", Self::ChiSquare),
        ("exact", Self::Exact),
        ("simulated", Self::Simulated),
        ("impossible", Self::Impossible),
    ];
}

/// A row, or a part of one: a cell, or a group of cells whose names share a prefix.
pub trait Fields: Sized {
    fn to_columns(name: &str, rows: &[&Self]) -> Vec<Column>;
    /// Takes its columns, by name, from a frame of the texts in a CSV file.
    fn from_texts(name: &str, texts: &DataFrame) -> PolarsResult<Vec<Self>>;
}

impl<T: Cell> Fields for T {
    fn to_columns(name: &str, rows: &[&Self]) -> Vec<Column> {
        vec![T::column(name, rows.iter().map(|&cell| Some(cell)))]
    }

    fn from_texts(name: &str, texts: &DataFrame) -> PolarsResult<Vec<Self>> {
        parse_column(name, texts, T::parse)
    }
}

impl<T: Cell> Fields for Option<T> {
    fn to_columns(name: &str, rows: &[&Self]) -> Vec<Column> {
        vec![T::column(name, rows.iter().map(|cell| cell.as_ref()))]
    }

    fn from_texts(name: &str, texts: &DataFrame) -> PolarsResult<Vec<Self>> {
        let parse =
            |text: &str| if text.is_empty() { Some(None) } else { T::parse(text).map(Some) };
        parse_column(name, texts, parse)
    }
}

fn parse_column<T>(
    name: &str,
    texts: &DataFrame,
    parse: impl Fn(&str) -> Option<T>,
) -> PolarsResult<Vec<T>> {
    let column =
        texts.column(name).map_err(|_| polars_err!(ComputeError: "it has no column `{name}`"))?;
    let cell = |(line, text): (u64, Option<&str>)| {
        let text = text.unwrap_or("");
        parse(file::unguard(text)).ok_or_else(|| -> PolarsError {
            polars_err!(ComputeError: "on line {line}, `{text}` is not a valid `{name}`")
        })
    };
    (2..).zip(column.str()?.iter()).map(cell).collect()
}

pub fn frame<R: Fields>(rows: &[R]) -> DataFrame {
    DataFrame::new(rows.len(), R::to_columns("", &Vec::from_iter(rows)))
        .expect("fields have distinct names, and a cell for each row")
}

/// The column of `field` in a group of cells called `prefix`.
pub fn column_name(prefix: &str, field: &str) -> String {
    if prefix.is_empty() { field.to_owned() } else { format!("{prefix}_{field}") }
}

/// Declares structs whose fields are columns of the same names.
///
/// A column added to a released table is written `name: Type = value`. Older files are read as if
/// they held that value.
macro_rules! rows {
    ($($(#[$about:meta])* struct $row:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty $(= $absent:expr)?,)+
    })+) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $row {
            $($(#[$doc])* pub $field: $type,)+
        }

        const _: () = {
            use $crate::table::{Column, DataFrame, Fields, PolarsResult, column_name};

            impl Fields for $row {
                fn to_columns(prefix: &str, rows: &[&Self]) -> Vec<Column> {
                    let mut columns = Vec::new();
                    $(
                        let cells: Vec<_> = rows.iter().map(|row| &row.$field).collect();
                        let name = column_name(prefix, stringify!($field));
                        columns.extend(<$type>::to_columns(&name, &cells));
                    )+
                    columns
                }

                fn from_texts(prefix: &str, texts: &DataFrame) -> PolarsResult<Vec<Self>> {
                    $(
                        let name = column_name(prefix, stringify!($field));
                        let cells = <$type>::from_texts(&name, texts);
                        $(let cells = match texts.get_column_index(&name) {
                            Some(_) => cells,
                            None => Ok(vec![$absent; texts.height()]),
                        };)?
                        let mut $field = cells?.into_iter();
                    )+
                    Ok(std::iter::from_fn(|| Some(Self { $($field: $field.next()?,)+ })).collect())
                }
            }
        };
    )+};
}
pub(crate) use rows;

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
