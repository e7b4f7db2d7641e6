//! Intervals, tests and ratings: numbers in, numbers out.
//!
//! Results reach stored tables, so they use only arithmetic, square roots and `libm`, which give
//! the same bits on every platform.

mod difference;
mod distribution;
mod exact_fit;
mod fit;
mod interval;
mod rating;
mod sequential;
mod significance;
mod streaks;

pub use difference::{Sampled, differ, difference};
pub use fit::{Method, POWER, Power, goodness_of_fit, quick_goodness_of_fit};
pub use interval::{
    Average, Estimate, binomial_range, percentile, percentile_interval, sd_interval, wilson,
};
pub use rating::{Contest, Rating, lead_ratings, ratings};
pub use sequential::{Verdict, running_confidence, running_mean, running_rate};
pub use significance::{even_chance_p_value, holm};
pub use streaks::streaks;

#[cfg(test)]
mod tests;
