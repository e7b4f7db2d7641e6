//! Solving the layers of an [`Index`], and looking positions up in them.

use std::sync::Arc;

use super::index::Index;
use super::moves::Moves;
use super::sided::Sided;
use super::sweep::{BATCH, Sweeper};
use super::work::{Lower, Work};
use crate::error::Result;
use crate::evaluate::{Evaluator, Value};
use crate::game::Objective;
use crate::solve::SURE;
use crate::solve::file::Values;
use crate::solve::index::Layer;
use crate::solve::iteration;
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
        let moves = [layer.waiter(), layer.mover()].map(|in_play| Moves::all(self, in_play));
        let mut stored: Vec<(Layer, Values)> = Vec::new();
        let mut needed = [[None; 2]; 2];
        for (player, waiting) in [layer, layer.twin()].into_iter().enumerate() {
            for exit in moves[player].iter().flat_map(|moves| &moves.exits) {
                let Some((fewer, _)) = exit.target.filter(|to| to.0 < waiting.waiter()) else {
                    continue;
                };
                let (passed, again) = (Layer::new(fewer, waiting.mover()), exit.path.rolls_again);
                let lower = if again { passed.twin() } else { passed };
                needed[player][usize::from(again)] = Some(lower);
                if stored.iter().all(|(known, _)| *known != lower) {
                    stored.push((lower, (task.read)(lower)?));
                }
            }
        }
        let lower = |needed: Option<Layer>| {
            let (layer, values) = stored.iter().find(|(layer, _)| Some(*layer) == needed)?;
            Some(Lower { starts: self.starts(*layer), values: values.all() })
        };
        let lower = needed.map(|needed| needed.map(|layer| lower(layer).unwrap_or_default()));
        let work = Work::new(self, layer, [&moves[0], &moves[1]], lower);
        let size = self.positions(layer) as usize;
        let endless = match work.turn.numbers() {
            1 => iteration::solve(layer, size, Sweeper::<1>::new(&work, task), task)?,
            _ => iteration::solve(layer, size, Sweeper::<2>::new(&work, task), task)?,
        };
        let sides = endless.map(|place| self.sides_at(layer, place));
        Ok(sides.map(|[waiter, mover]| self.model.write(&mover, &waiter)))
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
    fn objective(&self) -> Objective {
        self.index.payments.map_or(Objective::Race, |_| Objective::Counters)
    }

    fn sure(&self) -> Value {
        SURE.into()
    }

    fn range(&self, _: &G) -> [f64; 2] {
        let reach = self.index.payments.map(|it| f64::from(SURE) / f64::from(it.per_counter));
        reach.map_or([0.0, 1.0], |reach| [-reach, reach])
    }

    #[inline]
    fn before_roll(&self, game: &G, state: &G::State) -> Value {
        let mover = game.mover(state);
        // The table holds only the lead that is still to be gained.
        let per_counter = self.index.payments.map_or(0, |it| it.per_counter);
        let so_far = Value::from(per_counter) * Value::from(game.lead(state, mover));
        let [waiter, mover] =
            [mover.other(), mover].map(|seat| self.index.place_of(game, state, seat));
        let (layer, place) = self.index.locate(waiter, mover);
        let values = self.layers[layer.id()].as_ref().expect("the table has the layers of play");
        so_far - Value::from(i32::from_le_bytes(values.all()[place]))
    }

    fn is_exact(&self) -> bool {
        true
    }
}
