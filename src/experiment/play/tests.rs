use super::progress::{Played, Progress};
use super::share::Share;
use crate::experiment::goal::{Goal, next_look};
use crate::experiment::shard::Shard;
use crate::rng::Stream;
use crate::sim::returns::Stakes;
use crate::sim::tally::Tally;
use crate::stats::wilson;

fn goal(games: u64, precision: Option<f64>) -> Goal {
    Goal { games, stakes: Stakes::RACE, precision, decide: None, confidence: 0.95, adjusted: false }
}

#[test]
fn played_ranges_join_in_any_order() {
    let mut played = Played::default();
    [6..8, 0..2, 10..11, 4..6, 2..4].into_iter().for_each(|games| played.insert(games));
    assert_eq!(played.ranges(), [0..8, 10..11]);
}

#[test]
fn the_games_left_are_the_gaps_in_a_share() {
    let mut progress = Progress::new("", goal(100, None), (Share::ALL, 30), false);
    progress.add(&[12..15, 20..30], &Tally::default(), 0);
    assert_eq!(progress.next_games(), [0..12, 15..20]);
}

#[test]
fn the_looks_at_a_precision_are_frozen() {
    let looks = std::iter::successors(Some(next_look(0)), |look| Some(next_look(look + 1)));
    let first: Vec<_> = looks.take(11).collect();
    assert_eq!(first, [128, 144, 160, 176, 192, 208, 224, 240, 256, 288, 320]);
    // 1.96² / 4 / 0.001² = 960,400 games, and the next look is at 15 × 2¹⁶.
    assert_eq!(goal(u64::MAX, Some(0.001)).likely_games(), 983_040);
}

#[test]
fn a_goal_goes_on_only_from_one_that_would_have_stopped_no_later() {
    let with = |precision, decide| Goal { decide, ..goal(1000, precision) };
    let (coarse, fine) = (Some(0.02), Some(0.01));
    let decide = with(None, coarse);
    for later in [decide, with(None, fine), with(coarse, coarse), with(None, None)] {
        assert!(later.continues(&decide), "{later:?}");
    }
    for earlier in [with(None, fine), with(coarse, None), with(coarse, coarse), with(None, None)] {
        assert!(!decide.continues(&earlier), "{earlier:?}");
    }
    assert!(!decide.continues(&Goal { confidence: 0.99, ..decide }));
    assert!(!Goal { adjusted: true, ..with(fine, None) }.continues(&with(fine, None)));
}

#[test]
fn the_shards_play_every_game_once_in_nearly_equal_shares() {
    for count in [1, 2, 7, 32] {
        for games in (1..600).chain([3000, 3300, 65_537, 1_000_000_007]) {
            let shares =
                (1..=count).map(|n| Shard { number: n, count }.share("", &goal(games, None)));
            let mut all = Vec::new();
            for (share, quota) in shares {
                let even = games / u64::from(count);
                assert!(quota.abs_diff(even) <= (even / 32).max(1), "{quota} of {games}");
                all.extend(share.games(0..quota));
            }
            all.sort_by_key(|stretch| stretch.start);
            let end = all.iter().try_fold(0, |end, next| (next.start == end).then_some(next.end));
            assert_eq!(end, Some(games), "among {count}");
        }
    }
}

#[test]
fn each_matchup_with_a_precision_or_one_game_goes_to_one_shard_and_all_get_some() {
    for goal in [goal(1, None), goal(1000, Some(0.1))] {
        let mut loads = [0_u32; 7];
        for key in 0..7000 {
            let quota = |number| Shard { number, count: 7 }.share(&key.to_string(), &goal).1;
            let quotas: Vec<_> = (1..=7).map(quota).collect();
            assert_eq!(quotas.iter().sum::<u64>(), goal.games);
            loads[quotas.iter().position(|&quota| quota == goal.games).unwrap()] += 1;
        }
        // Four standard deviations of a binomial count.
        assert!(loads.iter().all(|load| load.abs_diff(1000) < 117), "{loads:?}");
    }
}

/// Games that A, who always starts, wins with a known chance.
#[test]
fn intervals_from_stopping_at_a_precision_cover_the_truth_95_times_in_100() {
    const RUNS: u32 = 2000;
    for (percent, precision) in [(50, 0.03), (80, 0.03), (95, 0.01)] {
        let mut stream = Stream::new(percent.into());
        let covers = |_: &u32| {
            let mut progress =
                Progress::new("", goal(1 << 20, Some(precision)), (Share::ALL, 1 << 20), false);
            while let Some(games) = progress.next_games().pop() {
                let wins = games.clone().filter(|_| stream.below(100) < percent).count() as u64;
                let count = games.end - games.start;
                let tally =
                    Tally { games: count, a_wins: wins, first_wins: wins, ..Tally::default() };
                progress.add(&[games], &tally, 0);
            }
            let interval = wilson(progress.tally.a_wins, progress.tally.games, 0.95).unwrap();
            assert!(interval.high - interval.low <= 2.0 * precision);
            (interval.low..=interval.high).contains(&(f64::from(percent) / 100.0))
        };
        let coverage = (0..RUNS).filter(covers).count() as f64 / f64::from(RUNS);
        let standard_error = (0.95 * 0.05 / f64::from(RUNS)).sqrt();
        assert!((coverage - 0.95).abs() < 3.0 * standard_error, "{coverage} at {percent}%");
    }
}
