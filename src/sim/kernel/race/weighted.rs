//! The vector twin of `weighted`. The lanes find the facts about each move, and a table scores them.

use super::choice::Decision;
use super::step::Moves;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, lanes_in};
use crate::sim::kernel::scores::{Fact, MOST_FACTS, Scores};

impl<I: Isa> Decision<'_, I> {
    #[inline(always)]
    pub fn best_by_weights(&self, scores: &Scores, asking: Mask<I>) -> Lanes<I> {
        let (one, none, places) = (self.offer.one, self.offer.one.all(0), scores.places());
        let sets = &mut [Moves { from: none, entry: none }; MOST_FACTS][..scores.facts.len()];
        for (set, &fact) in sets.iter_mut().zip(&scores.facts) {
            *set = match fact {
                Fact::Has(feature) => self.having(feature),
                Fact::HitBy(roll) => self.landing_on(self.risky_with(roll)),
                Fact::Leaves(steps) => {
                    Moves { from: none.all(self.board.lane(steps)), entry: none }
                }
            };
        }
        let (mut candidates, mut rank) = (self.candidates(asking), none);
        let (mut best, mut rank_of_best) = (none, none);
        while let Some((offered, Moves { from, entry })) = candidates.take() {
            let (mut facts, mut score) = (none, none);
            for set in &*sets {
                facts = facts + facts + (from & set.from | entry & set.entry).min(one);
            }
            for lane in lanes_in(offered.bits()) {
                score.set(lane, places[facts.get(lane) as usize].into());
            }
            rank_of_best = best.below(score).select(rank, rank_of_best);
            (best, rank) = (best.max(score), rank + one);
        }
        rank_of_best
    }
}
