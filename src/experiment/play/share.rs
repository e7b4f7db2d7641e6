//! Which of a matchup's games a shard plays.
//!
//! Games are dealt in rounds, an equal stretch to each shard. The rounds do not depend on the total,
//! so more games only add to a share. A share's own games are counted from 0 without gaps, and
//! these places are what checkpoints and stored rows go by.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A stretch is one game, or at most this fraction of what each shard has already been dealt. That
/// bounds how uneven the last, unfinished round leaves the shares.
const ROUNDS_PER_DOUBLING: u64 = 32;

/// The stretch `turn`, from 0, of the `turns` in each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub turn: u64,
    pub turns: u64,
}

/// The places that are dealt in the same round as `place`.
fn round_of(place: u64) -> Range<u64> {
    let stretch = (1 << place.max(ROUNDS_PER_DOUBLING).ilog2()) / ROUNDS_PER_DOUBLING;
    let start = place - place % stretch;
    start..start + stretch
}

impl Share {
    pub const ALL: Self = Self { turn: 0, turns: 1 };

    fn first_game(self, round: &Range<u64>) -> u64 {
        round.start * self.turns + self.turn * (round.end - round.start)
    }

    /// How many of the first `games` games are this share's.
    pub fn size(self, games: u64) -> u64 {
        let last = round_of(games / self.turns);
        last.end.min(last.start + games.saturating_sub(self.first_game(&last)))
    }

    /// The indices of the games at `places`, in order.
    pub fn games(self, mut places: Range<u64>) -> Vec<Range<u64>> {
        let mut stretches: Vec<Range<u64>> = Vec::new();
        while !places.is_empty() {
            let round = round_of(places.start);
            let first = self.first_game(&round) + (places.start - round.start);
            let count = round.end.min(places.end) - places.start;
            match stretches.last_mut() {
                Some(last) if last.end == first => last.end += count,
                _ => stretches.push(first..first + count),
            }
            places.start += count;
        }
        stretches
    }
}
