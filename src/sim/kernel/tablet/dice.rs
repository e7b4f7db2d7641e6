//! The d4 and the yes/no die. They share a stream, and only some rolls throw both, so each lane
//! keeps its own queue of draws.
//!
//! A draw is four bits. The d4 reads the upper two, and the yes/no die the top one.

use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask};
use crate::sim::kernel::streams::Streams;

const DRAWS_IN_A_WORD: u32 = 8;
/// The rolls that a word's draws are sure to last.
pub const ROLLS_PER_REFILL: usize = DRAWS_IN_A_WORD as usize / 2;

/// Up to 15 draws, the next in the lowest bit.
#[derive(Clone, Copy)]
pub struct Draws<I: Isa> {
    top_bits: Lanes<I>,
    second_bits: Lanes<I>,
    /// The bit above the last draw.
    end: Lanes<I>,
}

/// The lowest bit of each four, packed into four bits.
#[inline(always)]
fn every_fourth_bit<I: Isa>(bits: Lanes<I>) -> Lanes<I> {
    // The product has the four bits side by side at the top of its 16, with no carry among them.
    ((bits & 0x1111) * bits.all(0x1248)) >> 12 & 0xf
}

impl<I: Isa> Draws<I> {
    #[inline(always)]
    pub fn empty(one: Lanes<I>) -> Self {
        Self { top_bits: one.all(0), second_bits: one.all(0), end: one }
    }

    #[inline(always)]
    pub fn empty_idle(&mut self, live: Mask<I>) {
        (self.top_bits, self.second_bits) = (self.top_bits.only(live), self.second_bits.only(live));
        self.end = live.select(self.end, self.end.all(1));
    }

    /// Adds a word's draws to each queue that has fewer than that.
    #[inline(always)]
    pub fn refill(&mut self, streams: &mut Streams<I>) {
        let place = self.end & ((1 << DRAWS_IN_A_WORD) - 1);
        let [low, high] = streams.halves_where(place);
        for (queue, bit) in [(&mut self.top_bits, 3), (&mut self.second_bits, 2)] {
            let draws = every_fourth_bit(low >> bit) | every_fourth_bit(high >> bit) << 4;
            *queue = *queue | (draws * place);
        }
        self.end = self.end ^ place | place << DRAWS_IN_A_WORD;
    }

    /// What the d4 shows next, and where the yes/no die would then say yes.
    #[inline(always)]
    pub fn peek(&self) -> (Lanes<I>, Mask<I>) {
        let top = self.top_bits & 1;
        (top + top + (self.second_bits & 1) + 1, (self.top_bits & 2).equals(2))
    }

    /// Drops the d4's draw, and the next one too in the lanes that were `converting`.
    #[inline(always)]
    pub fn advance(&mut self, converting: Mask<I>) {
        for bits in [&mut self.top_bits, &mut self.second_bits, &mut self.end] {
            *bits = converting.select(*bits >> 2, *bits >> 1);
        }
    }
}
