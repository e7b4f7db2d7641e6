//! Exact values: the index of positions, value iteration, and table files.

mod block;
mod blocks;
#[cfg(feature = "python")]
mod bulk;
pub mod cache;
mod exits;
mod file;
mod finder;
mod folder;
mod index;
mod inner;
mod iteration;
mod job;
mod lanes;
mod layout;
mod memory;
mod notes;
mod numbering;
mod rgu;
mod shaped;
mod solution;
mod solvable;
mod sweep;
mod table;
mod tabled;
#[cfg(test)]
mod tests;

pub use self::finder::Finder;
pub use self::folder::LAYER_EXTENSION;
pub use self::job::{Job, WORTH_A_NOTE};
pub use self::numbering::{MAX_STATES, Numbering};
pub use self::rgu::TableFile;
pub use self::solution::{Leads, Solution};
pub use self::solvable::{Solvable, block_table};
pub use self::table::Table;
pub use crate::game::TOLERANCE;

/// The most positions that are solved unasked: one to three minutes on two cores, and 760 MiB.
pub const CHEAP: u64 = 200_000_000;
/// A sure win, or the `lead_scale` of a game for counters, as a stored value.
/// Whole numbers are 200 times finer here than `f32` in as many bytes.
const SURE: i32 = 2_000_000_000;

/// What the table of a rule set takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    /// Unfinished positions, counted from the mover's side.
    pub positions: u64,
    /// The size of the table, in memory and on disk.
    pub bytes: u64,
    /// The whole table is on disk already, so nothing will be solved.
    pub cached: bool,
}

/// Asks for `item` now, so that the wait for it overlaps other work.
#[inline(always)]
fn prefetched<T>(item: &T) -> &T {
    prefetch(std::slice::from_ref(item));
    item
}

/// Asks the processor to bring `items` into its cache, where it has a way to ask.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for item in items.iter().step_by(64 / size_of::<T>()) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: this needs SSE, which every x86-64 processor has, and it changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}
