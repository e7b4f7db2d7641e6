//! The bounds of a block and its twin in a race game, from both players' best moves.
//!
//! Sums are formed in a fixed order and without fused operations, so every instruction set gives
//! the same result.

use std::array::from_fn;

use super::choose::{Best, InnerMove, NO_MOVE, flipped};
use super::model::Roll;
use super::work::Cell;
use crate::solve::SURE;

/// One side's part in the equations of a position.
struct Equation<'a> {
    inner: &'a [InnerMove],
    /// The throws that allow a move, as bits.
    movable: u64,
    /// The chance that a roll moves nothing and ends the turn, and that it is not simply repeated.
    lost: f64,
    counted: f64,
}

fn equations<'a, const N: usize>(rolls: &[Roll], best: &Best<'a, N>) -> Vec<Equation<'a>> {
    let mut rest = best.inner;
    let equation = |row: usize| {
        let inner;
        (inner, rest) = rest.split_at(rest.partition_point(|m| usize::from(m.from) <= row));
        let mut movable = inner.iter().fold(0, |throws, inner| throws | 1 << inner.throw);
        let (mut lost, mut counted) = (0.0, 0.0);
        for (throw, roll) in rolls.iter().enumerate() {
            let exits = best.cells[(throw * best.rows + row) * best.pitch][0] != NO_MOVE;
            movable |= u64::from(exits) << throw;
            let moves = movable >> throw & 1 != 0;
            lost += if moves || roll.rolls_again { 0.0 } else { roll.chance };
            counted += if moves || !roll.rolls_again { roll.chance } else { 0.0 };
        }
        Equation { inner, movable, lost, counted }
    };
    (0..best.rows).map(equation).collect()
}

/// A lost turn leads to the twin, so each position and its twin make two equations in two unknowns.
/// Moves within the block lead to earlier rows, which are new already. `blocks[player]` is the one
/// in which that player waits.
#[inline(always)]
pub fn rolled<const N: usize>(rolls: &[Roll], best: &[Best<N>; 2], blocks: [&mut [Cell<N>]; 2]) {
    let sides = [equations(rolls, &best[0]), equations(rolls, &best[1])];
    let (height, width) = (best[0].rows, best[0].columns);
    let mut values = [[0; N]; 64];
    for (row, first) in sides[0].iter().enumerate() {
        for (column, second) in sides[1].iter().enumerate() {
            let mut sums = [[0.0; N]; 2];
            for (player, side, own, other) in [(0, first, row, column), (1, second, column, row)] {
                let Best { cells, rows, columns, pitch, .. } = best[player];
                for (throw, value) in values[..rolls.len()].iter_mut().enumerate() {
                    *value = cells[(throw * rows + own) * pitch + other];
                }
                for inner in side.inner {
                    let after = match usize::from(inner.to) {
                        to if inner.rolls_again => flipped(blocks[1 - player][other * rows + to]),
                        to => blocks[player][to * columns + other],
                    };
                    let value = &mut values[usize::from(inner.throw) % 64];
                    *value = from_fn(|at| value[at].max(after[at]));
                }
                for (throw, (roll, value)) in rolls.iter().zip(&values).enumerate() {
                    let chance = if side.movable >> throw & 1 != 0 { roll.chance } else { 0.0 };
                    sums[player] = from_fn(|at| sums[player][at] + chance * f64::from(value[at]));
                }
            }
            let determinant = first.counted * second.counted - first.lost * second.lost;
            let scale = 1.0 / determinant;
            let waiting = |player: usize, own: &Equation, other: &Equation| {
                if own.movable | other.movable == 0 || determinant <= 0.0 {
                    return from_fn(|at| [-SURE, SURE][at]);
                }
                flipped(from_fn(|at| {
                    let lost = own.lost * sums[1 - player][N - 1 - at];
                    nearest((other.counted * sums[player][at] - lost) * scale)
                }))
            };
            blocks[1][column * height + row] = waiting(0, first, second);
            blocks[0][row * width + column] = waiting(1, second, first);
        }
    }
}

#[inline(always)]
fn nearest(value: f64) -> i32 {
    // Adding 1.5 × 2⁵² leaves it in the low bits.
    (value + 6_755_399_441_055_744.0).to_bits() as i32
}
