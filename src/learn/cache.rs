//! Where trained nets are kept: a file for each rule set and recipe, beside the solved tables.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use fearless_simd::Level;
use xxhash_rust::xxh3::xxh3_64;

use super::file::{EXTENSION, Origin, TrainedNet};
use super::inputs::Learnable;
use super::recipe::{Recipe, TRAINER_VERSION};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::options::{Options, Spec};
use crate::threads::in_own_pool;

const PREFIX: &str = "net-v";

/// The nets that the cache could not take, so that a process trains each only once.
static UNKEPT: Mutex<Vec<Arc<TrainedNet>>> = Mutex::new(Vec::new());

pub(super) fn path(root: &Path, game: &impl Learnable, recipe: &Recipe) -> PathBuf {
    let identity = format!("{}\n{}", game.net_identity(), Spec::identity_of("net", recipe.keys()));
    root.join(format!(
        "{PREFIX}{TRAINER_VERSION}-{:016x}.{EXTENSION}",
        xxh3_64(identity.as_bytes())
    ))
}

/// The net of a recipe, trained now if it is not in the cache at `root`.
pub(super) fn net(
    root: &Path,
    game: &impl Learnable,
    recipe: &Recipe,
    monitor: &Monitor,
) -> Result<Arc<TrainedNet>> {
    let path = path(root, game, recipe);
    let is_right = |net: &TrainedNet| net.plays(game) && net.origin.recipe == *recipe;
    let unkept = || UNKEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let cached = || {
        let on_disk = TrainedNet::read(&path).ok().filter(is_right).map(Arc::new);
        on_disk.or_else(|| unkept().iter().find(|net| is_right(net)).cloned())
    };
    if let Some(net) = cached() {
        return Ok(net);
    }
    let _turn = Turn::wait(path.with_extension("lock"), monitor)?;
    if let Some(net) = cached() {
        return Ok(net);
    }
    if path.exists() {
        monitor.warn(format_args!("the net {} is damaged, so it is trained again", path.display()));
    }
    monitor.note(format_args!("training a net for `{}`", game.rules()));
    let net = Arc::new(in_own_pool(|| TrainedNet::train(game, recipe, Level::new(), monitor))?);
    if let Err(error) = net.write(&path) {
        monitor.warn(format_args!(
            "{error}; the next command will have to train this net again, unless you set \
             URLAB_CACHE to a folder that you may read and write"
        ));
        unkept().push(Arc::clone(&net));
    }
    Ok(net)
}

/// The right to train one net. It only saves work: two trainers would write the same bytes.
struct Turn {
    path: PathBuf,
    _lock: File,
}

impl Turn {
    /// There are no turns in a cache that cannot be written.
    fn wait(path: PathBuf, monitor: &Monitor) -> Result<Option<Self>> {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let Ok(lock) = made.and_then(|()| File::create(&path)) else { return Ok(None) };
        for attempt in 0_u64.. {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) if attempt == 0 => {
                    monitor.note("waiting for a net that is being trained");
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
                // Some network file systems have no locks.
                Ok(()) | Err(TryLockError::Error(_)) => break,
            }
            monitor.check()?;
        }
        Ok(Some(Self { path, _lock: lock }))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A net found in the cache.
pub struct Entry {
    pub path: PathBuf,
    pub bytes: u64,
    /// `None` if this version cannot use it.
    pub origin: Option<Origin>,
}

impl Entry {
    pub fn remove(&self) -> Result<()> {
        fs::remove_file(&self.path).map_err(Error::io("remove", &self.path))
    }
}

/// The nets in the cache, in the order of their rules. Whatever else is in the folder is not ours.
pub fn entries(root: &Path) -> Result<Vec<Entry>> {
    if !root.exists() {
        return Ok(Vec::new());
    }
    let entry = |file: fs::DirEntry| {
        let (name, path) = (file.file_name().into_string().ok()?, file.path());
        let stem = name.strip_prefix(PREFIX)?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
        let (version, hash) = stem.split_once('-')?;
        let version: u32 = version.parse().ok().filter(|_| hash.len() == 16)?;
        let net = TrainedNet::read(&path).ok().filter(|_| version == TRAINER_VERSION);
        Some(Entry { bytes: file.metadata().ok()?.len(), origin: net.map(|net| net.origin), path })
    };
    let files = fs::read_dir(root).map_err(Error::io("list", root))?;
    let mut entries: Vec<_> = files.flatten().filter_map(entry).collect();
    entries
        .sort_by_key(|entry| (entry.origin.as_ref().map(|o| o.rules.clone()), entry.path.clone()));
    Ok(entries)
}
