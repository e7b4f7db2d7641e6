//! Play with a solved table at hand.

use crate::evaluate::Evaluator;
use crate::game::race::RaceState;
use crate::game::{Game, Objective, Seat};
use crate::learn::Recipe;
use crate::rules::race::Race;
use crate::sim::Engine;
use crate::sim::matchup::{Gather, Matchup, Start};
use crate::sim::measure::{Key, Measure};
use crate::sim::observer::Observer;
use crate::sim::prepared::Seated;
use crate::sim::returns::{Returns, Stakes, Whose};
use crate::sim::tally::{GameRecord, Tally};
use crate::sim::tests::{matchup, play};
use crate::solve::{self, TOLERANCE, Table};
use crate::testing::host;

const RULES: &str = "finkel:pieces=2";
/// From an independent solver.
const FIRST_WINS: f64 = 0.518_572_9;

fn judged(a: &str, b: &str) -> Matchup {
    Matchup { gather: Gather { errors: true, luck: true, drama: false }, ..matchup(RULES, a, b) }
}

/// A measure's value, and the variance of a game's `x`.
fn moments(tally: &Tally, key: Key) -> (f64, f64) {
    let (sums, scale) = (tally.measure(key).unwrap(), key.measure.scale());
    let spread = (sums.xx * i128::from(sums.games) - sums.x * sums.x) as f64;
    (sums.x as f64 / sums.y as f64 / scale, spread / (sums.games as f64 * scale).powi(2))
}

fn assert_rate(wins: u64, games: u64, expected: f64) {
    let (rate, error) = (wins as f64 / games as f64, 0.5 / (games as f64).sqrt());
    assert!((rate - expected).abs() < 4.0 * error, "{rate} is not {expected}");
}

#[test]
fn perfect_play_wins_as_often_as_the_table_says() {
    let matchup = matchup(RULES, "perfect", "perfect");
    let exact = matchup.prepare(host()).unwrap().exact_first_returns().unwrap();
    assert!((exact - FIRST_WINS).abs() < TOLERANCE);
    assert_rate(play(&matchup, 100_000).first_wins, 100_000, exact);
}

#[test]
fn only_flawless_players_have_an_exact_rate() {
    for other in ["perfect:noise=0.1", "greedy"] {
        assert_eq!(
            matchup(RULES, "perfect", other).prepare(host()).unwrap().exact_first_returns(),
            None
        );
    }
}

#[test]
fn perfect_gives_nothing_away_and_has_no_variance_beyond_luck() {
    let tally = play(&judged("perfect", "perfect"), 500);
    assert_eq!(moments(&tally, Measure::LossPerGame.of(Seat::A)), (0.0, 0.0));
    assert_eq!(moments(&tally, Measure::BestMoveShare.of(Seat::B)).0, 1.0);
    let (rate, variance) = moments(&tally, Measure::AdjustedFirstWinRate.of_game());
    assert!((rate - FIRST_WINS).abs() < TOLERANCE && variance < 1e-12, "{rate} {variance}");
}

#[test]
fn adjusted_and_plain_rates_agree_for_weak_agents() {
    for start in [Start::Alternate, Start::B] {
        let tally = play(&judged("greedy", "random").start(start), 20_000);
        let (of_a, variance) = moments(&tally, Measure::AdjustedAWinRate.of_game());
        assert_rate(tally.a_wins, 20_000, of_a);
        let of_first = moments(&tally, Measure::AdjustedFirstWinRate.of_game()).0;
        assert_rate(tally.first_wins, 20_000, of_first);
        assert!(variance < 0.25 / 4.0, "{variance}");
        let [a, b] = Seat::BOTH.map(|seat| moments(&tally, Measure::LossPerDecision.of(seat)).0);
        assert!(0.0 < a && a < b, "{a} {b}");
    }
}

/// The net has had few games, so its values are far from consistent with each other.
#[test]
fn luck_adjustment_by_a_poor_net_is_unbiased() {
    const GAMES: u64 = 20_000;
    let luck = Gather { luck: true, ..Gather::default() };
    let judge = Some(Recipe { hidden: 8, training: Some(3000), objective: Objective::Race });
    let games = Matchup { gather: luck, judge, ..matchup(RULES, "perfect", "perfect") };
    for (start, a_wins) in [(Start::Alternate, 0.5), (Start::B, 1.0 - FIRST_WINS)] {
        let tally = play(&games.clone().start(start), GAMES);
        for (measure, exact) in
            [(Measure::AdjustedAWinRate, a_wins), (Measure::AdjustedFirstWinRate, FIRST_WINS)]
        {
            let (rate, variance) = moments(&tally, measure.of_game());
            assert!(
                (rate - exact).abs() < 4.0 * (variance / GAMES as f64).sqrt(),
                "{rate} {variance}"
            );
            assert!(0.001 < variance && variance < 0.2, "{variance}");
        }
    }
}

/// In the second case the truth follows from symmetry: one agent has both seats, and they start in turn.
#[test]
fn luck_adjusted_intervals_from_the_kernel_cover_the_truth() {
    const RUNS: u64 = 400;
    const GAMES: u64 = 200;
    let (gather, poor) = (
        Gather { luck: true, ..Gather::default() },
        Recipe { hidden: 8, training: Some(3000), objective: Objective::Race },
    );
    for (games, judge, winner, truth) in [
        (matchup(RULES, "perfect", "perfect"), poor, Whose::FirstPlayer, FIRST_WINS),
        (matchup("finkel", "learned", "learned"), Recipe::default(), Whose::A, 0.5),
    ] {
        let judged = Matchup { gather, judge: Some(judge), ..games };
        let (prepared, mut all) = (judged.prepare(host()).unwrap(), Tally::default());
        assert!(judged.uses_kernel(host()));
        let covers = |tally: &Tally, confidence| {
            let rate = Returns::adjusted(tally, winner, Stakes::RACE, false)
                .unwrap()
                .interval(confidence)
                .unwrap();
            (rate.low..=rate.high).contains(&truth)
        };
        let covered = (0..RUNS).filter(|run| {
            let tally = prepared.engine().play(run * GAMES..(run + 1) * GAMES, None).unwrap();
            all.merge(&tally);
            covers(&tally, 0.95)
        });
        // Intervals at 95% miss more than 34 of 400 about once in 1,000 runs.
        let covered = covered.count();
        assert!(covered >= 366 && covers(&all, 0.9999), "{covered}");
    }
}

#[test]
fn luck_adjustment_by_a_net_counts_the_yes_no_die() {
    const GAMES: u64 = 6000;
    let (luck, judge) = (
        Gather { luck: true, ..Gather::default() },
        Some(Recipe { hidden: 32, training: Some(20_000), objective: Objective::Race }),
    );
    let plain = matchup("tablet:birds=2", "greedy", "random");
    let adjusted = play(&Matchup { gather: luck, judge, ..plain.clone() }, GAMES);
    let (rate, variance) = moments(&adjusted, Measure::AdjustedAWinRate.of_game());
    let counted = play(&plain.seed(2), 400_000).a_wins as f64 / 400_000.0;
    let error = (variance / GAMES as f64 + 0.25 / 400_000.0).sqrt();
    assert!((rate - counted).abs() < 4.0 * error && variance < 0.05, "{rate} {counted} {variance}");
}

/// Sums seat A's results less the luck of each roll, by the definition.
struct ByDefinition<'a>(&'a Table, f64);

impl Observer<Race> for ByDefinition<'_> {
    fn threw(&mut self, race: &Race, before: &RaceState, _: usize, roll: u8, _: &RaceState) {
        let value =
            |roll| self.0.expected(race, &race.after_throw(before, roll), race.mover(before));
        let expected: f64 =
            race.keys.dice.outcomes().iter().map(|o| o.chance * value(o.value)).sum();
        let luck = value(roll) - expected;
        self.1 -= if race.mover(before) == Seat::A { luck } else { -luck };
    }

    fn finished(&mut self, _: &Race, _: &RaceState, record: &GameRecord) {
        self.1 += f64::from(record.winner == Some(Seat::A));
    }
}

#[test]
fn each_adjusted_result_is_the_result_less_the_luck_of_its_rolls() {
    let (matchup, race) =
        (judged("back", "random").start(Start::B), RULES.parse::<Race>().unwrap());
    let (prepared, table) = (
        matchup.prepare(host()).unwrap(),
        solve::block_table(
            &solve::Job::new(&race, Objective::Race, &[race.start(Seat::A)], host()).unwrap(),
        )
        .unwrap(),
    );
    let seated = Seated::new(&matchup, &race, host()).unwrap();
    for game in 0..100 {
        let mut defined = seated.observed_by(ByDefinition(&table, 0.0));
        defined.play(game..game + 1, None).unwrap();
        let tally = prepared.engine().play(game..game + 1, None).unwrap();
        let adjusted = moments(&tally, Measure::AdjustedAWinRate.of_game()).0;
        assert!((adjusted - defined.observer.1).abs() < TOLERANCE, "game {game}");
    }
}

#[test]
fn only_what_was_asked_for_is_gathered() {
    let errors = Gather { errors: true, ..Gather::default() };
    let tally = play(&Matchup { gather: errors, ..matchup(RULES, "greedy", "random") }, 10);
    assert!(tally.measure(Measure::LossPerGame.of(Seat::B)).is_some());
    assert!(tally.measure(Measure::AdjustedAWinRate.of_game()).is_none());
}

#[test]
fn a_table_that_cannot_be_had_is_refused_before_any_game() {
    assert_eq!(matchup("finkel", "greedy", "random").check_solvable(host()).unwrap(), None);
    let need =
        matchup("aseb:pieces=2", "perfect", "random").check_solvable(host()).unwrap().unwrap();
    assert_eq!((need.positions, need.cached), (20_314, false));
    for (matchup, cause) in [
        (
            Matchup {
                rules: "finkel:route=murray,pieces=15".parse().unwrap(),
                ..judged("greedy", "random")
            },
            "`errors`",
        ),
        (matchup("finkel:route=murray,pieces=15", "perfect", "random"), "too large"),
        (matchup(RULES, "random", "perfect:table=absent.rgu"), "absent.rgu"),
    ] {
        for error in [matchup.check_solvable(host()).err(), matchup.prepare(host()).err()] {
            assert!(error.unwrap().to_string().contains(cause));
        }
    }
}

/// Between perfect players, the first leads by 0.331 796 6 counters, by an independent solver.
#[test]
fn intervals_of_a_lead_cover_the_truth() {
    const RUNS: u64 = 400;
    const GAMES: u64 = 100;
    let (objective, perfect) = (Objective::Counters, "perfect:objective=counters");
    let games = Matchup {
        objective,
        gather: Gather { luck: true, ..Gather::default() },
        judge: Some(Recipe { hidden: 16, training: Some(10_000), objective }),
        ..matchup("tablet:birds=2,debt=true", perfect, perfect)
    };
    let (prepared, stakes) = (games.prepare(host()).unwrap(), Stakes::new(&games.rules, objective));
    let covers = |tally: &Tally, confidence| {
        let adjusted = Returns::adjusted(tally, Whose::FirstPlayer, stakes, false).unwrap();
        [Returns::counted(tally, Whose::FirstPlayer, stakes), adjusted].map(|returns| {
            let lead = returns.interval(confidence).unwrap();
            u32::from((lead.low..=lead.high).contains(&0.331_796_6))
        })
    };
    let (mut all, mut covered) = (Tally::default(), [0; 2]);
    for run in 0..RUNS {
        let tally = prepared.engine().play(run * GAMES..(run + 1) * GAMES, None).unwrap();
        all.merge(&tally);
        covered.iter_mut().zip(covers(&tally, 0.95)).for_each(|(sum, one)| *sum += one);
    }
    // Intervals at 95% miss more than 34 of 400 about once in 1,000 runs.
    assert!(covered.iter().all(|&runs| runs >= 366), "{covered:?}");
    assert_eq!(covers(&all, 0.9999), [1, 1]);
}
