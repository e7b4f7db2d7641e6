//! Two-column lists for the commands that explain.

use crate::options::Key;

const WIDTH: usize = 100;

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
    let mut lines = Vec::new();
    for (name, text) in rows {
        let mut line = format!("{:indent$}{name:names$}", "");
        for word in text.split(' ') {
            if line.len() + word.len() > WIDTH && line.len() > indent + names {
                lines.push(std::mem::replace(&mut line, " ".repeat(indent + names)));
            }
            line = line + word + " ";
        }
        lines.push(line);
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}
