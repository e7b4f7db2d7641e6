//! Lines that are not what their columns suggest: summaries, repeated headers and late surprises.

use super::{MAX_NAME_BYTES, Reach, Scan};
use crate::log::cell::{Cell, UNSAVED};
use crate::log::flags::Flags;
use crate::log::layout::Layout;
use crate::log::name::{Name, Role};
use crate::log::reading::Reading;
use crate::log::summaries::{self, LastRow};
use crate::log::{excerpt, kinds};
use crate::options::fold_name;

/// Whether quotes join lines of which more than `rows` would be rows by themselves.
pub fn swallows_rows(reading: &Reading, joined: &str, rows: usize) -> bool {
    let is_row = |line: &&str| {
        let (line, first) = (line.replace('"', ""), reading.layout.columns().first().copied());
        reading
            .separator
            .split(&line)
            .nth(first.unwrap_or(0))
            .is_some_and(|text| Cell::new(text).is_numeric())
    };
    joined.trim_end().contains('\n') && joined.lines().filter(is_row).count() > rows
}

impl Scan<'_, '_> {
    /// Checks the player's name, and that the row is no summary of others.
    pub fn check_labels(&mut self, last_row: &mut LastRow, is_first: bool) {
        let name = self.reading.by.map_or("", |by| self.text_of(by));
        if let Some(by) = self
            .reading
            .by
            .filter(|_| name.len() > MAX_NAME_BYTES || name == UNSAVED || name.contains('\n'))
        {
            self.flaw(by, name, Reach::Line, || {
                format!("`{}` is not a player's name", excerpt(name))
            });
        }
        let is_counts = matches!(self.reading.layout, Layout::Across(_))
            && (Name::new(self.label()).is(Role::Count)
                || (is_first && summaries::is_total(self.label())));
        match last_row.followed_by(if is_counts { ["", ""] } else { [self.label(), name] }) {
            Some(row) => *last_row = row,
            None if self.reading.layout.is_tally() && summaries::is_total(self.label()) => {
                *last_row = LastRow::Summary
            }
            None => self.stop(
                0,
                "this row is a summary, so the `Max` or `Min` above it could be one, or a player",
                "delete the rows that are not rolls",
            ),
        }
        if *last_row == LastRow::Summary {
            self.line.flaws.clear();
            self.spoil(0, "looks like a summary of other rows");
        }
    }

    /// Looks for what the first lines gave no sign of. Returns a watched column that has filled,
    /// with a warning.
    pub fn check_unread(&mut self) -> Option<(usize, String)> {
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
        let watched =
            reading.watched.iter().find(|w| self.dice.roll(self.cell(w.column)).is_some())?;
        let cause = format!("{} was empty until here, and could hold rolls", watched.label);
        if !watched.is_rival {
            return Some((
                watched.column,
                format!("{} has cells that could be rolls, but is not read", watched.label),
            ));
        }
        let flags = |layout: &Layout| layout.flags(&Flags::default());
        let mut fix = format!("to leave it out, give {}", flags(&reading.layout));
        if let Layout::Rolls { mut columns, is_open, is_unbroken } = reading.layout.clone() {
            columns.extend(reading.watched.iter().filter(|w| w.is_rival).map(|w| w.column));
            columns.sort_unstable();
            fix = format!(
                "to read it too, give {}\n{fix}",
                flags(&Layout::Rolls { columns, is_open, is_unbroken })
            );
        }
        self.stop(watched.column, cause, fix);
        None
    }

    pub fn swallows_rows(&self) -> bool {
        swallows_rows(self.reading, self.text, self.line.flaws.is_empty().into())
    }

    /// A row such as `Expected` under a tally that runs across.
    pub fn is_worked_out(&self) -> bool {
        matches!(self.reading.layout, Layout::Across(_))
            && Name::new(self.label()).is(Role::Derived)
    }

    /// The header again, where files were joined.
    pub fn is_header(&self) -> bool {
        let names = self.reading.names.iter().filter(|name| !name.is_empty());
        let cells = self.reading.separator.split(self.text).filled();
        cells.map(fold_name).eq(names.map(|name| fold_name(name)))
    }

    /// A tally's row of totals, which agrees with the rows above it.
    pub fn is_total(&self, totals: &[u64]) -> bool {
        let columns: Vec<_> = match &self.reading.layout {
            Layout::Tally(pairs) => pairs.iter().map(|pair| pair.1).collect(),
            Layout::Across(_) => self.reading.layout.columns(),
            _ => return false,
        };
        let is_labelled =
            (0..self.line.cells.len()).any(|at| summaries::is_total(self.text_of(at)));
        (is_labelled || self.label() == self.text_of(columns[0]))
            && columns.iter().zip(totals).all(|(&at, &total)| {
                self.cell(at).count() == Some(total) || self.text_of(at) == UNSAVED
            })
    }
}
