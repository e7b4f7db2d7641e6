//! The agent that plays from a solved table.

use std::path::PathBuf;

use super::interface::Agent;
use super::policy::Policy;
use crate::error::Result;
use crate::evaluate::SharedEvaluator;
use crate::game::{Action, Game, OBJECTIVES, Objective};
use crate::host::Host;
use crate::options::kind::{Optional, Path};
use crate::options::{Options, Spec, options};
use crate::rng::Stream;
use crate::solve::{Need, Solvable, TableFile};

options! {
    /// The keys of `perfect`.
    pub struct PerfectKeys {
        /// a table from RoyalUr.net to play from, in place of urlab's own
        table: Option<PathBuf> = None, Optional("", Path("a .rgu file")), Always;
        /// what the agent plays for in the tablet game; `counters` needs debt=true
        objective: Objective = Objective::Race, OBJECTIVES, UnlessDefault;
    }
}

#[derive(Clone)]
pub struct Perfect {
    pub table: Option<TableFile>,
    pub objective: Objective,
}

impl Perfect {
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let PerfectKeys { table, objective } = PerfectKeys::read(spec)?;
        Ok(Self { table: table.map(TableFile::new), objective })
    }

    pub fn resolved(&self) -> Spec {
        let table = self.table.as_ref().map(|file| file.path.clone());
        let keys = PerfectKeys { table, objective: self.objective }.keys();
        Spec::of_keys("perfect", keys.into_iter().filter(|key| !key.is_idle()))
    }

    /// A file counts by its content, wherever it is kept. Checking the agent has read it.
    pub fn identity(&self) -> Spec {
        let keys = PerfectKeys { table: None, objective: self.objective };
        let mut spec = Spec::identity_of("perfect", keys.keys());
        let hash = self.table.iter().filter_map(TableFile::hash);
        hash.for_each(|hash| spec.set("table", format_args!("{hash:016x}")));
        spec
    }

    /// What this agent's table takes. Refuses one that cannot be had.
    pub fn need(&self, game: &impl Solvable, host: &Host) -> Result<Need> {
        match &self.table {
            Some(file) => game.import(file, host).map(|(_, need)| need),
            None => game
                .need(self.objective, host)
                .map_err(|error| error.about("the agent `perfect` needs a table")),
        }
    }

    /// This agent's table of all that can follow `from`, solved now if need be.
    pub fn evaluator<G: Solvable>(
        &self,
        game: &G,
        from: &G::State,
        host: &Host,
    ) -> Result<SharedEvaluator<G>> {
        match &self.table {
            Some(file) => game.import(file, host).map(|(table, _)| table),
            None => game.solved_from(self.objective, &[*from], host),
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
