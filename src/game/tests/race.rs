use std::collections::BTreeSet;

use proptest::prelude::*;

use super::random_walk;
use crate::game::{Action, Game, Internals, Node, Seat};
use crate::rules::RuleSet;
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::rules::steps::Steps;
use crate::testing::{race_rules, seeded};

fn race(rules: &str) -> Race {
    rules.parse().unwrap()
}

/// The steps from which the mover may move.
fn moves(rules: &str, position: &str, roll: u8) -> Vec<usize> {
    let game = race(rules);
    let state = game.after_throw(&game.state(position, Seat::A).unwrap(), roll);
    game.actions(&state).map(Action::index).collect()
}

/// After A's move: the position with A's side first, and what A's next node is.
fn after(rules: &str, position: &str, roll: u8, from: u8) -> (String, &'static str) {
    let game = race(rules);
    let state = game.after_throw(&game.state(position, Seat::A).unwrap(), roll);
    assert!(game.actions(&state).contains(Action(from)), "{from} cannot move {roll} in {position}");
    let next = game.after_action(&state, Action(from));
    match (game.node(&next), next.mover) {
        (Node::End(Seat::A), _) => (next.position.to_string(), "won"),
        (_, Seat::A) => (next.position.to_string(), "again"),
        (_, Seat::B) => (next.position.passed().to_string(), "passed"),
    }
}

#[track_caller]
fn assert_after(rules: &str, (position, roll, from): (&str, u8, u8), expected: (&str, &str)) {
    let (position, next) = after(rules, position, roll, from);
    assert_eq!((position.as_str(), next), expected);
}

#[test]
fn routes_have_their_lengths_and_rosettes() {
    let routes: [(&str, u8, &[u8]); 5] = [
        ("bell", 14, &[4, 8, 14]),
        ("masters", 16, &[4, 8, 12, 16]),
        ("skiriuk", 23, &[4, 8, 12, 16, 20]),
        ("murray", 27, &[4, 8, 12, 16, 20, 24]),
        ("straight", 16, &[4, 8, 12, 16]),
    ];
    for (name, steps, rosettes) in routes {
        let route = race(&format!("finkel:route={name}")).route;
        assert_eq!(route.steps(), steps, "{name}");
        let found: Vec<u8> = route.rosettes.iter().collect();
        assert_eq!(found, rosettes, "{name}");
    }
}

#[test]
fn a_piece_enters_on_the_step_that_equals_the_roll() {
    assert_after("finkel", ("0,0/0", 3, 0), ("0,3/0", "passed"));
}

#[test]
fn all_pieces_in_hand_make_one_action() {
    assert_eq!(moves("finkel", "0,0,0,5/0", 2), [0, 5]);
}

#[test]
fn a_zero_or_a_roll_with_no_move_ends_the_turn() {
    let game = race("finkel");
    for (position, roll) in [("0,5/0", 0), ("14/0", 2)] {
        let state = game.after_throw(&game.state(position, Seat::A).unwrap(), roll);
        assert_eq!((game.node(&state), game.mover(&state)), (Node::Chance(0), Seat::B));
    }
}

#[test]
fn pieces_are_listed_in_rising_order_on_routes_of_any_length() {
    for (rules, steps) in [
        ("finkel:pieces=4", &[0, 7, 8, 15][..]),
        ("finkel:pieces=15,route=murray", &[0, 0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 24, 27, 28, 28]),
        ("finkel:pieces=3,route=O1+M1-M40,rosettes=none", &[31, 32, 41]),
    ] {
        let game: Race = rules.parse().unwrap();
        let reversed: Vec<u8> = steps.iter().rev().copied().collect();
        let state = game.arrange([&reversed, &[0]], Seat::A).unwrap();
        assert_eq!(*game.pieces(&state, Seat::A), *steps);
    }
}

#[test]
fn pieces_jump_over_others_but_never_land_on_their_own() {
    assert_eq!(moves("finkel", "0,3,5,6/7", 3), [5, 6]);
}

#[test]
fn landing_on_the_opponent_sends_it_to_the_hand() {
    assert_after("finkel", ("5/7,13", 2, 5), ("7/0,13", "passed"));
}

#[test]
fn private_squares_with_the_same_step_do_not_meet() {
    assert_after("finkel", ("1,11/3,13", 2, 1), ("3,11/3,13", "passed"));
    assert_after("finkel", ("1,11/3,13", 2, 11), ("1,13/3,13", "passed"));
}

#[test]
fn the_opponent_on_the_middle_rosette_cannot_be_hit() {
    assert_eq!(moves("finkel", "0,6/8", 2), [0]);
}

#[test]
fn a_piece_leaving_the_middle_rosette_can_hit() {
    assert_after("finkel", ("8/10", 2, 8), ("10/0", "passed"));
}

#[test]
fn without_safe_rosettes_a_piece_on_one_can_be_hit() {
    assert_after("finkel:safe_rosettes=false", ("6/8", 2, 6), ("8/0", "again"));
}

#[test]
fn a_rosette_rolls_again_only_where_the_rules_say_so() {
    assert_after("finkel", ("0/0", 4, 0), ("4/0", "again"));
    assert_after("kendall", ("0/0", 4, 0), ("4/0", "passed"));
}

#[test]
fn a_capture_in_blitz_gives_one_more_roll_even_on_a_rosette() {
    assert_after("blitz", ("5/7", 2, 5), ("7/0", "again"));
    let game = race("blitz");
    let mut state = game.after_throw(&game.state("6/8", Seat::A).unwrap(), 2);
    state = game.after_throw(&game.after_action(&state, Action(6)), 1);
    assert_eq!(game.mover(&game.after_action(&state, Action(8))), Seat::B);
}

#[test]
fn bearing_off_needs_the_exact_roll_unless_that_is_turned_off() {
    assert_eq!(moves("finkel", "12,13,14/0", 3), [12]);
    assert_eq!(moves("finkel:exact_exit=false", "12,13,14/0", 3), [12, 13, 14]);
}

#[test]
fn the_first_to_bear_every_piece_off_wins() {
    assert_after("finkel", ("14/0", 1, 14), ("/0", "won"));
    assert_after("finkel", ("0,14/0", 1, 14), ("0/0", "passed"));
}

#[test]
fn a_captured_piece_goes_to_the_first_square_only_if_that_is_free() {
    let rules = "twenty-squares:captured_to=first-square";
    assert_after(rules, ("5/7", 2, 5), ("7/1", "passed"));
    assert_after(rules, ("5/1,7", 2, 5), ("7/0,1", "passed"));
    // On `murray` a player's last step is the opponent's first square.
    assert_after(
        "finkel:route=murray,captured_to=first-square",
        ("5,27/7", 2, 5),
        ("7,27/0", "passed"),
    );
}

#[test]
fn on_masters_step_12_meets_the_opponents_step_16() {
    assert_after("masters", ("11/12,16", 1, 11), ("12/0,12", "again"));
}

#[test]
fn a_piece_outbound_on_m1_of_skiriuk_cannot_bear_off_with_a_1() {
    assert_after("finkel:route=skiriuk", ("5/0", 1, 5), ("6/0", "passed"));
    assert_after("finkel:route=skiriuk", ("23/0", 1, 23), ("/0", "won"));
}

#[test]
fn on_a_long_route_a_piece_is_blocked_by_its_own_coming_the_other_way() {
    assert_eq!(moves("finkel:route=skiriuk", "5,21/0", 2), [] as [usize; 0]);
    assert_eq!(moves("finkel:route=skiriuk", "5,21/0", 1), [5, 21]);
}

#[test]
fn a_piece_that_comes_round_to_its_own_square_is_not_in_its_own_way() {
    assert_after("finkel:route=skiriuk,dice=knucklebone", ("11/0", 6, 11), ("17/0", "passed"));
}

#[test]
fn rules_that_can_never_finish_are_refused() {
    for dice in ["faces:values=0", "faces:values=2+4", "binary:mark_chance=0"] {
        let error = format!("finkel:dice=({dice})").parse::<Rules>().unwrap_err();
        assert!(error.to_string().contains("no game can finish"), "{error}");
    }
    assert_eq!(race("finkel:dice=(faces:values=2+4),exact_exit=false").dead_ends(), Steps::NONE);
    assert_eq!(race("finkel:dice=(faces:values=2+3)").dead_ends(), Steps::only(14));
}

#[test]
fn a_users_copy_of_a_preset_is_the_same_game() {
    let own =
        "kendall:route=O4-O1+M1-M8+O8+O7,rosettes=4+M4+X7,dice=binary,rosette-rolls-again=Yes";
    assert_eq!(race(own).identity(), race("modern").identity());
    assert_ne!(race("finkel:pieces=6").identity(), race("finkel").identity());
}

#[test]
fn the_chance_of_a_hit_adds_up_the_rolls_that_reach() {
    let game = race("finkel");
    let state = game.state("7,8,13/0,4,5", Seat::A).unwrap();
    let chances = [7, 8, 13].map(|step| game.hit_chance(&state, Seat::A, step) * 16.0);
    assert_eq!(chances, [6.0 + 4.0, 0.0, 0.0]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pieces_are_conserved_and_no_square_holds_two(rules in race_rules(), seed: u64) {
        let Rules::Race(game) = &rules else { unreachable!() };
        random_walk(&**game, seed, 600, |state| {
            let mut squares = BTreeSet::new();
            for seat in Seat::BOTH {
                let pieces = game.pieces(state, seat);
                assert_eq!(pieces.len(), usize::from(game.keys.pieces));
                for square in pieces.iter().filter_map(|&step| game.route.squares().get(usize::from(step).wrapping_sub(1))) {
                    assert!(squares.insert(if seat == Seat::A { *square } else { square.mirrored() }));
                }
            }
        });
    }

    #[test]
    fn a_piece_leaves_play_only_by_bearing_off(rules in race_rules(), seed: u64, events in 0..300_u32) {
        let Rules::Race(game) = &rules else { unreachable!() };
        let state = random_walk(&**game, seed, events, |_| ());
        let in_play = |state: &crate::RaceState| state.position.mine.in_play() + state.position.theirs.in_play();
        for action in game.actions(&state) {
            let borne_off = u8::from(game.preview(&state, action).unwrap().bears_off);
            prop_assert_eq!(in_play(&game.after_action(&state, action)) + borne_off, in_play(&state));
        }
    }

    #[test]
    fn rules_parse_back_from_what_is_stored_and_shown(rules in race_rules()) {
        prop_assert_eq!(&rules.resolved().to_string().parse::<Rules>().unwrap(), &rules);
        prop_assert_eq!(&rules.to_string().parse::<Rules>().unwrap(), &rules);
    }
}
