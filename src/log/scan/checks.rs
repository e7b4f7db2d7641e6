//! Lines that are not what their columns suggest: summaries, repeated headers and late surprises.

use super::{Found, Scan, UNSAVED_CAUSE, UNSAVED_FIX};
use crate::log::cell::{Cell, UNSAVED};
use crate::log::flags::{Flags, spell};
use crate::log::kinds;
use crate::log::layout::Layout;
use crate::log::line::Line;
use crate::log::name::{MAX_NAME_BYTES, Name, Role};
use crate::log::reading::Reading;
use crate::log::source::{STRAY_QUOTE_FIX, SWALLOWED_ROWS};
use crate::log::summaries::{self, LastRow};
use crate::options::fold_name;

/// What the rows so far say about the next.
pub struct Above {
    last_row: LastRow,
    /// For each column of counts, its sum in all and since the last total.
    sums: Vec<[u64; 2]>,
}

impl Above {
    pub fn new(reading: &Reading) -> Self {
        let sums = vec![[0; 2]; reading.layout.counts().len()];
        Self { last_row: LastRow::Data, sums }
    }

    pub fn add(&mut self, slot: usize, count: u64) {
        self.sums[slot] = self.sums[slot].map(|sum| sum + count);
    }
}

/// Whether quotes join lines of which more than `rows` would be whole rows by themselves.
pub fn swallows_rows(reading: &Reading, joined: &Line, rows: usize) -> bool {
    let is_row = |line: &&str| {
        let (line, columns) = (line.replace('"', ""), reading.layout.columns());
        let texts: Vec<_> = reading.separator.split(&line).collect();
        (columns.is_empty() || texts.len() >= reading.width)
            && texts.get(*columns.first().unwrap_or(&0)).is_some_and(|t| Cell::new(t).is_numeric())
    };
    joined.text.trim_end().contains('\n') && joined.text.lines().filter(is_row).count() > rows
}

impl Scan<'_, '_> {
    /// Whether the line only repeats or sums up others. If it is data, its labels are checked.
    pub fn is_no_data(&mut self, above: &mut Above) -> bool {
        let (reading, has_flaws) = (self.reading, !self.found.flaws.is_empty());
        if swallows_rows(reading, self.line, (!has_flaws).into()) {
            self.stop(0, SWALLOWED_ROWS, STRAY_QUOTE_FIX);
            return false;
        } else if has_flaws && !reading.layout.is_tally() && self.has_own_total() {
            let fix = "delete the total; then give --layout across for counts, or --layout list";
            self.stop(0, "the line ends with its total, so it could be a tally's counts", fix);
            return false;
        }
        let name = reading.by.map_or("", |by| self.text_of(by));
        let role = matches!(reading.layout, Layout::Across(_)).then(|| Name::new(self.label).role);
        let is_first = role.is_some() && above.sums.iter().all(|sum| sum[1] == 0);
        let is_counts = role == Some(Some(Role::Count))
            || (is_first && above.last_row != LastRow::Summary && summaries::is_total(self.label));
        if (has_flaws && self.is_header()) || role == Some(Some(Role::Derived)) {
            return true;
        } else if !is_counts && let Some(is_right) = self.check_total(above) {
            return is_right;
        }
        let labels = if is_counts { ["", ""] } else { [self.label, name] };
        let Some(row) = above.last_row.followed_by(labels) else {
            let cause = "this row is a summary, so the `Max` or `Min` above it could be one too";
            self.stop(0, cause, "delete the rows that are not rolls");
            return false;
        };
        above.last_row = row;
        if above.last_row == LastRow::Summary {
            self.spoil(0, 0, "looks like a summary of other rows");
            return has_flaws;
        } else if name == UNSAVED {
            self.stop(reading.by.unwrap_or(0), UNSAVED_CAUSE, UNSAVED_FIX);
        } else if name.len() > MAX_NAME_BYTES || name.contains('\n') {
            self.spoil(reading.by.unwrap_or(0), 1, "has no name that a player can have");
        }
        self.check_unread();
        false
    }

    /// If the line is a tally's row of totals: whether it agrees with the rows above it.
    fn check_total(&mut self, above: &mut Above) -> Option<bool> {
        let columns = self.reading.layout.counts();
        let is_bare = self.texts.iter().take(*columns.first()?).all(|text| text.is_empty());
        let is_named = self.texts.iter().any(|text| summaries::is_total(text));
        let differs = |&(&at, sums): &(&usize, &[u64; 2])| {
            self.cell(at).count().map_or(!is_named, |total| !sums.contains(&total))
        };
        match columns.iter().zip(&above.sums).find(differs) {
            None if is_named || (is_bare && columns[0] > 0) => {
                above.sums.iter_mut().for_each(|sums| sums[1] = 0);
                above.last_row = LastRow::Summary;
                Some(true)
            }
            Some((&at, [_, sum])) if is_named => {
                let (total, column) = (self.text_of(at), at + 1);
                let cause = format!("the total {total} in column {column} should be {sum}");
                self.stop(at, cause, "correct the total, or the count above it that is wrong");
                Some(false)
            }
            _ => None,
        }
    }

    /// In a list, the number in `Die 2` or a lone `2.` among rows of rolls is no roll.
    pub(super) fn check_title(&mut self) {
        let (text, Found { entries, flaws, .. }) = (self.line.text.trim(), &*self.found);
        let is_worded = !flaws.is_empty() && text.starts_with(char::is_alphabetic);
        let is_ordinal = text.ends_with('.') && self.reading.width > 2;
        if entries.len() == 1 && (is_worded || is_ordinal) {
            self.spoil(0, 0, "looks like a title");
        }
    }

    /// Whether a line has a number for each of the dice's values, and their sum.
    fn has_own_total(&self) -> bool {
        let value = |entry: &(u16, u16)| i64::from(self.dice.chances[usize::from(entry.0)].0);
        let sum = Some(self.found.entries.iter().map(value).sum());
        let mut cells = self.line.texts(self.reading.separator).map(Cell::new);
        self.found.entries.len() == self.dice.values() && cells.any(|cell| cell.whole() == sum)
    }

    /// Looks for what the first lines gave no sign of.
    fn check_unread(&mut self) {
        let reading = self.reading;
        if let Some(kind) = &reading.kind
            && let text = self.text_of(kind.column)
            && !kind.keeps(text)
            && kinds::named(Cell::new(text)).is_some()
        {
            let fix =
                format!("test one kind at a time: --where {}={}", kind.column + 1, kind.values[0]);
            self.stop(kind.column, format!("`{text}` names other dice than the rows above"), fix);
        }
        let has_roll = |at: &&usize| self.dice.roll(self.cell(**at)).is_some();
        if let Some(&column) = reading.watched.iter().find(has_roll) {
            let mut all = [&reading.layout.columns()[..], &[column]].concat();
            all.sort_unstable();
            let (all, own) = (spell(&all), reading.layout.flags(&Flags::default()));
            let fix = format!("to read it too, give --column {all}; to leave it out, give {own}");
            self.stop(column, format!("column {} held no rolls until here", column + 1), fix);
        }
    }

    /// The header again, where files were joined.
    pub fn is_header(&self) -> bool {
        let names = self.reading.names.iter().filter(|name| !name.is_empty());
        let cells = self.line.texts(self.reading.separator).filter(|text| !text.is_empty());
        cells.map(fold_name).eq(names.map(|name| fold_name(name)))
    }
}
