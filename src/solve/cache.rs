//! Listing and removing the tables in the cache.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folder::{LAYER_EXTENSION, LOCK_FILE, PREFIX, RULES_FILE};
use super::index::Layer;
use super::tabled::Tabled;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::host::{Found, Host, UNFINISHED};
use crate::options::MAX_SPEC_BYTES;
use crate::rules::race::MAX_PIECES;
use crate::rules::{Rules, with_game};

/// A folder found in the cache.
pub struct Entry {
    pub path: PathBuf,
    pub bytes: u64,
    /// The rules, with the most pieces that are wholly solved. `None` if this version cannot use it.
    pub rules: Option<Rules>,
    pub objective: Objective,
    /// Every layer of those rules is there.
    pub is_whole: bool,
    /// Some layers of a game with more pieces are there too.
    pub partly_more: bool,
}

impl Entry {
    fn new(path: PathBuf, host: &Host) -> Result<Self> {
        let all = host.store.among(&path, is_ours)?;
        let size = |file: &PathBuf| match host.store.find(file) {
            Some(Found::File(bytes)) => bytes,
            _ => 0,
        };
        let bytes = all.iter().map(size).sum();
        let rules = host.store.read(&path.join(RULES_FILE), MAX_SPEC_BYTES as u64).ok();
        let rules = rules.and_then(|text| str::from_utf8(&text).ok()?.trim().parse::<Rules>().ok());
        let layers = all.iter().filter(|file| file.extension() == Some(LAYER_EXTENSION.as_ref()));
        let mut entry = Self {
            path,
            bytes,
            rules: None,
            objective: Objective::Race,
            is_whole: false,
            partly_more: false,
        };
        if let Some(rules) = &rules {
            for (host, objective) in any_tables(host) {
                let files = layers.clone().count();
                with_game!(rules, game => entry.survey(game, objective, files, &host))?;
            }
        }
        Ok(entry)
    }

    /// Finds the largest game that the folder's `files` layers make up.
    fn survey<G: Tabled>(
        &mut self,
        game: &G,
        objective: Objective,
        files: usize,
        host: &Host,
    ) -> Result<()> {
        let folder = game.folder(objective, host)?;
        if folder.path != self.path || files == 0 {
            return Ok(());
        }
        self.objective = objective;
        let named = |&pieces: &u8| host.store.has(&folder.file(Layer::new(pieces, pieces)));
        let most = (1..=MAX_PIECES).rfind(named).unwrap_or(0);
        let layout = game.layout(most, objective, host);
        let pairs = |pieces| Layer::new(pieces, pieces).with_all_below(layout.fewest());
        let whole =
            |&pieces: &u8| pairs(pieces).all(|layer| folder.has(layer, layout.positions(layer)));
        let pieces = (1..=most).take_while(whole).last().unwrap_or(0);
        let solved = game.starting_with(pieces);
        self.is_whole = solved.is_some();
        self.partly_more =
            self.is_whole && files > pairs(pieces).flat_map(Layer::with_twin).count();
        self.rules = Some(solved.as_ref().unwrap_or(game).rules());
        Ok(())
    }

    /// Whether it holds a table of `game`, or a part of one.
    pub fn serves(&self, game: &impl Tabled, host: &Host) -> bool {
        any_tables(host).any(|(host, objective)| {
            game.folder(objective, &host).is_ok_and(|own| own.path == self.path)
        })
    }

    /// Removes the files that urlab wrote, and the folder if that empties it.
    pub fn remove(&self, Host { store, .. }: &Host) -> Result<()> {
        let lock = store.lock(&self.path.join(LOCK_FILE));
        if matches!(lock, Ok(None)) {
            return Err(Error::Failed(format!(
                "another urlab is solving into {}; clear it when that has finished",
                self.path.display()
            )));
        }
        store.among(&self.path, is_ours)?.iter().try_for_each(|file| store.discard(file))?;
        drop(lock);
        match store.discard(&self.path) {
            Err(Error::Io { source, .. }) if source.kind() == ErrorKind::DirectoryNotEmpty => {
                Ok(())
            }
            removed => removed,
        }
    }
}

fn any_tables(host: &Host) -> impl Iterator<Item = (Host, Objective)> {
    let hosts = [false, true].map(|wants_old_tables| Host { wants_old_tables, ..host.clone() });
    hosts.into_iter().flat_map(|host| Objective::BOTH.map(|objective| (host.clone(), objective)))
}

/// The tables in the cache, largest first. Whatever else is in the folder is not ours.
pub fn entries(host: &Host) -> Result<Vec<Entry>> {
    let is_table = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let parts = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('-'));
        host.store.find(path) == Some(Found::Folder)
            && parts.is_some_and(|(v, hash)| v.parse::<u32>().is_ok() && hash.len() == 16)
    };
    let folders = host.store.among(&host.store.cache()?, is_table)?;
    let mut entries =
        folders.into_iter().map(|path| Entry::new(path, host)).collect::<Result<Vec<_>>>()?;
    entries.sort_by(|a, b| (b.bytes, &a.path).cmp(&(a.bytes, &b.path)));
    Ok(entries)
}

fn is_ours(file: &Path) -> bool {
    file.ends_with(RULES_FILE)
        || file.extension().is_some_and(|found| found == LAYER_EXTENSION || found == UNFINISHED)
}
