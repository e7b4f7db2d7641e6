//! A rule set of any game. This is the one place that picks a game.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::dice::Dice;
use super::lengths::Lengths;
use super::race::Race;
use super::race_keys::{RACE_PRESETS, RaceKeys};
use super::route::Route;
use super::rule_set::{Bird, Preset, RuleSet};
use super::square::in_runs;
use super::steps::Steps;
use super::tablet::{TABLET, Tablet, TabletKeys};
use crate::error::{Error, Result};
use crate::options::{Key, Options, Spec, unknown};

/// A rule set of any game. Parse one from a spec such as `finkel:pieces=3,dice=d4`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rules {
    /// A game whose pieces are all alike.
    Race(Arc<Race>),
    /// The game of five birds and counters.
    Tablet(Arc<Tablet>),
}

/// Evaluates `$body` with `$game` bound to the game of a `&Rules`, in its own type.
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        match $rules {
            $crate::rules::Rules::Race(game) => {
                let $game = &**game;
                $body
            }
            $crate::rules::Rules::Tablet(game) => {
                let $game = &**game;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl Rules {
    pub(crate) fn from_spec(spec: &Spec) -> Result<Self> {
        const BRACKETS: &str =
            ". Dice with several options go in round brackets: dice=(binary:count=3,no_marks=4)";
        let preset = Self::preset(spec)?;
        let name = preset.name;
        spec.allow_keys(&Self::keys_of(name)).map_err(|error| match spec.text("dice") {
            Some(dice) if dice.contains(':') && !dice.contains(',') => {
                error.edit(|error| error.fix.get_or_insert_default().push_str(BRACKETS))
            }
            _ => error,
        })?;
        let spec = preset.spec().overlaid(spec);
        Ok(if name == TABLET.name {
            Self::Tablet(Tablet::new(&spec)?.into())
        } else {
            Self::Race(Race::new(preset, RaceKeys::from_spec(&spec)?)?.into())
        })
    }

    fn preset(spec: &Spec) -> Result<&'static Preset> {
        let name = if spec.name == "modern" { "finkel" } else { &spec.name };
        let preset = Self::presets().find(|preset| preset.name == name);
        preset.ok_or_else(|| unknown("rule set", name, Self::names()))
    }

    /// Checks each key of `spec` alone, and not whether they go together.
    pub(crate) fn check_values(spec: &Spec) -> Result<()> {
        spec.allow_keys(&Self::keys_of(Self::preset(spec)?.name))?;
        match spec.name == TABLET.name {
            true => TabletKeys::read(spec).map(drop),
            false => RaceKeys::read(spec).and(Lengths::read(spec)).map(drop),
        }
    }

    pub(crate) fn presets() -> impl Iterator<Item = &'static Preset> {
        RACE_PRESETS.iter().chain([&TABLET])
    }

    /// The presets' names.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::presets().map(|preset| preset.name)
    }

    /// The keys that the preset `name` takes.
    pub(crate) fn keys_of(name: &str) -> Vec<Key> {
        if name == TABLET.name {
            TabletKeys::declared()
        } else {
            [RaceKeys::declared(), Lengths::declared()].concat()
        }
    }

    /// Every key, with its value.
    pub(crate) fn keys(&self) -> Vec<Key> {
        with_game!(self, game => game.keys())
    }

    /// See [`RuleSet::resolved`].
    pub(crate) fn resolved(&self) -> Spec {
        with_game!(self, game => game.resolved())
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

    /// The same, with a route of the user's own in runs.
    pub(crate) fn in_short(&self) -> Spec {
        let mut spec = self.changes();
        if spec.text("route").is_some() && self.route().name().is_none() {
            spec.set("route", in_runs(self.route().squares()));
        }
        spec
    }

    /// See [`RuleSet::identity`].
    pub(crate) fn identity(&self) -> String {
        with_game!(self, game => game.identity())
    }

    pub(crate) fn route(&self) -> &Route {
        with_game!(self, game => game.route())
    }

    /// See [`RuleSet::birds`].
    pub(crate) fn birds(&self) -> &[Bird] {
        with_game!(self, game => game.birds())
    }

    /// See [`RuleSet::counters_each`].
    pub(crate) fn counters_each(&self) -> Option<u16> {
        with_game!(self, game => game.counters_each())
    }

    /// See [`RuleSet::dead_ends`].
    pub(crate) fn dead_ends(&self) -> Steps {
        with_game!(self, game => game.dead_ends())
    }

    /// The moving dice, then any others.
    pub(crate) fn dice(&self) -> &[Dice] {
        match self {
            Self::Race(race) => std::slice::from_ref(&race.keys.dice),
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

impl From<Race> for Rules {
    fn from(race: Race) -> Self {
        Self::Race(race.into())
    }
}

impl From<Tablet> for Rules {
    fn from(tablet: Tablet) -> Self {
        Self::Tablet(tablet.into())
    }
}
