//! The kinds of value that a key can take.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::Value as Json;

use super::fold_name;
use super::value::{self, Fraction};
use crate::error::{Error, Result};

/// How one key's values are read, written and described.
pub trait Kind {
    type Value;
    const IS_PATH: bool = false;
    const IS_VERBATIM: bool = Self::IS_PATH;
    const IS_REAL: bool = false;
    /// It takes nothing but its [`Kind::names`].
    const IS_CLOSED: bool = false;

    fn read(&self, text: &str) -> Result<Self::Value>;

    /// The inverse of `read`. Equal values give equal text.
    fn write(&self, value: &Self::Value) -> String;

    /// The values that are allowed, in words.
    fn takes(&self) -> String;

    /// The values that have names, for a form to offer.
    fn names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The spelling of `value` in an identity, which must never change.
    fn identify(&self, value: &Self::Value) -> String {
        self.write(value)
    }

    fn json(&self, value: &Self::Value) -> Json {
        self.write(value).into()
    }
}

pub struct Whole<T>(pub RangeInclusive<T>);

impl<T: TryFrom<u128> + PartialOrd + Display + Copy + Into<Json>> Kind for Whole<T> {
    type Value = T;

    fn read(&self, text: &str) -> Result<T> {
        value::whole(text, self.0.clone())
    }

    fn write(&self, value: &T) -> String {
        value.to_string()
    }

    fn takes(&self) -> String {
        format!("{} to {}", self.0.start(), self.0.end())
    }

    fn json(&self, value: &T) -> Json {
        (*value).into()
    }
}

pub struct Number(pub RangeInclusive<f64>);

impl Kind for Number {
    type Value = f64;
    const IS_REAL: bool = true;

    fn read(&self, text: &str) -> Result<f64> {
        value::number(text, self.0.clone())
    }

    fn write(&self, value: &f64) -> String {
        value.to_string()
    }

    fn takes(&self) -> String {
        format!("{} to {}", self.0.start(), self.0.end())
    }
}

/// An exact fraction from 0 to 1.
pub struct Chance;

impl Kind for Chance {
    type Value = Fraction;
    const IS_REAL: bool = true;

    fn read(&self, text: &str) -> Result<Fraction> {
        Fraction::chance(text)
    }

    fn write(&self, value: &Fraction) -> String {
        value.to_string()
    }

    fn takes(&self) -> String {
        "0 to 1".to_owned()
    }
}

pub struct Flag;

impl Kind for Flag {
    type Value = bool;
    const IS_CLOSED: bool = true;

    fn names(&self) -> Vec<&'static str> {
        vec!["true", "false"]
    }

    fn read(&self, text: &str) -> Result<bool> {
        value::flag(text)
    }

    fn write(&self, value: &bool) -> String {
        value.to_string()
    }

    fn takes(&self) -> String {
        "true or false".to_owned()
    }
}

/// What is being chosen, for messages, and the name of every value.
pub struct Choice<T: 'static>(pub &'static str, pub &'static [(&'static str, T)]);

impl<T: Copy + PartialEq> Kind for Choice<T> {
    type Value = T;
    const IS_CLOSED: bool = true;

    fn names(&self) -> Vec<&'static str> {
        self.1.iter().map(|choice| choice.0).collect()
    }

    fn read(&self, text: &str) -> Result<T> {
        value::choice(self.0, text, self.1)
    }

    fn write(&self, value: &T) -> String {
        value::name_of(value, self.1).to_owned()
    }

    fn takes(&self) -> String {
        self.names().join(" or ")
    }
}

/// Values of one kind, joined by `+`.
pub struct List<K>(pub K);

impl<K: Kind> Kind for List<K> {
    type Value = Vec<K::Value>;

    fn read(&self, text: &str) -> Result<Self::Value> {
        value::list(text, |item| self.0.read(item))
    }

    fn write(&self, items: &Self::Value) -> String {
        value::join(items.iter().map(|item| self.0.write(item)))
    }

    fn takes(&self) -> String {
        format!("{}, joined by +", self.0.takes())
    }
}

/// A value that may be absent, and the word that says so. With an empty word, an absent value is
/// not written at all.
pub struct Optional<K>(pub &'static str, pub K);

impl<K: Kind> Kind for Optional<K> {
    type Value = Option<K::Value>;
    const IS_PATH: bool = K::IS_PATH;
    const IS_VERBATIM: bool = K::IS_VERBATIM;
    const IS_REAL: bool = K::IS_REAL;
    const IS_CLOSED: bool = K::IS_CLOSED;

    fn names(&self) -> Vec<&'static str> {
        [self.0].into_iter().filter(|word| !word.is_empty()).chain(self.1.names()).collect()
    }

    fn read(&self, text: &str) -> Result<Self::Value> {
        match self.0 {
            "" => self.1.read(text).map(Some),
            word if word == fold_name(text) => Ok(None),
            word => self.1.read(text).map(Some).map_err(|error| {
                error.edit(|error| *error.fix.get_or_insert_default() += &format!(", or `{word}`"))
            }),
        }
    }

    fn write(&self, value: &Self::Value) -> String {
        value.as_ref().map_or_else(|| self.0.to_owned(), |value| self.1.write(value))
    }

    fn takes(&self) -> String {
        self.1.takes() + if self.0.is_empty() { "" } else { ", or " } + self.0
    }

    fn identify(&self, value: &Self::Value) -> String {
        value.as_ref().map_or_else(|| self.0.to_owned(), |value| self.1.identify(value))
    }

    fn json(&self, value: &Self::Value) -> Json {
        value.as_ref().map_or(Json::Null, |value| self.1.json(value))
    }
}

/// The path of a file or a folder.
pub struct Path(pub &'static str);

impl Kind for Path {
    type Value = PathBuf;
    const IS_PATH: bool = true;

    fn read(&self, text: &str) -> Result<PathBuf> {
        if text.is_empty() {
            let fix = format!("name {}, or leave the key out", self.0);
            return Err(Error::input("it is empty").with_fix(fix));
        }
        Ok(text.into())
    }

    fn write(&self, path: &PathBuf) -> String {
        path.display().to_string()
    }

    fn takes(&self) -> String {
        self.0.to_owned()
    }
}
