//! Reviewing recorded games, and publishing the report. Every front end uses this.

use super::{Output, portable, quoted};
use crate::error::Result;
use crate::experiment::folder::{Folder, Work};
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
        let mut words = vec!["urlab".to_owned(), "review".to_owned()];
        for input in inputs {
            words.push(match input {
                Input::File(path) => {
                    Folder::refuse_to_replace(folder, path).map(|()| portable(path))?
                }
                Input::Text { name, .. } => name.clone(),
            });
        }
        Folder::claim(folder, Work::of_command(quoted(&words)), output.force, monitor)
    };
    let folder = output.folder.as_deref().map(claim).transpose()?;
    let report = ReviewReport::new(review(inputs, options, monitor)?);
    if let Some(folder) = &folder {
        folder.publish(|staging| report.write(staging, monitor))?;
    }
    Ok(report)
}
