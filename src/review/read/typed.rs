//! The text form that people type and `urlab replay --record` writes. docs/review.md defines it.

use unicode_normalization::UnicodeNormalization;

use super::Reader;
use crate::error::{Error, Result};
use crate::game::{Seat, read_step};
use crate::options::value;
use crate::review::record::{Entry, Play, Record, Shift};
use crate::rules::Rules;
use crate::rules::route::Route;
use crate::rules::square::Square;
use crate::sim::transcript::Roll;

const FORMAT: u32 = 1;
const KEYS: [&str; 3] = ["format", "rules", "position"];
/// Stands for `off` or a square, where the rules are not known.
const SOME_STEP: u8 = u8::MAX;
/// The lines that tell a game from a list of rolls.
const TELLING_LINES: usize = 200;
const USUAL_RULES: &str = "finkel";
const EXAMPLE: &str = "write the player, the roll and the move, as in `Ann 3 0-3`, `Ann 0` for no \
    move, or `Ann resigns`. Put a colon after a name that has a number in it, and a # before a comment";

/// A move as a record writes it: `3-5`, `14-off` or `Raven 0-6`.
pub fn move_text(route: &Route, bird: Option<&str>, from: u8, to: u8, link: &str) -> String {
    let to = if to == route.off() { "off".to_owned() } else { to.to_string() };
    format!("{}{from}{link}{to}", bird.map_or(String::new(), |bird| format!("{bird} ")))
}

/// The record of a game that urlab played. The players are called A and B.
pub fn write(comment: &str, rules: &Rules, position: Option<&str>, rolls: &[Roll]) -> String {
    let comment = comment.replace(char::is_control, " ");
    let mut text = format!("# {comment}\nformat: {FORMAT}\nrules: {rules}\n");
    text.extend(position.map(|position| format!("position: {position}\n")));
    for Roll { player, roll, converted, bird, from, to, .. } in rolls {
        text += &format!("\n{player:?} {roll}");
        text.extend(converted.map(|throw| if throw == 0 { " no" } else { " yes" }));
        if let (&Some(from), &Some(to)) = (from, to) {
            text += &format!(" {}", move_text(rules.route(), *bird, from, to, "-"));
        }
    }
    text + "\n"
}

/// What may stand between words, in a text editor or in a spreadsheet's export.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;:=|\"“”".contains(letter)
}

fn is_link(letter: char) -> bool {
    "->‐‑–—−→".contains(letter)
}

/// A `#` within a word, as in the name `Ann#2` or a spreadsheet's `#N/A`, starts no comment.
fn without_comment(line: &str) -> &str {
    let starts = |&at: &usize| {
        line[..at].ends_with(char::is_whitespace) || line[..at].trim_matches(is_gap).is_empty()
    };
    &line[..line.match_indices('#').map(|mark| mark.0).find(starts).unwrap_or(line.len())]
}

/// Whether a line is what a spreadsheet puts above its rows. Columns in another order are an error.
fn is_heading(line: &str) -> Result<bool> {
    let lower = line.to_lowercase();
    let words: Vec<_> = lower.split(is_gap).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["sep"] | [.., _, "roll", "move"] | [.., _, "roll", "from", "to"] => Ok(true),
        _ if words.contains(&"roll") && !words.iter().any(|word| is_deed(word)) => {
            Err(Error::input(format!("the heading `{line}` has other columns than a record"))
                .with_fix("keep only the columns player, roll, from and to, in that order"))
        }
        _ => Ok(false),
    }
}

/// The index in [`KEYS`] and the value, if the line sets a key.
fn setting(line: &str) -> Option<(usize, &str)> {
    let (word, value) = line.split_once(is_gap).unwrap_or((line, ""));
    Some((KEYS.iter().position(|key| word.eq_ignore_ascii_case(key))?, value.trim_matches(is_gap)))
}

/// What follows a player's name.
enum Deed {
    Roll { roll: u8, conversion: Option<bool>, play: Play },
    Resigns,
}

fn is_resignation(word: &str) -> bool {
    ["resigns", "resigned"].iter().any(|one| word.eq_ignore_ascii_case(one))
}

/// Whether the words are those of a date, such as `02-Apr` or `2/4/2026`.
fn is_date(words: &[&str]) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let is_year = |part: &str| part.len() == 4 && part.parse::<u16>().is_ok();
    let mut parts = words.iter().flat_map(|word| word.split(['/', '.']));
    parts.any(|part| is_year(part) || MONTHS.split(' ').any(|month| month == part))
}

/// With no rules, any step and any bird is taken.
fn deed(text: &str, rules: Option<&Rules>) -> Result<Deed> {
    let typed = text.trim_matches(is_gap);
    let text = text.to_lowercase().replace("no move", "pass");
    let words = text.split(|letter| is_gap(letter) || is_link(letter));
    // Without its link, the Storm-bird's name is two words.
    let words: Vec<_> = words.filter(|word| !["", "to", "bird"].contains(word)).collect();
    let (roll, rest) = match words[..] {
        [word] if is_resignation(word) => return Ok(Deed::Resigns),
        [roll, ref rest @ ..] => {
            (value::whole(roll, 0..=u8::MAX).map_err(|e| e.with_fix(EXAMPLE))?, rest)
        }
        [] => return Err(Error::input("it has no roll").with_fix(EXAMPLE)),
    };
    if is_date(rest) {
        return Err(Error::input(format!("`{typed}` has a date in place of a move")).with_fix(
            "a spreadsheet takes a move such as 2-4 for a date, so give `from` and `to` a column each",
        ));
    }
    let (conversion, rest) = match rest {
        [answer @ ("yes" | "no"), rest @ ..] => (Some(*answer == "yes"), rest),
        _ => (None, rest),
    };
    let is_named = |name: &str| {
        let name = name.to_lowercase();
        rest.first().is_some_and(|word| name.split('-').next() == Some(word))
    };
    let birds = rules.map_or(&[][..], Rules::birds);
    let bird = match rules {
        Some(_) => birds.iter().position(|bird| is_named(bird.name)),
        None => matches!(rest, [bird, _, _] if bird.chars().all(char::is_alphabetic)).then_some(0),
    };
    let step = |word, route: Option<&Route>| match (word, route) {
        ("hand", _) => Ok(0),
        ("off", _) => Ok(route.map_or(SOME_STEP, Route::off)),
        (_, Some(route)) => read_step(word, route, route.off()),
        (_, None) => {
            Square::parse(word).map_or_else(|_| value::whole(word, 0..=63), |_| Ok(SOME_STEP))
        }
    };
    let step = |word| step(word, rules.map(Rules::route));
    let play = match (bird, &rest[usize::from(bird.is_some())..]) {
        (None, []) => Play::Unstated,
        (None, ["pass"]) => Play::Pass,
        (_, &[from, to]) => {
            Play::Move(Shift { from: step(from)?, to: step(to)?, bird, captures: None })
        }
        _ => {
            let cause = format!("`{typed}` is not a roll and a move from one step to another");
            let fix = match value::join_with(", ", birds.iter().map(|bird| bird.name)) {
                birds if birds.is_empty() => EXAMPLE.to_owned(),
                birds => format!("{EXAMPLE}. The birds of this game are: {birds}"),
            };
            return Err(Error::input(cause).with_fix(fix));
        }
    };
    Ok(Deed::Roll { roll, conversion, play })
}

/// A number before a colon and a deed is a player's name, as in `1: 3 0-3`.
fn without_line_number(line: &str) -> &str {
    let after = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after.trim_start_matches(|letter| is_gap(letter) || ".)".contains(letter));
    let is_name = after.starts_with(':') && is_deed(rest);
    if after.len() < line.len() && rest.len() < after.len() && !is_name { rest } else { line }
}

fn is_deed(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit()) || is_resignation(text)
}

/// A line's player and deed. The name ends at a colon, or else before the first number.
fn turn<'a>(line: &'a str, rules: Option<&Rules>) -> Result<(&'a str, Deed)> {
    let line = without_line_number(line);
    let starts_deed = |&at: &usize| is_deed(line[at..].trim_start_matches(is_gap));
    let split = |at: usize| Ok((line[..at].trim_matches(is_gap), deed(&line[at..], rules)?));
    let at_number = || {
        if line.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Err(Error::input("it does not name the player").with_fix(EXAMPLE));
        }
        split(line.match_indices(is_gap).map(|gap| gap.0).find(starts_deed).unwrap_or(line.len()))
    };
    match line.find(':') {
        Some(colon) => split(colon).or_else(|error| at_number().map_err(|_| error)),
        None => at_number(),
    }
}

/// Gives seats to names in the order in which they come. Each is kept with its first place.
fn seat_of(names: &mut Vec<(String, String)>, name: &str, place: &str) -> Result<Seat> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let known = names.iter().position(|known| known.0.to_lowercase() == name.to_lowercase());
    if let (None, [(first, first_place), (second, second_place)]) = (known, &names[..]) {
        return Err(Error::input(format!(
            "`{name}` is a third player, after `{first}` ({first_place}) and `{second}` ({second_place})"
        ))
        .with_fix("spell each name in one way, and put a # before a title or a comment"));
    }
    let seat = Seat::BOTH[known.unwrap_or(names.len())];
    names.extend(known.is_none().then(|| (name, place.to_owned())));
    Ok(seat)
}

pub(super) fn read(reader: &Reader, text: &str) -> Result<Record> {
    let text: String = text.nfkc().collect();
    let (mut settings, mut turns) = ([const { None }; KEYS.len()], Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_comment(line).trim_matches(is_gap);
        let place = format!("line {number}");
        match setting(line) {
            Some((key, _)) if settings[key].is_some() => {
                let error = Error::input(format!("`{}` is given a second time", KEYS[key]));
                return Err(reader.at(&place)(
                    error.with_fix("keep each game in a file of its own"),
                ));
            }
            Some((key, value)) => settings[key] = Some((place, value)),
            None if line.is_empty() => {}
            None if turns.is_empty() && is_heading(line).map_err(reader.at(&place))? => {}
            None => turns.push((place, line)),
        }
    }
    let [format, rules, position] = settings;
    if let Some((place, format)) = format
        && value::whole(format, FORMAT..=FORMAT).is_err()
    {
        let error =
            Error::input(format!("the format is `{format}`, and this urlab reads {FORMAT}"));
        return Err(reader.at(&place)(error.with_fix("a newer urlab may read it")));
    }
    let rules = match rules {
        Some((place, spec)) => reader.rules(spec.parse().map_err(reader.at(&place)))?,
        None => reader.rules.cloned().map_or_else(|| USUAL_RULES.parse(), Ok)?,
    };

    let (mut names, mut entries, mut resigned) = (Vec::new(), Vec::new(), None);
    for (place, line) in turns {
        if resigned.is_some() {
            let error =
                Error::input("the game goes on after a resignation").with_fix("end it there");
            return Err(reader.at(&place)(error));
        }
        let (name, deed) = turn(line, Some(&rules)).map_err(reader.at(&place))?;
        let player = seat_of(&mut names, name, &place).map_err(reader.at(&place))?;
        match deed {
            Deed::Roll { roll, conversion, play } => {
                entries.push(Entry { place, player, roll, conversion, play })
            }
            Deed::Resigns => resigned = Some(player),
        }
    }
    if entries.is_empty() {
        return Err(Error::input(format!("{} holds no rolls", reader.source)).with_fix(EXAMPLE));
    }
    Ok(Record {
        source: reader.source.to_owned(),
        rules,
        names: [0, 1].map(|seat| names.get(seat).map_or("the opponent", |name| &name.0).to_owned()),
        position: position.map(|(_, position)| position.to_owned()),
        entries,
        winner: None,
        resigned,
    })
}

/// Whether most of the lines that hold more than a roll have a move such as `3-5` that goes as far
/// as the roll. Without the link, `Ann 2 3 5` may as well be two dice and their sum.
fn has_linked_moves<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let vote = |line| match turn(line, None) {
        Ok((name, Deed::Roll { roll, conversion, play: Play::Move(Shift { from, to, .. }) })) => {
            let fits =
                to == SOME_STEP || conversion.is_some() || to.checked_sub(from) == Some(roll);
            let is_linked = line.split_once(name).is_some_and(|(_, deed)| deed.contains(is_link));
            if fits && is_linked { 1 } else { -1 }
        }
        Ok(_) => 0,
        Err(_) => -1,
    };
    lines.take(TELLING_LINES).map(vote).sum::<i32>() > 0
}

/// The rolls of a text that is plainly a game, whatever its rules and whether or not it is legal.
pub(super) fn rolls(reader: &Reader, text: &str) -> Option<Result<Vec<(String, u8)>>> {
    let text: String = text.nfkc().collect();
    let lines = (1..).zip(text.lines().map(|line| without_comment(line).trim_matches(is_gap)));
    let lines = lines.filter(|(_, line)| !line.is_empty() && setting(line).is_none());
    // A heading may name further columns, which the reader of tables knows how to take.
    let is_table = !matches!(is_heading(lines.clone().next()?.1), Ok(false));
    let roll = |(number, line)| match turn(line, None) {
        Ok((name, Deed::Roll { roll, .. })) => Some(Ok((name.to_owned(), roll))),
        Ok(_) => None,
        Err(error) => Some(Err(reader.at(&format!("line {number}"))(error))),
    };
    (!is_table && has_linked_moves(lines.clone().map(|line| line.1)))
        .then(|| lines.filter_map(roll).collect())
}
