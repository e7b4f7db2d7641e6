//! One line of a typed game.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::game::read_step;
use crate::options::value;
use crate::review::read::turns::{Deed, Turn};
use crate::review::record::{Play, Shift};
use crate::rules::Rules;
use crate::rules::route::Route;
use crate::rules::square::{MAX_STEPS, Square};

pub const KEYS: [&str; 3] = ["format", "rules", "position"];
/// Stands for `off` or a square, where the rules are not known.
pub const SOME_STEP: u8 = u8::MAX;
const QUOTES: [char; 3] = ['"', '“', '”'];
pub const EXAMPLE: &str = "write the player, the roll and the move, as in `Ann 3 0-3`, `Ann 0` for no \
    move, or `Ann resigns`. Put a colon after a name that has a number in it, and a # before a comment";

/// What may stand between words, in a text editor or in a spreadsheet's export.
pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;:=|".contains(letter) || QUOTES.contains(&letter)
}

pub fn is_link(letter: char) -> bool {
    "->‐‑–—−→".contains(letter)
}

/// A `#` within a word, as in the name `Ann#2` or a spreadsheet's `#N/A`, starts no comment.
pub fn without_comment(line: &str) -> &str {
    let starts = |&at: &usize| {
        line[..at].ends_with(char::is_whitespace) || line[..at].trim_matches(is_gap).is_empty()
    };
    &line[..line.match_indices('#').map(|mark| mark.0).find(starts).unwrap_or(line.len())]
}

/// The deed of a line that has no roll.
fn ending(word: &str) -> Option<Deed> {
    let endings = [("resigns", Deed::Resigns), ("resigned", Deed::Resigns), ("wins", Deed::Wins)];
    endings.into_iter().find(|ending| word.eq_ignore_ascii_case(ending.0)).map(|ending| ending.1)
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
        [word] if let Some(deed) = ending(word) => return Ok(deed),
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
        (_, None) => Square::parse(word)
            .map_or_else(|_| value::whole(word, 0..=MAX_STEPS + 1), |_| Ok(SOME_STEP)),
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
    Ok(Deed::Roll { roll: Some(roll), conversion, play })
}

/// A number before a colon and a deed is a player's name, as in `1: 3 0-3`.
fn without_line_number(line: &str) -> &str {
    let after = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after.trim_start_matches(|letter| is_gap(letter) || ".)".contains(letter));
    let is_name = after.starts_with(':') && is_deed(rest);
    if after.len() < line.len() && rest.len() < after.len() && !is_name { rest } else { line }
}

fn is_deed(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit()) || ending(text).is_some()
}

/// A line's player and deed. The name ends at a colon, or else before the first number.
fn name_and_deed<'a>(line: &'a str, rules: Option<&Rules>) -> Result<(&'a str, Deed)> {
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

/// Widens the place of a name in `line` by the signs that belong to it and also serve as gaps: the
/// `=` of `=x=`, and the last quote of `Ann "Ace"`.
fn with_own_signs(line: &str, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    let before = line[..start].trim_end_matches('=');
    if before.len() < start && !before.ends_with(char::is_alphanumeric) {
        (start, end) = (before.len(), line.len() - line[end..].trim_start_matches('=').len());
    }
    let name = line[start..end].replace("\"\"", "\"");
    if name.matches(QUOTES).count() % 2 == 1 {
        if name.rsplit_once(QUOTES).is_some_and(|(head, _)| head.ends_with(' ')) {
            end = line[end..].strip_prefix(QUOTES).map_or(end, |rest| line.len() - rest.len());
        } else {
            start = line[..start].strip_suffix(QUOTES).map_or(start, str::len);
        }
    }
    start..end
}

pub struct Line<'a> {
    number: usize,
    typed: &'a str,
    /// Each letter in its plain form, so that a full-width ３ is a 3.
    plain: String,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, typed: &'a str) -> Self {
        Self { number, typed, plain: typed.chars().flat_map(|letter| letter.nfkc()).collect() }
    }

    pub fn place(&self) -> String {
        format!("line {}", self.number)
    }

    pub fn text(&self) -> &str {
        without_comment(&self.plain).trim_matches(is_gap)
    }

    /// Whether it is one such as `Game 2`, `# game 2` or `Game 2: Ann against Ben`.
    pub fn is_title(&self) -> bool {
        let mut words =
            self.plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_number = |word: &str| word.starts_with(char::is_numeric);
        words.next().is_some_and(|word| word.eq_ignore_ascii_case("game"))
            && words.next().is_some_and(is_number)
            && !words.any(is_number)
    }

    /// Whether it is a title and says no more, unlike `# game 1 went better`.
    pub fn is_bare_title(&self) -> bool {
        self.is_title()
            && self
                .plain
                .split(char::is_numeric)
                .skip(1)
                .all(|rest| !rest.contains(char::is_alphabetic))
    }

    /// Whether it is what a spreadsheet puts above its rows. Columns in another order are an error.
    pub fn is_heading(&self) -> Result<bool> {
        let line = self.text();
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

    /// The index in [`KEYS`] and the value, if it sets a key.
    pub fn setting(&self) -> Option<(usize, &str)> {
        let line = self.text();
        let (word, value) = line.split_once(is_gap).unwrap_or((line, ""));
        Some((
            KEYS.iter().position(|key| word.eq_ignore_ascii_case(key))?,
            value.trim_matches(is_gap),
        ))
    }

    pub fn is_turn(&self) -> bool {
        let is_above_turns =
            self.is_title() || self.setting().is_some() || matches!(self.is_heading(), Ok(true));
        !(self.text().is_empty() || is_above_turns)
    }

    pub fn turn(&self, rules: Option<&Rules>) -> Result<Turn> {
        let (name, deed) = name_and_deed(self.text(), rules)?;
        Ok(Turn { line: self.number, name: self.as_typed(name), deed })
    }

    /// A name in the plain line, in the letters that it was typed in.
    fn as_typed(&self, name: &str) -> String {
        let start = name.as_ptr().addr() - self.plain.as_ptr().addr();
        let (place, mut next) = (with_own_signs(&self.plain, start..start + name.len()), 0);
        let letters = self.typed.chars().filter(|letter| {
            let at = next;
            next += letter.nfkc().map(char::len_utf8).sum::<usize>();
            at < place.end && next > place.start
        });
        // A spreadsheet doubles the quotes within a cell.
        let name = String::from_iter(letters.nfc()).replace("\"\"", "\"");
        value::join_with(" ", name.split_whitespace())
    }
}
