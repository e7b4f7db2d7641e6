//! How far a matchup has come. Threads, resuming, extending and shards all just add to this.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::share::Share;
use crate::experiment::goal::{Goal, next_look};
use crate::experiment::plan::Outline;
use crate::sim::tally::Tally;

/// A set of places in a share, as sorted ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played(Vec<Range<u64>>);

impl Played {
    /// Adds games that are not yet in the set.
    pub fn insert(&mut self, games: Range<u64>) {
        self.0.insert(self.0.partition_point(|range| range.start < games.start), games);
        self.0.dedup_by(|next, range| {
            let touches = range.end == next.start;
            range.end = if touches { next.end } else { range.end };
            touches
        });
    }

    pub fn ranges(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |range| range.end)
    }

    /// The parts of `wanted` that are not in the set, all of which lies within it.
    fn gaps(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let starts = [wanted.start].into_iter().chain(self.0.iter().map(|range| range.end));
        let ends = self.0.iter().map(|range| range.start).chain([wanted.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    /// The matchup's key in its plan.
    pub key: String,
    /// The hashes of its agents' programs. `None` if the games must not be used again.
    pub stamp: Option<String>,
    pub goal: Goal,
    pub share: Share,
    /// How many of the goal's games may be played here.
    pub quota: u64,
    pub played: Played,
    pub tally: Tally,
    /// The checksum of the stored rows, if there is one for every game played.
    pub rows: Option<u64>,
    pub exact_first_returns: Option<f64>,
}

impl Progress {
    pub fn new(key: &str, goal: Goal, (share, quota): (Share, u64), rows: bool) -> Self {
        Self {
            key: key.to_owned(),
            stamp: None,
            goal,
            share,
            quota,
            played: Played::default(),
            tally: Tally::default(),
            rows: rows.then_some(0),
            exact_first_returns: None,
        }
    }

    /// Every matchup of a run with no game played, for its shards to be joined to.
    pub fn of_whole(Outline { keys, goals, rows, .. }: &Outline) -> Vec<Self> {
        let start =
            |(key, goal): (&String, &Goal)| Self::new(key, *goal, (Share::ALL, goal.games), *rows);
        keys.iter().zip(goals).map(start).collect()
    }

    /// Counts `games`, which gave `tally` and rows with this `checksum`.
    pub fn add(&mut self, games: &[Range<u64>], tally: &Tally, checksum: u64) {
        games.iter().for_each(|games| self.played.insert(games.clone()));
        self.tally.merge(tally);
        self.rows = self.rows.map(|sum| sum.wrapping_add(checksum));
    }

    /// Whether going on from `earlier` ends where playing afresh would.
    pub fn can_adopt(&self, earlier: &Self) -> bool {
        (&self.key, &self.stamp, self.share) == (&earlier.key, &earlier.stamp, earlier.share)
            && earlier.played.end() <= self.quota
            && self.goal.continues(&earlier.goal)
            && (self.rows.is_none() || earlier.rows.is_some())
    }

    /// Takes over the games of `earlier`.
    pub fn adopt(&mut self, earlier: &Self) {
        self.add(earlier.played.ranges(), &earlier.tally, earlier.rows.unwrap_or(0));
        self.exact_first_returns = self.exact_first_returns.or(earlier.exact_first_returns);
    }

    /// Adds a finished shard's `part`, whose rows have this `checksum` here. The parts leave no
    /// gaps once all are in, so only their sizes are noted.
    pub fn join(&mut self, part: &Self, checksum: u64) {
        let games = self.tally.games..self.tally.games + part.tally.games;
        self.add((!games.is_empty()).then_some(games).as_slice(), &part.tally, checksum);
        self.stamp.clone_from(&part.stamp);
        self.exact_first_returns = self.exact_first_returns.or(part.exact_first_returns);
    }

    /// The games to play before the goal is looked at again. None are left once it is reached.
    pub fn next_games(&self) -> Vec<Range<u64>> {
        let up_to = |end: u64| self.played.gaps(0..end.min(self.quota));
        if !self.goal.stops_early() {
            return up_to(self.quota);
        }
        let look = next_look(self.played.end());
        match up_to(look) {
            gaps if gaps.is_empty() && !self.meets_goal() => up_to(next_look(look + 1)),
            gaps => gaps,
        }
    }

    fn meets_goal(&self) -> bool {
        // Only perfect play on both sides has an exact value.
        self.goal.is_met_by(&self.tally, self.exact_first_returns.is_some())
    }

    /// Whether the games ran out before the precision or the verdict that was asked for.
    pub fn hit_cap(&self) -> bool {
        self.goal.stops_early() && self.tally.games == self.goal.games && !self.meets_goal()
    }

    pub fn is_done(&self) -> bool {
        self.next_games().is_empty()
    }
}
