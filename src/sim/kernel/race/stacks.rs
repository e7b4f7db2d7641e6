//! Pieces that share a square.

use crate::game::position::Side;
use crate::rules::steps::Steps;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask};
use crate::sim::kernel::rows::DIGITS;

/// Where pieces may stack.
#[derive(Clone, Copy, Debug)]
pub struct Stacking {
    pub steps: u32,
    /// The most pieces on top of the first.
    pub most_on_top: u8,
}

/// For each step, the number of one side's pieces on top of the first. Set `d` holds the steps
/// whose number has the binary digit `d`.
#[derive(Clone, Copy)]
pub struct Stacks<I: Isa>(pub [Lanes<I>; DIGITS]);

impl<I: Isa> Stacks<I> {
    /// Those of `side` in every lane. `lane` lays a set of steps out for the lanes.
    #[inline(always)]
    pub fn of(token: I::Token, side: Side, lane: impl Fn(Steps) -> u32) -> Self {
        let mut stacks = Self([Lanes::splat(token, 0); DIGITS]);
        for step in side.on_top() {
            stacks.add(Lanes::splat(token, lane(Steps::only(step))));
        }
        stacks
    }

    /// The steps with two pieces or more.
    #[inline(always)]
    pub fn steps(&self) -> Lanes<I> {
        let [ones, twos, fours, eights] = self.0;
        ones | twos | fours | eights
    }

    /// The pieces that stand on others.
    #[inline(always)]
    pub fn count(&self) -> Lanes<I> {
        let mut count = self.0[0].all(0);
        for digit in self.0.iter().rev() {
            count = count + count + digit.count_ones();
        }
        count
    }

    /// The steps among `held` that have no room for another piece.
    #[inline(always)]
    pub fn full(&self, held: Lanes<I>, Stacking { steps, most_on_top }: Stacking) -> Lanes<I> {
        let mut has_room = held.all(0);
        for (place, &digit) in self.0.iter().enumerate() {
            has_room = has_room | digit ^ 0_u32.wrapping_sub(u32::from(most_on_top >> place & 1));
        }
        held & !(has_room & steps)
    }

    /// Puts a piece on top of each of `steps`.
    #[inline(always)]
    pub fn add(&mut self, steps: Lanes<I>) {
        let mut carry = steps;
        for digit in &mut self.0 {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// Takes a piece from each of `steps` that has a stack, and returns those steps.
    #[inline(always)]
    pub fn take(&mut self, steps: Lanes<I>) -> Lanes<I> {
        let taken = steps & self.steps();
        let mut borrow = taken;
        for digit in &mut self.0 {
            (*digit, borrow) = (*digit ^ borrow, !*digit & borrow);
        }
        taken
    }

    #[inline(always)]
    pub fn select(mask: Mask<I>, inside: &Self, outside: &Self) -> Self {
        let mut selected = *outside;
        for (digit, &inside) in selected.0.iter_mut().zip(&inside.0) {
            *digit = mask.select(inside, *digit);
        }
        selected
    }
}
