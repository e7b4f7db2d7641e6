//! House rules, and positions in writing.

use proptest::prelude::*;

use crate::game::side::Side;
use crate::game::{Action, Game, Node, Seat};
use crate::rules::steps::Steps;
use crate::testing::{house_rules, race_rules, seeded};
use crate::{Race, Rules, Tablet};

/// The position after a move, with `+` if the mover rolls again; `None` if it is not legal.
fn after(rules: &str, position: &str, roll: u8, from: u8) -> Option<String> {
    let race: Race = rules.parse().unwrap();
    let rolled = race.after_throw(&race.state(position, Seat::A).unwrap(), roll);
    race.actions(&rolled).contains(Action(from)).then(|| {
        let after = race.after_action(&rolled, Action(from));
        match race.node(&after) {
            Node::End(_) => "won".to_owned(),
            _ if after.mover == Seat::A => format!("{}+", after.position),
            _ => after.position.passed().to_string(),
        }
    })
}

#[test]
fn each_house_rule_does_what_the_manual_says() {
    let short = "finkel:route=M1-M4,rosettes=M2+M3+M4,hop=true";
    for (rules, position, roll, from, expected) in [
        ("finkel:safe_squares=7", "5/7", 2, 5, None),
        ("finkel:safe_squares=M3", "5/7", 2, 5, None),
        // The mover's step 16 and the opponent's step 12 are one square.
        ("masters:safe_squares=12", "14/12", 2, 14, None),
        ("finkel:hop=true", "6/8", 2, 6, Some("9/8")),
        ("finkel:hop=true", "6/8,9", 2, 6, Some("9/0,8")),
        ("finkel:hop=true", "6,9/8", 2, 6, None),
        (short, "1/2,3", 1, 1, None),
        (short, "1/2", 1, 1, Some("3/2+")),
        (short, "0,1/4", 3, 1, Some("0/4")),
        ("finkel:hop=true,stack=anywhere", "5/6,6", 1, 5, Some("7/6,6")),
        ("finkel:roll_again_on=1", "5/0", 1, 5, Some("6/0+")),
        ("finkel:enter_on=1+4", "0/0", 2, 0, None),
        ("finkel:enter_on=1+4", "0/0", 1, 0, Some("1/0")),
        ("finkel:enter_at=5", "0/5", 2, 0, Some("5/0")),
        ("finkel:enter_at=1", "0,1/0", 3, 0, None),
        ("finkel:pieces=3,pieces_to_win=2", "0,14/0,0", 1, 14, Some("won")),
        ("playur", "6,8/0", 2, 6, Some("8,8/0+")),
        ("playur", "5,6/0", 1, 5, None),
        ("playur", "8,8,8/0", 1, 8, Some("8,8,9/0")),
        ("finkel:stack=anywhere", "5/6,6", 1, 5, None),
        ("finkel:stack=anywhere,stack_limit=2", "5,6,6/0", 1, 5, None),
        ("finkel:stack=anywhere,captured_to=first-square", "5/1,6", 1, 5, Some("6/1,1")),
        ("playur:captured_to=first-square", "5/1,6", 1, 5, Some("6/0,1")),
    ] {
        let found = after(rules, position, roll, from);
        assert_eq!(found.as_deref(), expected, "{rules}: {position}, {roll} from {from}");
    }
}

#[test]
fn a_listed_roll_gives_another_even_if_nothing_moves() {
    let race: Race = "rc-bell".parse().unwrap();
    let next = |roll| race.mover(&race.after_throw(&race.start(Seat::A), roll));
    assert_eq!([0, 1, 4].map(next), [Seat::B, Seat::A, Seat::A]);
}

#[test]
fn rules_that_cannot_be_played_are_refused_with_their_cause() {
    for (rules, cause) in [
        ("finkel:enter_on=5", "no piece can enter"),
        ("finkel:enter_on=", "no piece can enter"),
        ("rc-bell:dice=d4", "no piece can enter"),
        ("finkel:enter_at=2,dice=(faces:values=2+4)", "no game can finish"),
        ("finkel:dice=d4,roll_again_on=1+2+3+4", "never passes"),
        ("finkel:pieces=3,pieces_to_win=4", "1 to 3"),
        ("finkel:enter_at=15", "1 to 14"),
        ("finkel:safe_squares=M9", "not on the board"),
    ] {
        let error = rules.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("help: "), "{rules}: {error}");
    }
}

#[test]
fn a_house_rule_at_its_default_changes_no_identity() {
    let identity = |rules: &str| rules.parse::<Rules>().unwrap().identity();
    for same in ["playur:stack=none,stack_limit=3", "finkel:pieces_to_win=7,hop=no,enter_on=any"] {
        assert_eq!(identity(same), identity("finkel"));
        assert_eq!(identity(&same.parse::<Rules>().unwrap().resolved().to_string()), "race");
    }
    assert_eq!(identity("finkel:roll_again_on=4+0+4"), "race:roll_again_on=0+4");
}

#[test]
fn a_position_may_name_squares() {
    let race = |rules: &str, position| {
        let race: Race = rules.parse().unwrap();
        race.state(position, Seat::A).map(|state| race.notation(&state)).map_err(|e| e.to_string())
    };
    assert_eq!(race("finkel", "0,m4,O4/O7,5").unwrap(), "0,1,8/5,14");
    assert!(race("finkel", "X1/0").unwrap_err().contains("does not visit X1"));
    assert!(race("finkel:route=skiriuk", "M4/0").unwrap_err().contains("8 or 20"));
    assert!(race("finkel:pieces_to_win=2", "0,0/0,0").unwrap_err().contains("the game is over"));
}

#[test]
fn a_tablet_position_is_read_or_refused_with_the_reason() {
    let tablet: Tablet = "tablet".parse().unwrap();
    let state = tablet.state("0,0,M2,0,0/17,9,7,0,0", Seat::B).unwrap();
    assert_eq!(tablet.notation(&state), "0,0,6,0,0/17,9,7,0,0");
    // The Raven has entered, so the Storm-bird has too, and a 1 and a "yes" bring it back.
    let converted = tablet.after_action(&tablet.after_throw(&state, 1), Action(5));
    assert!(tablet.actions(&tablet.after_throw(&converted, 1)).contains(Action(1)));
    for (position, cause) in [
        ("4,0/0,0", "has 2 birds"),
        ("3,0,0,0,0/0,0,0,0,0", "Swallow cannot be on step 3"),
        ("6,6,0,0,0/0,0,0,0,0", "2 birds of the mover"),
        ("6,0,0,0,0/6,0,0,0,0", "both players"),
        ("4,0,0,0,0/17,17,17,17,17", "the game is over"),
    ] {
        let error = tablet.state(position, Seat::A).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn with_fewer_birds_the_others_take_no_part() {
    let tablet: Tablet = "tablet:birds=2".parse().unwrap();
    assert_eq!(tablet.notation(&tablet.start(Seat::A)), "0,0/0,0");
    let last = tablet.after_throw(&tablet.state("17,16/4,0", Seat::A).unwrap(), 1);
    let end = tablet.after_action(&last, Action(1));
    assert_eq!((tablet.node(&end), tablet.counters(&end, Seat::B)), (Node::End(Seat::A), 12));
}

/// The states of random play.
fn walk(race: &Race, seed: u64) -> impl Iterator<Item = crate::RaceState> {
    super::random_states(race, seed).take(400)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_side_holds_any_pieces(mut steps in prop::collection::vec(0..7_u8, 1..=15)) {
        let side: Side = steps.iter().copied().collect();
        prop_assert_eq!(side.without_piece(steps[0]), steps[1..].iter().copied().collect());
        steps.sort_unstable();
        prop_assert_eq!(side.steps().collect::<Vec<_>>(), steps.clone());
        let repeated = steps.windows(2).filter(|pair| pair[0] == pair[1] && pair[0] > 0);
        prop_assert!(side.on_top().eq(repeated.map(|pair| pair[0])));
        prop_assert_eq!(side.count_among(Steps::ALL) + side.hand, side.in_play());
    }

    #[test]
    fn moves_found_as_sets_equal_those_found_piece_by_piece(
        rules in prop_oneof![race_rules(), house_rules()],
        seed: u64,
    ) {
        let race: Race = rules.to_string().parse().unwrap();
        let mut by_piece = race.clone();
        by_piece.moves_are_shifts = false;
        prop_assert!(walk(&race, seed).eq(walk(&by_piece, seed)));
        for state in walk(&race, seed).step_by(20) {
            let risks = |race: &Race| (1..race.off_step()).map(|step| race.hit_chance(&state, Seat::A, step)).collect::<Vec<_>>();
            prop_assert_eq!(risks(&race), risks(&by_piece));
        }
    }

    #[test]
    fn play_under_house_rules_reaches_only_legal_positions(rules in house_rules(), seed: u64) {
        let race: Race = rules.to_string().parse().unwrap();
        for state in walk(&race, seed).filter(|state| race.node(state) == Node::Chance(0)) {
            prop_assert_eq!(race.state(&race.notation(&state), state.mover).unwrap(), state);
            crate::game::Internals::check_reachable(&race, &state).unwrap();
        }
    }
}
