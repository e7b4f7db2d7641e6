//! One line under a reading: its rolls, and its flaws.

mod checks;

use std::ops::{Range, RangeInclusive};

pub use self::checks::swallows_rows;
use super::cell::{self, Cell, UNSAVED};
use super::dice::CheckedDice;
use super::excerpt;
use super::flags::Flags;
use super::layout::Layout;
use super::reading::Reading;
use super::split::{self, Separator};

pub const MAX_NAME_BYTES: usize = 200;
/// The flaws of one line that are kept in words.
const MAX_FLAWS: usize = 10;
pub const UNSAVED_CAUSE: &str = "the formula has no stored value";
pub const UNSAVED_FIX: &str =
    "open the workbook in a spreadsheet program and save it, which stores the values";

/// What an invalid cell or line spoils.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    Cell,
    Line,
    /// Skipping would not cure it. This is what would.
    Log(String),
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub cause: String,
    pub reach: Reach,
    /// The tabs before the cell at fault, which in a workbook give its column.
    pub tabs: usize,
}

/// A roll, or a tally's count, of the value at `place`, from the layout's column number `slot`.
#[derive(Clone, Copy)]
pub struct Entry {
    pub place: u16,
    pub slot: u16,
}

/// The line being read. Nothing of it counts until all of it has been seen.
#[derive(Default)]
pub struct Line {
    cells: Vec<Range<usize>>,
    pub entries: Vec<Entry>,
    /// In a tally, the count of each entry.
    pub counts: Vec<u64>,
    pub flaws: Vec<Flaw>,
    /// The slots of the invalid cells.
    pub bad_slots: Vec<u16>,
}

impl Line {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.entries.clear();
        self.counts.clear();
        self.flaws.clear();
        self.bad_slots.clear();
    }
}

/// One line under a reading.
pub struct Scan<'s, 't> {
    pub text: &'t str,
    pub reading: &'s Reading,
    pub dice: &'s CheckedDice,
    pub line: &'s mut Line,
}

impl<'t> Scan<'_, 't> {
    /// Finds the cells of the table's columns, and returns those after them.
    pub fn split(&mut self) -> split::Texts<'t> {
        let mut texts = self.reading.separator.split(self.text);
        let width =
            if let Layout::List { .. } = self.reading.layout { 0 } else { self.reading.width };
        for text in texts.by_ref().take(width) {
            let start = split::offset(self.text, text);
            self.line.cells.push(start..start + text.len());
        }
        texts
    }

    pub fn text_of(&self, column: usize) -> &'t str {
        let end = self.text.len();
        &self.text[self.line.cells.get(column).cloned().unwrap_or(end..end)]
    }

    fn cell(&self, column: usize) -> Cell<'t> {
        Cell::new(self.text_of(column))
    }

    /// The first filled cell.
    pub fn label(&self) -> &'t str {
        let filled = self.line.cells.iter().find(|cell| !cell.is_empty());
        filled.map_or("", |cell| &self.text[cell.clone()])
    }

    #[cold]
    fn flaw(&mut self, column: usize, text: &str, reach: Reach, cause: impl FnOnce() -> String) {
        if self.line.flaws.len() >= MAX_FLAWS && reach == Reach::Cell && text != UNSAVED {
            return;
        }
        let tabs = match self.reading.separator {
            Separator::Each('\t') => column,
            _ => self.text[..split::offset(self.text, text)].matches('\t').count(),
        };
        let flaw = match text {
            UNSAVED => {
                Flaw { cause: UNSAVED_CAUSE.into(), reach: Reach::Log(UNSAVED_FIX.into()), tabs }
            }
            _ => Flaw { cause: cause(), reach, tabs },
        };
        self.line.flaws.truncate(MAX_FLAWS);
        self.line.flaws.push(flaw);
    }

    pub fn stop(&mut self, column: usize, cause: impl Into<String>, fix: impl Into<String>) {
        self.flaw(column, self.text_of(column), Reach::Log(fix.into()), || cause.into());
    }

    fn spoil(&mut self, column: usize, cause: &str) {
        let line = excerpt(self.text);
        self.flaw(column, self.text_of(column), Reach::Line, || format!("`{line}` {cause}"));
    }

    #[cold]
    fn reject(&mut self, slot: usize, column: usize, cell: Cell, what: &str) {
        let dice = self.dice;
        self.line.bad_slots.push(slot as u16);
        self.flaw(column, cell.text, Reach::Cell, || match cell.whole() {
            _ if cell.is_empty() => format!("a {what} is missing"),
            _ if cell.is_copy => format!("a merged cell could be one {what} or several"),
            Some(value) if what == "roll" => {
                format!("{value} is impossible: `{dice}` can show {}", dice.list_values())
            }
            Some(0..) if what == "count" => {
                format!("the mark in `{}` could be for thousands or for decimals", cell.text)
            }
            _ => format!("`{}` is not a {what}", excerpt(cell.text)),
        });
    }

    pub fn read(&mut self, rest: split::Texts<'t>, classes: &mut [Option<Range<usize>>]) {
        let Reading { layout, width, separator, .. } = self.reading;
        let mut rest = (self.line.cells.len()..).zip(rest).filter(|(_, text)| !text.is_empty());
        match layout {
            &Layout::List { is_unbroken } => {
                return rest.for_each(|(column, text)| {
                    self.rolls(0, column, Cell::new(text), is_unbroken)
                });
            }
            &Layout::Rolls { ref columns, is_open, is_unbroken } => {
                // Some players may have thrown less often than others.
                for (slot, &column) in columns.iter().enumerate() {
                    self.rolls(slot, column, self.cell(column), is_unbroken);
                }
                for (column, text) in rest.by_ref().take(if is_open { usize::MAX } else { 0 }) {
                    self.rolls(columns.len() - 1, column, Cell::new(text), is_unbroken);
                }
                let is_empty = self.line.entries.is_empty() && self.line.flaws.is_empty();
                if is_empty && !self.reading.is_ragged {
                    self.reject(0, columns[0], self.cell(columns[0]), "roll");
                }
            }
            Layout::Dice(columns) => self.dice(columns),
            Layout::Tally(pairs) => {
                for (slot, &(value, count)) in pairs.iter().enumerate() {
                    let label = self.cell(value);
                    let is_blank =
                        self.cell(count).is_empty() && (label.is_empty() || pairs.len() > 1);
                    match self.dice.class(label) {
                        _ if is_blank => {}
                        Some(class) => self.count(slot, (value, &class), count, classes),
                        None => self.reject(slot, value, label, "roll"),
                    }
                }
            }
            Layout::Across(columns) => {
                // A value that never came up is often left blank.
                for (slot, (column, class)) in columns.iter().enumerate() {
                    if !self.cell(*column).is_empty() {
                        self.count(slot, (*column, class), *column, classes);
                    }
                }
            }
        }
        let is_open = matches!(layout, Layout::Rolls { is_open: true, .. });
        if let Some((column, text)) = rest.next() {
            self.line.flaws.clear();
            self.spoil(column, "has more cells than the table has columns");
            self.advise_more_columns(Cell::new(text));
        } else if matches!(separator, Separator::Runs { .. })
            && !is_open
            && self.line.cells.len() < *width
        {
            self.line.flaws.clear();
            self.spoil(0, "has fewer cells than the table has columns");
        }
    }

    /// Where a row of good rolls just goes on, says how to read all of it.
    fn advise_more_columns(&mut self, extra: Cell) {
        if let Layout::Rolls { columns, is_unbroken, .. } = &self.reading.layout
            && columns.last() == Some(&(self.reading.width - 1))
            && columns.iter().all(|&column| {
                self.cell(column).is_empty() || self.dice.roll(self.cell(column)).is_some()
            })
            && self.dice.roll(extra).is_some()
            && let Some(flaw) = self.line.flaws.last_mut()
        {
            let open = Layout::Rolls {
                columns: columns.clone(),
                is_open: true,
                is_unbroken: *is_unbroken,
            };
            flaw.cause +=
                &format!("; if they are all rolls, give {}", open.flags(&Flags::default()));
        }
    }

    #[inline]
    fn rolls(&mut self, slot: usize, column: usize, cell: Cell, is_unbroken: bool) {
        let mut add = |cell: Cell| match self.dice.roll(cell) {
            Some(place) => self.line.entries.push(Entry { place: place as u16, slot: slot as u16 }),
            None => self.reject(slot, column, cell, "roll"),
        };
        if is_unbroken && cell.text != UNSAVED {
            cell.letters().for_each(add);
        } else if !cell.is_empty() {
            add(cell);
        }
    }

    fn dice(&mut self, columns: &[usize]) {
        let cells: Vec<_> = match *columns {
            [column] if self.dice.count > 1 => {
                self.cell(column).letters().map(|c| (column, c)).collect()
            }
            _ => columns.iter().map(|&column| (column, self.cell(column))).collect(),
        };
        let what = if self.dice.has_marks() { "die's 0 or 1" } else { "die's face" };
        let wrong = cells.iter().copied().find(|(_, cell)| self.dice.face(*cell).is_none());
        if cells.len() != self.dice.count {
            return self.reject(0, columns[0], self.cell(columns[0]), "throw of all the dice");
        } else if let Some((column, cell)) = wrong {
            return self.reject(0, column, cell, what);
        }
        let sum = cells.iter().filter_map(|(_, cell)| self.dice.face(*cell)).sum();
        let value = Cell { kind: cell::Kind::Whole(self.dice.value_of_sum(sum)), ..cells[0].1 };
        self.rolls(0, columns[0], value, false);
    }

    /// Reads the count in `column` of the class whose label is in the column `label`.
    fn count(
        &mut self,
        slot: usize,
        (label, class): (usize, &RangeInclusive<i64>),
        column: usize,
        classes: &mut [Option<Range<usize>>],
    ) {
        let (dice, places) = (self.dice, self.dice.places(class));
        let Some(count) = self.cell(column).count() else {
            return self.reject(slot, column, self.cell(column), "count");
        };
        if places.is_empty() {
            // A printed form may list a value that these dice lack, and never saw.
            if count > 0 {
                let value = if *class.start() == i64::MIN { class.end() } else { class.start() };
                self.line.bad_slots.push(slot as u16);
                self.flaw(label, self.text_of(label), Reach::Cell, || {
                    format!("{value} is impossible: `{dice}` can show {}", dice.list_values())
                });
            }
        } else if classes[places.clone()].iter().flatten().any(|known| *known != places) {
            self.stop(
                label,
                "this class overlaps another",
                "give each value one class, the same for every player",
            );
        } else {
            self.line.entries.push(Entry { place: places.start as u16, slot: slot as u16 });
            self.line.counts.push(count);
            classes[places.clone()].fill(Some(places));
        }
    }
}
