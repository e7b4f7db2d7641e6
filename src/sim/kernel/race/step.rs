//! One roll in every lane: the vector twin of `game/race.rs`.

use super::board::{ANY_BOARD, ANY_RULES, Board, PARALLEL, SHORT};
use super::stacks::Stacks;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, selectable};
use crate::sim::kernel::roll::Roll;

/// The vectors in [`Positions::table_key`].
pub const TABLE_KEY: usize = 3;

/// A position in each lane, as its mover sees it.
#[derive(Clone, Copy)]
pub struct Positions<I: Isa> {
    pub mine: Lanes<I>,
    pub theirs: Lanes<I>,
    pub my_hand: Lanes<I>,
    pub their_hand: Lanes<I>,
    /// The mover's and the opponent's. They stay empty unless the rules have stacks.
    pub stacks: [Stacks<I>; 2],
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
        mut playing: Lanes<I>,
        one: Lanes<I>,
    ) -> Offer<I> {
        let prey = board.opposing.of::<SHAPE, I>(self.theirs);
        let (mut guarded, none) = (prey & board.sanctuaries, one.all(0));
        if SHAPE == SHORT {
            let sources = self.mine | (none - self.my_hand) & board.hand;
            let open = !(self.mine | guarded) & (board.on_board | board.on_board >> 1);
            // The hand is no open step, so a roll of 0 offers no entry either.
            let legal = Moves { from: sources & playing & roll.behind(open), entry: none };
            return Offer { roll, legal, one, prey, hopped: none };
        }
        let mut own =
            if SHAPE >= ANY_BOARD { board.own.of::<SHAPE, I>(self.mine) } else { self.mine };
        if let Some(stacking) = board.stacking::<SHAPE>() {
            own = self.stacks[0].full(own, stacking);
            guarded = guarded | board.opposing.of::<SHAPE, I>(self.stacks[1].steps());
            // A piece with room beside it is not in its own way.
            playing = playing.unless(roll.value.equals(0));
        }
        // The steps that cannot be aimed at: for what stands there, and for what a hop would meet.
        let (mut closed, mut hopped) = ([own | guarded, none], none);
        let mut blocked = [roll.behind(closed[0]), none];
        let mut entry = roll.entry;
        if SHAPE >= ANY_BOARD {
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
        if SHAPE >= ANY_BOARD && board.hop {
            to = to & !offer.hopped | (to & offer.hopped) >> 1;
        }
        let mut emptied = from;
        if board.stacking::<SHAPE>().is_some() {
            emptied = from ^ self.stacks[0].take(from);
            self.stacks[0].add(to & self.mine);
        }
        self.mine = self.mine & !emptied | to & board.on_board;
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
        if let (ANY_BOARD.., Some([their_steps, my_steps])) = (SHAPE, board.first_square) {
            let full = match board.stacking::<SHAPE>() {
                Some(stacking) => self.stacks[1].full(self.theirs, stacking),
                None => self.theirs,
            };
            to_hand = captures.min(full & their_steps | self.mine & my_steps);
            let arrives = (captures - to_hand) << (I::BITS - 1);
            if board.stacking::<SHAPE>().is_some() {
                self.stacks[1].add(arrives & self.theirs);
            }
            self.theirs = self.theirs | arrives;
        }
        self.their_hand = self.their_hand + to_hand;

        let mut again = to & (offer.prey & board.capture_again | board.roll_again);
        if SHAPE >= ANY_BOARD {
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

    /// The pieces that the mover (side 0) or the opponent has not borne off.
    #[inline(always)]
    pub fn in_play<const SHAPE: u8>(&self, board: &Board, side: usize) -> Lanes<I> {
        let (steps, hand) = self.sides()[side];
        let counted = steps.count_ones() + hand;
        if board.stacking::<SHAPE>().is_some() {
            counted + self.stacks[side].count()
        } else {
            counted
        }
    }

    /// Each side's steps and hand.
    #[inline(always)]
    pub fn sides(&self) -> [(Lanes<I>, Lanes<I>); 2] {
        [(self.mine, self.my_hand), (self.theirs, self.their_hand)]
    }

    /// The positions as a [`Finder`](crate::solve::Finder) takes them.
    #[inline(always)]
    pub fn table_key(&self) -> [Lanes<I>; TABLE_KEY] {
        [self.theirs.reverse_bits(), self.mine.reverse_bits(), self.their_hand << 4 | self.my_hand]
    }

    /// 0 where a side has won.
    #[inline(always)]
    pub fn left_to_win<const SHAPE: u8>(&self, board: &Board, side: usize) -> Lanes<I> {
        if SHAPE >= ANY_BOARD && board.left_at_win > 0 {
            return self
                .in_play::<SHAPE>(board, side)
                .saturating_sub(self.mine.all(board.left_at_win));
        }
        let (steps, hand) = self.sides()[side];
        steps | hand
    }

    /// The lanes in which nobody has won.
    #[inline(always)]
    pub fn undecided(&self, board: &Board) -> Mask<I> {
        self.left_to_win::<ANY_RULES>(board, 0).min(self.left_to_win::<ANY_RULES>(board, 1)).any()
    }

    #[inline(always)]
    pub fn pass_turn<const SHAPE: u8>(&mut self, board: &Board, passing: Mask<I>) {
        let Self { mine, theirs, my_hand, their_hand, stacks: [own, other] } = *self;
        let stacks = [other, own];
        let passed =
            Self { mine: theirs, theirs: mine, my_hand: their_hand, their_hand: my_hand, stacks };
        self.replace::<SHAPE>(board, passing, &passed);
    }

    /// Takes the positions of `other` in the lanes of `mask`.
    #[inline(always)]
    pub fn replace<const SHAPE: u8>(&mut self, board: &Board, mask: Mask<I>, other: &Self) {
        self.mine = mask.select(other.mine, self.mine);
        self.theirs = mask.select(other.theirs, self.theirs);
        self.my_hand = mask.select(other.my_hand, self.my_hand);
        self.their_hand = mask.select(other.their_hand, self.their_hand);
        if board.stacking::<SHAPE>().is_some() {
            for (own, other) in self.stacks.iter_mut().zip(&other.stacks) {
                *own = Stacks::select(mask, other, own);
            }
        }
    }
}
