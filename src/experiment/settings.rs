//! The settings that hold for a whole experiment. Files and flags set them the same way.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::log::MAX_THROWS;
use crate::options::value::{self, Fraction};
use crate::options::{fold_name, unknown};
use crate::sim::matchup::{DEFAULT_MAX_ROLLS, DEFAULT_SEED, Gather, MAX_GAMES, MAX_ROLLS, Start};

const DEFAULT_GAMES: u64 = 100_000;
/// The cap on games when only a precision is given. It is enough for a precision of 0.0001.
const DEFAULT_CAP: u64 = 100_000_000;
const DEFAULT_ROLLS: u64 = 1_000_000;
const MAX_TITLE_CHARS: usize = 1000;

pub const SETTING_KEYS: [&str; 10] = [
    "title",
    "games",
    "seed",
    "pairing",
    "start",
    "max_rolls",
    "confidence",
    "precision",
    "gather",
    "rolls",
];

/// Which agents meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    RoundRobin,
    Itself,
    All,
    Gauntlet,
}

pub const PAIRINGS: [(&str, Pairing); 4] = [
    ("round-robin", Pairing::RoundRobin),
    ("self", Pairing::Itself),
    ("all", Pairing::All),
    ("gauntlet", Pairing::Gauntlet),
];

impl Pairing {
    /// The indices of agents A and B in each matchup. A lone agent plays itself.
    pub fn pairs(self, agents: usize) -> impl Iterator<Item = [usize; 2]> {
        (0..agents).flat_map(move |a| {
            let opponents = match self {
                _ if agents == 1 => a..a + 1,
                Self::RoundRobin => a + 1..agents,
                Self::Itself => a..a + 1,
                Self::All => a..agents,
                Self::Gauntlet => 1..if a == 0 { agents } else { 1 },
            };
            opponents.map(move |b| [a, b])
        })
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub title: String,
    games: Option<u64>,
    pub seed: u64,
    pub pairing: Pairing,
    pub start: Start,
    pub max_rolls: u32,
    pub confidence: f64,
    pub precision: Option<f64>,
    pub gather: Gather,
    /// Whether a row is kept for each game.
    pub rows: bool,
    /// The rolls of each dice that is thrown outside games.
    pub rolls: u64,
}

impl Settings {
    pub fn titled(title: String) -> Self {
        Self {
            title,
            games: None,
            seed: DEFAULT_SEED,
            pairing: Pairing::RoundRobin,
            start: Start::default(),
            max_rolls: DEFAULT_MAX_ROLLS,
            confidence: 0.95,
            precision: None,
            gather: Gather::default(),
            rows: false,
            rolls: DEFAULT_ROLLS,
        }
    }

    /// The games in each matchup; with a precision, the cap.
    pub fn games(&self) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() { DEFAULT_CAP } else { DEFAULT_GAMES })
    }

    /// The names of what is gathered on request.
    pub fn gathered(&self) -> Vec<&'static str> {
        let Gather { drama, errors, luck } = self.gather;
        let all = [("drama", drama), ("errors", errors), ("luck", luck), ("games", self.rows)];
        all.into_iter().filter_map(|(name, wanted)| wanted.then_some(name)).collect()
    }

    /// Sets one of [`SETTING_KEYS`].
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        match key {
            "title" if text.chars().count() > MAX_TITLE_CHARS => {
                return Err(Error::input("it is too long")
                    .with_fix(format!("keep it within {MAX_TITLE_CHARS} characters")));
            }
            "title" if text.trim().is_empty() => {}
            "title" => self.title = text.split_whitespace().collect::<Vec<_>>().join(" "),
            "games" => self.games = Some(value::whole(text, 1..=MAX_GAMES)?),
            "seed" => self.seed = value::whole(text, 0..=u64::MAX)?,
            "pairing" => self.pairing = value::choice("pairing", text, &PAIRINGS)?,
            "start" => self.start = text.parse()?,
            "max_rolls" => self.max_rolls = value::whole(text, 1..=MAX_ROLLS)?,
            "confidence" => self.confidence = share(text, 0.5..=0.999_999, "0.99 or 99%")?,
            "precision" if fold_name(text) == "none" => self.precision = None,
            "precision" => self.precision = Some(share(text, 1e-6..=0.25, "0.001 or 0.1%")?),
            "gather" => self.set_gather(text)?,
            "rolls" => self.rolls = value::whole(text, 1..=MAX_THROWS)?,
            _ => return Err(unknown("key", key, SETTING_KEYS)),
        }
        Ok(())
    }

    fn set_gather(&mut self, text: &str) -> Result<()> {
        let choices = ["drama", "errors", "luck", "games", "none"].map(|name| (name, name));
        let names = value::list(text, |name| value::choice("thing to gather", name, &choices))?;
        let has = |name| names.contains(&name);
        self.gather = Gather { drama: has("drama"), errors: has("errors"), luck: has("luck") };
        self.rows = has("games");
        Ok(())
    }
}

/// A fraction or a percentage within `range`.
fn share(text: &str, range: RangeInclusive<f64>, example: &str) -> Result<f64> {
    let (low, high) = (range.start(), range.end());
    let fix = format!("give a fraction from {low} to {high}, such as {example}");
    let share = Fraction::parse(text).map_err(|error| error.with_fix(&fix))?.as_f64();
    if !range.contains(&share) {
        return Err(Error::input(format!("`{}` is out of range", text.trim())).with_fix(fix));
    }
    Ok(share)
}
