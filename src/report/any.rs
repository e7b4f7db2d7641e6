//! The answer to an experiment, which may be a run or a search.

use std::fmt;

use super::answer::Answer;
use super::charts::ChartFile;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::results::File;
use crate::table::Take;

/// The results of an experiment, as tables and in words.
pub struct Report(pub(crate) Box<dyn Answer>);

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Report({:?})", self.table_names())
    }
}

// These need no trait in scope.
impl Report {
    pub(crate) fn new(answer: impl Answer + 'static) -> Self {
        Self(Box::new(answer))
    }

    /// The names of the tables that this run has.
    pub fn table_names(&self) -> Vec<&'static str> {
        self.0.table_names()
    }

    /// Whether the run was stopped early, so that the tables hold only the games played until then.
    pub fn is_partial(&self) -> bool {
        self.0.is_partial()
    }

    /// The findings in plain sentences. Their wording may change between versions.
    pub fn findings(&self) -> Vec<String> {
        self.0.findings()
    }

    /// The text that `urlab run` prints.
    pub fn summary(&self) -> String {
        self.0.summary()
    }

    /// The document that `urlab run --json` prints.
    pub fn json(&self) -> String {
        self.0.json()
    }

    /// The page that a result folder holds as `report.html`.
    pub fn page(&self) -> Result<String> {
        self.0.page()
    }
}

impl Answer for Report {
    fn summary(&self) -> String {
        self.0.summary()
    }

    fn findings(&self) -> Vec<String> {
        self.0.findings()
    }

    fn json(&self) -> String {
        self.0.json()
    }

    fn is_partial(&self) -> bool {
        self.0.is_partial()
    }

    fn page(&self) -> Result<String> {
        self.0.page()
    }

    fn table_names(&self) -> Vec<&'static str> {
        self.0.table_names()
    }

    fn batches(&self, name: &str, monitor: &Monitor, take: Take) -> Result<()> {
        self.0.batches(name, monitor, take)
    }

    fn charts(&self) -> Vec<ChartFile> {
        self.0.charts()
    }

    fn all_charts(&self) -> Vec<ChartFile> {
        self.0.all_charts()
    }

    fn documents(&self) -> Result<Vec<File>> {
        self.0.documents()
    }

    fn files(&self) -> Result<Vec<File>> {
        self.0.files()
    }
}
