//! Running an experiment file from Rust.

use std::path::PathBuf;

use crate::api::{Report, Request, Run};
use crate::error::Result;
use crate::folder::Output;
use crate::monitor::Monitor;

/// An experiment to run, as `urlab run` would. `docs/experiments.md` describes its keys.
///
/// ```
/// use urlab::{Experiment, Monitor};
///
/// let experiment = Experiment::from_toml("games = 1000\nagents = ['greedy', 'random']");
/// let summary = experiment.run(&Monitor::default())?.table("summary")?;
/// assert!(summary["a_win_rate"].f64().unwrap().get(0) > Some(0.8));
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Experiment {
    run: Run,
    out: Option<PathBuf>,
    force: bool,
}

impl Experiment {
    /// The experiment in a file. The file is read and checked when the experiment is run.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self { run: Run { file: path.into(), ..Run::default() }, out: None, force: false }
    }

    /// The experiment in `text`. Paths in it start from the working folder.
    pub fn from_toml(text: impl Into<String>) -> Self {
        Self { run: Run { text: Some(text.into()), ..Run::default() }, out: None, force: false }
    }

    /// Also writes the tables, charts and report to `folder`, and reuses the games played there.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out = Some(folder.into());
        self
    }

    /// Whether to write to the folder even if it holds other results, or files that urlab did not write.
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Whether to play every game anew, even those that an earlier run in the folder played.
    pub fn fresh(mut self, fresh: bool) -> Self {
        self.run.settings.fresh = fresh;
        self
    }

    /// Whether the experiment may start the programs that its `external` agents name.
    pub fn allow_external(mut self, allow_external: bool) -> Self {
        self.run.allow_external = allow_external;
        self
    }

    /// Plays the experiment. If `monitor` is cancelled after some games have been played, the report
    /// is of those games, and [`Report::is_partial`].
    pub fn run(&self, monitor: &Monitor) -> Result<Report> {
        self.run.answer(&super::host(monitor), &mut Output::new(self.out.clone(), self.force))
    }
}
