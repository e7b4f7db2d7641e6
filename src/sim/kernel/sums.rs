//! A net of a race game, rearranged for the lanes, which show it unrelated positions one after
//! another. The input weights are added up beforehand for every way to fill each stretch of the
//! route, so that a side takes three rows however many pieces it has. A long route takes six.

use std::mem::{replace, take};

use fearless_simd::Level;

use super::isa::{Isa, Terms};
use super::lanes::{Lanes, LongLanes, MAX_LANES, lanes_in};
use crate::learn::{Row, Shape, TrainedNet};
use crate::rules::race::Race;
use crate::simd::dispatch;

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

/// A block has the output weights, by both sides' pieces in play. Then come the roller's input
/// weights for each stretch, and then the waiter's. Those of the first stretch also go by the pieces
/// in hand, and those of the last by the pieces in play.
pub struct RaceSums {
    checksum: String,
    /// The steps in the first stretch, and in the last.
    end_steps: u32,
    /// The values that a count of pieces can take.
    counts: u32,
    blocks: Vec<Box<[Row; ROWS_IN_BLOCK]>>,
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
            let mut block: Vec<Row> = outputs.collect();
            for waits in [false, true] {
                block.extend(inputs_of_side.iter().map(|inputs| {
                    let rows = inputs.iter().map(|&input| &rows[Shape::input_row(input, waits)]);
                    dispatch!(Level::baseline(), simd => rows.fold(Row::ZERO, |sum, row| sum.plus(simd, row)))
                }));
            }
            block.resize(block.len().max(ROWS_IN_BLOCK), Row::ZERO);
            block.try_into().expect("the most pieces on the longest route fit a block")
        };
        let blocks = net.blocks.iter().map(block).collect();
        Self { checksum: trained.checksum(), end_steps, counts: u32::from(pieces) + 1, blocks }
    }

    /// Whether both come from the same net.
    pub fn is(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }

    /// The net's output in each of `lanes`, for the player about to roll. `terms` is room to work in,
    /// which must be zero and is left so.
    #[inline(always)]
    pub fn outputs<I: Isa>(
        &self,
        [(mine, my_hand), (theirs, their_hand)]: [(Lanes<I>, Lanes<I>); 2],
        lanes: u64,
        terms: &mut [Terms; MAX_LANES],
    ) -> LongLanes<I> {
        let (none, last) = (mine.all(0), stretches(I::BITS) - 1);
        let in_play = [mine.count_ones() + my_hand, theirs.count_ones() + their_hand];
        let (row, mut next_row) = (in_play[0] * none.all(self.counts) + in_play[1], 0);
        let output = place(row, self.counts.pow(2), &mut next_row);
        let mut inputs = [none; 2 * stretches(32)];
        for (side, (mut board, hand)) in
            [(mine, my_hand), (theirs, their_hand)].into_iter().enumerate()
        {
            for stretch in 0..last + 1 {
                let (steps, count, counts) = match stretch {
                    0 => (self.end_steps, hand, self.counts),
                    _ if stretch == last => (self.end_steps, in_play[side], self.counts),
                    _ => (MIDDLE_STEPS, none, 1),
                };
                let row = count << steps | board >> (I::BITS - steps);
                inputs[2 * stretch + side] = place(row, counts << steps, &mut next_row);
                board = board << steps;
            }
        }

        for block in &self.blocks {
            for lane in lanes_in(lanes) {
                let mut units = row_at(block, inputs[0].get(lane));
                for input in &inputs[1..2 * stretches(I::BITS)] {
                    units = I::add_rows(none.token(), &units, &row_at(block, input.get(lane)));
                }
                let (weights, terms) =
                    (row_at(block, output.get(lane)), &mut terms[lane % MAX_LANES]);
                *terms = I::add_weighed_squares(none.token(), *terms, &units, &weights);
            }
        }
        // Adding up a vector is slow. In a loop of its own, the processor does several at once.
        let mut outputs = LongLanes::splat(none.token(), 0);
        for lane in lanes_in(lanes) {
            outputs.set(
                lane,
                take(&mut terms[lane % MAX_LANES]).into_iter().fold(0, i32::wrapping_add),
            );
        }
        outputs
    }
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
