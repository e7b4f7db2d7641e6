//! Exact values, whatever the game.

use std::sync::Arc;

use super::index::{Index, Layer};
use super::job::Job;
use super::rgu::TableFile;
use super::tabled::Tabled;
use super::{Need, Table, shaped};
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::game::{Action, Game, Seat};
use crate::host::Host;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// A game that can be asked for its solved table.
pub trait Solvable: Tabled {
    /// The values of the layers of `job`, solved now if they are not in the cache.
    fn open(job: &Job<Self>) -> Result<SharedEvaluator<Self>>;

    /// The table in a `.rgu` file. Refuses one that is damaged, or is for other rules.
    fn import(&self, file: &TableFile, host: &Host) -> Result<(SharedEvaluator<Self>, Need)>;

    /// The positions in the table of the whole game.
    fn table_size(&self, host: &Host) -> u64 {
        self.table_size_from(&[self.start(Seat::A)], host)
    }

    /// The same, for only the positions that can follow from `states`.
    fn table_size_from(&self, states: &[Self::State], host: &Host) -> u64 {
        let top = states.iter().map(|at| self.top_layer(at)).fold(Layer::new(0, 0), Layer::cover);
        let layout = self.layout(top.waiter(), host);
        let layers = top.with_all_below(layout.fewest()).flat_map(Layer::with_twin);
        layers.map(|layer| layout.positions(layer)).fold(0, u64::saturating_add)
    }

    /// What the table of the whole game takes. Refuses rules that cannot be solved here.
    fn need(&self, host: &Host) -> Result<Need> {
        Job::new(self, &[self.start(Seat::A)], host)?.need()
    }

    /// The table of the whole game, solved now if it is not in the cache.
    fn solved(&self, host: &Host) -> Result<SharedEvaluator<Self>> {
        self.solved_from(&[self.start(Seat::A)], host)
    }

    /// The same, for only the positions that can follow from `states`.
    fn solved_from(&self, states: &[Self::State], host: &Host) -> Result<SharedEvaluator<Self>> {
        Self::open(&Job::new(self, states, host)?)
    }
}

fn name<G: Tabled>(job: &Job<G>) -> String {
    format!("{} {}", job.folder().display(), job.top)
}

/// The table of a race game that [has a block table](Race::has_block_table).
pub fn block_table(job: &Job<Race>) -> Result<Arc<Table>> {
    assert!(job.game.has_block_table(&job.host), "the other solver's layers are in another order");
    job.host.opened.get(name(job), || {
        let layers = job.layers()?;
        Ok(Table::new(Index::new(job.game, job.top.waiter()), layers))
    })
}

fn shaped_table<G: Tabled>(job: &Job<G>) -> Result<SharedEvaluator<G>> {
    Ok(job.host.opened.get(name(job), || {
        let layers = job.layers()?;
        Ok(shaped::Table::new(job.game.index(job.top.waiter(), &job.host), layers))
    })?)
}

impl Solvable for Race {
    fn open(job: &Job<Self>) -> Result<SharedEvaluator<Self>> {
        if job.game.has_block_table(&job.host) { Ok(block_table(job)?) } else { shaped_table(job) }
    }

    fn import(&self, file: &TableFile, host: &Host) -> Result<(SharedEvaluator<Self>, Need)> {
        let table = file.table(self, host)?;
        let need = table.need();
        Ok((table, need))
    }
}

impl Solvable for Tablet {
    fn open(job: &Job<Self>) -> Result<SharedEvaluator<Self>> {
        shaped_table(job)
    }

    fn import(&self, file: &TableFile, _: &Host) -> Result<(SharedEvaluator<Self>, Need)> {
        Err(Error::input(format!("{} cannot be a table of the tablet game", file.path.display()))
            .with_fix("leave `table` out, and urlab solves the game itself"))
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
    pub(super) game: G,
    pub(super) table: SharedEvaluator<G>,
}

impl<G: Game> Solution<G> {
    pub(crate) fn new(game: &G, host: &Host) -> Result<Self>
    where
        G: Solvable,
    {
        Ok(Self { game: game.clone(), table: game.solved(host)? })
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
