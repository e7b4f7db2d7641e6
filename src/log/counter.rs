//! Counting the rolls on a log's lines under one reading.

use super::dice::CheckedDice;
use super::flags::Skip;
use super::layout::Layout;
use super::line::Line;
use super::name::MAX_NAME_BYTES;
use super::reading::Reading;
use super::scan::{Above, Found, Reach, Scan};
use super::slips::Slips;
use super::sources::{MAX_PLAYERS, Order, Sources};
use super::{MAX_THROWS, excerpt};

pub struct Counter<'a> {
    pub reading: Reading,
    pub sources: Sources,
    pub slips: Slips,
    /// The first few rows that are worked out from others, and so are not counted.
    pub left_out: Vec<String>,
    above: Above,
    dice: &'a CheckedDice,
    skip: Skip,
    /// The player of each of the layout's columns, where they have their own.
    owners: Vec<usize>,
    /// The last text in each of the reading's columns that label blocks.
    labels: Vec<(usize, String)>,
    found: Found,
}

impl<'a> Counter<'a> {
    /// Adds to the counts in `sources`.
    pub fn new(reading: Reading, dice: &'a CheckedDice, skip: Skip, mut sources: Sources) -> Self {
        sources.order = sources.order.max(match reading.owners.len() {
            _ if reading.layout.is_tally() => Order::Unknown,
            0 => Order::AsWritten,
            _ => Order::ByPlayer,
        });
        let owners = reading.owners.iter().filter(|_| reading.owners.len() <= MAX_PLAYERS);
        let owners = owners.filter_map(|name| sources.player(name)).collect();
        let labels = reading.carried.iter().map(|&column| (column, String::new())).collect();
        let (above, (slips, left_out, found)) = (Above::new(&reading), Default::default());
        Self { reading, sources, slips, left_out, above, dice, skip, owners, labels, found }
    }

    /// Counts a line, or as much of it as skipping allows, and returns what it holds.
    pub fn add(&mut self, line: &Line) -> &Found {
        self.found.clear();
        self.count(line);
        if !self.found.flaws.is_empty() {
            self.slips.add(line.number, &self.found);
        }
        &self.found
    }

    fn count(&mut self, line: &Line) {
        let Self { reading, sources, dice, found, labels, above, .. } = self;
        let mut rest = line.texts(reading.separator).peekable();
        let width = if let Layout::List { .. } = reading.layout { 0 } else { reading.width };
        let texts: Vec<_> = rest.by_ref().take(width).collect();
        for (column, last) in labels.iter_mut() {
            texts.get(*column).filter(|text| !text.is_empty()).inspect(|&&t| t.clone_into(last));
        }
        let label = texts.iter().find(|text| !text.is_empty()).or(rest.peek()).map_or("", |t| *t);
        let mut scan = Scan { line, texts, label, labels, reading, dice, found };
        if !reading.filters.iter().all(|filter| filter.keeps(scan.label_in(filter.column))) {
            return;
        }
        scan.read(rest, &mut sources.classes);
        if scan.is_no_data(above) {
            let is_news = !scan.is_header() && self.left_out.len() < 10;
            self.left_out.extend(is_news.then(|| excerpt(&line.text)));
            return found.clear();
        }
        let part = line.part.as_deref().filter(|_| reading.has_parts && reading.owners.is_empty());
        let name = reading.by.map(|by| scan.label_in(by)).or(part);
        let names = || name.into_iter().filter(|name| name.len() <= MAX_NAME_BYTES);
        let owner = |slot: &u16| reading.owners.get(usize::from(*slot)).map(String::as_str);
        let Found { flaws, bad_slots, counts, entries, .. } = &*scan.found;
        if self.skip != Skip::Lines && flaws.iter().all(|flaw| flaw.reach == Reach::Cell) {
            for slot in bad_slots {
                sources.skip(names().chain(owner(slot)), |skipped| skipped.cells += 1);
            }
        } else if !flaws.is_empty() {
            let owners = reading.owners.iter().map(String::as_str);
            return sources.skip(names().chain(owners), |skipped| skipped.lines += 1);
        }
        if counts.iter().fold(sources.all.rolls, |sum, &n| sum.saturating_add(n)) > MAX_THROWS {
            let cause = format!("the log has more than {MAX_THROWS} rolls");
            return scan.stop(0, cause, "check the counts");
        }
        let player = name.filter(|_| !entries.is_empty()).map(|name| sources.player(name));
        if player == Some(None) {
            let cause = format!("the log has more than {MAX_PLAYERS} players");
            return scan.stop(0, cause, "name another column with --by, or give --by none");
        }
        for (index, &(place, slot)) in entries.iter().enumerate() {
            let slot = usize::from(slot);
            let count = counts.get(index).inspect(|&&count| above.add(slot, count));
            let player = player.flatten().or(self.owners.get(slot).copied());
            sources.add(player, place.into(), count.copied().unwrap_or(1));
        }
    }
}
