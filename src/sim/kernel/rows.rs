//! A net whose input weights are added up beforehand, so that a position takes only a few rows.
//!
//! The lanes show it unrelated positions one after another. The *key* of a position has the place of
//! its row of output weights, and then those of its rows of input weights.

use std::mem::replace;

use super::isa::Isa;
use super::lanes::{Lanes, LongLanes, MAX_LANES, lanes_in};
use crate::learn::{Row, Shape};
use crate::rules::race::MAX_PIECES;

/// The binary digits of the number of pieces on top of a stack.
pub const DIGITS: usize = 4;
/// A row's place is counted in these. A processor scales by their size for free, and the places of
/// all rows fit 16 bits.
type Unit = [i16; 4];
const UNITS_IN_ROW: usize = size_of::<Row>() / size_of::<Unit>();
/// A block has room for a row at every place, so that no read needs a check.
const ROWS_IN_BLOCK: usize = (u16::MAX as usize).div_ceil(UNITS_IN_ROW) + 1;

/// One block of hidden units.
pub struct Block {
    rows: Box<[Row; ROWS_IN_BLOCK]>,
    /// The input weights of the pieces on top of a stack: by side, by the bit of their step, and by
    /// their number. Empty unless the rules have stacks.
    pub on_top: Vec<Row>,
}

/// A net's output weights, by the pieces in play of the roller and then of the waiter.
pub fn output_rows(shape: Shape, rows: &[Row]) -> impl Iterator<Item = Row> {
    let borne_off = move || (0..=shape.pieces).map(move |in_play| shape.pieces - in_play.max(1));
    borne_off().flat_map(move |roller| {
        borne_off().map(move |waiter| rows[shape.output_row(roller, waiter)])
    })
}

/// The summed weights of each list of inputs: first for the roller, and then for the waiter.
pub fn input_rows(rows: &[Row], inputs_by_row: &[Vec<usize>]) -> Vec<Row> {
    let sum = |waits, inputs: &[usize]| {
        let rows = inputs.iter().map(|&input| &rows[Shape::input_row(input, waits)]);
        rows.fold(Row::ZERO, |sum, row| sum.sum_with(row))
    };
    let of_side = |waits| inputs_by_row.iter().map(move |inputs| sum(waits, inputs));
    [false, true].into_iter().flat_map(of_side).collect()
}

/// The net's output for the player about to roll, in the `lanes` of the positions with these
/// `places`, and the `digits` of both sides' stacks if there are any. `terms` is room to work in.
///
/// It is unrolled for the lengths of both lists, which must be constants.
#[inline(always)]
pub fn outputs<I: Isa>(
    blocks: &[Block],
    (places, digits): (&[Lanes<I>], &[Lanes<I>]),
    lanes: u64,
    terms: &mut [I::Terms; MAX_LANES],
    outputs: &mut LongLanes<I>,
) {
    *outputs = LongLanes::splat(places[0].token(), 0);
    for block in blocks {
        block.weigh(places, digits, lanes, terms);
        // Adding up one vector is slow, so four are added at once. `outputs` has them side by side.
        let mut left = lanes;
        while left != 0 {
            let first = (left.trailing_zeros() as usize % I::LANES) & !(4 * I::PARTS - 1);
            left &= !(((1 << (4 * I::PARTS)) - 1) << first);
            for first in first..first + I::PARTS {
                let lane = |of_four: usize| first + of_four * I::PARTS;
                let sums =
                    I::sum_terms([terms[lane(0)], terms[lane(1)], terms[lane(2)], terms[lane(3)]]);
                for (of_four, sum) in sums.into_iter().enumerate() {
                    outputs.set(lane(of_four), outputs.get(lane(of_four)).wrapping_add(sum));
                }
            }
        }
    }
}

impl Block {
    pub fn new(rows: impl Iterator<Item = Row>, on_top: Vec<Row>) -> Self {
        let mut rows = Vec::from_iter(rows);
        rows.resize(rows.len().max(ROWS_IN_BLOCK), Row::ZERO);
        Self { rows: rows.try_into().expect("the largest game's rows fit a block"), on_top }
    }

    /// The terms of the output in each of `lanes`.
    #[inline(always)]
    fn weigh<I: Isa>(
        &self,
        places: &[Lanes<I>],
        digits: &[Lanes<I>],
        lanes: u64,
        terms: &mut [I::Terms; MAX_LANES],
    ) {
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

/// The place of each lane's `row` among the next `rows` of a block.
#[inline(always)]
pub fn place<I: Isa>(row: Lanes<I>, rows: u32, next_row: &mut u32) -> Lanes<I> {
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
