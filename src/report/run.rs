//! Presents the results of an experiment, or of a check of dice.

use std::sync::OnceLock;

use serde_json::json;

use super::answer::Answer;
use super::charts::{self, ChartFile};
use super::words::Narrator;
use super::{MOST_ROWS, html, words};
use crate::analysis::{Analysis, GAMES_TABLE, TABLES};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::options::value::join_with;
use crate::results::{FORMAT_VERSION, File, LATEX_FILE, MARKDOWN_FILE, PAGE_FILE};
use crate::table::{BATCH_ROWS, Table, Take};

/// Reads the `games` table, which may be too long to hold.
pub type Games = Box<dyn Fn(&Monitor, Take) -> Result<()> + Send + Sync>;

pub struct RunReport {
    pub analysis: Analysis,
    pub games: Option<Games>,
    pub nets: Vec<File>,
    narrator: OnceLock<Narrator>,
}

impl RunReport {
    pub fn new(analysis: Analysis) -> Self {
        Self { analysis, games: None, nets: Vec::new(), narrator: OnceLock::new() }
    }

    fn narrator(&self) -> &Narrator {
        self.narrator.get_or_init(|| Narrator::new(&self.analysis))
    }

    fn sheets(&self) -> Vec<words::layout::Sheet> {
        words::Sheets { analysis: self.narrator(), most: MOST_ROWS }.all()
    }
}

impl Answer for RunReport {
    fn summary(&self) -> String {
        self.narrator().summary()
    }

    fn findings(&self) -> Vec<String> {
        self.narrator().findings()
    }

    fn json(&self) -> String {
        let manifest = &self.analysis.manifest;
        let mut document = json!({
            "format_version": FORMAT_VERSION,
            "program_version": manifest.program_version,
            "title": manifest.title,
            "seed": manifest.seed,
            "confidence": manifest.confidence,
            "partial": manifest.partial,
            "findings": self.findings(),
        });
        for table in TABLES.iter().filter(|table| table.in_json) {
            document[table.name] = self.analysis.table(table).json();
        }
        format!("{document:#}")
    }

    fn is_partial(&self) -> bool {
        self.analysis.manifest.partial
    }

    fn page(&self) -> Result<String> {
        html::page(self.narrator(), &self.analysis.manifest, &self.sheets())
    }

    fn table_names(&self) -> Vec<&'static str> {
        let names = self.analysis.present().map(|table| table.name);
        names.chain(self.games.as_ref().map(|_| GAMES_TABLE)).collect()
    }

    fn batches(&self, name: &str, monitor: &Monitor, take: Take) -> Result<()> {
        match (self.analysis.present().find(|table| table.name == name), &self.games) {
            (Some(_), _) if name == "moves" => self
                .analysis
                .tables
                .moves
                .chunks(BATCH_ROWS)
                .try_for_each(|rows| take(Table::of(rows))),
            (Some(table), _) => take(self.analysis.table(table)),
            (None, Some(games)) if name == GAMES_TABLE => games(monitor, take),
            _ => Err(unknown("table of this run", name, self.table_names())),
        }
    }

    fn charts(&self) -> Vec<ChartFile> {
        charts::files(charts::shown(self.narrator()))
    }

    fn all_charts(&self) -> Vec<ChartFile> {
        charts::files(charts::all(self.narrator()))
    }

    fn documents(&self) -> Result<Vec<File>> {
        let (narrator, sheets) = (self.narrator(), self.sheets());
        let key =
            narrator.key.iter().take(MOST_ROWS).map(|(short, long)| format!("{short} is {long}."));
        let preface =
            join_with(" ", narrator.cautions().into_iter().chain(key).chain([narrator.method()]));
        let title = &narrator.manifest.title;
        Ok(vec![
            File::new(PAGE_FILE, html::page(narrator, &self.analysis.manifest, &sheets)?),
            File::new(MARKDOWN_FILE, words::layout::markdown(title, &preface, &sheets)),
            File::new(LATEX_FILE, words::layout::latex(title, &preface, &sheets)),
        ])
    }

    fn files(&self) -> Result<Vec<File>> {
        Ok([self.documents()?, self.nets.clone(), vec![self.analysis.manifest.file()]].concat())
    }
}
