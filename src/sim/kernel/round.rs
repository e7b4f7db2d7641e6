//! Eight rolls in every lane: the kernel's inner loop.

use fearless_simd::Simd;

use super::Kernel;
use super::board::{ANY_BOARD, Board, MIRRORED, PARALLEL, SHORT};
use super::choice::{ANY_AGENTS, Decision, GREEDY, RANDOM, RiskPlanes};
use super::lanes::{Isa, Lanes};
use super::roll::Roll;
use super::step::Positions;
use super::streams::{Lot, ROUND, Streams};
use crate::game::Seat;
use crate::game::position::Position;
use crate::rng::ROLLS_PER_LOT;
use crate::sim::tally::GameRecord;

/// The state and counts of each lane's game.
#[derive(Clone, Copy)]
pub struct Games<I: Isa> {
    pub positions: Positions<I>,
    /// 1 while the game goes on, then 0.
    pub live: Lanes<I>,
    rolls_left: Lanes<I>,
    moves: Lanes<I>,
    captures: Lanes<I>,
    /// How often the turn has passed, plus 1 if B started: odd when B is to move.
    passes: Lanes<I>,
}

/// All that a round reads and writes.
pub struct Round<I: Isa> {
    pub games: Games<I>,
    /// The round's rolls. Playing zeroes those that came after a game's end.
    pub rolls: [Lanes<I>; ROUND],
    pub lots: [Lot<I>; ROUND / ROLLS_PER_LOT as usize],
    pub choices: Streams<I>,
    one: Lanes<I>,
    planes: RiskPlanes<I>,
}

impl<I: Isa> Round<I> {
    /// Idle lanes that all hold `start`.
    #[inline(always)]
    pub fn new(simd: I::Simd, board: &Board, start: &Position) -> Self {
        let zero = Lanes::splat(simd, 0);
        let positions = Positions {
            mine: zero.all(board.lane(start.mine.board)),
            theirs: zero.all(board.lane(start.theirs.board)),
            my_hand: zero.all(start.mine.hand.into()),
            their_hand: zero.all(start.theirs.hand.into()),
        };
        let games = Games {
            positions,
            live: zero,
            rolls_left: zero,
            moves: zero,
            captures: zero,
            passes: zero,
        };
        Self {
            games,
            rolls: [zero; ROUND],
            lots: [Lot { high: zero, low: zero }; _],
            choices: Streams::new(simd),
            one: zero.all(1),
            planes: [zero; 32],
        }
    }

    /// The loop that is compiled for this board and these agents. The usual ones have their own,
    /// because without branches the whole state stays in registers.
    pub fn player(kernel: &Kernel) -> fn(&mut Self, I::Simd, &Kernel) {
        match (kernel.board.shape(), kernel.players.style(&kernel.board)) {
            _ if I::PARTS == 1 => Self::play::<ANY_BOARD, ANY_AGENTS>,
            (SHORT, RANDOM) => Self::play::<SHORT, RANDOM>,
            (SHORT, GREEDY) => Self::play::<SHORT, GREEDY>,
            (PARALLEL, RANDOM) => Self::play::<PARALLEL, RANDOM>,
            (PARALLEL, GREEDY) => Self::play::<PARALLEL, GREEDY>,
            (MIRRORED, RANDOM) => Self::play::<MIRRORED, RANDOM>,
            (MIRRORED, GREEDY) => Self::play::<MIRRORED, GREEDY>,
            _ => Self::play::<ANY_BOARD, ANY_AGENTS>,
        }
    }

    fn play<const SHAPE: u8, const STYLE: u8>(&mut self, simd: I::Simd, kernel: &Kernel) {
        simd.vectorize(
            #[inline(always)]
            || self.play_inlined::<SHAPE, STYLE>(kernel),
        );
    }

    #[inline(always)]
    fn play_inlined<const SHAPE: u8, const STYLE: u8>(&mut self, kernel: &Kernel) {
        // A vector in memory aligns the stack. Otherwise a spilled one can straddle two pages, which
        // costs a fifth of the speed.
        std::hint::black_box(&{ self.one });
        let (board, mut games, one) = (&kernel.board, self.games, self.one);
        for (rolls, &(mut lot)) in
            self.rolls.chunks_exact_mut(ROLLS_PER_LOT as usize).zip(&self.lots)
        {
            for roll in rolls {
                let playing = one.all(0) - games.live;
                let offer = games.positions.offer::<SHAPE>(board, Roll::new(*roll), playing, one);
                *roll = *roll & playing;
                let b_moves = (games.passes & 1).any();
                let decision = Decision {
                    board,
                    dice: &kernel.dice,
                    positions: games.positions,
                    offer,
                    b_moves,
                };
                let chosen = decision.choose::<STYLE>(
                    &kernel.players,
                    &mut lot,
                    &mut self.choices,
                    &mut self.planes,
                );
                let moved = games.positions.make::<SHAPE>(board, &offer, chosen);

                games.rolls_left = games.rolls_left - games.live;
                games.moves = games.moves + moved.moves;
                games.captures = games.captures + moved.captures;
                games.live = games
                    .live
                    .min(games.rolls_left)
                    .min(games.positions.mine | games.positions.my_hand);
                games.passes = games.passes + games.live.only(moved.passes_turn);
                games.positions.pass_turn(moved.passes_turn);
            }
        }
        self.games = games;
    }
}

impl<I: Isa> Games<I> {
    /// Puts `fresh` into the lanes that are not live.
    #[inline(always)]
    pub fn reset_idle(&mut self, fresh: &Positions<I>, max_rolls: u32) {
        let (live, now) = (self.live.any(), self.positions);
        self.positions = Positions {
            mine: live.select(now.mine, fresh.mine),
            theirs: live.select(now.theirs, fresh.theirs),
            my_hand: live.select(now.my_hand, fresh.my_hand),
            their_hand: live.select(now.their_hand, fresh.their_hand),
        };
        self.rolls_left = live.select(self.rolls_left, self.live.all(max_rolls));
        (self.moves, self.captures) = (self.moves.only(live), self.captures.only(live));
    }

    /// Starts a game in a lane that has been reset.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, first: Seat) {
        self.live.set(lane, 1);
        self.passes.set(lane, first as u32);
    }

    #[inline(always)]
    pub fn record(&self, lane: usize, first: Seat, won: bool, max_rolls: u32) -> GameRecord {
        let passes = self.passes.get(lane);
        GameRecord {
            first,
            winner: won.then_some(Seat::by_parity(passes.into())),
            rolls: max_rolls - self.rolls_left.get(lane),
            moves: self.moves.get(lane),
            turns: passes + 1 - first as u32,
            captures: self.captures.get(lane),
        }
    }
}
