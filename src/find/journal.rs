//! The trials that have been played. A search that is run again finds them here, and so goes on
//! where it was. So does one that is handed the trials of its shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::trial::Trial;
use crate::error::Result;
use crate::experiment::sealed;
use crate::host::Host;
use crate::results::HIDDEN;

const FILE: &str = "trials.jsonl";
const SAVE_EVERY: Duration = Duration::from_secs(3);

/// By all that each depends on.
pub type Trials = BTreeMap<String, Trial>;

#[derive(Default)]
struct Pages {
    earlier: Trials,
    used: Trials,
    saved_at: Duration,
}

pub struct Journal {
    path: Option<PathBuf>,
    pages: Mutex<Pages>,
    host: Host,
}

impl Journal {
    /// That of the result `folder`, which remembers nothing if `fresh`.
    pub fn open(folder: Option<&Path>, fresh: bool, host: &Host) -> Self {
        let path = folder.map(|folder| folder.join(HIDDEN).join(FILE));
        let stored = path.as_ref().filter(|path| !fresh && host.store.has(path));
        let earlier = stored.map_or(Ok(Trials::new()), |path| sealed::read(path, &*host.store));
        let earlier = earlier.unwrap_or_else(|error| {
            host.monitor.warn(format_args!("{error}; no earlier game is reused"));
            Trials::new()
        });
        if !earlier.is_empty() {
            host.monitor.note("reusing what fits of the earlier search in this folder");
        }
        let pages = Pages { earlier, used: Trials::new(), saved_at: host.store.time() };
        Self { path, pages: Mutex::new(pages), host: host.clone() }
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn adopt(&self, trials: Trials) {
        self.pages().earlier.extend(trials);
    }

    /// The trial with this `key`, which is played now if it is not known.
    pub fn trial(&self, key: String, play: impl FnOnce() -> Result<Trial>) -> Result<Trial> {
        let known = {
            let mut pages = self.pages();
            pages.earlier.remove(&key).or_else(|| pages.used.get(&key).cloned())
        };
        let trial = known.map_or_else(play, Ok)?;
        let mut pages = self.pages();
        pages.used.insert(key, trial.clone());
        if self.host.store.time() > pages.saved_at + SAVE_EVERY {
            self.write(&mut pages)?;
        }
        Ok(trial)
    }

    fn write(&self, pages: &mut Pages) -> Result<()> {
        pages.saved_at = self.host.store.time();
        let Some(path) = &self.path else { return Ok(()) };
        let all = BTreeMap::from_iter(pages.earlier.iter().chain(&pages.used));
        self.host.store.put(path, &sealed::bytes(&all))
    }

    pub fn save(&self) -> Result<()> {
        self.write(&mut self.pages())
    }

    /// The trials that this search has asked for.
    pub fn used(&self) -> Trials {
        self.pages().used.clone()
    }
}
