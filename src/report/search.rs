//! Presents what a search found.

use serde_json::json;

use super::answer::Answer;
use super::charts::{self, ChartFile};
use super::html;
use super::words::layout::{latex, markdown};
use super::words::search::Told;
use crate::analysis::narrowest;
use crate::error::Result;
use crate::find::{Found, Measured};
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::results::{File, LATEX_FILE, MARKDOWN_FILE, PAGE_FILE};
use crate::table::{Cell, Column, Table, Take};

pub const SEARCH_TABLES: [&str; 3] = ["shortlist", "changes", "trade_offs"];

pub struct SearchReport(Told);

fn column<T: Cell>(name: &str, cells: impl Iterator<Item = T>) -> Column {
    Column { name: name.to_owned(), kind: T::KIND, cells: cells.map(|cell| cell.value()).collect() }
}

impl SearchReport {
    pub fn new(found: Found) -> Result<Self> {
        Told::new(found).map(Self)
    }

    /// The columns `first`, then those that every table has for its `rows`, and then `last`.
    fn table(&self, first: Vec<Column>, rows: &[&Measured], last: Vec<Column>) -> Table {
        let (Told { found, gauges }, mut columns) = (&self.0, first);
        columns.extend([
            column("rules", rows.iter().map(|row| row.rules.clone())),
            column("agent", rows.iter().map(|row| row.agent.clone())),
            column("meets", rows.iter().map(|row| row.meets)),
        ]);
        for (axis, name) in found.swept_keys.iter().cloned().enumerate() {
            let (kind, cells) =
                narrowest(&Vec::from_iter(rows.iter().map(|row| row.swept[axis].as_deref())));
            columns.push(Column { name, kind, cells });
        }
        for (at, name) in found.find.measures().into_iter().enumerate() {
            let readings = rows.iter().map(|row| row.readings[at]);
            let intervals = readings.clone().map(|it| gauges[at].has_interval().then_some(it));
            columns.extend([
                column(name, readings.map(|it| it.value)),
                column(&format!("{name}_low"), intervals.clone().map(|it| Some(it?.low))),
                column(&format!("{name}_high"), intervals.map(|it| Some(it?.high))),
            ]);
        }
        columns.extend(last);
        columns.push(column("opponent", rows.iter().map(|row| row.opponent.clone())));
        Table { columns }
    }

    fn shortlist(&self) -> Table {
        let rows = Vec::from_iter(&self.0.found.shortlist);
        self.table(vec![column("rank", 1..=rows.len())], &rows, Vec::new())
    }

    fn changes(&self) -> Table {
        let (Told { found, gauges }, changes) = (&self.0, self.0.changes());
        let intervals = changes.iter().map(|it| gauges[0].has_interval().then_some(it.difference));
        let first = vec![
            column("key", changes.iter().map(|it| found.swept_keys[it.key].clone())),
            column("without", changes.iter().map(|it| it.without.clone())),
        ];
        let last = vec![
            column("difference", changes.iter().map(|it| it.difference.value)),
            column("difference_low", intervals.clone().map(|it| Some(it?.low))),
            column("difference_high", intervals.map(|it| Some(it?.high))),
        ];
        self.table(first, &Vec::from_iter(changes.iter().map(|it| &it.candidate)), last)
    }

    fn trade_offs(&self) -> Table {
        let Found { find, trade_offs, .. } = &self.0.found;
        let all = find.require.iter().zip(trade_offs);
        let names =
            all.flat_map(|(requirement, edge)| edge.iter().map(|_| requirement.measure.clone()));
        self.table(
            vec![column("requirement", names)],
            &Vec::from_iter(trade_offs.iter().flatten()),
            Vec::new(),
        )
    }
}

impl Answer for SearchReport {
    fn summary(&self) -> String {
        self.0.summary()
    }

    fn findings(&self) -> Vec<String> {
        self.0.findings()
    }

    fn json(&self) -> String {
        let (found, winner) = (&self.0.found, self.0.winner());
        let document = json!({
            "format_version": found.format_version,
            "program_version": found.program_version,
            "title": found.title,
            "seed": found.seed,
            "confidence": found.confidence,
            "findings": self.findings(),
            "rules": winner.rules,
            "agent": winner.agent,
            "meets": winner.meets,
            "binding": found.binding.map(|at| &found.find.require[at].measure),
            "coverage": found.coverage,
            "shortlist": self.shortlist().json(),
            "changes": self.changes().json(),
            "trade_offs": self.trade_offs().json(),
        });
        format!("{document:#}")
    }

    fn page(&self) -> Result<String> {
        html::search::page(&self.0)
    }

    fn table_names(&self) -> Vec<&'static str> {
        SEARCH_TABLES.into()
    }

    fn batches(&self, name: &str, _: &Monitor, take: Take) -> Result<()> {
        take(match name {
            "shortlist" => self.shortlist(),
            "changes" => self.changes(),
            "trade_offs" => self.trade_offs(),
            _ => return Err(unknown("table of this search", name, SEARCH_TABLES)),
        })
    }

    fn charts(&self) -> Vec<ChartFile> {
        charts::files(charts::search::plan(&self.0))
    }

    fn documents(&self) -> Result<Vec<File>> {
        let (told, title) = (&self.0, &self.0.found.title);
        let sheets = Vec::from_iter([told.shortlist()].into_iter().chain(told.rules_of_thumb()));
        Ok(vec![
            File::new(PAGE_FILE, self.page()?),
            File::new(MARKDOWN_FILE, markdown(title, "", &sheets)),
            File::new(LATEX_FILE, latex(title, "", &sheets)),
        ])
    }

    fn files(&self) -> Result<Vec<File>> {
        Ok([self.documents()?, vec![self.0.found.file()]].concat())
    }
}
