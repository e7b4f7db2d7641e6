//! The agents that look ahead, written once for every game and every evaluator.

mod expectimax;
mod heuristic;
mod mcts;
#[cfg(test)]
mod tests;
mod transpositions;
mod weights;

use std::sync::Arc;

pub use self::expectimax::{Expectimax, ExpectimaxKeys};
use self::heuristic::Heuristic;
use self::mcts::Mcts;
pub use self::mcts::MctsKeys;
use self::weights::GivenWeights;
pub use self::weights::Tuned;
use super::interface::{Agent, Maker};
use super::objective::ObjectiveKeys;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::options::{Key, Options, Spec};

#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    Expectimax(ExpectimaxKeys),
    Mcts(MctsKeys),
}

/// `expectimax` or `mcts`, judging positions by hand-made weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    method: Method,
    goal: ObjectiveKeys,
    weights: GivenWeights,
}

impl Search {
    pub fn new(method: Method, spec: &Spec) -> Result<Self> {
        Ok(Self { method, goal: Options::read(spec)?, weights: GivenWeights::from_spec(spec)? })
    }

    /// The keys that both methods have.
    pub fn shared_keys() -> Vec<Key> {
        [ObjectiveKeys::declared(), GivenWeights::declared()].concat()
    }

    /// Whether its choices follow from the position alone.
    pub fn is_deterministic(&self) -> bool {
        matches!(self.method, Method::Expectimax(_))
    }

    pub fn name(&self) -> &'static str {
        match self.method {
            Method::Expectimax(_) => "expectimax",
            Method::Mcts(_) => "mcts",
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        let own = match &self.method {
            Method::Expectimax(keys) => keys.keys(),
            Method::Mcts(keys) => keys.keys(),
        };
        [own, self.goal.keys(), self.weights.keys()].concat()
    }

    pub fn prepare<G: Tuned>(self, game: &G, monitor: &Monitor) -> Maker<G> {
        let (game, monitor, objective) = (game.clone(), monitor.clone(), self.goal.objective);
        let weights = self.weights.or(G::tuned(objective));
        Arc::new(move || -> Box<dyn Agent<G>> {
            let heuristic = Arc::new(Heuristic::new(&game, objective, weights));
            match &self.method {
                Method::Expectimax(keys) => {
                    Box::new(Expectimax::new(&game, keys.depth, heuristic, &monitor))
                }
                Method::Mcts(keys) => Box::new(Mcts::new(keys.clone(), heuristic, &monitor)),
            }
        })
    }
}
