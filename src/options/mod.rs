//! Specs: a name with options, such as `finkel:pieces=3,dice=d4`.
//!
//! Lists are joined by `+`. Round brackets protect a value that holds commas:
//! `finkel:dice=(binary:count=4,mark_chance=0.6)`.

mod key;
pub mod kind;
#[cfg(test)]
mod tests;
pub mod value;

use std::fmt;

pub(crate) use self::key::options;
pub use self::key::{Key, Options, Part};
use crate::error::{Error, Result};

/// The longest spec, in bytes.
pub const MAX_SPEC_BYTES: usize = 16_384;

/// A name and its options, with names and keys in their standard spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub name: String,
    pub options: Vec<(String, String)>,
}

/// The standard spelling of a name: lower case, with hyphens.
pub fn fold_name(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' '], "-")
}

/// The standard spelling of a key: lower case, with underscores.
pub fn fold_key(text: &str) -> String {
    fold_name(text).replace('-', "_")
}

/// Whether `letter` is the wide form of an ASCII character, as East Asian keyboards type it.
pub fn is_full_width(letter: char) -> bool {
    ('！'..='～').contains(&letter)
}

/// The error for a `what` that is none of `known`, with the nearest valid name.
pub fn unknown<S: AsRef<str>>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = S>,
) -> Error {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let shown: String = given.trim().chars().take(60).collect();
    let likeness = |name: &String| strsim::jaro_winkler(&fold_name(&shown), &fold_name(name));
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let fix = match nearest {
        _ if shown.contains(is_full_width) => {
            format!(
                "it has full-width letters; in ordinary ones the choices are: {}",
                known.join(", ")
            )
        }
        None => "none is taken here; leave it out".to_owned(),
        Some(name) if likeness(name) > 0.7 => {
            format!("did you mean `{name}`? The choices are: {}", known.join(", "))
        }
        Some(_) => format!("the choices are: {}", known.join(", ")),
    };
    Error::input(format!("unknown {what} `{}`", shown.escape_debug())).with_fix(fix)
}

impl Spec {
    pub fn named(name: &str) -> Self {
        Self { name: fold_name(name), options: Vec::new() }
    }

    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_SPEC_BYTES {
            return Err(Error::input(format!("a spec of {} bytes is too long", text.len()))
                .with_fix(format!("keep it within {MAX_SPEC_BYTES} bytes")));
        }
        let malformed = |cause: String| {
            Error::input(cause).with_fix("write a name, then options: `name:key=value,key=one+two`")
        };
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Self::named(name);
        if spec.name.is_empty() {
            return Err(malformed(format!("`{text}` has no name")));
        }
        let parts = split_outside_brackets(options, ',')
            .ok_or_else(|| malformed(format!("the brackets in `{text}` do not match")))?;
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            let (key, value) = part
                .split_once('=')
                .ok_or_else(|| malformed(format!("`{part}` in `{text}` is not `key=value`")))?;
            let key = fold_key(key);
            if spec.text(&key).is_some() {
                return Err(Error::input(format!("`{key}` is given twice in `{text}`"))
                    .with_fix("keep one of them"));
            }
            spec.options.push((key, unbracket(value.trim()).to_owned()));
        }
        Ok(spec)
    }

    /// Sets an option, in place of any earlier value.
    pub fn set(&mut self, key: &str, value: impl ToString) {
        let (key, value) = (fold_key(key), value.to_string());
        match self.options.iter_mut().find(|(known, _)| *known == key) {
            Some(option) => option.1 = value,
            None => self.options.push((key, value)),
        }
    }

    /// This spec with the options of `other` laid over it.
    pub fn overlaid(mut self, other: &Self) -> Self {
        other.options.iter().for_each(|(key, value)| self.set(key, value));
        self
    }

    /// This spec without the options that have the same value in `defaults`.
    pub fn without(mut self, defaults: &Self) -> Self {
        self.options.retain(|option| !defaults.options.contains(option));
        self
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.options.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Reads an option, if it is given. An error names the key.
    pub fn get<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.text(key).map(read).transpose().map_err(|error| error.about_key(key))
    }

    /// Refuses any option that is not among `keys`.
    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        match self.options.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            Some((key, _)) => Err(unknown("option", key, keys)
                .about(format_args!("`{}`", self.name))
                .with_key(key)
                .edit(|error| error.is_unknown_key = true)),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (key, value)) in self.options.iter().enumerate() {
            let lead = if index == 0 { ':' } else { ',' };
            if value.contains([',', '(']) {
                write!(f, "{lead}{key}=({value})")?;
            } else {
                write!(f, "{lead}{key}={value}")?;
            }
        }
        Ok(())
    }
}

/// The trimmed parts of `text`, or `None` if its brackets do not match.
fn split_outside_brackets(text: &str, separator: char) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ if letter == separator && depth == 0 => {
                parts.push(text[start..at].trim());
                start = at + letter.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    (depth == 0).then_some(parts)
}

fn unbracket(value: &str) -> &str {
    let inner = value.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|inner| split_outside_brackets(inner, ',').is_some()).map_or(value, str::trim)
}
