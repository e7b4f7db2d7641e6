//! Race games in the lanes.

mod appraisal;
mod board;
mod choice;
mod judge;
mod ranked;
mod recall;
mod round;
mod stacks;
mod step;
mod weighted;

use self::board::{ANY_BOARD, Board};
use self::choice::{ANY_AGENTS, style};
pub use self::round::Races;
use super::players::Players;
use crate::game::position::Position;
use crate::rules::race::Race;

/// Race rules and a start, compiled for the lanes.
#[derive(Clone)]
pub struct RaceRules {
    board: Board,
    /// The board again, if a loop of its own is compiled for its shape and these agents.
    usual_board: Option<Board>,
    start: Position,
    style: u8,
}

impl RaceRules {
    /// `None` unless lanes of `bits` can play these rules.
    pub fn new(
        race: &Race,
        start: Position,
        players: &Players,
        is_judged: bool,
        bits: u32,
    ) -> Option<Self> {
        let board = Board::new(race, bits)?;
        let style = if is_judged { ANY_AGENTS } else { style(players, &board) };
        let usual_board = (style != ANY_AGENTS && board.shape() != ANY_BOARD)
            .then(|| board.shortened(race).unwrap_or_else(|| board.clone()));
        Some(Self { board, usual_board, start, style })
    }
}
