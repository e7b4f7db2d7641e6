//! The formats of recorded games.

mod jheled;
mod json;
mod rgn;
mod rossjrw;
mod royalur;
mod turns;
pub mod typed;

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::turns::Spellings;
pub use self::turns::folded;
use super::record::Record;
use super::referee::{self, Checked};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::rules::Rules;

const FORMATS: &str = "urlab reads RoyalUr.net's JSON and RGN, the logs of \
    github.com/rossjrw/rossjrw, `.ur` files, and the text that `urlab replay --record` writes";
const USUAL_RULES: &str = "finkel";
/// The most games in one file.
const MAX_GAMES: usize = 10_000;

/// Rolls, each with the name of its player.
type Rolls = Vec<(String, u8)>;

enum Format {
    Json,
    Rgn,
    Jheled,
    Typed,
}

impl Format {
    fn of(text: &str) -> Self {
        // An RGN tag or a name may start with a bracket too.
        let inside =
            text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '[');
        if inside.starts_with(['{', ']']) {
            Self::Json
        } else if text.lines().any(rgn::is_telling) {
            Self::Rgn
        } else if text.lines().any(jheled::is_telling) {
            Self::Jheled
        } else {
            Self::Typed
        }
    }
}

/// One file, as far as it has been read.
struct Reader<'a> {
    source: &'a str,
    /// The rules that the user gave.
    rules: Option<&'a Rules>,
    /// The other rules that the file states.
    overruled: BTreeSet<String>,
    games: Vec<Checked>,
    monitor: &'a Monitor,
}

impl<'a> Reader<'a> {
    fn new(source: &'a str, rules: Option<&'a Rules>, monitor: &'a Monitor) -> Self {
        Self { source, rules, overruled: BTreeSet::new(), games: Vec::new(), monitor }
    }

    /// The user's rules, or else those that the file states.
    fn rules(&mut self, stated: Result<Rules>) -> Result<Rules> {
        let Some(given) = self.rules else { return stated };
        let other = stated.ok().filter(|stated| stated.identity() != given.identity());
        self.overruled.extend(other.map(|other| other.to_string()));
        Ok(given.clone())
    }

    /// The rules of a game for which the file states none.
    fn usual_rules(&self) -> Result<Rules> {
        self.rules.cloned().map_or_else(|| USUAL_RULES.parse(), Ok)
    }

    fn add(&mut self, game: Checked) -> Result<()> {
        if self.games.len() == MAX_GAMES {
            return Err(Error::input(format!("{} holds more than {MAX_GAMES} games", self.source))
                .with_fix("split it into several files"));
        }
        self.games.push(game);
        self.monitor.check()
    }

    fn read(&mut self, text: &str) -> Result<()> {
        match Format::of(text) {
            Format::Json => {
                let records = json::read(self, text)?;
                records.into_iter().try_for_each(|record| self.add(referee::check(record)?))
            }
            Format::Rgn => rgn::read(self, text),
            Format::Jheled => {
                let (rules, games) = (self.usual_rules()?, jheled::turns(self.source, text)?);
                games.into_iter().try_for_each(|turns| self.play(&rules, None, &turns))
            }
            Format::Typed => typed::read(self, text),
        }?;
        if self.games.is_empty() { Err(no_rolls(self.source)) } else { Ok(()) }
    }
}

/// For `map_err`: names the file or game, and the place in it.
fn at(source: &str, place: &str) -> impl Fn(Error) -> Error {
    move |error| error.about(format_args!("{source}, {place}"))
}

fn from_json<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value).map_err(|error| Error::input(error.to_string()).with_fix(FORMATS))
}

fn no_rolls(source: &str) -> Error {
    Error::input(format!("{source} holds no rolls")).with_fix(typed::EXAMPLE)
}

/// The games of a file in any of the formats. `rules` take the place of those in the file.
pub fn games(
    source: &str,
    text: &str,
    rules: Option<&Rules>,
    monitor: &Monitor,
) -> Result<Vec<Checked>> {
    let mut reader = Reader::new(source, rules, monitor);
    let outcome = reader.read(text.trim_start_matches('\u{feff}'));
    for (stated, given) in reader.overruled.iter().zip(rules.into_iter().cycle()) {
        monitor
            .warn(format_args!("{source} was played by `{stated}`, and is reviewed by `{given}`"));
    }
    outcome.map(|()| reader.games)
}

fn rolls_of(records: impl IntoIterator<Item = Record>) -> Rolls {
    let rolls = |Record { names, entries, .. }| {
        let name = move |seat| String::clone(&names[seat as usize]);
        entries.into_iter().filter_map(move |entry| Some((name(entry.player), entry.roll?)))
    };
    records.into_iter().flat_map(rolls).collect()
}

/// Every roll of every game in `text`, with the name of its player. `None` if it records no game.
///
/// Where the rolls are written, the moves need not be legal, and the rules need not be known.
pub fn recorded_rolls(source: &str, text: &str, monitor: &Monitor) -> Option<Result<Rolls>> {
    let text = text.trim_start_matches('\u{feff}');
    let of_legal_games =
        || Ok(rolls_of(games(source, text, None, monitor)?.into_iter().map(|game| game.record)));
    let rolls = match Format::of(text) {
        Format::Json if !json::is_game(text) => return None,
        Format::Json => USUAL_RULES.parse().and_then(|any_rules| {
            json::read(&mut Reader::new(source, Some(&any_rules), monitor), text).map(rolls_of)
        }),
        Format::Rgn => of_legal_games().map_err(|error: Error| error.with_fix(rgn::ROLLS_FIX)),
        Format::Jheled => jheled::turns(source, text).map(|games| turns::rolls(games.concat())),
        Format::Typed if typed::is_plainly_a_game(text) => {
            typed::turns(source, text).map(turns::rolls)
        }
        Format::Typed if typed::may_have_a_move(text) => Ok(of_legal_games().ok()?),
        Format::Typed => return None,
    };
    let mut spellings = Spellings::default();
    Some(
        rolls.map(|rolls| {
            rolls.into_iter().map(|(name, roll)| (spellings.first(name), roll)).collect()
        }),
    )
}

/// The rules that a recorded game says it was played by, as far as urlab knows them.
pub fn stated_rules(text: &str) -> Vec<Rules> {
    let (text, quiet) = (text.trim_start_matches('\u{feff}'), Monitor::default());
    match Format::of(text) {
        Format::Json => {
            let records = json::read(&mut Reader::new("", None, &quiet), text);
            records.into_iter().flatten().map(|record| record.rules).collect()
        }
        Format::Typed => typed::stated_rules(text),
        Format::Rgn | Format::Jheled => Vec::new(),
    }
}
