//! Testing a rate against an even chance, and correcting for many tests.

use std::f64::consts::LN_2;

use super::distribution::{ln_factorial, normal_tails};

/// Above this, the corrected normal tail is closer to the truth than rounded factorials are.
const MAX_EXACT_TRIALS: u64 = 10_000_000;

/// The two-sided binomial test of a chance of one half.
pub fn even_chance_p_value(successes: u64, trials: u64) -> Option<f64> {
    if trials == 0 {
        return None;
    }
    let fewer = successes.min(trials - successes);
    let gap = trials - 2 * fewer;
    if gap <= 1 {
        return Some(1.0);
    }
    if trials > MAX_EXACT_TRIALS {
        // The continuity correction, and the next term of the Edgeworth series.
        let z = (gap - 1) as f64 / (trials as f64).sqrt();
        return Some(normal_tails(z + (z * z - 1.0) * z / (12.0 * trials as f64)));
    }
    let ways = ln_factorial(trials) - ln_factorial(fewer) - ln_factorial(trials - fewer);
    let (mut tail, mut term) = (0.0, libm::exp(ways - trials as f64 * LN_2));
    for count in (0..=fewer).rev() {
        if tail + term == tail {
            break;
        }
        tail += term;
        term *= count as f64 / (trials - count + 1) as f64;
    }
    Some((2.0 * tail).min(1.0))
}

/// Holm's adjusted p-values. A `None` is no test, and does not count.
pub fn holm(p_values: impl IntoIterator<Item = Option<f64>>) -> Vec<Option<f64>> {
    let mut adjusted: Vec<_> = p_values.into_iter().collect();
    let mut tests: Vec<&mut f64> = adjusted.iter_mut().flatten().collect();
    tests.sort_by(|a, b| a.total_cmp(b));
    let mut floor = 0.0;
    for (left, p_value) in (1..=tests.len()).rev().zip(tests) {
        floor = (*p_value * left as f64).clamp(floor, 1.0);
        *p_value = floor;
    }
    adjusted
}
