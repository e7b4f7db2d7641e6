//! The vector twin of `sim/judge.rs`. The lanes score the moves, and the sums are the plain engine's.

use std::mem::take;
use std::ops::Range;

use super::appraisal::{Appraisal, Best};
use super::board::ANY_RULES;
use super::choice::Decision;
use super::step::Moves;
use crate::game::Seat;
use crate::sim::judge::{Course, JudgeSums};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, MAX_LANES, Mask, lanes_in, vectorized};
use crate::sim::kernel::roll::Roll;
use crate::sim::kernel::valuer::Valuer;
use crate::sim::tally::GameRecord;

/// The moves that one roll offers.
struct Offered<I: Isa> {
    /// The lanes that really threw it.
    thrown: Mask<I>,
    moves: Range<usize>,
}

/// The errors and luck of each lane's game.
pub struct LaneJudge<'a, I: Isa> {
    /// The rank of the best move for the roll in hand, where there is a choice.
    pub ranks: Lanes<I>,
    pub sums: JudgeSums,
    courses: [Course; MAX_LANES],
    appraisal: Appraisal<'a, I>,
    /// For each outcome of the dice, or only for the roll in hand if that is all that counts.
    offers: Vec<Offered<I>>,
    bests: Vec<Best<I>>,
}

#[inline(always)]
fn mover(b_moves: u64, lane: usize) -> Seat {
    Seat::by_parity(b_moves >> lane)
}

impl<'a, I: Isa> LaneJudge<'a, I> {
    #[inline(always)]
    pub fn new(
        token: I::Token,
        (valuer, sums): &'a (Valuer, JudgeSums),
        most_moves: usize,
    ) -> Self {
        Self {
            ranks: Lanes::splat(token, 0),
            sums: sums.clone(),
            courses: [Course::default(); MAX_LANES],
            appraisal: Appraisal::new(token, valuer, most_moves),
            offers: Vec::new(),
            bests: Vec::new(),
        }
    }

    /// Scores the moves, and notes the luck of the roll. It takes a copy of the decision, so that
    /// the caller's can stay in registers.
    #[inline(never)]
    pub fn before_choice(&mut self, decision: Decision<I>, playing: Lanes<I>) {
        vectorized::<I, _>(
            playing.token(),
            #[inline(always)]
            || {
                self.appraise(decision, playing);
                if self.sums.values_throws {
                    self.note_luck(&decision, playing.any());
                }
            },
        );
    }

    #[inline(always)]
    fn appraise(&mut self, mut decision: Decision<I>, playing: Lanes<I>) {
        let Decision { board, dice, offer, .. } = decision;
        self.appraisal.clear();
        self.offers.clear();
        self.bests.clear();
        if self.sums.values_throws {
            for outcome in dice.outcomes() {
                let roll = Roll::new(playing.all(outcome.value.into()));
                decision.offer = vectorized::<I, _>(
                    playing.token(),
                    #[inline(always)]
                    || decision.positions.offer::<ANY_RULES>(board, roll, playing, offer.one),
                );
                let moves = self.appraisal.add(&decision, playing.any());
                self.offers.push(Offered { thrown: offer.roll.value.matches(roll.value), moves });
            }
        } else {
            let thrown = offer.legal.count(offer.one).above(1);
            let moves = self.appraisal.add(&decision, thrown);
            self.offers.push(Offered { thrown, moves });
        }
        self.appraisal.work_out();
        for Offered { thrown, moves } in &self.offers {
            let best = self.appraisal.best(moves.clone());
            self.ranks = thrown.select(best.ranks, self.ranks);
            self.bests.push(best);
        }
    }

    #[inline(always)]
    fn note_luck(&mut self, decision: &Decision<I>, playing: Mask<I>) {
        let b_moves = decision.b_moves.bits();
        for lane in lanes_in(playing.bits()) {
            self.courses[lane].threw(
                mover(b_moves, lane),
                decision.dice,
                decision.offer.roll.value.get(lane) as u8,
                #[inline(always)]
                |outcome| self.appraisal.valuer.value(self.bests[outcome].scores.get(lane)),
            );
        }
    }

    /// Notes what the most advanced of `chosen` gives away, where there was a choice.
    #[inline(never)]
    pub fn after_choice(&mut self, decision: Decision<I>, chosen: Moves<I>) {
        vectorized::<I, _>(
            chosen.from.token(),
            #[inline(always)]
            || self.note_losses(&decision, decision.rank_of(chosen)),
        );
    }

    #[inline(always)]
    fn note_losses(&mut self, decision: &Decision<I>, ranks: Lanes<I>) {
        let had_choice = decision.offer.legal.count(decision.offer.one).above(1);
        let b_moves = decision.b_moves.bits();
        for (Offered { thrown, moves }, best) in self.offers.iter().zip(&self.bests) {
            for lane in lanes_in((had_choice & *thrown).bits()) {
                let got = self.appraisal.scores[moves.start + ranks.get(lane) as usize].get(lane);
                let lost = self.appraisal.valuer.value(best.scores.get(lane))
                    - self.appraisal.valuer.value(got);
                self.sums.chose(&mut self.courses[lane], mover(b_moves, lane), lost);
            }
        }
    }

    #[inline(never)]
    pub fn write_up(&mut self, lane: usize, record: GameRecord) {
        let course = take(&mut self.courses[lane]);
        if let Some(winner) = record.winner {
            self.sums.add(&course, record.first, Seat::BOTH.map(|seat| (seat == winner).into()));
        }
    }
}
