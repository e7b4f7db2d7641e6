//! Agents that give each move a value. All lanes' first moves are taken together, then all their
//! second moves, and so on. A move's rank is the number of legal moves that are more advanced.

use super::appraisal::Appraisal;
use super::board::Board;
use super::choice::Decision;
use super::judge::LaneJudge;
use super::step::Moves;
use crate::sim::kernel::Kernel;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, vectorized};
use crate::sim::kernel::players::{Players, Ranker};

/// The agents' room to work in, and the judge, whose work they may share.
pub struct Desk<'a, I: Isa> {
    /// For each seat whose agent goes by a table or a net, unless the judge has the same.
    pub appraisals: [Option<Appraisal<'a, I>>; 2],
    pub judge: Option<Box<LaneJudge<'a, I>>>,
}

impl<'a, I: Isa> Desk<'a, I> {
    #[inline(always)]
    pub fn new(token: I::Token, kernel: &'a Kernel, board: &Board) -> Self {
        let moves = board.pieces as usize;
        let mut desk = Self { appraisals: [None, None], judge: None };
        for (appraisal, ranker) in desk.appraisals.iter_mut().zip(&kernel.players.rankers) {
            if let Some(Ranker::Values(valuer)) = ranker
                && !kernel.judge.as_ref().is_some_and(|(judge, _)| judge.is(valuer))
            {
                *appraisal = Some(Appraisal::new(token, valuer, moves));
            }
        }
        if let Some(of_run) = &kernel.judge {
            let moves = moves * kernel.dice.outcomes().len();
            desk.judge = Some(Box::new(LaneJudge::new(token, of_run, moves)));
        }
        desk
    }
}

/// The moves that are still to be valued, and the lanes that have one.
pub struct Candidates<I: Isa>(Moves<I>, Mask<I>);

impl<I: Isa> Candidates<I> {
    /// The lanes that have another move, and that move. This is no `Iterator`, whose
    /// adapters would lose the instruction set.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(Mask<I>, Moves<I>)> {
        let Self(Moves { from, entry }, offered) = *self;
        let last = from.equals(0);
        let left = Moves { from: from & (from - 1), entry: entry.unless(last) };
        *self = Self(left, (left.from | left.entry).any());
        let next = Moves { from: from.lowest_bit(), entry: entry.only(last) };
        (offered.bits() != 0).then_some((offered, next))
    }
}

impl<I: Isa> Decision<'_, I> {
    /// For the lanes that are `asking`, the rank of the move that the mover's ranker likes best.
    /// Among equals, that is the most advanced.
    #[inline(always)]
    pub fn rank_of_best(&self, players: &Players, asking: Mask<I>, desk: &mut Desk<I>) -> Lanes<I> {
        match &players.rankers {
            [Some(a), Some(b)] if !a.is(b) => self.b_moves.select(
                self.ranked_by(b, 1, asking & self.b_moves, desk),
                self.ranked_by(a, 0, asking & !self.b_moves, desk),
            ),
            [Some(ranker), _] => self.ranked_by(ranker, 0, asking, desk),
            [_, Some(ranker)] => self.ranked_by(ranker, 1, asking, desk),
            [None, None] => self.offer.one.all(0),
        }
    }

    /// Takes a copy, so that the caller's can stay in registers.
    #[inline(never)]
    fn ranked_by(
        self,
        ranker: &Ranker,
        seat: usize,
        asking: Mask<I>,
        desk: &mut Desk<I>,
    ) -> Lanes<I> {
        vectorized::<I, _>(
            self.offer.one.token(),
            #[inline(always)]
            || match (ranker, &mut desk.appraisals[seat], &desk.judge) {
                (Ranker::Weights(scores), ..) => vectorized::<I, _>(
                    self.offer.one.token(),
                    #[inline(always)]
                    || self.best_by_weights(scores, asking),
                ),
                (_, Some(appraisal), _) => appraisal.rank_of_best(&self, asking),
                (_, _, judge) => judge.as_ref().expect("the judge does its work").ranks,
            },
        )
    }

    /// The moves of the lanes that are `asking`. A lane with none gets one that moves nothing.
    #[inline(always)]
    pub fn candidates(&self, asking: Mask<I>) -> Candidates<I> {
        let Moves { from, entry } = self.offer.legal;
        Candidates(Moves { from: from.only(asking), entry: entry.only(asking) }, asking)
    }

    /// The rank of the most advanced of `moves`.
    #[inline(always)]
    pub fn rank_of(&self, moves: Moves<I>) -> Lanes<I> {
        (self.offer.legal.from & (moves.from.lowest_bit() - 1)).count_ones()
    }
}
