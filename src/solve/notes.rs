//! Room for the kernel to note the best moves that it has found in a table.
//!
//! A decision that comes up again then takes one look-up, not one for each move. Finding all best
//! moves beforehand would take as long as millions of games.

use std::sync::atomic::AtomicU16;

use super::CHEAP;
use super::index::Layer;
use super::memory::SharedMemory;

/// Two bytes for each position. They are never stored, and no result depends on them.
pub struct Notes {
    /// Where each layer starts.
    starts: [usize; 256],
    memory: SharedMemory,
}

impl Notes {
    /// For layers of these sizes. `None` if that is more memory than should be taken unasked.
    pub fn new(sizes: [usize; 256]) -> Option<Self> {
        let mut count = 0;
        let starts = sizes.map(|size| {
            count += size;
            count - size
        });
        let memory = (count as u64 <= CHEAP).then(|| SharedMemory::new(count).ok())??;
        Some(Self { starts, memory })
    }

    #[inline(always)]
    pub fn at(&self, layer: Layer, place: usize) -> &AtomicU16 {
        &self.memory.numbers()[self.starts[layer.id()] + place]
    }
}
