//! One typed request, and one typed answer, for each thing that a user can ask.
//!
//! The command's flags and Python's keywords fill these same requests. Each field means what the flag
//! of its name does. Unlike the rest of the library, this module may change between versions.
//!
//! ```
//! use urlab::api::{Answer, Host, Nowhere, Request, Run};
//!
//! let text = "games = 1000\nagents = ['greedy', 'random']";
//! let run = Run { text: Some(text.into()), ..Run::default() };
//! let report = run.answer(&Host::default(), &mut Nowhere)?;
//! assert!(report.rows("summary")?.csv().contains("greedy,random"));
//! assert!(report.charts()[0].svg()?.starts_with("<svg"));
//! assert!(report.page()?.contains("greedy beats random"));
//! # Ok::<(), urlab::Error>(())
//! ```
// `urlab help` describes the fields of requests, and `docs/outputs.md` those of answers.
#![allow(missing_docs)]

mod agents;
mod analyse;
mod asked;
mod cache;
mod dice;
mod dry_run;
mod exact;
#[cfg(feature = "web")]
pub(crate) mod lab;
mod layout;
#[cfg(feature = "python")]
mod play;
mod publish;
mod replay;
mod request;
mod review;
mod rules;
mod run;
mod shards;
mod solve;
mod train;
mod tune;
#[cfg(feature = "python")]
mod values;
mod work;

pub use self::agents::Agents;
pub use self::analyse::{Analyse, Analysed};
pub use self::cache::{Cache, Cached};
pub use self::dice::Dice;
pub use self::dry_run::{DryRun, Planned};
pub use self::exact::Exact;
#[cfg(feature = "python")]
pub(crate) use self::play::Play;
pub use self::replay::{Replay, Replayed};
pub use self::request::{Amount, Nowhere, Out, Request, Text};
pub use self::review::Review;
pub use self::rules::{Perft, Rules};
pub use self::run::{Compare, Match, Run, Settings};
pub use self::shards::{Merge, PlayShard, PlayedShard};
pub use self::solve::{Solve, Solved};
pub use self::train::{Train, Trained};
pub use self::tune::Tune;
#[cfg(feature = "python")]
pub(crate) use self::values::Values;
pub use self::work::Work;
#[cfg(feature = "python")]
pub(crate) use crate::agent::batched::ROUNDING;
pub use crate::agent::spec::AgentSpec;
pub use crate::experiment::shard::Shard;
pub use crate::host::{Host, MemoryStore};
pub use crate::report::charts::ChartFile;
pub(crate) use crate::report::words::layout::printable;
pub use crate::report::{Answer, ExactReport, Report, ReviewReport};
pub use crate::results::File;
pub use crate::table::{Column, Kind, Table, Value};

/// A commented experiment file to start from.
pub const STARTER: &str = include_str!("../experiment/starter.toml");
