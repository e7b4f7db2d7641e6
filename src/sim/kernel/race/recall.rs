//! `perfect` notes its best moves beside the table, and recalls them when a decision comes again.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::step::Positions;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, lanes_in};
use crate::solve::Finder;

/// A note has some bits for each roll up to this one: the best move's rank plus 1, or else 0.
const NOTED_ROLLS: u32 = 4;
const BITS_PER_ROLL: u32 = u16::BITS / NOTED_ROLLS;

/// The notes on one roll's decisions.
pub struct Recall<'a, 'b, I: Isa> {
    /// Where the notes of the lanes in `noted` are kept. Empty if the table has none.
    places: &'b [&'a AtomicU16],
    noted: u64,
    notes: Lanes<I>,
    /// The first bit of each lane's roll.
    shift: Lanes<I>,
    /// The lanes whose best move is still to be found.
    pub unknown: Mask<I>,
}

impl<'a, 'b, I: Isa> Recall<'a, 'b, I> {
    /// For the lanes that are `asking`. `places` is room to work in.
    #[inline(always)]
    pub fn new(
        finder: &'a Finder,
        positions: &Positions<I>,
        roll: Lanes<I>,
        asking: Mask<I>,
        places: &'b mut Vec<&'a AtomicU16>,
    ) -> Self {
        let (key, noted) = (positions.table_key(), (asking & !roll.above(NOTED_ROLLS)).bits());
        places.clear();
        finder.notes([key[0].words(), key[1].words(), key[2].words()], noted, places);
        let mut notes = roll.all(0);
        for (lane, place) in lanes_in(noted).zip(&*places) {
            notes.set(lane, place.load(Relaxed).into());
        }
        let shift = ((roll - 1) & (NOTED_ROLLS - 1)) << BITS_PER_ROLL.ilog2();
        let mut recall = Self { places, noted, notes, shift, unknown: asking };
        recall.unknown = asking & recall.entries().equals(0);
        recall
    }

    #[inline(always)]
    fn entries(&self) -> Lanes<I> {
        self.notes >> self.shift & ((1 << BITS_PER_ROLL) - 1)
    }

    /// Notes the ranks that were `found` in the unknown lanes, and returns those of all lanes.
    #[inline(always)]
    pub fn complete(self, found: Lanes<I>) -> Lanes<I> {
        let notes = self.notes | (found + 1) << self.shift;
        let (unknown, spare) = (self.unknown.bits(), AtomicU16::new(0));
        for (lane, &place) in lanes_in(self.noted).zip(self.places) {
            // Writing what is there already would take it from the other threads' caches. If two
            // threads write at once, one's entry is lost, and is only found again.
            let place = select_unpredictable(unknown >> lane & 1 != 0, place, &spare);
            place.store(notes.get(lane) as u16, Relaxed);
        }
        self.unknown.select(found, self.entries() - 1)
    }
}
