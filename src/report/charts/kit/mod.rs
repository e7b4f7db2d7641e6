//! Lays out and paints charts. It knows nothing of the game.
//!
//! A [`Figure`] is plain data. [`Figure::draw`] measures its text and places every shape for one
//! width, and the resulting [`Picture`] is painted as SVG.

pub mod axis;
pub mod board;
pub mod colour;
pub mod figure;
pub mod grid;
pub mod paint;
pub mod picture;
pub mod plot;
pub mod rows;
#[cfg(test)]
mod tests;
pub mod text;
pub mod throws;

/// Larger numbers are not drawn: they could overflow, and only a damaged table holds them.
const LARGEST: f64 = 1e100;

/// The least and the greatest of `values`, moved apart if they are nearly equal.
fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), (value, _): (f64, f64)| (low.min(value), high.max(value));
    let finite = values.filter(|value| value.abs() < LARGEST).map(|value| (value, value));
    let (low, high) = finite.reduce(widen).unwrap_or((0.0, 1.0));
    if high - low > 1e-9 * high.abs().max(1.0) {
        (low, high)
    } else if low == 0.0 {
        (0.0, 1.0)
    } else {
        (low - low.abs() / 10.0, high + high.abs() / 10.0)
    }
}

/// A value and the bounds of its interval, if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// `None` unless the value is finite, so that no NaN or infinity is drawn.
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
