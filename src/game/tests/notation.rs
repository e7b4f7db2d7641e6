//! A position that is written and read back is the same position, as text and as numbers.

use proptest::prelude::*;

use super::random_states;
use crate::game::{Game, Node, Seat};
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;
use crate::testing::{house_rules, race_rules, seeded};

/// Hands `compare` each position of a random game, and what reading it back gives.
fn read_back<G: Game>(game: &G, seed: u64, compare: impl Fn(&G::State, &G::State)) {
    let states = random_states(game, seed).take(600);
    for state in &Vec::from_iter(states.filter(|state| game.node(state) == Node::Chance(0))) {
        let (text, mover) = (game.notation(state), game.mover(state));
        let read = game.read_position(&text, mover).unwrap();
        let [mine, theirs] = [mover, mover.other()].map(|seat| game.arrangement(state, seat));
        assert_eq!(game.arrange([&mine, &theirs], mover).unwrap(), read, "{text}");
        assert_eq!(game.notation(&read), text);
        compare(state, &read);
    }
}

/// Requires the same pieces and choices on every way through the next `events`.
fn assert_play_alike<G: Game>(game: &G, states: [G::State; 2], events: u32) {
    let [one, other] = states.map(|state| {
        let pieces = Seat::BOTH.map(|seat| game.pieces(&state, seat));
        (game.node(&state), game.mover(&state), game.actions(&state).0, pieces)
    });
    assert_eq!(one, other);
    let go_on = |next: &dyn Fn(&G::State) -> G::State| {
        assert_play_alike(game, states.each_ref().map(next), events - 1);
    };
    match one.0 {
        _ if events == 0 => {}
        Node::End(_) => {}
        Node::Decision => {
            game.actions(&states[0]).for_each(|a| go_on(&|s| game.after_action(s, a)))
        }
        Node::Chance(die) => {
            let throws = game.dice()[die].outcomes().iter();
            throws.for_each(|throw| go_on(&|s| game.after_throw(s, throw.value)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn in_a_race_game(rules in prop_oneof![race_rules(), house_rules()], seed: u64) {
        let race: Race = rules.to_string().parse().unwrap();
        read_back(&race, seed, |played, read| assert_eq!(played, read));
    }

    #[test]
    fn in_the_tablet_game(birds in 1..=5, sharing: bool, seed: u64) {
        for order in ["first-entry", "always", "free"] {
            let rules = format!("tablet:birds={birds},sharing={sharing},entry_order={order}");
            let tablet: Tablet = rules.parse().unwrap();
            read_back(&tablet, seed, |played, read| {
                // Each player's next roll shows which of their birds may enter.
                assert_play_alike(&tablet, [*played, *read], 4);
                if order == "first-entry" {
                    let entered = |state: &crate::TabletState| [state.mine.entered(), state.theirs.entered()];
                    assert_eq!(entered(played), entered(read), "{}", tablet.notation(played));
                }
            });
        }
    }
}
