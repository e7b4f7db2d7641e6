//! The library's way to play a matchup: no files, and a result in memory.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::options::value;
use crate::sim::matchup::{MAX_GAMES, Matchup};
use crate::sim::tally::{GameRecord, Tally};
use crate::stats::{Average, Estimate, wilson};

const CONFIDENCE: f64 = 0.95;

/// What came of a matchup. Rates and means are over finished games, with 95% intervals, and are
/// `None` when too few games finished to give one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score(Tally);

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
        wilson(self.0.a_wins, self.0.finished(), CONFIDENCE)
    }

    /// The share of games that the first player won.
    pub fn first_win_rate(&self) -> Option<Estimate> {
        wilson(self.0.first_wins, self.0.finished(), CONFIDENCE)
    }

    /// The mean length of a game, in rolls of both players.
    pub fn mean_rolls(&self) -> Option<Estimate> {
        Average::of_bins(self.0.rolls.bins())?.interval(CONFIDENCE)
    }
}

impl Matchup {
    /// Plays games 1 to `games` on the threads of the current rayon pool. They are the same games
    /// that `urlab match` plays.
    ///
    /// # Errors
    /// If `games` is 0 or above 10¹², an agent cannot play these rules, or an agent fails.
    pub fn play(&self, games: u64) -> Result<Score> {
        value::whole(&games.to_string(), 1..=MAX_GAMES).map_err(|error| error.about("`games`"))?;
        let (prepared, block, next) = (self.prepare()?, self.block_size(), AtomicU64::new(0));
        let work = || -> Result<Tally> {
            let (mut engine, mut tally) = (prepared.engine()?, Tally::default());
            loop {
                let first = next.fetch_add(block, Ordering::Relaxed);
                if first >= games {
                    return Ok(tally);
                }
                tally.merge(&engine.play(first..games.min(first + block), None)?);
            }
        };
        let mut all = Tally::default();
        // A failure takes the remaining games away from the other workers.
        for tally in
            rayon::broadcast(|_| work().inspect_err(|_| next.store(games, Ordering::Relaxed)))
        {
            all.merge(&tally?);
        }
        Ok(Score(all))
    }

    /// Plays just the game with this number, from 1.
    ///
    /// # Errors
    /// As for [`Matchup::play`].
    pub fn game(&self, number: u64) -> Result<GameRecord> {
        value::whole(&number.to_string(), 1..=MAX_GAMES)
            .map_err(|error| error.about("`number`"))?;
        let mut records = Vec::new();
        self.prepare()?.engine()?.play(number - 1..number, Some(&mut records))?;
        Ok(records[0])
    }
}
