//! Intervals that may be looked at after every game, and the verdict that they give.
//!
//! These are confidence sequences, by Robbins's normal mixture: with the chance `confidence`, all the
//! intervals of a run hold the truth at once. A wrong verdict needs an interval that misses, so no
//! way of stopping makes one more likely than `1 - confidence`.

use super::distribution::normal_tails;
use super::interval::{Average, Estimate};

/// Sets where the intervals are tightest: at about eight times this many games. Stored verdicts
/// depend on it.
const PRIOR_GAMES: f64 = 256.0;

/// What a sequential test says of two agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A does better.
    A,
    /// B does.
    B,
    /// The results are within the margin of even.
    Equal,
    /// The games so far show none of these.
    Undecided,
}

impl Verdict {
    /// `mean` is the running interval of A's results. An edge that is shown counts, even if it is within the margin.
    pub fn of(mean: Option<Estimate>, even: f64, margin: f64) -> Self {
        match mean {
            Some(mean) if mean.low > even => Self::A,
            Some(mean) if mean.high < even => Self::B,
            Some(mean) if mean.low > even - margin && mean.high < even + margin => Self::Equal,
            _ => Self::Undecided,
        }
    }
}

/// How many standard errors a running interval reaches to each side.
fn running_critical(games: u64, confidence: f64) -> f64 {
    let (games, risk) = (games as f64, 1.0 - confidence);
    let pooled = games + PRIOR_GAMES;
    (pooled / games * libm::log(pooled / (PRIOR_GAMES * risk * risk))).sqrt()
}

/// The confidence at which an interval for a fixed number of games is as wide as a running one.
pub fn running_confidence(games: u64, confidence: f64) -> f64 {
    // With very few games it would round to 1, and no run stops that early.
    1.0 - normal_tails(running_critical(games.max(PRIOR_GAMES as u64 / 2), confidence))
}

/// The running interval of a win rate. It takes the largest spread that a win or loss can have, so by
/// Hoeffding's lemma it holds exactly, even if the chance depends on who starts.
pub fn running_rate(wins: u64, games: u64, confidence: f64) -> Option<Estimate> {
    (games > 0).then(|| {
        let margin = running_critical(games, confidence) * 0.5 / (games as f64).sqrt();
        Estimate::around(wins as f64 / games as f64, margin).within(0.0, 1.0)
    })
}

/// The running interval of a mean. It takes the spread from the games, and allows for rare games
/// `jump` away as [`Average::interval_allowing`] does.
pub fn running_mean(average: Average, jump: f64, confidence: f64) -> Option<Estimate> {
    let margin = average.margin_allowing(jump, running_critical(average.games, confidence))?;
    Some(Estimate::around(average.value, margin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Stream;

    const RUNS: usize = 1000;
    const MARGIN: f64 = 0.03;
    /// A whole win, in the simulated games' units.
    const WIN: i128 = 1000;

    fn chance(stream: &mut Stream, chance: f64) -> bool {
        f64::from(stream.word()) < chance * 2_f64.powi(32)
    }

    /// The verdicts of runs that look after every game, up to 4,000. `rate` plays one more game.
    fn verdicts<S: Default>(
        rate: impl Fn(&mut S, u64, &mut Stream) -> Option<Estimate>,
    ) -> impl Fn(&[Verdict]) -> f64 {
        let mut stream = Stream::new(1);
        let run = |_| {
            let mut sums = S::default();
            let mut all =
                (1..=4000).map(|n| Verdict::of(rate(&mut sums, n, &mut stream), 0.5, MARGIN));
            all.find(|&verdict| verdict != Verdict::Undecided).unwrap_or(Verdict::Undecided)
        };
        let all: Vec<_> = (0..RUNS).map(run).collect();
        move |these| all.iter().filter(|one| these.contains(one)).count() as f64 / RUNS as f64
    }

    /// A wins odd and even games with these chances, as when the start alternates.
    fn of_wins(chances: [f64; 2], confidence: f64) -> impl Fn(&[Verdict]) -> f64 {
        verdicts(move |wins: &mut u64, games, stream| {
            *wins += u64::from(chance(stream, chances[games as usize % 2]));
            running_rate(*wins, games, confidence)
        })
    }

    /// A's adjusted result has this mean, and is `slip` lower in a share `slips` of the games.
    fn of_adjusted(mean: i128, slip: i128, slips: f64) -> impl Fn(&[Verdict]) -> f64 {
        let usual = mean + (slip as f64 * slips).round() as i128;
        verdicts(move |[x, xx]: &mut [i128; 2], games, stream| {
            let result = usual - slip * i128::from(chance(stream, slips));
            (*x, *xx) = (*x + result, *xx + result * result);
            let average = Average::of_sums(games, [*x, games.into()], [*xx, *x, games.into()])?;
            Some(running_mean(average, WIN as f64, 0.95)?.divided_by(WIN as f64))
        })
    }

    #[test]
    fn the_boundary_is_where_the_mixture_of_likelihood_ratios_reaches_one_over_the_risk() {
        for games in [10, 1000, 1_000_000] {
            let sum = running_critical(games, 0.95) * (games as f64).sqrt();
            let step = 0.01 / (games as f64 + PRIOR_GAMES).sqrt();
            let density = |drift: f64| {
                let exponent = drift * sum - drift * drift * (games as f64 + PRIOR_GAMES) / 2.0;
                exponent.exp() * (PRIOR_GAMES / std::f64::consts::TAU).sqrt()
            };
            let mixture: f64 = (-2000..2000).map(|i| density(f64::from(i) * step) * step).sum();
            assert!((mixture - 20.0).abs() < 1e-6, "{mixture} after {games} games");
        }
    }

    #[test]
    fn the_adjusted_p_value_agrees_with_the_interval() {
        let average = Average::of_bins([(0, 30), (600, 970)].into_iter()).unwrap();
        let end = average.interval_allowing(1000.0, 0.99).unwrap().low;
        // The interval uses Student's t and the p-value the normal curve, which differ a little.
        assert!((average.p_value_allowing(1000.0, end).unwrap() - 0.01).abs() < 0.0002);
    }

    #[test]
    fn equal_agents_are_seldom_told_apart_however_often_one_looks() {
        for (chances, confidence) in [([0.5; 2], 0.95), ([0.3, 0.7], 0.95), ([0.5; 2], 0.8)] {
            let wrong = of_wins(chances, confidence)(&[Verdict::A, Verdict::B]);
            assert!(0.0 < wrong && wrong < 1.0 - confidence, "{wrong} at {confidence}");
        }
    }

    #[test]
    fn a_lead_as_large_as_the_margin_is_found_and_seldom_called_equal() {
        let share = of_wins([0.5 + MARGIN; 2], 0.95);
        assert!(share(&[Verdict::Equal, Verdict::B]) < 0.05);
        assert!(share(&[Verdict::A]) > 0.5);
        assert_eq!(of_wins([0.4; 2], 0.95)(&[Verdict::B]), 1.0);
    }

    #[test]
    fn rare_costly_mistakes_do_not_mislead_the_luck_adjusted_test() {
        for (slip, slips) in [(WIN, 0.002), (WIN, 0.01), (WIN / 2, 0.1), (WIN / 2, 0.5)] {
            let even = of_adjusted(WIN / 2, slip, slips);
            assert!(even(&[Verdict::A, Verdict::B]) < 0.05, "slips in {slips} of games");
            assert!(even(&[Verdict::Equal]) > 0.95, "slips in {slips} of games");
        }
        // B leads by the margin, but only through mistakes that a short run may not see.
        let behind = of_adjusted(WIN * 47 / 100, WIN, 0.03);
        assert!(behind(&[Verdict::Equal, Verdict::A]) < 0.05);
    }
}
