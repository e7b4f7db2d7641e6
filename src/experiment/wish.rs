//! What a search is asked to find.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::place::Place;

pub const MAX_KEEP: usize = 100;
pub const MAX_EFFORT: f64 = 10_000.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wish {
    /// The measure that ranks the candidates.
    pub objective: String,
    pub aim: Aim,
    pub require: Vec<Requirement>,
    /// The length of the shortlist.
    pub keep: usize,
    /// The budget, as a multiple of the usual one.
    pub effort: f64,
    /// Where each measure was named.
    #[serde(skip)]
    pub places: HashMap<String, Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Maximise,
    Minimise,
    Nearest(f64),
}

/// Both limits count as met.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Requirement {
    pub measure: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Wish {
    pub fn new(objective: &str, aim: Aim) -> Self {
        let (objective, places) = (objective.to_owned(), HashMap::new());
        Self { objective, aim, require: Vec::new(), keep: 10, effort: 1.0, places }
    }

    /// Each measure that it names, once. The objective is the first.
    pub fn measures(&self) -> Vec<&str> {
        let required = self.require.iter().map(|one| one.measure.as_str());
        [&*self.objective].into_iter().chain(required.filter(|it| *it != self.objective)).collect()
    }

    /// Each requirement, after the place of its measure in [`Self::measures`].
    pub fn requirements(&self) -> impl Iterator<Item = (usize, &Requirement)> {
        self.require.iter().scan(0, |last, one| {
            let is_objective = one.measure == self.objective;
            *last += usize::from(!is_objective);
            Some((if is_objective { 0 } else { *last }, one))
        })
    }
}

impl Aim {
    /// The worst and the best score of the values from `low` to `high`. Higher is better.
    pub fn scores(self, [low, high]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Maximise => [low, high],
            Self::Minimise => [-high, -low],
            Self::Nearest(target) => {
                [(low - target).min(target - high), -(target.clamp(low, high) - target).abs()]
            }
        }
    }
}

impl Requirement {
    /// How far the nearest of the values from `low` to `high` is past a limit. It is 0 or less if
    /// any of them meets the requirement.
    pub fn excess(&self, [low, high]: [f64; 2]) -> f64 {
        let over = self.max.map_or(f64::MIN, |max| low - max);
        self.min.map_or(over, |min| over.max(min - high))
    }

    /// Whether all the values from `low` to `high` meet it.
    pub fn holds(&self, [low, high]: [f64; 2]) -> bool {
        self.excess([high, low]) <= 0.0
    }
}
