//! One line of a log: text that is yet to be split, or a workbook's row of cells.

use std::rc::Rc;

use super::cell::Cell;
use super::dice::CheckedDice;
use super::split::{CELLS, Separator};

#[derive(Clone, Default)]
pub struct Line {
    pub number: u64,
    pub text: String,
    /// Empty for a line of text.
    pub cells: Vec<Stored>,
    /// The title of its block, or the name of its sheet.
    pub part: Option<Rc<str>>,
}

/// A cell as a workbook holds it. [`Cell`] explains the fields.
#[derive(Clone, Default)]
pub struct Stored {
    pub text: String,
    pub is_copy: bool,
    pub is_number: bool,
}

impl Line {
    pub fn of_cells(number: u64, cells: Vec<Stored>) -> Self {
        let text = cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join("\t");
        Self { number, text, cells, part: None }
    }

    pub fn of_texts<'t>(number: u64, texts: impl IntoIterator<Item = &'t str>) -> Self {
        let stored = |text: &str| Stored { text: text.into(), ..Stored::default() };
        Self::of_cells(number, texts.into_iter().map(stored).collect())
    }

    pub fn texts(&self, separator: Separator) -> impl Iterator<Item = &str> {
        let cells = if separator == CELLS { &self.cells[..] } else { &[] };
        let split = cells.is_empty().then(|| separator.split(&self.text));
        cells.iter().map(|cell| &*cell.text).chain(split.into_iter().flatten())
    }

    /// Types one of the line's `texts`.
    #[inline]
    pub fn cell<'l>(&self, column: usize, text: &'l str, dice: &CheckedDice) -> Cell<'l> {
        match self.cells.get(column) {
            Some(&Stored { is_copy, is_number, .. }) => {
                Cell { is_copy, is_number, ..dice.cell(text) }
            }
            None => dice.cell(text),
        }
    }
}
