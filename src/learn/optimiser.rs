//! From gradients to better weights: Adam (Kingma and Ba, 2015), for one block of hidden units.

use fearless_simd::prelude::*;

use super::axes::Axes;
use super::net::{INPUT_SCALE, OUTPUT_SCALE, Shape};
use super::vector::{Floats, Row};
use crate::game::Objective;
use crate::rng::Stream;

/// What a step keeps of the running mean of a gradient, and of its square.
const MEAN_MEMORY: f32 = 0.7;
const SQUARE_MEMORY: f32 = 0.995;
/// The steps of the output weights, as a part of those of the input weights.
const OUTPUT_RATE: f32 = 0.2;
/// The first input weights lie evenly within the spread of their mean.
const FIRST_MEAN: f32 = -0.015;
const FIRST_SPREAD: f32 = 0.2;
/// The size of the first output weights, half of which are negative.
const FIRST_OUTPUT: f32 = 0.1;
/// No whole-number weight or hidden unit is larger.
const LARGEST: f32 = 32_000.0;

/// The running means of one row's gradient and of its square.
#[derive(Clone, Copy)]
struct Moments {
    mean: Floats,
    square: Floats,
}

impl Moments {
    /// The step for this gradient: about 1 where the gradient never changes its sign.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, gradient: &Floats) -> Floats {
        // The small constants keep unused weights from slow subnormal numbers and division by zero.
        self.mean = Floats::of(
            #[inline(always)]
            |part| {
                self.mean.part(simd, part) * MEAN_MEMORY
                    + gradient.part(simd, part) * (1.0 - MEAN_MEMORY)
                    + 1e-20
            },
        );
        self.square = Floats::of(
            #[inline(always)]
            |part| {
                let square = gradient.part(simd, part) * gradient.part(simd, part);
                self.square.part(simd, part) * SQUARE_MEMORY
                    + square * (1.0 - SQUARE_MEMORY)
                    + 1e-13
            },
        );
        Floats::of(
            #[inline(always)]
            |part| self.mean.part(simd, part) / self.square.part(simd, part).sqrt(),
        )
    }
}

pub struct Optimiser {
    shape: Shape,
    /// The inputs that are on in a position, each of which adds a weight to a hidden unit.
    terms: u8,
    weights: Vec<Floats>,
    moments: Vec<Moments>,
    axes: Axes,
}

impl Optimiser {
    /// Random weights for the first `units` of a block. The others are zero, and stay so.
    pub fn new(shape: Shape, objective: Objective, units: usize, stream: &mut Stream) -> Self {
        let mut first_weight =
            |row: usize, unit: usize| match (unit < units, row < shape.input_rows()) {
                (false, _) => 0.0,
                (true, true) => {
                    FIRST_MEAN + FIRST_SPREAD * (stream.below(2001) as f32 / 1000.0 - 1.0)
                }
                (true, false) => [FIRST_OUTPUT, -FIRST_OUTPUT][unit % 2],
            };
        let weights = (0..shape.rows()).map(|row| Floats::by_unit(|unit| first_weight(row, unit)));
        let moments = vec![Moments { mean: Floats::ZERO, square: Floats::ZERO }; shape.rows()];
        let terms = 2 * (shape.pieces + if objective.is_race() { 0 } else { 2 });
        Self { shape, terms, weights: weights.collect(), moments, axes: Axes::new() }
    }

    /// Goes on from these weights.
    pub fn resume(&mut self, rows: &[Row]) {
        for (place, (weights, row)) in self.weights.iter_mut().zip(rows).enumerate() {
            let scale = if place < self.shape.input_rows() { INPUT_SCALE } else { OUTPUT_SCALE };
            *weights = Floats::by_unit(|unit| f32::from(row.0.as_flattened()[unit]) / scale);
        }
    }

    /// Takes step number `step`, of the size `rate`, and writes the new weights to `rows`.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        gradient: &[Floats],
        step: u64,
        rate: f32,
        rows: &mut [Row],
    ) {
        let input_rows = self.shape.input_rows();
        for (row, (weights, moments)) in self.weights.iter_mut().zip(&mut self.moments).enumerate()
        {
            let (scale, limit) = if row < input_rows {
                let along_axes = moments.step(simd, &self.axes.project(simd, &gradient[row]));
                weights.add_times(simd, &self.axes.restore(simd, &along_axes), rate);
                (INPUT_SCALE, LARGEST / INPUT_SCALE / f32::from(self.terms))
            } else {
                weights.add_times(simd, &moments.step(simd, &gradient[row]), rate * OUTPUT_RATE);
                (OUTPUT_SCALE, LARGEST / OUTPUT_SCALE)
            };
            *weights = Floats::of(
                #[inline(always)]
                |part| weights.part(simd, part).max(-limit).min(limit),
            );
            rows[row] = weights.rounded(simd, scale);
        }
        self.axes.observe(simd, &gradient[..input_rows], step);
    }
}
