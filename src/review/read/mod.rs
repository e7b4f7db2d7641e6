//! The formats of recorded games.

mod rossjrw;
mod royalur;
pub mod typed;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::record::{Play, Record};
use super::referee;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::rules::{Rules, with_game};

const FORMATS: &str = "urlab reads RoyalUr.net's games, the logs of github.com/rossjrw/rossjrw, \
                       and the text that `urlab replay --record` writes";

/// What every format is read with.
struct Reader<'a> {
    source: &'a str,
    /// The rules that the user gave.
    rules: Option<&'a Rules>,
    monitor: &'a Monitor,
}

impl Reader<'_> {
    /// The user's rules, or else those that the file states.
    fn rules(&self, stated: Result<Rules>) -> Result<Rules> {
        let Some(given) = self.rules else { return stated };
        if let Some(stated) = stated.ok().filter(|stated| stated.identity() != given.identity()) {
            self.monitor.warn(format_args!(
                "{} was played by `{stated}`, and is reviewed by `{given}`",
                self.source
            ));
        }
        Ok(given.clone())
    }

    fn at(&self, place: &str) -> impl Fn(Error) -> Error {
        let subject = format!("{}, {place}", self.source);
        move |error| error.about(&subject)
    }
}

fn from_json<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value).map_err(|error| Error::input(error.to_string()).with_fix(FORMATS))
}

/// Reads any of the formats. `rules` take the place of those in the file.
pub fn record(
    source: &str,
    text: &str,
    rules: Option<&Rules>,
    monitor: &Monitor,
) -> Result<Record> {
    let (reader, text) = (Reader { source, rules, monitor }, text.trim_start_matches('\u{feff}'));
    if !text.trim_start().starts_with(['{', '[']) {
        return typed::read(&reader, text);
    }
    match serde_json::from_str(text) {
        Ok(Value::Array(entries)) => rossjrw::read(&reader, &entries),
        Ok(game) if game.get("notation_version").is_some() => royalur::read(&reader, &game),
        Ok(_) => Err(Error::input(format!("{source} is JSON, but has no `notation_version`"))
            .with_fix(FORMATS)),
        Err(error) => Err(Error::input(format!("{source} is not valid JSON: {error}"))
            .with_fix("check that the whole file was saved")),
    }
}

/// Every roll of a recorded game, with the name of its player. `None` if the text is no such record.
pub fn recorded_rolls(
    source: &str,
    text: &str,
    monitor: &Monitor,
) -> Option<Result<Vec<(String, u8)>>> {
    let (reader, text) =
        (Reader { source, rules: None, monitor }, text.trim_start_matches('\u{feff}'));
    let rolls = |Record { names, entries, .. }| {
        Vec::from_iter(
            entries.iter().map(|entry| (names[entry.player as usize].clone(), entry.roll)),
        )
    };
    if text.trim_start().starts_with(['{', '[']) {
        let is_game =
            ["\"notation_version\"", "\"fromPosition\""].iter().any(|key| text.contains(key));
        return is_game.then(|| record(source, text, None, monitor).map(rolls));
    }
    typed::rolls(&reader, text).or_else(|| {
        let record = typed::read(&reader, text).ok()?;
        let record =
            with_game!(&record.rules.clone(), game => referee::check(game, record)).ok()?.record;
        let has_move = record.entries.iter().any(|entry| matches!(entry.play, Play::Move(_)));
        has_move.then(|| Ok(rolls(record)))
    })
}
