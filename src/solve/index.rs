//! The place of each position in a table. Stored tables depend on this order.
//!
//! A *layer* has the positions with given numbers of pieces in play. Within it, a *block* has those
//! that agree outside the [`Lanes`]: a row for each set of the waiting player, and a column for each
//! of the mover's. Blocks are ranked by counting those that come before, so there are no gaps.

use std::fmt;

use super::lanes::{Lanes, MAX_LANE_STEPS};
use crate::game::position::{Position, Side};
use crate::rules::race::Race;
use crate::rules::steps::{Steps, bits_in};

/// Where the two players' lane sets start in a position's word, above the slots.
pub const LANES_AT: [usize; 2] = [128 - 2 * MAX_LANE_STEPS, 128 - MAX_LANE_STEPS];

/// A number of pieces for the player who waits and for the one about to roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer(u8);

impl Layer {
    #[inline(always)]
    pub fn new(waiter: u8, mover: u8) -> Self {
        Self(waiter << 4 | mover)
    }

    #[inline(always)]
    pub fn waiter(self) -> u8 {
        self.0 >> 4
    }

    #[inline(always)]
    pub fn mover(self) -> u8 {
        self.0 & 15
    }

    /// A number below 256.
    #[inline(always)]
    pub fn id(self) -> usize {
        self.0.into()
    }

    /// The layer of the same positions with the turn passed.
    pub fn twin(self) -> Self {
        Self::new(self.mover(), self.waiter())
    }

    /// This layer and, if it is another, its twin.
    pub fn with_twin(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::once(self).chain(Some(self.twin()).filter(|&twin| twin != self))
    }

    /// The least layer that has as many pieces as either.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.waiter().max(other.waiter()), self.mover().max(other.mover()))
    }

    /// One of each layer and its twin, from `fewest` pieces up to this one, each after those that
    /// it leads to. The waiter has the larger number.
    pub fn with_all_below(self, fewest: u8) -> impl Iterator<Item = Self> + Clone {
        (fewest..=self.waiter()).flat_map(move |most| {
            (fewest..=most.min(self.mover())).map(move |few| Self::new(most, few))
        })
    }

    /// The layers that bearing off leads to, for the waiter and for the mover, unless it wins.
    pub fn below(self, fewest: u8) -> [Option<Self>; 2] {
        [self, self.twin()].map(|layer| layer.less(0).filter(|lower| lower.waiter() >= fewest))
    }

    /// With one piece fewer for the waiter (side 0) or the mover (side 1), if there is one.
    pub fn less(self, side: usize) -> Option<Self> {
        ([self.waiter(), self.mover()][side] > 0).then(|| Self(self.0 - [16, 1][side]))
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.mover(), self.waiter())
    }
}

/// One player's step outside the lanes. The slots of one square adjoin, and one at most is taken.
struct Slot {
    side: usize,
    step: u8,
    next_square: usize,
}

/// How many positions each layer has. This is quick to work out for rules of any size.
pub struct Census {
    pub lanes: Lanes,
    slots: Vec<Slot>,
    /// The ways to place each number of pieces on the slots from each on, the lanes and the hand.
    ways: Vec<[u64; 256]>,
}

impl Census {
    pub fn new(race: &Race) -> Self {
        let reachable = race.reachable_steps();
        let lanes = Lanes::new(race, reachable);
        let mut places = Vec::new();
        for step in (reachable - lanes.steps).iter() {
            let square = race.route.square(step);
            places.extend([(square, 0, step), (square.mirrored(), 1, step)]);
        }
        places.sort_unstable();
        let slot = |&(square, side, step)| Slot {
            side,
            step,
            next_square: places.partition_point(|place| place.0 <= square),
        };
        let slots: Vec<Slot> = places.iter().map(slot).collect();
        let ways = count_ways(&slots, |spare| {
            (lanes.width(spare.waiter()) * lanes.width(spare.mover())) as u64
        });
        Self { lanes, slots, ways }
    }

    /// The size of a layer, or `u64::MAX` if it is more.
    pub fn positions(&self, layer: Layer) -> u64 {
        self.ways[0][layer.id()]
    }

    /// The number of blocks in each layer, by [`Layer::id`].
    pub fn blocks(&self) -> [u64; 256] {
        count_ways(&self.slots, |_| 1)[0]
    }

    /// Visits each block of a layer in order, as its position with nothing on the lanes.
    pub fn each_block(&self, layer: Layer, visit: &mut impl FnMut(Position)) {
        self.fill(0, layer, [Steps::NONE; 2], visit);
    }

    fn fill(
        &self,
        first: usize,
        spare: Layer,
        boards: [Steps; 2],
        visit: &mut impl FnMut(Position),
    ) {
        visit(Position {
            theirs: Side::new(boards[0], spare.waiter()),
            mine: Side::new(boards[1], spare.mover()),
        });
        for slot in self.slots[first..].iter().rev() {
            if let Some(spare) = spare.less(slot.side) {
                let mut boards = boards;
                boards[slot.side] |= Steps::only(slot.step);
                self.fill(slot.next_square, spare, boards, visit);
            }
        }
    }

    /// The position at a place in a layer. This goes through all of its blocks.
    pub fn position_at(&self, layer: Layer, place: usize) -> Position {
        let (mut start, mut found) = (0, None);
        self.each_block(layer, &mut |block| {
            let [height, width] =
                [block.theirs, block.mine].map(|side| self.lanes.width(side.hand));
            if let Some(at) = place.checked_sub(start).filter(|&at| at < height * width) {
                found = Some(self.position(block, at / width, at % width));
            }
            start += height * width;
        });
        found.expect("the place is in the layer")
    }

    /// The position in a row and column of a block.
    pub fn position(&self, block: Position, row: usize, column: usize) -> Position {
        let with = |side: Side, rank| {
            let board = self.lanes.board(rank);
            Side::new(side.board | board, side.hand - board.len())
        };
        Position { theirs: with(block.theirs, row), mine: with(block.mine, column) }
    }
}

fn count_ways(slots: &[Slot], block_size: impl Fn(Layer) -> u64) -> Vec<[u64; 256]> {
    let mut ways = vec![std::array::from_fn(|id| block_size(Layer(id as u8))); slots.len() + 1];
    for (at, slot) in slots.iter().enumerate().rev() {
        ways[at] = std::array::from_fn(|id| {
            let taken = Layer(id as u8).less(slot.side);
            ways[at + 1][id].saturating_add(taken.map_or(0, |t| ways[slot.next_square][t.id()]))
        });
    }
    ways
}

/// Where a position's block is.
#[derive(Clone, Copy)]
pub struct Block {
    pub layer: Layer,
    pub start: usize,
    pub height: usize,
    /// The length of a row.
    pub width: usize,
}

/// A [`Census`] with tables that find a position a byte at a time, without a branch.
pub struct Index {
    pub census: Census,
    /// For each byte of a board and each side, its slots and lane bits.
    pub spread: Vec<[[u128; 256]; 2]>,
    /// For each byte of slots and the pieces left to place: the positions that the byte skips,
    /// above eight bits for the pieces then left.
    pub skips: Vec<Vec<[u64; 256]>>,
}

impl Index {
    /// An index of the layers with up to `pieces` a side, which must be small enough to store.
    pub fn new(race: &Race, pieces: u8) -> Self {
        let census = Census::new(race);
        let mut bits = [[0_u128; 72]; 2];
        for (at, slot) in census.slots.iter().enumerate() {
            bits[slot.side][usize::from(slot.step)] = 1 << at;
        }
        for (side, step) in census.lanes.steps.iter().flat_map(|step| [(0, step), (1, step)]) {
            bits[side][usize::from(step)] = u128::from(census.lanes.bit(step)) << LANES_AT[side];
        }
        let spread = (1..=usize::from(race.route.steps())).step_by(8).map(|first| {
            bits.map(|bits| {
                std::array::from_fn(|byte| {
                    bits_in(byte as u64).map(|bit| bits[first + usize::from(bit)]).sum()
                })
            })
        });
        let skip = |first: usize, spare: Layer, byte: usize| {
            let mut taken = bits_in(byte as u64).map(|bit| first + usize::from(bit));
            let (skipped, spare) = taken.try_fold((0_u64, spare), |(skipped, spare), at| {
                let left = spare.less(census.slots.get(at)?.side)?;
                Some((skipped.checked_add(census.ways[at + 1][spare.id()])?, left))
            })?;
            Some(skipped << 8 | u64::from(spare.0))
        };
        let skips = (0..census.slots.len()).step_by(8).map(|first| {
            let all = |id| std::array::from_fn(|byte| skip(first, Layer(id), byte).unwrap_or(0));
            (0..=Layer::new(pieces, pieces).0).map(all).collect()
        });
        Self { spread: spread.collect(), skips: skips.collect(), census }
    }

    /// A position's block, and its word.
    #[inline(always)]
    fn find(&self, position: &Position) -> (Block, u128) {
        let (waiter, mover) = (position.theirs, position.mine);
        let (mut word, mut boards) = (0, [waiter.board.0 >> 1, mover.board.0 >> 1]);
        for [waiters, movers] in &self.spread {
            word |= waiters[usize::from(boards[0] as u8)] | movers[usize::from(boards[1] as u8)];
            boards = [boards[0] >> 8, boards[1] >> 8];
        }
        let layer = Layer::new(waiter.in_play(), mover.in_play());
        // Lane bits that share a byte with the last slots are no part of it.
        let mut slots = word & ((1 << self.census.slots.len()) - 1);
        let (mut start, mut spare) = (0, layer);
        for skips in &self.skips {
            let entry = skips[spare.id()][usize::from(slots as u8)];
            (start, spare, slots) = (start + (entry >> 8) as usize, Layer(entry as u8), slots >> 8);
        }
        let [height, width] = [spare.waiter(), spare.mover()].map(|n| self.census.lanes.width(n));
        (Block { layer, start, height, width }, word)
    }

    #[inline(always)]
    pub fn block(&self, position: &Position) -> Block {
        self.find(position).0
    }

    /// A position's layer, and its place there.
    #[inline(always)]
    pub fn place(&self, position: &Position) -> (Layer, usize) {
        let (block, word) = self.find(position);
        let rank = |side: usize| self.census.lanes.rank((word >> LANES_AT[side]) as u8);
        (block.layer, block.start + rank(0) * block.width + rank(1))
    }
}
