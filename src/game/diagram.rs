//! Boards drawn in text.

use super::{Game, Seat};
use crate::options::value::join_with;
use crate::rules::route::Route;
use crate::rules::square::{Row, Square};

/// The board with the opponent's row on top, and `label` of each square in its cell.
pub fn board(route: &Route, least_width: usize, label: impl Fn(Square) -> String) -> String {
    let step_on = |square: Square| {
        (1..)
            .zip(route.squares())
            .find(|(_, on)| [square, square.mirrored()].contains(on))
            .map(|on| on.0)
    };
    let cell = |square| {
        let star = if route.is_rosette(step_on(square)?) { "*" } else { "" };
        Some(format!("{}{star}", label(square)))
    };
    let columns = 1..=route.squares().iter().map(|square| square.column).max().unwrap_or(1);
    let rows = [("X", Row::Opponent), ("M", Row::Middle), ("O", Row::Own)].map(|(name, row)| {
        (name, columns.clone().map(|column| cell(Square { row, column })).collect::<Vec<_>>())
    });
    let width = rows
        .iter()
        .flat_map(|row| row.1.iter().flatten())
        .map(String::len)
        .fold(least_width, usize::max);
    let line = |name: &str, cells: String| format!("  {name} {cells}").trim_end().to_owned() + "\n";
    let draw = |cell: &Option<String>| match cell {
        Some(text) => format!("[{text:^width$}]"),
        None => " ".repeat(width + 2),
    };
    let numbers = columns.map(|column| format!(" {column:^width$} ")).collect();
    rows.iter()
        .map(|(name, cells)| line(name, cells.iter().map(draw).collect()))
        .collect::<String>()
        + &line(" ", numbers)
}

/// The board as seat A sees it. `mark` names a seat's piece, given its index in [`Game::pieces`].
pub fn pieces_on_board<G: Game>(
    game: &G,
    state: &G::State,
    mark: impl Fn(Seat, usize) -> String,
) -> String {
    let marks = |seat, square: Square| -> String {
        let pieces = game.pieces(state, seat);
        let is_there = |step: u8| {
            game.route().squares().get(usize::from(step).wrapping_sub(1)) == Some(&square)
        };
        (0..pieces.len())
            .filter(|&piece| is_there(pieces[piece]))
            .map(|piece| mark(seat, piece))
            .collect()
    };
    // Room for a mark and a star, so that the board keeps its size from move to move.
    board(game.route(), (mark(Seat::A, 0).len() + 1).max(3), |square| {
        marks(Seat::A, square) + &marks(Seat::B, square.mirrored())
    })
}

/// The board with the steps of the player on row O.
pub fn numbered(route: &Route) -> String {
    board(route, 3, |square| join_with(",", route.steps_on(square).iter()))
}
