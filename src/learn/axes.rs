//! The directions in which a block's hidden units tend to learn together.
//!
//! Scaling a step along each of these, and not for each unit alone, makes a stronger net from the
//! same games. This is one side of SOAP (Vyas and others, 2024).

use fearless_simd::prelude::*;

use super::vector::{Floats, WIDTH};

/// The gradients of one step in this many are counted.
const STEPS_PER_SAMPLE: u64 = 4;
/// The axes are turned after this many steps.
const STEPS_PER_TURN: u64 = 64;
/// The part of the covariance that is remembered after a turn.
const MEMORY: f32 = 0.8;

type Matrix = Vec<Floats>;

pub struct Axes {
    covariance: Matrix,
    /// Each row is an axis. They have length 1 and are at right angles.
    axes: Matrix,
    transposed: Matrix,
}

/// The sum of the rows of `matrix`, each times its factor.
#[inline(always)]
fn combine<S: Simd>(simd: S, factors: &Floats, matrix: &[Floats]) -> Floats {
    let mut sum = Floats::ZERO;
    for (&factor, row) in factors.units().iter().zip(matrix) {
        sum.add_times(simd, row, factor);
    }
    sum
}

/// What belongs to an idle unit fades away, and would end in subnormal numbers, which are very slow.
fn unless_tiny(number: f32) -> f32 {
    if number.abs() < 1e-10 { 0.0 } else { number }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Axes {
    pub fn new() -> Self {
        let axis = |along| Floats::by_unit(|unit| f32::from(unit == along));
        let axes: Matrix = (0..WIDTH).map(axis).collect();
        Self { covariance: vec![Floats::ZERO; WIDTH], transposed: axes.clone(), axes }
    }

    /// A row's length along each axis.
    #[inline(always)]
    pub fn project<S: Simd>(&self, simd: S, row: &Floats) -> Floats {
        combine(simd, row, &self.transposed)
    }

    /// The inverse of [`Self::project`].
    #[inline(always)]
    pub fn restore<S: Simd>(&self, simd: S, lengths: &Floats) -> Floats {
        combine(simd, lengths, &self.axes)
    }

    /// Takes note of the gradient of step number `step`.
    #[inline(always)]
    pub fn observe<S: Simd>(&mut self, simd: S, gradient: &[Floats], step: u64) {
        if !step.is_multiple_of(STEPS_PER_SAMPLE) {
            return;
        }
        for (unit, kept) in self.covariance.iter_mut().enumerate() {
            let mut sum = *kept;
            for row in gradient {
                sum.add_times(simd, row, row.units()[unit]);
            }
            *kept = sum;
        }
        if step < STEPS_PER_TURN || step.is_multiple_of(STEPS_PER_TURN) {
            let mut pulled = Vec::with_capacity(WIDTH);
            for axis in &self.axes {
                pulled.push(combine(simd, axis, &self.covariance));
            }
            self.turn_towards(&pulled);
        }
    }

    /// Ends a step of power iteration: `pulled` holds each axis times the covariance.
    fn turn_towards(&mut self, pulled: &[Floats]) {
        let trace: f32 = (0..WIDTH).map(|unit| self.covariance[unit].units()[unit]).sum();
        // An axis along which nothing varies stays as it is.
        let inertia = 1e-6 * f64::from(trace) + 1e-30;
        let mut done: Vec<[f64; WIDTH]> = Vec::with_capacity(WIDTH);
        for (pulled, axis) in pulled.iter().zip(&mut self.axes) {
            let mut new: [f64; WIDTH] = std::array::from_fn(|unit| {
                f64::from(pulled.units()[unit]) + inertia * f64::from(axis.units()[unit])
            });
            for earlier in &done {
                let overlap = dot(earlier, &new);
                new.iter_mut().zip(earlier).for_each(|(new, earlier)| *new -= overlap * earlier);
            }
            let length = dot(&new, &new).sqrt();
            new = new.map(|part| part / length);
            *axis = Floats::by_unit(|unit| unless_tiny(new[unit] as f32));
            done.push(new);
        }
        for unit in 0..WIDTH {
            self.transposed[unit] = Floats::by_unit(|axis| self.axes[axis].units()[unit]);
            self.covariance[unit]
                .0
                .as_flattened_mut()
                .iter_mut()
                .for_each(|part| *part = unless_tiny(*part * MEMORY));
        }
    }
}
