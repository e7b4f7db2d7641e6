//! Rows such as `Average,2`, which a spreadsheet works out from the rolls above them.

const TOTALS: [&str; 5] = ["total", "totals", "sum", "grand total", "class total"];
const OTHERS: [&str; 13] = [
    "subtotal", "count", "average", "avg", "mean", "median", "mode", "range", "maximum", "minimum",
    "sd", "stdev", "std dev",
];
/// These are also people's names, so they mark a summary only next to another one.
const DOUBTFUL: [&str; 2] = ["max", "min"];

fn is_among(text: &str, labels: &[&str]) -> bool {
    let text = text.trim_end_matches(':');
    labels.iter().any(|label| label.eq_ignore_ascii_case(text))
}

pub fn is_total(text: &str) -> bool {
    is_among(text, &TOTALS)
}

/// Whether a row with this label is a summary in any layout. `Count` labels a tally's row too.
pub fn is_label(text: &str) -> bool {
    is_total(text) || (is_among(text, &OTHERS) && !is_among(text, &["count"]))
}

/// What the last row was.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LastRow {
    #[default]
    Data,
    /// Counted as data, under a doubtful label.
    Doubtful,
    Summary,
}

impl LastRow {
    /// The next row, given the cells that could label it. `None` if it casts doubt on this one.
    pub fn followed_by(self, labels: [&str; 2]) -> Option<Self> {
        let is_word = |text: &&&str| text.len() > 1 && text.as_bytes()[0].is_ascii_alphabetic();
        let has = |known: &[&str]| labels.iter().filter(is_word).any(|text| is_among(text, known));
        match (self, has(&TOTALS) || has(&OTHERS), has(&DOUBTFUL)) {
            (Self::Doubtful, true, _) => None,
            (_, true, _) | (Self::Summary, _, true) => Some(Self::Summary),
            (_, _, true) => Some(Self::Doubtful),
            _ => Some(Self::Data),
        }
    }
}
