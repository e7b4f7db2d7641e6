//! Solving the layers of an [`Index`], and looking positions up in them.

use std::sync::Arc;

use super::index::Index;
use super::layer::Unsolved;
use super::sided::Sided;
use super::sweep::BATCH;
use crate::error::Result;
use crate::evaluate::{Evaluator, Value};
use crate::solve::SURE;
use crate::solve::file::Values;
use crate::solve::index::Layer;
use crate::solve::layout::{Layout, Task};

/// A generous guess at the memory for a side and its moves.
const BYTES_PER_SIDE: u64 = 400;
/// The largest slab is at most about this many times the mean.
const LARGEST_SLAB: u64 = 8;

impl Layout for Index {
    fn fewest(&self) -> u8 {
        self.model.fewest()
    }

    fn positions(&self, layer: Layer) -> u64 {
        self.positions(layer)
    }

    fn working_memory(&self, layer: Layer) -> u64 {
        let positions = self.positions(layer).saturating_mul(layer.with_twin().count() as u64);
        if positions == u64::MAX {
            return positions;
        }
        let families = self.families(layer.waiter());
        let sides: u64 = families.iter().map(|family| family.sides.len() as u64).sum();
        let swept = positions.min(positions / families.len() as u64 * LARGEST_SLAB * BATCH as u64);
        let lower = layer.with_all_below(self.fewest()).flat_map(Layer::with_twin);
        let entries: u64 = lower.map(|layer| self.entries(layer)).sum();
        let cell = 4 * self.model.turn().numbers() as u64;
        (positions + swept) * cell + 4 * entries + 2 * sides * BYTES_PER_SIDE
    }

    fn solve(&self, layer: Layer, task: &Task) -> Result<Option<String>> {
        let mut unsolved = Unsolved::new(self, layer)?;
        if let Some(place) = unsolved.converge(task.read, task.simd, task.monitor, task.report)? {
            let [waiter, mover] = self.sides_at(layer, place).map(|side| self.model.write(&side));
            return Ok(Some(format!("{mover}/{waiter}")));
        }
        layer.with_twin().try_for_each(|layer| task.write(layer, unsolved.values(layer)))?;
        Ok(None)
    }
}

/// The values of all positions that can follow from one. Asking about any other panics.
pub struct Table {
    index: Arc<Index>,
    layers: Box<[Option<Values>; 256]>,
}

impl Table {
    pub fn new(index: Arc<Index>, found: Vec<(Layer, Values)>) -> Self {
        let mut layers = Box::new([const { None }; 256]);
        found.into_iter().for_each(|(layer, values)| layers[layer.id()] = Some(values));
        Self { index, layers }
    }
}

impl<G: Sided> Evaluator<G> for Table {
    fn sure(&self) -> Value {
        SURE.into()
    }

    #[inline]
    fn before_roll(&self, game: &G, state: &G::State) -> Value {
        let mover = game.mover(state);
        let [waiter, mover] =
            [mover.other(), mover].map(|seat| game.place(&self.index, state, seat));
        let (layer, place) = self.index.locate(waiter, mover);
        let values = self.layers[layer.id()].as_ref().expect("the table has the layers of play");
        -Value::from(i32::from_le_bytes(values.all()[place]))
    }

    fn is_exact(&self) -> bool {
        true
    }
}
