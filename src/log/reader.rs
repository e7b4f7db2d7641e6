//! Reading a log: its first lines decide the layout, and the rest stream through a counter.

use std::collections::HashMap;
use std::path::Path;

use super::counter::Counter;
use super::head::Head;
use super::layout::{Layout, Options};
use super::{cells, excerpt, lines};
use crate::error::{Error, Result};
use crate::results::DiceSample;
use crate::rules::dice::Dice;

/// The layout is judged from this many lines, or bytes.
const HEAD_LINES: usize = 1_000;
const HEAD_BYTES: usize = 1 << 20;
/// A longer comment is no header.
const MAX_HEADER_COMMENT_BYTES: usize = 1_000;
/// The invalid lines that a warning quotes.
const FLAWS_SHOWN: usize = 5;

#[derive(Debug)]
pub struct Log {
    /// The whole log, then each player.
    pub samples: Vec<DiceSample>,
    /// Which cells were taken for what.
    pub read_as: String,
}

/// Reads the log at `path`, or for `-` on standard input, as rolls of `dice`.
pub fn read(path: &Path, dice: &Dice, options: &Options) -> Result<Log> {
    if path == "-" {
        let name = Path::new("standard input");
        read_lines(name, dice, options, |visit| {
            lines::of_stream(std::io::stdin(), name, &options.monitor, visit)
        })
    } else {
        read_lines(path, dice, options, |visit| lines::of_file(path, &options.monitor, visit))
    }
}

pub(super) fn read_lines(
    name: &Path,
    dice: &Dice,
    options: &Options,
    source: impl FnOnce(lines::Visit) -> Result<()>,
) -> Result<Log> {
    let (head, head_bytes, comments, counter, flaws) = Default::default();
    let mut reader = Reader { name, dice, options, head, head_bytes, comments, counter, flaws };
    source(&mut |number, line| reader.visit(number, line))?;
    reader.finish()
}

struct Reader<'a> {
    name: &'a Path,
    dice: &'a Dice,
    options: &'a Options,
    /// The lines that wait for the layout, with their numbers.
    head: Vec<(u64, String)>,
    head_bytes: usize,
    /// The comment just above each of those lines, by its index. One may be the header.
    comments: HashMap<usize, (u64, String)>,
    counter: Option<Counter<'a>>,
    /// The first few skipped lines.
    flaws: Vec<String>,
}

impl<'a> Reader<'a> {
    fn visit(&mut self, number: u64, line: &str) -> Result<()> {
        if cells::is_empty_line(line) {
            if cells::is_comment(line) && line.len() <= MAX_HEADER_COMMENT_BYTES {
                self.comments.insert(self.head.len(), (number, line.to_owned()));
            }
            return Ok(());
        }
        let Some(counter) = &mut self.counter else {
            self.head.push((number, line.to_owned()));
            self.head_bytes += line.len();
            let is_full = self.head.len() == HEAD_LINES || self.head_bytes >= HEAD_BYTES;
            return if is_full { self.begin() } else { Ok(()) };
        };
        let place = || format!("{}, line {number}", self.name.display());
        match counter.add(line).map_err(|error| error.about(place()))? {
            Some(flaw) if !self.options.skip_invalid => {
                Err(Error::input(flaw).about(place()).with_fix(
                    "correct the line, or leave such lines out with --skip-invalid; for other \
                     dice, name them: `urlab dice d4 --log FILE`",
                ))
            }
            Some(flaw) if self.flaws.len() < FLAWS_SHOWN => {
                self.flaws.push(format!("line {number}: {flaw}"));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Chooses the layout, and counts the lines that waited for it.
    fn begin(&mut self) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.head);
        let lines: Vec<&str> = waiting.iter().map(|(_, line)| line.as_str()).collect();
        let Options { columns, count, by, .. } = self.options;
        let named: Vec<_> = columns.iter().chain(count).chain(by).map(String::as_str).collect();
        let head = Head::new(&lines, &named);
        if head.rows.is_empty() {
            return Err(self.no_rolls("write the rolls as numbers, one on a line for example"));
        }
        if let Some((number, comment)) = std::mem::take(&mut self.comments).get(&head.start)
            && let Some(header) = head.header_in(comment)
        {
            let start = head.start;
            waiting.insert(start, (*number, header.to_owned()));
            self.head = waiting;
            return self.begin();
        }
        let layout = Layout::choose(&head, self.dice, self.options)
            .map_err(|error| error.about(self.name.display()))?;
        let (first, line) = &waiting[head.start];
        let from = match head.start {
            0 => String::new(),
            _ => format!(", from line {first} (`{}`) on", excerpt(line)),
        };
        self.options.monitor.note(format_args!("reading {}{from}", layout.description));
        let counter = Counter::new(layout, self.dice);
        for (number, title) in &waiting[..head.start] {
            let place = format!("{}, line {number}", self.name.display());
            counter.refuse_swallowed_rows(title, 0).map_err(|error| error.about(place))?;
        }
        self.counter = Some(counter);
        waiting[head.start..].iter().try_for_each(|(number, line)| self.visit(*number, line))
    }

    fn no_rolls(&self, fix: &str) -> Error {
        Error::input(format!("{} holds no rolls", self.name.display())).with_fix(fix)
    }

    fn finish(mut self) -> Result<Log> {
        let Some(counter) = self.counter.take() else {
            self.begin()?;
            return self.finish();
        };
        let read_as = counter.layout.description.clone();
        let samples = counter.finish();
        if let skipped @ 1.. = samples[0].skipped {
            let more = skipped - self.flaws.len() as u64;
            self.flaws.extend((more > 0).then(|| format!("and {more} more")));
            self.options
                .monitor
                .warn(format_args!("left out as invalid:\n  {}", self.flaws.join("\n  ")));
        }
        if samples[0].counts.total() == 0 {
            return Err(self.no_rolls("check the dice, and name the column of rolls with --column"));
        }
        Ok(Log { samples, read_as })
    }
}
