//! Plain data: what was run, and what came of it.

mod dice;
mod manifest;
mod nets;

use std::path::PathBuf;

pub use self::dice::*;
pub use self::manifest::*;
pub use self::nets::{NETS_FOLDER, UsedNets};
use crate::rules::Rules;
use crate::sim::tally::Tally;

/// The files of a result folder, besides its tables.
pub const MANIFEST_FILE: &str = "run.json";
pub const PAGE_FILE: &str = "report.html";
pub const MARKDOWN_FILE: &str = "report-tables.md";
pub const LATEX_FILE: &str = "report-tables.tex";
pub const CHARTS_FOLDER: &str = "charts";
/// The subfolder for the lock, checkpoints and results that are still being written.
pub const HIDDEN: &str = ".urlab";

/// What a review of recorded games writes in place of a manifest, and its tables.
pub const REVIEW_FILE: &str = "review.json";
pub const REVIEW_TABLES: [&str; 2] = ["review_players", "review_rolls"];

/// A file of a result folder.
#[derive(Clone, Debug)]
pub struct File {
    /// Within the folder.
    pub path: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl File {
    pub(crate) fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// What the runner returns.
#[derive(Clone, Debug)]
pub struct Results {
    pub manifest: Manifest,
    /// In the order of [`Manifest::matchups`].
    pub matchups: Vec<MatchupResult>,
    /// Dice thrown outside games, or read from a log.
    pub dice: Vec<DiceSample>,
}

#[derive(Clone, Debug)]
pub struct MatchupResult {
    pub rules: Rules,
    pub tally: Tally,
    /// It needs no more games. With `precision` or `decide`, that can be long before the cap.
    pub is_complete: bool,
    /// The solver's value for the run's objective, where perfect plays perfect.
    pub exact_first_returns: Option<f64>,
}
