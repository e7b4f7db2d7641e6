//! The steps on which a piece has no bearing on the opponent's moves.
//!
//! Positions that differ only in the opponent's pieces on these steps have the same moves, so a
//! table keeps them side by side, where they make the lanes of a vector.

use crate::rules::race::{MAX_PIECES, Race};
use crate::rules::steps::Steps;

/// The most steps, so that their sets fit the bits of a `u64`.
pub const MAX_LANE_STEPS: usize = 6;
/// On a longer route the index has no bits to spare for lanes.
const LONGEST_ROUTE: u8 = 58;

/// The sets of pieces on those steps. They are ranked by size, so the sets that fewer pieces can
/// make come first, and a capture leaves the victim's rank as it was.
pub struct Lanes {
    pub steps: Steps,
    /// Each step's bit in a set; 0 for other steps.
    bits: [u8; 64],
    /// The sets, by rank.
    sets: Vec<u8>,
    ranks: [u8; 1 << MAX_LANE_STEPS],
    widths: [u8; MAX_PIECES as usize + 1],
    /// For each step, the ranks of the sets that have it.
    holders: [u64; 64],
}

impl Lanes {
    /// Chooses among the `reachable` steps.
    pub fn new(race: &Race, reachable: Steps) -> Self {
        let route = &race.route;
        let chosen: Vec<u8> = (reachable - route.shared - race.sent_back())
            .iter()
            .filter(|&step| {
                route.own_steps(step) == Steps::only(step) && route.steps() <= LONGEST_ROUTE
            })
            .take(MAX_LANE_STEPS)
            .collect();
        let mut sets: Vec<u8> = (0..1 << chosen.len()).collect();
        sets.sort_by_key(|set| set.count_ones());
        let (mut bits, mut ranks, mut holders) = ([0; 64], [0; 64], [0; 64]);
        (0..).zip(&sets).for_each(|(rank, &set)| ranks[usize::from(set)] = rank);
        for (place, step) in chosen.iter().map(|&step| usize::from(step)).enumerate() {
            bits[step] = 1 << place;
            holders[step] =
                (0..).zip(&sets).map(|(at, set)| u64::from(set >> place & 1) << at).sum();
        }
        let widths = std::array::from_fn(|spare| {
            sets.partition_point(|set| set.count_ones() as usize <= spare) as u8
        });
        let steps = chosen.into_iter().collect();
        Self { steps, bits, sets, ranks, widths, holders }
    }

    #[inline(always)]
    pub fn has(&self, step: u8) -> bool {
        self.steps.contains(step)
    }

    #[inline(always)]
    pub fn bit(&self, step: u8) -> u8 {
        self.bits[usize::from(step) % 64]
    }

    /// The number of sets that a player can make with `spare` pieces; the rest are in the hand.
    #[inline(always)]
    pub fn width(&self, spare: u8) -> usize {
        self.widths[usize::from(spare) % 16].into()
    }

    /// The rank of the set in the low bits of `bits`.
    #[inline(always)]
    pub fn rank(&self, bits: u8) -> usize {
        self.ranks[usize::from(bits) & (self.sets.len() - 1) & 63].into()
    }

    /// The steps of the set with this rank.
    pub fn board(&self, rank: usize) -> Steps {
        self.steps.iter().filter(|&step| self.sets[rank] & self.bit(step) != 0).collect()
    }

    /// The ranks of the sets that allow a move: they have its piece, and none in its way.
    #[inline(always)]
    pub fn allowing(&self, spare: u8, from: u8, to: u8) -> u64 {
        let within = |spare| u64::MAX >> (64 - self.width(spare));
        let with_piece = match from {
            0 => spare.checked_sub(1).map_or(0, within),
            _ if self.has(from) => within(spare) & self.holders[usize::from(from) % 64],
            _ => within(spare),
        };
        with_piece & !self.holders[usize::from(to) % 64]
    }

    /// The rank of a set after a move that it allows.
    #[inline(always)]
    pub fn after(&self, rank: usize, from: u8, to: u8) -> usize {
        self.rank(self.sets[rank] & !self.bit(from) | self.bit(to))
    }
}
