//! The transposition table: what is known of states that were searched before.
//!
//! An entry holds its whole state and depth, and is true whichever game it came from. So the table
//! saves time and never changes a choice.

use std::hash::{Hash, Hasher};

use crate::evaluate::Value;

/// A value lies between these, both included.
pub type Bounds = (Value, Value);

pub struct Transpositions<S> {
    /// The state, the rolls looked ahead, and the value to the mover. A newer entry always wins.
    slots: Vec<Option<(S, u8, Bounds)>>,
}

impl<S: Copy + Eq + Hash> Transpositions<S> {
    /// A shallow search gets a small table, which stays in the processor's cache.
    pub fn for_depth(depth: u8) -> Self {
        Self { slots: vec![None; 1 << (2 * depth + 4).min(16)] }
    }

    #[inline]
    fn slot(&self, state: &S, rolls: u8) -> usize {
        let mut hasher = Multiply(rolls.into());
        state.hash(&mut hasher);
        (hasher.finish() >> (64 - self.slots.len().ilog2())) as usize
    }

    #[inline]
    pub fn recall(&self, state: &S, rolls: u8) -> Option<Bounds> {
        let (known, looked, bounds) = self.slots[self.slot(state, rolls)].as_ref()?;
        (*looked == rolls && known == state).then_some(*bounds)
    }

    #[inline]
    pub fn keep(&mut self, state: &S, rolls: u8, bounds: Bounds) {
        let slot = self.slot(state, rolls);
        self.slots[slot] = Some((*state, rolls, bounds));
    }
}

/// One multiplication a field: a thorough hash would cost more than the table saves.
struct Multiply(u64);

impl Hasher for Multiply {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let mixed = self.0.rotate_left(23) ^ u64::from_le_bytes(word);
            self.0 = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}
