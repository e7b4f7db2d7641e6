//! Boards, routes, dice and presets: checked once, and compiled to masks and tables.

pub mod dice;
pub mod race;
pub mod route;
pub mod standing;
pub mod tablet;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use self::dice::Dice;
use self::race::{RACE_PRESETS, Race};
use self::route::Route;
use self::tablet::Tablet;
use crate::error::{Error, Result};
use crate::options::{Spec, unknown};

/// A rule set of any game. Parse one from a spec such as `finkel:pieces=3,dice=d4`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rules {
    /// A game whose pieces are all alike.
    Race(Arc<Race>),
    /// The game of five birds and counters.
    Tablet(Arc<Tablet>),
}

impl Rules {
    pub(crate) fn from_spec(spec: &Spec) -> Result<Self> {
        let name = if spec.name == "modern" { "finkel" } else { &spec.name };
        match RACE_PRESETS.into_iter().find(|preset| preset.0 == name) {
            Some(preset) => Ok(Self::Race(Race::new(preset, spec)?.into())),
            None if name == "tablet" => Ok(Self::Tablet(Tablet::new(spec)?.into())),
            None => Err(unknown("rule set", name, Self::names())),
        }
    }

    /// The presets' names.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        RACE_PRESETS.into_iter().map(|preset| preset.0).chain(["tablet"])
    }

    /// The preset's name and every key with its value. It parses back to the same rules.
    pub(crate) fn resolved(&self) -> Spec {
        match self {
            Self::Race(race) => race.resolved(),
            Self::Tablet(tablet) => tablet.resolved(),
        }
    }

    /// The preset's name and the keys that differ from it. It parses back to the same rules.
    pub(crate) fn changes(&self) -> Spec {
        let all = self.resolved();
        let mut plain = Spec::named(&all.name);
        let preset = Self::from_spec(&plain).expect("presets are valid").resolved();
        let mut changes = all.clone().without(&preset);
        // A route brings its own rosettes, so theirs are the ones to compare with.
        if let Some((route, rosettes)) = changes.text("route").zip(all.text("rosettes")) {
            plain.set("route", route);
            let usual = Self::from_spec(&plain).map(|rules| rules.resolved());
            if usual.is_ok_and(|usual| usual.text("rosettes") == Some(rosettes)) {
                changes.options.retain(|(key, _)| key != "rosettes");
            } else {
                changes.set("rosettes", rosettes);
            }
        }
        changes
    }

    /// The one spelling that equal rules share, whatever preset they started from.
    pub(crate) fn identity(&self) -> String {
        match self {
            Self::Race(race) => race.identity(),
            Self::Tablet(tablet) => tablet.identity(),
        }
    }

    pub(crate) fn route(&self) -> &Route {
        match self {
            Self::Race(race) => &race.route,
            Self::Tablet(tablet) => &tablet.route,
        }
    }

    /// The moving dice, then any others.
    pub(crate) fn dice(&self) -> &[Dice] {
        match self {
            Self::Race(race) => std::slice::from_ref(&race.dice),
            Self::Tablet(tablet) => &tablet.dice,
        }
    }
}

/// The shortest spec of these rules.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.changes().fmt(f)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_spec(&Spec::parse(text)?)
    }
}

impl FromStr for Race {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            Rules::Race(race) => Ok(Arc::unwrap_or_clone(race)),
            Rules::Tablet(_) => Err(Error::input("`tablet` is not a race game")
                .with_fix("choose a rule set whose pieces are all alike, such as `finkel`")),
        }
    }
}

impl FromStr for Tablet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            Rules::Tablet(tablet) => Ok(Arc::unwrap_or_clone(tablet)),
            Rules::Race(_) => Err(Error::input(format!("`{text}` is not the tablet game"))
                .with_fix("start the spec with `tablet`")),
        }
    }
}
