//! The store that needs no disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;

use super::store::{Access, Found, Lock, Room, Sink, Store};
use crate::error::Result;

/// Nothing tells how much memory is free. A 32-bit machine has less than this to give.
const ASSUMED_MEMORY: u64 = 16 << 30;

#[derive(Clone, Default)]
struct Content(Arc<Vec<u8>>);

impl AsRef<[u8]> for Content {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Files in memory. A folder exists while it has a file.
#[derive(Default)]
pub struct MemoryStore {
    files: Mutex<BTreeMap<PathBuf, Content>>,
    /// Its files can be read too, and are never changed.
    under: Option<Arc<dyn Store>>,
}

impl MemoryStore {
    /// A store that looks like `under`, and keeps in memory whatever is written to it.
    pub(crate) fn over(under: &Arc<dyn Store>) -> Self {
        Self { under: Some(Arc::clone(under)), ..Self::default() }
    }

    /// If the files that `is_spare` picks take more than `bytes`, drops them all.
    pub(crate) fn drop_beyond(&self, bytes: u64, is_spare: impl Fn(&Path) -> bool) {
        let mut files = self.files();
        let spare = files.iter().filter(|(path, _)| is_spare(path));
        if spare.map(|(_, content)| content.0.len() as u64).sum::<u64>() > bytes {
            files.retain(|path, _| !is_spare(path));
        }
    }

    fn beneath(&self) -> io::Result<&dyn Store> {
        self.under.as_deref().ok_or(ErrorKind::NotFound.into())
    }

    /// Adds a file, such as one that a request will name.
    pub fn insert(&self, path: impl Into<PathBuf>, bytes: Vec<u8>) {
        self.files().insert(path.into(), Content(bytes.into()));
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Content>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn content(&self, path: &Path) -> io::Result<Content> {
        self.files().get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }
}

impl Store for MemoryStore {
    fn cache(&self) -> Result<PathBuf> {
        Ok(self.beneath().ok().and_then(|under| under.cache().ok()).unwrap_or("cache".into()))
    }

    fn scratch(&self) -> Arc<dyn Store> {
        Arc::new(Self::default())
    }

    fn here(&self) -> PathBuf {
        self.beneath().map(Store::here).unwrap_or_default()
    }

    fn find(&self, path: &Path) -> Option<Found> {
        let file = self.content(path).map(|content| Found::File(content.0.len() as u64));
        let under = || self.beneath().ok()?.find(path);
        file.ok().or_else(under).or_else(|| self.list(path).map(|_| Found::Folder).ok())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let child =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        // A folder's files follow it in the order of paths.
        let children: BTreeSet<_> = self
            .files()
            .range(folder.to_owned()..)
            .map(|it| it.0)
            .take_while(|path| path.starts_with(folder))
            .filter_map(child)
            .collect();
        if children.is_empty() {
            Err(ErrorKind::NotFound.into())
        } else {
            Ok(Vec::from_iter(children))
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        match self.content(path) {
            Ok(content) => Ok(Box::new(Cursor::new(content))),
            Err(_) => self.beneath()?.open(path),
        }
    }

    fn map(&self, path: &Path, access: Access) -> io::Result<Bytes> {
        self.content(path).map(Bytes::from_owner).or_else(|_| self.beneath()?.map(path, access))
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn write(
        &self,
        path: &Path,
        fill: &mut dyn FnMut(&mut dyn Sink) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        fill(&mut Cursor::new(&mut bytes))?;
        bytes.shrink_to_fit();
        self.insert(path, bytes);
        Ok(())
    }

    fn write_at(&self, path: &Path, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut files = self.files();
        let mut file = Cursor::new(Arc::make_mut(&mut files.entry(path.into()).or_default().0));
        file.set_position(offset);
        io::Write::write_all(&mut file, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files().remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    /// A lock only saves work: two threads without one write the same bytes.
    fn lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Lock { _guard: Box::new(()), is_exclusive: false }))
    }

    fn room(&self, _: &Path) -> Room {
        // Files and work share the memory.
        let half = ASSUMED_MEMORY.min(isize::MAX as u64) / 2;
        Room { memory: half, disk: half, ..Room::UNLIMITED }
    }

    /// Memory does not outlast a crash, so no checkpoint is ever due.
    fn time(&self) -> Duration {
        Duration::ZERO
    }
}
