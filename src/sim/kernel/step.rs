//! One roll in every lane: the vector twin of `game/race.rs`.

use super::board::{ANY_BOARD, Board, PARALLEL, SHORT};
use super::lanes::{Isa, Lanes, Mask};
use super::roll::Roll;

/// A position in each lane, as its mover sees it.
#[derive(Clone, Copy)]
pub struct Positions<I: Isa> {
    pub mine: Lanes<I>,
    pub theirs: Lanes<I>,
    pub my_hand: Lanes<I>,
    pub their_hand: Lanes<I>,
}

/// A set of moves in each lane. So that 16 steps fit 16 bits, the hand has no bit of its own, except
/// on a [`SHORT`] board; there `entry` is always empty, and compiles to nothing.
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
}

/// What a roll offers.
#[derive(Clone, Copy)]
pub struct Offer<I: Isa> {
    pub roll: Roll<I>,
    pub legal: Moves<I>,
    /// All 1. Hidden from the compiler, which else turns `min` and `exceeds` into slower forms.
    pub one: Lanes<I>,
    /// The mover's steps on which an opposing piece stands.
    pub prey: Lanes<I>,
}

/// What a move did.
pub struct Moved<I: Isa> {
    pub moves: Lanes<I>,
    pub captures: Lanes<I>,
    pub passes_turn: Mask<I>,
}

impl<I: Isa> Positions<I> {
    /// The moves in the lanes where `playing` is all ones. A roll of 0 offers none: every piece is
    /// in its own way, and the entry falls off the lane.
    #[inline(always)]
    pub fn offer<const SHAPE: u8>(
        &self,
        board: &Board,
        roll: Roll<I>,
        playing: Lanes<I>,
        one: Lanes<I>,
    ) -> Offer<I> {
        let prey = board.opposing.of::<SHAPE, I>(self.theirs);
        let sources = if SHAPE == SHORT {
            self.mine | (one.all(0) - self.my_hand) & board.hand
        } else {
            self.mine
        };
        let own = if SHAPE == ANY_BOARD { board.own.of::<SHAPE, I>(sources) } else { sources };
        let closed = own | prey & board.sanctuaries;
        let mut blocked = roll.behind(closed);
        if SHAPE == ANY_BOARD {
            for &(value, steps) in &board.returns {
                blocked = roll.value.equals(value).select(blocked & !steps, blocked);
            }
        }
        let fits = roll.behind(one.all(board.on_board)) >> 1 | board.always_fit;
        let entry = if SHAPE == SHORT {
            one.all(0)
        } else {
            (roll.entry & playing & !closed).only(self.my_hand.any())
        };
        let legal = Moves { from: sources & (fits & playing) & !blocked, entry };
        Offer { roll, legal, one, prey }
    }

    /// Makes the most advanced of `moves`, if there is any.
    #[inline(always)]
    pub fn make<const SHAPE: u8>(
        &mut self,
        board: &Board,
        offer: &Offer<I>,
        moves: Moves<I>,
    ) -> Moved<I> {
        let (from, entry) = (moves.from.lowest_bit(), moves.entry.only(moves.from.equals(0)));
        let to = offer.roll.ahead_of(from) | entry;
        self.mine = self.mine & !from | to & board.on_board;
        self.my_hand = self.my_hand
            - if SHAPE == SHORT { from >> (I::BITS - 1) } else { entry.min(offer.one) };

        let hit = to & offer.prey;
        let captures = hit.min(offer.one);
        let victim = if matches!(SHAPE, SHORT | PARALLEL) {
            hit
        } else {
            board.opposing.of::<SHAPE, I>(hit)
        };
        self.theirs = self.theirs & !victim;
        let mut to_hand = captures;
        if let (ANY_BOARD, Some([their_steps, my_steps])) = (SHAPE, board.first_square) {
            to_hand = captures.min(self.theirs & their_steps | self.mine & my_steps);
            self.theirs = self.theirs | (captures - to_hand) << (I::BITS - 1);
        }
        self.their_hand = self.their_hand + to_hand;

        let again = to & (offer.prey & board.capture_again | board.roll_again);
        Moved { moves: (from | entry).min(offer.one), captures, passes_turn: again.equals(0) }
    }

    /// The lanes in which nobody has won.
    #[inline(always)]
    pub fn undecided(&self) -> Mask<I> {
        (self.mine | self.my_hand).min(self.theirs | self.their_hand).any()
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
