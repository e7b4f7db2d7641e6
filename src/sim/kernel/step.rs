//! One roll in every lane: the vector twin of `game/race.rs`.

use super::board::Board;
use super::lanes::{Isa, Lanes, Mask};

/// A position in each lane, as its mover sees it.
#[derive(Clone, Copy)]
pub struct Positions<I: Isa> {
    pub mine: Lanes<I>,
    pub theirs: Lanes<I>,
    pub my_hand: Lanes<I>,
    pub their_hand: Lanes<I>,
}

/// A set of moves in each lane. The hand has no bit of its own, so that 16 steps fit 16 bits.
#[derive(Clone, Copy)]
pub struct Moves<I: Isa> {
    /// The steps that moves on the board start from.
    pub from: Lanes<I>,
    /// The step that the move from the hand lands on, if that move is in the set.
    pub entry: Lanes<I>,
}

impl<I: Isa> Moves<I> {
    #[inline(always)]
    pub fn select(mask: Mask<I>, inside: Self, outside: Self) -> Self {
        Self {
            from: mask.select(inside.from, outside.from),
            entry: mask.select(inside.entry, outside.entry),
        }
    }

    #[inline(always)]
    pub fn count(self) -> Lanes<I> {
        self.from.count_ones().counting(self.entry.any())
    }
}

/// What a roll offers.
#[derive(Clone, Copy)]
pub struct Offer<I: Isa> {
    pub roll: Lanes<I>,
    pub legal: Moves<I>,
    /// The mover's steps on which an opposing piece stands.
    pub prey: Lanes<I>,
}

/// What a move did.
pub struct Moved<I: Isa> {
    pub any: Mask<I>,
    pub captured: Mask<I>,
    pub passes_turn: Mask<I>,
}

impl<I: Isa> Positions<I> {
    /// A roll of 0 offers nothing: every piece is in its own way, and the entry falls off the lane.
    #[inline(always)]
    pub fn offer(&self, board: &Board, roll: Lanes<I>) -> Offer<I> {
        let prey = board.opposing.of(self.theirs);
        let closed = board.own.of(self.mine) | prey & board.sanctuaries;
        let mut blocked = closed << roll;
        for &(value, steps) in &board.returns {
            blocked = roll.equals(value).select(blocked & !steps, blocked);
        }
        let fits = (roll.all(board.on_board) << roll) >> 1 | board.always_fit;
        let entry = (roll.all(board.first_step) >> roll) << 1;
        let legal = Moves {
            from: self.mine & fits & !blocked,
            entry: (entry & !closed).only(self.my_hand.any()),
        };
        Offer { roll, legal, prey }
    }

    /// Makes the most advanced of `moves`, if there is any.
    #[inline(always)]
    pub fn make(&mut self, board: &Board, offer: &Offer<I>, moves: Moves<I>) -> Moved<I> {
        let (from, from_hand) = (moves.from.lowest_bit(), moves.from.equals(0));
        let entry = moves.entry.only(from_hand);
        let to = from >> offer.roll & board.on_board | entry;
        self.mine = self.mine ^ from ^ to;
        self.my_hand = entry.any().select(self.my_hand - 1, self.my_hand);

        let captured = (to & offer.prey).any();
        self.theirs = self.theirs & !board.opposing.of(to);
        let mut to_hand = captured;
        if let Some([their_steps, my_steps]) = board.first_square {
            let is_free = (self.theirs & their_steps | self.mine & my_steps).equals(0);
            self.theirs = (captured & is_free).select(self.theirs | board.first_step, self.theirs);
            to_hand = captured & !is_free;
        }
        self.their_hand = self.their_hand.counting(to_hand);

        let capture_again = if board.capture_rolls_again { u32::MAX } else { 0 };
        let again = to & (offer.prey & capture_again | board.roll_again);
        Moved { any: (from | entry).any(), captured, passes_turn: again.equals(0) }
    }

    /// The lanes whose mover has not won.
    #[inline(always)]
    pub fn undecided(&self) -> Mask<I> {
        (self.mine | self.my_hand).any()
    }

    #[inline(always)]
    pub fn pass_turn(&mut self, passing: Mask<I>) {
        *self = Self {
            mine: passing.select(self.theirs, self.mine),
            theirs: passing.select(self.mine, self.theirs),
            my_hand: passing.select(self.their_hand, self.my_hand),
            their_hand: passing.select(self.my_hand, self.their_hand),
        };
    }
}
