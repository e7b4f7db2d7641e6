//! Exact values: the index of positions, value iteration, and table files.

mod block;
#[cfg(feature = "python")]
mod bulk;
pub mod cache;
mod exits;
mod file;
mod finder;
mod index;
mod inner;
mod job;
mod lanes;
mod layer;
mod layout;
mod numbering;
mod plain_race;
mod rgu;
mod room;
mod shaped;
mod solvable;
mod sweep;
mod table;
mod tabled;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::HumanBytes;
use memmap2::MmapMut;

pub use self::finder::Finder;
pub use self::job::{Job, WORTH_A_NOTE};
pub use self::numbering::{MAX_STATES, Numbering};
use self::rgu::Rgu;
pub use self::room::Room;
pub use self::solvable::{Solution, Solvable};
pub use self::table::Table;
use crate::error::{Error, Result};
use crate::game::{Game, Seat};
use crate::monitor::Monitor;
use crate::rules::race::Race;

/// No chance in a solved table is further than this from the truth.
pub const TOLERANCE: f64 = 1e-6;
/// The most positions that are solved unasked: one to three minutes on two cores, and 760 MiB.
pub const CHEAP: u64 = 200_000_000;
/// A sure win, as a stored value. Whole numbers are 200 times finer here than `f32` in as many bytes.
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

/// What has been opened, so that the matchups of a run check and map a file once.
struct Opened<K, V>(Mutex<Vec<(K, V)>>);

impl<K: PartialEq, V: Clone> Opened<K, V> {
    /// The least recently used are let go beyond this many.
    const KEPT: usize = 8;

    const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn get(&self, key: K, open: impl FnOnce() -> Result<V>) -> Result<V> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let value = match all.iter().position(|known| known.0 == key) {
            Some(at) => all.remove(at).1,
            None => open()?,
        };
        all.insert(0, (key, value.clone()));
        all.truncate(Self::KEPT);
        Ok(value)
    }
}

/// The table of a whole race game with no house rules, solved now if it is not in the cache.
pub fn table(race: &Race, monitor: &Monitor) -> Result<Arc<Table>> {
    solvable::plain_table(&Job::new(race, &[race.start(Seat::A)], &cache::root()?)?, monitor)
}

/// The table in a `.rgu` file. Refuses one that is damaged, or is for other rules.
pub fn rgu(path: &Path, race: &Race) -> Result<Arc<Table>> {
    open_rgu(path)?.table(path, race)
}

/// A hash of a `.rgu` file, which tells it from others wherever it is kept.
pub fn rgu_hash(path: &Path) -> Result<u64> {
    Ok(open_rgu(path)?.hash)
}

fn open_rgu(path: &Path) -> Result<Arc<Rgu>> {
    static FILES: Opened<PathBuf, Arc<Rgu>> = Opened::new();
    FILES.get(path.to_owned(), || Rgu::open(path).map(Arc::new))
}

/// Zeroed memory for values. Unlike a `Vec` it can fail politely, and can ask for large pages.
fn allocate(bytes: usize) -> Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes).map_err(|error| {
        Error::Failed(format!("cannot get {} of memory: {error}", HumanBytes(bytes as u64)))
    })?;
    // Only a hint: without large pages all is the same, but slower.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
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
