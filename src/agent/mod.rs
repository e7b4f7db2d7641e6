//! The policies that choose moves.

pub mod external;
pub mod feature;
pub mod perfect;
pub mod priority;
pub mod search;
pub mod spec;
#[cfg(test)]
mod tests;
pub mod weighted;

use crate::error::Result;
use crate::game::{Action, Game, Seat};
use crate::options::{Spec, value};
use crate::rng::Stream;

/// What an agent is told before each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewGame {
    /// The game's number in its matchup, from 1.
    pub number: u64,
    /// The agent's seat.
    pub seat: Seat,
    /// A seed of this game and seat, for an agent with a generator of its own. It is below 2⁵³, so
    /// that any JSON reader holds it exactly.
    pub seed: u64,
}

/// A player of the game `G`.
///
/// Each worker thread has an agent of its own. For games to replay the same, a choice may depend
/// only on what happened since [`Agent::begin`], and on the random numbers handed in.
pub trait Agent<G: Game> {
    /// Called before each game.
    ///
    /// # Errors
    /// Any error stops the run.
    fn begin(&mut self, _game: &G, _new: NewGame) -> Result<()> {
        Ok(())
    }

    /// Chooses among [`Game::actions`]. It is called only when there are two or more.
    ///
    /// # Errors
    /// Any error stops the run, as does an action that is not legal.
    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action>;
}

/// What an agent plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Race,
    Counters,
}

pub const OBJECTIVES: [(&str, Objective); 2] =
    [("race", Objective::Race), ("counters", Objective::Counters)];

impl Objective {
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let given = spec.get("objective", |text| value::choice("objective", text, &OBJECTIVES))?;
        Ok(given.unwrap_or(Self::Race))
    }
}

/// Each legal action is equally likely.
struct Random;

impl<G: Game> Agent<G> for Random {
    #[inline]
    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
        Ok(game.actions(state).pick_by_lot::<G>(stream))
    }
}

/// Plays at random when the stream's next word is below `threshold`, and else as `agent` does.
struct Noisy<G> {
    agent: Box<dyn Agent<G>>,
    threshold: u32,
}

impl<G: Game> Agent<G> for Noisy<G> {
    fn begin(&mut self, game: &G, new: NewGame) -> Result<()> {
        self.agent.begin(game, new)
    }

    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
        if stream.word() < self.threshold {
            Random.choose(game, state, stream)
        } else {
            self.agent.choose(game, state, stream)
        }
    }
}
