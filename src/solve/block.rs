//! One step of value iteration, for a block and its passed-turn twin.
//!
//! Sums are formed in a fixed order and without fused operations, so every instruction set gives
//! the same result.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};
use fearless_simd::{f64x8, i32x8, i32x16, prelude::*, u64x4};

use super::SURE;
use super::exits::{self, Exit, Then};
use super::inner::{GROUP, InnerMove, InnerMoves};
use super::lanes::Lanes;
use crate::rules::dice::Outcome;
use crate::rules::race::Race;
use crate::rules::steps::bits_in;

/// The least and the most that a position can be worth to a player.
pub type Bounds = [i32; 2];
/// Rows are read in whole runs of this many, so as many must follow the last.
pub const RUN: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Run([i32; 2 * RUN]);

#[inline(always)]
fn raise<S: Simd>(simd: S, best: &mut Run, to: i32x16<S>) {
    i32x16::load_array_ref(simd, &best.0).max(to).store_array(&mut best.0);
}

#[inline(always)]
fn raise_row<S: Simd>(simd: S, best: &mut [Run], to: &[Bounds]) {
    let to = &to.as_flattened().as_chunks().0[..best.len()];
    for (best, to) in best.iter_mut().zip(to) {
        raise(simd, best, i32x16::load_array_ref(simd, to));
    }
}

/// One player's part in a block and its twin.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    /// The pieces on the lanes or in the hand.
    pub spare: u8,
    pub exits: &'a [Exit],
    /// The stored layer that bearing off leads to.
    pub solved: &'a [[u8; 4]],
}

/// One player's best move for each own rank, roll and opposing rank.
#[derive(Default)]
struct Choices {
    best: Vec<Run>,
    rolls: usize,
    /// The runs for one rank and roll.
    runs: usize,
    /// The runs for one rank. One is unused, so that a column does not crowd into few cache sets.
    pitch: usize,
    /// For each rank, each roll's chance; 0 if it has no move.
    chances: Vec<f64>,
    /// For each rank, the chance of a move.
    moving: Vec<f64>,
}

/// One worker's room for a step. Its arrays come first, to start on cache lines.
#[repr(C, align(64))]
pub struct Scratch {
    /// For each rank of a group and each column, the first player's moves summed over the rolls.
    sums: [[[f64; 2]; 64]; GROUP],
    /// The second player's new bounds against the ranks of a group, by [`InnerMove::target`].
    line: [[f64; 2 * GROUP]; 128],
    /// The second player's best move against the ranks of a group, for each roll.
    best: [[f64; 2 * GROUP]; 32],
    choices: [Choices; 2],
    /// The first player's new bounds for each rank: a row when waiting, and a row when to roll.
    rows: Vec<Run>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (sums, line, best) = Zeroable::zeroed();
        Self { choices: Default::default(), rows: Vec::new(), sums, line, best }
    }
}

/// What all steps share.
pub struct Stepper<'a> {
    lanes: &'a Lanes,
    rolls: &'a [Outcome],
    off: u8,
    inner: Vec<InnerMoves>,
}

impl<'a> Stepper<'a> {
    pub fn new(race: &'a Race, lanes: &'a Lanes, pieces: u8) -> Self {
        let inner = (0..=pieces).map(|spare| InnerMoves::new(race, lanes, spare)).collect();
        Self { lanes, rolls: exits::rolls(race), off: race.route.off(), inner }
    }

    /// Finds a player's best exits, against each of the opponent's `columns` ranks.
    #[inline(always)]
    fn choose<S: Simd>(
        &self,
        simd: S,
        player: Player,
        columns: usize,
        known: &[Bounds],
        into: &mut Choices,
    ) {
        let (lanes, ranks) = (self.lanes, self.lanes.width(player.spare));
        let runs = columns.div_ceil(RUN);
        let pitch = self.rolls.len() * runs + 1;
        (into.rolls, into.runs, into.pitch) = (self.rolls.len(), runs, pitch);
        into.best.clear();
        into.best.resize(ranks * pitch, Run([-SURE; 2 * RUN]));
        let mut movable = self.inner[usize::from(player.spare)].movable;

        for &Exit { start, width, roll, from, then, .. } in player.exits {
            let (start, width, roll) = (start as usize, usize::from(width), usize::from(roll));
            let to = (from + self.rolls[roll].value).min(self.off);
            let allowing = lanes.allowing(player.spare, from, to);
            movable[roll] |= allowing;
            let best = &mut into.best[roll * runs..];
            let rows = bits_in(allowing).map(usize::from);
            let rows =
                rows.map(|rank| (rank * pitch..rank * pitch + runs, lanes.after(rank, from, to)));
            match then {
                Then::TurnPasses => {
                    for (row, next) in rows {
                        raise_row(simd, &mut best[row], &known[start + next * width..]);
                    }
                }
                // The opponent then waits, so these are a column of that block, and the other's bounds.
                Then::RollsAgain => {
                    for (row, next) in rows {
                        let column: &[[u8; 8]] =
                            cast_slice(&known[start + next..][..(columns - 1) * width + 1]);
                        for (run, best) in best[row].iter_mut().enumerate() {
                            let at =
                                |lane: usize| ((run * RUN + lane) * width).min(column.len() - 1);
                            let others: [u64; RUN] = from_fn(|lane| {
                                u64::from_ne_bytes(column[at(lane)]).rotate_left(32)
                            });
                            raise(simd, best, -i32x16::load_array(simd, cast(others)));
                        }
                    }
                }
                Then::BorneOff => {
                    for (row, next) in rows {
                        for (run, best) in best[row].iter_mut().enumerate() {
                            raise(
                                simd,
                                best,
                                exactly(simd, &player.solved[start + next * width + run * RUN..]),
                            );
                        }
                    }
                }
                Then::Won => rows.for_each(|(row, _)| best[row].fill(Run([SURE; 2 * RUN]))),
            }
        }

        into.chances.resize(ranks * self.rolls.len(), 0.0);
        into.moving.resize(ranks, 0.0);
        for (rank, chances) in into.chances.chunks_exact_mut(self.rolls.len()).enumerate() {
            let mut moving = 0.0;
            for ((chance, outcome), movable) in chances.iter_mut().zip(self.rolls).zip(&movable) {
                *chance = if movable >> rank & 1 != 0 { outcome.chance } else { 0.0 };
                moving += *chance;
            }
            into.moving[rank] = moving;
        }
    }

    /// Writes new bounds to `out`: the block in which the first player waits, and then its twin.
    /// Exits read `known`; inner moves read the new bounds. `meanwhile` is called now and then with
    /// the number of times that it will yet be called, that call included.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        players: [Player; 2],
        known: &[Bounds],
        scratch: &mut Scratch,
        out: &mut [Bounds],
        mut meanwhile: impl FnMut(usize),
    ) {
        let Scratch { choices: [first, second], rows, sums, line, best } = scratch;
        let [firsts, seconds] = players.map(|player| &self.inner[usize::from(player.spare)]);
        let (height, width, rolls) = (firsts.ranks.len(), seconds.ranks.len(), self.rolls.len());
        self.choose(simd, players[0], width, known, first);
        self.choose(simd, players[1], height, known, second);
        rows.resize(rows.len().max(2 * height * first.runs), Run::zeroed());
        let (own, twin) = out.split_at_mut(height * width);
        let twin: &mut [[u8; 8]] = cast_slice_mut(twin);
        let (stride, mut left) = (first.runs * RUN, &firsts.ranks[..]);

        // The first player's rows are vectors. The second player's ranks must be taken in turn, since
        // each needs those before it; there the rows of a group make the vector.
        for (number, &size) in firsts.groups.iter().enumerate() {
            meanwhile(firsts.groups.len() - number);
            let group;
            (group, left) = left.split_at(size);
            for ((row, moves), sums) in group.iter().zip(&mut *sums) {
                first.sum_row(simd, *row, moves, rows, sums);
            }
            // A short group repeats its last row.
            let members: [usize; GROUP] = from_fn(|member| member.min(size - 1));
            let ranks = members.map(|member| group[member].0 % 64);
            let first_moving = f64x8::from_fn(simd, |lane| first.moving[ranks[lane / 2]]);
            let rows: &mut [u64] = cast_slice_mut(rows);
            for (column, moves) in &seconds.ranks {
                let exits: &[u64] = cast_slice(&second.best[column * second.pitch..]);
                for (roll, best) in best[..rolls].iter_mut().enumerate() {
                    let exits = &exits[roll * second.runs * RUN..];
                    let gathered = u64x4::from_fn(simd, |member| exits[ranks[member]]);
                    *best = gathered.bitcast::<i32x8<S>>().to_array().map(f64::from);
                }
                for &InnerMove { roll, target } in moves {
                    let (best, to) =
                        (&mut best[usize::from(roll) % 32], line[usize::from(target) % 128]);
                    *best =
                        f64x8::load_array(simd, *best).max(f64x8::load_array(simd, to)).to_array();
                }
                let mut sum = f64x8::splat(simd, 0.0);
                for (best, &chance) in best.iter().zip(&second.chances[column * rolls..][..rolls]) {
                    sum += f64x8::load_array(simd, *best) * chance;
                }
                let first_sum = cast(members.map(|member| sums[member % GROUP][column % 64]));
                let [first_rolls, second_rolls] = settle(
                    [f64x8::load_array(simd, first_sum), sum],
                    [first_moving, f64x8::splat(simd, second.moving[*column])],
                );
                let (first_waits, second_waits) = (flipped(second_rolls), flipped(first_rolls));
                line[2 * column % 128] = second_waits.to_array();
                line[(2 * column + 1) % 128] = second_rolls.to_array();
                let [waits, rolls] = rounded(first_waits, first_rolls);
                let [others, _] = rounded(second_waits, second_waits);
                let twin = &mut twin[column * height..];
                for (member, rank) in ranks.into_iter().enumerate() {
                    rows[2 * rank * stride + column] = waits[member];
                    rows[(2 * rank + 1) * stride + column] = rolls[member];
                    twin[rank] = others[member].to_ne_bytes();
                }
            }
        }
        let rows: &[Bounds] = cast_slice(rows);
        for (own, row) in own.chunks_exact_mut(width).zip(rows.chunks(2 * stride)) {
            own.copy_from_slice(&row[..width]);
        }
    }
}

impl Choices {
    /// Adds a rank's inner moves, and weighs the best move for each roll by its chance.
    #[inline(always)]
    fn sum_row<S: Simd>(
        &mut self,
        simd: S,
        rank: usize,
        moves: &[InnerMove],
        rows: &[Run],
        sums: &mut [[f64; 2]],
    ) {
        let (runs, rolls) = (self.runs, self.rolls);
        let best = &mut self.best[rank * self.pitch..];
        for &InnerMove { roll, target } in moves {
            let to = cast_slice(&rows[usize::from(target) * runs..]);
            raise_row(simd, &mut best[usize::from(roll) * runs..][..runs], to);
        }
        let chances = &self.chances[rank * rolls..][..rolls];
        let sums = &mut sums.as_flattened_mut().as_chunks_mut::<{ 2 * RUN }>().0[..runs];
        for (run, out) in sums.iter_mut().enumerate() {
            let mut sum = [0.0; 2 * RUN];
            for (roll, chance) in chances.iter().enumerate() {
                for (sum, best) in sum.iter_mut().zip(&best[roll * runs + run].0) {
                    *sum += chance * f64::from(*best);
                }
            }
            *out = sum;
        }
    }
}

/// The first run of stored values, each as both of its bounds.
#[inline(always)]
fn exactly<S: Simd>(simd: S, stored: &[[u8; 4]]) -> i32x16<S> {
    let run = match stored.first_chunk::<RUN>() {
        Some(whole) => i32x8::load_array(simd, whole.map(i32::from_le_bytes)),
        None => i32x8::from_fn(simd, |at| stored.get(at).copied().map_or(0, i32::from_le_bytes)),
    };
    run.zip_low(run).combine(run.zip_high(run))
}

/// The same bounds for the other player.
#[inline(always)]
fn flipped<S: Simd>(bounds: f64x8<S>) -> f64x8<S> {
    -bounds.slide_within_blocks::<1>(bounds)
}

/// The nearest whole numbers, with the bytes of each [`Bounds`] as one word.
#[inline(always)]
fn rounded<S: Simd>(a: f64x8<S>, b: f64x8<S>) -> [[u64; GROUP]; 2] {
    // Adding 1.5 × 2⁵² leaves them in the low bits.
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    cast(a.simd.narrow_u64x8((a + SHIFT).to_bits(), (b + SHIFT).to_bits()).to_array())
}

/// Each player's bounds when to roll, given what their moves add up to and their chance to move.
/// A roll with no move leads to the other's value, which makes two equations in two unknowns.
#[inline(always)]
fn settle<S: Simd>([first, second]: [f64x8<S>; 2], moving: [f64x8<S>; 2]) -> [f64x8<S>; 2] {
    let (one, sure) = (f64x8::splat(first.simd, 1.0), f64::from(SURE));
    let either = moving[0] + moving[1] - moving[0] * moving[1];
    let (scale, stuck) = (one / either, either.simd_eq(0.0));
    let unknown = f64x8::load_array(first.simd, cast([[-sure, sure]; GROUP]));
    [
        stuck.select(unknown, (first + (one - moving[0]) * flipped(second)) * scale),
        stuck.select(unknown, (second + (one - moving[1]) * flipped(first)) * scale),
    ]
}
