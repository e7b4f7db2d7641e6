//! Reading one text or sheet: its first lines decide the reading, and the rest stream through it.

use std::rc::Rc;

use super::cell::UNSAVED;
use super::choose::{Head, choose};
use super::counter::Counter;
use super::dice::CheckedDice;
use super::flags::{Flags, Shape, Skip};
use super::line::Line;
use super::outline::Outline;
use super::scan::{self, Flaw, Reach};
use super::source::{Origin, STRAY_QUOTE_FIX, SWALLOWED_ROWS, Visit};
use super::sources::Sources;
use super::table::Table;
use super::{excerpt, split};
use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// The reading is chosen from this many lines, or bytes.
const HEAD_LINES: usize = 1_000;
const HEAD_BYTES: usize = 1 << 20;

type Lines<'l> = &'l mut dyn FnMut(Visit) -> Result<()>;
type Begun<'a> = (Outline, Counter<'a>);

#[derive(Clone)]
pub struct Reader<'a> {
    pub origin: Origin,
    pub dice: &'a CheckedDice,
    pub flags: &'a Flags,
    pub monitor: &'a Monitor,
    /// Whose rolls they are, if the log does not say.
    pub part: Option<Rc<str>>,
}

impl<'a> Reader<'a> {
    /// Adds the rolls on `lines` to `before`.
    pub fn read(&self, before: &Sources, lines: Lines) -> Result<Counter<'a>> {
        let (mut head, mut bytes, mut begun) = (Vec::new(), 0, None);
        lines(&mut |line| {
            self.monitor.check()?;
            match &mut begun {
                _ if split::is_empty_line(&line.text) => {}
                Some((outline, counter)) if Outline::is_plain(outline) => {
                    self.count(counter, line)?
                }
                Some((outline, counter)) => {
                    let rows = outline.rows(line.clone(), self.dice);
                    rows.iter().try_for_each(|row| self.count(counter, row))?;
                }
                None => {
                    bytes += line.text.len();
                    head.push(line.clone());
                    if head.len() == HEAD_LINES || (bytes >= HEAD_BYTES && head.len() > 1) {
                        begun = Some(self.begin(std::mem::take(&mut head), false, before)?);
                    }
                }
            }
            Ok(())
        })?;
        let (outline, counter) = begun.map_or_else(|| self.begin(head, true, before), Ok)?;
        let left_out = [&outline.left_out[..], &counter.left_out].concat().join("`, `");
        if !left_out.is_empty() {
            self.monitor.note(format_args!("not counted as rolls: `{left_out}`"));
        }
        self.finish(&counter, counter.sources.all.rolls - before.all.rolls).map(|()| counter)
    }

    fn count(&self, counter: &mut Counter, line: &Line) -> Result<()> {
        for flaw in &counter.add(line).flaws {
            if let Reach::Log(fix) = &flaw.reach {
                let place = self.origin.at(line.number, flaw.column);
                return Err(Error::input(&flaw.cause).about(place).with_fix(fix));
            }
        }
        // The rest of a long log would not change the refusal.
        let is_enough = self.flags.skip == Skip::Nothing && counter.slips.lines >= 1_000;
        if is_enough { self.finish(counter, counter.sources.all.rolls) } else { Ok(()) }
    }

    /// Chooses the reading, and counts the lines that waited for it.
    fn begin(&self, head: Vec<Line>, is_whole: bool, before: &Sources) -> Result<Begun<'a>> {
        let Self { origin, dice, flags, monitor, .. } = self;
        let mut outline = Outline::of(&head, dice, self.part.clone());
        let mut lines = Vec::from_iter(head.into_iter().flat_map(|line| outline.rows(line, dice)));
        let table = Table::new(&lines, dice, &[]);
        let is_open = flags.shape.map_or(flags.names().is_empty(), |shape| shape == Shape::Across);
        if table.rows.is_empty() {
            let fix = "write the rolls as numbers, or give words values: --sides flat=1,hollow=3";
            return Err(Error::input(format!("{origin} holds no rolls")).with_fix(fix));
        } else if let Some(row) = table.as_one_row().filter(|_| is_whole && is_open) {
            lines = vec![row];
        }
        let choose = |lines: &[Line]| {
            let table = Table::new(lines, dice, &flags.names());
            let reading = choose(&Head { table: &table, is_whole, origin }, dice, flags)?;
            reading.check(dice).map(|()| reading).map_err(|error| error.about(origin))
        };
        // In a tally for each block, the values come once only within a block.
        let block = lines.chunk_by(|a, b| a.part == b.part).next().unwrap_or_default();
        let may_be_tally = (2..lines.len().min(2 * dice.values() + 3)).contains(&block.len());
        let first = may_be_tally.then(|| choose(block));
        let reading = first.filter(|first| first.as_ref().ok().is_none_or(|r| r.layout.is_tally()));
        let reading = reading.unwrap_or_else(|| choose(&lines));
        let reading = reading.map_err(|error| self.unsaved_formula(&lines).unwrap_or(error))?;
        let (titles, rows) = lines.split_at(reading.start);
        if let Some(title) = titles.iter().find(|title| scan::swallows_rows(&reading, title, 0)) {
            let place = origin.at(title.number, 0);
            return Err(Error::input(SWALLOWED_ROWS).about(place).with_fix(STRAY_QUOTE_FIX));
        }
        let titles = &titles[..titles.len() - usize::from(!reading.names.is_empty())];
        outline.left_out.extend(titles.iter().rev().take(5).map(|line| excerpt(&line.text)));
        monitor.note(format_args!("reading {}", origin.about(&reading.description)));
        reading.notes.iter().for_each(|note| monitor.note(note));
        let mut counter = Counter::new(reading, dice, flags.skip, before.clone());
        rows.iter().try_for_each(|line| self.count(&mut counter, line))?;
        Ok((outline, counter))
    }

    /// Where no reading is found, a formula with no value is the first thing to put right.
    fn unsaved_formula(&self, lines: &[Line]) -> Option<Error> {
        let column = |line: &Line| line.cells.iter().position(|cell| cell.text == UNSAVED);
        let place =
            lines.iter().find_map(|line| Some(self.origin.at(line.number, column(line)?)))?;
        Some(Error::input(scan::UNSAVED_CAUSE).about(place).with_fix(scan::UNSAVED_FIX))
    }

    /// Skipping is advised, and allowed, only once all the flaws are known to be slips.
    fn finish(&self, Counter { slips, reading, .. }: &Counter, rolls: u64) -> Result<()> {
        let Self { origin, flags, monitor, .. } = self;
        let place = |(line, flaw): &(u64, Flaw)| origin.at(*line, flaw.column);
        if let Some(error) = slips.misreading(rolls, self.dice, origin) {
            return Err(error);
        }
        for slip in &slips.first {
            let fix = match (rolls, reading.has_many_on_a_line()) {
                (0, _) => "correct it, or name other dice, as in `urlab dice d6 --log FILE`",
                _ if flags.skip != Skip::Nothing => {
                    monitor.warn(format_args!("left out {}: {}", place(slip), slip.1.cause));
                    continue;
                }
                (_, true) => "correct it, or leave out what is invalid with --skip-invalid-cells",
                _ => "correct it, or leave out such lines with --skip-invalid",
            };
            return Err(Error::input(&slip.1.cause).about(place(slip)).with_fix(fix));
        }
        Ok(())
    }
}
