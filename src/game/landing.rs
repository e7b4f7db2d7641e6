//! Where one piece of a race game lands, under every house rule.
//!
//! Under most rules a move is just a shift. `race.rs` then finds all
//! moves at once as sets, and a test holds that the two agree.

use super::position::Position;
use super::side::Side;
use crate::rules::race::Race;
use crate::rules::steps::Steps;

impl Race {
    /// Whether the opponent's pieces on the square of `step` cannot be landed on.
    pub(crate) fn is_guarded(&self, theirs: Side, step: u8) -> bool {
        let there = theirs.count_among(self.route.opposing_steps(step));
        there > u8::from(!self.sanctuaries.contains(step))
    }

    /// The step on which a move would end, legal or not.
    #[inline(never)]
    pub(crate) fn destination(&self, theirs: Side, from: u8, roll: u8) -> u8 {
        let to = self.aim(from, roll);
        to + u8::from(self.keys.hop && self.is_guarded(theirs, to))
    }

    /// The first step between `from` and `to` on which the mover's own piece bars the way.
    pub(crate) fn barrier(&self, mine: Side, from: u8, to: u8) -> Option<u8> {
        if self.keys.pass_own {
            return None;
        }
        let others = self.route.held_by_own(mine.without_piece(from).board);
        (others & (Steps::below(to) - Steps::below(from + 1))).first()
    }

    /// Whether the mover's piece on `from` may move by `roll`.
    #[inline(never)]
    pub(crate) fn may_move(&self, Position { mine, theirs }: Position, from: u8, roll: u8) -> bool {
        let to = self.destination(theirs, from, roll);
        let own = self.route.own_steps(to);
        // A piece that comes round to the square that it left is not in its own way.
        let company = mine.count_among(own) - u8::from(own.contains(from));
        self.reach(roll).fits.contains(from)
            && company < self.room_on(to)
            && !self.is_guarded(theirs, to)
            && self.barrier(mine, from, to).is_none()
    }

    /// The weight of the rolls that would let the mover hit a lone piece on the opponent's `step`.
    #[inline(never)]
    pub(super) fn weight_of_hitting(&self, Position { mine, theirs }: Position, step: u8) -> u32 {
        let target = self.hits_on(step);
        let lands = |roll: u8| {
            let mut hunters = (mine.sources() & self.reach(roll).fits).iter();
            hunters.any(|from| {
                let to = self.destination(theirs, from, roll);
                target.contains(to) && self.barrier(mine, from, to).is_none()
            })
        };
        self.keys
            .dice
            .outcomes()
            .iter()
            .filter(|roll| lands(roll.value))
            .map(|roll| roll.weight)
            .sum()
    }

    /// The position after the mover's piece goes from one step to another, and whether it captures.
    #[inline(never)]
    pub(crate) fn with_piece_moved(
        &self,
        position: Position,
        from: u8,
        to: u8,
    ) -> (Position, bool) {
        let Position { mine, theirs } = position;
        let mine = mine.without_piece(from);
        let mine = if to == self.route.off() { mine } else { mine.with_piece(to) };
        let Some(hit) = (theirs.board & self.route.opposing_steps(to)).first() else {
            return (Position { mine, theirs }, false);
        };
        let theirs = theirs.without_piece(hit);
        let has_room = theirs.count_among(self.route.own_steps(1)) < self.room_on(1)
            && !mine.board.overlaps(self.route.opposing_steps(1));
        let back_to = self.sent_back().when(has_room).first().unwrap_or(0);
        (Position { mine, theirs: theirs.with_piece(back_to) }, true)
    }
}
