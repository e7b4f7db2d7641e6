//! The running counts of a whole log and of each of its players.

use std::collections::HashMap;
use std::ops::Range;

use super::dice::CheckedDice;
use super::name::key;
use super::sample::{self, Counts, Skipped};
use crate::results::{DiceSample, WHOLE_LOG};

pub const MAX_PLAYERS: usize = 1_000;

/// For each value that a tally has listed, the values that it was counted together with.
pub type Classes = Vec<Option<Range<usize>>>;

/// How the rolls of a log follow one another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    #[default]
    AsWritten,
    /// Each player's rolls run down a column of their own.
    ByPlayer,
    Unknown,
}

#[derive(Clone, Default)]
pub struct Sources {
    pub all: Counts,
    pub order: Order,
    pub classes: Classes,
    players: Vec<Counts>,
    /// Each player's index, by [`key`] and by the first few spellings met.
    known: HashMap<String, usize>,
    /// What was skipped under each name. A stray line must not become a player.
    skipped: HashMap<String, Skipped>,
}

impl Sources {
    pub fn new(values: usize) -> Self {
        let all = Counts::new(WHOLE_LOG.to_owned(), values).keeping_milestones();
        Self { all, classes: vec![None; values], ..Self::default() }
    }

    /// The index of the player with this name. `None` if there is no room for another.
    pub fn player(&mut self, name: &str) -> Option<usize> {
        if let Some(&player) = self.known.get(name) {
            return Some(player);
        }
        let next = self.players.len();
        let player = self.known.get(&key(name)).copied().unwrap_or(next);
        if player == MAX_PLAYERS {
            return None;
        } else if player == next {
            let shown = match name {
                "" => "(no name)".to_owned(),
                WHOLE_LOG => format!("{name} (a player)"),
                _ => name.replace("\"\"", "\""),
            };
            self.players.push(Counts::new(shown, self.all.counts.len()));
            self.known.insert(key(name), player);
        }
        if self.known.len() < 10 * MAX_PLAYERS {
            self.known.insert(name.to_owned(), player);
        }
        Some(player)
    }

    #[inline]
    pub fn add(&mut self, player: Option<usize>, place: usize, count: u64) {
        self.all.add(place, count);
        if let Some(player) = player {
            self.players[player].add(place, count);
        }
    }

    /// Counts something skipped, for the whole log and for each of `names`.
    pub fn skip<'n>(&mut self, names: impl Iterator<Item = &'n str>, count: impl Fn(&mut Skipped)) {
        count(&mut self.all.skipped);
        for name in names.map(key) {
            if self.skipped.len() < 10 * MAX_PLAYERS || self.known.contains_key(&name) {
                count(self.skipped.entry(name).or_default());
            }
        }
    }

    /// The whole log, then each player in order of appearance.
    pub fn finish(mut self, dice: &CheckedDice, against: &CheckedDice) -> Vec<DiceSample> {
        let mut pools: Vec<_> =
            self.classes.into_iter().flatten().filter(|c| c.len() > 1).collect();
        pools.dedup();
        self.all.convergence.retain(|_| self.order != Order::Unknown);
        for (name, skipped) in &self.skipped {
            if let Some(&player) = self.known.get(name) {
                self.players[player].skipped = *skipped;
            }
        }
        let own = |source: &Counts| {
            Vec::from_iter((self.order != Order::Unknown).then(|| source.sequence()))
        };
        let of_all = match self.order {
            Order::ByPlayer => self.players.iter().map(Counts::sequence).collect(),
            _ => own(&self.all),
        };
        let sample = |source, sequences| sample::of(source, sequences, dice, against, &pools);
        let players = self.players.iter().map(|player| sample(player, own(player)));
        [sample(&self.all, of_all)].into_iter().chain(players).collect()
    }
}
