//! The progress that an output folder remembers from run to run.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::progress::Progress;
use super::spool::{self, Spool};
use crate::error::{Error, Result};
use crate::experiment::sealed;
use crate::host::{Host, MemoryStore, Store, UNFINISHED};
use crate::monitor::Monitor;
use crate::results::HIDDEN;

const FILE: &str = "checkpoint.jsonl";
/// How many matchups are remembered beyond the current run's, so that a quick trial with few
/// games, or an edit that is then undone, throws no long run away.
const MAX_SPARES: usize = 2000;

pub struct Checkpoint {
    store: Arc<dyn Store>,
    folder: PathBuf,
    /// Progress that the current run has no use for, newest first.
    spares: Vec<Progress>,
}

impl Checkpoint {
    /// That of the output folder `out`, which remembers nothing if `fresh`. A run with no folder
    /// needs a scratch one only for `rows`.
    pub fn load(out: Option<&Path>, fresh: bool, rows: bool, host: &Host) -> Result<Self> {
        let Host { store, monitor, .. } = host;
        let Some(folder) = out.map(|out| out.join(HIDDEN)) else {
            let store = if rows { store.scratch() } else { Arc::new(MemoryStore::default()) };
            return Ok(Self { folder: store.cache()?, store, spares: Vec::new() });
        };
        let path = folder.join(FILE);
        let spares =
            if !fresh && store.has(&path) { sealed::read(&path, &**store) } else { Ok(Vec::new()) };
        let spares = spares.unwrap_or_else(|error| {
            monitor.warn(format_args!("{error}; no earlier game is reused"));
            Vec::new()
        });
        Ok(Self { store: Arc::clone(store), folder, spares })
    }

    /// The progress that it holds, by the keys of the matchups. Of two, the newer counts.
    #[cfg(feature = "web")]
    pub fn by_key(&self) -> std::collections::HashMap<&str, &Progress> {
        self.spares.iter().rev().map(|spare| (&*spare.key, spare)).collect()
    }

    pub fn spool(&self, progress: &Progress) -> Spool {
        Spool::new(&self.store, &self.folder, progress)
    }

    pub fn time(&self) -> std::time::Duration {
        self.store.time()
    }

    /// Starts each matchup from the most games that it can use.
    pub fn resume(&mut self, matchups: &mut [Progress], monitor: &Monitor) -> Result<()> {
        for progress in &mut *matchups {
            let usable = self.spares.iter().filter(|spare| progress.can_adopt(spare));
            let Some(best) = usable.max_by_key(|spare| spare.tally.games) else { continue };
            match progress.rows.map(|_| self.spool(best).read(best, monitor, |_, _| Ok(()))) {
                Some(Err(Error::Interrupted)) => return Err(Error::Interrupted),
                Some(Err(error)) => monitor.warn(format_args!("{error}; they are played again")),
                _ => progress.adopt(best),
            }
        }
        self.make_way_for(matchups);
        Ok(())
    }

    /// Forgets the progress that `matchups` have taken over, and any that must not be reused.
    pub fn make_way_for(&mut self, matchups: &[Progress]) {
        let is_outgrown = |spare: &Progress| matchups.iter().any(|one| one.can_adopt(spare));
        self.spares.retain(|spare| spare.stamp.is_some() && !is_outgrown(spare));
        self.spares.truncate(MAX_SPARES);
    }

    pub fn save(&self, matchups: &[impl Borrow<Progress>]) -> Result<()> {
        let all = matchups.iter().map(Borrow::borrow).chain(&self.spares);
        let worth_keeping = |progress: &&Progress| progress.tally.games > 0;
        self.store.put(
            &self.folder.join(FILE),
            &sealed::bytes(&Vec::from_iter(all.filter(worth_keeping))),
        )
    }

    /// Deletes the rows that the current run does not use: unlike tallies, they are large.
    /// Returns whether there were any.
    pub fn drop_spare_rows(&mut self, matchups: &[Progress]) -> bool {
        let with_rows = matchups.iter().filter(|progress| progress.rows.is_some());
        let in_use: HashSet<_> = with_rows.map(|progress| self.spool(progress).path).collect();
        for spare in &mut self.spares {
            spare.rows = spare
                .rows
                .filter(|_| in_use.contains(&Spool::new(&self.store, &self.folder, spare).path));
        }
        let is_spare = |file: &Path| {
            let has_end = |end: &str| file.extension() == Some(end.as_ref());
            has_end(spool::EXTENSION) && !in_use.contains(file) || has_end(UNFINISHED)
        };
        let spare = self.store.among(&self.folder, is_spare).unwrap_or_default();
        spare.iter().filter(|file| self.store.remove(file).is_ok()).count() > 0
    }
}
