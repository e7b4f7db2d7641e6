//! Where solved tables, nets and checkpoints are kept, and where the user's files are read from.

use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use indicatif::HumanBytes;

use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// The extension of a file that is still being written. A kill can leave one behind.
pub const UNFINISHED: &str = "unfinished";

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// A file of so many bytes.
    File(u64),
    Folder,
    /// A pipe or a device.
    Other,
}

/// How a mapped file will be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Whole,
    Sparse,
}

/// A file being written.
pub trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

/// Keeps others out until it is dropped.
pub struct Lock {
    pub _guard: Box<dyn Send>,
    /// False where the file system has no locks, so that others may be at work all the same.
    pub is_exclusive: bool,
}

/// Files by their paths: on a disk, or in memory.
pub trait Store: Send + Sync {
    /// The folder of solved tables and nets.
    fn cache(&self) -> Result<PathBuf>;

    /// A store whose cache is empty, and is removed when the store is dropped.
    fn scratch(&self) -> Arc<dyn Store>;

    /// The folder that relative paths start from.
    fn here(&self) -> PathBuf;

    /// What is at `path`, if anything.
    fn find(&self, path: &Path) -> Option<Found>;

    /// The paths in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// A file's bytes in order.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// All of a file that nobody changes meanwhile, without a copy.
    fn map(&self, path: &Path, access: Access) -> io::Result<Bytes>;

    /// Makes `folder` if need be, and fails if no file can be made in it.
    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Puts what `fill` writes at `path`, whole or not at all.
    fn write(
        &self,
        path: &Path,
        fill: &mut dyn FnMut(&mut dyn Sink) -> io::Result<()>,
    ) -> io::Result<()>;

    /// Changes a part of a file, which is made or lengthened if need be.
    fn write_at(&self, path: &Path, offset: u64, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Takes the lock called `path`. If another has it, waits a moment and returns `None`.
    fn lock(&self, path: &Path) -> io::Result<Option<Lock>>;

    /// The space for work that will write in `folder`, which need not exist yet.
    fn room(&self, folder: &Path) -> Room;

    /// The time since some fixed moment. It only spaces checkpoints out.
    fn time(&self) -> Duration;
}

impl dyn Store + '_ {
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.find(path).is_some()
    }

    /// The first `most` bytes of a file.
    pub(crate) fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
    }

    pub(crate) fn put(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write(path, &mut |file| file.write_all(bytes)).map_err(Error::io("write", path))
    }

    /// The `wanted` paths in a folder that may not exist.
    pub(crate) fn among(
        &self,
        folder: &Path,
        wanted: impl Fn(&Path) -> bool,
    ) -> Result<Vec<PathBuf>> {
        let mut paths = match self.list(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(Error::io("list", folder))?,
        };
        paths.retain(|path| wanted(path));
        Ok(paths)
    }

    /// Removes a file that may be gone already.
    pub(crate) fn discard(&self, path: &Path) -> Result<()> {
        match self.remove(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::io("remove", path)),
        }
    }

    /// Takes a lock, unless the work that it guards gets `done` by whoever has it.
    pub(crate) fn wait_for(
        &self,
        lock: &Path,
        done: impl Fn() -> bool,
        waiting: impl Fn(),
        monitor: &Monitor,
    ) -> Result<Option<Lock>> {
        loop {
            let taken = self.lock(lock);
            match taken.map_err(Error::io("write to", lock.parent().unwrap_or(lock)))? {
                None if !done() => waiting(),
                taken => return Ok(taken),
            }
            monitor.check()?;
        }
    }
}

/// Free space, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Within the limit of a container or batch job.
    pub memory: u64,
    /// Within `ulimit -v`.
    pub address_space: u64,
    pub disk: u64,
    /// Where the memory cannot be added to, what to do instead.
    pub way_out: Option<&'static str>,
}

impl Room {
    pub const UNLIMITED: Self =
        Self { memory: u64::MAX, address_space: u64::MAX, disk: u64::MAX, way_out: None };

    /// If these needs do not fit: the cause, which starts with "need", and a fix.
    pub fn shortfall(&self, memory: u64, disk: u64) -> Option<(String, &'static str)> {
        let (state, fix) =
            self.way_out.map_or(("is free", "free some memory"), |fix| ("is allowed", fix));
        let limits = [
            (memory, self.memory, "memory", state, fix),
            (memory, self.address_space, "memory", "is left by `ulimit -v`", "raise `ulimit -v`"),
            (disk, self.disk, "disk", "is free", "make room or move URLAB_CACHE"),
        ];
        let (need, free, what, state, fix) = limits.into_iter().find(|limit| limit.0 > limit.1)?;
        let over = if need == u64::MAX { "over " } else { "" };
        let (need, free) = (HumanBytes(need), HumanBytes(free));
        Some((format!("need {over}{need} of {what}, and {free} {state}"), fix))
    }
}
