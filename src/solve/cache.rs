//! Where solved layers are kept: a folder for each set of rules.
//!
//! A layer does not depend on how many pieces the game began with, so rules that differ only in
//! `pieces` share a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::HumanBytes;
use xxhash_rust::xxh3::xxh3_128;

use super::file::{self, Label, UNFINISHED, VERSION, Values};
use super::index::{Census, Layer};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::rules::race::{MAX_PIECES, Race};
use crate::rules::{RuleSet, Rules};

const FOLDER_PREFIX: &str = "table-v";
const LAYER_EXTENSION: &str = "layer";
const RULES_FILE: &str = "rules.txt";
const LOCK_FILE: &str = "lock";

/// The folder of all tables.
#[cfg(not(test))]
pub fn root() -> Result<PathBuf> {
    let chosen = std::env::var_os("URLAB_CACHE").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("urlab"))).ok_or_else(|| {
        Error::input("this account has no cache folder to keep solved tables in")
            .with_fix("set URLAB_CACHE to a folder")
    })
}

/// Unit tests start from an empty cache in the build folder, and leave the user's alone.
#[cfg(test)]
pub fn root() -> Result<PathBuf> {
    static ROOT: std::sync::LazyLock<PathBuf> = std::sync::LazyLock::new(|| {
        tempfile::tempdir_in(std::env::current_exe().unwrap().parent().unwrap()).unwrap().keep()
    });
    Ok(ROOT.clone())
}

/// The shortest spec of `race` with another number of pieces.
pub fn with_pieces(race: &Race, pieces: u8) -> Rules {
    race.with_pieces(pieces).into()
}

/// The folder of one set of rules.
pub struct Folder {
    pub path: PathBuf,
    rules: u128,
}

impl Folder {
    pub fn new(root: &Path, race: &Race) -> Self {
        let rules = xxh3_128(race.with_pieces(1).identity().as_bytes());
        Self { path: root.join(format!("{FOLDER_PREFIX}{VERSION}-{:016x}", rules as u64)), rules }
    }

    pub fn file(&self, layer: Layer) -> PathBuf {
        self.path.join(format!("{layer}.{LAYER_EXTENSION}"))
    }

    pub fn label(&self, census: &Census, layer: Layer) -> Label {
        Label { rules: self.rules, layer, positions: census.positions(layer) }
    }

    /// Whether a layer and its twin have files of the right size. Their content is not checked.
    pub fn has(&self, census: &Census, layer: Layer) -> bool {
        layer.with_twin().all(|layer| {
            let size = self.label(census, layer).file_bytes();
            fs::metadata(self.file(layer)).is_ok_and(|file| file.len() == size)
        })
    }

    /// Maps and checks a layer, if it is there. A bad file is named and removed.
    pub fn read(&self, census: &Census, layer: Layer, monitor: &Monitor) -> Result<Option<Values>> {
        let path = self.file(layer);
        let bytes = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.and_then(|file| file::map(&file)).map_err(Error::io("read", &path))?,
        };
        let Some(fault) = self.label(census, layer).fault(&bytes) else {
            return Ok(Some(Values(bytes)));
        };
        monitor.warn(format_args!(
            "the table file {} {fault}, so that part is solved again",
            path.display()
        ));
        drop(bytes);
        remove(&path).map(|()| None)
    }

    /// Waits until no other process writes here, or until `done`. Dropping the file lets others in.
    pub fn lock(
        &self,
        race: &Race,
        done: impl Fn() -> bool,
        waiting: impl Fn(),
        monitor: &Monitor,
    ) -> Result<File> {
        fs::create_dir_all(&self.path).map_err(Error::io("create", &self.path))?;
        let lock = open_lock(&self.path).map_err(Error::io("write to", &self.path))?;
        loop {
            match lock.try_lock() {
                Ok(()) => {
                    files(&self.path, |path| path.extension() == Some(UNFINISHED.as_ref()))?
                        .iter()
                        .try_for_each(|left_by_a_kill| remove(left_by_a_kill))?;
                    break;
                }
                Err(TryLockError::WouldBlock) if done() => return Ok(lock),
                Err(TryLockError::WouldBlock) => waiting(),
                // Some network file systems have no locks. Two solves then write the same files.
                Err(TryLockError::Error(_)) => break,
            }
            monitor.check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
        let (path, rules) = (self.path.join(RULES_FILE), with_pieces(race, 1));
        if !path.exists() {
            file::replace(&path, |file| writeln!(file, "{rules}"))?;
        }
        Ok(lock)
    }
}

/// A folder found in the cache.
pub struct Entry {
    path: PathBuf,
    pub bytes: u64,
    /// The rules, with the most pieces that are wholly solved. `None` if this version cannot use it.
    pub rules: Option<Rules>,
    /// Some layers of a game with more pieces are there too.
    pub partly_more: bool,
}

impl Entry {
    fn new(root: &Path, path: PathBuf) -> Result<Self> {
        let all = files(&path, is_ours)?;
        let bytes = all.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
        let race = fs::read_to_string(path.join(RULES_FILE)).ok();
        let race = race.and_then(|text| text.trim().parse::<Race>().ok());
        let Some(race) = race.filter(|race| Folder::new(root, race).path == path) else {
            return Ok(Self { path, bytes, rules: None, partly_more: false });
        };
        let (folder, census) = (Folder::new(root, &race), Census::new(&race));
        let whole = |&most: &u8| (1..=most).all(|few| folder.has(&census, Layer::new(most, few)));
        let pieces = (1..=MAX_PIECES).take_while(whole).count();
        let layers = all.iter().filter(|file| file.extension() == Some(LAYER_EXTENSION.as_ref()));
        let rules = (pieces > 0).then(|| with_pieces(&race, pieces as u8));
        Ok(Self { path, bytes, rules, partly_more: layers.count() > pieces * pieces })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the files that urlab wrote, and the folder if that empties it.
    pub fn remove(&self) -> Result<()> {
        let lock = open_lock(&self.path);
        if lock.as_ref().is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        {
            return Err(Error::Failed(format!(
                "another urlab is solving into {}; clear it when that has finished",
                self.path.display()
            )));
        }
        files(&self.path, is_ours)?.iter().try_for_each(|file| remove(file))?;
        drop(lock);
        match fs::remove_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
            removed => removed.map_err(Error::io("remove", &self.path)),
        }
    }
}

/// The tables in the cache, largest first. Whatever else is in the folder is not ours.
pub fn entries(root: &Path) -> Result<Vec<Entry>> {
    let is_table = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let parts = name.strip_prefix(FOLDER_PREFIX).and_then(|rest| rest.split_once('-'));
        path.is_dir() && parts.is_some_and(|(v, hash)| v.parse::<u32>().is_ok() && hash.len() == 16)
    };
    let entries = files(root, is_table)?.into_iter().map(|path| Entry::new(root, path));
    let mut entries = entries.collect::<Result<Vec<_>>>()?;
    entries.sort_by(|a, b| (b.bytes, &a.path).cmp(&(a.bytes, &b.path)));
    Ok(entries)
}

/// On NFS, a lock that keeps others out needs a file that is open for writing.
pub(super) fn open_lock(folder: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(folder.join(LOCK_FILE))
}

/// What to do when a table of `bytes` cannot be stored in the cache.
pub fn advice(error: &io::Error, bytes: u64) -> String {
    let step = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room",
        ErrorKind::FileTooLarge => "raise the limit on a file's size",
        ErrorKind::OutOfMemory => return "free some memory, or raise `ulimit -v`".to_owned(),
        _ => return "set URLAB_CACHE to a folder that you may read and write".to_owned(),
    };
    format!(
        "the table takes {}; {step} and run the command again, which goes on from the finished \
         layers, or set URLAB_CACHE to another folder",
        HumanBytes(bytes)
    )
}

fn is_ours(file: &Path) -> bool {
    [RULES_FILE, LOCK_FILE].iter().any(|name| file.ends_with(name))
        || file.extension().is_some_and(|found| found == LAYER_EXTENSION || found == UNFINISHED)
}

fn files(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        listed => {
            let paths = listed.map_err(Error::io("list", folder))?.flatten().map(|e| e.path());
            Ok(paths.filter(|path| wanted(path)).collect())
        }
    }
}

fn remove(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::io("remove", file)),
    }
}
