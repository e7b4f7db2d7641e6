//! Estimates with confidence intervals.

use serde::{Deserialize, Serialize};

use super::distribution::{bisect, normal_critical, normal_tails, t_critical};

/// A value and its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the games gave. A rate is a fraction, from 0 to 1.
    pub value: f64,
    /// The lower end of the interval, at most `value`.
    pub low: f64,
    /// The upper end of the interval, at least `value`.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    pub(crate) fn divided_by(self, scale: f64) -> Self {
        Self { value: self.value / scale, low: self.low / scale, high: self.high / scale }
    }

    /// Widens the interval, which is at `confidence`, for a further error with this standard deviation.
    pub(crate) fn with_error(self, error: f64, confidence: f64) -> Self {
        let (Self { value, low, high }, margin) = (self, error * normal_critical(confidence));
        let [below, above] = [value - low, high - value].map(|reach| libm::hypot(reach, margin));
        if error == 0.0 { self } else { Self { value, low: value - below, high: value + above } }
    }

    /// The result of the other side, where equal players get `even`.
    pub(crate) fn mirrored(self, even: f64) -> Self {
        let [value, low, high] = [self.value, self.high, self.low].map(|end| 2.0 * even - end);
        Self { value, low, high }
    }

    /// Cuts the interval to what is possible. It still holds the value.
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        let Self { value, low, high } = self;
        Self { value, low: low.max(least).min(value), high: high.min(most).max(value) }
    }
}

/// A rate with Wilson's score interval, or `None` without trials.
pub fn wilson(successes: u64, trials: u64, confidence: f64) -> Option<Estimate> {
    let (successes, count) = (successes as f64, trials as f64);
    (trials > 0).then(|| score_interval(successes / count, count, normal_critical(confidence)))
}

fn score_interval(rate: f64, trials: f64, critical: f64) -> Estimate {
    let pull = critical * critical / trials;
    // Written so that no rounding can move the bound of a rate of 0 off 0.
    let lower = |rate: f64| {
        let root = (pull * (rate * (1.0 - rate) + pull / 4.0)).sqrt();
        rate * rate / (rate + pull / 2.0 + root)
    };
    Estimate { value: rate, low: lower(rate), high: 1.0 - lower(1.0 - rate) }.within(0.0, 1.0)
}

/// The sum of a whole number `x` over the sum of another, `y`, across independent games.
/// With `y` always 1 it is the mean of `x`.
#[derive(Clone, Copy, Debug)]
pub struct Average {
    pub value: f64,
    pub(super) games: u64,
    /// The mean of `y`.
    weight: f64,
    /// The sum of the squares of `x - value * y`.
    squares: f64,
}

impl Average {
    /// From the sums of `x` and `y`, and of `x²`, `xy` and `y²`. `None` if `y` sums to nothing.
    pub fn of_sums(games: u64, [x, y]: [i128; 2], [xx, xy, yy]: [i128; 3]) -> Option<Self> {
        if y <= 0 || games == 0 {
            return None;
        }
        // Taking out the whole part exactly keeps a small variance from being lost to rounding.
        let whole = x / y;
        let (xx, xy) = (xx - 2 * whole * xy + whole * whole * yy, xy - whole * yy);
        let rest = (x % y) as f64 / y as f64;
        let squares = xx as f64 - 2.0 * rest * xy as f64 + rest * rest * yy as f64;
        Some(Self {
            value: x as f64 / y as f64,
            games,
            weight: y as f64 / games as f64,
            squares: if squares > xx as f64 * 1e-14 { squares } else { 0.0 },
        })
    }

    /// The mean of values given with their counts.
    pub fn of_bins(bins: impl Iterator<Item = (u32, u64)>) -> Option<Self> {
        let (mut games, mut x, mut xx) = (0, 0, 0);
        for (value, count) in bins {
            games += count;
            x += i128::from(value) * i128::from(count);
            xx += i128::from(value).pow(2) * i128::from(count);
        }
        Self::of_sums(games, [x, games.into()], [xx, x, games.into()])
    }

    /// The sample standard deviation. One game has none.
    pub fn sd(self) -> Option<f64> {
        (self.games > 1).then(|| (self.squares / (self.games - 1) as f64).sqrt() / self.weight)
    }

    /// Student's t interval, by the delta method for a ratio. One game gives none.
    ///
    /// Games that all agree do not prove that none can differ. The interval then allows for the
    /// share of games, one unit away, that Wilson's interval says could have been missed.
    pub fn interval(self, confidence: f64) -> Option<Estimate> {
        self.interval_allowing(if self.squares > 0.0 { 0.0 } else { 1.0 }, confidence)
    }

    /// Student's t interval, widened for games `jump` away that are too rare to have shown their
    /// full spread. The allowance shrinks as one over the games, so the t interval soon takes over.
    pub fn interval_allowing(self, jump: f64, confidence: f64) -> Option<Estimate> {
        let error = self.sd()? / (self.games as f64).sqrt();
        let seen = t_critical(confidence, self.games - 1) * error;
        let unseen = jump * wilson(0, self.games, confidence)?.high / self.weight;
        Some(Estimate::around(self.value, (seen * seen + unseen * unseen).sqrt()))
    }

    /// The half-width of that interval at `z` standard errors, by the normal curve.
    pub(super) fn margin_allowing(self, jump: f64, z: f64) -> Option<f64> {
        let games = self.games as f64;
        let unseen = jump * score_interval(0.0, games, z).high / self.weight;
        Some(libm::hypot(z * self.sd()? / games.sqrt(), unseen))
    }

    /// The two-sided p-value of the mean `null`, with the same allowance for rare games.
    pub fn p_value_allowing(self, jump: f64, null: f64) -> Option<f64> {
        self.sd()?;
        let reaches = |z| self.margin_allowing(jump, z) >= Some((self.value - null).abs());
        Some(normal_tails(bisect(0.0, 40.0, reaches)))
    }

    /// The interval when `x` counts some of the `y` events: Wilson's, at the number of independent
    /// events that would vary as much as these games did.
    pub fn share_interval(self, confidence: f64) -> Estimate {
        let games = self.games as f64;
        match self.sd().filter(|&sd| sd > 0.0) {
            Some(sd) => {
                let events = games * self.value * (1.0 - self.value) / (sd * sd);
                score_interval(self.value, events, t_critical(confidence, self.games - 1))
            }
            None => {
                let events = games * self.weight.min(1.0);
                score_interval(self.value, events, normal_critical(confidence))
            }
        }
    }
}

/// The least value that at least `percent` in a hundred are at or below. `bins` rise by value.
pub fn percentile(mut bins: impl Iterator<Item = (u32, u64)> + Clone, percent: u8) -> Option<u32> {
    let total: u128 = bins.clone().map(|(_, count)| u128::from(count)).sum();
    let mut seen = 0;
    bins.find_map(|(value, count)| {
        seen += u128::from(count);
        (seen * 100 >= total * u128::from(percent)).then_some(value)
    })
}

/// That percentile, between the order statistics that the normal curve gives. Where there are too
/// few values for one of those, the interval ends at 0 or at `most`.
pub fn percentile_interval(
    bins: impl Iterator<Item = (u32, u64)> + Clone,
    percent: u8,
    most: u32,
    confidence: f64,
) -> Option<Estimate> {
    let (count, share) =
        (bins.clone().map(|bin| bin.1).sum::<u64>() as f64, f64::from(percent) / 100.0);
    let reach = normal_critical(confidence) * (count * share * (1.0 - share)).sqrt();
    let at_rank = |rank: f64| {
        let mut seen = 0.0;
        let is_reached = |&(_, count): &(u32, u64)| {
            seen += count as f64;
            seen >= rank
        };
        if rank < 1.0 { 0 } else { bins.clone().find(is_reached).map_or(most, |bin| bin.0) }
    };
    let ranks = [(count * share - reach).floor(), (count * share + reach).ceil() + 1.0];
    let [low, high] = ranks.map(at_rank).map(f64::from);
    Some(Estimate { value: percentile(bins, percent)?.into(), low, high })
}

/// The standard deviation of `bins`, with an interval from their fourth moment.
pub fn sd_interval(
    bins: impl Iterator<Item = (u32, u64)> + Clone,
    confidence: f64,
) -> Option<Estimate> {
    let average = Average::of_bins(bins.clone())?;
    let (sd, games) = (average.sd()?, average.games as f64);
    let off_variance = |(value, count): (u32, u64)| {
        let gap = f64::from(value) - average.value;
        count as f64 * (gap * gap - sd * sd) * (gap * gap - sd * sd)
    };
    let margin = normal_critical(confidence) * bins.map(off_variance).sum::<f64>().sqrt() / games;
    let [low, high] = [-margin, margin].map(|margin| (sd * sd + margin).max(0.0).sqrt());
    Some(Estimate { value: sd, low, high }.within(0.0, f64::MAX))
}

/// The least and the most successes in `trials`, but for tails that hold 1 - `confidence` together.
pub fn binomial_range(trials: u64, chance: f64, confidence: f64) -> [u64; 2] {
    let (mean, tail) = (trials as f64 * chance, (1.0 - confidence) / 2.0);
    let sd = (mean * (1.0 - chance)).max(0.0).sqrt();
    if sd > 30.0 || sd == 0.0 {
        return [-sd, sd].map(|sd| (mean + normal_critical(confidence) * sd).round() as u64);
    }
    let counts = (mean - 10.0 * sd - 10.0) as u64..=trials.min((mean + 10.0 * sd + 10.0) as u64);
    // Each count's chance follows from that of the one before, up to a common factor.
    let weights = counts.clone().scan(1.0, |weight, count| {
        let next = *weight * (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
        Some(std::mem::replace(weight, next))
    });
    let weights = Vec::from_iter(weights);
    let (total, mut below) = (weights.iter().sum::<f64>(), 0.0);
    let shares = Vec::from_iter(weights.iter().map(|weight| {
        below += weight / total;
        below
    }));
    [tail, 1.0 - tail]
        .map(|end| counts.start() + shares.partition_point(|&share| share < end) as u64)
}
