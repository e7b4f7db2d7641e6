//! Tallies of games. They hold only integers, so they merge exactly, in any order.

use serde::{Deserialize, Serialize};

use super::measure::{Key, Sums};
use crate::game::Seat;

/// How one game went. The counts are totals for both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// Who rolled first.
    pub first: Seat,
    /// `None` if the game reached `max_rolls`.
    pub winner: Option<Seat>,
    /// Throws of the moving dice.
    pub rolls: u32,
    /// Pieces entered, advanced or borne off.
    pub moves: u32,
    /// Unbroken runs of rolls by one player.
    pub turns: u32,
    /// Pieces sent back.
    pub captures: u32,
    /// In a finished tablet game, the final [balance](crate::Game::balance) of seat A and of seat B.
    pub counters: Option<[i32; 2]>,
}

impl GameRecord {
    /// A game before its first roll.
    pub(crate) fn new(first: Seat) -> Self {
        Self { first, winner: None, rolls: 0, moves: 0, turns: 0, captures: 0, counters: None }
    }
}

/// How often each whole number came up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u32, count: u64) {
        match self.0.get_mut(value as usize) {
            Some(total) => *total += count,
            None => self.extend_to(value, count),
        }
    }

    #[cold]
    fn extend_to(&mut self, value: u32, count: u64) {
        if count > 0 {
            self.0.resize(value as usize, 0);
            self.0.push(count);
        }
    }

    pub fn count(&self, value: u32) -> u64 {
        self.0.get(value as usize).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The values that came up, in rising order, with their counts.
    pub fn bins(&self) -> impl Iterator<Item = (u32, u64)> + Clone + '_ {
        (0..).zip(self.0.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub fn merge(&mut self, other: &Self) {
        other.bins().for_each(|(value, count)| self.add(value, count));
    }
}

/// The same for numbers of either sign. They take turns for the bins: 0, -1, 1, -2 and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedHistogram(Histogram);

impl SignedHistogram {
    #[inline]
    pub fn add(&mut self, value: i32) {
        self.0.add((value << 1 ^ value >> 31) as u32, 1);
    }

    /// The values that came up, in rising order, with their counts.
    pub fn bins(&self) -> Vec<(i32, u64)> {
        let value = |bin: u32| (bin >> 1) as i32 ^ -((bin & 1) as i32);
        let mut bins = Vec::from_iter(self.0.bins().map(|(bin, count)| (value(bin), count)));
        bins.sort_unstable();
        bins
    }
}

/// What is known of a set of games. All but `games`, `unfinished` and `dice` is over finished games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub unfinished: u64,
    pub a_wins: u64,
    pub first_wins: u64,
    pub rolls: Histogram,
    pub moves: Histogram,
    pub turns: Histogram,
    pub captures: Histogram,
    /// The values thrown, for each of [`crate::Game::dice`].
    pub dice: [Histogram; 2],
    /// The tablet game's final purses, by seat.
    pub purses: [SignedHistogram; 2],
    /// Further statistics, sorted by key.
    pub measures: Vec<(Key, Sums)>,
}

impl Tally {
    pub fn finished(&self) -> u64 {
        self.games - self.unfinished
    }

    #[inline(always)]
    pub fn add(&mut self, game: &GameRecord) {
        self.games += 1;
        let Some(winner) = game.winner else {
            self.unfinished += 1;
            return;
        };
        self.a_wins += u64::from(winner == Seat::A);
        self.first_wins += u64::from(winner == game.first);
        self.rolls.add(game.rolls, 1);
        self.moves.add(game.moves, 1);
        self.turns.add(game.turns, 1);
        self.captures.add(game.captures, 1);
    }

    pub fn measure(&self, key: Key) -> Option<&Sums> {
        self.measures.iter().find(|(known, _)| *known == key).map(|(_, sums)| sums)
    }

    pub fn add_measure(&mut self, key: Key, sums: &Sums) {
        match self.measures.binary_search_by_key(&key, |&(known, _)| known) {
            Ok(at) => self.measures[at].1.merge(sums),
            Err(at) => self.measures.insert(at, (key, *sums)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.unfinished += other.unfinished;
        self.a_wins += other.a_wins;
        self.first_wins += other.first_wins;
        self.rolls.merge(&other.rolls);
        self.moves.merge(&other.moves);
        self.turns.merge(&other.turns);
        self.captures.merge(&other.captures);
        self.dice.iter_mut().zip(&other.dice).for_each(|(mine, theirs)| mine.merge(theirs));
        self.purses
            .iter_mut()
            .zip(&other.purses)
            .for_each(|(mine, theirs)| mine.0.merge(&theirs.0));
        other.measures.iter().for_each(|(key, sums)| self.add_measure(*key, sums));
    }
}
