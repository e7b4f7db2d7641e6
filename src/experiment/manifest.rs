//! `run.json`: what a result folder holds, and all that is needed to replay its games.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The version of the result folder's format.
pub const FORMAT_VERSION: u32 = 1;
pub const MANIFEST_FILE: &str = "run.json";

/// It holds no time, path or thread count, so that equal runs write equal bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    pub program_version: String,
    pub title: String,
    pub seed: u64,
    pub confidence: f64,
    /// The command that gives these results again, quoted for a POSIX shell.
    pub command: String,
    /// Some games were not played: the run was interrupted, or is one shard of several.
    pub partial: bool,
    /// The experiment with every default filled in.
    pub experiment: serde_json::Value,
    /// The swept keys, in the order of [`MatchupEntry::swept`].
    pub swept_keys: Vec<String>,
    pub matchups: Vec<MatchupEntry>,
}

/// One matchup of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchupEntry {
    /// From 1.
    pub matchup: usize,
    pub rules: Named,
    pub agent_a: Named,
    pub agent_b: Named,
    /// The value of each swept key, or `None` where it does not apply to this matchup.
    pub swept: Vec<Option<String>>,
    pub start: String,
    pub max_rolls: u32,
    /// The games asked for; with a precision, the cap.
    pub games_wanted: u64,
    /// A precision was asked for, and the cap came first.
    pub hit_cap: bool,
}

/// A rule set or an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    /// What the user calls it, with any swept values: `short:dice=d4`. Unique within a run.
    pub label: String,
    /// The label without swept values: `short`. A sweep's curve joins matchups that share these.
    pub family: String,
    /// A spec with every option filled in, which depends on no name in the experiment file.
    pub spec: String,
}

impl Manifest {
    /// Reads the manifest of a result folder, and refuses a newer format.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::refuse_newer(folder)?;
        let refuse = |cause: String| {
            Error::input(format!("{} is not a result folder: {cause}", folder.display()))
                .with_fix("name a folder that `urlab run` wrote")
        };
        let text = std::fs::read(folder.join(MANIFEST_FILE))
            .map_err(|error| refuse(format!("{MANIFEST_FILE}: {error}")))?;
        serde_json::from_slice(&text)
            .map_err(|error| refuse(format!("its {MANIFEST_FILE} is damaged: {error}")))
    }

    /// Fails only if `folder` holds results in a format from after this program.
    pub(super) fn refuse_newer(folder: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let text = std::fs::read(folder.join(MANIFEST_FILE)).unwrap_or_default();
        match serde_json::from_slice(&text) {
            Ok(Versioned { format_version }) if format_version > FORMAT_VERSION.into() => {
                Err(Error::input(format!(
                    "{} has format version {format_version}, and this urlab reads up to {FORMAT_VERSION}",
                    folder.display()
                ))
                .with_fix("install a newer urlab"))
            }
            _ => Ok(()),
        }
    }
}
