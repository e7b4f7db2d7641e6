//! Counting the rolls on a log's lines under one reading.

use std::ops::Range;

use super::dice::CheckedDice;
use super::flags::Skip;
use super::reading::Reading;
use super::scan::{Flaw, Line, MAX_NAME_BYTES, Reach, Scan};
use super::source::STRAY_QUOTE_FIX;
use super::sources::{MAX_PLAYERS, Order, Sources};
use super::summaries::LastRow;
use super::{MAX_THROWS, cell, excerpt};

const MAX_REMARKS: usize = 10;

pub struct Counter<'a> {
    pub reading: Reading,
    pub sources: Sources,
    /// For each value that a tally has listed, the values that it was counted together with.
    classes: Vec<Option<Range<usize>>>,
    /// Warnings and notes that arose on the way.
    pub remarks: Vec<String>,
    dice: &'a CheckedDice,
    skip: Skip,
    /// The player of each of the layout's columns, where they have their own.
    owners: Vec<usize>,
    /// The sum so far of each column of counts.
    totals: Vec<u64>,
    last_row: LastRow,
    line: Line,
}

impl<'a> Counter<'a> {
    pub fn new(reading: Reading, dice: &'a CheckedDice, skip: Skip) -> Self {
        let order = match reading.owners.len() {
            _ if reading.layout.is_tally() => Order::Unknown,
            0 => Order::AsWritten,
            _ => Order::ByPlayer,
        };
        let mut sources = Sources::new(dice.values(), order);
        let owners = reading.owners.iter().filter(|_| reading.owners.len() <= MAX_PLAYERS);
        let owners = owners.filter_map(|name| sources.player(name)).collect();
        let (classes, totals) =
            (vec![None; dice.values()], vec![0; reading.layout.columns().len()]);
        let (remarks, last_row, line) = Default::default();
        Self { reading, sources, classes, remarks, dice, skip, owners, totals, last_row, line }
    }

    /// The groups of values that a tally counted together, as in `10 or more`.
    pub fn pools(&self) -> Vec<Range<usize>> {
        let mut pools: Vec<_> =
            self.classes.iter().flatten().filter(|c| c.len() > 1).cloned().collect();
        pools.dedup();
        pools
    }

    /// Counts a line, or as much of it as skipping allows, and returns what is wrong with it.
    pub fn add(&mut self, text: &str) -> &[Flaw] {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        let mut scan = Scan { text, reading: &self.reading, dice: self.dice, line: &mut line };
        let rest = scan.split();
        if self.reading.filters.iter().all(|filter| filter.keeps(scan.text_of(filter.column))) {
            scan.read(rest, &mut self.classes);
            scan.check_labels(&mut self.last_row, self.sources.all.rolls == 0);
            if let Some(remark) = scan.check_unread() {
                self.remarks.push(remark.1);
                self.reading.watched.retain(|watched| watched.column != remark.0);
            }
            self.commit(text, &mut line);
        }
        self.line = line;
        &self.line.flaws
    }

    fn commit(&mut self, text: &str, line: &mut Line) {
        let mut scan = Scan { text, reading: &self.reading, dice: self.dice, line };
        if scan.swallows_rows() {
            return scan.stop(0, "a quote opens, and takes in the rows below it", STRAY_QUOTE_FIX);
        } else if scan.is_worked_out() {
            if self.remarks.len() < MAX_REMARKS {
                self.remarks.push(format!(
                    "the row `{}` is worked out, so it is not counted",
                    excerpt(scan.label())
                ));
            }
            return line.flaws.clear();
        } else if !scan.line.flaws.is_empty() && (scan.is_header() || scan.is_total(&self.totals)) {
            return line.flaws.clear();
        }
        let name = self.reading.by.map(|by| cell::original(scan.text_of(by)));
        let names = || name.into_iter().filter(|name| name.len() <= MAX_NAME_BYTES);
        let owner = |slot: &u16| self.reading.owners.get(usize::from(*slot)).map(String::as_str);
        let flaws = &scan.line.flaws;
        if self.skip == Skip::Cells && flaws.iter().all(|flaw| flaw.reach == Reach::Cell) {
            for slot in &scan.line.bad_slots {
                self.sources.skip(names().chain(owner(slot)), |skipped| skipped.cells += 1);
            }
        } else if !flaws.is_empty() {
            let owners = self.reading.owners.iter().map(String::as_str);
            return self.sources.skip(names().chain(owners), |skipped| skipped.lines += 1);
        }
        let rolls = scan
            .line
            .counts
            .iter()
            .fold(self.sources.all.rolls, |sum, &count| sum.saturating_add(count));
        if rolls > MAX_THROWS {
            return scan.stop(
                0,
                format!("the log has more than {MAX_THROWS} rolls"),
                "check the counts",
            );
        } else if scan.line.entries.is_empty() {
            return;
        }
        let player = name.map(|name| self.sources.player(name));
        if player == Some(None) {
            let cause = format!("the log has more than {MAX_PLAYERS} players");
            return scan.stop(0, cause, "name another column with --by, or give --by none");
        }
        for (index, entry) in line.entries.iter().enumerate() {
            let slot = usize::from(entry.slot);
            let count = line.counts.get(index).inspect(|&count| self.totals[slot] += count);
            let player = player.flatten().or(self.owners.get(slot).copied());
            self.sources.add(player, entry.place.into(), count.copied().unwrap_or(1));
        }
    }
}
