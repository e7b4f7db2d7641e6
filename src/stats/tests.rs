//! Reference values are from scipy 1.17.1, statsmodels 0.15.0 and numpy 2.4.6, by the calls named.

use super::distribution::{chi_square_tail, t_critical};
use super::*;
use crate::rng::Stream;

const FOUR_BINARY: [f64; 5] = [0.0625, 0.25, 0.375, 0.25, 0.0625];
const RUNS: u32 = 2_000;

#[track_caller]
fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() <= 1e-8 * wanted.abs(), "{found} is not {wanted}");
}

#[track_caller]
fn assert_bounds(found: Estimate, low: f64, high: f64) {
    assert_close(found.low, low);
    assert_close(found.high, high);
}

fn fit(counts: [u64; 5]) -> fit::Fit {
    goodness_of_fit(&counts.into_iter().zip(FOUR_BINARY).collect::<Vec<_>>()).unwrap()
}

fn contest((a, b, a_wins, games): (usize, usize, u64, u64)) -> Contest {
    Contest { a, b, a_wins, games, unfinished: 0 }
}

fn happens(chance: f64, stream: &mut Stream) -> bool {
    f64::from(stream.word()) < chance * 4_294_967_296.0
}

fn successes(trials: u64, chance: f64, stream: &mut Stream) -> u64 {
    (0..trials).filter(|_| happens(chance, stream)).count() as u64
}

/// The share of seeded runs whose interval holds `truth`.
fn coverage(truth: f64, mut estimate: impl FnMut(&mut Stream) -> Estimate) -> f64 {
    let mut stream = Stream::new(1);
    let estimates = (0..RUNS).map(|_| estimate(&mut stream));
    estimates.filter(|at| (at.low..=at.high).contains(&truth)).count() as f64 / f64::from(RUNS)
}

/// Checks that intervals hold `truth` 95 times in 100, to within three standard errors.
#[track_caller]
fn assert_covers(truth: f64, estimate: impl FnMut(&mut Stream) -> Estimate) {
    let coverage = coverage(truth, estimate);
    let error = (0.95 * 0.05 / f64::from(RUNS)).sqrt();
    assert!((coverage - 0.95).abs() < 3.0 * error, "coverage is {coverage}");
}

/// `proportion_confint(k, n, alpha, "wilson")`
#[test]
fn wilson_intervals_match_statsmodels_even_at_one_game_and_a_clean_sweep() {
    let at = |wins, games, confidence| wilson(wins, games, confidence).unwrap();
    assert_bounds(at(1, 1, 0.95), 0.20654931437723745, 1.0);
    assert_bounds(at(100, 100, 0.95), 0.9630065017930143, 1.0);
    assert_bounds(at(0, 100, 0.95), 0.0, 0.03699349820698568);
    assert_bounds(at(81, 263, 0.95), 0.2552885198782742, 0.36620957698280004);
    assert_bounds(at(515_400, 1_000_000, 0.99), 0.5141125984666063, 0.5166871971799342);
    assert_eq!(wilson(0, 0, 0.95), None);
}

/// `binomtest(k, n).pvalue`
#[test]
fn the_test_of_an_even_chance_matches_scipy() {
    for (wins, games, p_value) in [
        (4, 4, 0.125),
        (100, 100, 1.5777218104420236e-30),
        (7, 20, 0.26317596435546875),
        (50_400, 100_000, 0.01151492549022902),
        (50_010_000, 100_000_000, 0.045511062629572274),
    ] {
        assert_close(even_chance_p_value(wins, games).unwrap(), p_value);
    }
}

/// `t.ppf((1 + confidence) / 2, df)` and `chi2.sf(x, df)`
#[test]
fn distributions_match_scipy() {
    assert_close(t_critical(0.95, 1), 12.706204736174694);
    assert_close(t_critical(0.95, 2), 4.302652729749462);
    assert_close(t_critical(0.95, 9), 2.262157162798205);
    assert_close(t_critical(0.99, 300), 2.5923164108477925);
    assert_close(t_critical(0.999_999, 301), 4.994768788787041);
    assert_close(t_critical(0.95, 1_000_000), 1.959966356814107);
    assert_close(chi_square_tail(0.43811, 4), 0.9792394974702814);
    assert_close(chi_square_tail(3.84, 1), 0.05004352124870519);
    assert_close(chi_square_tail(20.0, 7), 0.005569683072945574);
    assert_close(chi_square_tail(200.0, 31), 1.296916789468604e-26);
}

/// `multipletests(p, method="holm")`
#[test]
fn holm_matches_statsmodels_and_passes_over_what_was_not_tested() {
    let adjusted = holm([Some(0.01), None, Some(0.04), Some(0.03), Some(0.005), Some(0.6)]);
    assert_eq!(adjusted[1], None);
    for (found, wanted) in adjusted.into_iter().flatten().zip([0.04, 0.09, 0.09, 0.025, 0.6]) {
        assert_close(found, wanted);
    }
}

/// `ttest_1samp(x, 0).confidence_interval()` and `percentile(x, q, method="inverted_cdf")`
#[test]
fn means_and_percentiles_match_scipy() {
    let bins = [(98, 1), (120, 2), (131, 1), (150, 1), (151, 1), (187, 1)].into_iter();
    let average = Average::of_bins(bins.clone()).unwrap();
    assert_close(average.sd().unwrap(), 28.86586384015028);
    assert_bounds(average.interval(0.95).unwrap(), 110.01781427019516, 163.4107571583763);
    let found = [0, 5, 25, 50, 75, 95, 100].map(|at| percentile(bins.clone(), at).unwrap());
    assert_eq!(found, [98, 98, 120, 131, 151, 187, 187]);
}

/// `OLS` of the events on a constant with `cov_type="cluster"`; Wilson's at its effective size.
#[test]
fn ratios_take_the_game_as_the_unit() {
    let games = [(3, 10), (10, 14), (4, 9), (0, 5), (7, 20), (12, 15)];
    let sum = |term: fn(i128, i128) -> i128| games.iter().map(|&(x, y)| term(x, y)).sum();
    let squares = [sum(|x, _| x * x), sum(|x, y| x * y), sum(|_, y| y * y)];
    let ratio = Average::of_sums(6, [sum(|x, _| x), sum(|_, y| y)], squares).unwrap();
    assert!((ratio.interval(0.95).unwrap().low - 0.22321416).abs() < 1e-8);
    assert_bounds(ratio.share_interval(0.95), 0.25716548363832736, 0.7322279012443428);
}

#[test]
fn one_game_has_no_interval_and_equal_games_have_a_wide_one() {
    let of = |games| Average::of_bins([(5, games)].into_iter()).unwrap().interval(0.95);
    assert_eq!(of(1), None);
    assert_bounds(of(100).unwrap(), 5.0 - 0.03699349820698568, 5.0 + 0.03699349820698568);
}

/// `binomtest(15, 21)` and `binomtest(60, 100)`, where the chi-square curve gives 0.0495 and 0.0455.
#[test]
fn small_samples_get_the_exact_test() {
    for (heads, tails, p_value) in [(15, 6, 0.0783538818359375), (60, 40, 0.05688793364098089)] {
        let found = goodness_of_fit(&[(heads, 0.5), (tails, 0.5)]).unwrap();
        assert_eq!(found.method, Method::Exact);
        assert_close(found.p_value, p_value);
    }
    let d6 = goodness_of_fit(&[25, 17, 15, 23, 24, 16].map(|count| (count, 1.0 / 6.0))).unwrap();
    assert_eq!(d6.method, Method::Exact);
}

/// `chisquare`, and `multinomial.pmf` summed over every sample that fits no better.
#[test]
fn goodness_of_fit_matches_scipy() {
    for (counts, method, p_value) in [
        ([270, 960, 1520, 1010, 240], Method::ChiSquare, 0.4105358219468228),
        ([70, 230, 390, 260, 50], Method::Exact, 0.19903498661289887),
        ([3, 2, 4, 1, 0], Method::Exact, 0.04680298222228893),
        ([0, 9, 7, 4, 4], Method::Exact, 0.08349325410321531),
        ([0, 0, 0, 0, 1], Method::Exact, 0.125),
    ] {
        assert_eq!(fit(counts).method, method);
        assert_close(fit(counts).p_value, p_value);
    }
    let impossible = goodness_of_fit(&[(1, 0.0), (9, 1.0)]).unwrap();
    assert_eq!((impossible.method, impossible.p_value), (Method::Impossible, 0.0));
}

/// `binom.sf(6, 100_000, 3e-5)`; the chi-square distribution would give 0.021.
#[test]
fn a_rare_value_is_tested_by_simulation() {
    let found = goodness_of_fit(&[(7, 3e-5), (99_993, 1.0 - 3e-5)]).unwrap();
    let truth: f64 = 0.03350626687230676;
    assert_eq!(found.method, Method::Simulated);
    assert!((found.p_value - truth).abs() < 3.0 * (truth / 20_000.0).sqrt(), "{found:?}");
}

/// The noncentrality at which `ncx2.sf(chi2.ppf(0.95, 4), 4, _)` is 0.8.
#[test]
fn the_smallest_detectable_bias_matches_scipy() {
    assert_close(
        Power::new(0.95).smallest_detectable_bias(&FOUR_BINARY, 1000).unwrap(),
        0.05288981582698163,
    );
    assert_eq!(Power::new(0.95).smallest_detectable_bias(&FOUR_BINARY, 2), None);
}

/// A binomial `GLM` with half a win added to each side, and the sandwich of its covariance.
#[test]
fn ratings_match_statsmodels_and_stay_finite_after_a_clean_sweep() {
    let contests = [(0, 1, 30, 100), (0, 2, 10, 100), (1, 2, 45, 120), (2, 3, 50, 50)].map(contest);
    let wanted =
        [(185.03161942, 65.05896695), (301.86326197, 65.63105144), (-499.86528754, 488.32071581)];
    for (found, (elo, margin)) in ratings(4, &contests, 0.95)[1..].iter().zip(wanted) {
        assert_bounds(found.unwrap().elo, elo - margin, elo + margin);
    }
}

#[test]
fn players_that_no_games_link_get_anchors_of_their_own() {
    let found = ratings(5, &[(0, 1, 3, 10), (3, 2, 0, 1_000_000_000_000)].map(contest), 0.95);
    let anchors: Vec<_> = found.iter().map(|rating| rating.map(|rating| rating.anchor)).collect();
    assert_eq!(anchors, [Some(0), Some(0), Some(2), Some(2), None]);
    assert_close(found[3].unwrap().elo.value, -400.0 * libm::log10(2e12 + 1.0));
}

#[test]
fn win_rate_intervals_cover_the_truth_95_times_in_100() {
    assert_covers(0.5154, |stream| wilson(successes(1000, 0.5154, stream), 1000, 0.95).unwrap());
}

#[test]
fn mean_length_intervals_cover_the_truth_95_times_in_100() {
    // A race to five steps, each made with a chance of a quarter, lasts 20 rolls on average.
    let length = |stream: &mut Stream| {
        (0..5).map(|_| (1..).find(|_| happens(0.25, stream)).unwrap()).sum::<u32>()
    };
    assert_covers(20.0, |stream| {
        Average::of_bins((0..100).map(|_| (length(stream), 1))).unwrap().interval(0.95).unwrap()
    });
}

#[test]
fn rating_intervals_cover_the_truth_95_times_in_100_also_with_a_fixed_starter() {
    let elo = [0.0, 100.0, 250.0];
    let round_robin = (0.0, [(0, 1), (0, 2), (1, 2)]);
    let gauntlet_with_a_starting = (60.0, [(0, 1), (0, 2), (0, 0)]);
    for (seat, pairs) in [round_robin, gauntlet_with_a_starting] {
        assert_covers(elo[2], |stream| {
            let contests = pairs.map(|(a, b): (usize, usize)| {
                let chance = 1.0 / (1.0 + libm::pow(10.0, (elo[b] - elo[a] - seat) / 400.0));
                contest((a, b, successes(300, chance, stream), 300))
            });
            ratings(3, &contests, 0.95)[2].unwrap().elo
        });
    }
}

#[test]
fn a_mean_of_rare_losses_is_covered_once_unseen_games_are_allowed_for() {
    const WHOLE: f64 = 1000.0;
    // A game with a slip loses from nothing to a whole chance, and half of one on average.
    let losses = |slips: f64, stream: &mut Stream| {
        let loss = |_| (if happens(slips, stream) { stream.below(1001) } else { 0 }, 1);
        Average::of_bins((0..200).map(loss)).unwrap()
    };
    for slips in [0.001, 0.005, 0.02, 0.1] {
        let covered = coverage(slips * WHOLE / 2.0, |stream| {
            losses(slips, stream).interval_allowing(WHOLE, 0.95).unwrap()
        });
        assert!(covered >= 0.95, "coverage is {covered} with slips in {slips} of games");
    }
    let plain = coverage(2.5, |stream| losses(0.005, stream).interval(0.95).unwrap());
    assert!(plain < 0.7, "the case is too easy: {plain}");
}

/// With equal games, least squares shares the misfit of a cycle evenly among its three contests.
#[test]
fn ratings_in_counters_fit_the_leads_and_take_out_the_seat() {
    let contest = |(a, b)| super::Contest { a, b, a_wins: 50, games: 100, unfinished: 0 };
    let contests = [(0, 1), (1, 2), (0, 2), (0, 0)].map(contest);
    let leads = [4.0, 4.0, 5.0, 1.0].map(|lead| super::Estimate::around(lead, 0.3));
    let cycle = super::lead_ratings(3, &contests[..3], &leads);
    let seated = super::lead_ratings(3, &contests, &leads);
    for (found, value, squares) in [
        (cycle[1], -3.0, 6.0_f64 / 9.0),
        (cycle[2], -6.0, 6.0 / 9.0),
        (seated[1], -3.0 + 2.0 / 3.0, 10.0 / 9.0),
        (seated[2], -6.0 + 4.0 / 3.0, 22.0 / 9.0),
    ] {
        let errors = [found.value - value, found.high - value - 0.3 * squares.sqrt()];
        assert!(errors.iter().all(|error| error.abs() < 1e-9), "{found:?}");
    }
}

/// The number of throws up to the first 1 in 6 has the 95th percentile 17 and the variance 30.
#[test]
fn the_intervals_of_a_percentile_and_of_a_standard_deviation_cover() {
    let (mut stream, mut covered) = (crate::rng::Stream::new(1), [0; 2]);
    for _ in 0..1000 {
        let mut bins = std::collections::BTreeMap::<u32, u64>::new();
        for _ in 0..4000 {
            *bins.entry((1..).find(|_| stream.below(6) == 0).unwrap()).or_default() += 1;
        }
        let bins = bins.iter().map(|(&value, &count)| (value, count));
        let both = [
            (percentile_interval(bins.clone(), 95, 1000, 0.95), 17.0),
            (sd_interval(bins, 0.95), 30_f64.sqrt()),
        ];
        for (count, (found, truth)) in covered.iter_mut().zip(both) {
            *count += u32::from(found.is_some_and(|it| (it.low..=it.high).contains(&truth)));
        }
    }
    assert!(covered[0] >= 950 && (925..=975).contains(&covered[1]), "{covered:?}");
}

/// Tables of the binomial distribution give these.
#[test]
fn the_range_of_a_count_leaves_out_both_tails() {
    assert_eq!(binomial_range(100, 0.5, 0.95), [40, 60]);
    assert_eq!(binomial_range(20, 0.1, 0.95), [0, 5]);
    assert_eq!(binomial_range(10_000, 0.5, 0.95), [4902, 5098]);
    assert_eq!(binomial_range(7, 1.0, 0.95), [7, 7]);
}
