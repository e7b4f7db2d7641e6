//! The [`Game`] trait, and the two games that implement it.

mod action;
pub mod diagram;
mod flock;
mod internals;
mod landing;
mod notation;
mod objective;
pub mod per_game;
pub mod position;
pub mod race;
mod side;
pub mod tablet;
mod tablet_position;
#[cfg(test)]
mod tests;

use std::fmt::Debug;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

pub use self::action::{Action, Actions, Move, Pieces};
pub use self::internals::Internals;
pub use self::notation::read_step;
pub use self::objective::{OBJECTIVES, Objective, TOLERANCE};
use self::per_game::Variant;
use crate::rules::dice::Dice;

/// One of the two players. Agent A always has seat A, whoever starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Seat {
    /// The first agent named.
    A,
    /// The second agent named.
    B,
}

impl Seat {
    /// A for an even number, and B for an odd one.
    #[inline]
    pub(crate) fn by_parity(number: u64) -> Self {
        if number.is_multiple_of(2) { Self::A } else { Self::B }
    }

    /// Both seats, in the order of `seat as usize`.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The opponent's seat.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

/// What happens next in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// The mover throws the dice with this index in [`Game::dice`]. Only index 0 counts as a roll.
    Chance(usize),
    /// The mover chooses among [`Game::actions`], of which there is at least one.
    Decision,
    /// The game is over, and this seat has won.
    End(Seat),
}

/// The rules of play. Seats need not alternate: always ask [`Game::mover`].
///
/// The trait is sealed. A method that is given a state of the wrong kind of [`Node`], or an action
/// that is not legal, may panic or answer nonsense.
pub trait Game: Internals<Self::State> + Variant + Send + Sync + 'static {
    /// Everything that bears on the rest of a game.
    type State: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// The state before the first roll.
    fn start(&self, first: Seat) -> Self::State;

    /// What happens next.
    fn node(&self, state: &Self::State) -> Node;

    /// Who throws or chooses next; at the end, the winner.
    fn mover(&self, state: &Self::State) -> Seat;

    /// The moving dice, then any others.
    fn dice(&self) -> &[Dice];

    /// The state after the dice show `value`. With nothing legal to do, the next roll is due.
    fn after_throw(&self, state: &Self::State, value: u8) -> Self::State;

    /// The number that a decision is about: the roll, or what converting made of it.
    fn throw(&self, state: &Self::State) -> u8;

    /// The legal actions of a decision.
    fn actions(&self, state: &Self::State) -> Actions;

    /// The move that `action` makes, or `None` if it moves no piece: converting a throw.
    fn preview(&self, state: &Self::State, action: Action) -> Option<Move>;

    /// The state after a legal action.
    fn after_action(&self, state: &Self::State, action: Action) -> Self::State;

    /// The steps of all of a seat's pieces, from 0 (the hand) to [`Game::off_step`].
    fn pieces(&self, state: &Self::State, seat: Seat) -> Pieces;

    /// How many of a seat's pieces stand on `step` of the board.
    fn pieces_on(&self, state: &Self::State, seat: Seat, step: u8) -> usize {
        self.pieces(state, seat).iter().filter(|&&on| on == step).count()
    }

    /// The counters in a seat's purse; 0 in a game without counters, or for a player in debt.
    fn counters(&self, state: &Self::State, seat: Seat) -> u16 {
        self.balance(state, seat).clamp(0, u16::MAX.into()) as u16
    }

    /// The counters in a seat's purse, less any debt.
    fn balance(&self, _state: &Self::State, _seat: Seat) -> i32 {
        0
    }

    /// A seat's balance less the opponent's.
    #[inline]
    fn lead(&self, state: &Self::State, seat: Seat) -> i32 {
        self.balance(state, seat) - self.balance(state, seat.other())
    }

    /// What the finished game `end` is worth to `seat`.
    fn returns(&self, objective: Objective, end: &Self::State, seat: Seat) -> f64 {
        match objective {
            Objective::Race => f64::from(self.mover(end) == seat),
            Objective::Counters => self.lead(end, seat).into(),
        }
    }

    /// Two different numbers between which all [`Game::returns`] lie. Their sum is that of both
    /// players' returns. With debt a lead has no limit, and they are far beyond any that comes up.
    fn returns_range(&self, objective: Objective) -> [f64; 2] {
        let most = f64::from(self.most_lead());
        match objective {
            Objective::Race => [0.0, 1.0],
            Objective::Counters => [-most, most],
        }
    }

    /// The chance that the opponent's next turn opens with a throw that could hit a lone piece of
    /// `seat` on `step`, with the opponent's pieces as they stand.
    fn hit_chance(&self, state: &Self::State, seat: Seat, step: u8) -> f64;

    /// Whether a piece on `step` can never be hit.
    fn is_safe(&self, step: u8) -> bool;

    /// The position in writing, the mover's side first. In the tablet game, `k` marks a bird that
    /// waits because it was knocked off, where the other birds do not show that it has entered.
    fn notation(&self, state: &Self::State) -> String {
        self.write_position(state)
    }

    /// The step of a piece that has been borne off.
    fn off_step(&self) -> u8 {
        self.route().off()
    }
}

/// Counts the ways in which the next `depth` rolls can go. A finished game counts as one.
pub fn perft<G: Game>(game: &G, state: &G::State, depth: u32) -> u128 {
    match game.node(state) {
        Node::End(_) => 1,
        Node::Chance(0) if depth == 0 => 1,
        Node::Chance(die) => {
            let outcomes = game.dice()[die].outcomes().iter();
            let left = depth - u32::from(die == 0);
            outcomes.map(|outcome| perft(game, &game.after_throw(state, outcome.value), left)).sum()
        }
        Node::Decision => {
            game.actions(state).map(|a| perft(game, &game.after_action(state, a), depth)).sum()
        }
    }
}
