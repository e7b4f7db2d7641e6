//! Rows such as `Average,2`, which a spreadsheet works out from the rolls above them.

use crate::error::{Error, Result};

const LABELS: [&str; 17] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "count",
    "average",
    "avg",
    "mean",
    "median",
    "mode",
    "range",
    "maximum",
    "minimum",
    "sd",
    "stdev",
    "std dev",
];
/// These are also people's names, so they mark a summary only next to another one.
const DOUBTFUL_LABELS: [&str; 2] = ["max", "min"];

/// What the last row was.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Data,
    /// Counted as data, under a doubtful label.
    Doubtful,
    Summary,
}

impl RowKind {
    /// The next row, given the cells that could label it.
    pub fn followed_by(self, cells: [Option<&str>; 2]) -> Result<Self> {
        let has = |labels: &[&str]| {
            let mut cells = cells.iter().flatten().map(|cell| cell.trim_end_matches(':'));
            cells.any(|cell| labels.iter().any(|label| label.eq_ignore_ascii_case(cell)))
        };
        match (self, has(&LABELS), has(&DOUBTFUL_LABELS)) {
            (Self::Doubtful, true, _) => Err(Error::input(
                "this row is a summary, so the `Max` or `Min` above it could be one, or a player",
            )
            .with_fix("delete the rows that are not rolls")),
            (_, true, _) | (Self::Summary, _, true) => Ok(Self::Summary),
            (_, _, true) => Ok(Self::Doubtful),
            _ => Ok(Self::Data),
        }
    }
}
