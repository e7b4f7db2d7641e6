//! What an agent plays for.

use crate::game::Objective;
use crate::options::kind::Choice;
use crate::options::options;

const OBJECTIVES: [(&str, Objective); 2] =
    [("race", Objective::Race), ("counters", Objective::Counters)];

options! {
    /// The keys of agents that can play for either.
    pub struct ObjectiveKeys {
        /// what the agent plays for in the tablet game
        objective: Objective = Objective::Race, Choice("objective", &OBJECTIVES), Always;
    }
}
