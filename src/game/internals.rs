//! What the crate needs of a game beyond [`Game`](super::Game).

use super::{Pieces, Seat};
use crate::error::Result;
use crate::rules::steps::Steps;
use crate::rules::{RuleSet, Rules};

/// The parts of a game that library users cannot name, and that are therefore free to change.
#[doc(hidden)]
pub trait Internals<State>: RuleSet + Into<Rules> {
    /// Every action's index is below 6.
    const FEW_ACTIONS: bool = false;
    /// A throw can be converted, by an action that moves no piece and throws a yes/no die.
    const CONVERTS: bool = false;

    /// A copy of these rules, to name them by.
    fn rules(&self) -> Rules {
        self.clone().into()
    }

    /// The state in which `mover` is about to roll, from a position in writing.
    fn read_position(&self, text: &str, mover: Seat) -> Result<State>;

    /// The inverse of `read_position`.
    fn write_position(&self, state: &State) -> String;

    /// Like `read_position`, from each side's `arrangement`, the mover's first.
    fn arrange(&self, sides: [&[u8]; 2], mover: Seat) -> Result<State>;

    /// A seat's side of a position as numbers: its `pieces`, with 255, or -1 if signed, for a `k`.
    fn arrangement(&self, state: &State, seat: Seat) -> Pieces;

    /// Refuses a state with a piece on a step that no run of throws leads to.
    fn check_reachable(&self, state: &State) -> Result<()>;

    /// A faster form of `pieces`, for the steps `among`. Returns a number of pieces in the hand, and
    /// calls `visit` with the step of each other.
    fn pieces_among(&self, state: &State, seat: Seat, among: Steps, visit: impl FnMut(u8)) -> u8;

    /// The step of a seat's least advanced piece.
    fn rearmost(&self, state: &State, seat: Seat) -> u8;

    /// The birds of a seat that have entered at some time, a bit for each.
    fn entered(&self, _state: &State, _seat: Seat) -> u8 {
        0
    }

    /// The counters in the pool, less any debt.
    fn pool(&self, _state: &State) -> i32 {
        0
    }
}
