//! The vector twin of `learned`. The lanes make the moves, and the net then scores one position
//! after another, with no branch that depends on a game.

use std::hint::select_unpredictable;

use super::choice::Decision;
use crate::learn::{Query, RaceSums, WON};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, MAX_LANES, Mask, lanes_in};

/// A query's tag holds its lane, these two bits, and in its upper byte the move's tie-break.
const PASSES: u32 = 1 << 6;
const UNDECIDED: u32 = 1 << 7;
const _: () = assert!(MAX_LANES <= PASSES as usize);

impl<I: Isa> Decision<'_, I> {
    #[inline(always)]
    pub fn best_by_net(&self, net: &RaceSums, asking: Mask<I>) -> Lanes<I> {
        let mut queries = Vec::with_capacity(self.board.pieces as usize * I::LANES);
        let (mut candidates, mut rank) = (self.candidates(asking), 0_u8);
        while let Some((lanes, candidate)) = candidates.take() {
            let (after, passes) = self.after(candidate);
            let (roller, waiter) = (after.mine.reverse_bits(), after.theirs.reverse_bits());
            let flags = passes.ones() & PASSES | after.undecided(self.board).ones() & UNDECIDED;
            let tags = flags | u32::from(!rank) << 8;
            for lane in lanes_in(lanes) {
                queries.push(Query {
                    boards: [roller.get(lane), waiter.get(lane)],
                    hands: [after.my_hand.get(lane) as u8, after.their_hand.get(lane) as u8],
                    tag: tags.get(lane) as u16 | lane as u16,
                    logit: 0,
                });
            }
            rank += 1;
        }
        net.answer(&mut queries);

        let mut best = [i64::MIN; MAX_LANES];
        for Query { tag, logit, .. } in queries {
            let tag = u32::from(tag);
            let logit = select_unpredictable(tag & PASSES != 0, logit.wrapping_neg(), logit);
            let logit = select_unpredictable(tag & UNDECIDED != 0, logit, WON);
            let best = &mut best[(tag % PASSES) as usize % MAX_LANES];
            *best = (i64::from(logit) << 8 | i64::from(tag >> 8)).max(*best);
        }
        let mut ranks = self.offer.one.all(0);
        for (lane, best) in best.into_iter().enumerate().take(I::LANES) {
            ranks.set(lane, (!best as u8).into());
        }
        ranks
    }
}
