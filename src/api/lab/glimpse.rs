//! The report of a run that is not finished.

use std::path::PathBuf;

use serde::Deserialize;

use crate::analysis::Analysis;
use crate::api::{Host, Report, Run};
use crate::error::Result;
use crate::experiment::play::Tallies;
use crate::report::RunReport;

/// Reports the games in the checkpoints of the experiment file's `shards`.
#[derive(Deserialize)]
pub struct Glimpse {
    shards: Vec<PathBuf>,
    /// No more games will come, so the report says that it is partial.
    is_stopped: bool,
}

impl Glimpse {
    pub fn answer(&self, host: &Host) -> Result<Report> {
        let plan = Run::default().allowed(host)?.plan(host)?;
        let (mut results, _) =
            Tallies::so_far(&plan.outline, &self.shards, host)?.partial_results()?;
        results.manifest.partial = self.is_stopped;
        Ok(Report::new(RunReport::new(Analysis::new(results))))
    }
}
