//! The values of moves, by a solved table or a net. The lanes make all the moves first, and the
//! positions are then valued in one go, with no branch that depends on a game.

use std::mem::take;
use std::ops::Range;
use std::sync::atomic::AtomicU16;

use super::board::{ANY_RULES, PARALLEL};
use super::choice::Decision;
use super::recall::Recall;
use super::step::TABLE_KEY;
use crate::learn::{Row, WON};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, LongLanes, MAX_LANES, Mask, lanes_in, vectorized};
use crate::sim::kernel::valuer::Valuer;
use crate::solve::{Finder, Table};

/// One move in each of the lanes that are `offered` it.
#[derive(Clone, Copy)]
struct Tried<I: Isa> {
    offered: Mask<I>,
    passes_turn: Mask<I>,
    undecided: Mask<I>,
}

/// The best move of each lane. Among equals, that is the most advanced.
#[derive(Clone, Copy)]
pub struct Best<I: Isa> {
    pub ranks: Lanes<I>,
    pub scores: LongLanes<I>,
}

/// Moves to be scored. Each list has room for the most that there can be.
pub struct Appraisal<'a, I: Isa> {
    pub valuer: &'a Valuer,
    token: I::Token,
    count: usize,
    tried: Vec<Tried<I>>,
    /// The lanes whose position needs a score.
    wanted: Vec<u64>,
    /// The positions, in the form that the valuer reads.
    keys: Vec<Lanes<I>>,
    key_size: usize,
    /// For the player who moves, once they are worked out.
    pub scores: Vec<LongLanes<I>>,
    terms: Box<[I::Terms; MAX_LANES]>,
    cells: Vec<&'a [u8; 4]>,
    notes: Vec<&'a AtomicU16>,
}

impl<'a, I: Isa> Appraisal<'a, I> {
    #[inline(always)]
    pub fn new(token: I::Token, valuer: &'a Valuer, most: usize) -> Self {
        let key_size = match valuer {
            Valuer::Table(_) => TABLE_KEY,
            Valuer::Net(net) => net.key_size::<I>(),
        };
        let (zero, none) = (Lanes::splat(token, 0), Lanes::<I>::splat(token, 0).any());
        Self {
            valuer,
            token,
            count: 0,
            tried: vec![Tried { offered: none, passes_turn: none, undecided: none }; most],
            wanted: vec![0; most],
            keys: vec![zero; most * key_size],
            key_size,
            scores: vec![LongLanes::splat(token, 0); most],
            terms: Box::new([I::weigh_squares(token, &Row::ZERO, &Row::ZERO); MAX_LANES]),
            cells: Vec::new(),
            notes: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds the moves of the lanes that are `asking`. Returns their places, in the order of rank.
    #[inline(always)]
    pub fn add(&mut self, decision: &Decision<I>, asking: Mask<I>) -> Range<usize> {
        let first = self.count;
        match I::HAS_USUAL_LOOPS && decision.board.shape() == PARALLEL {
            true => self.add_as::<PARALLEL>(decision, asking),
            false => self.add_as::<ANY_RULES>(decision, asking),
        }
        first..self.count
    }

    #[inline(never)]
    fn add_as<const SHAPE: u8>(&mut self, decision: &Decision<I>, asking: Mask<I>) {
        vectorized::<I, _>(
            self.token,
            #[inline(always)]
            || self.try_moves::<SHAPE>(decision, asking),
        );
    }

    #[inline(always)]
    fn try_moves<const SHAPE: u8>(&mut self, decision: &Decision<I>, asking: Mask<I>) {
        let (board, mut candidates) = (decision.board, decision.candidates(asking));
        while let Some((offered, candidate)) = candidates.take() {
            let mut after = decision.positions;
            let passes_turn = after.make::<SHAPE>(board, &decision.offer, candidate).passes_turn;
            let undecided = after.left_to_win::<SHAPE>(board, 0).any();
            after.pass_turn::<SHAPE>(board, passes_turn);
            self.tried[self.count] = Tried { offered, passes_turn, undecided };
            self.wanted[self.count] = (offered & undecided).bits();
            let key = &mut self.keys[self.count * self.key_size..][..self.key_size];
            match self.valuer {
                Valuer::Net(net) => {
                    let in_play =
                        [after.in_play::<SHAPE>(board, 0), after.in_play::<SHAPE>(board, 1)];
                    let stacks =
                        board.stacking::<SHAPE>().map(|_| [&after.stacks[0].0, &after.stacks[1].0]);
                    net.write_key(after.sides(), in_play, stacks, key);
                }
                Valuer::Table(_) => key.copy_from_slice(&after.table_key()),
            }
            self.count += 1;
        }
    }

    /// Scores all the moves that were added.
    #[inline(never)]
    pub fn work_out(&mut self) {
        vectorized::<I, _>(
            self.token,
            #[inline(always)]
            || {
                match self.valuer {
                    Valuer::Net(net) => {
                        let asked =
                            self.keys.chunks_exact(self.key_size).zip(&self.wanted[..self.count]);
                        for ((key, &wanted), scores) in asked.zip(&mut self.scores) {
                            net.outputs(key, wanted, &mut self.terms, scores);
                        }
                    }
                    Valuer::Table(finder) => self.look_up(finder),
                }
                let won = LongLanes::splat(self.token, WON);
                for (scores, tried) in self.scores[..self.count].iter_mut().zip(&self.tried) {
                    let for_mover = scores.negated_in(tried.passes_turn);
                    *scores = LongLanes::select(tried.undecided, for_mover, won);
                }
            },
        );
    }

    /// A table is too large for the processor's caches, so all look-ups wait together.
    #[inline(always)]
    fn look_up(&mut self, finder: &'a Finder) {
        self.cells.clear();
        let wanted = &self.wanted[..self.count];
        for (key, &wanted) in self.keys.chunks_exact(TABLE_KEY).zip(wanted) {
            finder.cells([key[0].words(), key[1].words(), key[2].words()], wanted, &mut self.cells);
        }
        let mut to_waiter = Table::read(&self.cells);
        for (scores, &wanted) in self.scores.iter_mut().zip(wanted) {
            for (lane, value) in lanes_in(wanted).zip(&mut to_waiter) {
                scores.set(lane, -value);
            }
        }
    }

    /// The rank of the best move in the lanes that are `asking`.
    #[inline(always)]
    pub fn rank_of_best(&mut self, decision: &Decision<I>, asking: Mask<I>) -> Lanes<I> {
        let Valuer::Table(finder) = self.valuer else {
            return self.rank_by_scores(decision, asking);
        };
        let (roll, mut places) = (decision.offer.roll.value, take(&mut self.notes));
        let recall = Recall::new(finder, &decision.positions, roll, asking, &mut places);
        let found = self.rank_by_scores(decision, recall.unknown);
        let ranks = recall.complete(found);
        self.notes = places;
        ranks
    }

    #[inline(always)]
    fn rank_by_scores(&mut self, decision: &Decision<I>, asking: Mask<I>) -> Lanes<I> {
        self.clear();
        let moves = self.add(decision, asking);
        self.work_out();
        self.best(moves).ranks
    }

    #[inline(always)]
    pub fn best(&self, moves: Range<usize>) -> Best<I> {
        let mut best = Best {
            ranks: Lanes::splat(self.token, 0),
            scores: LongLanes::splat(self.token, i32::MIN),
        };
        for (rank, place) in (0..).zip(moves) {
            let better = self.tried[place].offered & self.scores[place].exceeds(best.scores);
            best.ranks = better.select(best.ranks.all(rank), best.ranks);
            best.scores = LongLanes::select(better, self.scores[place], best.scores);
        }
        best
    }
}
