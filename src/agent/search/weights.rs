//! The weights of the evaluation, and the tuned ones that stand in for any that the user leaves out.

use crate::agent::Objective;
use crate::error::Result;
use crate::options::{Spec, value};
use crate::rules::Rules;

const MAX_WEIGHT: f64 = 1000.0;

/// The options that are weights, in the order of [`Weights`]. `docs/search.md` defines them.
pub const TERMS: [&str; 10] = [
    "progress",
    "enter",
    "bear_off",
    "home",
    "haven",
    "hold_middle",
    "near_rosette",
    "overshoot",
    "threat",
    "tempo",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f64; TERMS.len()]);

// Found by playing slightly different weights against each other at depth 2 (SPSA), in `finkel`
// and in `tablet`. Stored games depend on them.
const RACE: Weights = Weights([1.0, 1.5, 2.0, 2.5, 1.5, 6.0, 3.0, -2.0, 0.4, 1.75]);
const TABLET_RACE: Weights = Weights([1.0, 21.0, 1.0, 1.5, 0.0, 2.0, -1.0, -4.5, 1.25, 1.5]);
const TABLET_COUNTERS: Weights = Weights([-0.1, 1.5, 1.6, -1.4, 1.2, 1.6, 2.4, -0.3, 0.06, 0.0]);

/// The user's weights. `None` stands for the tuned weight of whichever game is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Given([Option<f64>; TERMS.len()]);

impl Given {
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let read = |text: &str| value::number(text, -MAX_WEIGHT..=MAX_WEIGHT);
        let others = spec.get("others", |text| {
            value::choice("value", text, &[("tuned", None), ("0", Some(0.0))])
        })?;
        let mut weights = [others.flatten(); TERMS.len()];
        for (weight, term) in weights.iter_mut().zip(TERMS) {
            *weight = spec.get(term, read)?.or(*weight);
        }
        Ok(Self(weights))
    }

    pub fn or(self, tuned: Weights) -> Weights {
        Weights(std::array::from_fn(|term| self.0[term].unwrap_or(tuned.0[term])))
    }

    pub fn write(self, spec: &mut Spec) {
        let given =
            TERMS.into_iter().zip(self.0).filter_map(|(term, weight)| Some((term, weight?)));
        given.for_each(|(term, weight)| spec.set(term, weight));
    }
}

impl Weights {
    pub fn tuned(rules: &Rules, objective: Objective) -> Self {
        match (rules, objective) {
            (Rules::Race(_), _) => RACE,
            (Rules::Tablet(_), Objective::Race) => TABLET_RACE,
            (Rules::Tablet(_), Objective::Counters) => TABLET_COUNTERS,
        }
    }
}
