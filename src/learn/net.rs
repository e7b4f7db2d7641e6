//! A net's weights.
//!
//! Each hidden unit sums the weights of the pieces' inputs, as the player about to roll sees them.
//! The output is a weighted sum of the squares of the positive units. It has a set of weights for
//! each pair of counts of pieces borne off.

use serde::{Deserialize, Serialize};

use super::counters::LEVELS;
use super::inputs::Learnable;
use super::logistic::LOGIT_BITS;
use super::vector::{Row, WIDTH};
use crate::game::Objective;
use crate::game::Seat;

pub const MAX_HIDDEN: u16 = 512;

/// The whole number that stands for an input weight of 1.
pub const INPUT_SCALE: f32 = (1 << 11) as f32;
/// The whole number that stands for an output weight of 1.
pub const OUTPUT_SCALE: f32 = (1 << 15) as f32;
const _: () =
    assert!(INPUT_SCALE * INPUT_SCALE * OUTPUT_SCALE == (1_u64 << (LOGIT_BITS + 16)) as f32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// For one player's pieces, and for the counters if the net plays for them.
    pub inputs: u16,
    /// For each player.
    pub pieces: u8,
    pub hidden: u16,
}

impl Shape {
    pub fn new(game: &impl Learnable, hidden: u16, objective: Objective) -> Self {
        let pieces = game.pieces(&game.start(Seat::A), Seat::A).len() as u8;
        let of_counters = if objective.is_race() { 0 } else { 2 * LEVELS };
        Self { inputs: (game.inputs() + of_counters) as u16, pieces, hidden }
    }

    pub fn blocks(self) -> usize {
        usize::from(self.hidden).div_ceil(WIDTH)
    }

    /// The rows of a block that hold input weights. They come first.
    #[inline(always)]
    pub fn input_rows(self) -> usize {
        2 * usize::from(self.inputs)
    }

    /// All rows of a block.
    pub fn rows(self) -> usize {
        self.input_rows() + usize::from(self.pieces).pow(2)
    }

    /// The row of an input of the player about to roll, or of the one who `waits`.
    #[inline(always)]
    pub fn input_row(input: usize, waits: bool) -> usize {
        2 * input + usize::from(waits)
    }

    /// The row of output weights for these counts of pieces borne off.
    #[inline(always)]
    pub fn output_row(self, of_roller: u8, of_waiter: u8) -> usize {
        self.input_rows()
            + usize::from(of_roller) * usize::from(self.pieces)
            + usize::from(of_waiter)
    }

    /// The weights that are in use: those of a block's spare units are zero.
    pub fn weights(self) -> usize {
        self.rows() * usize::from(self.hidden)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    /// What its output is the value of.
    pub objective: Objective,
    pub shape: Shape,
    /// The rows of each block of hidden units.
    pub blocks: Vec<Vec<Row>>,
}
