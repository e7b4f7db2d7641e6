//! Tails and critical values of the few distributions that we need.

use std::f64::consts::{FRAC_2_PI, PI, SQRT_2};

/// The point between `low` and `high` at which `is_past` turns true.
pub fn bisect(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        *if is_past(middle) { &mut high } else { &mut low } = middle;
    }
    high
}

/// The chance that a standard normal value is further than `z` from zero.
pub fn normal_tails(z: f64) -> f64 {
    libm::erfc(z / SQRT_2)
}

/// The `z` such that a standard normal value is within ±`z` with the chance `confidence`.
pub fn normal_critical(confidence: f64) -> f64 {
    bisect(0.0, 10.0, |z| normal_tails(z) <= 1.0 - confidence)
}

/// The same for Student's t.
pub fn t_critical(confidence: f64, df: u64) -> f64 {
    let n = df as f64;
    if df <= 300 {
        return n.sqrt() * libm::tan(bisect(0.0, PI / 2.0, |at| t_within(at, df) >= confidence));
    }
    // Fisher's expansion in powers of 1 / df.
    let z = normal_critical(confidence);
    let s = z * z;
    let terms = [
        (s + 1.0) / 4.0,
        ((5.0 * s + 16.0) * s + 3.0) / 96.0,
        (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0,
        ((((79.0 * s + 776.0) * s + 1482.0) * s - 1920.0) * s - 945.0) / 92160.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / n))
}

/// The chance that Student's t is further than `t` from zero.
pub fn t_tails(t: f64, df: u64) -> f64 {
    let n = df as f64;
    if df <= 300 {
        return (1.0 - t_within(libm::atan(t / n.sqrt()), df)).clamp(0.0, 1.0);
    }
    // Hill's normalising transformation (1970), to its first correction.
    let z = ((n - 0.5) * libm::log1p(t * t / n)).sqrt();
    normal_tails(z + z * (z * z + 3.0) / (48.0 * (n - 0.5) * (n - 0.5)))
}

/// The chance that |t| is below √`df` · tan `angle`: a finite series for whole `df`.
fn t_within(angle: f64, df: u64) -> f64 {
    let (sin, cos) = libm::sincos(angle);
    let is_odd = df % 2 == 1;
    let (mut sum, mut term) = (0.0, if is_odd { cos } else { 1.0 });
    for power in (df % 2..df - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { FRAC_2_PI * (angle + sin * sum) } else { sin * sum }
}

/// The chances that chi-square exceeds `x`, with `df`, `df + 2`, `df + 4`... degrees of freedom.
fn chi_square_tails(x: f64, df: usize) -> impl Iterator<Item = f64> {
    let half = x / 2.0;
    let decay = libm::exp(-half);
    let first = match df % 2 {
        0 => (0.0, 0.0, decay),
        _ => (0.5, libm::erfc(half.sqrt()), 2.0 * decay * (half / PI).sqrt()),
    };
    let next = move |&(shape, tail, term): &(f64, f64, f64)| {
        Some((shape + 1.0, tail + term, term * half / (shape + 1.0)))
    };
    std::iter::successors(Some(first), next).skip(df / 2).map(|(_, tail, _)| tail.min(1.0))
}

pub fn chi_square_tail(x: f64, df: usize) -> f64 {
    chi_square_tails(x, df).next().expect("the series has no end")
}

/// A Poisson mixture of central tails. The terms suffice for a `noncentrality` up to 200.
pub fn noncentral_chi_square_tail(x: f64, df: usize, noncentrality: f64) -> f64 {
    let mean = noncentrality / 2.0;
    let (mut sum, mut weight) = (0.0, libm::exp(-mean));
    for (count, tail) in (1..200).zip(chi_square_tails(x, df)) {
        sum += weight * tail;
        weight *= mean / f64::from(count);
    }
    sum
}

pub fn ln_factorial(n: u64) -> f64 {
    libm::lgamma(n as f64 + 1.0)
}
