//! Reviewing recorded games, and publishing the report. Every front end uses this.

use super::Output;
use crate::error::Result;
use crate::experiment::folder::Folder;
use crate::monitor::Monitor;
use crate::report::ReviewReport;
use crate::review::{Input, Options, review};

pub fn run(
    inputs: &[Input],
    options: &Options,
    output: &Output,
    monitor: &Monitor,
) -> Result<ReviewReport> {
    let claim = |folder: &std::path::Path| {
        for input in inputs {
            if let Input::File(path) = input {
                Folder::refuse_to_replace(folder, path)?;
            }
        }
        Folder::claim_unless_of_a_run(folder, output.force, monitor)
    };
    let folder = output.folder.as_deref().map(claim).transpose()?;
    let report = ReviewReport::new(review(inputs, options, monitor)?);
    if let Some(folder) = &folder {
        folder.publish(|staging| report.write(staging, monitor))?;
    }
    Ok(report)
}
