//! Which solver and which folder of the cache each game has.

use std::sync::Arc;

use super::blocks::Blocks;
use super::folder::Folder;
use super::index::Layer;
use super::layout::Layout;
use super::shaped::{Index, Model, Sided};
use crate::error::Result;
use crate::game::Seat;
use crate::host::Host;
use crate::migrate;
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::rules::tablet::{Tablet, TabletKeys};

/// A game whose table is kept in layers.
pub trait Tabled: Sided + Model {
    /// The simplest rules that have the same table. Their identity names it in the cache.
    fn simplest(&self) -> Rules;

    /// The game that starts with this many pieces and shares this one's layers, if there is one.
    fn starting_with(&self, pieces: u8) -> Option<Self>;

    fn folder(&self, host: &Host) -> Result<Folder> {
        Folder::new(&host.store, self.simplest(), &self.simplest().identity())
    }

    /// The layers with up to `pieces` in play.
    fn layout(&self, pieces: u8, host: &Host) -> Arc<dyn Layout> {
        self.index(pieces, host)
    }

    /// The index of the sides with up to `pieces` in play.
    fn index(&self, pieces: u8, host: &Host) -> Arc<Index> {
        let name = format!("{} {pieces}", self.simplest().identity());
        let list = || Ok(Index::new(Box::new(self.clone()), pieces));
        host.opened.get(name, list).expect("listing cannot fail")
    }

    /// The layer of a state, or its twin: the one with the larger number for the waiter.
    fn top_layer(&self, state: &Self::State) -> Layer {
        let in_play =
            |seat| self.pieces(state, seat).iter().filter(|&&at| at < self.off_step()).count();
        let [a, b] = Seat::BOTH.map(|seat| in_play(seat) as u8);
        Layer::new(a.max(b), a.min(b))
    }

    /// A change of the rules that may make play end, to stand before another.
    fn way_to_end(&self) -> &'static str {
        ""
    }
}

impl Race {
    /// Whether the block solver makes its table. The kernel can play from no other.
    pub(crate) fn has_block_table(&self, host: &Host) -> bool {
        Blocks::can_solve(self) && !(host.wants_old_tables && migrate::had_general_table(self))
    }

    /// The game of this many pieces whose winner has as many left in play as here.
    fn with_same_finish(&self, pieces: u8) -> Self {
        let mut race = self.clone();
        race.keys.pieces = pieces;
        race.keys.pieces_to_win = self.keys.pieces_to_win.map(|_| pieces - self.left_at_win);
        race
    }
}

impl Tabled for Race {
    fn simplest(&self) -> Rules {
        self.with_same_finish(self.left_at_win + 1).into()
    }

    fn starting_with(&self, pieces: u8) -> Option<Self> {
        (pieces > self.left_at_win).then(|| self.with_same_finish(pieces))
    }

    fn folder(&self, host: &Host) -> Result<Folder> {
        let is_renamed = self.has_block_table(host) && migrate::had_general_table(self);
        let name = self.simplest().identity() + if is_renamed { " in blocks" } else { "" };
        Folder::new(&host.store, self.simplest(), &name)
    }

    fn layout(&self, pieces: u8, host: &Host) -> Arc<dyn Layout> {
        match self.has_block_table(host) {
            true => Arc::new(Blocks::new(self, pieces)),
            false => self.index(pieces, host),
        }
    }

    fn way_to_end(&self) -> &'static str {
        match (self.keys.pass_own, self.keys.exact_exit) {
            (false, _) => "pass_own=true or ",
            (_, true) => "exact_exit=false or ",
            _ => "",
        }
    }
}

impl Tabled for Tablet {
    fn simplest(&self) -> Rules {
        // No `..` here: a new key either bears on the race, and so names another table, or does not.
        let TabletKeys {
            birds,
            swallow_entry,
            entry_order,
            sharing,
            rosette_rolls_again,
            counters: _,
            stake: _,
            swallow_value: _,
            storm_bird_value: _,
            raven_value: _,
            rooster_value: _,
            eagle_value: _,
            fine: _,
            penalty: _,
        } = self.keys;
        let rest = TabletKeys::default();
        let keys =
            TabletKeys { birds, swallow_entry, entry_order, sharing, rosette_rolls_again, ..rest };
        Self { keys, ..self.clone() }.into()
    }

    fn starting_with(&self, birds: u8) -> Option<Self> {
        (birds == self.keys.birds).then(|| self.clone())
    }
}
