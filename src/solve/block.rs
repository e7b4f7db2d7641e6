//! One step of value iteration, for a block and its passed-turn twin.
//!
//! Values are whole numbers, and sums are formed in a fixed order without fused operations, so
//! every instruction set gives the same result.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::{i32x16, prelude::*};

use super::SURE;
use super::index::{Index, Layer};
use super::lanes::Lanes;
use crate::game::position::{Position, Side};
use crate::game::race::RaceState;
use crate::game::{Action, Game, Seat};
use crate::rules::dice::{MAX_ROLL, Outcome};
use crate::rules::race::Race;
use crate::rules::route::steps_in;

/// The least and the most that a position can be worth to a player.
pub type Bounds = [i32; 2];
pub const UNKNOWN: Bounds = [-SURE, SURE];
/// Rows are read in whole runs of this many, so as many must follow the last.
pub const RUN: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Run([i32; 2 * RUN]);

/// The same bounds for the other player.
#[inline(always)]
fn flipped([low, high]: Bounds) -> Bounds {
    [-high, -low]
}

#[inline(always)]
fn raise(best: &mut Bounds, to: Bounds) {
    *best = [best[0].max(to[0]), best[1].max(to[1])];
}

#[inline(always)]
fn raise_runs<S: Simd>(simd: S, best: &mut [Run], to: &[Bounds]) {
    let to = cast_slice::<_, i32>(&to[..best.len() * RUN]).as_chunks().0;
    for (best, to) in best.iter_mut().zip(to) {
        let (old, new) = (i32x16::load_array_ref(simd, &best.0), i32x16::load_array_ref(simd, to));
        old.max(new).store_array(&mut best.0);
    }
}

/// The nearest whole number: adding 1.5 × 2⁵² leaves it in the low bits.
#[inline(always)]
fn rounded(value: f64) -> i32 {
    (value + 6_755_399_441_055_744.0).to_bits() as i32
}

/// A move within the lanes, or onto them from the hand. It stays in its block.
#[derive(Clone, Copy)]
struct InnerMove {
    roll: u8,
    /// Twice the rank that it leads to, plus one if the player rolls again.
    target: u8,
}

/// The inner moves of a player with some number of spare pieces.
struct InnerMoves {
    /// Each rank with its moves, the most advanced first, so that moves lead to earlier ones.
    ranks: Vec<(usize, Vec<InnerMove>)>,
    /// For each roll, the ranks that have such a move.
    movable: [u64; MAX_ROLL as usize],
}

impl InnerMoves {
    fn new(race: &Race, lanes: &Lanes, rolls: &[Outcome], spare: u8) -> Self {
        let mut ranks: Vec<_> = (0..lanes.width(spare)).map(|rank| (rank, Vec::new())).collect();
        let mut movable = [0; MAX_ROLL as usize];
        for (roll, outcome) in rolls.iter().enumerate() {
            for from in steps_in((lanes.steps | 1) & lanes.steps >> outcome.value) {
                let to = from + outcome.value;
                let again = race.rosette_rolls_again && race.route.is_rosette(to);
                movable[roll] |= lanes.allowing(spare, from, to);
                for rank in steps_in(lanes.allowing(spare, from, to)).map(usize::from) {
                    let target = 2 * lanes.after(rank, from, to) as u8 + u8::from(again);
                    ranks[rank].1.push(InnerMove { roll: roll as u8, target });
                }
            }
        }
        ranks.sort_by_key(|(rank, _)| -steps_in(lanes.board(*rank)).map(i32::from).sum::<i32>());
        Self { ranks, movable }
    }
}

/// What all steps in a layer and its twin share.
pub struct Stepper<'a> {
    race: &'a Race,
    index: &'a Index,
    /// The rolls above 0.
    rolls: Vec<Outcome>,
    inner: Vec<InnerMoves>,
    layer: Layer,
    /// The stored values that bearing off leads to, for this layer's waiter and for its mover.
    solved: [&'a [[u8; 4]]; 2],
}

/// One player's best move for each own rank, roll and opposing rank.
#[derive(Default)]
struct Choices {
    best: Vec<Run>,
    /// The runs for one rank and roll.
    runs: usize,
    /// The runs for one rank. One is unused, so that a column does not crowd into few cache sets.
    pitch: usize,
    /// For each rank, each roll's chance; 0 if it has no move.
    chances: Vec<f64>,
    /// For each rank, the chance of a move.
    moving: Vec<f64>,
}

/// One worker's room for a step.
#[derive(Default)]
pub struct Scratch {
    choices: [Choices; 2],
    /// The first player's new bounds for each rank: a row when waiting, and a row when to roll.
    rows: Vec<Bounds>,
    sums: Vec<[f64; 2]>,
}

impl<'a> Stepper<'a> {
    pub fn new(race: &'a Race, index: &'a Index, layer: Layer, solved: [&'a [[u8; 4]]; 2]) -> Self {
        let rolls: Vec<_> = race.dice.outcomes().iter().filter(|o| o.value > 0).copied().collect();
        let inner = (0..=layer.waiter().max(layer.mover()))
            .map(|spare| InnerMoves::new(race, &index.census.lanes, &rolls, spare))
            .collect();
        Self { race, index, rolls, inner, layer, solved }
    }

    /// Where a layer starts in the bounds being worked on, which hold the layer and then its twin.
    #[inline(always)]
    pub fn offset(&self, layer: Layer) -> usize {
        if layer == self.layer { 0 } else { self.index.census.positions(self.layer) as usize }
    }

    /// Finds the mover's best moves out of `block`, whose lanes are empty.
    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, block: Position, known: &[Bounds], into: &mut Choices) {
        let (lanes, Side { board, hand: spare }) = (&self.index.census.lanes, block.mine);
        let (ranks, columns) = (lanes.width(spare), lanes.width(block.theirs.hand));
        let runs = columns.div_ceil(RUN);
        let pitch = self.rolls.len() * runs + 1;
        (into.runs, into.pitch) = (runs, pitch);
        into.best.clear();
        into.best.resize(ranks * pitch, Run([-SURE; 2 * RUN]));
        let mut movable = self.inner[usize::from(spare)].movable;
        let in_play = block.mine.in_play();
        let solved = self.solved[usize::from(in_play != self.layer.waiter())];

        // The rules are asked once for all ranks, with only the moving piece on the lanes.
        for from in steps_in(if spare > 0 { board | lanes.steps | 1 } else { board }) {
            let mine =
                Side { board: board | 1 << from & !1, hand: spare - u8::from(lanes.has(from)) };
            let before = RaceState::before_roll(Position { mine, ..block }, Seat::A);
            for (roll, outcome) in self.rolls.iter().enumerate() {
                let to = (from + outcome.value).min(self.race.route.off());
                if lanes.has(to) && board >> from & 1 == 0 {
                    continue;
                }
                let rolled = self.race.after_throw(&before, outcome.value);
                if !self.race.actions(&rolled).contains(Action(from)) {
                    continue;
                }
                let allowing = lanes.allowing(spare, from, to);
                movable[roll] |= allowing;
                let after = self.race.after_action(&rolled, Action(from));
                let next = self.index.block(&after.position);
                let start = self.offset(next.layer) + next.start;
                for rank in steps_in(allowing).map(usize::from) {
                    let best = &mut into.best[rank * pitch + roll * runs..][..runs];
                    let rank = lanes.after(rank, from, to);
                    if to == self.race.route.off() && in_play == 1 {
                        best.fill(Run([SURE; 2 * RUN]));
                    } else if to == self.race.route.off() {
                        let row = &solved[next.start + rank * next.width..][..columns];
                        for (best, value) in cast_slice_mut(best).iter_mut().zip(row) {
                            raise(best, [i32::from_le_bytes(*value); 2]);
                        }
                    } else if after.mover == Seat::A {
                        let best = &mut cast_slice_mut(best)[..columns];
                        for (row, best) in best.iter_mut().enumerate() {
                            raise(best, flipped(known[start + row * next.width + rank]));
                        }
                    } else {
                        raise_runs(simd, best, &known[start + rank * next.width..]);
                    }
                }
            }
        }

        into.chances.resize(ranks * self.rolls.len(), 0.0);
        into.moving.resize(ranks, 0.0);
        for (rank, chances) in into.chances.chunks_exact_mut(self.rolls.len()).enumerate() {
            let mut moving = 0.0;
            for ((chance, outcome), movable) in chances.iter_mut().zip(&self.rolls).zip(&movable) {
                *chance = outcome.chance * f64::from((movable >> rank & 1) as u8);
                moving += *chance;
            }
            into.moving[rank] = moving;
        }
    }

    /// Writes new bounds for `block` and then its twin to `out`. Moves that leave the two read
    /// `known`; moves within them read the new bounds.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        block: Position,
        known: &[Bounds],
        scratch: &mut Scratch,
        out: &mut [Bounds],
    ) {
        // The first player is the block's waiter. A row of theirs is done all at once, and then
        // the second player's ranks in turn, each of which needs those before it.
        let Scratch { choices, rows, sums } = scratch;
        for (position, choices) in [block.passed(), block].into_iter().zip(&mut *choices) {
            self.choose(simd, position, known, choices);
        }
        let [first, second] = choices;
        let [first_ranks, second_ranks] =
            [block.theirs, block.mine].map(|side| &self.inner[usize::from(side.hand)].ranks);
        let (height, width, rolls) = (first_ranks.len(), second_ranks.len(), self.rolls.len());
        let stride = first.runs * RUN;
        rows.resize(rows.len().max(2 * height * stride), UNKNOWN);
        sums.resize(stride, [0.0; 2]);
        let (own, twin) = out.split_at_mut(height * width);
        let seconds: &mut [Bounds] = cast_slice_mut(&mut second.best);
        let (second_pitch, second_stride) = (second.pitch * RUN, second.runs * RUN);
        let mut line = [UNKNOWN; 128];

        for (row, moves) in first_ranks {
            let best = &mut first.best[row * first.pitch..][..rolls * first.runs];
            for &InnerMove { roll, target } in moves {
                let best = &mut best[usize::from(roll) * first.runs..][..first.runs];
                raise_runs(simd, best, &rows[usize::from(target) * stride..]);
            }
            let chances = &first.chances[row * rolls..][..rolls];
            let sum_runs = sums.as_flattened_mut().as_chunks_mut::<{ 2 * RUN }>().0;
            for (run, out) in sum_runs.iter_mut().enumerate() {
                let mut sum = [0.0; 2 * RUN];
                for (roll, chance) in chances.iter().enumerate() {
                    for (sum, best) in sum.iter_mut().zip(&best[roll * first.runs + run].0) {
                        *sum += chance * f64::from(*best);
                    }
                }
                *out = sum;
            }

            let (waiting, rolling) = rows[2 * row * stride..][..2 * stride].split_at_mut(stride);
            let first_moving = first.moving[*row];
            for (column, moves) in second_ranks {
                let best = &mut seconds[column * second_pitch + row..];
                for &InnerMove { roll, target } in moves {
                    let best = &mut best[usize::from(roll) * second_stride];
                    raise(best, line[usize::from(target) % 128]);
                }
                let mut sum = [0.0; 2];
                for (roll, chance) in second.chances[column * rolls..][..rolls].iter().enumerate() {
                    let [low, high] = best[roll * second_stride];
                    sum = [sum[0] + chance * f64::from(low), sum[1] + chance * f64::from(high)];
                }
                let [firsts, seconds] =
                    settle([sums[*column], sum], [first_moving, second.moving[*column]]);
                (waiting[*column], rolling[*column]) = (flipped(seconds), firsts);
                (line[2 * column % 128], line[(2 * column + 1) % 128]) = (flipped(firsts), seconds);
                twin[column * height + row] = flipped(firsts);
            }
            own[row * width..][..width].copy_from_slice(&waiting[..width]);
        }
    }
}

/// Each player's bounds when to roll, given what their moves add up to and their chance to move.
/// A roll with no move leads to the other's value, which makes two equations in two unknowns.
#[inline(always)]
fn settle([first, second]: [[f64; 2]; 2], moving: [f64; 2]) -> [Bounds; 2] {
    let either = moving[0] + moving[1] - moving[0] * moving[1];
    if either == 0.0 {
        return [UNKNOWN; 2];
    }
    let scale = 1.0 / either;
    let (first_passes, second_passes) = (1.0 - moving[0], 1.0 - moving[1]);
    [
        [
            rounded((first[0] - first_passes * second[1]) * scale),
            rounded((first[1] - first_passes * second[0]) * scale),
        ],
        [
            rounded((second[0] - second_passes * first[1]) * scale),
            rounded((second[1] - second_passes * first[0]) * scale),
        ],
    ]
}
