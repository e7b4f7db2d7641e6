//! Stands in for the parts of `report` that are being written.
use super::results::Results;
use crate::error::Result;
pub use crate::report::tables::GamesWriter;
use crate::report::tables::Tables;

pub fn write(results: &Results, folder: &std::path::Path) -> Result<()> {
    Tables::from_results(results).write(folder)?;
    crate::report::write(results, folder)
}
pub fn json(results: &Results) -> Result<String> {
    let tables = Tables::from_results(results);
    let all = tables.json().map(|(name, rows)| (name.to_owned(), rows)).collect();
    Ok(format!("{:#}", serde_json::Value::Object(all)))
}
pub use json as summary;
