use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{Kernel, Machine};
use crate::agent::feature::FEATURES;
use crate::agent::spec::AgentSpec;
use crate::game::{Game, Node, Objective, Seat};
use crate::learn::Recipe;
use crate::rng::Stream;
use crate::rules::{Rules, with_game};
use crate::sim::Engine;
use crate::sim::matchup::{Gather, Matchup, Start};
use crate::sim::tests::matchup;
use crate::testing::host;
use crate::testing::{house_rules, race_rules, seeded, simple_agent, tablet_rules};

/// Compares every record and the whole tally, on every instruction set that this machine has.
fn assert_kernel_equals_plain(matchup: &Matchup, games: Range<u64>) {
    let mut expected = Vec::new();
    let prepared = matchup.prepare(host()).unwrap();
    let tally = prepared.plain_engine().play(games.clone(), Some(&mut expected)).unwrap();
    let kernel = prepared.kernel.as_ref().expect("the kernel plays this matchup");
    for machine in Machine::all() {
        let (mut kernel, mut records) = (Kernel { machine, ..kernel.clone() }, Vec::new());
        let kernel_tally = kernel.play(games.clone(), Some(&mut records)).unwrap();
        let context = format!("{} on {machine:?}", matchup.fingerprint());
        for (game, (kernel, plain)) in records.iter().zip(&expected).enumerate() {
            assert_eq!(kernel, plain, "game {game} of {context}");
        }
        assert_eq!((records.len(), &kernel_tally), (expected.len(), &tally), "{context}");
    }
}

fn with_drama(matchup: Matchup, drama: bool) -> Matchup {
    Matchup { gather: Gather { drama, ..Gather::default() }, ..matchup }
}

#[test]
fn every_preset_runs_in_the_kernel_and_equals_the_plain_engine() {
    let others = [
        "finkel:route=skiriuk,dice=knucklebone",
        "finkel:route=murray,captured_to=first-square",
        "finkel:exact_exit=false",
        "finkel:safe_squares=11",
        "finkel:hop=true",
        "finkel:roll_again_on=0+4",
        "finkel:enter_on=2+3",
        "finkel:enter_at=8,hop=true",
        "finkel:pieces_to_win=3",
        "aseb:hop=true,exact_exit=false",
        "finkel:stack=anywhere,pieces=15",
        "masters:stack=anywhere,stack_limit=3,hop=true,captured_to=first-square",
        "playur:pieces_to_win=3,stack_limit=2",
        "tablet:birds=2",
    ];
    for rules in Rules::names().chain(others) {
        for [a, b] in [["random", "random"], ["greedy", "greedy"], ["front", "back"]] {
            for drama in [false, true] {
                assert_kernel_equals_plain(&with_drama(matchup(rules, a, b), drama), 7..157);
            }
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
        ["weighted", "perfect"],
    ];
    for rules in [
        "finkel:pieces=3",
        "blitz:pieces=2,captured_to=first-square",
        "finkel:pieces=2,route=skiriuk",
        "finkel:pieces=2,route=murray,dice=knucklebone",
        "finkel:pieces=9,route=O1+M1-M3,rosettes=M2,dice=(binary:count=2)",
    ] {
        for [a, b] in pairs {
            let matchup = matchup(rules, a, b);
            assert_kernel_equals_plain(&matchup, 7..207);
            let cut_short = matchup.start(Start::RollOff).max_rolls(40);
            assert_kernel_equals_plain(&with_drama(cut_short, true), 0..70);
        }
    }
    let endgame = matchup("finkel:pieces=3", "perfect", "greedy").position("0,3,8/5,13");
    assert_kernel_equals_plain(&endgame, 0..200);
}

#[test]
fn learned_runs_in_the_kernel_and_equals_the_plain_engine() {
    let pairs = [
        ["learned:training=150", "learned:training=150"],
        ["learned:training=150,noise=0.2", "greedy"],
        ["learned:training=1,hidden=100", "learned:training=150"],
    ];
    for rules in [
        "finkel",
        "blitz:captured_to=first-square,exact_exit=false",
        "rc-bell:pieces=3",
        "playur",
        "finkel:stack=anywhere,pieces=15,pieces_to_win=4,hop=true,captured_to=first-square",
        "finkel:stack=anywhere,pieces=4,route=O1+M1-M17,rosettes=M4",
        "finkel:hop=true,pieces_to_win=3,pieces=15",
        "finkel:pieces=2,route=murray",
        "finkel:pieces=15,pieces_to_win=1,route=murray",
        "finkel:pieces=15,pieces_to_win=2,route=O1+M1-M15,rosettes=M4",
        "finkel:pieces=9,route=O1+M1-M3,rosettes=M2,dice=(binary:count=2)",
    ] {
        for [a, b] in pairs {
            assert_kernel_equals_plain(&matchup(rules, a, b), 7..77);
        }
    }
    let endgame = matchup("finkel", pairs[0][0], "random").position("0,3,8/5,13");
    assert_kernel_equals_plain(&with_drama(endgame, true), 0..70);
}

#[test]
fn learned_plays_the_tablet_game_in_the_kernel_as_on_the_plain_engine() {
    let (racer, gambler) = ("learned:training=150", "learned:training=150,objective=counters");
    let large = "learned:training=1,hidden=100,objective=counters,noise=0.2";
    for keys in [
        "birds=5",
        "pool_to=winner,sharing=true,fine=when-forced,entry_order=always",
        "debt=true,rosette_rolls_again=true,birds=3,entry_order=free",
        "debt=true,pool_to=winner,swallow_entry=9,penalty=7",
        "counters=10000,stake=6000,eagle_value=10000,penalty=10000,pool_to=winner",
        "counters=3,stake=0,birds=1",
    ] {
        for [a, b] in [[racer, gambler], [gambler, gambler], ["greedy", large], [racer, "random"]] {
            let matchup = matchup(&format!("tablet:{keys}"), a, b);
            assert_kernel_equals_plain(&matchup, 7..77);
            assert_kernel_equals_plain(
                &with_drama(matchup.start(Start::B).max_rolls(60), true),
                0..70,
            );
        }
    }
}

#[test]
fn errors_and_luck_are_judged_in_the_kernel_as_on_the_plain_engine() {
    let (net, by_net) = (
        "learned:training=150",
        Some(Recipe { hidden: 96, training: Some(150), objective: Objective::Race }),
    );
    let pairs =
        [[net, net], [net, "weighted:noise=0.2"], ["random", "learned:training=1,hidden=100"]];
    let assert_equal = |rules, [a, b]: [&str; 2], judge: &Option<Recipe>| {
        for [errors, luck] in [[true, false], [false, true], [true, true]] {
            let gather = Gather { errors, luck, drama: errors };
            let judged = Matchup { gather, judge: judge.clone(), ..matchup(rules, a, b) };
            assert_kernel_equals_plain(&judged.clone().start(Start::B).max_rolls(60), 0..70);
            assert_kernel_equals_plain(&judged, 7..77);
        }
    };
    for rules in
        ["finkel", "rc-bell:pieces=3", "playur:pieces_to_win=2", "finkel:pieces=2,route=murray"]
    {
        pairs.into_iter().for_each(|pair| assert_equal(rules, pair, &by_net));
    }
    for rules in ["finkel:pieces=3", "blitz:pieces=2,route=skiriuk,dice=knucklebone"] {
        for pair in [["perfect", "perfect:noise=0.3"], ["greedy", "random"], [net, "perfect"]] {
            [&None, &by_net].into_iter().for_each(|judge| assert_equal(rules, pair, judge));
        }
    }
}

#[test]
fn weighted_rounds_its_sums_in_the_kernel_as_in_the_plain_engine() {
    // 0.1 + 0.2 is a little more than 0.3, and 1e-12 is lost in a sum with 1e6.
    for weights in [
        "weighted",
        "weighted:front=0",
        "weighted:rosette=0.1,enter=0.2,bear_off=0.3",
        "weighted:capture=0.3,enter=0.1,safe=0.2",
        "weighted:safe=1000000,back=0.000000000001",
        "weighted:front=0.7,back=0.7",
    ] {
        assert_kernel_equals_plain(&matchup("finkel", weights, "weighted"), 0..200);
    }
}

#[test]
fn games_longer_than_sixteen_bits_can_count_are_counted_in_full() {
    let slow = matchup("finkel:dice=(faces:values=0+1,weights=400+1)", "front", "front");
    for max_rolls in [65_534, 65_535, 200_000] {
        assert_kernel_equals_plain(&with_drama(slow.clone().max_rolls(max_rolls), true), 0..3);
    }
}

#[test]
fn the_largest_amounts_of_counters_are_counted_in_full() {
    let values = "swallow_value=10000,raven_value=9999,eagle_value=10000,penalty=10000";
    let rules = format!("tablet:counters=10000,stake=6000,{values}");
    for agent in ["random", "greedy:objective=counters", "priority:prefer=fine"] {
        assert_kernel_equals_plain(&matchup(&rules, agent, "random"), 0..100);
    }
    assert!(!matchup(&rules, "random", "random").max_rolls(1_000_000).uses_kernel(host()));
}

fn noise() -> impl Strategy<Value = &'static str> {
    select(vec!["0", "0", "0", "0.3", "1"])
}

fn race_agent() -> impl Strategy<Value = AgentSpec> {
    let features = FEATURES.iter().filter(|it| !it.1.is_tablet_only()).map(|it| it.0);
    let weights = prop::array::uniform10(select(vec![0.1, 0.2, 0.3, -0.1, -0.7, 1.0, 4.0]));
    let weighted = (subsequence(features.collect::<Vec<_>>(), 1..=10), weights, noise()).prop_map(
        |(features, weights, noise)| {
            let terms =
                features.iter().zip(weights).map(|(key, weight)| format!("{key}={weight},"));
            format!("weighted:{}noise={noise}", terms.collect::<String>()).parse().unwrap()
        },
    );
    prop_oneof![2 => simple_agent(), 1 => weighted]
}

fn tablet_agent() -> impl Strategy<Value = AgentSpec> {
    let preference = (select(vec!["", "", "avoid-"]), select(FEATURES.map(|it| it.0).to_vec()))
        .prop_map(|(avoid, feature)| format!("{avoid}{feature}"));
    let list = prop::collection::vec(preference, 1..4)
        .prop_map(|list| format!("priority:prefer={},", list.join("+")));
    (prop_oneof![1 => Just("random:".to_owned()), 3 => list], noise())
        .prop_map(|(policy, noise)| format!("{policy}noise={noise}").parse().unwrap())
}

/// The last position before a roll in so many random events.
fn position_after<G: Game>(game: &G, events: u32, seed: u64) -> String {
    let (mut stream, mut state) = (Stream::new(seed), game.start(Seat::A));
    let mut before_roll = state;
    for _ in 0..events {
        state = match game.node(&state) {
            Node::Chance(die) => game.after_throw(&state, game.dice()[die].throw(&mut stream)),
            Node::Decision => game.after_action(&state, game.actions(&state).pick(&mut stream)),
            Node::End(_) => break,
        };
        if game.node(&state) == Node::Chance(0) {
            before_roll = state;
        }
    }
    game.write_position(&before_roll)
}

/// Matchups that the kernel plays, with every setting drawn at random.
fn matchups<A: Strategy<Value = AgentSpec>>(
    rules: impl Strategy<Value = Rules>,
    agent: fn() -> A,
) -> impl Strategy<Value = Matchup> {
    let start = select(vec![Start::Alternate, Start::A, Start::B, Start::RollOff]);
    let agents = (agent(), prop::option::weighted(0.7, agent()));
    let events = prop::option::weighted(0.3, 1..300_u32);
    (rules, agents, start, select(vec![1, 37, 600, 600, 600]), any::<(u64, bool)>(), events)
        .prop_map(|(rules, (a, b), start, max_rolls, (seed, drama), events)| {
            let position =
                events.map(|events| with_game!(&rules, game => position_after(game, events, seed)));
            let matchup = Matchup { position, ..Matchup::new(rules, a.clone(), b.unwrap_or(a)) };
            with_drama(matchup.start(start).seed(seed).max_rolls(max_rolls), drama)
        })
        .prop_filter("the plain engine plays it", |it| {
            it.check(host()).is_ok() && it.uses_kernel(host())
        })
}

fn tablet_rules_with_any_birds() -> impl Strategy<Value = Rules> {
    (tablet_rules(), select(vec![1, 2, 3, 4, 5, 5, 5])).prop_map(|(rules, birds)| {
        let mut spec = rules.resolved();
        spec.set("birds", birds);
        Rules::from_spec(&spec).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn kernel_equals_plain_engine_in_race_games(matchup in matchups(race_rules(), race_agent)) {
        assert_kernel_equals_plain(&matchup, 0..70);
    }

    #[test]
    fn kernel_equals_plain_engine_under_house_rules(
        matchup in matchups(house_rules(), race_agent),
    ) {
        assert_kernel_equals_plain(&matchup, 0..70);
    }

    #[test]
    fn kernel_equals_plain_engine_in_the_tablet_game(
        matchup in matchups(tablet_rules_with_any_birds(), tablet_agent),
        is_wide in prop::bool::weighted(0.2),
    ) {
        let max_rolls = if is_wide { 65_535 } else { matchup.max_rolls };
        assert_kernel_equals_plain(&matchup.max_rolls(max_rolls), 0..70);
    }
}
