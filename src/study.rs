//! A whole study: playing an experiment, and publishing its report. Every front end uses this.

pub mod review;

use std::path::{Component, Path, PathBuf};

use crate::analysis::{GAMES_TABLE, GameRow};
use crate::error::{Error, Result};
use crate::experiment::file;
use crate::experiment::folder::{Folder, Work};
use crate::experiment::plan::Plan;
use crate::experiment::play::{Run, Shards, Tallies};
use crate::experiment::shard::Shard;
use crate::monitor::Monitor;
use crate::report::Report;
use crate::sim::tally::GameRecord;
use crate::table;

/// The name that messages and the report give to an experiment that has no file.
const UNNAMED: &str = "experiment.toml";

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
    path: PathBuf,
    /// `None` if it is to be read from `path`.
    text: Option<String>,
    output: Output,
    allow_external: bool,
}

impl Experiment {
    /// The experiment in a file. The file is read and checked when the experiment is run.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), text: None, output: Output::default(), allow_external: false }
    }

    /// The experiment in `text`. Paths in it start from the working folder.
    pub fn from_toml(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::from_file(UNNAMED) }
    }

    /// Also writes the tables, charts and report to `folder`, and reuses the games played there.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.output.folder = Some(folder.into());
        self
    }

    /// Whether to write to the folder even if it holds other results, or files that urlab did not write.
    pub fn force(mut self, force: bool) -> Self {
        self.output.force = force;
        self
    }

    /// Whether to play every game anew, even those that an earlier run in the folder played.
    pub fn fresh(mut self, fresh: bool) -> Self {
        self.output.fresh = fresh;
        self
    }

    /// Whether the experiment may start the programs that its `external` agents name.
    pub fn allow_external(self, allow_external: bool) -> Self {
        Self { allow_external, ..self }
    }

    /// Plays the experiment. If `monitor` is cancelled after some games have been played, the report
    /// is of those games, and [`Report::is_partial`].
    pub fn run(&self, monitor: &Monitor) -> Result<Report> {
        let design = match &self.text {
            Some(text) => file::parse(&self.path, text)?,
            None => file::read(&self.path, monitor)?,
        };
        let plan = Plan::new(&design, quoted(&run_command(&self.path, self.allow_external)))?;
        if !self.allow_external {
            refuse_external(&plan, &self.path)?;
        }
        if let (Some(folder), None) = (&self.output.folder, &self.text) {
            Folder::refuse_to_replace(folder, &self.path)?;
        }
        play(&plan, &self.output, monitor)
    }
}

/// Where results go.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub folder: Option<PathBuf>,
    /// Replace other results, and write beside files that urlab did not write.
    pub force: bool,
    /// Reuse no games.
    pub fresh: bool,
}

/// `words` as one command for a POSIX shell.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(AsRef::as_ref)).unwrap_or_default()
}

/// The name of `file`, with no path that holds on this machine only.
pub fn portable(file: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let file = file.strip_prefix(here).unwrap_or(file);
    let parts = file.components().filter(|part| *part != Component::CurDir);
    let parts: Vec<_> = parts.map(|part| part.as_os_str().to_string_lossy()).collect();
    parts[if file.has_root() { parts.len() - 1 } else { 0 }..].join("/")
}

/// The words of the command that runs `file`.
pub fn run_command(file: &Path, allow_external: bool) -> Vec<String> {
    let file = portable(file);
    let words = ["urlab", "run", &file].into_iter();
    words.chain(allow_external.then_some("--allow-external")).map(String::from).collect()
}

pub fn refuse_external(plan: &Plan, file: &Path) -> Result<()> {
    let mut agents = plan.matchups.iter().flat_map(|matchup| &matchup.agents);
    let Some(agent) = agents.find(|agent| agent.is_external()) else { return Ok(()) };
    Err(Error::input(format!(
        "{} has an external agent, which would start the program `{}`",
        file.display(),
        agent.resolved().text("command").unwrap_or_default()
    ))
    .with_fix("if you trust the file, add --allow-external; --dry-run lists all its programs"))
}

/// Plays the whole plan and publishes its results. An interrupted run gives a partial report.
pub fn play(plan: &Plan, output: &Output, monitor: &Monitor) -> Result<Report> {
    // The rows of the games need a folder even if the caller wants none.
    let scratch = (plan.outline.rows && output.folder.is_none()).then(tempfile::tempdir);
    let scratch = scratch.transpose().map_err(Error::io("write to", &std::env::temp_dir()))?;
    let path = output.folder.as_deref().or(scratch.as_ref().map(|scratch| scratch.path()));
    let claim =
        |path| Folder::claim(path, Work::of_run(&plan.outline.manifest), output.force, monitor);
    let folder = path.map(claim).transpose()?;
    let mut run = Run::begin(plan, Shard::WHOLE, folder.as_ref(), output.fresh, monitor)?;
    let report = match run.play().and_then(|()| publish(&run.tallies, folder.as_ref(), monitor)) {
        Ok(report) => run.close().map(|()| report)?,
        Err(Error::Interrupted) if run.tallies.games() > 0 => {
            publish_partial(&run, folder.as_ref().filter(|_| scratch.is_none()), monitor)?
        }
        Err(error) => return Err(error),
    };
    Ok(Report { _scratch: scratch, ..report })
}

/// Joins shards into `folder`, which then is as if it had played the whole run itself.
pub fn merge(shards: &Shards, folder: &Folder, monitor: &Monitor) -> Result<Report> {
    let mut tallies = Tallies::of_shards(shards, folder, monitor)?;
    let report = publish(&tallies, Some(folder), monitor)?;
    tallies.close(true).map(|()| report)
}

fn publish(tallies: &Tallies, folder: Option<&Folder>, monitor: &Monitor) -> Result<Report> {
    let mut report = Report::new(tallies.results(monitor)?);
    if let Some(folder) = folder {
        folder.publish(|staging| {
            if tallies.has_rows() {
                write_games(tallies, staging, monitor)?;
            }
            tallies.nets.write(staging)?;
            report.write(staging, monitor)
        })?;
        let [_, games] = table::file::paths(folder.path(), GAMES_TABLE);
        report.games = tallies.has_rows().then_some(games);
    }
    tallies.warn_of_shortfalls(&report.analysis.manifest, monitor);
    Ok(report)
}

fn publish_partial(run: &Run, folder: Option<&Folder>, monitor: &Monitor) -> Result<Report> {
    let (results, notice) = run.tallies.partial_results()?;
    let report = Report::new(results);
    match folder {
        Some(folder) => {
            let notice = format!("{notice}. {}", run.how_to_go_on());
            let write = |staging: &Path| {
                run.tallies.nets.write(staging).and_then(|()| report.write(staging, monitor))
            };
            let path = folder.publish_partial(&format!("{notice}\n"), write)?;
            monitor.warn(format_args!("{notice} They are in {}", path.display()));
        }
        None => monitor.warn(format_args!("{notice}; with --out a run can be resumed")),
    }
    Ok(report)
}

fn write_games(tallies: &Tallies, folder: &Path, monitor: &Monitor) -> Result<()> {
    let mut stream = table::file::Stream::create(folder, GAMES_TABLE)?;
    tallies.for_each_game(monitor, |matchup, game, record| {
        let &GameRecord { first, winner, rolls, moves, turns, captures } = record;
        stream.push(GameRow { matchup, game, first, winner, rolls, moves, turns, captures })
    })?;
    stream.finish()
}
