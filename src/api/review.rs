//! Reviewing recorded games.

use std::path::PathBuf;

use serde::Deserialize;

use super::request::{Out, Request, flag_for, judging, objective, portable, quoted};
use super::work::Work;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::report::ReviewReport;
use crate::review::{Options, review};
use crate::text;

/// Finds each player's luck, and what their mistakes lost.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Review {
    pub files: Vec<PathBuf>,
    pub rules: Option<String>,
    pub judge: Option<String>,
    pub objective: Option<String>,
}

impl Request for Review {
    type Answer = ReviewReport;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<ReviewReport> {
        let rules = self.rules.as_deref().map(str::parse).transpose();
        let rules = rules.map_err(|error: Error| error.about("--rules"))?;
        let options =
            Options { rules, judge: judging(&self.judge)?, objective: objective(&self.objective)? };
        let files = self.files.iter().map(|file| portable(text::name(file), host));
        let words = Vec::from_iter(
            ["urlab".into(), "review".into()]
                .into_iter()
                .chain(files)
                .chain(flag_for(options.objective)),
        );
        out.claim(Work::of_command(quoted(&words)), &self.files, &host.monitor)?;
        let report = ReviewReport::new(review(&self.files, &options, host)?);
        out.publish(&report, &host.monitor).map(|()| report)
    }
}
