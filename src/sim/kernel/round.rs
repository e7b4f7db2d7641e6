//! What a round of eight rolls reads and writes, in any kind of game.

use super::isa::Isa;
use super::lanes::{Lanes, Mask};
use super::streams::{Lot, ROUND, Streams};
use crate::game::Seat;
use crate::rng::ROLLS_PER_LOT;
use crate::sim::tally::GameRecord;

pub struct Round<I: Isa> {
    pub counts: Counts<I>,
    /// The seat that started each game.
    first: Lanes<I>,
    /// The round's rolls. Playing zeroes those that came after a game's end.
    pub rolls: [Lanes<I>; ROUND],
    pub lots: [Lot<I>; ROUND / ROLLS_PER_LOT as usize],
    pub dice: Streams<I>,
    pub choices: Streams<I>,
    /// Written only if `drama` is gathered.
    pub events: [Event<I>; ROUND],
    /// All 1. Hidden from the compiler, which else turns `min` and `exceeds` into slower forms.
    pub one: Lanes<I>,
}

impl<I: Isa> Round<I> {
    /// A round of idle lanes.
    #[inline(always)]
    pub fn new(token: I::Token) -> Self {
        let zero = Lanes::splat(token, 0);
        let event = Event {
            b_moves: zero.any(),
            had_choice: zero.any(),
            moves: zero,
            from: zero,
            to: zero,
            victim: zero,
            victim_goes_to: zero,
        };
        Self {
            counts: Counts {
                live: zero,
                rolls_left: zero,
                moves: zero,
                captures: zero,
                passes: zero,
            },
            first: zero,
            rolls: [zero; ROUND],
            lots: [Lot { high: zero, low: zero }; _],
            dice: Streams::new(token),
            choices: Streams::new(token),
            events: [event; ROUND],
            one: std::hint::black_box(zero.all(1)),
        }
    }

    /// Starts a game in a lane that has been reset.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, first: Seat) {
        self.counts.live.set(lane, 1);
        self.counts.passes.set(lane, first as u32);
        self.first.set(lane, first as u32);
    }

    #[inline(always)]
    pub fn results(&self, undecided: Mask<I>, max_rolls: u32) -> Results<I> {
        let Counts { rolls_left, moves, captures, passes, .. } = self.counts;
        Results {
            first: self.first,
            winner: undecided.select(passes.all(2), passes & 1),
            rolls: rolls_left.all(max_rolls) - rolls_left,
            moves,
            turns: passes + 1 - self.first,
            captures,
        }
    }
}

/// What came of a roll. The hand and the step off the board are the empty set of steps.
#[derive(Clone, Copy)]
pub struct Event<I: Isa> {
    pub b_moves: Mask<I>,
    pub had_choice: Mask<I>,
    /// 1 if a piece moved.
    pub moves: Lanes<I>,
    pub from: Lanes<I>,
    pub to: Lanes<I>,
    /// The step of the piece that was hit, on its own route.
    pub victim: Lanes<I>,
    /// The number of the step that it was sent back to.
    pub victim_goes_to: Lanes<I>,
}

/// Each lane's [`GameRecord`] so far.
#[derive(Clone, Copy)]
pub struct Counts<I: Isa> {
    /// 1 while the game goes on, then 0.
    pub live: Lanes<I>,
    rolls_left: Lanes<I>,
    moves: Lanes<I>,
    captures: Lanes<I>,
    /// How often the turn has passed, plus 1 if B started: odd when B is to move.
    passes: Lanes<I>,
}

impl<I: Isa> Counts<I> {
    /// All bits are set while the game goes on.
    #[inline(always)]
    pub fn playing(&self) -> Lanes<I> {
        self.live.all(0) - self.live
    }

    #[inline(always)]
    pub fn b_moves(&self) -> Mask<I> {
        (self.passes & 1).any()
    }

    /// Counts a roll. `pieces_left` is 0 where it won the game.
    #[inline(always)]
    pub fn add(
        &mut self,
        moves: Lanes<I>,
        captures: Lanes<I>,
        pieces_left: Lanes<I>,
        passes: Mask<I>,
    ) {
        self.rolls_left = self.rolls_left - self.live;
        self.moves = self.moves + moves;
        self.captures = self.captures + captures;
        self.live = self.live.min(self.rolls_left).min(pieces_left);
        self.passes = self.passes + self.live.only(passes);
    }

    #[inline(always)]
    pub fn reset_idle(&mut self, live: Mask<I>, max_rolls: u32) {
        self.rolls_left = live.select(self.rolls_left, self.live.all(max_rolls));
        (self.moves, self.captures) = (self.moves.only(live), self.captures.only(live));
    }
}

/// The records that the games would have if they all ended now.
pub struct Results<I: Isa> {
    first: Lanes<I>,
    /// The winner's seat, or 2 for none.
    winner: Lanes<I>,
    rolls: Lanes<I>,
    moves: Lanes<I>,
    turns: Lanes<I>,
    captures: Lanes<I>,
}

impl<I: Isa> Results<I> {
    #[inline(always)]
    pub fn record(&self, lane: usize) -> GameRecord {
        let winner = self.winner.get(lane);
        GameRecord {
            first: Seat::by_parity(self.first.get(lane).into()),
            winner: (winner < 2).then_some(Seat::by_parity(winner.into())),
            rolls: self.rolls.get(lane),
            moves: self.moves.get(lane),
            turns: self.turns.get(lane),
            captures: self.captures.get(lane),
            counters: None,
        }
    }
}
