//! The rows of a race game's net. There is one for every way to fill each stretch of the route, so a
//! side takes three however many pieces it has. A long route takes six, and each stack one more.

use super::isa::Isa;
use super::lanes::{Lanes, LongLanes, MAX_LANES};
use super::rows::{self, Block, DIGITS, input_rows, output_rows, place};
use crate::learn::{Row, TrainedNet};
use crate::rules::race::Race;

/// The steps in a stretch, except the first and the last, which share what is left.
const MIDDLE_STEPS: u32 = 6;

/// The stretches of a route in lanes of `bits`.
const fn stretches(bits: u32) -> usize {
    bits.div_ceil(MIDDLE_STEPS) as usize
}

/// The vectors in a key: one for the output weights, one for each side's stretches, and the stacks.
const fn key_size<I: Isa>(stacked_sides: usize) -> usize {
    1 + 2 * stretches(I::BITS) + stacked_sides * DIGITS
}

pub struct RaceSums {
    checksum: u64,
    /// The steps in the first stretch, and in the last.
    end_steps: u32,
    /// The values that a count of pieces can take.
    counts: u32,
    /// After the output weights come the roller's input weights for each stretch, and then the
    /// waiter's. Those of the first stretch also go by the pieces in hand, and those of the last by
    /// the pieces in play.
    blocks: Vec<Block>,
}

impl RaceSums {
    /// `trained` must play `race`, whose route must fit lanes of `bits`.
    pub fn new(race: &Race, trained: &TrainedNet, bits: u32) -> Self {
        let (net, pieces) = (trained.net(), race.keys.pieces);
        let middle = MIDDLE_STEPS * (stretches(bits) as u32 - 2);
        let end_steps = u32::from(race.route.steps()).saturating_sub(middle).div_ceil(2).max(1);
        let inputs_of_side = inputs_by_row(race, end_steps, middle);
        let block = |rows: &Vec<Row>| {
            let all = output_rows(net.shape, rows).chain(input_rows(rows, &inputs_of_side));
            Block::new(all, input_rows(rows, &inputs_on_top(race, bits)))
        };
        let blocks = net.blocks.iter().map(block).collect();
        Self { checksum: trained.checksum, end_steps, counts: u32::from(pieces) + 1, blocks }
    }

    /// Whether both come from the same net.
    pub fn is(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }

    /// The vectors in the key of a position.
    #[inline(always)]
    pub fn key_size<I: Isa>(&self) -> usize {
        key_size::<I>(if self.blocks[0].on_top.is_empty() { 0 } else { 2 })
    }

    /// Writes what [`Self::outputs`] needs to know of a position in each lane: the places of its
    /// rows, and then any stacks. Each of the roller's and the waiter's `sides` has its steps and its hand.
    #[inline(always)]
    pub fn write_key<I: Isa>(
        &self,
        sides: [(Lanes<I>, Lanes<I>); 2],
        in_play: [Lanes<I>; 2],
        stacks: Option<[&[Lanes<I>; DIGITS]; 2]>,
        key: &mut [Lanes<I>],
    ) {
        let (places, digits) = key.split_at_mut(key_size::<I>(0));
        let (none, last) = (in_play[0].all(0), stretches(I::BITS) - 1);
        let (row, mut next_row) = (in_play[0] * none.all(self.counts) + in_play[1], 0);
        places[0] = place(row, self.counts.pow(2), &mut next_row);
        for (side, (mut held, hand)) in sides.into_iter().enumerate() {
            for stretch in 0..last + 1 {
                let (steps, count, counts) = match stretch {
                    0 => (self.end_steps, hand, self.counts),
                    _ if stretch == last => (self.end_steps, in_play[side], self.counts),
                    _ => (MIDDLE_STEPS, none, 1),
                };
                let row = count << steps | held >> (I::BITS - steps);
                places[1 + side * (last + 1) + stretch] =
                    place(row, counts << steps, &mut next_row);
                held = held << steps;
            }
        }
        if let Some([rollers, waiters]) = stacks {
            digits[..DIGITS].copy_from_slice(rollers);
            digits[DIGITS..].copy_from_slice(waiters);
        }
    }

    /// As [`rows::outputs`].
    #[inline(always)]
    pub fn outputs<I: Isa>(
        &self,
        key: &[Lanes<I>],
        lanes: u64,
        terms: &mut [I::Terms; MAX_LANES],
        outputs: &mut LongLanes<I>,
    ) {
        let (places, digits) = key.split_at(key_size::<I>(0));
        match self.blocks[0].on_top.is_empty() {
            true => rows::outputs(&self.blocks, (places, &[]), lanes, terms, outputs),
            false => {
                rows::outputs(&self.blocks, (places, &digits[..2 * DIGITS]), lanes, terms, outputs)
            }
        }
    }
}

/// The inputs of the pieces on top of a stack, for each bit of a lane and each number of them.
fn inputs_on_top(race: &Race, bits: u32) -> Vec<Vec<usize>> {
    let steps = (1..=bits as u8).rev().filter(|_| !race.stackable.is_empty());
    let on_top = |step, count| {
        let heights = (1..=count).filter(|_| race.stackable.contains(step));
        heights.map(|below| race.input(step, below)).collect()
    };
    steps.flat_map(|step| (0..1 << DIGITS).map(move |count| on_top(step, count))).collect()
}

/// The inputs that each of a side's rows adds up.
fn inputs_by_row(race: &Race, end_steps: u32, middle: u32) -> Vec<Vec<usize>> {
    let (pieces, off, mut rows) = (race.keys.pieces, race.route.off(), Vec::new());
    let mut add_stretch = |before: u32, steps: u32, (pile, height): (u8, u8)| {
        for pattern in 0..1 << steps {
            // As in a lane, the first step has the highest bit.
            let held = (0..steps).filter(|bit| pattern >> bit & 1 != 0);
            let held = held.map(|bit| (before + steps - bit) as u8).filter(|&step| step < off);
            let piled = (0..height).map(|below| race.input(pile, below));
            rows.push(held.map(|step| race.input(step, 0)).chain(piled).collect());
        }
    };
    (0..=pieces).for_each(|hand| add_stretch(0, end_steps, (0, hand)));
    for before in (end_steps..end_steps + middle).step_by(MIDDLE_STEPS as usize) {
        add_stretch(before, MIDDLE_STEPS, (0, 0));
    }
    for in_play in 0..=pieces {
        add_stretch(end_steps + middle, end_steps, (off, pieces - in_play));
    }
    rows
}
