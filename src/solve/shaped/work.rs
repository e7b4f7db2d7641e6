//! Where a sweep finds the values that it reads.
//!
//! Player 0 is the one who waits in the layer, and player 1 the one who waits in its twin.

use super::index::{Family, Index, NO_BLOCK};
use super::model::Turn;
use super::moves::Moves;
use crate::solve::index::Layer;
pub use crate::solve::iteration::Cell;

/// A solved layer that bearing off leads to.
#[derive(Clone, Copy, Default)]
pub struct Lower<'a> {
    pub starts: &'a [u32],
    pub values: &'a [[u8; 4]],
}

/// What stays the same while a layer and its twin are solved. Arrays are by player.
pub struct Work<'a> {
    pub index: &'a Index,
    pub in_play: [u8; 2],
    pub families: [&'a [Family]; 2],
    pub moves: [&'a [Moves]; 2],
    pub turn: Turn,
    pub capture_rolls_again: bool,
    /// The blocks in which each player waits, and where their layer is among the cells.
    pub starts: [&'a [u32]; 2],
    offsets: [usize; 2],
    /// After each player has borne off: with the turn passed, and with another roll.
    lower: [[Lower<'a>; 2]; 2],
}

impl<'a> Work<'a> {
    pub fn new(
        index: &'a Index,
        layer: Layer,
        moves: [&'a [Moves]; 2],
        lower: [[Lower<'a>; 2]; 2],
    ) -> Self {
        let in_play = [layer.waiter(), layer.mover()];
        Self {
            index,
            in_play,
            families: in_play.map(|in_play| index.families(in_play)),
            moves,
            turn: index.model.turn(),
            capture_rolls_again: index.model.capture_rolls_again(),
            starts: [layer, layer.twin()].map(|layer| index.starts(layer)),
            offsets: [0, if layer == layer.twin() { 0 } else { index.positions(layer) as usize }],
            lower,
        }
    }

    /// Where the block in which `waiter` waits starts among the cells.
    #[inline(always)]
    pub fn start(&self, shapes: [usize; 2], waiter: usize) -> usize {
        let block = shapes[waiter] * self.families[1 - waiter].len() + shapes[1 - waiter];
        self.offsets[waiter] + self.starts[waiter][block] as usize
    }

    /// The values from the block that `player` reaches by bearing off, with the player's shape first.
    #[inline(always)]
    pub fn stored(&self, player: usize, [mine, theirs]: [usize; 2], again: bool) -> &[[u8; 4]] {
        let block = match again {
            true => theirs * self.index.families(self.in_play[player] - 1).len() + mine,
            false => mine * self.families[1 - player].len() + theirs,
        };
        let Lower { starts, values } = self.lower[player][usize::from(again)];
        &values[starts[block] as usize..]
    }

    pub fn size(&self, shapes: [usize; 2]) -> usize {
        self.families[0][shapes[0]].sides.len() * self.families[1][shapes[1]].sides.len()
    }
}

/// The newest values that a slab can see: its own from this sweep, and all others as they stand.
pub struct Known<'a, const N: usize> {
    pub all: &'a [Cell<N>],
    pub shape: usize,
    pub new: &'a [Cell<N>],
    /// Where each shape of player 1 has its two blocks in `new`.
    pub stepped: &'a [u32],
}

impl<const N: usize> Known<'_, N> {
    /// The cells from the block in which `waiter` waits.
    #[inline(always)]
    pub fn block(&self, work: &Work, shapes: [usize; 2], waiter: usize) -> &[Cell<N>] {
        match self.stepped[shapes[1]] {
            at if shapes[0] == self.shape && at != NO_BLOCK => {
                &self.new[at as usize + waiter * work.size(shapes)..]
            }
            _ => &self.all[work.start(shapes, waiter)..],
        }
    }
}
