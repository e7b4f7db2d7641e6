//! Which solver and which folder of the cache each game has.

use std::sync::Arc;

use super::layout::Layout;
use super::plain_race::PlainRace;
use super::shaped::Sided;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// A game whose table is kept in layers.
pub trait Tabled: Sided {
    /// The layers with up to `pieces` in play.
    fn layout(&self, pieces: u8) -> Arc<dyn Layout> {
        self.index(pieces)
    }

    /// The game that starts with this many pieces and shares this one's layers, if there is one.
    fn starting_with(&self, pieces: u8) -> Option<Self>;

    /// A change of the rules that may make play end, to stand before another.
    fn way_to_end(&self) -> &'static str {
        ""
    }
}

impl Tabled for Race {
    fn layout(&self, pieces: u8) -> Arc<dyn Layout> {
        if self.has_house_rules() {
            self.index(pieces)
        } else {
            Arc::new(PlainRace::new(self, pieces))
        }
    }

    fn starting_with(&self, pieces: u8) -> Option<Self> {
        (pieces > self.left_at_win).then(|| self.with_same_finish(pieces))
    }

    fn way_to_end(&self) -> &'static str {
        if self.keys.exact_exit { "exact_exit=false or " } else { "" }
    }
}

impl Tabled for Tablet {
    fn starting_with(&self, birds: u8) -> Option<Self> {
        (birds == self.keys.birds).then(|| self.clone())
    }
}
