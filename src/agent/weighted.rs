//! The `weighted` agent: the action with the highest sum of weight times feature.

use super::feature::{FEATURES, Feature, Judge};
use super::{Agent, Objective};
use crate::error::Result;
use crate::game::{Action, Actions, Game};
use crate::options::{Spec, fold_key, value};
use crate::rng::Stream;

/// The weights when the user gives none.
pub const DEFAULT_WEIGHTS: &str =
    "capture=4,rosette=3,enter=1.5,escape=1,least_risk=4,hold_middle=2";
/// The weight of a counter under `objective=counters`, unless one is given.
const COUNTER_WEIGHT: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Weighted {
    /// The weights that are not 0, in the order of [`FEATURES`].
    pub weights: Vec<(Feature, f64)>,
}

impl Weighted {
    pub fn keys() -> Vec<String> {
        FEATURES.iter().map(|feature| fold_key(feature.0)).collect()
    }

    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let keys = Self::keys();
        let mut given = spec.clone();
        if keys.iter().all(|key| spec.text(key).is_none()) {
            given = Spec::parse(&format!("weighted:{DEFAULT_WEIGHTS}"))?;
        }
        if Objective::from_spec(spec)? == Objective::Counters && given.text("counters").is_none() {
            given.set("counters", COUNTER_WEIGHT);
        }
        let mut weights = Vec::new();
        for (key, (_, feature, _)) in keys.iter().zip(FEATURES) {
            let weight = given.get(key, |text| value::number(text, -1e6..=1e6))?;
            weights.extend(weight.filter(|&weight| weight != 0.0).map(|weight| (feature, weight)));
        }
        Ok(Self { weights })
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

impl Judge for Weighted {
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
}
