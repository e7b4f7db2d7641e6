//! What an agent plays for.

use crate::game::{OBJECTIVES, Objective};
use crate::options::options;

options! {
    /// The keys of agents that can play for either.
    pub struct ObjectiveKeys {
        /// what the agent plays for in the tablet game
        objective: Objective = Objective::Race, OBJECTIVES, Always;
    }
}
