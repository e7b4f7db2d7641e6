//! The weights of the evaluation, and the tuned ones that stand in when the user gives none.

use crate::agent::Objective;
use crate::error::Result;
use crate::rules::Rules;
use crate::spec::{Spec, value};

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

impl Weights {
    /// The user's weights, if any is given. The others are then 0, as in `weighted`.
    pub fn from_spec(spec: &Spec) -> Result<Option<Self>> {
        let mut weights = [0.0; TERMS.len()];
        for (weight, term) in weights.iter_mut().zip(TERMS) {
            let given = spec.get(term, |text| value::number(text, -MAX_WEIGHT..=MAX_WEIGHT))?;
            *weight = given.unwrap_or(0.0);
        }
        Ok(TERMS.iter().any(|term| spec.text(term).is_some()).then_some(Self(weights)))
    }

    pub fn tuned(rules: &Rules, objective: Objective) -> Self {
        match (rules, objective) {
            (Rules::Race(_), _) => RACE,
            (Rules::Tablet(_), Objective::Race) => TABLET_RACE,
            (Rules::Tablet(_), Objective::Counters) => TABLET_COUNTERS,
        }
    }

    /// Writes the weights that are not 0, and `progress` always, since none would mean the tuned.
    pub fn write(&self, spec: &mut Spec) {
        let all = TERMS.into_iter().zip(self.0);
        all.filter(|&(term, weight)| weight != 0.0 || term == TERMS[0])
            .for_each(|(term, weight)| spec.set(term, weight));
    }
}
