//! A net of a race game, rearranged for the kernel, which shows it unrelated positions one after
//! another. The input weights are added up beforehand for every way to fill a few steps, so that a
//! side takes four rows however many pieces it has.

use fearless_simd::{Level, dispatch};

#[cfg(target_arch = "x86_64")]
use super::adder::Avx512;
use super::adder::{Adder, Portable};
use super::file::TrainedNet;
use super::net::Shape;
use super::vector::Row;
use crate::game::Game;
use crate::rules::race::Race;

/// A stretch of the route has at most six steps.
const PATTERNS: usize = 64;
/// Stretches come in groups, so that the loop over them is short. Most routes have one group.
const STRETCHES: usize = 3;
/// The pairs of two counts of pieces.
const PAIRS: usize = 256;

/// For the roller and then the waiter, a row for each pattern of each stretch.
type Group = [[[Row; PATTERNS]; STRETCHES]; 2];

struct Block {
    /// For the roller and then the waiter, by the pieces in hand and the pieces in play.
    piles: [Box<[Row; PAIRS]>; 2],
    /// By both sides' pieces in play.
    outputs: Box<[Row; PAIRS]>,
    groups: Vec<Group>,
}

/// A position, with the player about to roll first.
#[derive(Clone, Copy)]
pub struct Query {
    /// The lowest bit stands for step 1.
    pub boards: [u32; 2],
    pub hands: [u8; 2],
    /// For the asker's own use.
    pub tag: u16,
    /// The net's output, for the player about to roll.
    pub logit: i32,
}

pub struct RaceSums {
    checksum: String,
    level: Level,
    #[cfg(target_arch = "x86_64")]
    pub(super) avx512: Option<Avx512>,
    /// The steps in one stretch.
    width: u32,
    /// The values that a count of pieces can take.
    counts: usize,
    blocks: Vec<Block>,
}

impl RaceSums {
    /// `trained` must play `race`, in which a step holds one piece.
    pub fn new(race: &Race, trained: &TrainedNet) -> Self {
        let (shape, steps) = (trained.net.shape, usize::from(race.off_step() - 1));
        let groups = steps.div_ceil(STRETCHES * PATTERNS.ilog2() as usize);
        let (width, counts) = (steps.div_ceil(groups * STRETCHES), usize::from(shape.pieces) + 1);
        let pair = |index: usize| [index / counts, index % counts].map(|n| n.min(counts - 1) as u8);
        let block = |rows: &Vec<Row>| {
            let sum = |waits, pieces: &mut dyn Iterator<Item = (u8, u8)>| {
                let inputs =
                    pieces.map(|(step, below)| Shape::input_row(race.input(step, below), waits));
                dispatch!(Level::baseline(), simd => inputs.fold(Row::ZERO, |sum, row| sum.plus(simd, &rows[row])))
            };
            let pile = |waits, [hand, in_play]: [u8; 2]| {
                let borne_off = (0..shape.pieces - in_play).map(|below| (race.off_step(), below));
                sum(waits, &mut (0..hand).map(|below| (0, below)).chain(borne_off))
            };
            let pattern = |waits, stretch: usize, bits: usize| {
                let held = (0..width).filter(|bit| bits >> bit & 1 != 0);
                let held = held.map(|bit| 1 + stretch * width + bit).filter(|&step| step <= steps);
                sum(waits, &mut held.map(|step| (step as u8, 0)))
            };
            let group = |group: usize| {
                [false, true].map(|waits| {
                    std::array::from_fn(|at| {
                        std::array::from_fn(|bits| pattern(waits, group * STRETCHES + at, bits))
                    })
                })
            };
            Block {
                piles: [false, true]
                    .map(|waits| Box::new(std::array::from_fn(|at| pile(waits, pair(at))))),
                outputs: Box::new(std::array::from_fn(|at| {
                    let [roller, waiter] = pair(at).map(|in_play| shape.pieces - in_play.max(1));
                    rows[shape.output_row(roller, waiter)]
                })),
                groups: (0..groups).map(group).collect(),
            }
        };
        Self {
            checksum: trained.checksum(),
            level: Level::new(),
            #[cfg(target_arch = "x86_64")]
            avx512: Avx512::detect(),
            width: width as u32,
            counts,
            blocks: trained.net.blocks.iter().map(block).collect(),
        }
    }

    /// Whether both come from the same net.
    pub fn is(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }

    /// Adds the net's output to each query's `logit`.
    pub fn answer(&self, queries: &mut [Query]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = self.avx512 {
            return wide.run(
                #[inline(always)]
                || self.answer_by(wide, queries),
            );
        }
        dispatch!(self.level, simd => self.answer_by(Portable(simd), queries));
    }

    #[inline(always)]
    fn answer_by<A: Adder>(&self, adder: A, queries: &mut [Query]) {
        let (counts, width, mask) = (self.counts as u32, self.width, (1 << self.width) - 1);
        let pair = |a: u32, b: u32| (a * counts + b) as usize % PAIRS;
        for Block { piles: [of_roller, of_waiter], outputs, groups } in &self.blocks {
            let (of_roller, of_waiter, outputs) = (&**of_roller, &**of_waiter, &**outputs);
            let Some((first, later)) = groups.split_first() else { continue };
            for Query { boards, hands, logit, .. } in &mut *queries {
                let (mut boards, hands) = (*boards, [u32::from(hands[0]), u32::from(hands[1])]);
                let in_play =
                    [boards[0].count_ones() + hands[0], boards[1].count_ones() + hands[1]];
                let mut units = adder.load(&of_roller[pair(hands[0], in_play[0])]);
                units = adder.add(units, &of_waiter[pair(hands[1], in_play[1])]);
                units = add_group(adder, units, first, &mut boards, width, mask);
                for group in later {
                    units = add_group(adder, units, group, &mut boards, width, mask);
                }
                *logit =
                    logit.wrapping_add(adder.output(units, &outputs[pair(in_play[0], in_play[1])]));
            }
        }
    }
}

/// Adds the rows for the lowest steps of both boards, and shifts those steps out.
#[inline(always)]
fn add_group<A: Adder>(
    adder: A,
    mut units: A::Units,
    group: &Group,
    boards: &mut [u32; 2],
    width: u32,
    mask: u32,
) -> A::Units {
    for (stretches, board) in group.iter().zip(boards) {
        for patterns in stretches {
            units = adder.add(units, &patterns[(*board & mask) as usize % PATTERNS]);
            *board >>= width;
        }
    }
    units
}
