//! Presents an analysis: tables, sentences, charts and one page with all of them.

pub mod charts;
mod exact;
mod html;
mod json;
mod review;
pub mod words;

use std::path::{Path, PathBuf};

pub use self::charts::Format;
pub use self::exact::ExactReport;
pub use self::review::ReviewReport;
use crate::analysis::{Analysis, GAMES_TABLE};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::results::{CHARTS_FOLDER, LATEX_FILE, MARKDOWN_FILE, PAGE_FILE, Results};
use crate::table::{DataFrame, file};
use crate::threads::on_own_thread;

/// The most rows of a table on the page, and in Markdown and LaTeX.
const MOST_ROWS: usize = 500;

/// The results of an experiment, as tables and in words.
#[derive(Debug)]
pub struct Report {
    pub(crate) analysis: Analysis,
    /// The Parquet file of the `games` table, if the run kept one. It is read only on request.
    pub(crate) games: Option<PathBuf>,
    /// Holds that file, for a run that has no output folder.
    pub(crate) _scratch: Option<tempfile::TempDir>,
}

impl Report {
    pub(crate) fn new(results: Results) -> Self {
        Self { analysis: Analysis::new(results), games: None, _scratch: None }
    }

    /// Reads a result folder that this or an earlier version of urlab wrote.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let analysis = Analysis::read(folder.as_ref())?;
        let [_, games] = file::paths(folder.as_ref(), GAMES_TABLE);
        Ok(Self { analysis, games: games.exists().then_some(games), _scratch: None })
    }

    /// The names of the tables that this run has.
    pub fn table_names(&self) -> Vec<&'static str> {
        let names = self.analysis.present().map(|table| table.name);
        names.chain(self.games.as_ref().map(|_| GAMES_TABLE)).collect()
    }

    /// One of the tables, with the columns of its Parquet file. `docs/outputs.md` defines them.
    pub fn table(&self, name: &str) -> Result<DataFrame> {
        match (self.analysis.present().find(|table| table.name == name), &self.games) {
            (Some(table), _) => Ok(self.analysis.frame(table)),
            (None, Some(games)) if name == GAMES_TABLE => file::read_parquet(games),
            _ => Err(unknown("table of this run", name, self.table_names())),
        }
    }

    /// Whether the run was stopped early, so that the tables hold only the games played until then.
    pub fn is_partial(&self) -> bool {
        self.analysis.manifest.partial
    }

    /// The findings in plain sentences. Their wording may change between versions.
    pub fn findings(&self) -> Vec<String> {
        words::findings(&self.analysis)
    }

    /// The text that `urlab run` prints.
    pub fn summary(&self) -> String {
        words::summary(&self.analysis)
    }

    /// The document that `urlab run --json` prints.
    pub fn json(&self) -> String {
        json::document(&self.analysis)
    }

    /// The page that a result folder holds as `report.html`.
    pub fn page(&self) -> Result<String> {
        let sheets = words::Sheets { analysis: &self.analysis, most: MOST_ROWS }.all();
        html::page(&self.analysis, &sheets, &charts::plan(&self.analysis))
    }

    /// Writes every result file but the `games` table into `folder`, which exists.
    pub(crate) fn write(&self, folder: &Path, monitor: &Monitor) -> Result<()> {
        let analysis = &self.analysis;
        let write_tables =
            || analysis.present().try_for_each(|t| file::write(folder, t.name, &analysis.frame(t)));
        let (written, drawn) = rayon::join(
            // A pool thread that waited for polars would start on charts, and delay the tables.
            || on_own_thread(write_tables),
            || self.draw(&Format::DEFAULT, folder, monitor),
        );
        written.and(drawn)?;
        analysis.manifest.write(folder)
    }

    /// Writes the charts, the page and its tables into `folder`. Returns the number of chart files.
    pub(crate) fn draw(
        &self,
        formats: &[Format],
        folder: &Path,
        monitor: &Monitor,
    ) -> Result<usize> {
        let topics = charts::plan(&self.analysis);
        let sheets = words::Sheets { analysis: &self.analysis, most: MOST_ROWS }.all();
        let (page, charts) = rayon::join(
            || html::page(&self.analysis, &sheets, &topics),
            || charts::write(&topics, formats, &folder.join(CHARTS_FOLDER), monitor),
        );
        let (title, preface) = (&self.analysis.manifest.title, words::preface(&self.analysis));
        for (name, text) in [
            (PAGE_FILE, page?),
            (MARKDOWN_FILE, words::layout::markdown(title, &preface, &sheets)),
            (LATEX_FILE, words::layout::latex(title, &preface, &sheets)),
        ] {
            let path = folder.join(name);
            std::fs::write(&path, text).map_err(Error::io("write", &path))?;
        }
        charts
    }
}
