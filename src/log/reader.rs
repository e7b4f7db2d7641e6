//! Reading a log: its first lines decide the reading, and the rest stream through a counter.

use std::collections::HashMap;
use std::path::Path;

use super::cell::{Cell, UNSAVED};
use super::choose::{Head, choose};
use super::counter::Counter;
use super::dice::CheckedDice;
use super::flags::{Flags, Skip};
use super::reading::Reading;
use super::scan::{self, Flaw, Reach};
use super::source::{Origin, STRAY_QUOTE_FIX, Source};
use super::table::Table;
use super::{excerpt, split};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::results::DiceSample;

/// The reading is chosen from this many lines, or bytes.
const HEAD_LINES: usize = 1_000;
const HEAD_BYTES: usize = 1 << 20;
/// A longer comment is no header.
const MAX_HEADER_COMMENT_BYTES: usize = 1_000;
/// The skipped flaws that a warning quotes.
const FLAWS_SHOWN: usize = 5;

#[derive(Debug)]
pub struct Log {
    /// The whole log, then each player.
    pub samples: Vec<DiceSample>,
    /// Which cells were taken for what.
    pub read_as: String,
}

/// Reads the log at `path`, or for `-` on standard input, as rolls of `dice`, to be tested against
/// the table of `against`. If there is a `text`, it is the log, and `path` only names it.
pub fn read(
    path: &Path,
    text: Option<&str>,
    dice: &CheckedDice,
    against: &CheckedDice,
    flags: &Flags,
    monitor: &Monitor,
) -> Result<Log> {
    let source = match text {
        Some(text) => Source::of_stream(text.as_bytes(), path, flags.sheet.as_deref())?,
        None => Source::open(path, flags.sheet.as_deref())?,
    };
    read_source(source, dice, against, flags, monitor)
}

pub(super) fn read_source(
    source: Source,
    dice: &CheckedDice,
    against: &CheckedDice,
    flags: &Flags,
    monitor: &Monitor,
) -> Result<Log> {
    let (head, head_bytes, comments, counter, flaws) = Default::default();
    let origin = source.origin();
    let mut reader =
        Reader { origin, dice, flags, monitor, head, head_bytes, comments, counter, flaws };
    source.lines(monitor, &mut |number, line| reader.visit(number, line))?;
    reader.finish(against)
}

struct Reader<'a> {
    origin: Origin,
    dice: &'a CheckedDice,
    flags: &'a Flags,
    monitor: &'a Monitor,
    /// The lines that wait for the reading, with their numbers.
    head: Vec<(u64, String)>,
    head_bytes: usize,
    /// The comment just above each of those lines, by its index. One may be the header.
    comments: HashMap<usize, (u64, String)>,
    counter: Option<Counter<'a>>,
    /// The first few flaws that were skipped.
    flaws: Vec<String>,
}

impl Reader<'_> {
    fn visit(&mut self, number: u64, line: &str) -> Result<()> {
        self.monitor.check()?;
        if split::is_empty_line(line) {
            if split::is_comment(line) && line.len() <= MAX_HEADER_COMMENT_BYTES {
                self.comments.insert(self.head.len(), (number, line.to_owned()));
            }
            return Ok(());
        }
        let Some(counter) = &mut self.counter else {
            self.head.push((number, line.to_owned()));
            self.head_bytes += line.len();
            let is_full = self.head.len() == HEAD_LINES
                || (self.head_bytes >= HEAD_BYTES && self.head.len() > 1);
            return if is_full { self.begin(false) } else { Ok(()) };
        };
        let has_many = counter.reading.layout.has_many_on_a_line();
        let flaws = counter.add(line);
        let is_fatal = |flaw: &&Flaw| matches!(flaw.reach, Reach::Log(_));
        let refused = flaws
            .iter()
            .find(is_fatal)
            .or(flaws.first().filter(|_| self.flags.skip == Skip::Nothing));
        if let Some(flaw) = refused {
            let fix = match &flaw.reach {
                Reach::Log(fix) => fix.clone(),
                Reach::Line => {
                    "correct the line, or leave such lines out with --skip-invalid".into()
                }
                Reach::Cell => format!(
                    "correct it, or leave such lines out with --skip-invalid{}; for other dice, \
                     name them: `urlab dice d6 --log FILE`",
                    if has_many { " or only such cells with --skip-invalid-cells" } else { "" }
                ),
            };
            let place = format!("{}, {}", self.origin, self.origin.place(number, flaw.tabs));
            return Err(Error::input(&flaw.cause).about(place).with_fix(fix));
        }
        let shown = if self.flags.skip == Skip::Cells { flaws.len() } else { 1 };
        let quote =
            |flaw: &Flaw| format!("{}: {}", self.origin.place(number, flaw.tabs), flaw.cause);
        self.flaws.extend(flaws.iter().take(shown.min(FLAWS_SHOWN - self.flaws.len())).map(quote));
        Ok(())
    }

    /// Chooses the reading, and counts the lines that waited for it.
    fn begin(&mut self, is_whole: bool) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.head);
        let lines: Vec<&str> = waiting.iter().map(|(_, line)| line.as_str()).collect();
        let table = Table::new(&lines, &self.flags.names());
        if table.rows.is_empty() {
            return Err(self.no_rolls("", "write the rolls as numbers, one on a line for example"));
        }
        if let Some((number, comment)) = std::mem::take(&mut self.comments).get(&table.start)
            && let Some(header) = table.header_in(comment)
        {
            let start = table.start;
            waiting.insert(start, (*number, header.to_owned()));
            self.head = waiting;
            return self.begin(is_whole);
        }
        let place = |index: usize, flaw: &Flaw| self.origin.place(waiting[index].0, flaw.tabs);
        let head = Head { table: &table, lines: &lines, is_whole, place: &place };
        let reading = choose(&head, self.dice, self.flags)
            .and_then(|reading| reading.check(self.dice).map(|()| reading))
            .map_err(|error| self.unsaved_formula(&waiting).unwrap_or(error.about(&self.origin)))?;
        let (titles, rows) = waiting.split_at(reading.start);
        if let Some((number, _)) =
            titles.iter().find(|title| scan::swallows_rows(&reading, &title.1, 0))
        {
            let place = format!("{}, {}", self.origin, self.origin.place(*number, 0));
            return Err(Error::input("a quote opens, and takes in the rows below it")
                .about(place)
                .with_fix(STRAY_QUOTE_FIX));
        }
        self.announce(&reading, &rows[0]);
        let columns = reading.layout.columns();
        for (number, title) in &titles[..titles.len() - usize::from(!reading.names.is_empty())] {
            let cell = reading.separator.split(title).nth(columns.first().copied().unwrap_or(0));
            if cell.is_some_and(|text| self.dice.roll(Cell::new(text)).is_some()) {
                let place = self.origin.place(*number, 0);
                self.monitor
                    .warn(format_args!("{place}: `{}` is taken for a title", excerpt(title)));
            }
        }
        self.counter = Some(Counter::new(reading, self.dice, self.flags.skip));
        rows.iter().try_for_each(|(number, line)| self.visit(*number, line))
    }

    /// Where no reading is found, a formula with no value is the first thing to put right.
    fn unsaved_formula(&self, lines: &[(u64, String)]) -> Option<Error> {
        let place =
            lines.iter().filter(|_| self.origin.sheet.is_some()).find_map(|(number, line)| {
                Some(self.origin.place(*number, line.split('\t').position(|cell| cell == UNSAVED)?))
            })?;
        Some(
            Error::input(scan::UNSAVED_CAUSE)
                .about(format_args!("{}, {place}", self.origin))
                .with_fix(scan::UNSAVED_FIX),
        )
    }

    fn announce(&self, reading: &Reading, (number, line): &(u64, String)) {
        let (sheet, unit) = match &self.origin.sheet {
            Some(sheet) => (format!("sheet `{sheet}`: "), "row"),
            None => (String::new(), "line"),
        };
        let from = match reading.start {
            0 => String::new(),
            _ => format!(", from {unit} {number} (`{}`) on", excerpt(line)),
        };
        self.monitor.note(format_args!("reading {sheet}{}{from}", reading.description));
        reading.notes.iter().for_each(|note| self.monitor.note(note));
        reading.warnings.iter().for_each(|warning| self.monitor.warn(warning));
    }

    fn no_rolls(&self, reason: &str, fix: &str) -> Error {
        Error::input(format!("{} holds no rolls{reason}", self.origin)).with_fix(fix)
    }

    fn finish(mut self, against: &CheckedDice) -> Result<Log> {
        let Some(counter) = self.counter.take() else {
            self.begin(true)?;
            return self.finish(against);
        };
        counter.remarks.iter().for_each(|remark| self.monitor.warn(remark));
        if let Some(rolls) = counter.sources.unnamed_rolls() {
            self.monitor.warn(format_args!(
                "no player is named beside {rolls} of the rolls; if they belong to the name above \
                 them, copy it down"
            ));
        }
        let all = &counter.sources.all;
        if let skipped @ 1.. = all.skipped.lines + all.skipped.cells {
            let more = skipped.saturating_sub(self.flaws.len() as u64);
            self.flaws.extend((more > 0).then(|| format!("and {more} more")));
            self.monitor.warn(format_args!("left out as invalid:\n  {}", self.flaws.join("\n  ")));
        }
        if all.rolls == 0 {
            return Err(match &self.flags.conditions[..] {
                [_, ..] if self.flaws.is_empty() => self.no_rolls(
                    &format!(" where {}", self.flags.conditions.join(" and ")),
                    "check the spelling after --where",
                ),
                _ if counter.reading.layout.is_tally() && self.flaws.is_empty() => {
                    self.no_rolls(": it is a tally, and every count is 0", "fill in the counts")
                }
                _ => {
                    self.no_rolls("", "check the dice, and name the column of rolls with --column")
                }
            });
        }
        let sheet = self.origin.sheet.map_or(String::new(), |sheet| format!("sheet `{sheet}`: "));
        let (read_as, pools) = (sheet + &counter.reading.description, counter.pools());
        Ok(Log { samples: counter.sources.finish(self.dice, against, &pools), read_as })
    }
}
