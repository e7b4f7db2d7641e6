//! Two-column lists for the commands that explain.

use crate::options::Key;
use crate::report::words::layout::{LINE_WIDTH, lines};

/// What a key means, and the values that it takes.
pub fn meaning(key: &Key) -> String {
    format!("{} [{}]", key.help, key.takes)
}

/// Each name, then its text, wrapped in a column of its own.
pub fn list(
    indent: usize,
    rows: impl IntoIterator<Item = (impl ToString, impl ToString)>,
) -> String {
    let rows: Vec<_> =
        rows.into_iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
    let names = rows.iter().map(|row| row.0.len()).max().unwrap_or(0) + 2;
    let row = |(name, text): &(String, String)| {
        let text = lines(text, LINE_WIDTH.saturating_sub(indent + names));
        let margin = format!("\n{:1$}", "", indent + names);
        format!("{:indent$}{name:names$}{}\n", "", text.join(&margin))
    };
    rows.iter().map(row).collect()
}
