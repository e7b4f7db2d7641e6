//! Lays out and paints charts. It knows nothing of the game.
//!
//! A [`Figure`] is plain data. [`Figure::draw`] measures its text and places every shape for one
//! width, and the resulting [`Picture`] is painted as SVG or PNG.

pub mod axis;
pub mod board;
pub mod colour;
pub mod figure;
pub mod grid;
mod paint;
pub mod picture;
pub mod plot;
pub mod rows;
mod smooth;
#[cfg(test)]
mod tests;
pub mod text;

/// Only a damaged table holds a larger number, and arithmetic on it could overflow.
const LARGEST: f64 = 1e100;

/// A value and the bounds of its interval, if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// `None` without a finite value, so that nothing else is ever drawn.
    pub fn new(value: Option<f64>, low: Option<f64>, high: Option<f64>) -> Option<Self> {
        let finite = |number: Option<f64>| number.filter(|number| number.abs() < LARGEST);
        Some(Self { value: finite(value)?, interval: finite(low).zip(finite(high)) })
    }

    pub fn exact(value: f64) -> Self {
        Self { value, interval: None }
    }

    /// The lowest and the highest number to be shown.
    pub fn bounds(self) -> [f64; 2] {
        let (low, high) = self.interval.unwrap_or((self.value, self.value));
        [low.min(self.value), high.max(self.value)]
    }
}
