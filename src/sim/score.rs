//! The library's way to play a matchup: no files, and a result in memory.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Engine;
use super::matchup::{MAX_GAMES, Matchup};
use super::prepared::Prepared;
use super::returns::{Returns, Stakes, Whose};
use super::schedule::{self, Workload};
use super::tally::{GameRecord, Tally};
use crate::error::Result;
use crate::game::Objective;
use crate::host::Host;
use crate::monitor::{Monitor, Progress};
use crate::options::value;
use crate::stats::{Average, Estimate};

const CONFIDENCE: f64 = 0.95;

/// What came of a matchup. Rates and means are over finished games, with 95% intervals, and are
/// `None` when too few games finished to give one. A rate's interval allows for the unfinished games
/// going either way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score(Tally, Stakes);

impl Score {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.0.games
    }

    /// The games that reached the limit on rolls.
    pub fn unfinished(&self) -> u64 {
        self.0.unfinished
    }

    /// The games that agent A won.
    pub fn a_wins(&self) -> u64 {
        self.0.a_wins
    }

    /// The games that the first player won.
    pub fn first_wins(&self) -> u64 {
        self.0.first_wins
    }

    /// The share of games that agent A won.
    pub fn a_win_rate(&self) -> Option<Estimate> {
        Returns::counted(&self.0, Whose::A, Stakes::RACE).interval(CONFIDENCE)
    }

    /// The share of games that the first player won.
    pub fn first_win_rate(&self) -> Option<Estimate> {
        Returns::counted(&self.0, Whose::FirstPlayer, Stakes::RACE).interval(CONFIDENCE)
    }

    /// In the tablet game, A's mean lead in counters.
    pub fn a_lead(&self) -> Option<Estimate> {
        Returns::counted(&self.0, Whose::A, self.1).interval(CONFIDENCE)
    }

    /// In the tablet game, the first player's mean lead in counters.
    pub fn first_lead(&self) -> Option<Estimate> {
        Returns::counted(&self.0, Whose::FirstPlayer, self.1).interval(CONFIDENCE)
    }

    /// The mean length of a game, in rolls of both players.
    pub fn mean_rolls(&self) -> Option<Estimate> {
        Average::of_bins(self.0.rolls.bins())?.interval(CONFIDENCE)
    }
}

/// The first so many games of some matchups.
struct FirstGames<'a> {
    games: u64,
    tallies: Mutex<&'a mut [Tally]>,
    bar: Progress,
}

impl Workload for FirstGames<'_> {
    fn can_grow(&self) -> bool {
        false
    }

    fn next_games(&self, matchup: usize) -> Vec<Range<u64>> {
        let played = self.tallies.lock().unwrap_or_else(PoisonError::into_inner)[matchup].games;
        Vec::from_iter((played < self.games).then_some(played..self.games))
    }

    fn play_block(&self, matchup: usize, engine: &mut dyn Engine, games: Range<u64>) -> Result<()> {
        let tally = engine.play(games, None)?;
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)[matchup].merge(&tally);
        self.bar.advance(tally.games);
        Ok(())
    }
}

/// Plays on until the tally of each matchup has `games`, on the threads of the current rayon pool.
pub fn play_up_to(
    games: u64,
    matchups: &[Option<Prepared>],
    tallies: &mut [Tally],
    monitor: &Monitor,
) -> Result<()> {
    let bar = monitor.progress(tallies.iter().map(|tally| games - tally.games).sum(), "games");
    schedule::play(matchups, &FirstGames { games, tallies: Mutex::new(tallies), bar }, monitor)
}

impl Matchup {
    /// Plays games 1 to `games`.
    pub(crate) fn score(&self, games: u64, host: &Host) -> Result<Score> {
        value::within(games, 1..=MAX_GAMES).map_err(|error| error.about("`games`"))?;
        let mut tallies = [Tally::default()];
        play_up_to(games, &[Some(self.prepare(host)?)], &mut tallies, &host.monitor)?;
        let [tally] = tallies;
        Ok(Score(tally, Stakes::new(&self.rules, Objective::Counters)))
    }

    /// Plays just the game with this number, from 1.
    pub(crate) fn record(&self, number: u64, host: &Host) -> Result<GameRecord> {
        value::within(number, 1..=MAX_GAMES).map_err(|error| error.about("`number`"))?;
        let mut records = Vec::new();
        self.prepare(host)?.engine().play(number - 1..number, Some(&mut records))?;
        Ok(records[0])
    }
}
