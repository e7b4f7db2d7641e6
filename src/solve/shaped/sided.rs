//! The link between a game's states and the sides of its [`Model`].

use std::sync::Arc;

use super::birds::Birds;
use super::index::{Index, Place};
use super::model::{Model, Side};
use super::pieces::Pieces;
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::game::tablet::TabletState;
use crate::game::{Game, Internals, Seat};
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::rules::tablet::{Tablet, TabletKeys};
use crate::solve::Opened;
use crate::solve::index::Layer;

/// A game whose positions are made of two sides.
pub trait Sided: Game {
    fn model(&self) -> Box<dyn Model>;

    /// The simplest rules that have the same table. Their identity names it in the cache.
    fn simplest(&self) -> Rules;

    fn side(&self, state: &Self::State, seat: Seat) -> Side;

    /// The state before a roll with these sides.
    fn with_sides(&self, mine: &Side, theirs: &Side, mover: Seat) -> Self::State;

    /// The index of the sides with up to `pieces` in play.
    fn index(&self, pieces: u8) -> Arc<Index> {
        static INDEXES: Opened<(String, u8), Arc<Index>> = Opened::new();
        let list = || Ok(Arc::new(Index::new(self.model(), pieces)));
        INDEXES.get((self.simplest().identity(), pieces), list).expect("listing cannot fail")
    }

    /// Where a seat's side is in an index that has it.
    #[inline]
    fn place(&self, index: &Index, state: &Self::State, seat: Seat) -> Place {
        index.place(&self.side(state, seat)).expect("the index has every side that can arise")
    }

    /// The layer of a state, or its twin: the one with the larger number for the waiter.
    fn top_layer(&self, state: &Self::State) -> Layer {
        let in_play =
            |seat| self.pieces(state, seat).iter().filter(|&&at| at < self.off_step()).count();
        let [a, b] = Seat::BOTH.map(|seat| in_play(seat) as u8);
        Layer::new(a.max(b), a.min(b))
    }
}

impl Race {
    /// The game of this many pieces whose winner has as many left in play as here.
    pub(in crate::solve) fn with_same_finish(&self, pieces: u8) -> Self {
        let mut race = self.clone();
        race.keys.pieces = pieces;
        race.keys.pieces_to_win = self.keys.pieces_to_win.map(|_| pieces - self.left_at_win);
        race
    }
}

impl Sided for Race {
    fn model(&self) -> Box<dyn Model> {
        Box::new(Pieces::new(self))
    }

    fn simplest(&self) -> Rules {
        self.with_same_finish(self.left_at_win + 1).into()
    }

    #[inline]
    fn side(&self, state: &RaceState, seat: Seat) -> Side {
        let pieces = self.pieces(state, seat);
        Pieces::side(pieces.iter().copied().filter(|&step| step < self.off_step()))
    }

    fn with_sides(&self, mine: &Side, theirs: &Side, mover: Seat) -> RaceState {
        let [mine, theirs] =
            [mine, theirs].map(|side| Pieces::steps(side).iter().copied().collect());
        RaceState::before_roll(Position { mine, theirs }, mover)
    }
}

impl Sided for Tablet {
    fn model(&self) -> Box<dyn Model> {
        Box::new(Birds::new(self))
    }

    fn simplest(&self) -> Rules {
        let Birds { birds, swallow_entry, entry_order, sharing, rosette_rolls_again, .. } =
            Birds::new(self);
        let rest = TabletKeys::default();
        let keys =
            TabletKeys { birds, swallow_entry, entry_order, sharing, rosette_rolls_again, ..rest };
        Self { keys, ..self.clone() }.into()
    }

    #[inline]
    fn side(&self, state: &TabletState, seat: Seat) -> Side {
        let entered = self.entered(state, seat).trailing_ones() as u8;
        Birds::new(self).side(self.pieces(state, seat).iter().copied(), entered)
    }

    fn with_sides(&self, mine: &Side, theirs: &Side, mover: Seat) -> TabletState {
        let birds = Birds::new(self);
        self.state_of([mine, theirs].map(|side| (birds.steps(side), birds.entered(side))), mover)
    }
}
