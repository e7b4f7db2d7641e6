//! Nets that teach themselves a game by self-play. `README.md` beside this file has the method.
//!
//! Play uses whole numbers only. Training also adds, multiplies, divides and takes square roots of
//! floats, in a fixed order. IEEE 754 defines each of those results, so a net has the same bytes on
//! every machine. A fused multiply-add or a library's `exp` would break that.

mod axes;
pub mod cache;
mod counters;
mod file;
mod inputs;
mod judging;
mod logistic;
mod net;
mod optimiser;
mod presets;
mod recipe;
mod self_play;
mod source;
#[cfg(test)]
mod tests;
mod train;
mod vector;
mod view;

pub use self::counters::{Counters, Gauge, LEVELS};
pub use self::file::{EXTENSION, Origin, TrainedNet};
pub use self::inputs::{BIRD_INPUTS, KNOCKED_OFF, Learnable};
pub use self::judging::{Judges, Judging};
pub use self::net::Shape;
pub use self::recipe::{Recipe, TRAINER_VERSION};
pub use self::source::NetSource;
pub use self::vector::Row;
pub use self::view::{WON, value_of_move};
