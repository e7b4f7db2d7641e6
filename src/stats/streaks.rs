//! The runs test: do rolls repeat the one before more or less often than in a random order?
//!
//! The counts of the values are taken as given, so a biased die is not blamed for streaks too.

use super::distribution::{ln_factorial, normal_tails};

/// The exact sum gives way to the normal curve past this many terms, or this many rolls.
const MAX_TERMS: u64 = 2_000_000;
const MAX_EXACT_ROLLS: u64 = 100_000;
/// A number of repeats that is less likely than this is not followed further.
const NEGLIGIBLE: f64 = 1e-30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Streaks {
    /// The rolls that showed the same as the one before, and the mean over all orders.
    pub repeats: u64,
    pub expected: f64,
    /// Twice the smaller tail.
    pub p_value: f64,
}

/// Tests separate `sequences` together. Each is the counts of its values, and its repeats.
/// `None` if every order of the rolls has as many repeats.
pub fn streaks(sequences: &[(&[u64], u64)]) -> Option<Streaks> {
    let repeats: u64 = sequences.iter().map(|sequence| sequence.1).sum();
    let (expected, variance) = sequences
        .iter()
        .map(|sequence| moments(sequence.0))
        .fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    if variance < 1e-9 {
        return None;
    }
    let p_value = match exact(sequences) {
        Some(chances) => {
            let at = repeats as usize;
            let [below, above] = [chances.iter().take(at + 1).sum(), chances.iter().skip(at).sum()];
            2.0 * f64::min(below, above)
        }
        None => normal_tails(((repeats as f64 - expected).abs() - 0.5).max(0.0) / variance.sqrt()),
    };
    Some(Streaks { repeats, expected, p_value: p_value.clamp(0.0, 1.0) })
}

/// The mean and variance of the repeats over all orders (Mood, 1940).
fn moments(counts: &[u64]) -> (f64, f64) {
    let n = counts.iter().sum::<u64>() as f64;
    let sum = |term: fn(f64) -> f64| counts.iter().map(|&count| term(count as f64)).sum::<f64>();
    let (pairs, triples) = (sum(|c| c * (c - 1.0)), sum(|c| c * (c - 1.0) * (c - 2.0)));
    if counts.iter().filter(|&&count| count > 0).count() < 2 {
        return ((n - 1.0).max(0.0), 0.0);
    }
    (pairs / n, (pairs * (n - 3.0) + pairs * pairs / n - 2.0 * triples) / (n * (n - 1.0)))
}

/// The chance of each number of repeats, or `None` if that takes too long to sum.
fn exact(sequences: &[(&[u64], u64)]) -> Option<Vec<f64>> {
    let longest = sequences.iter().map(|sequence| sequence.0.iter().sum::<u64>()).max()?;
    let ln_factorials: Vec<_> =
        (0..=Some(longest).filter(|&n| n <= MAX_EXACT_ROLLS)?).map(ln_factorial).collect();
    let (mut all, mut terms_left) = (vec![1.0], MAX_TERMS);
    for (counts, _) in sequences {
        let own = of_sequence(counts, &ln_factorials, &mut terms_left)?;
        terms_left = terms_left.checked_sub((all.len() * own.len() / 10) as u64)?;
        let mut sums = vec![0.0; all.len() + own.len() - 1];
        for (before, chance) in all.iter().enumerate() {
            sums[before..].iter_mut().zip(&own).for_each(|(sum, own)| *sum += chance * own);
        }
        all = sums;
    }
    Some(all)
}

/// Puts the rolls of each value in turn among those placed so far. They go in as some number of
/// streaks, and each streak that lands between two equal rolls parts them.
fn of_sequence(counts: &[u64], ln_factorials: &[f64], terms_left: &mut u64) -> Option<Vec<f64>> {
    let ln_choose = |n: usize, k: usize| ln_factorials[n] - ln_factorials[k] - ln_factorials[n - k];
    let mut counts: Vec<_> =
        counts.iter().filter(|&&count| count > 0).map(|&count| count as usize).collect();
    counts.sort_by(|a, b| b.cmp(a));
    let (mut chances, mut placed) = (vec![1.0], 0);
    for count in counts {
        let mut next = vec![0.0; chances.len() + count];
        for (repeats, chance) in
            chances.iter().enumerate().filter(|(_, chance)| **chance > NEGLIGIBLE)
        {
            let other_gaps = placed + 1 - repeats;
            for streaks in 1..=count.min(placed + 1) {
                let ln_share = ln_choose(count - 1, streaks - 1) - ln_choose(placed + count, count);
                let parted = streaks.saturating_sub(other_gaps)..streaks.min(repeats) + 1;
                *terms_left = terms_left.checked_sub(parted.len() as u64)?;
                for parted in parted {
                    let ln_ways =
                        ln_choose(repeats, parted) + ln_choose(other_gaps, streaks - parted);
                    next[repeats - parted + count - streaks] +=
                        chance * libm::exp(ln_share + ln_ways);
                }
            }
        }
        (chances, placed) = (next, placed + count);
    }
    Some(chances)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds 1 to `orders[repeats]` for every order of the rolls that are `left`.
    fn list(left: &mut [u64], last: Option<usize>, repeats: usize, orders: &mut [f64]) {
        orders[repeats] += f64::from(left.iter().all(|&count| count == 0));
        for value in 0..left.len() {
            if left[value] > 0 {
                left[value] -= 1;
                list(left, Some(value), repeats + usize::from(last == Some(value)), orders);
                left[value] += 1;
            }
        }
    }

    #[test]
    fn chances_and_moments_equal_those_of_all_orders() {
        for counts in [[3, 0, 4, 2, 1], [1, 1, 1, 2, 0], [7, 1, 0, 0, 0], [0, 2, 1, 0, 0]] {
            let mut orders = [0.0; 12];
            list(&mut counts.clone(), None, 0, &mut orders);
            let wanted = orders.map(|count| count / orders.iter().sum::<f64>());
            let found = exact(&[(&counts, 0)]).unwrap();
            assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-12), "{counts:?}");
            let moment =
                |power| (0..).zip(wanted).map(|(r, p)| f64::from(r).powi(power) * p).sum::<f64>();
            let (mean, variance) = moments(&counts);
            assert!((mean - moment(1)).abs() + (variance + mean * mean - moment(2)).abs() < 1e-12);
        }
    }

    /// Swed and Eisenhart's table (1943): ten of each kind differ from chance at 5% with 6 runs or
    /// fewer, and with 16 or more.
    #[test]
    fn the_critical_numbers_of_runs_are_the_published_ones() {
        let is_flagged = |runs: &u64| streaks(&[(&[10, 10], 20 - runs)]).unwrap().p_value < 0.05;
        assert_eq!(
            Vec::from_iter((2..=20).filter(is_flagged)),
            [2, 3, 4, 5, 6, 16, 17, 18, 19, 20]
        );
    }

    /// Wald and Wolfowitz: with 5,000 of each kind the runs have mean 5,001 and variance 2,499.75.
    #[test]
    fn long_sequences_follow_the_normal_curve() {
        let found = streaks(&[(&[5_000, 5_000], 10_000 - 4_901)]).unwrap();
        assert_eq!(found.expected, 4_999.0);
        assert!((found.p_value - 0.0466).abs() < 1e-4);
        let found = streaks(&[(&[500_000, 500_000], 1_000_000 - 499_001)]).unwrap();
        assert!((found.p_value - 0.0456).abs() < 1e-4);
    }

    #[test]
    fn separate_sequences_add_their_repeats_and_a_fixed_order_is_no_test() {
        // Two of each kind have two repeats in 2 orders of 6.
        let both = streaks(&[(&[2, 2], 2), (&[2, 2], 2)]).unwrap();
        assert!((both.p_value - 2.0 / 9.0).abs() < 1e-12);
        for counts in [[5, 0, 0], [1, 1, 1], [0, 0, 0]] {
            assert_eq!(streaks(&[(&counts, 0)]), None);
        }
    }
}
