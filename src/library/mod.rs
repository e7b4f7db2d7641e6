//! The front end for Rust programs: the methods that take no host, and use this build's own.

#[cfg(feature = "cli")]
mod experiment;

use std::sync::LazyLock;

#[cfg(feature = "cli")]
pub use self::experiment::Experiment;
use crate::error::Result;
use crate::game::Objective;
use crate::host::Host;
use crate::monitor::Monitor;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;
use crate::sim::matchup::Matchup;
use crate::sim::score::Score;
use crate::sim::tally::GameRecord;
use crate::solve::{Leads, Solution};

/// Calls share one host, so that each need not open its tables again.
pub fn host(monitor: &Monitor) -> Host {
    #[cfg(feature = "system")]
    static HOST: LazyLock<Host> = LazyLock::new(crate::system::host);
    #[cfg(not(feature = "system"))]
    static HOST: LazyLock<Host> = LazyLock::new(Host::default);
    HOST.watched_by(monitor)
}

impl Matchup {
    /// Plays games 1 to `games` on the threads of the current rayon pool. They are the same games
    /// that `urlab match` plays.
    ///
    /// # Errors
    /// If `games` is 0 or above 10¹², an agent cannot play these rules, or an agent fails.
    pub fn play(&self, games: u64) -> Result<Score> {
        self.play_with(games, &Monitor::default())
    }

    /// Like [`Matchup::play`], with a monitor that sees the progress and can cancel.
    ///
    /// # Errors
    /// As for [`Matchup::play`], and if `monitor` cancels.
    pub fn play_with(&self, games: u64, monitor: &Monitor) -> Result<Score> {
        self.score(games, &host(monitor))
    }

    /// Plays just the game with this number, from 1.
    ///
    /// # Errors
    /// As for [`Matchup::play`].
    pub fn game(&self, number: u64) -> Result<GameRecord> {
        self.record(number, &host(&Monitor::default()))
    }
}

impl Race {
    /// Solves this game, or opens its table from the cache that `urlab solve` uses.
    ///
    /// # Errors
    /// If the game is too large or never ends, the cache cannot be written, or `monitor` cancels.
    pub fn solve(&self, monitor: &Monitor) -> Result<Solution<Self>> {
        Solution::new(self, Objective::Race, &host(monitor))
    }
}

impl Tablet {
    /// Solves the race of this game, or opens its table from the cache that `urlab solve` uses.
    ///
    /// # Errors
    /// If the game is too large, the cache cannot be written, or `monitor` cancels.
    pub fn solve(&self, monitor: &Monitor) -> Result<Solution<Self>> {
        Solution::new(self, Objective::Race, &host(monitor))
    }

    /// The same for the game for counters.
    ///
    /// # Errors
    /// As for [`Tablet::solve`], and unless the rules have `debt=true` and give the pool to nobody.
    pub fn solve_for_counters(&self, monitor: &Monitor) -> Result<Leads> {
        Solution::new(self, Objective::Counters, &host(monitor)).map(Leads)
    }
}
