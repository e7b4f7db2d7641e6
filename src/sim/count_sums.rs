//! Sums of a count that each game has, for measures that come by the dozen.

use super::measure::Sums;

/// The part of [`Sums`] that a count needs. Birds have sixty measures and squares about thirty, so
/// the full sums would be much of a game's cost.
#[derive(Clone, Copy, Default)]
pub struct CountSums {
    x: i128,
    xx: i128,
}

impl CountSums {
    #[inline(always)]
    pub fn add(&mut self, x: impl Into<i64>) {
        let x = i128::from(x.into());
        (self.x, self.xx) = (self.x + x, self.xx + x * x);
    }

    /// `counted` of the `games` have a `y` of 1; the others have an `x` of 0.
    pub fn in_full(self, games: u64, counted: u64) -> Sums {
        let (x, y) = (self.x, counted.into());
        Sums { games, x, y, xx: self.xx, xy: x, yy: y }
    }
}
