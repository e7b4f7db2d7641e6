//! Eight rolls of a race game in every lane: the kernel's inner loop.

use super::RaceRules;
use super::board::{ANY_BOARD, ANY_RULES, Board, MIRRORED, PARALLEL, SHORT};
use super::choice::{ANY_AGENTS, Decision, GREEDY, RANDOM, RiskPlanes};
use super::ranked::Desk;
use super::stacks::Stacks;
use super::step::Positions;
use crate::rng::ROLLS_PER_LOT;
use crate::sim::kernel::Kernel;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, vectorized};
use crate::sim::kernel::roll::Roll;
use crate::sim::kernel::round::{Event, Round};
use crate::sim::kernel::seating::Batch;
use crate::sim::tally::{GameRecord, Tally};

/// A race game in each lane.
pub struct Races<'a, I: Isa> {
    kernel: &'a Kernel,
    board: &'a Board,
    start: Positions<I>,
    positions: Positions<I>,
    planes: RiskPlanes<I>,
    desk: Desk<'a, I>,
    inner_loop: fn(&mut Self, &mut Round<I>),
}

impl<'a, I: Isa> Batch<'a, I> for Races<'a, I> {
    type Rules = RaceRules;

    #[inline(always)]
    fn new(token: I::Token, kernel: &'a Kernel, rules: &'a RaceRules) -> Self {
        let usual = rules.usual_board.as_ref();
        let usual = usual.filter(|_| I::HAS_USUAL_LOOPS && kernel.drama.is_none());
        let (board, zero) = (usual.unwrap_or(&rules.board), Lanes::splat(token, 0));
        let start = Positions {
            mine: zero.all(board.lane(rules.start.mine.board)),
            theirs: zero.all(board.lane(rules.start.theirs.board)),
            my_hand: zero.all(rules.start.mine.hand.into()),
            their_hand: zero.all(rules.start.theirs.hand.into()),
            stacks: [
                Stacks::of(token, rules.start.mine, |steps| board.lane(steps)),
                Stacks::of(token, rules.start.theirs, |steps| board.lane(steps)),
            ],
        };
        let inner_loop = Self::loop_for(usual.map_or(ANY_BOARD, Board::shape), rules.style);
        let desk = vectorized::<I, _>(
            token,
            #[inline(always)]
            || Desk::new(token, kernel, board),
        );
        Self { kernel, board, start, positions: start, planes: [zero; 32], desk, inner_loop }
    }

    #[inline(always)]
    fn reset_idle(&mut self, live: Mask<I>) {
        self.positions.replace::<ANY_RULES>(self.board, !live, &self.start);
    }

    #[inline(always)]
    fn play(&mut self, round: &mut Round<I>) {
        round.dice.throw_round(&self.kernel.dice, &mut round.rolls);
        (self.inner_loop)(self, round);
    }

    #[inline(always)]
    fn undecided(&self) -> Mask<I> {
        self.positions.undecided(self.board)
    }

    #[inline(always)]
    fn writes_up(&self) -> bool {
        self.desk.judge.is_some()
    }

    #[inline(always)]
    fn write_up(&mut self, lane: usize, record: &mut GameRecord) {
        if let Some(judge) = &mut self.desk.judge {
            judge.write_up(lane, *record);
        }
    }

    fn drain(&mut self, tally: &mut Tally) {
        self.desk.judge.iter_mut().for_each(|judge| judge.sums.drain(tally));
    }
}

impl<I: Isa> Races<'_, I> {
    /// The loop that is compiled for a board and a style. The usual ones have their own, because
    /// without branches the whole state stays in registers.
    fn loop_for(shape: u8, style: u8) -> fn(&mut Self, &mut Round<I>) {
        if !I::HAS_USUAL_LOOPS {
            return Self::play_round::<ANY_RULES, ANY_AGENTS>;
        }
        match (shape, style) {
            (SHORT, RANDOM) => Self::play_round::<SHORT, RANDOM>,
            (SHORT, GREEDY) => Self::play_round::<SHORT, GREEDY>,
            (PARALLEL, RANDOM) => Self::play_round::<PARALLEL, RANDOM>,
            (PARALLEL, GREEDY) => Self::play_round::<PARALLEL, GREEDY>,
            (MIRRORED, RANDOM) => Self::play_round::<MIRRORED, RANDOM>,
            (MIRRORED, GREEDY) => Self::play_round::<MIRRORED, GREEDY>,
            (_, RANDOM) => Self::play_round::<ANY_BOARD, RANDOM>,
            (_, GREEDY) => Self::play_round::<ANY_BOARD, GREEDY>,
            _ => Self::play_round::<ANY_RULES, ANY_AGENTS>,
        }
    }

    fn play_round<const SHAPE: u8, const STYLE: u8>(&mut self, round: &mut Round<I>) {
        vectorized::<I, _>(
            round.one.token(),
            #[inline(always)]
            || self.play_inlined::<SHAPE, STYLE>(round),
        );
    }

    #[inline(always)]
    fn play_inlined<const SHAPE: u8, const STYLE: u8>(&mut self, round: &mut Round<I>) {
        let Self { kernel, board, mut positions, .. } = *self;
        let (mut counts, one) = (round.counts, round.one);
        for (pair, &(mut lot)) in round.lots.iter().enumerate() {
            for at in (0..ROLLS_PER_LOT as usize).map(|at| pair * ROLLS_PER_LOT as usize + at) {
                let (roll, playing, b_moves) =
                    (round.rolls[at], counts.playing(), counts.b_moves());
                let offer = positions.offer::<SHAPE>(board, Roll::new(roll), playing, one);
                round.rolls[at] = roll & playing;
                let decision = Decision { board, dice: &kernel.dice, positions, offer, b_moves };
                if let (ANY_AGENTS, Some(judge)) = (STYLE, &mut self.desk.judge) {
                    judge.before_choice(decision, playing);
                }
                let chosen = decision.choose::<STYLE>(
                    &kernel.players,
                    &mut lot,
                    &mut round.choices,
                    &mut self.planes,
                    #[inline(always)]
                    |asking| decision.rank_of_best(&kernel.players, asking, &mut self.desk),
                );
                if let (ANY_AGENTS, Some(judge)) = (STYLE, &mut self.desk.judge)
                    && judge.sums.values_choices()
                {
                    judge.after_choice(decision, chosen);
                }
                let moved = positions.make::<SHAPE>(board, &offer, chosen);
                if SHAPE >= ANY_BOARD && kernel.drama.is_some() {
                    round.events[at] = Event {
                        b_moves,
                        had_choice: offer.legal.count(one).exceeds(one),
                        moves: moved.moves,
                        from: moved.from,
                        to: moved.to,
                        victim: moved.victim,
                        victim_goes_to: moved.to_first_square,
                    };
                }
                let pieces_left = positions.left_to_win::<SHAPE>(board, 0);
                counts.add(moved.moves, moved.captures, pieces_left, moved.passes_turn);
                positions.pass_turn::<SHAPE>(board, moved.passes_turn);
            }
        }
        // This leaves the stacks alone where there are none, so they need not be copied.
        self.positions.replace::<SHAPE>(board, one.all(1).any(), &positions);
        round.counts = counts;
    }
}
