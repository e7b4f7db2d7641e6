//! The review of a recorded game in words and tables.

mod drawings;
mod sentences;
mod terminal;
mod terms;

pub use self::sentences::{beside_board, better_move, findings, heading, mistake, origin, worst};
pub use self::terminal::{accounts, counts, games, mistakes, summary};
pub use self::terms::Terms;
