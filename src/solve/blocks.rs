//! The block solver, for race games whose moves are shifts. It is about twice as fast as `shaped`.

use std::sync::OnceLock;

use super::block::Bounds;
use super::exits::{self, Exit};
use super::file::Values;
use super::index::{Census, Index, Layer};
use super::iteration;
use super::layout::{Layout, Task};
use super::sweep::{BYTES_PER_BLOCK, Sweeper};
use crate::error::Result;
use crate::rules::race::Race;

pub struct Blocks {
    race: Race,
    census: Census,
    pieces: u8,
    index: OnceLock<Index>,
}

impl Blocks {
    /// Whether it can solve `race`. Its blocks take it that a lane's piece is in the way of a move
    /// only where that lands, that every roll may enter, and that a turn ends when a roll moves
    /// nothing or bears a piece off. Its layers go down to the last piece.
    pub fn can_solve(race: &Race) -> bool {
        race.moves_are_shifts
            && race.keys.enter_on.is_none()
            && race.keys.roll_again_on.is_none()
            && race.left_at_win == 0
    }

    /// The layers with up to `pieces` a side.
    pub fn new(race: &Race, pieces: u8) -> Self {
        Self { race: race.clone(), census: Census::new(race), pieces, index: OnceLock::new() }
    }
}

impl Layout for Blocks {
    fn fewest(&self) -> u8 {
        1
    }

    fn positions(&self, layer: Layer) -> u64 {
        self.census.positions(layer)
    }

    fn working_memory(&self, layer: Layer) -> u64 {
        // A generous guess: most pieces can leave a block, and so can half of the lanes.
        let sources = layer.waiter() + self.census.lanes.steps.len() / 2;
        let exits = usize::from(sources) * exits::rolls(&self.race).len();
        let per_block = BYTES_PER_BLOCK + exits * size_of::<Exit>();
        let own = self.positions(layer) as f64 * size_of::<Bounds>() as f64
            + self.census.blocks()[layer.id()] as f64 * per_block as f64;
        (own * layer.with_twin().count() as f64) as u64
    }

    fn solve(&self, layer: Layer, task: &Task) -> Result<Option<String>> {
        let index = self.index.get_or_init(|| Index::new(&self.race, self.pieces));
        let [waiters, movers] = layer.below(1).map(|lower| lower.map(task.read).transpose());
        let lower = [waiters?, movers?];
        let solved = lower.each_ref().map(|values| values.as_ref().map_or(&[][..], Values::all));
        let sweeper = Sweeper::new(&self.race, index, layer, solved, task);
        let endless = iteration::solve(layer, self.positions(layer) as usize, sweeper, task)?;
        Ok(endless.map(|place| self.census.position_at(layer, place).to_string()))
    }
}
