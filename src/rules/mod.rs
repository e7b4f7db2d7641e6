//! Boards, routes, dice and presets: checked once, and compiled to sets and tables.

mod any;
pub mod dice;
pub mod dice_keys;
pub mod lengths;
pub mod race;
mod race_keys;
pub mod route;
pub mod royalur;
mod rule_set;
pub mod square;
pub mod standing;
pub mod steps;
pub mod tablet;

pub use self::any::Rules;
pub(crate) use self::any::with_game;
pub use self::rule_set::{Bird, RuleSet};
