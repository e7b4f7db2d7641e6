//! The agents: their options, and how each chooses a move.

pub mod batched;
mod catalogue;
pub mod chance;
pub mod external;
pub mod feature;
pub mod follow;
mod interface;
pub mod learned;
pub mod objective;
pub mod perfect;
mod policy;
pub mod priority;
mod response;
pub mod search;
pub mod spec;
#[cfg(test)]
mod tests;
pub mod weighted;

pub use self::catalogue::{AGENTS, BuiltIn, Strategy};
pub use self::interface::{Agent, Maker, NewGame};
pub use self::policy::Policy;
pub use self::spec::Playable;
