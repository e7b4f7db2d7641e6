//! The vector twin of `perfect`. A table is too large for the processor's caches, so one game would
//! spend its time waiting. Here the look-ups of all lanes wait together.

use fearless_simd::Simd;

use super::board::ANY_BOARD;
use super::choice::Decision;
use super::lanes::{Isa, Lanes, MAX_LANES, Mask, lanes_in};
use super::step::Moves;
use crate::game::position::{Position, Side};
use crate::rules::steps::Steps;
use crate::solve::Table;

impl<I: Isa> Decision<'_, I> {
    /// For the lanes that are `asking`, how many moves are more advanced than the table's best.
    #[inline(never)]
    pub fn rank_of_best(&self, tables: [&Table; 2], asking: Mask<I>) -> Lanes<I> {
        self.offer.one.simd().vectorize(
            #[inline(always)]
            || self.rank_of_best_inlined(tables, asking),
        )
    }

    #[inline(always)]
    fn rank_of_best_inlined(&self, tables: [&Table; 2], asking: Mask<I>) -> Lanes<I> {
        let (none, b_moves) = (self.offer.one.all(0), self.b_moves.bits());
        let mut left = Moves::select(asking, self.offer.legal, Moves { from: none, entry: none });
        let mut lookups = Vec::with_capacity(4 * I::LANES);
        for rank in 0_u8.. {
            let lanes = (left.from | left.entry).any().bits();
            if lanes == 0 {
                break;
            }
            let mut after = self.positions;
            let moved = after.make::<ANY_BOARD>(self.board, &self.offer, left);
            let passes = moved.passes_turn & after.undecided();
            after.pass_turn(passes);
            let (mine, theirs) = (after.mine.reverse_bits(), after.theirs.reverse_bits());
            let passes = passes.bits();
            for lane in lanes_in(lanes) {
                let side = |board: &Lanes<I>, hand: &Lanes<I>| {
                    Side::new(Steps(u64::from(board.get(lane)) << 1), hand.get(lane) as u8)
                };
                let position = Position {
                    mine: side(&mine, &after.my_hand),
                    theirs: side(&theirs, &after.their_hand),
                };
                let table = tables[(b_moves >> lane & 1) as usize];
                lookups.push((table.look_up(&position, passes >> lane & 1 == 0), lane as u8, rank));
            }
            left = Moves {
                from: left.from & (left.from - 1),
                entry: left.entry.only(left.from.any()),
            };
        }

        // No read here depends on another, so the processor waits for many at a time.
        let mut best = [i64::MIN; MAX_LANES];
        for (lookup, lane, rank) in lookups {
            let best = &mut best[usize::from(lane) % MAX_LANES];
            *best = (lookup.read() << 8 | i64::from(!rank)).max(*best);
        }
        let mut ranks = none;
        for lane in lanes_in(asking.bits()) {
            ranks.set(lane, (!best[lane] as u8).into());
        }
        ranks
    }
}
