//! What a job needs of a solver: the size of each layer, and a way to solve it.

use fearless_simd::Level;

use super::file::Values;
use super::folder::Folder;
use super::index::Layer;
use crate::error::Result;
use crate::monitor::Monitor;

/// The most positions in a layer and its twin, so that a place among them fits a `u32`.
pub const MAX_PAIR_SIZE: u64 = 4_000_000_000;

/// The layers of one set of rules.
pub trait Layout: Send + Sync {
    /// The fewest pieces in play of a player who has not won.
    fn fewest(&self) -> u8;

    /// The size of a layer, or `u64::MAX` if it is too large to count.
    fn positions(&self, layer: Layer) -> u64;

    /// The memory that solving a layer and its twin takes, without the layers below.
    fn working_memory(&self, layer: Layer) -> u64;

    /// Solves and writes a layer and its twin. If a value does not converge, returns its position.
    fn solve(&self, layer: Layer, task: &Task) -> Result<Option<String>>;
}

/// The surroundings of the solving of a layer.
pub struct Task<'a> {
    /// Opens a layer below.
    pub read: &'a dyn Fn(Layer) -> Result<Values>,
    /// Where the layer goes, and its size.
    pub folder: &'a Folder,
    pub positions: u64,
    /// Takes the share of the way that has been come.
    pub report: &'a dyn Fn(f64),
    pub simd: Level,
    pub monitor: &'a Monitor,
}

impl Task<'_> {
    pub fn write(&self, layer: Layer, values: impl Iterator<Item = i32>) -> Result<()> {
        self.folder.write(layer, self.positions, values)
    }
}
