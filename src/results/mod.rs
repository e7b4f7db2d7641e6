//! Plain data: what was run, and what came of it.

mod manifest;

pub use self::manifest::*;
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::sim::tally::{Histogram, Tally};

/// The files of a result folder, besides its tables.
pub const MANIFEST_FILE: &str = "run.json";
pub const PAGE_FILE: &str = "report.html";
pub const CHARTS_FOLDER: &str = "charts";

/// The [`DiceSample::source`] that holds all the rolls of a log.
pub const WHOLE_LOG: &str = "all";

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
    /// The solver's value, where perfect plays perfect.
    pub exact_first_win_rate: Option<f64>,
}

/// Rolls from one source, to be tested against a table.
#[derive(Clone, Debug)]
pub struct DiceSample {
    /// The dice thrown; for a log, `all` or a player.
    pub source: String,
    pub against: Dice,
    pub counts: Histogram,
    /// The counts after more and more of the rolls, ending with all of them. It may be empty.
    pub convergence: Vec<Histogram>,
    /// The lines of a log that were left out as invalid.
    pub skipped: u64,
}
