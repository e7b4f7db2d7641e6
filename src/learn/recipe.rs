//! How a net is to be trained.

use serde::{Deserialize, Serialize};

use super::net::{MAX_HIDDEN, Shape};
use crate::error::Result;
use crate::game::{OBJECTIVES, Objective};
use crate::options::kind::{Optional, Whole};
use crate::options::{Options, Spec, options};

/// Raise this with any change that makes the same recipe give another net, and make the presets'
/// nets again.
pub const TRAINER_VERSION: u32 = 2;

/// With `training=auto`, the rolls of self-play for each piece. The most in all is less for a net
/// that adapts a preset's than for one that starts from random weights.
const ROLLS_PER_PIECE: u64 = 5_000_000;
const MOST_ROLLS: u64 = 35_000_000;
const MOST_ROLLS_TO_ADAPT: u64 = 16_000_000;

/// The size of the first steps. Many large ones leave some units idle for good, so beyond this many
/// games for each input they shrink in proportion, down to the least.
const FIRST_RATE: f32 = 0.005;
const GAMES_AT_FIRST_RATE: f32 = 9000.0;
const LEAST_FIRST_RATE: f32 = 0.001;

options! {
    /// The keys that say how a net is trained.
    #[derive(Serialize, Deserialize)]
    pub struct Recipe {
        /// the net's hidden units; more are stronger and slower. For counters the default is twice this
        hidden: u16 = 96, Whole(2..=MAX_HIDDEN), Always;
        /// the games of self-play; `auto` takes or adapts a preset's built-in net where one fits
        training: Option<u64> = None, Optional("auto", Whole(1..=1_000_000_000)), Always;
        /// what the agent plays for in the tablet game
        objective: Objective = Objective::Race, OBJECTIVES, UnlessDefault, #[serde(default, skip_serializing_if = "Objective::is_race")];
    }
}

/// Where training ends.
#[derive(Clone, Copy)]
pub enum Budget {
    Games(u64),
    /// These take about as long under any rules, however long their games are.
    Rolls(u64),
}

impl Recipe {
    /// The default for an objective. A lead depends on more than a race does, and takes more units.
    pub fn usual(objective: Objective) -> Self {
        let race = Self::default();
        Self { objective, hidden: race.hidden * if objective.is_race() { 1 } else { 2 }, ..race }
    }

    /// [`Options::read`], with the default `hidden` of its objective.
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let read = Self::read(spec)?;
        let hidden =
            spec.text("hidden").map_or(Self::usual(read.objective).hidden, |_| read.hidden);
        Ok(Self { hidden, ..read })
    }

    /// The shortest spec of the agent that plays by this recipe's net.
    pub fn agent(&self) -> String {
        let usual = Self { objective: Objective::Race, ..Self::usual(self.objective) };
        let [own, usual] = [self, &usual].map(|it| Spec::of_keys("learned", it.keys()));
        own.without(&usual).to_string()
    }

    /// Only such a recipe may use a built-in net.
    pub fn is_usual(&self) -> bool {
        *self == Self::usual(self.objective)
    }

    /// Where training ends, and the size of its first steps.
    pub(super) fn schedule(&self, shape: Shape, adapts: bool) -> (Budget, f32) {
        let Some(games) = self.training else {
            let most = if adapts { MOST_ROLLS_TO_ADAPT } else { MOST_ROLLS };
            return (
                Budget::Rolls(most.min(ROLLS_PER_PIECE * u64::from(shape.pieces))),
                FIRST_RATE,
            );
        };
        let rate = FIRST_RATE * GAMES_AT_FIRST_RATE * f32::from(shape.inputs) / games as f32;
        (Budget::Games(games), rate.clamp(LEAST_FIRST_RATE, FIRST_RATE))
    }
}
