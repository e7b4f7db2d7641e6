use super::Outcomes;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::game::{Game, Internals, Seat};
use crate::rules::{Rules, with_game};
use crate::sim::matchup::{Matchup, Start};
use crate::solve::Solvable;
use crate::testing::host;

fn exact(rules: &str, position: &str, a: &str, b: &str) -> Result<Outcomes> {
    let agents: [AgentSpec; 2] = [a.parse()?, b.parse()?];
    with_game!(&rules.parse::<Rules>()?, game => {
        let start = match position {
            "" => game.start(Seat::A),
            text => game.read_position(text, Seat::A)?,
        };
        Outcomes::of(game, agents.each_ref(), &start, host())
    })
}

/// The figures are from an independent solver.
#[test]
fn chances_and_lengths_match_the_reference() {
    let mut reader = csv::Reader::from_reader(include_str!("reference.csv").as_bytes());
    type Row = (String, String, String, String, f64, Option<f64>, Option<f64>);
    let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 29);
    for (rules, position, a, b, chance, mean, sd) in rows {
        let (found, row) = (exact(&rules, &position, &a, &b).unwrap(), (&rules, &a, &b));
        assert!((found.a_win_probability() - chance).abs() < 1e-6, "{row:?}");
        for (found, expected) in [(found.rolls_mean(), mean), (found.rolls_sd(), sd)] {
            assert!(expected.is_none_or(|e| (found - e).abs() < 1e-4), "{row:?}: {found}");
        }
    }
}

/// From `14/14` each roll wins with the chance 1/4, so the length is geometric.
#[test]
fn a_distribution_equals_its_closed_form() {
    let found = exact("finkel", "14/14", "random", "greedy").unwrap();
    for (rolls, ending) in found.endings.iter().enumerate().take(50) {
        let expected = 0.25 * 0.75_f64.powi(rolls as i32);
        assert!((ending[rolls % 2] - expected).abs() < 1e-8 && ending[1 - rolls % 2] == 0.0);
    }
    assert_eq!((found.rolls_quantile(0.5), found.states), (3, 2));
}

#[test]
fn nothing_beats_a_best_response_and_perfect_cannot_be_exploited() {
    for rules in ["tablet:birds=2", "playur:pieces=2", "rc-bell:pieces=2"] {
        let chance = |a: &str, b: &str| exact(rules, "", a, b).unwrap().a_win_probability();
        let value = with_game!(&rules.parse::<Rules>().unwrap(), game => {
            game.solved(crate::Objective::Race, host()).unwrap().expected(game, &game.start(Seat::A), Seat::A)
        });
        assert!((chance("perfect", "perfect") - value).abs() < 1e-6, "{rules}");
        assert!(
            (chance("best-response:against=perfect", "perfect") - value).abs() < 1e-6,
            "{rules}"
        );
        let most = chance("best-response:against=(back:noise=0.2)", "back:noise=0.2");
        assert!(most > chance("perfect", "back:noise=0.2") + 1e-5, "{rules}");
    }
}

#[test]
fn agents_that_cannot_state_a_policy_are_refused_by_name() {
    for (rules, agent, cause) in [
        ("finkel:pieces=1", "mcts", "`mcts` cannot state"),
        ("finkel:pieces=1", "external:command=true", "`external:command=true` cannot state"),
        ("finkel:pieces=1", "best-response:against=mcts", "`mcts` cannot state"),
        ("tablet:birds=1", "greedy:objective=counters", "counters"),
        ("tablet:birds=1", "weighted:prize=1", "counters"),
    ] {
        let error = exact(rules, "", "random", agent).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn endless_play_is_refused() {
    let error = exact("finkel:pieces=1,dice=(faces:values=2+3)", "", "random", "random");
    assert!(error.err().unwrap().to_string().contains("for ever"));
}

/// Pearson's statistic over the winner and the length together, as a standard normal score.
fn misfit(exact: &Outcomes, counts: &[[u64; 2]], games: u64) -> f64 {
    let (mut statistic, mut bins) = (0.0, 0.0);
    let (mut expected, mut seen, mut left) = (0.0, 0.0, games as f64);
    for (winner, rolls) in (0..2).flat_map(|w| (0..counts.len()).map(move |rolls| (w, rolls))) {
        expected += exact.endings.get(rolls).map_or(0.0, |ending| ending[winner]) * games as f64;
        seen += counts[rolls][winner] as f64;
        if expected >= 50.0 && left - expected >= 50.0 || (winner, rolls) == (1, counts.len() - 1) {
            (statistic, bins) = (statistic + (seen - expected).powi(2) / expected, bins + 1.0);
            (left, expected, seen) = (left - expected, 0.0, 0.0);
        }
    }
    // Wilson and Hilferty's approximation.
    let variance: f64 = 2.0 / (9.0 * (bins - 1.0));
    (f64::cbrt(statistic / (bins - 1.0)) - 1.0 + variance) / variance.sqrt()
}

/// The games of a matchup that each player won, by their number of rolls from 1.
fn simulate(rules: &str, a: &str, b: &str, games: u64) -> Vec<[u64; 2]> {
    let matchup = Matchup::new(rules.parse().unwrap(), a.parse().unwrap(), b.parse().unwrap());
    let (matchup, mut records) = (matchup.start(Start::A).seed(1), Vec::new());
    let prepared = matchup.prepare(host()).unwrap();
    prepared.engine().play(0..games, Some(&mut records)).unwrap();
    let mut counts = vec![[0; 2]; 5000];
    records
        .iter()
        .for_each(|game| counts[game.rolls as usize - 1][game.winner.unwrap() as usize] += 1);
    counts
}

#[test]
fn simulated_games_follow_the_exact_distribution() {
    const GAMES: u64 = 100_000;
    for (rules, a, b) in [
        ("finkel:pieces=2", "random", "random"),
        ("finkel:pieces=2", "perfect:noise=0.1", "greedy"),
        ("finkel:pieces=2", "best-response:against=back", "back"),
        ("blitz:pieces=2", "weighted", "priority:prefer=safe+capture"),
        ("twenty-squares:pieces=2,captured_to=first-square,exact_exit=false", "front", "random"),
        ("finkel:pieces=2,route=skiriuk,dice=knucklebone", "greedy:noise=0.3", "random"),
        ("finkel:pieces=3,hop=true,pieces_to_win=2,safe_squares=10", "greedy", "back"),
        ("playur:pieces=2", "random", "perfect"),
        ("rc-bell:pieces=2", "greedy", "random"),
        ("tablet:birds=2", "perfect", "random"),
        (
            "tablet:birds=2,sharing=true,rosette_rolls_again=true,entry_order=always",
            "greedy",
            "random",
        ),
    ] {
        let score = misfit(&exact(rules, "", a, b).unwrap(), &simulate(rules, a, b, GAMES), GAMES);
        assert!(score.abs() < 4.0, "{rules}, {a} against {b}: {score}");
    }
    // The test can tell rules apart whose mean lengths differ by about 1%.
    let other =
        exact("finkel:pieces=2,dice=(binary:mark_chance=0.51)", "", "random", "random").unwrap();
    assert!(misfit(&other, &simulate("finkel:pieces=2", "random", "random", GAMES), GAMES) > 4.0);
}
