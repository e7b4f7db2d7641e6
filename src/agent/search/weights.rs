//! The weights of the heuristic, and the tuned ones that stand in for any that the user leaves out.

use crate::error::Result;
use crate::game::Game;
use crate::game::Objective;
use crate::options::kind::{Choice, Kind, Number, Optional};
use crate::options::{Key, Options, Part, Spec, options};
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

const WEIGHT: Optional<Number> = Optional("", Number(-1000.0..=1000.0));

/// The key and help of each weight, in the order of [`Weights`]. `docs/agents.md` defines them.
pub const TERMS: [(&str, &str); 10] = [
    ("progress", "the weight of each step that a piece has come"),
    ("enter", "the weight of a piece that has left the hand"),
    ("bear_off", "the weight of a piece that has been borne off"),
    ("home", "the weight of a piece that can never be hit again"),
    ("haven", "the weight of a piece on a safe square that the opponent has yet to pass"),
    ("hold_middle", "the added weight when that square is the first shared rosette"),
    ("near_rosette", "the weight of a piece's chance to roll onto a rosette"),
    ("overshoot", "the weight of a piece's chance to roll too much to bear off"),
    ("threat", "the weight of the steps that the next roll is expected to cost the opponent"),
    ("tempo", "the weight of being the one to roll"),
];

options! {
    /// What stands in for a weight that is left out.
    pub struct OtherWeights {
        /// the weights that you leave out
        others: Option<f64> = None, Choice("value", &[("tuned", None), ("0", Some(0.0))]), Never;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f64; TERMS.len()]);

/// A game with weights that were found by playing slightly different ones against each other at
/// depth 2 (SPSA). Stored games depend on them.
pub trait Tuned: Game {
    fn tuned(objective: Objective) -> Weights;
}

impl Tuned for Race {
    fn tuned(_: Objective) -> Weights {
        Weights([1.0, 1.5, 2.0, 2.5, 1.5, 6.0, 3.0, -2.0, 0.4, 1.75])
    }
}

impl Tuned for Tablet {
    fn tuned(objective: Objective) -> Weights {
        Weights(match objective {
            Objective::Race => [1.0, 21.0, 1.0, 1.5, 0.0, 2.0, -1.0, -4.5, 1.25, 1.5],
            Objective::Counters => [-0.1, 1.5, 1.6, -1.4, 1.2, 1.6, 2.4, -0.3, 0.06, 0.0],
        })
    }
}

/// The user's weights. `None` stands for the tuned weight of whichever game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GivenWeights([Option<f64>; TERMS.len()]);

impl GivenWeights {
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let mut weights = [OtherWeights::read(spec)?.others; TERMS.len()];
        for (weight, (term, _)) in weights.iter_mut().zip(TERMS) {
            *weight = spec.get(term, |text| WEIGHT.read(text))?.unwrap_or(*weight);
        }
        Ok(Self(weights))
    }

    pub fn declared() -> Vec<Key> {
        [Self::default().keys(), OtherWeights::declared()].concat()
    }

    pub fn keys(&self) -> Vec<Key> {
        let key =
            |((term, help), weight)| Key::new(term, help, &WEIGHT, [&None, weight], Part::Always);
        TERMS.into_iter().zip(&self.0).map(key).collect()
    }

    pub fn or(self, tuned: Weights) -> Weights {
        Weights(std::array::from_fn(|term| self.0[term].unwrap_or(tuned.0[term])))
    }
}
