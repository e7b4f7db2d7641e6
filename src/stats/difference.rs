//! The difference between two independent estimates, and which of many differ.

use super::distribution::{t_critical, t_tails};
use super::interval::Estimate;

/// An estimate, and the number of independent games behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampled {
    pub estimate: Estimate,
    pub games: u64,
}

impl Sampled {
    /// A value that is known with no error.
    pub fn exact(value: f64) -> Self {
        Self { estimate: Estimate::around(value, 0.0), games: u64::MAX }
    }
}

/// `one` less `other`, with its interval and its two-sided p-value against no difference.
///
/// The interval joins the two given intervals, which are at `confidence` (Zou and Donner, 2008).
/// For two Wilson intervals that is Newcombe's method. The test takes its standard error from the
/// side of the interval that faces zero, so it is significant exactly when the interval excludes zero.
pub fn difference(one: Sampled, other: Sampled, confidence: f64) -> (Estimate, f64) {
    let (a, b) = (one.estimate, other.estimate);
    let value = a.value - b.value;
    let below = libm::hypot(a.value - a.low, b.high - b.value);
    let above = libm::hypot(a.high - a.value, b.value - b.low);
    let margins = if value == 0.0 { 0.0 } else { (value / below).max(-value / above) };
    let df = one.games.min(other.games).max(2) - 1;
    let p_value = t_tails(margins * t_critical(confidence, df), df);
    (Estimate { value, low: value - below, high: value + above }, p_value)
}

/// Whether two of `count` estimates differ, after Bonferroni's correction for all their pairs. So
/// the two may have been picked for being far apart.
pub fn differ(one: Sampled, other: Sampled, count: usize, confidence: f64) -> bool {
    let pairs = (count * (count - 1) / 2) as f64;
    difference(one, other, confidence).1 * pairs < 1.0 - confidence
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Stream;
    use crate::stats::{Average, wilson};

    fn rate(wins: u64, games: u64) -> Sampled {
        Sampled { estimate: wilson(wins, games, 0.95).unwrap(), games }
    }

    /// Newcombe (1998), Statistics in Medicine 17, table II, method 10.
    #[test]
    fn two_rates_get_newcombes_interval() {
        for ([a, m, b, n], low, high) in [
            ([56, 70, 48, 80], 0.0524, 0.3339),
            ([9, 10, 3, 10], 0.1705, 0.8090),
            ([5, 56, 0, 29], -0.0381, 0.1926),
            ([0, 10, 0, 20], -0.1611, 0.2775),
            ([10, 10, 0, 20], 0.6791, 1.0),
        ] {
            let (found, p) = difference(rate(a, m), rate(b, n), 0.95);
            assert!((found.low - low).abs().max((found.high - high).abs()) < 6e-5, "{found:?}");
            assert_eq!(p < 0.05, low > 0.0);
            assert_eq!(p, difference(rate(b, n), rate(a, m), 0.95).1);
        }
    }

    #[test]
    fn the_tails_of_t_invert_its_critical_values() {
        for (df, confidence) in
            [(1, 0.95), (30, 0.999), (301, 0.95), (301, 0.999_999), (1 << 40, 0.99)]
        {
            let p = t_tails(t_critical(confidence, df), df);
            assert!((p / (1.0 - confidence) - 1.0).abs() < 1e-5, "{p} at {df}");
        }
    }

    /// The mean number of throws up to the first success, which is skewed as a game's length is.
    fn waits(stream: &mut Stream, one_in: u32, games: u64) -> Sampled {
        let wait = |_| ((1..).find(|_| stream.below(one_in) == 0).unwrap(), 1);
        let average = Average::of_bins((0..games).map(wait)).unwrap();
        Sampled { estimate: average.interval(0.95).unwrap(), games }
    }

    fn wins(stream: &mut Stream, percent: u32, games: u64) -> Sampled {
        rate((0..games).filter(|_| stream.below(100) < percent).count() as u64, games)
    }

    #[test]
    fn intervals_cover_the_true_difference_95_times_in_100() {
        const RUNS: usize = 4000;
        type Draw = fn(&mut Stream, u32, u64) -> Sampled;
        let cases: [(Draw, [u32; 2], f64); 5] = [
            (wins, [50, 50], 0.0),
            (wins, [52, 60], -0.08),
            (wins, [95, 80], 0.15),
            (waits, [3, 3], 0.0),
            (waits, [6, 2], 4.0),
        ];
        let mut stream = Stream::new(1);
        for (draw, [one, other], truth) in cases {
            let covers = |_: &usize| {
                let pair = (draw(&mut stream, one, 400), draw(&mut stream, other, 300));
                let (found, _) = difference(pair.0, pair.1, 0.95);
                (found.low..=found.high).contains(&truth)
            };
            let coverage = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
            let standard_error = (0.95 * 0.05 / RUNS as f64).sqrt();
            assert!(
                (coverage - 0.95).abs() < 3.5 * standard_error,
                "{coverage} for {one}, {other}"
            );
        }
    }

    #[test]
    fn the_extremes_of_many_equal_rates_seldom_differ() {
        let mut stream = Stream::new(1);
        let false_alarm = |_: &usize| {
            let mut rates: Vec<_> = (0..12).map(|_| wins(&mut stream, 50, 300)).collect();
            rates.sort_by(|a, b| a.estimate.value.total_cmp(&b.estimate.value));
            differ(rates[0], rates[11], 12, 0.95)
        };
        // With no correction, more than 700 would.
        let alarms = (0..1000).filter(false_alarm).count();
        assert!((10..60).contains(&alarms), "{alarms}");
    }
}
