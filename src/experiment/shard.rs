//! One of several parts of a run, and the names of its folder and files.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::host::{Found, Store};
use crate::options::value;

const MAX_SHARDS: u32 = 100_000;
/// A shard writes this file only once it has played all its games.
pub const FILE: &str = "shard.jsonl";
/// Exists while a shard runs. The result of its earlier run is then kept, but cannot be merged.
pub const UNFINISHED: &str = "UNFINISHED.txt";

/// One share of a run. Parse one from text such as `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) count: u32,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, count) = text.split_once('/').ok_or_else(|| {
            Error::input(format!("`{text}` is not a shard")).with_fix("write I/N, as in 1/8")
        })?;
        let count = value::whole(count, 1..=MAX_SHARDS)?;
        Ok(Self { number: value::whole(number, 1..=count)?, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };
    /// What a shard writes to its folder.
    pub(crate) const FILES: [&str; 2] = [FILE, UNFINISHED];

    /// Each shard has a subfolder of its own, so that all can be given one output folder.
    pub fn folder_name(self) -> String {
        format!("shard-{}-of-{}", self.number, self.count)
    }

    pub(crate) fn is_folder(path: &Path, store: &dyn Store) -> bool {
        let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix("shard-"));
        name.is_some_and(|name| name.replace("-of-", "/").parse::<Self>().is_ok())
            && store.find(path) == Some(Found::Folder)
    }
}
