//! The `weighted` agent: the action with the highest sum of weight times feature.

use super::feature::{FEATURES, Feature, FeatureAgent};
use super::interface::Agent;
use super::objective::ObjectiveKeys;
use super::policy::Policy;
use crate::error::Result;
use crate::game::Objective;
use crate::game::{Action, Actions, Game};
use crate::options::kind::{Flag, Kind, Number, Optional};
use crate::options::{Key, Options, Part, Spec, fold_key, options};
use crate::rng::Stream;

const WEIGHT: Number = Number(-1e6..=1e6);
/// The weights when the user gives none.
const DEFAULT_WEIGHTS: [(Feature, f64); 6] = [
    (Feature::Capture, 4.0),
    (Feature::Rosette, 3.0),
    (Feature::Enter, 1.5),
    (Feature::Escape, 1.0),
    (Feature::LeastRisk, 4.0),
    (Feature::HoldMiddle, 2.0),
];
/// The weight of a counter under `objective=counters`, unless one is given.
const COUNTER_WEIGHT: f64 = 4.0;

options! {
    /// What becomes of the weights that are not given.
    pub struct DefaultsKeys {
        /// whether the weights that you leave out keep their defaults; if false, they are 0
        defaults: Option<bool> = None, Optional("", Flag), Never;
    }
}

fn default_weight(feature: Feature) -> f64 {
    DEFAULT_WEIGHTS.iter().find(|known| known.0 == feature).map_or(0.0, |known| known.1)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weighted {
    /// The weights that are not 0, in the order of [`FEATURES`].
    pub weights: Vec<(Feature, f64)>,
}

impl Weighted {
    /// A key for each feature.
    pub fn declared() -> Vec<Key> {
        let key = |(name, feature, help)| {
            let name = match feature {
                Feature::BearOff => "bear_off",
                Feature::LeastRisk => "least_risk",
                Feature::HoldMiddle => "hold_middle",
                Feature::GambleEntry => "gamble_entry",
                _ => name,
            };
            Key::new(name, help, &WEIGHT, [&default_weight(feature); 2], Part::Always)
        };
        FEATURES.map(key).into()
    }

    /// Whether adding `keys` to `spec` would turn its other weights from their defaults to 0.
    pub fn would_lose_defaults<'a>(spec: &Spec, keys: impl Iterator<Item = &'a str>) -> bool {
        let settles_them =
            |key: &str| key == "defaults" || FEATURES.iter().any(|f| fold_key(f.0) == key);
        let added: Vec<_> = keys.filter(|key| settles_them(key)).collect();
        spec.name == "weighted"
            && !spec.options.iter().any(|(key, _)| settles_them(key))
            && !added.is_empty()
            && !added.contains(&"defaults")
    }

    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let given = FEATURES.map(|(name, ..)| spec.get(&fold_key(name), |text| WEIGHT.read(text)));
        let given = given.into_iter().collect::<Result<Vec<_>>>()?;
        let is_bare = given.iter().all(Option::is_none);
        let keeps_defaults = DefaultsKeys::read(spec)?.defaults.unwrap_or(is_bare);
        let for_counters = ObjectiveKeys::read(spec)?.objective == Objective::Counters;
        let left_out = |feature| match feature {
            Feature::Counters if for_counters => COUNTER_WEIGHT,
            _ if keeps_defaults => default_weight(feature),
            _ => 0.0,
        };
        let weights = FEATURES.iter().zip(given).map(|(f, w)| (f.1, w.unwrap_or(left_out(f.1))));
        Ok(Self { weights: weights.filter(|&(_, weight)| weight != 0.0).collect() })
    }

    pub fn resolved(&self) -> Spec {
        let mut spec = Spec::named("weighted");
        self.weights.iter().for_each(|(feature, weight)| spec.set(feature.name(), weight));
        if self.weights.is_empty() {
            // A bare `weighted` would mean the default weights.
            spec.set("front", 0);
        }
        spec
    }
}

impl FeatureAgent for Weighted {
    fn favourites<G: Game>(&self, game: &G, state: &G::State) -> Actions {
        self.keep_best(game, state, game.actions(state), |prospect| {
            self.weights
                .iter()
                .map(|(feature, weight)| weight * feature.value(game, state, prospect))
                .sum()
        })
    }
}

impl<G: Game> Agent<G> for Weighted {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(self.best(game, state))
    }

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        Ok(Some(self.stated(game, state)))
    }
}
