//! From a line to the texts of its cells.

use super::cell::{Cell, is_digits};
use super::name::Name;

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// One of these between each two cells, which may be empty.
    Each(char),
    /// Any run of spaces, tabs, semicolons and, unless they mark decimals, commas.
    Runs { commas: bool },
    /// A label, and then runs: `Anna: 3, 1, 2`.
    Labelled,
}

const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// The cells come ready made, as a workbook's do. No text has this letter, so none is split.
pub const CELLS: Separator = Separator::Each('\0');
pub const RUNS: Separator = Separator::Runs { commas: true };

/// Spaces, and the invisible marks that files pick up: a second byte-order mark, DOS's end of file.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A comment that names columns, such as `# player,roll` or `# of marks,count`, is a header.
pub fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(is_blank);
    let mut names = text.split(SEPARATORS).map(|name| Name::new(name).role.is_some());
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with([' ', '#']))
        && !(names.next() == Some(true) && names.take(20).any(|is_known| is_known))
}

/// A quote stands alone in a cell, as people write "the same again".
pub fn has_ditto(line: &str) -> bool {
    line.split(SEPARATORS).any(|cell| cell.trim_matches(is_blank) == "\"")
}

/// A line with no cell in it, a comment, a rule of dashes, or the fence around text from a chat.
pub fn is_empty_line(line: &str) -> bool {
    let text = line.trim_start_matches(is_blank);
    let is_gap = |letter| is_blank(letter) || letter == '"' || SEPARATORS.contains(&letter);
    is_comment(text)
        || text.starts_with("```")
        || text.chars().all(is_gap)
        || (text.chars().all(|c| is_gap(c) || "-:+".contains(c)) && text.contains("---"))
}

/// The label and the rest of `Anna: 3, 1`. A time such as `9:30` has none.
pub fn at_colon(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.split_once(':')?;
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_time = label.ends_with(is_digit) && rest.starts_with(is_digit);
    let label = label.trim_matches(|letter| is_blank(letter) || letter == '"');
    (!is_time && !label.contains(SEPARATORS)).then_some((label, rest))
}

/// The words before a line's first number, and the rest.
pub fn at_first_number(line: &str) -> (&str, &str) {
    let first = RUNS.split(line).find(|&text| Cell::new(text).is_numeric());
    let (label, rest) =
        line.split_at(first.map_or(line.len(), |text| text.as_ptr().addr() - line.as_ptr().addr()));
    (label.trim_matches(|letter| RUNS.matches(letter) || "-=".contains(letter)), rest)
}

/// A list or a tally without the brackets that a program prints around it.
pub fn without_brackets(line: &str) -> &str {
    let inner = line.trim_start().trim_start_matches(['[', '{']);
    let inner = inner.trim_end_matches(|c| is_blank(c) || ",]}".contains(c));
    let had_any = line.bytes().any(|byte| b"[]{}".contains(&byte));
    if had_any && !inner.contains(['[', ']', '{', '}']) { inner } else { line }
}

impl Separator {
    /// Finds the separator from the lines that hold the `data`, and the line `above` them.
    pub fn sniff(data: &[&str], above: &str, is_data: &dyn Fn(&str) -> bool) -> Self {
        let most = |test: &dyn Fn(&str) -> bool| {
            data.iter().filter(|line| test(line)).count() * 2 > data.len()
        };
        let is_labelled = |line: &str| {
            at_colon(line).is_some_and(|(_, rest)| {
                RUNS.split(rest).next().is_some() && RUNS.split(rest).take(2).all(is_data)
            })
        };
        if most(&is_labelled) && !above.contains(SEPARATORS) {
            return Self::Labelled;
        } else if is_column_of_decimals(data) && !Self::Each(',').parts(above) {
            return Self::Each(';');
        }
        // Between commas, bars may be tally marks.
        let has_strokes = data.iter().all(|line| line.contains(','))
            && (data.iter().any(|line| line.contains("||"))
                || (above.contains(',') && !above.contains('|')));
        let is_usual =
            |&at: &char| (at != '|' || !has_strokes) && most(&|line| Self::Each(at).parts(line));
        // A lone column can have empty ones beside it, and one column can outlast the others.
        let is_everywhere = |&at: &char| {
            let has_columns = at != '\t' || data.iter().any(|line| Self::Each(at).parts(line));
            has_columns && data.iter().all(|line| line.contains(at))
        };
        let is_in_header = |&at: &char| {
            Self::Each(at).parts(above)
                && data.iter().any(|line| line.contains(at))
                && data.iter().all(|line| line.contains(at) || !RUNS.parts(line))
        };
        let width = |at: char, line| Self::Each(at).split(line).count();
        let fits = |at: &char| is_usual(at) && width(*at, above) == width(*at, data[0]);
        let tests: [&dyn Fn(&char) -> bool; 4] = [&fits, &is_usual, &is_everywhere, &is_in_header];
        let found = tests.into_iter().find_map(|test| SEPARATORS.into_iter().find(test));
        found.map_or_else(|| Self::runs(data), Self::Each)
    }

    /// The separator for a plain list of rolls on these lines.
    pub fn runs(lines: &[&str]) -> Self {
        let is_decimal = |cell: &str| {
            cell.split_once(',').is_some_and(|(units, rest)| is_digits(units) && is_digits(rest))
        };
        let has_decimals = |line: &&str| {
            let cells: Vec<_> = Self::Runs { commas: false }.split(line).take(20).collect();
            cells.len() > 1 && cells.iter().all(|cell| is_decimal(cell))
        };
        Self::Runs { commas: !lines.iter().any(has_decimals) }
    }

    pub fn split(self, line: &str) -> Texts<'_> {
        Texts { rest: Some(line), separator: self }
    }

    /// Whether the line has two filled cells.
    fn parts(self, line: &str) -> bool {
        self.split(line).filter(|cell| !cell.is_empty()).nth(1).is_some()
    }

    #[inline]
    fn matches(self, letter: char) -> bool {
        match self {
            Self::Each(separator) => letter == separator,
            Self::Runs { commas: false } if letter == ',' => false,
            _ => is_blank(letter) || matches!(letter, ';' | '|' | ','),
        }
    }
}

/// `2,0` on every line is a decimal, unless the units are in order, as in a tally of zeros.
fn is_column_of_decimals(lines: &[&str]) -> bool {
    let units = |line: &&str| Cell::new(line.trim()).whole().filter(|_| line.contains(",0"));
    lines.iter().map(units).collect::<Option<Vec<_>>>().is_some_and(|units| {
        units.len() >= 5 && !units.is_sorted_by(|a, b| a < b) && !units.is_sorted_by(|a, b| a > b)
    })
}

/// A line's cells, without their outer quotes and spaces.
#[derive(Clone)]
pub struct Texts<'a> {
    rest: Option<&'a str>,
    separator: Separator,
}

impl<'a> Iterator for Texts<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (separator, rest) = (self.separator, self.rest?);
        let text = match separator {
            Separator::Each(at) => rest.trim_start_matches(|c| c != at && is_blank(c)),
            Separator::Runs { .. } => Some(rest.trim_start_matches(|c| separator.matches(c)))
                .filter(|text| !text.is_empty())?,
            Separator::Labelled => {
                let (label, rest) = at_colon(rest).unwrap_or_else(|| at_first_number(rest));
                *self = RUNS.split(rest);
                return Some(label);
            }
        };
        let (has_quote, mut is_quoted) = (text.starts_with('"'), false);
        let end = text.char_indices().find(|&(_, letter)| {
            is_quoted ^= has_quote && letter == '"';
            !is_quoted && separator.matches(letter)
        });
        self.rest = end.map(|(at, letter)| &text[at + letter.len_utf8()..]);
        let cell = text[..end.map_or(text.len(), |end| end.0)].trim_end_matches(is_blank);
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Some(inner.map_or(cell, |inner| inner.trim_matches(is_blank)))
    }
}
