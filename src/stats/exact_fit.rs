//! The exact test of fit: the summed chances of all samples that fit a table no better.
//!
//! The rolls are shared out one value at a time. Partial samples that have used as many rolls and
//! have the same misfit are merged, and one is dropped as soon as it is sure to reach the bar.

use super::distribution::ln_factorial;

/// The sum is given up after this many terms.
const MAX_TERMS: usize = 4_000_000;

/// One value's part of Pearson's statistic.
pub fn misfit(count: u64, expected: f64) -> f64 {
    let gap = count as f64 - expected;
    gap * gap / expected
}

/// The misfit so far of some partial samples, and their chance.
type Partial = (f64, f64);

/// The chance that Pearson's statistic reaches `bar`, or `None` if that takes too long to sum.
pub fn p_value(expected: &[f64], rolls: u64, bar: f64) -> Option<f64> {
    let rolls = rolls as usize;
    let ln_factorials: Vec<_> = (0..=rolls as u64).map(ln_factorial).collect();
    let (mut terms_left, mut reaching) = (MAX_TERMS, 0.0);
    // By the number of rolls that are left to share out.
    let mut partials: Vec<Vec<Partial>> = vec![Vec::new(); rolls + 1];
    partials[rolls].push((0.0, 1.0));
    for (at, &own) in expected[..expected.len() - 1].iter().enumerate() {
        let rest: f64 = expected[at + 1..].iter().sum();
        let [ln_in, ln_out] = [own, rest].map(|part| libm::log(part / (own + rest)));
        let is_last = at + 2 == expected.len();
        let mut next = vec![Vec::new(); rolls + 1];
        for (left, group) in partials.into_iter().enumerate().filter(|(_, group)| !group.is_empty())
        {
            terms_left = terms_left.checked_sub(left)?;
            let chance = |count: usize| {
                let ways = ln_factorials[left] - ln_factorials[count] - ln_factorials[left - count];
                libm::exp(ways + count as f64 * ln_in + (left - count) as f64 * ln_out)
            };
            let chances: Vec<_> = (0..=left).map(chance).collect();
            let (below, above) = (running_sums(chances.iter()), running_sums(chances.iter().rev()));
            // The other values add at least what they would as one. This falls, and then rises.
            let least =
                |count: usize| misfit(count as u64, own) + misfit((left - count) as u64, rest);
            let least: Vec<_> = (0..=left).map(least).collect();
            let turn = least.windows(2).take_while(|pair| pair[1] < pair[0]).count();
            for (so_far, weight) in merged(group) {
                let first = least[..turn].partition_point(|least| so_far + least >= bar);
                let end = turn + least[turn..].partition_point(|least| so_far + least < bar);
                reaching += weight * (below[first] + above[left + 1 - end]);
                if !is_last {
                    terms_left = terms_left.checked_sub(end - first)?;
                    for count in first..end {
                        next[left - count]
                            .push((so_far + misfit(count as u64, own), weight * chances[count]));
                    }
                }
            }
        }
        partials = next;
    }
    Some(reaching.min(1.0))
}

/// The sums of none of the terms, of the first, of the first two, and so on.
fn running_sums<'a>(terms: impl Iterator<Item = &'a f64>) -> Vec<f64> {
    let mut sum = 0.0;
    let sums = terms.map(|term| {
        sum += term;
        sum
    });
    [0.0].into_iter().chain(sums).collect()
}

fn merged(mut group: Vec<Partial>) -> Vec<Partial> {
    group.sort_by(|a, b| a.0.total_cmp(&b.0));
    group.dedup_by(|later, kept| {
        let is_same = later.0 - kept.0 <= later.0 * 1e-13;
        kept.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
    group
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Goes through every sample, with nothing merged or dropped.
    fn by_listing(expected: &[f64], rolls: u64, total: f64, bar: f64) -> f64 {
        let Some((&own, others)) = expected.split_first() else {
            return f64::from(rolls == 0 && bar <= 0.0);
        };
        let term = |count: u64| {
            let ways =
                (ln_factorial(rolls) - ln_factorial(count) - ln_factorial(rolls - count)).exp();
            let rest = by_listing(others, rolls - count, total, bar - misfit(count, own));
            ways * (own / total).powi(count as i32) * rest
        };
        (0..=rolls).map(term).sum()
    }

    #[test]
    fn the_sum_equals_that_over_every_sample() {
        for expected in [&[3.0; 6][..], &[2.0, 2.0, 8.0, 8.0, 12.0], &[0.3, 4.1, 25.6], &[1.0, 6.0]]
        {
            let total: f64 = expected.iter().sum();
            for bar in [-1e-12, 0.51, 4.01, 11.07, 60.01] {
                let rolls = total.round() as u64;
                let (found, wanted) = (
                    p_value(expected, rolls, bar).unwrap(),
                    by_listing(expected, rolls, total, bar),
                );
                assert!(
                    (found - wanted).abs() <= wanted * 1e-10,
                    "{expected:?} {bar}: {found} {wanted}"
                );
            }
        }
    }
}
