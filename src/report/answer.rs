//! What every answer can show, and all that a result folder holds of it.

use std::io::Write;
use std::path::Path;

use super::charts::ChartFile;
use super::html;
use super::words::layout::printable;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::results::File;
use crate::table::{Table, Take};

/// The answer to any request.
pub trait Answer: Send + Sync {
    /// The text that the command prints.
    fn summary(&self) -> String;

    /// What was found, in plain sentences.
    fn findings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The document that the command prints with `--json`.
    fn json(&self) -> String;

    /// Writes one of those two, with a line end. A long answer need not hold all of it in memory.
    fn print(&self, json: bool, out: &mut dyn Write) -> Result<()> {
        let text = if json { self.json() } else { self.summary() };
        writeln!(out, "{}", printable(text.trim_end())).map_err(unprinted)
    }

    /// Whether the work was stopped early, so that this holds only what was done until then.
    fn is_partial(&self) -> bool {
        false
    }

    /// One page of HTML that needs no other file.
    fn page(&self) -> Result<String> {
        html::brief("urlab", &self.summary(), &[])
    }

    /// The names of its tables.
    fn table_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Hands the rows of a table to `take`, in one batch or several.
    fn batches(&self, name: &str, _monitor: &Monitor, _take: Take) -> Result<()> {
        Err(unknown("table", name, self.table_names()))
    }

    /// A whole table.
    fn rows(&self, name: &str) -> Result<Table> {
        let mut whole = Table::default();
        self.batches(name, &Monitor::default(), &mut |batch| {
            if whole.columns.is_empty() {
                whole = batch;
            } else {
                whole
                    .columns
                    .iter_mut()
                    .zip(batch.columns)
                    .for_each(|(to, from)| to.cells.extend(from.cells));
            }
            Ok(())
        })?;
        Ok(whole)
    }

    /// Its charts.
    fn charts(&self) -> Vec<ChartFile> {
        Vec::new()
    }

    /// Those, and any others that can be drawn on request.
    fn all_charts(&self) -> Vec<ChartFile> {
        self.charts()
    }

    /// The files that are drawn from its tables: its page, and its tables for a paper.
    fn documents(&self) -> Result<Vec<File>> {
        Ok(Vec::new())
    }

    /// What its folder holds beside tables and charts.
    fn files(&self) -> Result<Vec<File>> {
        self.documents()
    }
}

pub fn unprinted(error: std::io::Error) -> Error {
    Error::io("write to", Path::new("standard output"))(error)
}
