//! The vector twin of `learned`. The lanes make the moves, and the net then scores one position
//! after another, with no branch that depends on a game.

use super::choice::Decision;
use super::ranked::Best;
use crate::learn::WON;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, LongLanes, Mask};
use crate::sim::kernel::sums::RaceSums;

impl<I: Isa> Decision<'_, I> {
    #[inline(always)]
    pub fn best_by_net(&self, net: &RaceSums, asking: Mask<I>) -> Lanes<I> {
        let (mut candidates, token) = (self.candidates(asking), self.offer.one.token());
        let (mut best, won) = (Best::new(token), LongLanes::splat(token, WON));
        let mut terms = [[0; _]; _];
        while let Some((offered, candidate)) = candidates.take() {
            let (after, passes) = self.after(candidate);
            let sides = [(after.mine, after.my_hand), (after.theirs, after.their_hand)];
            let values = net.outputs(sides, offered.bits(), &mut terms).negated_in(passes);
            best.consider(offered, LongLanes::select(after.undecided(self.board), values, won));
        }
        best.ranks
    }
}
