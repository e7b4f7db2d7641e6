//! The [`Agent`] trait.

use std::sync::Arc;

use super::policy::Policy;
use crate::error::Result;
use crate::game::{Action, Game, Seat};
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

    /// The chance with which [`Agent::choose`] takes each action, if the agent can say so from the
    /// state alone. Exact values need this; simulation does not.
    ///
    /// # Errors
    /// As for [`Agent::choose`].
    fn policy(&mut self, _game: &G, _state: &G::State) -> Result<Option<Policy>> {
        Ok(None)
    }
}

/// Makes a player for each worker.
pub type Maker<G> = Arc<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>;

pub fn maker<G: Game, A: Agent<G> + 'static>(
    make: impl Fn() -> A + Send + Sync + 'static,
) -> Maker<G> {
    Arc::new(move || Box::new(make()))
}
