//! Where solved layers are kept: a folder for each set of rules.
//!
//! A layer does not depend on how many pieces the game began with, so rules that differ only in
//! `pieces` share a folder. So do tablet games that differ only in their counters.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::HumanBytes;
use xxhash_rust::xxh3::xxh3_128;

use super::file::{self, Label, UNFINISHED, VERSION, Values};
use super::index::Layer;
use super::layout::Layout;
use super::tabled::Tabled;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::rules::race::MAX_PIECES;
use crate::rules::{Rules, with_game};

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

/// Makes `folder` if need be, and fails if no file can be made in it.
pub fn try_writing(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map(drop)
}

/// How much of a file is checked when it is opened.
#[derive(Clone, Copy)]
pub enum Check {
    Header,
    Values,
}

/// The folder of one set of rules.
pub struct Folder {
    pub path: PathBuf,
    simplest: Rules,
    rules: u128,
}

impl Folder {
    pub fn new(root: &Path, game: &impl Tabled) -> Self {
        let simplest = game.simplest();
        let rules = xxh3_128(simplest.identity().as_bytes());
        let path = root.join(format!("{FOLDER_PREFIX}{VERSION}-{:016x}", rules as u64));
        Self { path, simplest, rules }
    }

    pub fn file(&self, layer: Layer) -> PathBuf {
        self.path.join(format!("{layer}.{LAYER_EXTENSION}"))
    }

    pub fn label(&self, layout: &dyn Layout, layer: Layer) -> Label {
        Label { rules: self.rules, layer, positions: layout.positions(layer) }
    }

    /// Whether a layer and its twin have files of the right size. Their content is not checked.
    pub fn has(&self, layout: &dyn Layout, layer: Layer) -> bool {
        layer.with_twin().all(|layer| {
            let size = self.label(layout, layer).file_bytes();
            fs::metadata(self.file(layer)).is_ok_and(|file| file.len() == size)
        })
    }

    /// Maps and checks a layer, if it is there. A bad file is named and removed.
    pub fn read(
        &self,
        layout: &dyn Layout,
        layer: Layer,
        check: Check,
        monitor: &Monitor,
    ) -> Result<Option<Values>> {
        let path = self.file(layer);
        let bytes = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.and_then(|file| file::map(&file)).map_err(Error::io("read", &path))?,
        };
        let fault = match check {
            Check::Values => self.label(layout, layer).fault(&bytes),
            Check::Header => {
                file::expect_few_reads(&bytes);
                self.label(layout, layer).fault_of_header(&bytes)
            }
        };
        let Some(fault) = fault else {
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
        let path = self.path.join(RULES_FILE);
        if !path.exists() {
            file::replace(&path, |file| writeln!(file, "{}", self.simplest))?;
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
    /// Every layer of those rules is there.
    pub is_whole: bool,
    /// Some layers of a game with more pieces are there too.
    pub partly_more: bool,
}

impl Entry {
    fn new(root: &Path, path: PathBuf) -> Result<Self> {
        let all = files(&path, is_ours)?;
        let bytes = all.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
        let rules = fs::read_to_string(path.join(RULES_FILE)).ok();
        let rules = rules.and_then(|text| text.trim().parse::<Rules>().ok());
        let layers = all.iter().filter(|file| file.extension() == Some(LAYER_EXTENSION.as_ref()));
        let mut entry = Self { path, bytes, rules: None, is_whole: false, partly_more: false };
        if let Some(rules) = &rules {
            with_game!(rules, game => entry.survey(Folder::new(root, game), game, layers.count()));
        }
        Ok(entry)
    }

    /// Finds the largest game that the folder's `files` layers make up.
    fn survey<G: Tabled>(&mut self, folder: Folder, game: &G, files: usize) {
        if folder.path != self.path || files == 0 {
            return;
        }
        let named = |&pieces: &u8| folder.file(Layer::new(pieces, pieces)).exists();
        let most = (1..=MAX_PIECES).rfind(named).unwrap_or(0);
        let layout = game.layout(most);
        let pairs = |pieces| Layer::new(pieces, pieces).with_all_below(layout.fewest());
        let whole = |&pieces: &u8| pairs(pieces).all(|layer| folder.has(&*layout, layer));
        let pieces = (1..=most).take_while(whole).last().unwrap_or(0);
        let solved = game.starting_with(pieces);
        self.is_whole = solved.is_some();
        self.partly_more =
            self.is_whole && files > pairs(pieces).flat_map(Layer::with_twin).count();
        self.rules = Some(solved.as_ref().unwrap_or(game).rules());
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
