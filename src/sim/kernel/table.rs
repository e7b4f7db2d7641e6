//! The games in the lanes: seating new ones, playing rounds, and writing up those that ended.

use super::Kernel;
use super::board::to_lane;
use super::choice::{Decision, RiskPlanes};
use super::lanes::{Isa, Lanes, MAX_LANES};
use super::step::Positions;
use super::streams::{ROUND, RollCounts, Streams};
use crate::error::Result;
use crate::game::Seat;
use crate::game::position::Position;
use crate::interrupt;
use crate::sim::tally::GameRecord;

/// A game that waits for a lane.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub dice: [u32; 4],
    pub choices: [u32; 4],
    pub first: Seat,
}

/// The state and counts of each lane's game.
#[derive(Clone, Copy)]
struct Games<I: Isa> {
    positions: Positions<I>,
    /// All ones while the game goes on, then zero.
    live: Lanes<I>,
    rolls: Lanes<I>,
    moves: Lanes<I>,
    captures: Lanes<I>,
    /// How often the turn has passed, plus 1 if B started: odd when B is to move.
    passes: Lanes<I>,
}

impl<I: Isa> Games<I> {
    #[inline(always)]
    fn new(simd: I::Simd, start: &Position) -> Self {
        let zero = Lanes::splat(simd, 0);
        let positions = Positions {
            mine: zero.all(to_lane(start.mine.board, I::BITS)),
            theirs: zero.all(to_lane(start.theirs.board, I::BITS)),
            my_hand: zero.all(start.mine.hand.into()),
            their_hand: zero.all(start.theirs.hand.into()),
        };
        Self { positions, live: zero, rolls: zero, moves: zero, captures: zero, passes: zero }
    }

    /// Puts `fresh` into the lanes that are not live.
    #[inline(always)]
    fn reset_idle(&mut self, fresh: &Positions<I>) {
        let (live, now) = (self.live.any(), self.positions);
        self.positions = Positions {
            mine: live.select(now.mine, fresh.mine),
            theirs: live.select(now.theirs, fresh.theirs),
            my_hand: live.select(now.my_hand, fresh.my_hand),
            their_hand: live.select(now.their_hand, fresh.their_hand),
        };
        for count in [&mut self.rolls, &mut self.moves, &mut self.captures] {
            *count = *count & self.live;
        }
    }

    /// Plays `rolls` in the live lanes, and zeroes those that came after a game's end.
    #[inline(always)]
    fn play_round(
        &mut self,
        kernel: &Kernel,
        rolls: &mut [Lanes<I>; ROUND],
        choices: &mut Streams<I>,
        planes: &mut RiskPlanes<I>,
    ) {
        let board = &kernel.board;
        // A copy can stay in registers; `self` cannot, since single lanes of it are read.
        let mut games = *self;
        for roll in rolls {
            *roll = *roll & games.live;
            let offer = games.positions.offer(board, *roll);
            let b_moves = (games.passes & 1).any();
            let decision =
                Decision { board, dice: &kernel.dice, positions: games.positions, offer, b_moves };
            let moved = games.positions.make(
                board,
                &offer,
                decision.choose(&kernel.players, choices, planes),
            );

            games.rolls = games.rolls - games.live;
            games.moves = games.moves.counting(moved.any);
            games.captures = games.captures.counting(moved.captured);
            let goes_on =
                games.positions.undecided() & games.rolls.below(roll.all(kernel.max_rolls));
            games.live = games.live.only(goes_on);
            let passing = moved.passes_turn & games.live.any();
            games.passes = games.passes.counting(passing);
            games.positions.pass_turn(passing);
        }
        *self = games;
    }

    #[inline(always)]
    fn record(&self, lane: usize, first: Seat, won: bool) -> GameRecord {
        let passes = self.passes.get(lane);
        GameRecord {
            first,
            winner: won.then_some(Seat::BOTH[passes as usize % 2]),
            rolls: self.rolls.get(lane),
            moves: self.moves.get(lane),
            turns: passes + 1 - first as u32,
            captures: self.captures.get(lane),
        }
    }
}

/// The lanes in a set, lowest first.
#[inline(always)]
fn lanes_in(set: u64) -> impl Iterator<Item = usize> {
    crate::rules::route::steps_in(set).map(usize::from)
}

/// Plays each ticket's game from `start`, into the record with the same index. Zeros are not counted.
#[inline(always)]
pub fn play<I: Isa>(
    simd: I::Simd,
    kernel: &Kernel,
    start: &Position,
    tickets: &[Ticket],
    records: &mut [GameRecord],
    counts: &mut RollCounts,
) -> Result<()> {
    let mut games = Games::<I>::new(simd, start);
    let fresh = games.positions;
    let (mut dice, mut choices) = (Streams::<I>::new(simd), Streams::<I>::new(simd));
    let (mut rolls, mut planes) = ([games.live; ROUND], [games.live; 32]);
    let (mut ticket_in, mut waiting) = ([0; MAX_LANES], tickets.iter().enumerate());
    let (mut busy, mut ended) = (0_u64, u64::MAX >> (MAX_LANES - I::LANES));
    loop {
        games.reset_idle(&fresh);
        for (lane, (index, ticket)) in lanes_in(ended).zip(&mut waiting) {
            ticket_in[lane] = index;
            busy |= 1 << lane;
            dice.seed(lane, ticket.dice);
            choices.seed(lane, ticket.choices);
            games.live.set(lane, u32::MAX);
            games.passes.set(lane, ticket.first as u32);
        }
        if busy == 0 {
            return Ok(());
        }
        interrupt::check()?;

        dice.throw_round(&kernel.dice, &mut rolls);
        games.play_round(kernel, &mut rolls, &mut choices, &mut planes);
        kernel.dice.count_in_lanes(&rolls, counts);

        ended = busy & games.live.equals(0).bits();
        busy &= !ended;
        let undecided = games.positions.undecided().bits();
        for lane in lanes_in(ended) {
            let index = ticket_in[lane];
            records[index] = games.record(lane, tickets[index].first, undecided >> lane & 1 == 0);
        }
    }
}
