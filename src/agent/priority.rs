//! The `priority` agent: an ordered list of preferences. `front`, `back` and `greedy` are such lists.

use super::feature::{FEATURES, Feature, FeatureAgent};
use super::interface::Agent;
use super::objective::ObjectiveKeys;
use super::policy::Policy;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::game::{Action, Actions, Game};
use crate::options::kind::{Choice, Kind, List, Optional};
use crate::options::{Options, Spec, fold_name, options, unknown};
use crate::rng::Stream;

/// A feature to have as much of as possible, or as little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    pub feature: Feature,
    pub avoid: bool,
}

const FRONT: Preference = Preference { feature: Feature::Front, avoid: false };

struct FeatureName;

impl Kind for FeatureName {
    type Value = Preference;

    fn read(&self, text: &str) -> Result<Preference> {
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
            .map(|&(_, feature, _)| Preference { feature, avoid })
            .ok_or_else(|| unknown("preference", name, FEATURES.map(|known| known.0)))
    }

    fn write(&self, preference: &Preference) -> String {
        format!("{}{}", if preference.avoid { "avoid-" } else { "" }, preference.feature.name())
    }

    fn takes(&self) -> String {
        "features, each perhaps reversed as avoid-FEATURE".to_owned()
    }
}

/// How one of the moves that suit all preferences equally is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Front,
    Random,
}

const TIES: [(&str, Ties); 2] = [("front", Ties::Front), ("random", Ties::Random)];

options! {
    /// The keys of `priority`.
    pub struct PriorityKeys {
        /// what it prefers, the most important first
        prefer: Option<Vec<Preference>> = None, Optional("", List(FeatureName)), Always;
        /// among the moves that are left: the most advanced piece, or each with the same chance
        ties: Ties = Ties::Front, Choice("way to break ties", &TIES), UnlessDefault;
    }
}

/// Each preference in turn keeps the actions that suit it best.
#[derive(Clone, Debug, PartialEq)]
pub struct Priority {
    pub preferences: Vec<Preference>,
    pub ties: Ties,
}

impl Priority {
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let listed = PriorityKeys::read(spec)?.prefer.ok_or_else(|| {
            Error::input("`priority` needs a list to `prefer`")
                .with_fix("write priority:prefer=capture+rosette+safe, for example")
        })?;
        Self::new(listed, spec)
    }

    /// An agent with a name of its own, which stands for `list`.
    pub fn named(list: &str, spec: &Spec) -> Result<Self> {
        Self::new(List(FeatureName).read(list)?, spec)
    }

    fn new(listed: Vec<Preference>, spec: &Spec) -> Result<Self> {
        let mut preferences = Vec::new();
        if ObjectiveKeys::read(spec)?.objective == Objective::Counters {
            preferences.push(Preference { feature: Feature::Counters, avoid: false });
        }
        // Lists that play alike are stored alike: a feature listed twice counts once.
        for preference in listed {
            if preferences.iter().all(|earlier| earlier.feature != preference.feature) {
                preferences.push(preference);
            }
        }
        let ties = PriorityKeys::read(spec)?.ties;
        // The usual tie-breaks are what `front` names.
        preferences.pop_if(|last| *last == FRONT && ties == Ties::Front);
        Ok(Self { preferences, ties })
    }

    pub fn resolved(&self) -> Spec {
        let adds_front = self.ties == Ties::Front && !self.preferences.contains(&FRONT);
        let prefer = self.preferences.iter().copied().chain(adds_front.then_some(FRONT)).collect();
        Spec::identity_of("priority", PriorityKeys { prefer: Some(prefer), ties: self.ties }.keys())
    }
}

impl FeatureAgent for Priority {
    fn favourites<G: Game>(&self, game: &G, state: &G::State) -> Actions {
        let mut kept = game.actions(state);
        for &preference in &self.preferences {
            // Wherever it stands, `front` means what it does as a tie-break.
            if preference == FRONT && G::CONVERTS {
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
    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
        Ok(match self.ties {
            Ties::Front => self.best(game, state),
            Ties::Random => self.favourites(game, state).pick_by_lot(G::FEW_ACTIONS, stream),
        })
    }

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        if self.ties == Ties::Front {
            return Ok(Some(self.stated(game, state)));
        }
        let left = self.favourites(game, state);
        let chance = |action| f64::from(left.contains(action)) / left.len() as f64;
        Ok(Some(Policy::new(game.actions(state), chance)))
    }
}
