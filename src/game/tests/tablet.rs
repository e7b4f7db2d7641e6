//! The numbers in the tests' names are those of the rules in `docs/tablet.md`.

use proptest::prelude::*;

use super::random_walk;
use crate::game::Seat::{A, B};
use crate::game::tablet::{CONVERT, TabletState};
use crate::game::{Action, Game, Node, Seat};
use crate::rules::Rules;
use crate::rules::tablet::Tablet;
use crate::testing::{seeded, tablet_rules};

const SWALLOW: usize = 0;
const STORM_BIRD: usize = 1;
const RAVEN: usize = 2;
const EAGLE: usize = 4;
const CONVERTING: usize = 5;

/// A game with scripted dice.
#[derive(Clone)]
struct Script {
    game: Tablet,
    state: TabletState,
}

/// A is to roll. Birds on step 0 have never entered.
fn at(options: &str, a: [u8; 5], b: [u8; 5]) -> Script {
    let game: Tablet = format!("tablet:{options}").parse().unwrap();
    let state = game.arranged([a, b]);
    Script { game, state }
}

impl Script {
    fn throw(&self, value: u8) -> Self {
        Self { state: self.game.after_throw(&self.state, value), ..self.clone() }
    }

    #[track_caller]
    fn play(&self, action: usize) -> Self {
        assert!(self.actions().contains(&action), "{action} is not among {:?}", self.actions());
        Self { state: self.game.after_action(&self.state, Action(action as u8)), ..self.clone() }
    }

    #[track_caller]
    fn converted(&self, roll: u8) -> Self {
        self.throw(roll).play(CONVERT.index()).throw(1)
    }

    fn actions(&self) -> Vec<usize> {
        self.game.actions(&self.state).map(Action::index).collect()
    }

    fn steps(&self, seat: Seat) -> Vec<u8> {
        self.game.pieces(&self.state, seat).to_vec()
    }

    fn next(&self) -> (Node, Seat) {
        (self.game.node(&self.state), self.game.mover(&self.state))
    }

    /// A's purse, B's purse and the pool.
    fn counters(&self) -> [u16; 3] {
        [self.game.counters(&self.state, A), self.game.counters(&self.state, B), self.state.pool()]
    }
}

const NONE: [u8; 5] = [0; 5];
const B_ROLLS: (Node, Seat) = (Node::Chance(0), B);

#[test]
fn each_player_stakes_10_of_25_counters() {
    assert_eq!(at("", NONE, NONE).counters(), [15, 15, 20]);
    assert_eq!(at("counters=9,stake=2", NONE, NONE).counters(), [7, 7, 4]);
}

#[test]
fn rule_1_after_the_d4_a_player_moves_or_converts() {
    assert_eq!(at("", [4, 9, 0, 0, 0], NONE).throw(1).actions(), [SWALLOW, STORM_BIRD, CONVERTING]);
}

#[test]
fn rule_2_no_ends_the_turn_and_yes_makes_5_6_7_or_10() {
    let game = at("", [4, 17, 17, 17, 17], NONE);
    let lost = game.throw(1).play(CONVERTING).throw(0);
    assert_eq!((lost.next(), lost.steps(A)), (B_ROLLS, game.steps(A)));
    for (roll, throw) in [(1, 5), (2, 6), (3, 7), (4, 10)] {
        assert_eq!(game.converted(roll).actions(), [SWALLOW]);
        assert_eq!(game.converted(roll).play(SWALLOW).steps(A)[SWALLOW], 4 + throw);
    }
}

#[test]
fn rule_3_converting_is_offered_only_if_yes_would_move_and_is_then_forced() {
    assert_eq!(at("", [15, 17, 17, 17, 17], NONE).throw(1).actions(), [SWALLOW]);
    assert_eq!(at("", [17, 0, 0, 0, 0], NONE).throw(1).actions(), [CONVERTING]);
    assert_eq!(at("", [17, 0, 0, 0, 0], NONE).throw(2).next(), B_ROLLS);
}

#[test]
fn rule_4_birds_enter_on_their_throws_and_bear_off_exactly() {
    let free = at("entry_order=free", NONE, NONE);
    assert_eq!(free.throw(2).play(SWALLOW).steps(A), [4, 0, 0, 0, 0]);
    for (roll, bird, step) in [(1, 1, 5), (2, 2, 6), (3, 3, 7), (4, 4, 10)] {
        assert_eq!(free.converted(roll).actions(), [bird]);
        assert_eq!(free.converted(roll).play(bird).steps(A)[bird], step);
    }
    assert_eq!(at("swallow_entry=1", NONE, NONE).throw(2).play(SWALLOW).steps(A)[SWALLOW], 1);
    assert_eq!(at("", [14, 15, 17, 17, 17], NONE).throw(3).actions(), [SWALLOW]);
}

#[test]
fn rule_5_the_order_of_entry_has_three_readings() {
    // B knocks A's Swallow off; A then needs a converted 2 for the Raven, or a plain 2 for the Swallow.
    let raven_may_enter = |order: &str, a| {
        let game = at(&format!("entry_order={order}"), a, [7, 17, 17, 17, 17]);
        let game = game.throw(4).play(CONVERTING).throw(0).throw(2).play(SWALLOW).throw(2);
        assert_eq!(game.steps(A)[SWALLOW], 0);
        assert!(game.actions().contains(&SWALLOW));
        game.actions().contains(&CONVERTING)
            && game.play(CONVERTING).throw(1).actions().contains(&RAVEN)
    };
    let orders = ["first-entry", "always", "free"];
    assert_eq!(orders.map(|order| raven_may_enter(order, [9, 5, 0, 0, 0])), [true, false, true]);
    assert_eq!(orders.map(|order| raven_may_enter(order, [9, 0, 0, 1, 0])), [false, false, true]);
}

#[test]
fn rule_6_landing_or_entering_knocks_a_bird_off_unless_it_is_on_a_rosette() {
    assert_eq!(
        at("", [9, 0, 0, 0, 0], [4, 10, 0, 0, 0]).throw(1).play(SWALLOW).steps(B),
        [4, 0, 0, 0, 0]
    );
    assert_eq!(
        at("", [17, 0, 0, 0, 0], [5, 0, 0, 0, 0]).converted(1).play(STORM_BIRD).steps(B),
        NONE
    );
    assert_eq!(at("", [15, 17, 17, 17, 17], [16, 0, 0, 0, 0]).throw(1).next(), B_ROLLS);
    assert_eq!(at("", NONE, [4, 0, 0, 0, 0]).throw(2).play(SWALLOW).steps(B), [4, 0, 0, 0, 0]);
}

#[test]
fn rule_7_two_birds_share_only_if_allowed_and_are_then_safe() {
    let birds = [13, 14, 17, 17, 17];
    assert_eq!(at("", birds, NONE).throw(1).actions(), [STORM_BIRD]);
    let pair = at("sharing=true", birds, [12, 17, 17, 17, 17]).throw(1).play(SWALLOW);
    assert_eq!(pair.steps(A), [14, 14, 17, 17, 17]);
    assert_eq!(pair.throw(2).next(), (Node::Chance(0), A));
    assert_eq!(
        at("sharing=true", [14, 14, 13, 17, 17], NONE).throw(1).actions(),
        [SWALLOW, STORM_BIRD]
    );
    // When one of the pair leaves, the other can be hit.
    assert_eq!(
        pair.throw(2).throw(1).play(SWALLOW).throw(2).play(SWALLOW).steps(A),
        [15, 0, 17, 17, 17]
    );
}

#[test]
fn rule_8_a_rosette_wins_the_birds_value() {
    assert_eq!(at("", NONE, NONE).throw(2).play(SWALLOW).counters(), [18, 15, 17]);
    assert_eq!(at("", [17, 17, 17, 17, 10], NONE).throw(2).play(EAGLE).counters(), [20, 15, 15]);
    assert_eq!(
        at("eagle_value=9", [17, 17, 17, 17, 10], NONE).throw(2).play(EAGLE).counters(),
        [24, 15, 11]
    );
}

#[test]
fn rule_9_each_rosette_passed_is_fined() {
    assert_eq!(at("", [4, 0, 0, 0, 0], NONE).converted(4).play(SWALLOW).counters(), [9, 15, 26]);
    assert_eq!(at("", [17, 17, 17, 17, 0], NONE).converted(4).play(EAGLE).counters(), [15, 15, 20]);
    assert_eq!(at("", [15, 0, 0, 0, 0], NONE).throw(2).play(SWALLOW).counters(), [12, 15, 23]);
    assert_eq!(at("", [16, 0, 0, 0, 0], NONE).throw(1).play(SWALLOW).counters(), [15, 15, 20]);
}

#[test]
fn rule_9_when_forced_fines_only_a_pass_that_no_move_avoids() {
    let purse = |birds| at("fine=when-forced", birds, NONE).throw(2).play(SWALLOW).counters()[0];
    assert_eq!([purse([7, 13, 0, 0, 0]), purse([7, 11, 0, 0, 0])], [15, 12]);
}

#[test]
fn rule_9_the_fine_is_paid_before_the_prize_is_taken() {
    let empty_pool = at("counters=5,stake=0", [7, 0, 0, 0, 0], NONE);
    assert_eq!(empty_pool.converted(1).play(SWALLOW).counters(), [5, 5, 0]);
}

#[test]
fn rule_10_payments_stop_at_what_there_is() {
    assert_eq!(
        at("counters=11", [7, 0, 0, 0, 0], NONE).throw(2).play(SWALLOW).counters(),
        [0, 1, 21]
    );
    assert_eq!(at("stake=1", NONE, NONE).throw(2).play(SWALLOW).counters(), [26, 24, 0]);
}

#[test]
fn rule_11_a_rosette_gives_another_roll_only_on_request() {
    assert_eq!(at("", NONE, NONE).throw(2).play(SWALLOW).next(), B_ROLLS);
    assert_eq!(
        at("rosette_rolls_again=true", NONE, NONE).throw(2).play(SWALLOW).next(),
        (Node::Chance(0), A)
    );
}

#[test]
fn rule_12_the_winner_takes_a_penalty_for_birds_on_the_board() {
    for (options, counters) in [
        ("", [23, 7, 20]),
        ("penalty=1", [17, 13, 20]),
        ("penalty=0", [15, 15, 20]),
        ("penalty=9", [30, 0, 20]),
    ] {
        let end = at(options, [16, 17, 17, 17, 17], [4, 0, 17, 0, 11]).throw(1).play(SWALLOW);
        assert_eq!((end.next().0, end.counters()), (Node::End(A), counters), "{options}");
    }
}

#[test]
fn a_hit_that_needs_a_yes_counts_half() {
    let script = at("", [9, 0, 0, 0, 0], [7, 4, 17, 17, 17]);
    assert_eq!(script.game.hit_chance(&script.state, A, 9), 0.25 + 0.125);
}

#[test]
fn a_position_marks_the_knocked_off_bird_that_lets_the_next_enter() {
    let game: Tablet = "tablet:birds=3".parse().unwrap();
    for (given, written, storm_bird_may_enter) in [
        ("0,0,0/4,0,0", "0,0,0/4,0,0", false),
        ("K,0,0/4,0,0", "k,0,0/4,0,0", true),
        ("k,k,0/4,k,0", "0,k,0/4,k,0", true),
        ("0,0,k/4,0,k", "0,0,k/4,0,k", true),
    ] {
        let state = game.state(given, Seat::A).unwrap();
        assert_eq!(game.notation(&state), written);
        // The Storm-bird enters on a 1 that is converted.
        assert_eq!(game.node(&game.after_throw(&state, 1)) == Node::Decision, storm_bird_may_enter);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn counters_are_conserved_and_games_end(rules in tablet_rules(), seed: u64) {
        let Rules::Tablet(game) = &rules else { unreachable!() };
        let end = random_walk(&**game, seed, 100_000, |state| {
            let held = [game.balance(state, A), game.balance(state, B), state.pool_balance()];
            assert_eq!(held.iter().sum::<i32>(), 2 * i32::from(game.keys.counters));
            assert!(game.keys.debt || held.iter().all(|&amount| amount >= 0));
            let [mine, theirs] = Seat::BOTH.map(|seat| game.pieces(state, seat));
            for step in 1..=16 {
                let [mine, theirs] = [mine, theirs].map(|birds| birds.iter().filter(|&&on| on == step).count());
                assert!(mine.max(theirs) <= 1 + usize::from(game.keys.sharing));
                assert!(step <= 4 || mine.min(theirs) == 0);
            }
        });
        prop_assert!(matches!(game.node(&end), Node::End(_)));
    }

    #[test]
    fn rules_parse_back_from_what_is_stored_and_shown(rules in tablet_rules()) {
        prop_assert_eq!(&rules.resolved().to_string().parse::<Rules>().unwrap(), &rules);
        prop_assert_eq!(&rules.to_string().parse::<Rules>().unwrap(), &rules);
    }
}
