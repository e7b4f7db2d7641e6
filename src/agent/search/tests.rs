use std::sync::Arc;

use super::Search;
use super::expectimax::{CERTAIN, Expectimax, odds};
use super::heuristic::{Heuristic, SURE};
use super::weights::{TERMS, Tuned, Weights};
use crate::agent::Strategy;
use crate::evaluate::{Evaluator, Value};
use crate::game::Objective;
use crate::game::tablet::CONVERT;
use crate::game::{Action, Game, Node, Seat};
use crate::{Agent, AgentSpec, Monitor, Race, Stream, Tablet};

fn search(spec: &str) -> Search {
    let Strategy::Search(search) = spec.parse::<AgentSpec>().unwrap().strategy else { panic!() };
    search
}

fn agent<G: Tuned>(spec: &str, game: &G) -> Box<dyn Agent<G>> {
    search(spec).prepare(game, &Monitor::default())()
}

fn tuned<G: Tuned>(game: &G, objective: Objective) -> Arc<Heuristic> {
    Heuristic::new(game, objective, G::tuned(objective)).into()
}

/// The step of the piece that `spec` moves.
fn moves(spec: &str, rules: &str, position: &str, roll: u8) -> usize {
    let race: Race = rules.parse().unwrap();
    let state = race.after_throw(&race.state(position, Seat::B).unwrap(), roll);
    assert!(race.actions(&state).len() > 1, "there is no choice");
    agent(spec, &race).choose(&race, &state, &mut Stream::new(1)).unwrap().index()
}

/// The first `count` real choices of random games.
fn decisions<G: Game>(game: &G, count: usize) -> Vec<G::State> {
    let mut stream = Stream::new(1);
    let next = |state: &G::State| {
        Some(match game.node(state) {
            Node::Chance(die) => game.after_throw(state, game.dice()[die].throw(&mut stream)),
            Node::Decision => game.after_action(state, game.actions(state).pick(&mut stream)),
            Node::End(winner) => game.start(winner.other()),
        })
    };
    let states = std::iter::successors(Some(game.start(Seat::A)), next);
    states.filter(|state| game.actions(state).len() > 1).take(count).collect()
}

/// Expectimax as a textbook has it, from one seat's side: no window, no table.
fn plain<G: Game>(game: &G, judge: &Heuristic, state: &G::State, seat: Seat, rolls: u8) -> Value {
    match game.node(state) {
        Node::Decision => {
            let after = game.actions(state).map(|action| game.after_action(state, action));
            let values = after.map(|after| plain(game, judge, &after, seat, rolls));
            if game.mover(state) == seat { values.max() } else { values.min() }.unwrap()
        }
        Node::Chance(die) if die > 0 || rolls > 0 => {
            let left = rolls - u8::from(die == 0);
            let parts = odds(&game.dice()[die]).into_iter().map(|(value, chance)| {
                chance * plain(game, judge, &game.after_throw(state, value), seat, left)
            });
            parts.sum::<i64>() / CERTAIN
        }
        _ => judge.value(game, state, seat),
    }
}

fn equals_plain<G: Tuned>(game: &G, rules: &str, objective: Objective) {
    let judge = tuned(game, objective);
    for (depth, count) in [(1, 300), (2, 300), (3, 300), (4, 80)] {
        // One agent plays on through several games, with whatever its table has kept.
        let mut pruned = Expectimax::new(game, depth, tuned(game, objective), &Monitor::default());
        for state in decisions(game, count) {
            let value = |action| {
                let after = game.after_action(&state, action);
                (action, plain(game, &judge, &after, game.mover(&state), depth - 1))
            };
            let best = game.actions(&state).map(value).max_by_key(|&(_, value)| value);
            assert_eq!(pruned.search(game, &state), best, "{rules}, depth {depth}, {state:?}");
        }
    }
}

#[test]
fn pruning_and_the_table_change_no_choice_and_no_value() {
    for rules in [
        "finkel",
        "finkel:pieces=2",
        "blitz:pieces=3,dice=knucklebone,exact_exit=false",
        "masters:pieces=2,route=murray,dice=(binary:count=3,mark_chance=0.3)",
    ] {
        equals_plain(&rules.parse::<Race>().unwrap(), rules, Objective::Race);
    }
    for (rules, objective) in
        [("tablet", Objective::Race), ("tablet:rosette_rolls_again=true", Objective::Counters)]
    {
        equals_plain(&rules.parse::<Tablet>().unwrap(), rules, objective);
    }
}

#[test]
fn a_deep_search_nears_the_exact_value_of_an_endgame() {
    // `14/14` is value 4/7 to the mover and `13/14` 116/161 (github.com/jheled/royalur). Both arise
    // here by the best move, bearing off, and the chance left unseen after 11 rolls is (3/4)^11.
    let race: Race = "finkel".parse().unwrap();
    let mut deep = Expectimax::new(&race, 12, tuned(&race, Objective::Race), &Monitor::default());
    for (position, roll, exact) in [("13,14/14", 2, 3.0 / 7.0), ("13,14/13", 2, 45.0 / 161.0)] {
        let state = race.after_throw(&race.state(position, Seat::A).unwrap(), roll);
        let (_, value) = deep.search(&race, &state).unwrap();
        let chance = 0.5 + value as f64 / (2 * SURE) as f64;
        assert!((chance - exact).abs() < 0.75_f64.powi(11) / 2.0, "{position}: {chance}");
    }
}

#[test]
fn an_extra_roll_is_the_movers_own_and_uses_up_depth() {
    // From 2, a 2 lands on a rosette and a second 2 captures on 6. Only a second roll shows that.
    let rules = "finkel:dice=(faces:values=2),exact_exit=false";
    assert_eq!(moves("expectimax:depth=1,progress=1,others=0", rules, "2,10/6", 2), 10);
    assert_eq!(moves("expectimax:depth=2,progress=1,others=0", rules, "2,10/6", 2), 2);
    assert_eq!(moves("mcts:progress=1,others=0,playouts=4", rules, "2,10/6", 2), 2);
}

#[test]
fn the_yes_no_die_uses_up_no_depth() {
    // The Swallow gains 4 steps, or with a "yes" the Raven gains 6: 3 on average.
    let choice = |rules: &str| {
        let tablet: Tablet = rules.parse().unwrap();
        let state = tablet.after_throw(&tablet.start(Seat::A), 2);
        let mut agent = agent("expectimax:depth=1,progress=1,others=0", &tablet);
        agent.choose(&tablet, &state, &mut Stream::new(1)).unwrap()
    };
    assert_eq!(choice("tablet:entry_order=free"), Action(0));
    assert_eq!(choice("tablet:entry_order=free,swallow_entry=2"), CONVERT);
}

#[test]
fn each_weight_counts_what_the_manual_says() {
    let race: Race = "finkel".parse().unwrap();
    // The mover has borne off three pieces, and the opponent four.
    let state = race.state("0,7,8,13/2,4,9", Seat::A).unwrap();
    let expected = [
        ("progress", (28.0 + 45.0) - (15.0 + 60.0)),
        ("enter", 6.0 - 7.0),
        ("bear_off", 3.0 - 4.0),
        ("home", 4.0 - 4.0),
        ("haven", 1.0),
        ("hold_middle", 1.0),
        ("near_rosette", (1.0 + 4.0 + 4.0) / 16.0 - (6.0 + 1.0) / 16.0),
        ("overshoot", 5.0 / 16.0),
        ("threat", 9.0 * 10.0 / 16.0),
        ("tempo", 1.0),
    ];
    assert_eq!(expected.map(|(term, _)| term), TERMS.map(|(term, _)| term));
    for (term, lead) in expected {
        let weights =
            search(&format!("expectimax:{term}=1,others=0")).weights.or(Weights([9.0; _]));
        let evaluation = Heuristic::new(&race, Objective::Race, weights);
        assert_eq!(evaluation.lead(&race, &state), lead, "{term}");
    }
}

#[test]
fn a_choice_of_mcts_owes_nothing_to_earlier_ones() {
    let tablet: Tablet = "tablet".parse().unwrap();
    let new = || agent("mcts:playouts=40,horizon=5", &tablet);
    let mut veteran = new();
    for (seed, state) in (0..).zip(decisions(&tablet, 200)) {
        let choice = veteran.choose(&tablet, &state, &mut Stream::new(seed)).unwrap();
        assert!(tablet.actions(&state).contains(choice));
        assert_eq!(choice, new().choose(&tablet, &state, &mut Stream::new(seed)).unwrap());
    }
}

#[test]
fn searches_see_that_a_stuck_piece_never_wins() {
    // With twos and threes a piece on step 14 never gets off, so many lines end in endless passes.
    // Moving 11 to that rosette looks best, but only moving 10 leaves a way to win.
    let choice = |spec: &str| moves(spec, "finkel:dice=(faces:values=2+3)", "10,11/14", 3);
    assert_eq!(choice("expectimax:depth=1,progress=1,others=0"), 11);
    for spec in ["expectimax:depth=12", "mcts:playouts=5000", "mcts:playouts=200,horizon=10000"] {
        assert_eq!(choice(&format!("{spec},progress=1,others=0")), 10, "{spec}");
    }
}

#[test]
fn the_resolved_spec_parses_back() {
    for spec in ["expectimax", "expectimax:threat=0", "mcts:objective=counters,home=-2,horizon=3"] {
        assert_eq!(
            search(&spec.parse::<AgentSpec>().unwrap().resolved().to_string()),
            search(spec)
        );
    }
    let identity = |spec: &str| spec.parse::<AgentSpec>().unwrap().identity();
    assert_ne!(identity("expectimax:threat=0"), identity("expectimax"));
}

#[test]
fn a_weight_that_is_left_out_keeps_its_tuned_value() {
    let weights = search("mcts:enter=7").weights.or(Weights([2.0; _]));
    assert_eq!(weights.0[..3], [2.0, 7.0, 2.0]);
}
