//! The library's way to play a matchup: no files, and a result in memory.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Engine;
use super::matchup::{MAX_GAMES, Matchup};
use super::returns::{Returns, Stakes, Whose};
use super::schedule::{self, Workload};
use super::tally::{GameRecord, Tally};
use crate::error::Result;
use crate::game::Objective;
use crate::host::Host;
use crate::monitor::Progress;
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

/// The first so many games of one matchup.
struct FirstGames {
    games: u64,
    tally: Mutex<Tally>,
    bar: Progress,
}

impl Workload for FirstGames {
    fn can_grow(&self) -> bool {
        false
    }

    fn next_games(&self, _: usize) -> Vec<Range<u64>> {
        let played = self.tally.lock().unwrap_or_else(PoisonError::into_inner).games;
        Vec::from_iter((played < self.games).then_some(played..self.games))
    }

    fn play_block(&self, _: usize, engine: &mut dyn Engine, games: Range<u64>) -> Result<()> {
        let tally = engine.play(games, None)?;
        self.tally.lock().unwrap_or_else(PoisonError::into_inner).merge(&tally);
        self.bar.advance(tally.games);
        Ok(())
    }
}

impl Matchup {
    /// Plays games 1 to `games` on the threads of the current rayon pool.
    pub(crate) fn score(&self, games: u64, host: &Host) -> Result<Score> {
        let monitor = &host.monitor;
        value::within(games, 1..=MAX_GAMES).map_err(|error| error.about("`games`"))?;
        let prepared = [Some(self.prepare(host)?)];
        let work =
            FirstGames { games, tally: Mutex::default(), bar: monitor.progress(games, "games") };
        schedule::play(&prepared, &work, monitor)?;
        let tally = work.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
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
