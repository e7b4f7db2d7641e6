//! The agent that plays from a solved table.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use super::Agent;
use crate::error::{Error, Result};
use crate::game::race::RaceState;
use crate::game::{Action, Game};
use crate::options::Spec;
use crate::rng::Stream;
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::solve::{self, Table};

#[derive(Clone, Debug)]
pub struct Perfect {
    /// A `.rgu` file to play from, in place of our own table.
    pub file: Option<PathBuf>,
}

impl Perfect {
    /// Reads the spec, refusing unknown keys. `noise` is read by the caller.
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        spec.allow_only(&["table", "noise"])?;
        let file = spec.get("table", |path| {
            std::path::absolute(path).map_err(|_| {
                Error::input("no file is named").with_fix("name a .rgu file, or leave `table` out")
            })
        })?;
        Ok(Self { file })
    }

    /// Every option but `noise`, with its value. It parses back to the same agent.
    pub fn resolved(&self) -> Spec {
        let mut spec = Spec::named("perfect");
        self.file.iter().for_each(|file| spec.set("table", file.display()));
        spec
    }

    /// What seeds derive from: a file's content, wherever it is kept.
    pub fn identity(&self) -> Spec {
        let mut spec = Spec::named("perfect");
        // A file that cannot be read is refused before any game is played.
        let hash = self.file.iter().map(|file| solve::rgu_hash(file).unwrap_or(0));
        hash.for_each(|hash| spec.set("table", format_args!("{hash:016x}")));
        spec
    }

    /// Refuses rules that this agent cannot play.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        match rules {
            Rules::Race(_) => Ok(()),
            Rules::Tablet(_) => Err(Error::input(format!(
                "the agent `perfect` cannot play `{rules}`: only race games can be solved"
            ))
            .with_fix("use `expectimax` or `mcts` for strong play in the tablet game")),
        }
    }

    /// This agent's table, solved now if need be.
    pub fn table(&self, race: &Race) -> Result<Arc<Table>> {
        self.file.as_ref().map_or_else(|| solve::table(race), |file| solve::rgu(file, race))
    }
}

struct Player(Arc<Table>);

impl Agent<Race> for Player {
    fn choose(&mut self, race: &Race, state: &RaceState, _: &mut Stream) -> Result<Action> {
        Ok(solve::best(self.0.moves(race, state)).map_or(Action(0), |(_, action)| action))
    }
}

/// A player of the table's best moves, if `G` is the race game.
pub fn player<G: Game>(table: &Arc<Table>) -> Option<Box<dyn Agent<G>>> {
    let player: Box<dyn Agent<Race>> = Box::new(Player(Arc::clone(table)));
    (Box::new(player) as Box<dyn Any>).downcast().ok().map(|player| *player)
}
