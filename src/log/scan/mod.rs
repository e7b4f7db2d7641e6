//! One line under a reading: its rolls, and its flaws.

mod checks;

use std::ops::RangeInclusive;

pub use self::checks::{Above, swallows_rows};
use super::cell::{self, Cell, UNSAVED};
use super::dice::CheckedDice;
use super::excerpt;
use super::flags::Flags;
use super::layout::Layout;
use super::line::Line;
use super::reading::Reading;
use super::sources::Classes;
use super::split::Separator;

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
    pub column: usize,
    /// The rolls that it may hide.
    pub hidden: u64,
}

/// The column of a tally's label, and the values that it stands for.
type Label<'c> = (usize, &'c RangeInclusive<i64>);

/// What a line holds. Nothing of it counts until all of it has been seen.
#[derive(Default)]
pub struct Found {
    /// For each roll or count, the place of its value and its slot among the layout's columns.
    pub entries: Vec<(u16, u16)>,
    /// In a tally, the count of each entry.
    pub counts: Vec<u64>,
    pub flaws: Vec<Flaw>,
    /// The slots of the invalid cells.
    pub bad_slots: Vec<u16>,
    /// The rolls that the flaws may hide, with those flaws that are not kept.
    pub hidden: u64,
}

impl Found {
    pub fn clear(&mut self) {
        self.hidden = 0;
        self.entries.clear();
        self.counts.clear();
        self.flaws.clear();
        self.bad_slots.clear();
    }
}

/// One line under a reading.
pub struct Scan<'s, 't> {
    pub line: &'t Line,
    /// The cells of the table's columns, and the first that is filled.
    pub texts: Vec<&'t str>,
    pub label: &'t str,
    /// The last text in each column that labels blocks.
    pub labels: &'t [(usize, String)],
    pub reading: &'s Reading,
    pub dice: &'s CheckedDice,
    pub found: &'s mut Found,
}

impl<'t> Scan<'_, 't> {
    fn text_of(&self, column: usize) -> &'t str {
        self.texts.get(column).copied().unwrap_or_default()
    }

    /// The text that holds for this row, though it may stand on a row above.
    pub fn label_in(&self, column: usize) -> &'t str {
        let last = self.labels.iter().find(|last| last.0 == column);
        last.map_or(self.text_of(column), |last| &last.1)
    }

    fn cell(&self, column: usize) -> Cell<'t> {
        self.line.cell(column, self.text_of(column), self.dice)
    }

    #[cold]
    fn flaw(&mut self, column: usize, reach: Reach, hidden: u64, cause: String) {
        self.found.hidden = self.found.hidden.saturating_add(hidden);
        if self.found.flaws.len() < MAX_FLAWS || reach != Reach::Cell {
            self.found.flaws.truncate(MAX_FLAWS);
            self.found.flaws.push(Flaw { cause, reach, column, hidden });
        }
    }

    pub fn stop(&mut self, column: usize, cause: impl Into<String>, fix: impl Into<String>) {
        self.flaw(column, Reach::Log(fix.into()), 0, cause.into());
    }

    /// Gives the line this one flaw.
    fn spoil(&mut self, column: usize, hidden: u64, cause: &str) {
        self.found.clear();
        self.flaw(column, Reach::Line, hidden, format!("`{}` {cause}", excerpt(&self.line.text)));
    }

    /// `cell` is invalid, and stands for so many `rolls`.
    #[cold]
    fn reject(&mut self, slot: usize, column: usize, cell: Cell, what: &str, rolls: u64) {
        let dice = self.dice;
        let cause = match cell.whole() {
            _ if cell.text == UNSAVED => return self.stop(column, UNSAVED_CAUSE, UNSAVED_FIX),
            _ if cell.is_empty() => format!("a {what} is missing"),
            _ if cell.is_copy => format!("a merged cell could be one {what} or several"),
            Some(value) if what == "roll" => {
                format!("{value} is impossible: `{dice}` can show {}", dice.list_values())
            }
            Some(0..) if what == "count" => {
                format!("the mark in `{}` could be for thousands or for decimals", cell.text)
            }
            _ => format!("`{}` is not a {what}", excerpt(cell.text)),
        };
        // Without one of its counts, a player's tally is biased.
        let reach = match (what, &self.reading.layout) {
            ("count", Layout::Across(_)) => Reach::Line,
            ("count", _) => Reach::Log("correct the count; write 0 for none".into()),
            _ => Reach::Cell,
        };
        // People write a 0 as a dash, or not at all.
        let is_blank = matches!(cell.text, "" | "-");
        let is_none = if is_blank { dice.index(0).is_none() } else { cell.is_placeholder() };
        self.found.bad_slots.push(slot as u16);
        self.flaw(column, reach, if is_none { 0 } else { rolls }, cause);
    }

    /// `rest` are the cells after the table's columns.
    pub fn read(&mut self, rest: impl Iterator<Item = &'t str>, classes: &mut Classes) {
        let Reading { layout, width, separator, .. } = self.reading;
        let (line, dice) = (self.line, self.dice);
        let rest = (self.texts.len()..).zip(rest).filter(|(_, text)| !text.is_empty());
        let mut rest = rest.map(|(column, text)| (column, line.cell(column, text, dice)));
        match layout {
            &Layout::List { is_unbroken } => {
                rest.for_each(|(column, cell)| self.rolls(0, column, cell, is_unbroken));
                return self.check_title();
            }
            &Layout::Rolls { ref columns, is_open, is_unbroken } => {
                // Some players may have thrown less often than others.
                for (slot, &column) in columns.iter().enumerate() {
                    self.rolls(slot, column, self.cell(column), is_unbroken);
                }
                for (column, cell) in rest.by_ref().take(if is_open { usize::MAX } else { 0 }) {
                    self.rolls(columns.len() - 1, column, cell, is_unbroken);
                }
                let is_empty = self.found.entries.is_empty() && self.found.flaws.is_empty();
                if is_empty && !self.reading.is_ragged {
                    self.reject(0, columns[0], self.cell(columns[0]), "roll", 1);
                }
            }
            Layout::Dice(columns) => self.dice(columns),
            Layout::Tally(pairs) => {
                for (slot, &(value, count)) in pairs.iter().enumerate() {
                    let (label, rolls) = (self.cell(value), self.cell(count));
                    match dice.class(label) {
                        _ if rolls.is_empty() && (label.is_empty() || pairs.len() > 1) => {}
                        Some(class) => self.count(slot, (value, &class), count, classes),
                        None => self.reject(slot, value, label, "roll", rolls.count().unwrap_or(0)),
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
        let may_slip = matches!(separator, Separator::Runs { .. }) && !is_open;
        if let Some((column, extra)) = rest.next() {
            self.too_long(column, extra);
        } else if may_slip && self.texts.len() < *width {
            self.spoil(0, 1, "has fewer cells than the table has columns");
        }
    }

    /// Where a row of good rolls just goes on, says how to read all of it.
    fn too_long(&mut self, column: usize, extra: Cell) {
        let goes_on = self.found.flaws.is_empty() && self.dice.roll(extra).is_some();
        self.spoil(column, 1, "has more cells than the table has columns");
        let fix = match self.reading.layout.clone() {
            Layout::Rolls { columns, is_unbroken, .. }
                if goes_on && columns.contains(&(self.texts.len() - 1)) =>
            {
                let open = Layout::Rolls { columns, is_open: true, is_unbroken };
                format!("if they are all rolls, give {}", open.flags(&Flags::default()))
            }
            Layout::Tally(_) => "correct the line".into(),
            _ => return,
        };
        self.found.flaws[0].reach = Reach::Log(fix);
    }

    #[inline]
    fn rolls(&mut self, slot: usize, column: usize, cell: Cell, is_unbroken: bool) {
        let (dice, has_lists) = (self.dice, self.reading.has_lists);
        let mut add = |cell: Cell| match dice.roll(cell) {
            Some(place) => self.found.entries.push((place as u16, slot as u16)),
            None => self.reject(slot, column, cell, "roll", 1),
        };
        let is_one = cell.is_copy || cell.text == UNSAVED;
        if is_unbroken && !is_one {
            cell.letters().for_each(|text| add(dice.cell(text)));
        } else if has_lists && !is_one {
            cell::parts(cell.text).for_each(|text| add(dice.cell(text)));
        } else if !cell.is_empty() {
            add(cell);
        }
    }

    fn dice(&mut self, columns: &[usize]) {
        let cells: Vec<_> = match *columns {
            [column] if self.dice.count > 1 && !self.cell(column).is_copy => {
                self.cell(column).letters().map(|text| (column, self.dice.cell(text))).collect()
            }
            _ => columns.iter().map(|&column| (column, self.cell(column))).collect(),
        };
        let what = if self.dice.has_marks() { "die's 0 or 1" } else { "die's face" };
        let wrong = cells.iter().copied().find(|(_, cell)| self.dice.face(*cell).is_none());
        if cells.len() != self.dice.count {
            return self.reject(0, columns[0], self.cell(columns[0]), "throw of all the dice", 1);
        } else if let Some((column, cell)) = wrong {
            return self.reject(0, column, cell, what, 1);
        }
        let sum = cells.iter().filter_map(|(_, cell)| self.dice.face(*cell)).sum();
        let place = self.dice.index(self.dice.value_of_sum(sum));
        self.found.entries.extend(place.map(|place| (place as u16, 0)));
    }

    fn count(&mut self, slot: usize, (label, class): Label, column: usize, classes: &mut Classes) {
        let places = self.dice.places(class);
        let Some(count) = self.cell(column).count() else {
            return self.reject(slot, column, self.cell(column), "count", 1);
        };
        if places.is_empty() {
            // A printed form may list a value that these dice lack, and never saw.
            if count > 0 {
                let value = if *class.start() == i64::MIN { class.end() } else { class.start() };
                self.reject(slot, label, Cell::new(&value.to_string()), "roll", count);
            }
        } else if classes[places.clone()].iter().flatten().any(|known| *known != places) {
            let fix = "give each value one class, the same for every player";
            self.stop(label, "this class overlaps another", fix);
        } else {
            self.found.entries.push((places.start as u16, slot as u16));
            self.found.counts.push(count);
            classes[places.clone()].fill(Some(places));
        }
    }
}
