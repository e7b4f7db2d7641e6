//! The agent that plays from a solved table.

use std::path::PathBuf;

use super::interface::Agent;
use super::policy::Policy;
use crate::error::Result;
use crate::evaluate::SharedEvaluator;
use crate::game::{Action, Game, Seat};
use crate::monitor::Monitor;
use crate::options::kind::{Optional, Path};
use crate::options::{Spec, options};
use crate::rng::Stream;
use crate::solve::{self, Need, Solvable};

options! {
    /// The keys of `perfect`.
    pub struct Perfect {
        /// a table from RoyalUr.net to play from, in place of urlab's own
        table: Option<PathBuf> = None, Optional("", Path("a .rgu file")), Always;
    }
}

impl Perfect {
    /// A file counts by its content, wherever it is kept.
    pub fn identity(&self) -> Spec {
        let mut spec = Spec::named("perfect");
        // A file that cannot be read is refused before any game is played.
        let hash = self.table.iter().map(|file| solve::rgu_hash(file).unwrap_or(0));
        hash.for_each(|hash| spec.set("table", format_args!("{hash:016x}")));
        spec
    }

    /// What this agent's table takes. Refuses one that cannot be had.
    pub fn need(&self, game: &impl Solvable) -> Result<Need> {
        match &self.table {
            Some(file) => game.import(file).map(|(_, need)| need),
            None => game.need().map_err(|error| error.about("the agent `perfect` needs a table")),
        }
    }

    /// This agent's table, solved now if need be.
    pub fn evaluator<G: Solvable>(
        &self,
        game: &G,
        monitor: &Monitor,
    ) -> Result<SharedEvaluator<G>> {
        self.evaluator_from(game, &game.start(Seat::A), monitor)
    }

    /// The same, for only the positions that can follow from one.
    pub fn evaluator_from<G: Solvable>(
        &self,
        game: &G,
        from: &G::State,
        monitor: &Monitor,
    ) -> Result<SharedEvaluator<G>> {
        match &self.table {
            Some(file) => game.import(file).map(|(table, _)| table),
            None => game.solved_from(&[*from], monitor),
        }
    }
}

/// Takes the action that an evaluator likes best, with no search.
pub struct BestAction<G>(pub SharedEvaluator<G>);

impl<G: Game> Agent<G> for BestAction<G> {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(self.0.best_action(game, state).1)
    }

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        Ok(Some(Policy::certain(game.actions(state), self.0.best_action(game, state).1)))
    }
}
