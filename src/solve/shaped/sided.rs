//! The link between a game's states and its sides, through which the solver asks the game for moves.

use super::model::{Path, Side, Step};
use crate::game::{Game, Node, Seat};

/// A game whose positions are made of two sides.
pub trait Sided: Game {
    fn side(&self, state: &Self::State, seat: Seat) -> Side;

    /// The state before a roll with these sides.
    fn with_sides(&self, mine: &Side, theirs: &Side, mover: Seat) -> Self::State;

    /// The moves of `mine` against `theirs`.
    fn moves_against(&self, mine: &Side, theirs: &Side) -> Vec<Step> {
        let (before, rolls) = (self.with_sides(mine, theirs, Seat::A), self.dice()[0].outcomes());
        let mut thrown: Vec<_> = (0..)
            .zip(rolls)
            .map(|(at, roll)| (at, self.after_throw(&before, roll.value)))
            .collect();
        let mut moves = Vec::new();
        while let Some((throw, state)) = thrown.pop() {
            for action in self.actions(&state) {
                let after = self.after_action(&state, action);
                let Some(moved) = self.preview(&state, action) else {
                    thrown.push((throw + rolls.len() as u8, self.after_throw(&after, 1)));
                    continue;
                };
                let goes_on = self.node(&after) == Node::Chance(0);
                let rolls_again = goes_on && self.mover(&after) == Seat::A;
                let passes_rosette = moved.passes_rosette(self.route());
                moves.push(Step {
                    path: Path { throw, to: moved.to, hops: false, rolls_again, passes_rosette },
                    after: goes_on.then(|| self.side(&after, Seat::A)),
                    gains: [moved.gain() as i16, moved.prize as i16],
                });
            }
        }
        moves
    }

    /// The side of a player who has yet to enter, and so is in nobody's way.
    fn idle_side(&self) -> Side {
        self.side(&self.start(Seat::A), Seat::A)
    }
}
