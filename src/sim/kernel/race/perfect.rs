//! The vector twin of `perfect`. A table is too large for the processor's caches, so one game would
//! spend its time waiting. Here the look-ups of all lanes wait together.

use super::choice::Decision;
use super::ranked::Best;
use crate::rules::race::MAX_PIECES;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, LongLanes, Mask, lanes_in};
use crate::solve::{Finder, Table};

impl<I: Isa> Decision<'_, I> {
    /// A player with a choice has two pieces or more, so none of these moves ends the game.
    #[inline(always)]
    pub fn best_in_table(&self, finder: &Finder, asking: Mask<I>) -> Lanes<I> {
        let (mut candidates, token) = (self.candidates(asking), self.offer.one.token());
        let mut cells = Vec::with_capacity(self.board.pieces as usize * I::LANES);
        let (mut moves, mut count) = ([(asking, asking); MAX_PIECES as usize], 0);
        while let Some((offered, candidate)) = candidates.take() {
            let (after, passes) = self.after(candidate);
            let boards = [after.theirs.reverse_bits(), after.mine.reverse_bits()];
            let hands = after.their_hand << 4 | after.my_hand;
            let positions = [boards[0].words(), boards[1].words(), hands.words()];
            finder.find(positions, offered.bits(), &mut cells);
            (moves[count], count) = ((offered, passes), count + 1);
        }

        let (mut best, mut values) = (Best::new(token), LongLanes::splat(token, 0));
        let mut stored = Table::read(&cells);
        for &(offered, passes) in &moves[..count] {
            for (lane, value) in lanes_in(offered.bits()).zip(&mut stored) {
                values.set(lane, value);
            }
            // A table holds the value to the player who waits.
            best.consider(offered, values.negated_in(!passes));
        }
        best.ranks
    }
}
