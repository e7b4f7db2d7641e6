//! Exact values, whatever the game.

use std::path::Path;

use super::Need;
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::game::{Action, Game, Seat};
use crate::monitor::Monitor;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// A game that can be asked for its solved table.
pub trait Solvable: Game {
    /// What the table of the whole game takes. Refuses rules that cannot be solved here.
    fn need(&self) -> Result<Need>;

    /// The table of the whole game, solved now if it is not in the cache.
    fn solved(&self, monitor: &Monitor) -> Result<SharedEvaluator<Self>>;

    /// The table in a `.rgu` file. Refuses one that is damaged, or is for other rules.
    fn import(&self, file: &Path) -> Result<(SharedEvaluator<Self>, Need)>;
}

impl Solvable for Race {
    fn need(&self) -> Result<Need> {
        super::need(self)
    }

    fn solved(&self, monitor: &Monitor) -> Result<SharedEvaluator<Self>> {
        Ok(super::table(self, monitor)?)
    }

    fn import(&self, file: &Path) -> Result<(SharedEvaluator<Self>, Need)> {
        let table = super::rgu(file, self)?;
        let need = table.need();
        Ok((table, need))
    }
}

fn tablet_is_unsolved<T>() -> Result<T> {
    Err(Error::input("only race games can be solved, and `tablet` is not one")
        .with_fix("choose rules such as `finkel`, or use `expectimax` or `mcts` for strong play"))
}

impl Solvable for Tablet {
    fn need(&self) -> Result<Need> {
        tablet_is_unsolved()
    }

    fn solved(&self, _: &Monitor) -> Result<SharedEvaluator<Self>> {
        tablet_is_unsolved()
    }

    fn import(&self, _: &Path) -> Result<(SharedEvaluator<Self>, Need)> {
        tablet_is_unsolved()
    }
}

/// A solved game: the chance to win from any position, when both sides play perfectly.
///
/// ```
/// # let cache = tempfile::tempdir().unwrap();
/// # unsafe { std::env::set_var("URLAB_CACHE", cache.path()) };
/// let solution = "finkel:pieces=1".parse::<urlab::Race>()?.solve(&urlab::Monitor::default())?;
/// assert!((solution.win_probability("14/14")? - 4.0 / 7.0).abs() < 1e-6);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Solution<G: Game> {
    game: G,
    table: SharedEvaluator<G>,
}

impl Race {
    /// Solves this game, or opens its table from the cache that `urlab solve` uses.
    ///
    /// # Errors
    /// If the game is too large or never ends, the cache cannot be written, or `monitor` cancels.
    pub fn solve(&self, monitor: &Monitor) -> Result<Solution<Self>> {
        Ok(Solution { game: self.clone(), table: self.solved(monitor)? })
    }
}

impl<G: Game> Solution<G> {
    /// The chance that the player who starts wins.
    pub fn first_win_probability(&self) -> f64 {
        self.table.chance(&self.game, &self.game.start(Seat::A), Seat::A)
    }

    /// The chance of the player who is about to roll, in a position such as `0,0,8/5,13`.
    ///
    /// # Errors
    /// If the text is not a position that can arise.
    pub fn win_probability(&self, position: &str) -> Result<f64> {
        self.chance(&self.game.read_position(position, Seat::A)?, Seat::A)
    }

    /// The chance of `seat` in any state of this game.
    ///
    /// # Errors
    /// If the state cannot arise.
    pub fn chance(&self, state: &G::State, seat: Seat) -> Result<f64> {
        self.game.check_reachable(state)?;
        Ok(self.table.chance(&self.game, state, seat))
    }

    /// The action that `perfect` takes, or `None` if the state is not a decision.
    ///
    /// # Errors
    /// If the state cannot arise.
    pub fn best_action(&self, state: &G::State) -> Result<Option<Action>> {
        self.game.check_reachable(state)?;
        let is_decision = self.game.actions(state).len() > 0;
        Ok(is_decision.then(|| self.table.best_action(&self.game, state).1))
    }
}
