//! Putting candidates in order when all that is known of them is intervals.

use std::cmp::Ordering;

use crate::experiment::wish::Wish;
use crate::stats::Estimate;

/// The confidence of the intervals by which candidates are dropped.
pub const STRICT: f64 = 0.999;
/// The share of such an interval that is one standard error.
pub const ONE_ERROR: f64 = 0.3;
/// How many spreads of the objective it is worth to come one spread nearer to a requirement.
const PENALTY: f64 = 3.0;
/// The same for meeting all of them.
const PRIZE: f64 = 0.3;

/// How a candidate stands. Those that miss by less come first, and then the higher score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// By how much it misses the requirements, in spreads.
    pub miss: f64,
    /// Of the objective, in spreads.
    pub score: f64,
}

impl Standing {
    /// The better is the less.
    pub fn order(&self, other: &Self) -> Ordering {
        self.miss.total_cmp(&other.miss).then(other.score.total_cmp(&self.score))
    }

    /// One number, by which a near miss with a fine score can lead to better candidates.
    pub fn promise(self) -> f64 {
        self.score - PENALTY * self.miss - if self.miss > 0.0 { PRIZE } else { 0.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Ranking<'a> {
    wish: &'a Wish,
    /// How much each measure varies between candidates, which makes their units comparable.
    pub spreads: Vec<f64>,
}

/// The values within `share` of an interval.
fn reach(Estimate { value, low, high }: Estimate, share: f64) -> [f64; 2] {
    [low, high].map(|end| value + share * (end - value))
}

impl<'a> Ranking<'a> {
    pub fn new<'r>(wish: &'a Wish, all: impl Iterator<Item = &'r [Estimate]> + Clone) -> Self {
        let spread = |measure: usize| {
            let values = all.clone().map(|readings| readings[measure].value);
            let count = values.clone().count().max(1) as f64;
            let mean = values.clone().sum::<f64>() / count;
            let spread = (values.map(|it| (it - mean) * (it - mean)).sum::<f64>() / count).sqrt();
            spread.max(1e-3 * mean.abs()).max(1e-9)
        };
        Self { wish, spreads: (0..wish.measures().len()).map(spread).collect() }
    }

    /// By how much each requirement is missed. `hope` is the share of each interval that counts in
    /// the candidate's favour, or against it if below 0.
    pub fn misses(&self, readings: &[Estimate], hope: f64) -> Vec<f64> {
        let each = self.wish.requirements().map(|(measure, requirement)| {
            let [low, high] = reach(readings[measure], hope.abs());
            let ends = if hope < 0.0 { [high, low] } else { [low, high] };
            requirement.excess(ends).max(0.0) / self.spreads[measure]
        });
        each.collect()
    }

    pub fn standing(&self, readings: &[Estimate], hope: f64) -> Standing {
        let scores = self.wish.aim.scores(reach(readings[0], hope.abs()));
        Standing {
            // Adding 0 takes the sign off the sum of nothing.
            miss: self.misses(readings, hope).iter().sum::<f64>() + 0.0,
            score: scores[usize::from(hope > 0.0)] / self.spreads[0] + 0.0,
        }
    }
}
