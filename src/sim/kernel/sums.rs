//! A net of a race game, rearranged for the lanes, which show it unrelated positions one after
//! another. The input weights are added up beforehand for every way to fill each stretch of the
//! route, so that a side takes three rows however many pieces it has. A long route takes six, and
//! each stack one more.

use std::mem::replace;

use fearless_simd::Level;

use super::isa::Isa;
use super::lanes::{Lanes, LongLanes, MAX_LANES, lanes_in};
use crate::learn::{Row, Shape, TrainedNet};
use crate::rules::race::{MAX_PIECES, Race};
use crate::simd::dispatch;

/// The binary digits of the number of pieces on top of a stack.
pub const DIGITS: usize = 4;
/// The steps in a stretch, except the first and the last, which share what is left.
const MIDDLE_STEPS: u32 = 6;
/// A row's place is counted in these. A processor scales by their size for free, and the places of
/// all rows fit 16 bits.
type Unit = [i16; 4];
const UNITS_IN_ROW: usize = size_of::<Row>() / size_of::<Unit>();
/// A block has room for a row at every place, so that no read needs a check.
const ROWS_IN_BLOCK: usize = (u16::MAX as usize).div_ceil(UNITS_IN_ROW) + 1;

/// The stretches of a route in lanes of `bits`.
const fn stretches(bits: u32) -> usize {
    bits.div_ceil(MIDDLE_STEPS) as usize
}

/// The vectors in a key: one for the output weights, one for each side's stretches, and the stacks.
const fn key_size<I: Isa>(stacked_sides: usize) -> usize {
    1 + 2 * stretches(I::BITS) + stacked_sides * DIGITS
}

/// One block of hidden units.
struct Block {
    /// First come the output weights, by both sides' pieces in play. Then come the roller's input
    /// weights for each stretch, and then the waiter's. Those of the first stretch also go by the
    /// pieces in hand, and those of the last by the pieces in play.
    rows: Box<[Row; ROWS_IN_BLOCK]>,
    /// The input weights of the pieces on top of a stack: by side, by the bit of their step, and by
    /// their number. Empty unless the rules have stacks.
    on_top: Vec<Row>,
}

pub struct RaceSums {
    checksum: u64,
    /// The steps in the first stretch, and in the last.
    end_steps: u32,
    /// The values that a count of pieces can take.
    counts: u32,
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
            let borne_off = (0..=pieces).map(|in_play| pieces - in_play.max(1));
            let outputs = borne_off.clone().flat_map(|roller| {
                borne_off.clone().map(move |waiter| rows[net.shape.output_row(roller, waiter)])
            });
            let sums = |inputs_by_row: &[Vec<usize>]| {
                let sum = |waits, inputs: &[usize]| {
                    let rows = inputs.iter().map(|&input| &rows[Shape::input_row(input, waits)]);
                    dispatch!(Level::baseline(), simd => rows.fold(Row::ZERO, |sum, row| sum.plus(simd, row)))
                };
                let of_side = |waits| inputs_by_row.iter().map(move |inputs| sum(waits, inputs));
                [false, true].into_iter().flat_map(of_side).collect::<Vec<_>>()
            };
            let mut block: Vec<Row> = outputs.chain(sums(&inputs_of_side)).collect();
            block.resize(block.len().max(ROWS_IN_BLOCK), Row::ZERO);
            let rows = block.try_into().expect("the most pieces on the longest route fit a block");
            Block { rows, on_top: sums(&inputs_on_top(race, bits)) }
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
        key_size::<I>(self.blocks[0].stacked_sides())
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

    /// The net's output for the player about to roll, in the `lanes` of the positions with this
    /// `key`. `terms` is room to work in.
    #[inline(always)]
    pub fn outputs<I: Isa>(
        &self,
        key: &[Lanes<I>],
        lanes: u64,
        terms: &mut [I::Terms; MAX_LANES],
        outputs: &mut LongLanes<I>,
    ) {
        *outputs = LongLanes::splat(key[0].token(), 0);
        for block in &self.blocks {
            match block.stacked_sides() {
                0 => block.weigh::<I, 0>(key, lanes, terms),
                _ => block.weigh::<I, 2>(key, lanes, terms),
            }
            // Adding up one vector is slow, so four are added at once. `outputs` has them side by side.
            let mut left = lanes;
            while left != 0 {
                let first = (left.trailing_zeros() as usize % I::LANES) & !(4 * I::PARTS - 1);
                left &= !(((1 << (4 * I::PARTS)) - 1) << first);
                for first in first..first + I::PARTS {
                    let lane = |of_four: usize| first + of_four * I::PARTS;
                    let sums = I::sum_terms([
                        terms[lane(0)],
                        terms[lane(1)],
                        terms[lane(2)],
                        terms[lane(3)],
                    ]);
                    for (of_four, sum) in sums.into_iter().enumerate() {
                        outputs.set(lane(of_four), outputs.get(lane(of_four)).wrapping_add(sum));
                    }
                }
            }
        }
    }
}

impl Block {
    #[inline(always)]
    fn stacked_sides(&self) -> usize {
        if self.on_top.is_empty() { 0 } else { 2 }
    }

    /// The terms of the output in each of `lanes`.
    #[inline(always)]
    fn weigh<I: Isa, const STACKED_SIDES: usize>(
        &self,
        key: &[Lanes<I>],
        lanes: u64,
        terms: &mut [I::Terms; MAX_LANES],
    ) {
        let (places, digits) = key[..key_size::<I>(STACKED_SIDES)].split_at(key_size::<I>(0));
        let (rows, token) = (&*self.rows, places[0].token());
        // Every lane adds as many rows as the one with the most stacks, so that no branch depends on a game.
        let (mut stacks, mut count) = ([places[0]; MAX_PIECES as usize], 0);
        for (side, digits) in (0..).zip(digits.chunks_exact(DIGITS)) {
            let mut left = digits[0] | digits[1] | digits[2] | digits[3];
            while left.any().bits() & lanes != 0 {
                let step = left.lowest_bit();
                let mut row = ((step - 1).count_ones() & (I::BITS - 1)) + side * I::BITS;
                for &digit in digits.iter().rev() {
                    row = row + row + (digit & step).min(step.all(1));
                }
                (stacks[count], count, left) = (row, count + 1, left ^ step);
            }
        }
        let stacks = &stacks[..count];
        for lane in lanes_in(lanes) {
            let mut units = row_at(rows, places[1].get(lane));
            for input in &places[2..] {
                units = I::add_rows(token, &units, &row_at(rows, input.get(lane)));
            }
            for stack in stacks {
                units = I::add_rows(token, &units, &self.on_top[stack.get(lane) as usize]);
            }
            let weights = row_at(rows, places[0].get(lane));
            terms[lane % MAX_LANES] = I::weigh_squares(token, &units, &weights);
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

/// The place of each lane's `row` among the next `rows` of a block.
#[inline(always)]
fn place<I: Isa>(row: Lanes<I>, rows: u32, next_row: &mut u32) -> Lanes<I> {
    let first = replace(next_row, *next_row + rows);
    (row + first) * row.all(UNITS_IN_ROW as u32)
}

#[inline(always)]
fn row_at(block: &[Row; ROWS_IN_BLOCK], place: u32) -> Row {
    let units: &[Unit] = bytemuck::cast_slice(block);
    let row = at_plain_address(&units[usize::from(place as u16)..][..UNITS_IN_ROW]);
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(row))
}

/// Has the address worked out once. The compiler would repeat that in each read of a vector, and
/// that costs Intel's processors an extra step each time.
#[inline(always)]
fn at_plain_address(units: &[Unit]) -> &[Unit] {
    #[cfg(target_arch = "x86_64")]
    {
        let mut address = units.as_ptr().expose_provenance();
        // SAFETY: there is no instruction, so the address stays that of `units`.
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags));
            std::slice::from_raw_parts(std::ptr::with_exposed_provenance(address), units.len())
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    units
}
