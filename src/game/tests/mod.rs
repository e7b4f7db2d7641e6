mod house;
mod notation;
mod race;
mod tablet;

use super::{Game, Node, Seat};
use crate::rng::Stream;

/// Plays at random for up to `events`, and hands every state to `check`. Returns the last.
fn random_walk<G: Game>(game: &G, seed: u64, events: u32, check: impl Fn(&G::State)) -> G::State {
    let (mut state, mut stream) = (game.start(Seat::A), Stream::new(seed));
    for _ in 0..events {
        state = match game.node(&state) {
            Node::Chance(die) => game.after_throw(&state, game.dice()[die].throw(&mut stream)),
            Node::Decision => game.after_action(&state, game.actions(&state).pick(&mut stream)),
            Node::End(_) => break,
        };
        check(&state);
        let all_off = |seat| game.pieces(&state, seat).iter().all(|&step| step == game.off_step());
        let winner = Seat::BOTH.into_iter().find(|&seat| all_off(seat));
        assert_eq!(winner.is_some(), game.node(&state) == Node::End(winner.unwrap_or(Seat::A)));
    }
    state
}
