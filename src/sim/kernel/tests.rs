use proptest::prelude::*;

use super::*;
use crate::agent::spec::AgentSpec;
use crate::sim::matchup::Start;
use crate::sim::tests::matchup;
use crate::testing::{race_rules, seeded, simple_agent};

/// Every instruction set that this machine can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [None];
    [Some(best), Some(Level::baseline())].into_iter().chain(lower).flatten().collect()
}

fn assert_kernel_equals_plain(matchup: &Matchup, games: Range<u64>) {
    let mut expected = Vec::new();
    let prepared = matchup.prepare(&Monitor::default()).unwrap();
    let tally = prepared.plain_engine().play(games.clone(), Some(&mut expected)).unwrap();
    for level in levels() {
        let (mut engine, mut records) = (prepared.kernel.clone().unwrap(), Vec::new());
        engine.kernel.level = level;
        let kernel_tally = engine.play(games.clone(), Some(&mut records)).unwrap();
        for (game, (kernel, plain)) in records.iter().zip(&expected).enumerate() {
            assert_eq!(kernel, plain, "game {game} on {level:?}");
        }
        assert_eq!((records.len(), kernel_tally), (expected.len(), tally.clone()));
    }
}

#[test]
fn every_race_preset_and_route_runs_in_the_kernel_and_equals_the_plain_engine() {
    let routes =
        ["finkel:route=skiriuk,dice=knucklebone", "finkel:route=murray,captured_to=first-square"];
    for rules in Rules::names()
        .filter(|&name| !["tablet", "playur", "rc-bell"].contains(&name))
        .chain(routes)
    {
        for [a, b] in [["random", "random"], ["greedy", "greedy"], ["front", "back"]] {
            let matchup = matchup(rules, a, b);
            assert_kernel_equals_plain(&matchup, 7..207);
        }
    }
}

#[test]
fn perfect_runs_in_the_kernel_and_equals_the_plain_engine() {
    let pairs = [
        ["perfect", "perfect"],
        ["perfect:noise=0.3", "perfect"],
        ["greedy:noise=0.1", "perfect:noise=0.1"],
        ["perfect", "random"],
        ["back", "perfect"],
    ];
    for rules in [
        "finkel:pieces=3",
        "blitz:pieces=2,captured_to=first-square",
        "finkel:pieces=2,route=murray,dice=knucklebone",
        "finkel:pieces=9,route=O1+M1-M3,rosettes=M2,dice=(binary:count=2)",
    ] {
        for [a, b] in pairs {
            let matchup = matchup(rules, a, b);
            assert_kernel_equals_plain(&matchup, 7..207);
            assert_kernel_equals_plain(&matchup.start(Start::RollOff).max_rolls(40), 0..70);
        }
    }
}

#[test]
fn games_longer_than_sixteen_bits_can_count_are_counted_in_full() {
    let agent: AgentSpec = "front".parse().unwrap();
    let rules = "finkel:dice=(faces:values=0+1,weights=400+1)".parse().unwrap();
    for max_rolls in [65_534, 65_535, 200_000] {
        let matchup =
            Matchup::new(Rules::clone(&rules), agent.clone(), agent.clone()).max_rolls(max_rolls);
        assert_kernel_equals_plain(&matchup, 0..3);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn kernel_equals_plain_engine_under_random_rules_and_agents(
        rules in race_rules(),
        (a, b) in (simple_agent(), simple_agent()),
        start in prop::sample::select(vec![Start::Alternate, Start::A, Start::B, Start::RollOff]),
        max_rolls in prop::sample::select(vec![1, 37, 600, 600]),
        seed: u64,
    ) {
        let matchup = Matchup::new(rules, a, b).start(start).seed(seed).max_rolls(max_rolls);
        prop_assume!(matchup.uses_kernel() && matchup.check().is_ok());
        assert_kernel_equals_plain(&matchup, 0..70);
    }
}
