//! Monte Carlo simulation, exact solutions and statistics for the Royal Game of Ur and its family.
//!
//! Most people want the `urlab` command, which the README describes. This library is for playing
//! matchups from Rust, and for scoring an [`Agent`] of your own. Rules and agents are parsed from
//! the same specs as on the command line.
//!
//! ```
//! use urlab::{Matchup, Start};
//!
//! let matchup = Matchup::new("finkel:pieces=5".parse()?, "greedy".parse()?, "random".parse()?)
//!     .start(Start::RollOff)
//!     .seed(42);
//! let score = matchup.play(10_000)?;
//! let rate = score.a_win_rate().expect("some games finished");
//! println!("greedy wins {:.3} of games ({:.3} to {:.3})", rate.value, rate.low, rate.high);
//! assert!(rate.low > 0.8);
//!
//! // Any game can be had again from its number alone.
//! assert_eq!(matchup.game(7)?, matchup.game(7)?);
//! # Ok::<(), urlab::Error>(())
//! ```
//!
//! An agent sees a game through the [`Game`] trait, so one written for any `G` plays both
//! [`Race`] games and the [`Tablet`] game.
//!
//! ```
//! use urlab::{Action, Agent, AgentSpec, Game, Matchup, Race, Result, Stream};
//!
//! /// Captures if it can, and else takes any action.
//! struct Hunter;
//!
//! impl<G: Game> Agent<G> for Hunter {
//!     fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
//!         let actions: Vec<Action> = game.actions(state).collect();
//!         let captures = |&&action: &&Action| game.preview(state, action).is_some_and(|m| m.captures);
//!         let any = actions[stream.below(actions.len() as u32) as usize];
//!         Ok(actions.iter().find(captures).copied().unwrap_or(any))
//!     }
//! }
//!
//! let hunter = AgentSpec::custom::<Race, _>("hunter", || Hunter);
//! let score = Matchup::new("finkel".parse()?, hunter, "random".parse()?).play(1000)?;
//! assert!(score.a_wins() > 600);
//! # Ok::<(), urlab::Error>(())
//! ```
//!
//! [`Race::solve`] gives exact values. Long work reports to a [`Monitor`], which can also cancel it.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | none | rules, agents, matchups and the solver. Tables and nets stay in memory until the program ends |
//! | `system` | the cache on disk, the files that agents name, and external agents |
//! | `app` | the module `api`: experiments, logs, reviews and reports, with no disk |
//! | `web` | `app`, and the WebAssembly half of the lab |
//! | `cli` (default) | both, the command, and `Experiment`, which returns tables as polars frames |
#![deny(missing_docs)]
// Parts of the inner rings serve only the outer. The full build still finds code that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The core.
mod agent;
mod error;
mod evaluate;
mod exact;
mod game;
mod host;
mod learn;
mod migrate;
mod monitor;
mod options;
mod rng;
mod rules;
mod sim;
mod simd;
mod solve;
mod stats;
#[cfg(test)]
mod testing;
mod threads;

// The application.
#[cfg(feature = "app")]
mod analysis;
#[cfg(feature = "app")]
pub mod api;
#[cfg(feature = "app")]
mod experiment;
#[cfg(feature = "app")]
mod find;
#[cfg(feature = "app")]
mod log;
#[cfg(feature = "app")]
mod report;
#[cfg(feature = "app")]
mod results;
#[cfg(feature = "app")]
mod review;
#[cfg(feature = "app")]
mod table;
#[cfg(feature = "app")]
mod text;

// The front ends, and the disk.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod folder;
mod library;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "system")]
mod system;
#[cfg(feature = "web")]
mod web;

pub use agent::spec::AgentSpec;
pub use agent::{Agent, NewGame, Policy};
#[doc(hidden)]
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use error::{Error, InputError, Result};
pub use game::race::RaceState;
pub use game::tablet::TabletState;
pub use game::{Action, Actions, Game, Move, Node, Objective, Pieces, Seat};
#[cfg(feature = "cli")]
pub use library::Experiment;
pub use monitor::{Event, Monitor};
/// The version of polars whose frames [`Report::table`] returns.
#[cfg(feature = "cli")]
pub use polars;
#[cfg(feature = "app")]
pub use report::Report;
pub use rng::Stream;
pub use rules::Rules;
pub use rules::dice::{Dice, Outcome};
pub use rules::race::Race;
pub use rules::tablet::Tablet;
pub use sim::matchup::{Matchup, Start};
pub use sim::score::Score;
pub use sim::tally::GameRecord;
pub use solve::{Leads, Solution};
pub use stats::Estimate;
