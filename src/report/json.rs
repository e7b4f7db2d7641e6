//! The document that `--json` prints.

use polars::prelude::DataType;
use serde_json::{Map, Value, json};

use super::words;
use crate::analysis::{Analysis, TABLES};
use crate::table::{Column, DataFrame, PolarsResult};

const FORMAT_VERSION: u32 = 1;

fn cells(column: &Column) -> PolarsResult<Vec<Value>> {
    Ok(match column.dtype() {
        DataType::Int64 => column.i64()?.iter().map(Value::from).collect(),
        DataType::Float64 => column.f64()?.iter().map(Value::from).collect(),
        DataType::Boolean => column.bool()?.iter().map(Value::from).collect(),
        _ => column.str()?.iter().map(Value::from).collect(),
    })
}

/// An object for each row.
pub fn objects(table: &DataFrame) -> Value {
    let mut rows = vec![Map::new(); table.height()];
    for column in table.columns() {
        let cells = cells(column).expect("tables have only these four types");
        for (row, cell) in rows.iter_mut().zip(cells) {
            row.insert(column.name().to_string(), cell);
        }
    }
    rows.into()
}

pub fn document(analysis: &Analysis) -> String {
    let manifest = &analysis.manifest;
    let mut document = json!({
        "format_version": FORMAT_VERSION,
        "program_version": manifest.program_version,
        "title": manifest.title,
        "seed": manifest.seed,
        "confidence": manifest.confidence,
        "partial": manifest.partial,
        "findings": words::findings(analysis),
    });
    for table in TABLES.iter().filter(|table| table.in_json) {
        document[table.name] = objects(&analysis.frame(table));
    }
    format!("{document:#}")
}
