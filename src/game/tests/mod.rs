mod house;
mod notation;
mod race;
mod tablet;

use super::{Game, Node, Seat};
use crate::rng::Stream;

/// The states of a game of random play.
fn random_states<G: Game>(game: &G, seed: u64) -> impl Iterator<Item = G::State> {
    let mut stream = Stream::new(seed);
    let next = move |state: &G::State| match game.node(state) {
        Node::Chance(die) => Some(game.after_throw(state, game.dice()[die].throw(&mut stream))),
        Node::Decision => Some(game.after_action(state, game.actions(state).pick(&mut stream))),
        Node::End(_) => None,
    };
    std::iter::successors(Some(game.start(Seat::A)), next)
}

/// Plays at random for up to `events`, and hands every state to `check`. Returns the last.
fn random_walk<G: Game>(game: &G, seed: u64, events: u32, check: impl Fn(&G::State)) -> G::State {
    let mut state = game.start(Seat::A);
    for next in random_states(game, seed).skip(1).take(events as usize) {
        state = next;
        check(&state);
        let all_off = |seat| game.pieces(&state, seat).iter().all(|&step| step == game.off_step());
        let winner = Seat::BOTH.into_iter().find(|&seat| all_off(seat));
        assert_eq!(winner.is_some(), game.node(&state) == Node::End(winner.unwrap_or(Seat::A)));
    }
    state
}
