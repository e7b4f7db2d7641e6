//! The values of a block and its twin in the tablet game, from both players' best moves.
//!
//! A lost turn leads to the twin, and whether to convert depends on what that is worth. So a position
//! and its twin make two equations that are linear only in pieces. One step of Newton's method, from
//! the values of the sweep before, solves them wherever no choice changes.

use std::array::from_fn;

use fearless_simd::{f32x8, i32x4, i32x8, prelude::*};

use super::choose::{Best, Cells, NO_MOVE, RUN};
use super::work::Cell;
use crate::solve::SURE;

type Run = [i32; RUN];

/// One worker's room for [`Self::settle`].
#[derive(Default)]
pub struct Converter([Cells; 6]);

impl Converter {
    /// `blocks[player]` is the one in which that player waits. `old` is the first of them as it was.
    #[inline(always)]
    pub fn settle<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        [first, second]: &[Best<N>; 2],
        old: &[Cell<N>],
        blocks: [&mut [Cell<N>]; 2],
    ) {
        let [a, b, c, d, e, f] = &mut self.0;
        let size = first.pitch * second.pitch;
        let [waits, slopes, other_waits, other_slopes, out, out_slopes] =
            [a, b, c, d, e, f].map(|cells| cells.room::<1>(size).as_flattened_mut());
        for (row, old) in waits.chunks_mut(first.pitch).zip(old.chunks(first.columns)) {
            row[..first.columns].copy_from_slice(old.as_flattened());
        }
        turn(simd, first, waits, out, slopes);
        transpose(simd, out, other_waits, first, second.pitch);
        turn(simd, second, other_waits, out, out_slopes);
        let answers = other_waits;
        transpose(simd, out, answers, second, first.pitch);
        transpose(simd, out_slopes, other_slopes, second, first.pitch);

        let known = runs(answers).iter().zip(runs(slopes).iter().zip(runs(other_slopes)));
        let waiting = &mut waits.as_chunks_mut().0[..first.rows * first.pitch / RUN];
        for (waits, (answer, (slope, other))) in waiting.iter_mut().zip(known) {
            let load = |run| i32x8::load_array(simd, run);
            let (old, answer) = (load(*waits), load(*answer));
            // The chance, in 64ths, that both players lose their turns. Padding can make it 64.
            let repeats: f32x8<S> = (load(*slope) * load(*other)).min(63).max(0).to_float();
            let half_change: f32x8<S> = ((answer >> 1) - (old >> 1)).to_float();
            let half_more = (half_change * repeats / (-repeats + 64.0)).min(1e9).max(-1e9);
            let half =
                ((answer >> 1) + half_more.to_int::<i32x8<S>>()).min(SURE / 2).max(-SURE / 2);
            ((half << 1) + (answer & 1)).min(SURE).store_array(waits);
        }
        turn(simd, first, waits, out, slopes);
        let other_waits = answers;
        transpose(simd, out, other_waits, first, second.pitch);

        for ((block, new), best) in
            blocks.into_iter().zip([waits, other_waits]).zip([first, second])
        {
            for (into, row) in block.chunks_mut(best.columns).zip(new.chunks(best.pitch)) {
                into.as_flattened_mut().copy_from_slice(&row[..best.columns]);
            }
        }
    }
}

#[inline(always)]
fn runs(numbers: &[i32]) -> &[Run] {
    numbers.as_chunks().0
}

/// What a player's turn is worth to the opponent, given what losing it is worth to the player.
/// `slopes` gets the chance of losing it, in eighths.
#[inline(always)]
fn turn<S: Simd, const N: usize>(
    simd: S,
    best: &Best<N>,
    lost: &[i32],
    out: &mut [i32],
    slopes: &mut [i32],
) {
    let size = best.rows * best.pitch / RUN;
    let throws: [_; 8] = from_fn(|throw| &runs(best.cells.as_flattened())[throw * size..][..size]);
    let (out, slopes) = (&mut out.as_chunks_mut().0[..size], &mut slopes.as_chunks_mut().0[..size]);
    let lost = &runs(lost)[..size];
    let row_runs = best.pitch / RUN;
    for first in (0..best.rows).map(|row| row * row_runs) {
        // Which throws allow a move is the same all along a row.
        let can = |throw: usize| throws[throw][first][0] != NO_MOVE;
        let stuck: [_; 4] = from_fn(|roll| !can(roll) && !can(roll + 4));
        for at in first..first + row_runs {
            let lost = i32x8::load_array_ref(simd, &lost[at]);
            let (mut sum, mut slope) = (i32x8::splat(simd, 0), i32x8::splat(simd, 0));
            for roll in 0..4 {
                let mut value = i32x8::load_array_ref(simd, &throws[roll][at]);
                if can(roll + 4) {
                    let yes = i32x8::load_array_ref(simd, &throws[roll + 4][at]);
                    let converted = (yes >> 1) + (lost >> 1);
                    slope = converted.simd_gt(value).select(slope + 1, slope);
                    value = value.max(converted);
                } else if stuck[roll] {
                    (value, slope) = (lost, slope + 2);
                }
                sum += (value + 2) >> 2;
            }
            (-sum).store_array(&mut out[at]);
            slope.store_array(&mut slopes[at]);
        }
    }
}

/// Swaps rows with columns. `from` is laid out as a plane of `like`.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(
    simd: S,
    from: &[i32],
    into: &mut [i32],
    like: &Best<N>,
    into_pitch: usize,
) {
    let (from, into) = (from.as_chunks::<4>().0, into.as_chunks_mut::<4>().0);
    let (from_pitch, into_pitch) = (like.pitch / 4, into_pitch / 4);
    for row in 0..like.rows.div_ceil(4) {
        for column in 0..like.columns.div_ceil(4) {
            let [a, b, c, d] =
                from_fn(|at| i32x4::load_array(simd, from[(4 * row + at) * from_pitch + column]));
            let [e, f, g, h] = [a.zip_low(c), b.zip_low(d), a.zip_high(c), b.zip_high(d)];
            let tile = [e.zip_low(f), e.zip_high(f), g.zip_low(h), g.zip_high(h)];
            for (at, line) in tile.into_iter().enumerate() {
                into[(4 * column + at) * into_pitch + row] = line.to_array();
            }
        }
    }
}
