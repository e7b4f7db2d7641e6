//! From results to what people read: tables, sentences, charts and one page with all of them.

mod charts;
mod html;
pub mod tables;
pub mod words;

use std::path::Path;

pub use self::charts::Format;
pub use self::tables::GamesWriter;
use self::tables::Tables;
use crate::error::{Error, Result};
use crate::experiment::manifest::{MANIFEST_FILE, Manifest};
use crate::experiment::results::Results;
use crate::threads::on_own_thread;

pub const CHARTS_FOLDER: &str = "charts";
pub const PAGE_FILE: &str = "report.html";

/// A run's results as tables, worked out once for both the folder and the screen.
pub struct Report {
    pub manifest: Manifest,
    tables: Tables,
}

impl Report {
    pub fn new(results: Results) -> Self {
        Self { tables: Tables::from_results(&results), manifest: results.manifest }
    }

    /// Writes every result file into `folder`, which exists.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let Self { manifest, tables } = self;
        let (written, drawn) = rayon::join(
            // Waiting for polars, a worker would take up charts, and leave the tables for last.
            || on_own_thread(|| tables.write(folder)),
            || draw(manifest, tables, &Format::ALL, folder),
        );
        written.and(drawn)?;
        let manifest = serde_json::to_string_pretty(manifest).expect("a manifest is JSON");
        let path = folder.join(MANIFEST_FILE);
        std::fs::write(&path, manifest + "\n").map_err(Error::io("write", &path))
    }
}

/// Writes the charts and the page into `folder`. Returns the number of chart files.
pub fn draw(
    manifest: &Manifest,
    tables: &Tables,
    formats: &[Format],
    folder: &Path,
) -> Result<usize> {
    let topics = charts::plan(manifest, tables);
    let path = folder.join(PAGE_FILE);
    let (page, charts) = rayon::join(
        || html::page(manifest, tables, &topics),
        || charts::write(&topics, formats, &folder.join(CHARTS_FOLDER)),
    );
    std::fs::write(&path, page?).map_err(Error::io("write", &path))?;
    charts
}
