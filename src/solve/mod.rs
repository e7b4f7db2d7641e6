//! Exact values of race games: the index of positions, value iteration, and table files.

mod block;
pub mod cache;
mod exits;
mod file;
mod finder;
mod index;
mod inner;
mod job;
mod lanes;
mod layer;
mod rgu;
mod room;
mod solvable;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::HumanBytes;
use memmap2::MmapMut;

pub use self::finder::Finder;
pub use self::job::Job;
use self::rgu::Rgu;
pub use self::solvable::{Solution, Solvable};
pub use self::table::Table;
use crate::error::{Error, Result};
use crate::game::position::Position;
use crate::monitor::Monitor;
use crate::rules::RuleSet;
use crate::rules::race::Race;

/// No chance in a solved table is further than this from the truth.
pub const TOLERANCE: f64 = 1e-6;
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

/// What the table of a whole game takes. Refuses rules that cannot be solved here.
pub fn need(race: &Race) -> Result<Need> {
    Job::new(race, &Position::start(race), &cache::root()?)?.need()
}

/// The table of a whole game, solved now if it is not in the cache.
pub fn table(race: &Race, monitor: &Monitor) -> Result<Arc<Table>> {
    static TABLES: Opened<(PathBuf, String), Arc<Table>> = Opened(Mutex::new(Vec::new()));
    let root = cache::root()?;
    TABLES.get((root.clone(), race.identity()), || {
        Job::new(race, &Position::start(race), &root)?.table(monitor).map(Arc::new)
    })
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
    static FILES: Opened<PathBuf, Arc<Rgu>> = Opened(Mutex::new(Vec::new()));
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
fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for item in items.iter().step_by(64 / size_of::<T>()) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: this needs SSE, which every x86-64 processor has, and it changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}
