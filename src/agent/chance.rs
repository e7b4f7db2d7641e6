//! Play that leaves choices to chance: `random`, and any agent with `noise`.

use super::interface::{Agent, NewGame};
use super::policy::Policy;
use crate::error::Result;
use crate::game::{Action, Game};
use crate::options::kind::Chance;
use crate::options::options;
use crate::options::value::Fraction;
use crate::rng::Stream;

/// The number of values that a word of a stream can have.
const WORDS: f64 = (1_u64 << 32) as f64;

options! {
    /// The keys that every agent has.
    pub struct NoiseKeys {
        /// the chance of a random move at each choice
        noise: Fraction = Fraction::new(0, 1), Chance, UnlessDefault;
    }
}

impl NoiseKeys {
    /// With noise, a choice is random when the stream's next word is below this.
    pub fn threshold(&self) -> Option<u32> {
        (self.noise.numerator > 0).then(|| (self.noise.as_f64() * WORDS) as u32)
    }
}

/// Each legal action is equally likely.
pub struct Random;

impl<G: Game> Agent<G> for Random {
    #[inline]
    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
        Ok(game.actions(state).pick_by_lot(G::FEW_ACTIONS, stream))
    }

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        Ok(Some(Policy::uniform(game.actions(state))))
    }
}

/// Plays at random when the stream's next word is below `threshold`, and else as `agent` does.
pub struct Noisy<G> {
    pub agent: Box<dyn Agent<G>>,
    pub threshold: u32,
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

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        let noise = f64::from(self.threshold) / WORDS;
        Ok(self.agent.policy(game, state)?.map(|policy| policy.with_noise(noise)))
    }
}
