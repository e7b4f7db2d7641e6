//! A roll in each lane, as the shifts that it makes.

use super::isa::Isa;
use super::lanes::Lanes;

#[derive(Clone, Copy)]
pub struct Roll<I: Isa> {
    pub value: Lanes<I>,
    /// Two to the power of the roll.
    pub stride: Lanes<I>,
    /// The step that a piece from the hand lands on: the top bit for a 1, and none for a 0.
    pub entry: Lanes<I>,
}

impl<I: Isa> Roll<I> {
    /// Few machines can shift each 16-bit lane by its own amount, but all can multiply.
    const MULTIPLIES: bool = I::BITS == 16 && !I::IS_AVX512;

    /// `value` is less than the bits of a lane.
    #[inline(always)]
    pub fn new(value: Lanes<I>) -> Self {
        if !Self::MULTIPLIES {
            // It is in range anyway; saying so spares a check on each shift.
            let value = value & (I::BITS - 1);
            let (stride, last) = (value.all(1) << value, value.all(1 << (I::BITS - 1)) >> value);
            return Self { value, stride, entry: last << 1 };
        }
        // The low byte of a lane looks the roll up, and the high byte the roll eight away.
        let places = (value * value.all(0x0101)) ^ value.all(8 << 8);
        let stride = places.look_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let last = places.look_up([0, 0, 0, 0, 0, 0, 0, 0, 128, 64, 32, 16, 8, 4, 2, 1]);
        Self { value, stride, entry: last << 1 }
    }

    /// The steps that this roll takes `steps` to. It must not be 0, unless there are none.
    #[inline(always)]
    pub fn ahead_of(&self, steps: Lanes<I>) -> Lanes<I> {
        if Self::MULTIPLIES { steps.high_product(self.entry) } else { steps >> self.value }
    }

    /// The steps from which this roll reaches `steps`.
    #[inline(always)]
    pub fn behind(&self, steps: Lanes<I>) -> Lanes<I> {
        steps * self.stride
    }
}

/// The length of a move, or 0 where `moves` is 0 and not 1. The hand and the step off the board
/// are the empty set.
#[inline(always)]
pub fn steps_gained<I: Isa>(
    from: Lanes<I>,
    to: Lanes<I>,
    moves: Lanes<I>,
    on_board: u32,
) -> Lanes<I> {
    let bears_off = moves.only(to.equals(0));
    ((from - to - bears_off) & on_board).count_ones() + bears_off
}
