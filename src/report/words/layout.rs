//! Aligned tables and wrapped sentences for a terminal.

use unicode_width::UnicodeWidthStr;

use super::number::{UNDEFINED, count};

const LINE_WIDTH: usize = 100;

/// A user's name on one line. It is never cut, since two names may differ anywhere.
pub fn name(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text` without control characters other than line ends, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}

pub fn wrap(sentence: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split_whitespace() {
        match lines.last_mut().filter(|line| line.width() + word.width() < LINE_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// A table of `rows`, built a column at a time. A column with nothing in it is left out.
pub struct Grid<'a, R> {
    rows: &'a [R],
    left_out: usize,
    /// Each column's heading and cells, padded to one width.
    columns: Vec<Vec<String>>,
}

impl<'a, R> Grid<'a, R> {
    /// Shows the first `most` rows.
    pub fn new(rows: &'a [R], most: usize) -> Self {
        let (rows, rest) = rows.split_at(most.min(rows.len()));
        Self { rows, left_out: rest.len(), columns: Vec::new() }
    }

    pub fn text(self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        let cells = self.rows.iter().map(cell).collect();
        self.column(heading, cells, |text, gap| format!("{text}{gap}"))
    }

    pub fn number(self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        let cells = self.rows.iter().map(cell).collect();
        self.column(heading, cells, |text, gap| format!("{gap}{text}"))
    }

    /// Values with intervals, lined up where the brackets open.
    pub fn estimate(self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        let cells: Vec<String> = self.rows.iter().map(cell).collect();
        let lead = |cell: &String| cell.find(' ').unwrap_or(cell.len());
        let widest = cells.iter().map(lead).max().unwrap_or(0);
        let cells = cells.iter().map(|cell| " ".repeat(widest - lead(cell)) + cell).collect();
        self.column(heading, cells, |text, gap| format!("{text}{gap}"))
    }

    fn column(
        mut self,
        heading: &str,
        cells: Vec<String>,
        pad: fn(&str, String) -> String,
    ) -> Self {
        if cells.iter().any(|cell| !["", UNDEFINED].contains(&cell.trim())) {
            let all = || [heading].into_iter().chain(cells.iter().map(String::as_str));
            let width = all().map(str::width).max().unwrap_or(0);
            self.columns
                .push(all().map(|cell| pad(cell, " ".repeat(width - cell.width()))).collect());
        }
        self
    }

    /// The lines, and where to find any rows that were left out. Empty if there are no rows.
    pub fn finish(self, table: &str) -> String {
        let line = |row: usize| {
            let cells: Vec<&str> = self.columns.iter().map(|column| column[row].as_str()).collect();
            cells.join("  ").trim_end().to_owned()
        };
        let mut lines: Vec<_> = (0..=self.rows.len()).map(line).filter(|l| !l.is_empty()).collect();
        if self.left_out > 0 {
            lines.push(format!("and {} more, in the table `{table}`", count(self.left_out as u64)));
        }
        lines.join("\n")
    }
}
