//! A net of a race game, rearranged for the kernel, which shows it unrelated positions one after
//! another. The input weights are added up beforehand for every way to fill a few steps, so that a
//! side takes four rows however many pieces it has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};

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

struct Block {
    /// For the roller and then the waiter, by the pieces in hand and the pieces in play.
    piles: [Box<[Row; PAIRS]>; 2],
    /// By both sides' pieces in play.
    outputs: Box<[Row; PAIRS]>,
    groups: Vec<[[[Row; PATTERNS]; STRETCHES]; 2]>,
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
            width: width as u32,
            counts,
            blocks: trained.net.blocks.iter().map(block).collect(),
        }
    }

    /// Whether both come from the same net.
    pub fn is(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }

    /// Fills in the output of each query.
    pub fn answer(&self, queries: &mut [Query]) {
        dispatch!(self.level, simd => {
            for query in queries {
                query.logit = self.logit(simd, query);
            }
        });
    }

    #[inline(always)]
    fn logit<S: Simd>(&self, simd: S, &Query { boards, hands, .. }: &Query) -> i32 {
        let pair = |a: u32, b: u32| (a as usize * self.counts + b as usize) % PAIRS;
        let hands = [u32::from(hands[0]), u32::from(hands[1])];
        let in_play = [boards[0].count_ones() + hands[0], boards[1].count_ones() + hands[1]];
        let (mask, mut terms) = ((1 << self.width) - 1, i32x8::splat(simd, 0));
        for block in &self.blocks {
            let mut units = block.piles[0][pair(hands[0], in_play[0])]
                .plus(simd, &block.piles[1][pair(hands[1], in_play[1])]);
            let mut boards = boards;
            for group in &block.groups {
                for (stretches, board) in group.iter().zip(&mut boards) {
                    for patterns in stretches {
                        units = units.plus(simd, &patterns[(*board & mask) as usize % PATTERNS]);
                        *board >>= self.width;
                    }
                }
            }
            terms += units.weigh_squares(simd, &block.outputs[pair(in_play[0], in_play[1])]);
        }
        terms.reduce_sum()
    }
}
