//! From structs to the cells of a table, and back.

use std::slice::IterMut;

use super::{Column, Kind, Value};
use crate::game::Seat;
use crate::stats::Method;

/// A type that fits in one cell.
pub trait Cell: Sized {
    const KIND: Kind;

    fn value(&self) -> Value;

    /// Reads the text of a CSV cell.
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! cell {
    ($($type:ty),+ => $kind:ident, $value:expr, $parse:expr) => {$(
        impl Cell for $type {
            const KIND: Kind = Kind::$kind;

            fn value(&self) -> Value {
                Some(self).and_then($value).map_or(Value::Empty, Value::$kind)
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
cell!(String => Text, |text| Some(text.clone().into()), |text| Some(text.to_owned()));

fn whole(number: impl TryInto<i64>) -> Option<i64> {
    number.try_into().ok()
}

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

impl<T: Cell> Cell for Option<T> {
    const KIND: Kind = T::KIND;

    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Empty, T::value)
    }

    fn parse(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { T::parse(text).map(Some) }
    }
}

/// An enum that is stored by name.
pub trait Word: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn word(self) -> &'static str {
        crate::options::value::name_of(&self, Self::WORDS)
    }
}

impl<T: Word> Cell for T {
    const KIND: Kind = Kind::Text;

    fn value(&self) -> Value {
        Value::Text(self.word().into())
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
    /// Adds its columns, with no cells.
    fn declare(name: &str, columns: &mut Vec<Column>);

    /// Adds a cell to each of its columns.
    fn add_to(&self, columns: &mut IterMut<Column>);

    /// Takes a text for each of its columns, up to the first that is not valid.
    fn from_texts(texts: &mut std::slice::Iter<&str>) -> Option<Self>;
}

// A row has up to a hundred cells, and inlining these for each would only slow the build.
impl<T: Cell> Fields for T {
    #[inline(never)]
    fn declare(name: &str, columns: &mut Vec<Column>) {
        columns.push(Column { name: name.to_owned(), kind: T::KIND, cells: Vec::new() });
    }

    #[inline(never)]
    fn add_to(&self, columns: &mut IterMut<Column>) {
        columns.next().expect("it was declared").cells.push(self.value());
    }

    #[inline(never)]
    fn from_texts(texts: &mut std::slice::Iter<&str>) -> Option<Self> {
        T::parse(texts.next()?)
    }
}

/// The column of `field` in a group of cells called `prefix`.
pub fn column_name(prefix: &str, field: &str) -> String {
    if prefix.is_empty() { field.to_owned() } else { format!("{prefix}_{field}") }
}

/// Declares structs whose fields are columns of the same names. A column that is added to a
/// released table also needs a line in [`crate::migrate::absent_cell`].
macro_rules! rows {
    ($($(#[$about:meta])* struct $row:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty,)+
    })+) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $row {
            $($(#[$doc])* pub $field: $type,)+
        }

        const _: () = {
            use $crate::table::{Column, Fields, column_name};

            impl Fields for $row {
                fn declare(prefix: &str, columns: &mut Vec<Column>) {
                    $(<$type>::declare(&column_name(prefix, stringify!($field)), columns);)+
                }

                fn add_to(&self, columns: &mut std::slice::IterMut<Column>) {
                    $(self.$field.add_to(columns);)+
                }

                fn from_texts(texts: &mut std::slice::Iter<&str>) -> Option<Self> {
                    Some(Self { $($field: Fields::from_texts(texts)?,)+ })
                }
            }
        };
    )+};
}
pub(crate) use rows;
