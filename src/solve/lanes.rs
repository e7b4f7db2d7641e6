//! The steps on which a piece has no bearing on the opponent's moves.
//!
//! Positions that differ only in the opponent's pieces on these steps have the same moves, so a
//! table keeps them side by side, where they make the lanes of a vector.

use crate::rules::race::{CapturedTo, MAX_PIECES, Race};
use crate::rules::route::steps_in;

/// The most steps, so that their sets fit the bits of a `u64`.
pub const MAX_LANE_STEPS: usize = 6;
/// On a longer route the index has no bits to spare for lanes.
const LONGEST_ROUTE: u8 = 58;

/// The sets of pieces on those steps. They are ranked by size, so the sets that fewer pieces can
/// make come first, and a capture leaves the victim's rank as it was.
pub struct Lanes {
    pub steps: u64,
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
    pub fn new(race: &Race, reachable: u64) -> Self {
        let route = &race.route;
        let sent_back = u64::from(race.captured_to == CapturedTo::FirstSquare) << 1;
        let chosen: Vec<u8> = steps_in(reachable & !route.shared & !sent_back)
            .filter(|&step| route.own_steps(step) == 1 << step && route.steps() <= LONGEST_ROUTE)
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
        let steps = chosen.iter().map(|step| 1 << step).sum();
        Self { steps, bits, sets, ranks, widths, holders }
    }

    #[inline(always)]
    pub fn has(&self, step: u8) -> bool {
        self.steps >> step & 1 != 0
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
    pub fn board(&self, rank: usize) -> u64 {
        let held = steps_in(self.steps).filter(|&step| self.sets[rank] & self.bit(step) != 0);
        held.map(|step| 1 << step).sum()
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
