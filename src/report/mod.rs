//! From results to what people read: tables, sentences, charts and one page with all of them.

pub mod tables;
pub mod words;

use std::path::Path;

use crate::error::{Error, Result};
use crate::experiment::manifest::MANIFEST_FILE;
use crate::experiment::results::Results;

const CHARTS_FOLDER: &str = "charts";
const PAGE_FILE: &str = "report.html";

/// Writes every result file into `folder`, which exists.
pub fn write(results: &Results, folder: &Path) -> Result<()> {
    let manifest = serde_json::to_string_pretty(&results.manifest).expect("a manifest is JSON");
    let path = folder.join(MANIFEST_FILE);
    std::fs::write(&path, manifest + "\n").map_err(Error::io("write", &path))
}

/// Whether urlab writes a file of this name, given relative to a result folder.
pub fn is_result_file(relative: &Path) -> bool {
    let extension = relative.extension().and_then(|extension| extension.to_str());
    match relative.parent().and_then(Path::to_str) {
        Some("") => {
            relative == MANIFEST_FILE
                || relative == PAGE_FILE
                || matches!(extension, Some("csv" | "parquet"))
        }
        Some(CHARTS_FOLDER) => matches!(extension, Some("svg" | "png")),
        _ => false,
    }
}
