//! A whole log: a recorded game, a text, or the sheets of a workbook.

use std::io::{Cursor, Read};
use std::path::Path;

use super::dice::CheckedDice;
use super::flags::Flags;
use super::kinds;
use super::line::Line;
use super::name::{Name, Role};
use super::reader::Reader;
use super::reading::Reading;
use super::source::{self, Origin, Source, Workbook};
use super::sources::Sources;
use crate::error::{Error, InputError, Result};
use crate::monitor::Monitor;
use crate::results::DiceSample;
use crate::review::{MAX_BYTES, recorded_rolls, stated_rules};
use crate::text;

/// Sheets with such a word in their names speak about the rolls on the others.
const ABOUT: &str =
    "summary total totals stats statistics analysis chart notes readme info example";
const CHOOSE_SHEETS: &str = "\nto choose the sheets of rolls, give --sheet NAME for each";

#[derive(Debug)]
pub struct Log {
    /// The whole log, then each player.
    pub samples: Vec<DiceSample>,
    /// Which cells were taken for what.
    pub read_as: String,
}

/// Reads the log that messages call `path` as rolls of `dice`, to be tested against the table of
/// `against`.
pub fn read(
    path: &Path,
    stream: Box<dyn Read + '_>,
    dice: &CheckedDice,
    against: &CheckedDice,
    flags: &Flags,
    monitor: &Monitor,
) -> Result<Log> {
    let source = Source::open(stream, path)?;
    let dice = &dice.with_sides(&flags.sides).map_err(|error| error.about("--sides"))?;
    let origin = Origin { file: path.display().to_string(), sheet: None, unit: "line" };
    let reader = Reader { origin, dice, flags, monitor, part: None };
    let (sources, read_as) = match source {
        Source::Workbook(mut workbook) => sheets(&mut workbook, &reader)?,
        Source::Text(stream) if flags.sheets.is_empty() => text_or_game(stream, reader)?,
        Source::Text(_) => {
            let cause = format!("{} is not a workbook, so it has no sheets", reader.origin);
            return Err(Error::input(cause).with_fix("leave out --sheet"));
        }
    };
    let (cause, fix) = match &flags.conditions.join(" and ")[..] {
        _ if sources.all.rolls > 0 => {
            return Ok(Log { samples: sources.finish(dice, against), read_as });
        }
        "" => (": every count is 0, or every cell is empty".into(), "fill them in"),
        wanted => (format!(" where {wanted}"), "check the spelling after --where"),
    };
    Err(Error::input(format!("{} holds no rolls{cause}", path.display())).with_fix(fix))
}

fn text_or_game(mut stream: impl Read, mut reader: Reader) -> Result<(Sources, String)> {
    let (Reader { dice, flags, monitor, .. }, name) = (reader.clone(), reader.origin.file.clone());
    let (path, none, mut start) = (Path::new(&name), Sources::new(dice.values()), Vec::new());
    let mut room = stream.by_ref().take(MAX_BYTES + 1);
    room.read_to_end(&mut start).map_err(text::unreadable(path))?;
    let text = |monitor: &Monitor| text::decode(&start, path, MAX_BYTES, monitor);
    let game = (flags.shape.is_none() && flags.columns.is_empty() && flags.counts.is_empty())
        .then(|| recorded_rolls(&name, &text(&Monitor::default()).ok()?, monitor));
    let Some(rolls) = game.flatten().transpose()? else {
        let mut stream = Cursor::new(start).chain(stream);
        let counter =
            reader.read(&none, &mut |visit| source::lines(&mut stream, path, monitor, visit))?;
        return Ok((counter.sources, counter.reading.description));
    };
    // Only a text that is a game gets its warnings from here.
    let mut played = stated_rules(&text(monitor)?).into_iter().map(|rules| rules.dice()[0].clone());
    if let Some(other) = played.find(|other| CheckedDice::from(other).chances != dice.chances) {
        return Err(Error::input(format!(
            "{name} was played with the dice `{other}`, not `{dice}`"
        ))
        .with_fix(format!("name them, as in: urlab dice {other} --log FILE")));
    }
    monitor.note(format_args!("{name} is a recorded game"));
    reader.origin.unit = "roll";
    let rows = rolls.iter().map(|(player, roll)| [player.clone(), roll.to_string()]);
    let mut rows = (0..).zip([["player".into(), "roll".into()]].into_iter().chain(rows));
    let line = |(at, [player, roll]): (u64, [String; 2])| Line::of_texts(at, [&*player, &*roll]);
    let counter = reader.read(&none, &mut |visit| rows.try_for_each(|row| visit(&line(row))))?;
    Ok((counter.sources, "the rolls of a recorded game".into()))
}

/// Every sheet is read, unless it is of other dice or only speaks about the others.
fn sheets(workbook: &mut Workbook, reader: &Reader) -> Result<(Sources, String)> {
    let Reader { dice, flags, monitor, .. } = *reader;
    let [mut names, filled] = workbook.sheets(&flags.sheets, dice)?;
    let mut read = |name: &str, before: &Sources, mut reader: Reader| {
        reader.origin.sheet = Some(name.into());
        let counter = reader.read(before, &mut |visit| workbook.lines(name, visit))?;
        Ok::<_, Error>((counter.sources, counter.reading))
    };
    let (mut sources, mut read_as) = (Sources::new(dice.values()), Vec::new());
    let mut keep = |is_kept: &dyn Fn(&String) -> bool| {
        let has_any = flags.sheets.is_empty() && names.iter().any(is_kept);
        names.retain(|name| !has_any || is_kept(name));
        names.iter().all(|name| kinds::in_title(name).is_some())
    };
    if keep(&|name| !Name::new(name).has(&Vec::from_iter(ABOUT.split(' ')))) {
        keep(&|name| !kinds::is_foreign(name, dice));
    }
    if flags.sheets.is_empty() && names.len() > 1 {
        let quiet = Reader { monitor: &Monitor::default(), ..reader.clone() };
        let each = names.iter().map(|name| read(name, &sources, quiet.clone()));
        let advise = |error: &mut InputError| *error.fix.get_or_insert_default() += CHOOSE_SHEETS;
        let mut each: Vec<_> = each.collect::<Result<_>>().map_err(|error| error.edit(advise))?;
        if let Some(at) = repeat_of_the_rest(&each) {
            (_, _) = (each.remove(at), names.remove(at));
        }
        if let Some(odd) = each.iter().position(|one| one.1.likeness() != each[0].1.likeness()) {
            let cause = format!("sheets `{}` and `{}` are not alike", names[0], names[odd]);
            let fix = format!("one may hold no rolls, or repeat others{CHOOSE_SHEETS}");
            return Err(Error::input(cause).about(&reader.origin).with_fix(fix));
        }
    }
    for other in filled.iter().filter(|name| !names.contains(name)) {
        monitor.note(format_args!("sheet `{other}` is not read; --sheet chooses sheets"));
    }
    // `Week 2` is a sitting, but `Group 2` is a player.
    let is_who =
        |name: Name| name.number().is_none() || name.mentions(Role::Player) || name.has(&["die"]);
    let are_players = names.len() > 1 && names.iter().any(|name| is_who(Name::new(name)));
    for name in &names {
        let part = are_players.then(|| name.as_str().into());
        let (more, reading) = read(name, &sources, Reader { part, ..reader.clone() })?;
        read_as.push(format!("sheet `{name}`: {}", reading.description));
        sources = more;
    }
    Ok((sources, read_as.join("; ")))
}

/// The sheet whose counts are those of all the others together. Two short ones may agree by chance.
fn repeat_of_the_rest(sheets: &[(Sources, Reading)]) -> Option<usize> {
    let all = |at: usize| sheets.iter().map(|sheet| sheet.0.all.counts[at]).sum::<u64>();
    let is_sum = |Sources { all: own, .. }: &Sources| {
        (sheets.len() > 2 || sheets[0].1.likeness() != sheets[1].1.likeness() || own.rolls > 50)
            && own.counts.iter().enumerate().all(|(at, count)| count * 2 == all(at))
    };
    let sums = (0..sheets.len()).filter(|&at| is_sum(&sheets[at].0));
    sums.max_by_key(|&at| sheets[at].1.layout.is_tally())
}
