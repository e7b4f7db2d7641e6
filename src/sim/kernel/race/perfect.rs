//! The vector twin of `perfect`. A table is too large for the processor's caches, so one game would
//! spend its time waiting. Here the look-ups of all lanes wait together.

use super::choice::Decision;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, MAX_LANES, Mask, lanes_in};
use crate::solve::Finder;

impl<I: Isa> Decision<'_, I> {
    #[inline(always)]
    pub fn best_in_table(&self, finder: &Finder, asking: Mask<I>) -> Lanes<I> {
        let mut queries = Vec::with_capacity(self.board.pieces as usize * I::LANES);
        let (mut candidates, mut rank) = (self.candidates(asking), 0_u8);
        while let Some((lanes, candidate)) = candidates.take() {
            let (after, passes) = self.after(candidate);
            let (waiter, mover) = (after.theirs.reverse_bits(), after.mine.reverse_bits());
            let hands = after.their_hand << 4 | after.my_hand;
            // A table holds the value to the player who waits.
            let sign = (!passes).ones() | 1;
            for lane in lanes_in(lanes) {
                let boards = [waiter.get(lane), mover.get(lane)];
                let tag = (lane as u8, !rank, sign.get(lane) as i8);
                queries.push(finder.query(boards, I::BITS, hands.get(lane) as u8, tag));
            }
            rank += 1;
        }

        let mut best = [i64::MIN; MAX_LANES];
        for ((lane, tie_break, sign), value) in finder.read(queries) {
            let value = i64::from(value) * i64::from(sign);
            let best = &mut best[usize::from(lane) % MAX_LANES];
            *best = (value << 8 | i64::from(tie_break)).max(*best);
        }
        let mut ranks = self.offer.one.all(0);
        for (lane, best) in best.into_iter().enumerate().take(I::LANES) {
            ranks.set(lane, (!best as u8).into());
        }
        ranks
    }
}
