//! Agents that give each move a value. All lanes' first moves are valued together, then all their
//! second moves, and so on. A move's rank is the number of legal moves that are more advanced.

use super::board::ANY_BOARD;
use super::choice::Decision;
use super::step::{Moves, Positions};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, LongLanes, Mask};
use crate::sim::kernel::players::{Players, Ranker};

/// The moves that are still to be valued.
pub struct Candidates<I: Isa>(Moves<I>);

impl<I: Isa> Candidates<I> {
    /// The lanes that have another move, and that move. This is no `Iterator`, whose
    /// adapters would lose the instruction set.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(Mask<I>, Moves<I>)> {
        let Moves { from, entry } = self.0;
        let (offered, last) = ((from | entry).any(), from.equals(0));
        self.0 = Moves { from: from & (from - 1), entry: entry.unless(last) };
        let next = Moves { from: from.lowest_bit(), entry: entry.only(last) };
        (offered.bits() != 0).then_some((offered, next))
    }
}

/// The best of the candidates so far. Among equals, that is the first.
pub struct Best<I: Isa> {
    pub ranks: Lanes<I>,
    values: LongLanes<I>,
    next_rank: u32,
}

impl<I: Isa> Best<I> {
    #[inline(always)]
    pub fn new(token: I::Token) -> Self {
        let (ranks, values) = (Lanes::splat(token, 0), LongLanes::splat(token, i32::MIN));
        Self { ranks, values, next_rank: 0 }
    }

    /// Takes the values of the next candidate, in the lanes that have one.
    #[inline(always)]
    pub fn consider(&mut self, offered: Mask<I>, values: LongLanes<I>) {
        let better = offered & values.exceeds(self.values);
        self.ranks = better.select(self.ranks.all(self.next_rank), self.ranks);
        self.values = LongLanes::select(better, values, self.values);
        self.next_rank += 1;
    }
}

impl<I: Isa> Decision<'_, I> {
    /// For the lanes that are `asking`, the rank of the move that the mover's ranker likes best.
    /// Among equals, that is the most advanced.
    #[inline(always)]
    pub fn rank_of_best(&self, players: &Players, asking: Mask<I>) -> Lanes<I> {
        match &players.rankers {
            [Some(a), Some(b)] if !a.is(b) => self.b_moves.select(
                self.ranked_by(b, asking & self.b_moves),
                self.ranked_by(a, asking & !self.b_moves),
            ),
            [Some(ranker), _] | [_, Some(ranker)] => self.ranked_by(ranker, asking),
            [None, None] => self.offer.one.all(0),
        }
    }

    /// Takes a copy, so that the caller's can stay in registers.
    #[inline(never)]
    fn ranked_by(self, ranker: &Ranker, asking: Mask<I>) -> Lanes<I> {
        I::vectorize(
            self.offer.one.token(),
            #[inline(always)]
            || match ranker {
                Ranker::Table(finder) => self.best_in_table(finder, asking),
                Ranker::Net(net) => self.best_by_net(net, asking),
                Ranker::Weights(scores) => self.best_by_weights(scores, asking),
            },
        )
    }

    #[inline(always)]
    pub fn candidates(&self, asking: Mask<I>) -> Candidates<I> {
        let Moves { from, entry } = self.offer.legal;
        Candidates(Moves { from: from.only(asking), entry: entry.only(asking) })
    }

    /// The position after a move, as whoever rolls next sees it, and the lanes in which the turn
    /// has passed. It does not pass once the game is won.
    #[inline(always)]
    pub fn after(&self, candidate: Moves<I>) -> (Positions<I>, Mask<I>) {
        let mut after = self.positions;
        let moved = after.make::<ANY_BOARD>(self.board, &self.offer, candidate);
        let passes = moved.passes_turn & after.undecided(self.board);
        after.pass_turn(passes);
        (after, passes)
    }
}
