//! Exact values, whatever the game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::index::Index;
use super::job::Job;
use super::tabled::Tabled;
use super::{Need, Opened, Table, cache, shaped};
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::game::{Action, Game, Seat};
use crate::monitor::Monitor;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// A game that can be asked for its solved table.
pub trait Solvable: Tabled {
    /// The values of the layers of `job`, solved now if they are not in the cache.
    fn open(job: &Job<Self>, monitor: &Monitor) -> Result<SharedEvaluator<Self>>;

    /// The table in a `.rgu` file. Refuses one that is damaged, or is for other rules.
    fn import(&self, file: &Path) -> Result<(SharedEvaluator<Self>, Need)>;

    /// The positions in the table of the whole game.
    fn table_size(&self) -> u64 {
        self.table_size_from(&[self.start(Seat::A)])
    }

    /// The same, for only the positions that can follow from `states`.
    fn table_size_from(&self, states: &[Self::State]) -> u64 {
        Job::new(self, states, Path::new("")).map_or(u64::MAX, |job| job.all_positions())
    }

    /// What the table of the whole game takes. Refuses rules that cannot be solved here.
    fn need(&self) -> Result<Need> {
        self.need_from(&[self.start(Seat::A)])
    }

    /// The table of the whole game, solved now if it is not in the cache.
    fn solved(&self, monitor: &Monitor) -> Result<SharedEvaluator<Self>> {
        self.solved_from(&[self.start(Seat::A)], monitor)
    }

    /// As [`Self::need`], for only the positions that can follow from `states`.
    fn need_from(&self, states: &[Self::State]) -> Result<Need> {
        Job::new(self, states, &cache::root()?)?.need()
    }

    /// As [`Self::solved`], for only the positions that can follow from `states`.
    fn solved_from(
        &self,
        states: &[Self::State],
        monitor: &Monitor,
    ) -> Result<SharedEvaluator<Self>> {
        Self::open(&Job::new(self, states, &cache::root()?)?, monitor)
    }
}

/// The table of a race game with no house rules.
pub fn plain_table(job: &Job<Race>, monitor: &Monitor) -> Result<Arc<Table>> {
    static TABLES: Opened<(PathBuf, usize), Arc<Table>> = Opened::new();
    assert!(!job.game.has_house_rules(), "the layers of house rules are in another order");
    TABLES.get((job.folder().to_owned(), job.top.id()), || {
        let layers = job.layers(monitor)?;
        Ok(Arc::new(Table::new(Index::new(job.game, job.top.waiter()), layers)))
    })
}

fn shaped_table<G: Tabled>(job: &Job<G>, monitor: &Monitor) -> Result<SharedEvaluator<G>> {
    static TABLES: Opened<(PathBuf, usize), Arc<shaped::Table>> = Opened::new();
    Ok(TABLES.get((job.folder().to_owned(), job.top.id()), || {
        let layers = job.layers(monitor)?;
        Ok(Arc::new(shaped::Table::new(job.game.index(job.top.waiter()), layers)))
    })?)
}

impl Solvable for Race {
    fn open(job: &Job<Self>, monitor: &Monitor) -> Result<SharedEvaluator<Self>> {
        if job.game.has_house_rules() {
            shaped_table(job, monitor)
        } else {
            Ok(plain_table(job, monitor)?)
        }
    }

    fn import(&self, file: &Path) -> Result<(SharedEvaluator<Self>, Need)> {
        let table = super::rgu(file, self)?;
        let need = table.need();
        Ok((table, need))
    }
}

impl Solvable for Tablet {
    fn open(job: &Job<Self>, monitor: &Monitor) -> Result<SharedEvaluator<Self>> {
        shaped_table(job, monitor)
    }

    fn import(&self, file: &Path) -> Result<(SharedEvaluator<Self>, Need)> {
        Err(Error::input(format!("{} cannot be a table of the tablet game", file.display()))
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
    pub(crate) fn new(game: &G, monitor: &Monitor) -> Result<Self>
    where
        G: Solvable,
    {
        Ok(Self { game: game.clone(), table: game.solved(monitor)? })
    }
}

impl Race {
    /// Solves this game, or opens its table from the cache that `urlab solve` uses.
    ///
    /// # Errors
    /// If the game is too large or never ends, the cache cannot be written, or `monitor` cancels.
    pub fn solve(&self, monitor: &Monitor) -> Result<Solution<Self>> {
        Solution::new(self, monitor)
    }
}

impl Tablet {
    /// Solves the race of this game, or opens its table from the cache that `urlab solve` uses.
    ///
    /// # Errors
    /// If the game is too large, the cache cannot be written, or `monitor` cancels.
    pub fn solve(&self, monitor: &Monitor) -> Result<Solution<Self>> {
        Solution::new(self, monitor)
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
