//! One roll in every lane: the vector twin of `game/race.rs`.

use super::board::{ANY_BOARD, Board, PARALLEL, SHORT};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, selectable};
use crate::sim::kernel::roll::Roll;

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
    /// The step that the move from the hand aims at, if that move is in the set.
    pub entry: Lanes<I>,
}

selectable!(Positions: mine, theirs, my_hand, their_hand);
selectable!(Moves: from, entry);

impl<I: Isa> Moves<I> {
    #[inline(always)]
    pub fn count(&self, one: Lanes<I>) -> Lanes<I> {
        self.from.count_ones() + self.entry.min(one)
    }

    #[inline(always)]
    pub fn others(&self) -> Self {
        Self { from: !self.from, entry: !self.entry }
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
    /// The steps from which a move that aims there goes one further.
    pub hopped: Lanes<I>,
}

/// What a move did.
pub struct Moved<I: Isa> {
    /// The steps that it left and landed on. The hand and the step off the board are empty.
    pub from: Lanes<I>,
    pub to: Lanes<I>,
    /// The step of the piece that it hit, on that piece's own route.
    pub victim: Lanes<I>,
    /// 1 where the victim went to its first square.
    pub to_first_square: Lanes<I>,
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
        let (guarded, none) = (prey & board.sanctuaries, one.all(0));
        if SHAPE == SHORT {
            let sources = self.mine | (none - self.my_hand) & board.hand;
            let open = !(self.mine | guarded) & (board.on_board | board.on_board >> 1);
            // The hand is no open step, so a roll of 0 offers no entry either.
            let legal = Moves { from: sources & playing & roll.behind(open), entry: none };
            return Offer { roll, legal, one, prey, hopped: none };
        }
        let own = if SHAPE == ANY_BOARD { board.own.of::<SHAPE, I>(self.mine) } else { self.mine };
        // The steps that cannot be aimed at: for what stands there, and for what a hop would meet.
        let (mut closed, mut hopped) = ([own | guarded, none], none);
        let mut blocked = [roll.behind(closed[0]), none];
        let mut entry = roll.entry;
        if SHAPE == ANY_BOARD {
            if board.hop {
                (closed, hopped) = ([own, guarded & closed[0] << 1], guarded);
                blocked = [roll.behind(closed[0]), roll.behind(closed[1])];
            }
            for &(value, [direct, by_hop]) in &board.returns {
                let rolled = roll.value.equals(value).ones();
                blocked = [blocked[0] & !(rolled & direct), blocked[1] & !(rolled & by_hop)];
            }
            if let Some(rolls) = board.enter_on {
                entry = match board.enter_at {
                    Some(step) => one.all(step),
                    None => entry,
                }
                .unless((roll.stride & rolls).equals(0));
            }
        }
        let fits = roll.behind(one.all(board.on_board)) >> 1 | board.always_fit;
        let legal = Moves {
            from: self.mine & (fits & playing) & !(blocked[0] | blocked[1]),
            entry: (entry & playing & !(closed[0] | closed[1])).unless(self.my_hand.equals(0)),
        };
        Offer { roll, legal, one, prey, hopped }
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
        let mut to = offer.roll.ahead_of(from) | entry;
        if SHAPE == ANY_BOARD && board.hop {
            to = to & !offer.hopped | (to & offer.hopped) >> 1;
        }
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
        let before = self.theirs;
        self.theirs = before & !victim;
        let mut to_hand = captures;
        if let (ANY_BOARD, Some([their_steps, my_steps])) = (SHAPE, board.first_square) {
            to_hand = captures.min(self.theirs & their_steps | self.mine & my_steps);
            self.theirs = self.theirs | (captures - to_hand) << (I::BITS - 1);
        }
        self.their_hand = self.their_hand + to_hand;

        let mut again = to & (offer.prey & board.capture_again | board.roll_again);
        if SHAPE == ANY_BOARD {
            again = again | offer.roll.stride & board.again_on;
        }
        Moved {
            from,
            to: to & board.on_board,
            victim: victim & before,
            to_first_square: captures - to_hand,
            moves: (from | entry).min(offer.one),
            captures,
            passes_turn: again.equals(0),
        }
    }

    /// 0 where the mover has won.
    #[inline(always)]
    pub fn left_to_win<const SHAPE: u8>(&self, board: &Board) -> Lanes<I> {
        if SHAPE == ANY_BOARD && board.left_at_win > 0 {
            (self.mine.count_ones() + self.my_hand).saturating_sub(self.mine.all(board.left_at_win))
        } else {
            self.mine | self.my_hand
        }
    }

    /// The lanes in which nobody has won.
    #[inline(always)]
    pub fn undecided(&self, board: &Board) -> Mask<I> {
        let passed = Self { mine: self.theirs, my_hand: self.their_hand, ..*self };
        self.left_to_win::<ANY_BOARD>(board).min(passed.left_to_win::<ANY_BOARD>(board)).any()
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
