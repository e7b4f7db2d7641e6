//! The general solver, for any rules.
//!
//! A player's moves depend only on the *shape* of the opponent's side: which squares are held, and
//! not by which birds, or what waits behind them. So one move takes a whole row of positions, one
//! for each opposing side of that shape, to another row, and rows are worked on as vectors.

mod birds;
mod choose;
mod converted;
mod index;
mod model;
mod moves;
mod pieces;
mod rolled;
mod sided;
mod sweep;
mod table;
mod work;

pub use self::index::Index;
pub use self::model::Model;
pub use self::sided::Sided;
pub use self::table::Table;
