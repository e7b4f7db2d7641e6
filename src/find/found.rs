//! `search.json`: what a search found, and all that its tables and its report are made from.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::experiment::wish::Wish;
use crate::host::Store;
use crate::results::{File, MatchupEntry};
use crate::stats::Estimate;

pub const SEARCH_FILE: &str = "search.json";
pub const SEARCH_FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Found {
    pub format_version: u32,
    pub program_version: String,
    pub title: String,
    pub seed: u64,
    pub confidence: f64,
    pub command: String,
    /// The text of the file that the command names.
    pub experiment: Option<String>,
    pub find: Wish,
    pub swept_keys: Vec<String>,
    pub coverage: Coverage,
    /// In each matchup of the shortlist.
    pub games: u64,
    /// The winner's matchup that gives the objective.
    pub matchup: MatchupEntry,
    /// Best first. Its intervals hold all together.
    pub shortlist: Vec<Measured>,
    /// The winner with one key changed.
    pub changes: Vec<Change>,
    /// For each requirement, candidates that show what a stricter or a looser one would give.
    pub trade_offs: Vec<Vec<Measured>>,
    /// If no candidate meets them all, the place of the requirement that the nearest misses by most.
    pub binding: Option<usize>,
}

/// How much of the space was seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coverage {
    pub candidates: f64,
    /// With those that were passed over.
    pub tried: u64,
    pub unplayable: u64,
    /// Why the first of those is.
    pub example: Option<String>,
    pub too_large: u64,
    pub games: u64,
}

/// A candidate, measured on games that had no part in choosing it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measured {
    /// What the file's lists call it, if they give several to choose from.
    pub listed: Option<String>,
    /// Specs that need no definition from the file.
    pub rules: String,
    /// The agent that is swept, or else agent A.
    pub agent: String,
    pub opponent: String,
    pub swept: Vec<Option<String>>,
    pub meets: bool,
    /// In the order of [`Wish::measures`].
    pub readings: Vec<Estimate>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// The place of the key in [`Found::swept_keys`].
    pub key: usize,
    /// What was taken out of the key's list, if the change is that.
    pub without: Option<String>,
    pub candidate: Measured,
    /// Its objective less the winner's.
    pub difference: Estimate,
}

impl Coverage {
    pub fn is_whole(&self) -> bool {
        self.tried as f64 >= self.candidates && self.too_large == 0
    }
}

impl Found {
    pub fn file(&self) -> File {
        File::new(SEARCH_FILE, serde_json::to_string_pretty(self).expect("it is JSON") + "\n")
    }

    /// `None` if `folder` holds no search.
    pub fn read(folder: &Path, store: &dyn Store) -> Result<Option<Self>> {
        let path = folder.join(SEARCH_FILE);
        if !store.has(&path) {
            return Ok(None);
        }
        let refuse =
            |fault: &str, fix| Error::input(format!("{} {fault}", path.display())).with_fix(fix);
        let damaged = || refuse("is damaged", "run the search again");
        let bytes = store.read(&path, u64::MAX).map_err(Error::io("read", &path))?;
        let stored: serde_json::Value = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
        if stored["format_version"].as_u64() > Some(SEARCH_FORMAT.into()) {
            return Err(refuse(
                "has a format that is newer than this urlab",
                "install a newer urlab",
            ));
        }
        Self::deserialize(stored).ok().filter(Self::is_whole).map(Some).ok_or_else(damaged)
    }

    fn is_whole(&self) -> bool {
        let (keys, requirements) = (self.swept_keys.len(), self.find.require.len());
        let changed = self.changes.iter().map(|change| &change.candidate);
        let mut all = self.shortlist.iter().chain(changed).chain(self.trade_offs.iter().flatten());
        !self.shortlist.is_empty()
            && all.all(|one| {
                one.swept.len() == keys && one.readings.len() == self.find.measures().len()
            })
            && self.changes.iter().all(|change| change.key < keys)
            && self.trade_offs.len() == requirements
            && self.binding.is_none_or(|at| at < requirements)
    }
}
