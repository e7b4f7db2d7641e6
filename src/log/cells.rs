//! From a line to its cells, and from a cell to a number.

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// One of these between each two cells, which may be empty.
    Each(char),
    /// Any run of spaces, tabs, semicolons and, unless they mark decimals, commas.
    Runs { commas: bool },
}

const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

/// Spaces, and the invisible marks that files pick up: a second byte-order mark, DOS's end of file.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(is_blank);
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with([' ', '#']))
}

/// A quote stands alone in a cell, as people write "the same again".
pub fn has_ditto(line: &str) -> bool {
    line.split(SEPARATORS).any(|cell| cell.trim_matches(is_blank) == "\"")
}

/// A line with no cell in it, a comment, or the fence around text copied from a chat.
pub fn is_empty_line(line: &str) -> bool {
    let text = line.trim_start_matches(is_blank);
    is_comment(text)
        || text.starts_with("```")
        || text.chars().all(|c| is_blank(c) || c == '"' || SEPARATORS.contains(&c))
}

impl Separator {
    /// Finds the separator from the lines that hold the data.
    pub fn sniff(lines: &[&str]) -> Self {
        let has =
            |line: &str, separator| Self::Each(separator).split(line).filled().nth(1).is_some();
        let is_usual = |&at: &char| lines.iter().filter(|l| has(l, at)).count() * 2 > lines.len();
        // `2,0` on every line is a column of decimals, not pairs that all end in 0.
        let is_decimal = |line: &&str| line.contains(",0") && whole(line.trim()).is_some();
        if lines.len() >= 5 && lines.iter().all(is_decimal) {
            return Self::Each(';');
        }
        // A lone column can still have empty ones beside it.
        let is_everywhere = |&at: &char| at != '\t' && lines.iter().all(|line| line.contains(at));
        let found = SEPARATORS.into_iter().find(is_usual);
        found.or(SEPARATORS.into_iter().find(is_everywhere)).map_or(Self::runs(lines), Self::Each)
    }

    /// The separator for a plain list of rolls on these lines.
    pub fn runs(lines: &[&str]) -> Self {
        let is_decimal = |cell: &str| {
            let parts = cell.split_once(',');
            parts.is_some_and(|(units, rest)| is_digits(units) && is_digits(rest))
        };
        let has_decimals = |line: &&str| {
            let cells: Vec<_> = Self::Runs { commas: false }.split(line).take(20).collect();
            cells.len() > 1 && cells.iter().all(|cell| is_decimal(cell))
        };
        Self::Runs { commas: !lines.iter().any(has_decimals) }
    }

    pub fn split(self, line: &str) -> Cells<'_> {
        Cells { rest: Some(line), separator: self }
    }

    fn matches(self, letter: char) -> bool {
        match self {
            Self::Each(separator) => letter == separator,
            Self::Runs { commas } => {
                is_blank(letter) || letter == ';' || letter == '|' || (commas && letter == ',')
            }
        }
    }
}

/// A line's cells, without their outer quotes and spaces.
#[derive(Clone)]
pub struct Cells<'a> {
    rest: Option<&'a str>,
    separator: Separator,
}

impl<'a> Cells<'a> {
    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.filter(|cell| !cell.is_empty())
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let separator = self.separator;
        let text = match separator {
            Separator::Each(at) => self.rest?.trim_start_matches(|c| c != at && is_blank(c)),
            Separator::Runs { .. } => Some(self.rest?.trim_start_matches(|c| separator.matches(c)))
                .filter(|text| !text.is_empty())?,
        };
        let mut is_quoted = false;
        let end = text.char_indices().find(|&(_, letter)| {
            is_quoted ^= letter == '"' && text.starts_with('"');
            !is_quoted && separator.matches(letter)
        });
        self.rest = end.map(|(at, letter)| &text[at + letter.len_utf8()..]);
        let cell = text[..end.map_or(text.len(), |end| end.0)].trim_end_matches(is_blank);
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Some(inner.map_or(cell, |inner| inner.trim_matches(is_blank)))
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number, written as `2`, `2.0`, `2,0`, `2e0` or, as spreadsheets mark text, `'2`.
pub fn whole(cell: &str) -> Option<u64> {
    cell.parse().ok().or_else(|| {
        let number: f64 = cell.trim_start_matches('\'').replacen(',', ".", 1).parse().ok()?;
        (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then_some(number as u64)
    })
}

/// A tally's count, which may also have its thousands marked. `1.000` could be either, and is not.
pub fn count(cell: &str) -> Option<u64> {
    let is_mark = |letter: char| letter.is_whitespace() || ".,'_’".contains(letter);
    match cell.split(is_mark).collect::<Vec<_>>()[..] {
        [units, "000"] if units.len() <= 3 && cell.contains(['.', ',']) => None,
        [first, ref rest @ ..]
            if (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3 && is_digits(group))
                && is_digits(first) =>
        {
            cell.replace(is_mark, "").parse().ok()
        }
        _ => whole(cell),
    }
}

/// One die's mark.
pub fn mark(cell: &str) -> Option<bool> {
    match whole(cell) {
        Some(number) => (number <= 1).then_some(number == 1),
        None => crate::options::value::flag(cell).ok(),
    }
}

/// A number, or a slip for one, such as `2x` or `two`: data, and never a title or a column's name.
pub fn is_numeric(cell: &str) -> bool {
    const WORDS: [&str; 9] =
        ["zero", "one", "two", "three", "four", "five", "six", "true", "false"];
    let digits = cell.trim_start_matches(['-', '+', '.', '\'']);
    let is_part = |letter: char| letter.is_ascii_digit() || ".,' _’\u{a0}\u{202f}".contains(letter);
    let looks_so = digits.len() <= 3 || digits.chars().all(is_part) || whole(cell).is_some();
    (digits.starts_with(|letter: char| letter.is_ascii_digit()) && looks_so)
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
