//! All that work is handed by whoever asks for it. Nothing else in the core or the application
//! touches a disk, a clock or the environment.

mod memory;
mod opened;
mod programs;
mod store;

use std::sync::Arc;

pub use self::memory::MemoryStore;
pub use self::opened::Opened;
pub use self::programs::{Conversation, Launcher, Program};
pub use self::store::{Access, Found, Lock, Room, Sink, Store, UNFINISHED};
use crate::monitor::Monitor;

/// A store and a monitor. The default keeps everything in memory, and reports to nobody.
#[derive(Clone)]
pub struct Host {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) monitor: Monitor,
    /// `None` where no program can be started.
    pub(crate) launcher: Option<Arc<dyn Launcher>>,
    /// If not, the plain engine plays every matchup: to check the kernel, or to time it.
    pub(crate) uses_kernel: bool,
    /// See [`crate::migrate::had_general_table`].
    pub(crate) wants_old_tables: bool,
    /// What follows from the rules alone, and so stays true from one question to the next.
    pub(crate) opened: Arc<Opened>,
    /// The user's files, which may have changed by the next question.
    pub(crate) files: Arc<Opened>,
}

impl Default for Host {
    fn default() -> Self {
        Self::new(Arc::new(MemoryStore::default()))
    }
}

impl Host {
    /// A host that reads and keeps files in `store`.
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self {
            store,
            monitor: Monitor::default(),
            launcher: None,
            uses_kernel: true,
            wants_old_tables: false,
            opened: Arc::default(),
            files: Arc::default(),
        }
    }

    /// The same host for another question, which reports to `monitor`.
    #[must_use]
    pub fn watched_by(&self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), files: Arc::default(), ..self.clone() }
    }
}
