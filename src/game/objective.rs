//! What a game is played for.

use serde::{Deserialize, Serialize};

use super::internals::Internals;
use crate::error::{Error, Result};
use crate::options::kind::Choice;
use crate::rules::RuleSet;

/// No chance in a solved table is further than this from the truth.
pub const TOLERANCE: f64 = 1e-6;

/// The kind of the key `objective`.
pub const OBJECTIVES: Choice<Objective> =
    Choice("objective", &[("race", Objective::Race), ("counters", Objective::Counters)]);

/// What a finished game is judged by. [`Game::returns`](super::Game::returns) gives its worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// A win is worth 1, and a loss 0.
    #[default]
    Race,
    /// A game is worth the player's lead: their counters less the opponent's.
    Counters,
}

impl Objective {
    pub(crate) const BOTH: [Self; 2] = [Self::Race, Self::Counters];

    pub(crate) fn is_race(&self) -> bool {
        *self == Self::Race
    }

    /// This objective, and then the other.
    pub(crate) fn and_other(self) -> [Self; 2] {
        [self, if self.is_race() { Self::Counters } else { Self::Race }]
    }

    /// What equal players can expect.
    pub(crate) fn even(self) -> f64 {
        if self.is_race() { 0.5 } else { 0.0 }
    }

    /// Refuses counters in a game that has none.
    pub(crate) fn check<S>(self, game: &impl Internals<S>) -> Result<()> {
        if self.is_race() || game.counters_each().is_some() {
            return Ok(());
        }
        Err(Error::input(format!("`{}` has no counters to play for", game.rules()))
            .with_fix("leave `objective` out, or use it under `tablet` only"))
    }

    /// How far the returns in a solved table may be from the truth.
    pub(crate) fn tolerance(self, game: &impl RuleSet) -> f64 {
        if self.is_race() { TOLERANCE } else { TOLERANCE * f64::from(game.lead_scale()) }
    }
}
