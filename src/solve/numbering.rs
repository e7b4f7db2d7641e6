//! A number for each state before a roll, so that other calculations can keep their values in arrays.

use std::ops::Range;
use std::sync::Arc;

use super::index::Layer;
use super::shaped::Index;
use super::tabled::Tabled;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::game::Seat;
use crate::host::Host;

/// Numbers from here up are left for the caller's own use.
pub const MAX_STATES: u32 = u32::MAX - 15;

/// The states that can follow from one. Those with fewer pieces in play come first, and then those
/// whose pieces have come further, so most moves lead to a lower number.
pub struct Numbering<G> {
    game: G,
    index: Arc<Index>,
    /// 2, or 1 if seats are not told apart and the mover always counts as A.
    seats: u32,
    /// Each layer with its first position. A is in the place of the layer's waiter.
    layers: Vec<(Layer, u32)>,
    firsts: [u32; 256],
    positions: u32,
}

impl<G: Tabled> Numbering<G> {
    /// Refuses a game with too many states. Either seat may have either side of `from`.
    pub fn new(game: &G, from: &G::State, tell_seats_apart: bool, host: &Host) -> Result<Self> {
        game.check_reachable(from)?;
        let top = game.top_layer(from);
        let (index, seats) =
            (game.index(top.waiter(), Objective::Race, host), 1 + u32::from(tell_seats_apart));
        let (mut layers, mut firsts, mut positions) = (Vec::new(), [0; 256], 0_u64);
        for layer in top.with_all_below(index.model.fewest()).flat_map(Layer::with_twin) {
            layers.push((layer, positions as u32));
            firsts[layer.id()] = positions as u32;
            positions = positions.saturating_add(index.positions(layer));
            if positions > (MAX_STATES / seats).into() {
                return Err(Error::input(format!(
                    "`{}` has too many positions to follow each of them",
                    game.rules()
                ))
                .with_fix("use fewer pieces or birds, or simulate it with `urlab match`"));
            }
        }
        Ok(Self { game: game.clone(), index, seats, layers, firsts, positions: positions as u32 })
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn states(&self) -> u32 {
        self.positions * self.seats
    }

    /// Stretches of numbers, in order. Play goes round within one, or on to an earlier one.
    /// This holds where seats are told apart.
    pub fn layers(&self) -> impl Iterator<Item = Range<u32>> {
        self.layers.iter().map(|&(layer, first)| {
            first * self.seats..(first + self.index.positions(layer) as u32) * self.seats
        })
    }

    /// The number of a state before a roll, with the seat `a` in the part of A.
    #[inline]
    pub fn number(&self, state: &G::State, a: Seat) -> u32 {
        let mover = self.game.mover(state);
        let a = if self.seats == 1 { mover } else { a };
        let [first, second] =
            [a, a.other()].map(|seat| self.index.place_of(&self.game, state, seat));
        let (layer, place) = self.index.locate(first, second);
        (self.firsts[layer.id()] + place as u32) * self.seats + u32::from(mover != a)
    }

    /// The state with a number. In the tablet game its counters are those of the start.
    pub fn state(&self, number: u32) -> G::State {
        let position = number / self.seats;
        let (layer, first) = self.layers[self.layers.partition_point(|l| l.1 <= position) - 1];
        let [a, b] = self.index.sides_at(layer, (position - first) as usize);
        match number % self.seats {
            0 => self.game.with_sides(&a, &b, Seat::A),
            _ => self.game.with_sides(&b, &a, Seat::B),
        }
    }
}
