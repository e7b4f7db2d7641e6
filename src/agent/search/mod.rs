//! The agents that look ahead, written once for every [`Game`].

mod evaluation;
mod expectimax;
mod mcts;
mod memory;
#[cfg(test)]
mod tests;
mod weights;

use self::evaluation::Evaluation;
use self::expectimax::Expectimax;
use self::mcts::{Budget, Mcts};
use self::weights::{Given, TERMS, Weights};
use super::{Agent, OBJECTIVES, Objective};
use crate::error::Result;
use crate::game::Game;
use crate::options::{Spec, value};
use crate::rules::Rules;

const DEFAULT_DEPTH: u8 = 3;
const DEFAULT_BUDGET: Budget = Budget { playouts: 300, exploration: 0.3, horizon: 0 };
const MAX_DEPTH: u8 = 12;
const MAX_PLAYOUTS: u32 = 1_000_000;
const MAX_HORIZON: u32 = 10_000;

const OBJECTIVE: (&str, &str) = ("objective=race", "`counters` plays for the purse in `tablet`");
const WEIGHTS: (&str, &str) = (
    "WEIGHT=tuned",
    "progress, enter, bear_off, home, haven, hold_middle, near_rosette, overshoot, threat and \
     tempo judge a position; see docs/search.md",
);
const OTHERS: (&str, &str) = ("others=tuned", "`0` leaves only the weights that you give");

/// Each agent's name, what it does, and its options with their defaults.
pub type Manual =
    &'static [(&'static str, &'static str, &'static [(&'static str, &'static str)])];

pub const MANUAL: Manual = &[
    (
        "expectimax",
        "looks at every roll and reply, some rolls ahead",
        &[
            ("depth=3", "the rolls to look at, counting the one in hand"),
            OBJECTIVE,
            WEIGHTS,
            OTHERS,
        ],
    ),
    (
        "mcts",
        "Monte Carlo tree search: looks furthest along the likeliest and best lines",
        &[
            ("playouts=300", "the lines to try for each choice"),
            ("exploration=0.3", "how much to try actions that look worse"),
            ("horizon=0", "the rolls that a line is played on beyond the tree before it is judged"),
            OBJECTIVE,
            WEIGHTS,
            OTHERS,
        ],
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Expectimax { depth: u8 },
    Mcts(Budget),
}

/// The options of `expectimax` or `mcts`.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    method: Method,
    objective: Objective,
    weights: Given,
}

impl Search {
    /// Reads the spec, refusing unknown keys. `noise` is allowed, and is read by the caller.
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let allow = |keys: &[&str]| {
            spec.allow_only(&[keys, &["objective", "others", "noise"], &TERMS].concat())
        };
        let method = if spec.name == "mcts" {
            allow(&["playouts", "exploration", "horizon"])?;
            let playouts = spec.get("playouts", |text| value::whole(text, 1..=MAX_PLAYOUTS))?;
            let exploration = spec.get("exploration", |text| value::number(text, 0.0..=100.0))?;
            let horizon = spec.get("horizon", |text| value::whole(text, 0..=MAX_HORIZON))?;
            Method::Mcts(Budget {
                playouts: playouts.unwrap_or(DEFAULT_BUDGET.playouts),
                exploration: exploration.unwrap_or(DEFAULT_BUDGET.exploration),
                horizon: horizon.unwrap_or(DEFAULT_BUDGET.horizon),
            })
        } else {
            allow(&["depth"])?;
            let depth = spec.get("depth", |text| value::whole(text, 1..=MAX_DEPTH))?;
            Method::Expectimax { depth: depth.unwrap_or(DEFAULT_DEPTH) }
        };
        let objective = Objective::from_spec(spec)?;
        Ok(Self { method, objective, weights: Given::from_spec(spec)? })
    }

    /// Every option but `noise` and tuned weights, with its value. It parses back to the same agent.
    pub fn resolved(&self) -> Spec {
        let mut spec;
        match self.method {
            Method::Expectimax { depth } => {
                spec = Spec::named("expectimax");
                spec.set("depth", depth);
            }
            Method::Mcts(Budget { playouts, exploration, horizon }) => {
                spec = Spec::named("mcts");
                spec.set("playouts", playouts);
                spec.set("exploration", exploration);
                spec.set("horizon", horizon);
            }
        }
        spec.set("objective", value::name_of(&self.objective, &OBJECTIVES));
        self.weights.write(&mut spec);
        spec
    }

    /// What seeds derive from. Every option bears on play.
    pub fn identity(&self) -> Spec {
        self.resolved()
    }

    /// Any rules will do; the caller refuses `objective=counters` where there are none.
    pub fn check(&self, _rules: &Rules) -> Result<()> {
        Ok(())
    }

    /// A player for one worker.
    pub fn build<G: Game>(&self, game: &G, rules: &Rules) -> Result<Box<dyn Agent<G>>> {
        let weights = self.weights.or(Weights::tuned(rules, self.objective));
        let evaluation = Evaluation::new(game, rules, self.objective, weights);
        Ok(match self.method {
            Method::Expectimax { depth } => Box::new(Expectimax::new(game, depth, evaluation)),
            Method::Mcts(budget) => Box::new(Mcts::new(budget, evaluation)),
        })
    }
}
