//! How typed rows become columns and back. A row struct is the one definition of its table.

use crate::game::Seat;
use crate::stats::Method;

/// The values of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Whole(Vec<Option<i64>>),
    Real(Vec<Option<f64>>),
    Flag(Vec<Option<bool>>),
    Text(Vec<Option<String>>),
}

/// A column's name and values.
pub type Column = (String, Values);

impl Values {
    /// The narrowest type that holds all of `texts`.
    pub fn infer(texts: &[Option<&str>]) -> Self {
        fn all<T: Cell>(texts: &[Option<&str>]) -> Option<Values> {
            let cells = texts.iter().map(|text| text.map_or(Some(None), |t| T::parse(t).map(Some)));
            let cells: Vec<Option<T>> = cells.collect::<Option<_>>()?;
            Some(T::column(cells.iter().map(Option::as_ref)))
        }
        let text = || Self::Text(texts.iter().map(|text| text.map(str::to_owned)).collect());
        let typed = all::<i64>(texts).or_else(|| all::<f64>(texts)).or_else(|| all::<bool>(texts));
        typed.unwrap_or_else(text)
    }

    /// The values in `rows`, and null where there is no row.
    pub fn pick(&self, rows: impl Iterator<Item = Option<usize>>) -> Self {
        fn pick<T: Clone>(
            values: &[Option<T>],
            rows: impl Iterator<Item = Option<usize>>,
        ) -> Vec<Option<T>> {
            rows.map(|row| values.get(row?)?.clone()).collect()
        }
        match self {
            Self::Whole(values) => Self::Whole(pick(values, rows)),
            Self::Real(values) => Self::Real(pick(values, rows)),
            Self::Flag(values) => Self::Flag(pick(values, rows)),
            Self::Text(values) => Self::Text(pick(values, rows)),
        }
    }

    pub fn json(&self, row: usize) -> serde_json::Value {
        match self {
            Self::Whole(values) => values[row].into(),
            Self::Real(values) => values[row].into(),
            Self::Flag(values) => values[row].into(),
            Self::Text(values) => values[row].as_deref().into(),
        }
    }
}

/// A type that fits in one cell.
pub trait Cell: Sized + 'static {
    fn column<'a>(cells: impl Iterator<Item = Option<&'a Self>>) -> Values;
    /// Reads the text of a CSV cell.
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! cell {
    ($($type:ty),+ => $kind:ident, $store:expr, $parse:expr) => {$(
        impl Cell for $type {
            fn column<'a>(cells: impl Iterator<Item = Option<&'a Self>>) -> Values {
                Values::$kind(cells.map(|cell| cell.and_then($store)).collect())
            }

            fn parse(text: &str) -> Option<Self> {
                Some(text).and_then($parse)
            }
        }
    )+};
}

cell!(u8, u32, u64, usize, i64 => Whole, |&n| whole(n), |text| text.parse().ok());
cell!(f64 => Real, |&x| finite(x), |text| finite(text.parse().ok()?));
cell!(bool => Flag, |&flag| Some(flag), |text| text.to_lowercase().parse().ok());
cell!(String => Text, |text| Some(text.clone()), |text| Some(text.to_owned()));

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
    fn column<'a>(cells: impl Iterator<Item = Option<&'a Self>>) -> Values {
        Values::Text(cells.map(|cell| Some(cell?.word().to_owned())).collect())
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
    fn to_columns(name: &str, rows: &[&Self], columns: &mut Vec<Column>);
    /// Takes its cells in the order of [`Fields::to_columns`]. `None` if the last taken is wrong.
    fn from_cells<'a>(cells: &mut impl Iterator<Item = &'a str>) -> Option<Self>;
}

impl<T: Cell> Fields for T {
    fn to_columns(name: &str, rows: &[&Self], columns: &mut Vec<Column>) {
        columns.push((name.to_owned(), T::column(rows.iter().map(|&cell| Some(cell)))));
    }

    fn from_cells<'a>(cells: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        T::parse(cells.next()?)
    }
}

impl<T: Cell> Fields for Option<T> {
    fn to_columns(name: &str, rows: &[&Self], columns: &mut Vec<Column>) {
        columns.push((name.to_owned(), T::column(rows.iter().map(|cell| cell.as_ref()))));
    }

    fn from_cells<'a>(cells: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        match cells.next()? {
            "" => Some(None),
            text => T::parse(text).map(Some),
        }
    }
}

pub fn columns<R: Fields>(rows: &[R]) -> Vec<Column> {
    let mut columns = Vec::new();
    R::to_columns("", &rows.iter().collect::<Vec<_>>(), &mut columns);
    columns
}

/// Declares structs whose fields are columns of the same names.
macro_rules! rows {
    ($($(#[$about:meta])* struct $row:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty,)+
    })+) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $row {
            $($(#[$doc])* pub $field: $type,)+
        }

        impl Fields for $row {
            fn to_columns(prefix: &str, rows: &[&Self], columns: &mut Vec<Column>) {
                let joint = if prefix.is_empty() { "" } else { "_" };
                $(
                    let cells: Vec<_> = rows.iter().map(|row| &row.$field).collect();
                    let name = format!("{prefix}{joint}{}", stringify!($field));
                    <$type>::to_columns(&name, &cells, columns);
                )+
            }

            fn from_cells<'a>(cells: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
                Some(Self { $($field: <$type>::from_cells(cells)?,)+ })
            }
        }
    )+};
}
pub(super) use rows;
