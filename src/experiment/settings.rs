//! The settings that hold for a whole experiment. Files and flags set them the same way.

use std::ops::RangeInclusive;

use serde_json::Value as Json;

use crate::analysis::Gauge;
use crate::error::{Error, Result};
use crate::game::{OBJECTIVES, Objective};
use crate::learn::{Judges, Judging};
use crate::log::MAX_THROWS;
use crate::options::kind::{Choice, Kind, Optional, Whole};
use crate::options::value::{self, Fraction};
use crate::options::{Options, fold_key, options};
use crate::sim::matchup::{
    DEFAULT_MAX_ROLLS, DEFAULT_SEED, Gather, MAX_GAMES, MAX_ROLLS, STARTS, Start,
};

const DEFAULT_GAMES: u64 = 100_000;
/// A scorecard is meant for a strong agent, whose games are slow.
const SCORECARD_GAMES: u64 = 20_000;
/// The cap on games when only `precision` or `decide` is given. It is enough for a precision of 0.0001.
const DEFAULT_CAP: u64 = 100_000_000;
/// The most games, of all matchups together, whose moves are gathered. Their table is held in memory.
pub const MAX_MOVES_GAMES: u64 = 20_000;
const MAX_LINE_CHARS: usize = 1000;
const CONFIDENCE: RangeInclusive<f64> = 0.5..=0.999_999;
const MARGIN: RangeInclusive<f64> = 1e-6..=10_000.0;
const MAX_MARGIN_OF_RATE: f64 = 0.25;

options! {
    /// The keys at the top of an experiment file that are neither lists nor definitions.
    pub struct Settings {
        /// The heading of the report
        title: String = String::new(), Line, Never;
        /// The measure that the report opens with, such as first_win_rate or rolls_mean
        focus: Option<String> = None, Optional("auto", Measures), Never;
        /// Games in each matchup, such as 5000, 1e6 or 1M (100k if left out); with `precision` or `decide`, the cap
        games: Option<u64> = None, Optional("", Whole(1..=MAX_GAMES)), Never;
        /// The seed that every game derives from
        seed: u64 = DEFAULT_SEED, Whole(0..=u64::MAX), Never;
        /// Which agents meet
        pairing: Pairing = Pairing::RoundRobin, Choice("pairing", &PAIRINGS), Never;
        /// Who starts: alternate, a, b or roll-off
        start: Start = Start::default(), Choice("way to start", &STARTS), Never;
        /// Start every game from this position, whose first side is the player who starts
        position: Option<String> = None, Optional("", Line), Never;
        /// Give a game up as unfinished after this many rolls
        max_rolls: u32 = DEFAULT_MAX_ROLLS, Whole(1..=MAX_ROLLS), Never;
        /// The confidence of every interval
        confidence: f64 = 0.95, Confidence, Never;
        /// What results are judged by: race, counters, or auto, which is counters if `learned` or `perfect` plays for them
        objective: Option<Objective> = None, Optional("auto", OBJECTIVES), Never;
        /// Play until both win rates, or both leads, are known to plus or minus this, such as 0.001
        precision: Option<Margin> = None, Optional("none", Margins), Never;
        /// Play until one agent is shown to be better, or both to be within this margin of even
        decide: Option<Margin> = None, Optional("none", Margins), Never;
        /// What else to gather, joined by commas: drama, errors, luck, games (a row for each), moves (a row for each roll)
        gather: Gathered = Gathered::default(), GatherList, Never;
        /// The games of each matchup whose `moves` are gathered
        moves_games: u64 = 1000, Whole(1..=MAX_MOVES_GAMES), Never;
        /// What measures errors and luck: auto, perfect or learned
        judge: Judging = Judging::Auto, Judges, Never;
        /// The listed rule set or agent that the others are compared with
        baseline: Option<String> = None, Optional("none", Line), Never;
        /// Rolls of each dice in the file's `throw`
        rolls: u64 = 1_000_000, Whole(1..=MAX_THROWS), Never;
    }
}

impl Settings {
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::declared().into_iter().map(|key| key.name)
    }

    /// The key of a margin that does not suit `objective`, and its refusal.
    pub fn unfit_margin(&self, objective: Objective) -> Option<(&'static str, Error)> {
        let margins = [("precision", self.precision), ("decide", self.decide)];
        margins.into_iter().find_map(|(key, margin)| {
            let Margin { amount, is_percentage } = margin?;
            let error = match objective {
                Objective::Race if amount > MAX_MARGIN_OF_RATE => {
                    Error::input(format!("`{amount}` is out of range for a win rate")).with_fix(
                        "give a fraction up to 0.25, such as 0.01 or 1%; if it is a number of \
                         counters, add --objective counters",
                    )
                }
                Objective::Counters if is_percentage => {
                    Error::input("this run is judged by counters, which have no percentage")
                        .with_fix("give a number of counters, such as 0.5, or add --objective race")
                }
                _ => return None,
            };
            Some((key, error))
        })
    }

    pub fn focus(&self) -> Option<Gauge> {
        Gauge::parse(self.focus.as_ref()?).ok()
    }

    /// The games in each matchup; with `precision` or `decide`, the cap.
    pub fn games(&self) -> u64 {
        let fixed =
            if self.pairing == Pairing::Scorecard { SCORECARD_GAMES } else { DEFAULT_GAMES };
        self.games.unwrap_or(if self.precision.or(self.decide).is_some() {
            DEFAULT_CAP
        } else {
            fixed
        })
    }
}

/// Which agents meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    RoundRobin,
    Itself,
    All,
    Gauntlet,
    /// The first agent against itself and against the rest.
    Scorecard,
}

const PAIRINGS: [(&str, Pairing); 5] = [
    ("round-robin", Pairing::RoundRobin),
    ("self", Pairing::Itself),
    ("all", Pairing::All),
    ("gauntlet", Pairing::Gauntlet),
    ("scorecard", Pairing::Scorecard),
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
                Self::Scorecard => 0..if a == 0 { agents } else { 0 },
            };
            opponents.map(move |b| [a, b])
        })
    }
}

/// What is gathered on request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gathered {
    pub statistics: Gather,
    /// Whether a row is kept for each game.
    pub rows: bool,
    /// Whether a row is kept for each roll of the first games.
    pub moves: bool,
}

impl Gathered {
    fn names(self) -> impl Iterator<Item = &'static str> {
        let Gather { drama, errors, luck } = self.statistics;
        let all = [
            ("drama", drama),
            ("errors", errors),
            ("luck", luck),
            ("games", self.rows),
            ("moves", self.moves),
        ];
        all.into_iter().filter_map(|(name, wanted)| wanted.then_some(name))
    }
}

struct GatherList;

impl Kind for GatherList {
    type Value = Gathered;

    fn read(&self, text: &str) -> Result<Gathered> {
        let choices =
            ["drama", "errors", "luck", "games", "moves", "none"].map(|name| (name, name));
        let names = value::list(text, |name| value::choice("thing to gather", name, &choices))?;
        let has = |name| names.contains(&name);
        let statistics = Gather { drama: has("drama"), errors: has("errors"), luck: has("luck") };
        Ok(Gathered { statistics, rows: has("games"), moves: has("moves") })
    }

    fn write(&self, gathered: &Gathered) -> String {
        value::join(gathered.names())
    }

    fn takes(&self) -> String {
        "a list".to_owned()
    }

    fn json(&self, gathered: &Gathered) -> Json {
        gathered.names().collect()
    }
}

struct Measures;

impl Kind for Measures {
    type Value = String;

    fn read(&self, text: &str) -> Result<String> {
        Gauge::parse(&fold_key(text)).map(|_| fold_key(text))
    }

    fn write(&self, name: &String) -> String {
        name.clone()
    }

    fn takes(&self) -> String {
        "a measure".to_owned()
    }
}

/// Text on one line.
struct Line;

impl Kind for Line {
    type Value = String;

    fn read(&self, text: &str) -> Result<String> {
        if text.chars().count() > MAX_LINE_CHARS {
            return Err(Error::input("it is too long")
                .with_fix(format!("keep it within {MAX_LINE_CHARS} characters")));
        }
        Ok(value::join_with(" ", text.split_whitespace()))
    }

    fn write(&self, text: &String) -> String {
        text.clone()
    }

    fn takes(&self) -> String {
        "text".to_owned()
    }
}

/// Reads a fraction or a percentage of this `kind`.
fn fraction(text: &str, range: RangeInclusive<f64>, kind: &impl Kind) -> Result<f64> {
    let fix = format!("give {}", kind.takes());
    let share = Fraction::parse(text).map_err(|error| error.with_fix(&fix))?.as_f64();
    if !range.contains(&share) {
        return Err(Error::input(format!("`{}` is out of range", text.trim())).with_fix(fix));
    }
    Ok(share)
}

struct Confidence;

impl Kind for Confidence {
    type Value = f64;

    fn read(&self, text: &str) -> Result<f64> {
        fraction(text, CONFIDENCE, self)
    }

    fn write(&self, share: &f64) -> String {
        share.to_string()
    }

    fn takes(&self) -> String {
        "a fraction from 0.5 to 0.999999, such as 0.99 or 99%".to_owned()
    }

    fn json(&self, share: &f64) -> Json {
        (*share).into()
    }
}

/// A part of a win rate, or a number of counters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    pub amount: f64,
    is_percentage: bool,
}

struct Margins;

impl Kind for Margins {
    type Value = Margin;

    fn read(&self, text: &str) -> Result<Margin> {
        Ok(Margin { amount: fraction(text, MARGIN, self)?, is_percentage: text.contains('%') })
    }

    fn write(&self, margin: &Margin) -> String {
        margin.amount.to_string()
    }

    fn takes(&self) -> String {
        "a fraction from 0.000001 to 0.25, such as 0.001 or 0.1%, or a number of counters"
            .to_owned()
    }

    fn json(&self, margin: &Margin) -> Json {
        margin.amount.into()
    }
}
