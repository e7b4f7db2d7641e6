//! The `weighted` agent: the action with the highest sum of weight times feature.

use super::feature::{FEATURES, Feature, Judge};
use super::{Agent, Objective};
use crate::error::Result;
use crate::game::{Action, Game};
use crate::rng::Stream;
use crate::spec::{Spec, fold_key, value};

/// The weights when the user gives none.
pub const DEFAULT_WEIGHTS: &str =
    "capture=4,rosette=3,enter=0.5,escape=1,least_risk=4,hold_middle=2";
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
    /// Ties go to the most advanced piece, then to a sure move.
    fn best<G: Game>(&self, game: &G, state: &G::State) -> Action {
        let mut best = ((f64::NEG_INFINITY, 0), Action(0));
        for action in game.actions(state) {
            let prospect = self.prospect(game, state, action);
            let terms =
                self.weights.iter().map(|(f, weight)| weight * f.value(game, state, prospect));
            let rank = (terms.sum(), prospect.moved.from);
            if rank > best.0 {
                best = (rank, action);
            }
        }
        best.1
    }
}

impl<G: Game> Agent<G> for Weighted {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(self.best(game, state))
    }
}
