//! Tables for people to read, in a terminal, on the page, or as Markdown or LaTeX.

use serde::Serialize;

use crate::report::words::number::{Scale, UNDEFINED, count};
use crate::stats::Estimate;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Kind {
    Text,
    Number,
    /// Numbers that may be followed by a remark.
    Estimate,
}

#[derive(Serialize)]
pub struct Cell {
    pub text: String,
    pub remark: String,
    pub is_marked: bool,
}

#[derive(Serialize)]
pub struct Column {
    pub heading: String,
    pub kind: Kind,
    pub cells: Vec<Cell>,
}

/// A table whose cells are already text.
#[derive(Default, Serialize)]
pub struct Sheet {
    pub heading: String,
    pub(super) columns: Vec<Column>,
    /// What all rows have in common.
    shared: Vec<String>,
    /// What a star means, if any cell has one.
    mark: String,
    remark: String,
    left_out: usize,
    source: String,
}

impl Sheet {
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// Sheets of one row as one list, with a row for each of their columns.
    pub fn turned(heading: &str, sheets: Vec<Self>) -> Self {
        let mark = sheets.iter().map(|sheet| sheet.mark.clone()).max().unwrap_or_default();
        let name = |column: &Column| Cell {
            text: column.heading.clone(),
            remark: String::new(),
            is_marked: false,
        };
        let columns = sheets.into_iter().flat_map(|sheet| sheet.columns);
        let (names, cells) =
            columns.map(|mut column| (name(&column), column.cells.remove(0))).unzip();
        let column =
            |heading: &str, kind, cells| Column { heading: heading.to_owned(), kind, cells };
        let columns =
            vec![column("measure", Kind::Text, names), column("value", Kind::Estimate, cells)];
        Self { heading: heading.to_owned(), columns, mark, ..Self::default() }
    }

    /// The sentences under the table.
    pub fn note(&self) -> String {
        let Self { shared, mark, remark, source, .. } = self;
        let more = count(self.left_out as u64);
        let notes = [
            (!shared.is_empty()).then(|| format!("In every row, {}.", shared.join("; "))),
            (!mark.is_empty()).then(|| format!("* {mark}")),
            (!remark.is_empty()).then(|| remark.clone()),
            (self.left_out > 0).then(|| format!("The table {source} has {more} more rows.")),
        ];
        Vec::from_iter(notes.into_iter().flatten()).join(" ")
    }
}

/// A table of `rows`, built a column at a time.
pub struct Grid<'a, R> {
    rows: &'a [R],
    sheet: Sheet,
}

impl<'a, R> Grid<'a, R> {
    /// Shows the first `most` rows.
    pub fn new(rows: &'a [R], most: usize) -> Self {
        let (rows, rest) = rows.split_at(most.min(rows.len()));
        Self { rows, sheet: Sheet { left_out: rest.len(), ..Sheet::default() } }
    }

    pub fn text(self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        self.column(heading, Kind::Text, |row| (cell(row), String::new()))
    }

    /// A text column, unless all its rows are the same. A note then gives the value once.
    pub fn varying(mut self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        let mut cells = self.rows.iter().map(&cell);
        let first = cells.next().filter(|_| self.sheet.left_out == 0);
        match first.filter(|first| cells.all(|cell| cell == *first)) {
            Some(same) if same.is_empty() => {}
            Some(same) => self.sheet.shared.push(format!("{heading} = {same}")),
            None => return self.text(heading, cell),
        }
        self
    }

    pub fn number(self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        self.column(heading, Kind::Number, |row| (cell(row), String::new()))
    }

    /// Values that are each followed by a space and a remark, such as an interval.
    pub fn estimate(self, heading: &str, cell: impl Fn(&R) -> String) -> Self {
        self.column(heading, Kind::Estimate, |row| {
            let text = cell(row);
            let (value, remark) = text.split_once(' ').unwrap_or((&text, ""));
            (value.to_owned(), remark.to_owned())
        })
    }

    /// Estimates, all with the same number of decimals.
    pub fn estimates(
        self,
        heading: &str,
        scale: Scale,
        read: impl Fn(&R) -> Option<Estimate>,
    ) -> Self {
        let places = scale.places(self.rows.iter().filter_map(&read));
        self.estimate(heading, |row| {
            read(row).map_or(UNDEFINED.into(), |one| scale.write(one, places))
        })
    }

    /// Emphasises the cells that `test` picks in the last column. `meaning` is the note on them.
    pub fn marked(mut self, meaning: &str, test: impl Fn(&R) -> bool) -> Self {
        let cells = self.sheet.columns.last_mut().into_iter().flat_map(|column| &mut column.cells);
        for (cell, _) in cells.zip(self.rows).filter(|(_, row)| test(row)) {
            cell.is_marked = true;
            self.sheet.mark = meaning.to_owned();
        }
        self
    }

    /// Adds a sentence under the table.
    pub fn noted(mut self, remark: &str) -> Self {
        self.sheet.remark = remark.to_owned();
        self
    }

    fn column(mut self, heading: &str, kind: Kind, cell: impl Fn(&R) -> (String, String)) -> Self {
        let cells = self.rows.iter().map(cell);
        let cells = cells.map(|(text, remark)| Cell { text, remark, is_marked: false }).collect();
        self.sheet.columns.push(Column { heading: heading.to_owned(), kind, cells });
        self
    }

    /// Columns with nothing in them are left out. `source` is the table that has every row.
    pub fn sheet(mut self, heading: &str, source: &str) -> Sheet {
        let is_blank = |cell: &Cell| ["", UNDEFINED].contains(&cell.text.as_str());
        self.sheet.columns.retain(|column| !column.cells.iter().all(is_blank));
        Sheet { heading: heading.to_owned(), source: source.to_owned(), ..self.sheet }
    }

    /// The table as a terminal shows it. Empty if there are no rows.
    pub fn finish(self, source: &str) -> String {
        self.sheet("", source).terminal()
    }
}
