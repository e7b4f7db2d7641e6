//! The `priority` agent: an ordered list of preferences. `front`, `back` and `greedy` are such lists.

use std::fmt;

use super::feature::{FEATURES, Feature, Judge};
use super::{Agent, Objective};
use crate::error::{Error, Result};
use crate::game::{Action, Actions, Game};
use crate::options::{Spec, fold_name, unknown, value};
use crate::rng::Stream;

pub const GREEDY: &str = "capture+rosette";

/// A feature to have as much of as possible, or as little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    pub feature: Feature,
    pub avoid: bool,
}

const FRONT: Preference = Preference { feature: Feature::Front, avoid: false };

impl Preference {
    fn parse(text: &str) -> Result<Self> {
        let name = fold_name(text);
        let (avoid, name) =
            name.strip_prefix("avoid-").map_or((false, &*name), |rest| (true, rest));
        let name = match name {
            "land-safe" => "safe",
            "escape-danger" => "escape",
            other => other,
        };
        let found = FEATURES.iter().find(|known| known.0 == name);
        found
            .map(|&(_, feature, _)| Self { feature, avoid })
            .ok_or_else(|| unknown("preference", name, FEATURES.map(|known| known.0)))
    }
}

impl fmt::Display for Preference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.avoid { "avoid-" } else { "" }, self.feature.name())
    }
}

/// Each preference in turn keeps the actions that suit it best.
#[derive(Clone, Debug, PartialEq)]
pub struct Priority {
    pub preferences: Vec<Preference>,
}

impl Priority {
    /// `fixed` is the list of a named agent; without it the spec's `prefer` is read.
    pub fn from_spec(spec: &Spec, fixed: Option<&str>) -> Result<Self> {
        let read = |text: &str| value::list(text, Preference::parse);
        let listed = match fixed {
            Some(list) => read(list)?,
            None => spec.get("prefer", read)?.ok_or_else(|| {
                Error::input("`priority` needs a list to `prefer`")
                    .with_fix("write priority:prefer=capture+rosette+safe, say")
            })?,
        };
        let mut preferences = Vec::new();
        if Objective::from_spec(spec)? == Objective::Counters {
            preferences.push(Preference { feature: Feature::Counters, avoid: false });
        }
        // Lists that play alike are stored alike: a feature decides nothing the second time.
        for preference in listed {
            if preferences.iter().all(|earlier| earlier.feature != preference.feature) {
                preferences.push(preference);
            }
        }
        // Every list ends with the tie-breaks, which `front` names.
        preferences.pop_if(|last| *last == FRONT);
        Ok(Self { preferences })
    }

    pub fn resolved(&self) -> Spec {
        let mut spec = Spec::named("priority");
        let front = (!self.preferences.contains(&FRONT)).then_some(&FRONT);
        spec.set("prefer", value::join(self.preferences.iter().chain(front)));
        spec
    }
}

impl Judge for Priority {
    fn favourites<G: Game>(&self, game: &G, state: &G::State) -> Actions {
        let mut kept = game.actions(state);
        for &preference in &self.preferences {
            // Wherever it stands, `front` means what it does as a tie-break.
            if preference == FRONT && game.dice().len() > 1 {
                kept = self.keep_best(game, state, kept, |prospect| {
                    Feature::GambleEntry.value(game, state, prospect)
                });
            }
            let sign = if preference.avoid { -1.0 } else { 1.0 };
            kept = self.keep_best(game, state, kept, |prospect| {
                sign * preference.feature.value(game, state, prospect)
            });
        }
        kept
    }
}

impl<G: Game> Agent<G> for Priority {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(self.best(game, state))
    }
}
