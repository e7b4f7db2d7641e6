//! Monte Carlo simulation, exact solutions and statistics for the Royal Game of Ur and its family.
#![deny(missing_docs)]

mod agent;
mod cli;
mod console;
mod error;
mod experiment;
mod game;
mod interrupt;
mod log;
mod report;
mod rng;
mod rules;
mod score;
mod sim;
mod solve;
mod spec;
#[allow(missing_docs)]
mod stats;
#[cfg(test)]
mod testing;
mod text;

pub use agent::spec::AgentSpec;
pub use agent::{Agent, NewGame};
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, InputError, Result};
pub use game::race::RaceState;
pub use game::tablet::TabletState;
pub use game::{Action, Actions, Game, Move, Node, Pieces, Seat};
pub use rng::Stream;
pub use rules::Rules;
pub use rules::dice::{Dice, Outcome};
pub use rules::race::Race;
pub use rules::tablet::Tablet;
pub use score::Score;
pub use sim::matchup::{Matchup, Start};
pub use sim::tally::GameRecord;
pub use stats::Estimate;
