//! Looking up solved positions.

use std::sync::OnceLock;

use super::file::Values;
use super::index::{Index, Layer};
use super::notes::Notes;
use super::{Need, SURE};
use crate::evaluate::{Evaluator, Value};
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::rules::race::Race;

const LOST: &[u8; 4] = &(-SURE).to_le_bytes();

/// The values of all positions that can follow from one. Asking about any other panics.
pub struct Table {
    pub(super) index: Index,
    layers: Box<[Option<Values>; 256]>,
    notes: OnceLock<Option<Notes>>,
}

impl Table {
    pub(super) fn new(index: Index, found: Vec<(Layer, Values)>) -> Self {
        let mut layers = Box::new([const { None }; 256]);
        found.into_iter().for_each(|(layer, values)| layers[layer.id()] = Some(values));
        Self { index, layers, notes: OnceLock::new() }
    }

    /// The size of this table, which is at hand.
    pub fn need(&self) -> Need {
        let positions = self.layers.iter().flatten().map(|values| values.all().len() as u64).sum();
        Need { positions, bytes: 4 * positions, cached: true }
    }

    /// The stored value, which is the waiting player's.
    #[inline(always)]
    pub(super) fn cell_at(&self, layer: Layer, place: usize) -> &[u8; 4] {
        match &self.layers[layer.id()] {
            Some(values) => &values.all()[place],
            None if layer.mover() == 0 => LOST,
            None => unreachable!("the table has every layer that play can reach"),
        }
    }

    pub(super) fn notes(&self) -> Option<&Notes> {
        let size = |layer: &Option<Values>| layer.as_ref().map_or(0, |values| values.all().len());
        self.notes.get_or_init(|| Notes::new(self.layers.each_ref().map(size))).as_ref()
    }

    /// The value of each cell to the player who waits.
    #[inline(always)]
    pub fn read(cells: &[&[u8; 4]]) -> impl Iterator<Item = i32> {
        cells.iter().map(|&&cell| i32::from_le_bytes(cell))
    }

    /// A position's value to the player about to roll.
    #[inline(always)]
    pub(super) fn to_mover(&self, position: &Position) -> Value {
        let (layer, place) = self.index.place(position);
        -Value::from(i32::from_le_bytes(*self.cell_at(layer, place)))
    }
}

impl Evaluator<Race> for Table {
    fn sure(&self) -> Value {
        SURE.into()
    }

    #[inline(always)]
    fn before_roll(&self, _: &Race, state: &RaceState) -> Value {
        self.to_mover(&state.position)
    }

    #[cfg(feature = "python")]
    fn returns_before_rolls(&self, game: &Race, states: &[RaceState], chances: &mut [f64]) {
        let mut cells = Vec::with_capacity(states.len());
        crate::simd::with_bit_instructions(
            #[inline(always)]
            || {
                for state in states {
                    let (layer, place) = self.index.place(&state.position);
                    cells.push(super::prefetched(self.cell_at(layer, place)));
                }
            },
        );
        for (chance, to_waiter) in chances.iter_mut().zip(Self::read(&cells)) {
            *chance = self.as_returns(game, -Value::from(to_waiter));
        }
    }

    fn is_exact(&self) -> bool {
        true
    }
}
