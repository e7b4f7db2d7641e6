//! Goodness of fit: do counts follow a table of chances?
//!
//! Every method uses Pearson's statistic. They differ in how they find its p-value.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::distribution::{bisect, chi_square_tail, noncentral_chi_square_tail};
use super::exact_fit::{self, misfit};
use crate::rng::{Stream, StreamKey};

/// Where the exact sum is too long, the chi-square distribution is trusted if every value is expected this often.
const MIN_EXPECTED: f64 = 10.0;
const SIMULATIONS: u32 = 19_999;
/// How often a bias must be caught to count as detectable.
pub const POWER: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    ChiSquare,
    /// The chances of all samples that fit no better, summed.
    Exact,
    /// The share of seeded samples from the table that fit no better.
    Simulated,
    /// A value came up to which the table gives no chance.
    Impossible,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub method: Method,
    /// `None` where an impossible value makes it infinite.
    pub chi_square: Option<f64>,
    pub p_value: f64,
}

/// Tests `cells`, each a count and its chance. `None` if nothing was counted.
pub fn goodness_of_fit(cells: &[(u64, f64)]) -> Option<Fit> {
    fit(cells, true)
}

/// The same for one of a run's many matchups, each of which could spend a tenth of a second on the
/// exact sum. That is tried only where some value is expected too seldom for the chi-square curve.
pub fn quick_goodness_of_fit(cells: &[(u64, f64)]) -> Option<Fit> {
    fit(cells, false)
}

fn fit(cells: &[(u64, f64)], prefers_exact: bool) -> Option<Fit> {
    let rolls: u64 = cells.iter().map(|cell| cell.0).sum();
    if rolls == 0 {
        return None;
    }
    if cells.iter().any(|&(count, chance)| count > 0 && chance == 0.0) {
        return Some(Fit { method: Method::Impossible, chi_square: None, p_value: 0.0 });
    }
    let possible = || cells.iter().filter(|cell| cell.1 > 0.0);
    let chi_square = possible().map(|&(count, chance)| misfit(count, chance * rolls as f64)).sum();
    let mut expected: Vec<f64> = possible().map(|cell| cell.1 * rolls as f64).collect();
    expected.sort_by(f64::total_cmp);
    // Samples that tie with this one count as no better, however the sums round.
    let bar = chi_square * (1.0 - 1e-10) - 1e-12;
    let (method, p_value) = if expected.len() == 1 {
        (Method::Exact, 1.0)
    } else if (prefers_exact || expected[0] < MIN_EXPECTED)
        && is_affordable(&expected, rolls)
        && let Some(p_value) = exact_fit::p_value(&expected, rolls, bar)
    {
        (Method::Exact, p_value)
    } else if expected[0] >= MIN_EXPECTED {
        (Method::ChiSquare, chi_square_tail(chi_square, expected.len() - 1))
    } else {
        (Method::Simulated, simulated(&expected, rolls, bar))
    };
    Some(Fit { method, chi_square: Some(chi_square), p_value })
}

/// Whether the exact sum is worth trying. It grows with the rolls and, much faster, with the values.
fn is_affordable(expected: &[f64], rolls: u64) -> bool {
    rolls <= if expected.len() == 2 && expected[0] >= MIN_EXPECTED { 100_000 } else { 2_000 }
}

/// The seed is fixed, so that the same counts always get the same p-value.
fn simulated(expected: &[f64], rolls: u64, bar: f64) -> f64 {
    let mut stream = StreamKey::new(0, "goodness of fit", "").stream(0);
    // Rising order keeps each chance but the last, which is 1, at a half or less.
    let chances: Vec<f64> =
        (0..expected.len()).map(|at| expected[at] / expected[at..].iter().sum::<f64>()).collect();
    let mut statistic = || {
        let mut left = rolls;
        let parts = expected.iter().zip(&chances).map(|(&expected, &chance)| {
            let count = if chance < 1.0 { binomial(left, chance, &mut stream) } else { left };
            left -= count;
            misfit(count, expected)
        });
        parts.sum::<f64>()
    };
    let no_better = (0..SIMULATIONS).filter(|_| statistic() >= bar).count();
    (no_better + 1) as f64 / f64::from(SIMULATIONS + 1)
}

/// Draws by inversion, or from the normal curve where the mean is large.
fn binomial(trials: u64, chance: f64, stream: &mut Stream) -> u64 {
    let mut uniform = || (f64::from(stream.word()) + 0.5) / 4_294_967_296.0;
    let mean = trials as f64 * chance;
    if mean > 200.0 {
        let normal = (-2.0 * libm::log(uniform())).sqrt() * libm::cos(TAU * uniform());
        return ((mean + normal * (mean * (1.0 - chance)).sqrt()).round() as u64).min(trials);
    }
    let odds = chance / (1.0 - chance);
    let (mut count, mut term) = (0, libm::exp(trials as f64 * libm::log1p(-chance)));
    let mut left = uniform();
    while left > term && count < trials && term > 0.0 {
        left -= term;
        term *= odds * (trials - count) as f64 / (count + 1) as f64;
        count += 1;
    }
    count
}

/// The power of the test at one confidence. It remembers what it has worked out for each number of
/// values, which a run would otherwise do for thousands of matchups.
pub struct Power {
    confidence: f64,
    needed: BTreeMap<usize, f64>,
}

impl Power {
    pub fn new(confidence: f64) -> Self {
        Self { confidence, needed: BTreeMap::new() }
    }

    /// The noncentrality at which the test fails with the chance [`POWER`].
    fn needed(&mut self, df: usize) -> f64 {
        *self.needed.entry(df).or_insert_with(|| {
            let far = (df as f64 + 10.0 * (2.0 * df as f64).sqrt()).max(300.0);
            let critical = bisect(0.0, far, |x| chi_square_tail(x, df) <= 1.0 - self.confidence);
            bisect(0.0, 200.0, |at| noncentral_chi_square_tail(critical, df, at) >= POWER)
        })
    }

    /// The rolls after which the test catches dice with the chance [`POWER`], from each value's real
    /// chance and its chance in the table. `None` if they do not differ.
    #[cfg(feature = "web")]
    pub fn rolls_to_catch(&mut self, chances: &[[f64; 2]]) -> Option<u64> {
        let per_roll: f64 =
            chances.iter().map(|[real, table]| (real - table) * (real - table) / table).sum();
        (per_roll > 1e-12).then(|| (self.needed(chances.len() - 1) / per_roll).ceil() as u64)
    }

    /// The shift in the chance of any one value, the others making way in proportion, that the test
    /// catches with the chance [`POWER`]. It comes from the large-sample curve, so with few rolls it is
    /// a guide. `None` if the sample is too small for the shift to be possible.
    pub fn smallest_detectable_bias(&mut self, chances: &[f64], rolls: u64) -> Option<f64> {
        let df = chances.len().checked_sub(1).filter(|&df| df > 0 && rolls > 0)?;
        let needed = self.needed(df);
        // A shift is hardest to see in the value whose chance is nearest a half.
        let room = chances.iter().map(|&chance| chance.max(1.0 - chance)).fold(1.0, f64::min);
        let shift = (needed * room * (1.0 - room) / rolls as f64).sqrt();
        (shift <= room).then_some(shift)
    }
}
