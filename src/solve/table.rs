//! Looking up solved positions.

use super::file::Values;
use super::index::{Index, Layer};
use super::{Need, SURE};
use crate::evaluate::{Evaluator, Value};
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::rules::race::Race;

static LOST: [u8; 4] = (-SURE).to_le_bytes();

/// A value that has been found but not yet read, so that many reads can wait on memory together.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    cell: &'a [u8; 4],
    sign: i32,
}

impl Lookup<'_> {
    #[inline(always)]
    pub fn read(self) -> Value {
        i32::from_le_bytes(*self.cell).wrapping_mul(self.sign).into()
    }
}

/// The values of all positions that can follow from one. Asking about any other panics.
pub struct Table {
    pub(super) index: Index,
    layers: Box<[Option<Values>; 256]>,
}

impl Table {
    pub(super) fn new(index: Index, found: Vec<(Layer, Values)>) -> Self {
        let mut layers = Box::new([const { None }; 256]);
        found.into_iter().for_each(|(layer, values)| layers[layer.id()] = Some(values));
        Self { index, layers }
    }

    /// The size of this table, which is at hand.
    pub fn need(&self) -> Need {
        let positions = self.layers.iter().flatten().map(|values| values.all().len() as u64).sum();
        Need { positions, bytes: 4 * positions, cached: true }
    }

    /// The stored value, which is the waiting player's.
    #[inline(always)]
    fn cell(&self, position: &Position) -> &[u8; 4] {
        let (layer, place) = self.index.place(position);
        match &self.layers[layer.id()] {
            Some(values) => &values.all()[place],
            None if layer.mover() == 0 => &LOST,
            None => unreachable!("the table has every layer that play can reach"),
        }
    }

    /// Finds a position's value to the player about to roll, or else to the one who waits.
    #[inline(always)]
    pub fn look_up(&self, position: &Position, for_mover: bool) -> Lookup<'_> {
        Lookup { cell: self.cell(position), sign: 1 - 2 * i32::from(for_mover) }
    }
}

impl Evaluator<Race> for Table {
    fn sure(&self) -> Value {
        SURE.into()
    }

    #[inline(always)]
    fn before_roll(&self, _: &Race, state: &RaceState) -> Value {
        self.look_up(&state.position, true).read()
    }

    fn is_exact(&self) -> bool {
        true
    }
}
