//! Typed cells: what one cell of a log holds, whatever column it is in.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

/// A workbook's formula with no stored value has this text.
pub const UNSAVED: &str = "=?";

const NUMBER_WORDS: [&str; 7] = ["zero", "one", "two", "three", "four", "five", "six"];
const OR_MORE: &str =
    "+,plus,or more,or higher,or above,or over,or greater,and up,and over,and above";
const UP: [&str; 6] = ["h", "head", "heads", "true", "yes", "on"];
const DOWN: [&str; 6] = ["t", "tail", "tails", "false", "no", "off"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Empty,
    /// Written as `2`, `2.0`, `2,0`, `2e0` or, as spreadsheets mark text, `'2`.
    Whole(i64),
    /// Heads or tails, yes or no.
    Side(bool),
    /// `+` or `-` alone.
    Sign(i64),
    /// Data that is no whole number: `2.5`, `1,234`, `HTTH`, or a slip such as `2x` or `two`.
    Figure,
    Text,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// It repeats a merged cell, so it may name a player but is no further roll.
    pub is_copy: bool,
    /// A workbook stores it as a plain number, which keeps no leading zeros.
    pub is_number: bool,
}

impl<'a> Cell<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        let kind = match text.as_bytes() {
            &[digit @ b'0'..=b'9'] => Kind::Whole((digit - b'0').into()),
            _ => kind(&plain(text)),
        };
        Self { text, kind, ..Self::default() }
    }

    pub fn is_empty(self) -> bool {
        self.kind == Kind::Empty
    }

    /// A number or a slip for one: data, and never a title or a column's name.
    pub fn is_numeric(self) -> bool {
        matches!(self.kind, Kind::Whole(_) | Kind::Figure)
    }

    /// It says that there is nothing here.
    pub fn is_placeholder(self) -> bool {
        "- ? na n/a nan null unknown absent missing"
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn is_symbol(self) -> bool {
        matches!(self.kind, Kind::Side(_) | Kind::Sign(_))
    }

    /// A 0 or 1, or a word for one.
    pub fn is_mark(self) -> bool {
        matches!(self.kind, Kind::Whole(0 | 1) | Kind::Side(_))
    }

    pub fn whole(self) -> Option<i64> {
        if let Kind::Whole(number) = self.kind { Some(number) } else { None }
    }

    /// A tally's count, which may have its thousands marked. `1.000` could be either, and is none.
    pub fn count(self) -> Option<u64> {
        let is_mark = |letter: char| letter.is_whitespace() || ".,'_’".contains(letter);
        let text = plain(self.text);
        match text.split(is_mark).collect::<Vec<_>>()[..] {
            _ if self.is_copy => None,
            [units, "000"] if units.len() <= 3 && text.contains(['.', ',']) => None,
            [first, ref rest @ ..]
                if (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && is_digits(first)
                    && rest.iter().all(|group| group.len() == 3 && is_digits(group)) =>
            {
                text.replace(is_mark, "").parse().ok()
            }
            _ => whole(&text)?.try_into().ok(),
        }
    }

    /// The letters of `21330` or `HTTH`.
    pub fn letters(self) -> impl Iterator<Item = &'a str> {
        let letters = self.text.trim_start_matches('\'').split_inclusive(|_| true);
        letters.filter(|letter| !letter.trim().is_empty() && *letter != ",")
    }

    /// The values that a tally's label stands for: `3`, `3 marks`, `threes`, `10 or more`, `1-10`.
    pub fn class(self) -> Option<RangeInclusive<i64>> {
        if let Some(value) = self.whole() {
            return Some(value..=value);
        }
        let text = plain(self.text).to_lowercase();
        let is_word = |word: &&str| matches!(text.strip_prefix(*word), Some("" | "s" | "es"));
        let (before, number, after) = match NUMBER_WORDS.iter().position(is_word) {
            Some(number) => ("", number as i64, ""),
            None => around_number(&text)?,
        };
        match (before, after) {
            ("", _) if OR_MORE.split(',').any(|words| words == after) => Some(number..=i64::MAX),
            (">=" | "≥" | "at least", "") => Some(number..=i64::MAX),
            (">" | "over" | "above" | "more than", "") => Some(number + 1..=i64::MAX),
            ("", "or less" | "or fewer" | "or lower" | "or below" | "or under" | "and under")
            | ("<=" | "≤" | "at most" | "up to", "") => Some(i64::MIN..=number),
            ("<" | "under" | "below" | "less than" | "fewer than", "") => {
                Some(i64::MIN..=number - 1)
            }
            ("", "" | "s" | "'s" | "mark" | "marks" | "head" | "heads" | "pip" | "pips" | "up")
            | ("face" | "side" | "value" | "rolled" | "rolled a" | "count", "") => {
                Some(number..=number)
            }
            ("", _) => {
                let last = after.strip_prefix('-').or(after.strip_prefix("to"))?;
                last.trim().parse().ok().filter(|&last| last > number).map(|last| number..=last)
            }
            _ => None,
        }
    }
}

/// The text with ordinary digits and minus signs in place of wide or typeset ones.
fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.nfkc().map(|letter| if matches!(letter, '−' | '–') { '-' } else { letter }).collect()
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The first whole number in `text`, and what stands on either side of it.
fn around_number(text: &str) -> Option<(&str, i64, &str)> {
    let digits = text.find(|letter: char| letter.is_ascii_digit())?;
    let end = text.len() - text[digits..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let start = digits - usize::from(text[..digits].ends_with('-'));
    let number: i32 = text[start..end].parse().ok()?;
    Some((text[..start].trim(), number.into(), text[end..].trim()))
}

fn kind(text: &str) -> Kind {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_only = |letters: &str| text.chars().all(|letter| letters.contains(letter));
    let is_tosses =
        is_only("HT, ") && text.contains(['H', 'T']) || (text.len() > 3 && is_only("ht"));
    match text {
        "" => Kind::Empty,
        "+" => Kind::Sign(1),
        "-" => Kind::Sign(-1),
        _ if let Some(number) = whole(text) => Kind::Whole(number),
        _ if is_among(&["plus"]) => Kind::Sign(1),
        _ if is_among(&["minus"]) => Kind::Sign(-1),
        _ if is_among(&UP) => Kind::Side(true),
        _ if is_among(&DOWN) => Kind::Side(false),
        _ if text == UNSAVED || is_tosses || is_among(&NUMBER_WORDS) => Kind::Figure,
        _ if are_figures(text) => Kind::Figure,
        _ => Kind::Text,
    }
}

fn whole(text: &str) -> Option<i64> {
    const LARGEST: i64 = 1_000_000_000_000_000;
    let number = text.parse().ok().or_else(|| {
        let number: f64 = text.trim_start_matches('\'').replacen(',', ".", 1).parse().ok()?;
        (number.fract() == 0.0).then_some(number as i64)
    });
    number.filter(|number| (-LARGEST..LARGEST).contains(number))
}

/// The entries of a list such as `3, 1, 2`.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|".contains(c)).filter(|part| !part.is_empty())
}

/// One number or several, as in `2.5` or `2 3 1`.
fn are_figures(text: &str) -> bool {
    let mut parts = parts(text).take(100).peekable();
    parts.peek().is_some() && parts.all(is_figure)
}

fn is_figure(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '.', '\'']);
    let is_part = |letter: char| letter.is_ascii_digit() || ".'_’".contains(letter);
    digits.starts_with(|letter: char| letter.is_ascii_digit())
        && ((digits.len() <= 3 && !digits.contains(['d', 'D']))
            || digits.chars().all(is_part)
            || text.parse::<f64>().is_ok())
}
