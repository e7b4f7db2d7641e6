//! The one way to keep other processes out.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

const MAX_TRIES: u32 = 20;

/// A locked file, which is removed with the lock.
pub struct FileLock {
    path: PathBuf,
    _file: Handle,
    /// Why it keeps nobody out: some network file systems have no locks.
    pub fault: Option<io::Error>,
}

impl FileLock {
    /// `None` if another has it.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        let mut tries = 0;
        loop {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            // On NFS, a lock that keeps others out needs a file that is open for writing.
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            let fault = match file.try_lock() {
                Ok(()) => None,
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => Some(error),
            };
            // Whoever had the lock a moment ago may have removed this file.
            let file = Handle::from_file(file)?;
            let is_current = Handle::from_path(path).is_ok_and(|there| there == file);
            tries += 1;
            if is_current || tries == MAX_TRIES {
                let changed = (!is_current).then(|| io::Error::other("its file keeps changing"));
                return Ok(Some(Self {
                    path: path.to_owned(),
                    _file: file,
                    fault: fault.or(changed),
                }));
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[test]
fn a_lock_keeps_others_out_until_it_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lock");
    let lock = FileLock::take(&path).unwrap().unwrap();
    assert!(FileLock::take(&path).unwrap().is_none());
    // NFS turns a lock on a whole file into this kind of lock, and applies its rules.
    #[cfg(unix)]
    rustix::fs::fcntl_lock(
        lock._file.as_file(),
        rustix::fs::FlockOperation::NonBlockingLockExclusive,
    )
    .unwrap();
    drop(lock);
    assert!(!path.exists());
    assert!(FileLock::take(&path).unwrap().is_some());
}
