//! A solved game, as programs see it.

use super::solvable::Solvable;
use crate::error::Result;
use crate::evaluate::SharedEvaluator;
use crate::game::tablet::TabletState;
use crate::game::{Action, Game, Objective, Seat};
use crate::host::Host;
use crate::rules::tablet::Tablet;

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
    pub(super) game: G,
    pub(super) table: SharedEvaluator<G>,
}

impl<G: Game> Solution<G> {
    pub(crate) fn new(game: &G, objective: Objective, host: &Host) -> Result<Self>
    where
        G: Solvable,
    {
        Ok(Self { game: game.clone(), table: game.solved(objective, host)? })
    }

    /// The chance that the player who starts wins.
    pub fn first_win_probability(&self) -> f64 {
        self.table.expected(&self.game, &self.game.start(Seat::A), Seat::A)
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
        Ok(self.table.expected(&self.game, state, seat))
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

/// The tablet game, solved for counters: the mean lead at the end, when both sides play perfectly.
///
/// ```
/// # let cache = tempfile::tempdir().unwrap();
/// # unsafe { std::env::set_var("URLAB_CACHE", cache.path()) };
/// let game: urlab::Tablet = "tablet:birds=1,debt=true".parse()?;
/// let leads = game.solve_for_counters(&urlab::Monitor::default())?;
/// assert!((leads.first_lead() - 0.333_609).abs() < 1e-5);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Leads(pub(crate) Solution<Tablet>);

impl Leads {
    /// The lead of the player who starts.
    pub fn first_lead(&self) -> f64 {
        self.lead(&self.0.game.start(Seat::A), Seat::A)
    }

    /// The lead of `seat` from any state of this game, with what the purses hold already.
    pub fn lead(&self, state: &TabletState, seat: Seat) -> f64 {
        self.0.table.expected(&self.0.game, state, seat)
    }

    /// The action that `perfect:objective=counters` takes, or `None` if the state is not a decision.
    pub fn best_action(&self, state: &TabletState) -> Option<Action> {
        self.0.best_action(state).ok()?
    }
}
