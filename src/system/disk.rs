//! The store on disk.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf, absolute};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bytes::Bytes;
use memmap2::Mmap;
use tempfile::TempDir;

use super::lock::FileLock;
use crate::error::{Error, Result};
use crate::host::{Access, Found, Lock, MemoryStore, Room, Sink, Store, UNFINISHED};

const LOCK_POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Disk {
    /// Stands in for the cache.
    scratch: Option<TempDir>,
}

impl Store for Disk {
    fn cache(&self) -> Result<PathBuf> {
        if let Some(scratch) = &self.scratch {
            return Ok(scratch.path().to_owned());
        }
        let chosen = std::env::var_os("URLAB_CACHE").filter(|path| !path.is_empty());
        let usual = || Some(dirs::cache_dir()?.join("urlab"));
        chosen.map(PathBuf::from).or_else(usual).ok_or_else(|| {
            Error::input("this account has no cache folder to keep solved tables in")
                .with_fix("set URLAB_CACHE to a folder")
        })
    }

    fn scratch(&self) -> Arc<dyn Store> {
        match tempfile::tempdir() {
            Ok(folder) => Arc::new(Self { scratch: Some(folder) }),
            Err(_) => Arc::new(MemoryStore::default()),
        }
    }

    fn here(&self) -> PathBuf {
        std::env::current_dir().unwrap_or_default()
    }

    fn find(&self, path: &Path) -> Option<Found> {
        Some(match path.metadata().ok()? {
            facts if facts.is_file() => Found::File(facts.len()),
            facts if facts.is_dir() => Found::Folder,
            _ => Found::Other,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    /// `-` is standard input.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
    }

    fn map(&self, path: &Path, access: Access) -> io::Result<Bytes> {
        // SAFETY: the bytes must not change while they are mapped. urlab never writes to a finished
        // table: it replaces it by renaming, which leaves the mapping as it was.
        let map = unsafe { Mmap::map(&File::open(path)?) }?;
        // These are only hints. Look-ups jump all over a table, and with small pages each one
        // misses the address cache too. But large pages read more of a file than a few need.
        let _ = match access {
            #[cfg(target_os = "linux")]
            Access::Whole => map.advise(memmap2::Advice::HugePage),
            #[cfg(unix)]
            Access::Sparse => map.advise(memmap2::Advice::Random),
            #[cfg(not(target_os = "linux"))]
            _ => io::Result::Ok(()),
        };
        Ok(Bytes::from_owner(map))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map(drop)
    }

    fn write(
        &self,
        path: &Path,
        fill: &mut dyn FnMut(&mut dyn Sink) -> io::Result<()>,
    ) -> io::Result<()> {
        let folder = absolute(path)?.parent().unwrap_or(path).to_owned();
        fs::create_dir_all(&folder)?;
        let mut draft = tempfile::Builder::new()
            .suffix(&format!(".{UNFINISHED}"))
            .make_in(folder, |path| File::create_new(path))?;
        fill(draft.as_file_mut())?;
        // If the power fails, a new file may be lost, but never both it and the one before.
        if path.exists() {
            draft.as_file().sync_all()?;
        }
        draft.persist(path).map(drop).map_err(|error| error.error)
    }

    fn write_at(&self, path: &Path, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let Some(lock) = FileLock::take(path)? else {
            std::thread::sleep(LOCK_POLL);
            return Ok(None);
        };
        Ok(Some(Lock { is_exclusive: lock.fault.is_none(), _guard: Box::new(lock) }))
    }

    fn room(&self, folder: &Path) -> Room {
        super::room::here(folder)
    }

    fn time(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
