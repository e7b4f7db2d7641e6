//! The first lines of a log, from which its shape is judged: title, header and columns.

use std::collections::HashSet;

use super::cells::{self, Separator, is_numeric};
use super::role::{Role, role};
use crate::error::{Error, Result};
use crate::options::{fold_name, unknown};
use crate::rules::dice::MAX_ROLL;

/// The columns that are looked at. A longer line can only be a list.
const MAX_COLUMNS: usize = 1_000;
const MAX_TITLES: usize = 10;

pub struct Head<'a> {
    pub separator: Separator,
    /// The header's cells; empty if there is none.
    pub names: Vec<&'a str>,
    /// The index of the first line with data.
    pub start: usize,
    /// The lines from there on, and their cells without any empty ones at the end.
    pub lines: &'a [&'a str],
    pub rows: Vec<Vec<&'a str>>,
}

fn split_all<'a>(lines: &[&'a str], separator: Separator) -> Vec<Vec<&'a str>> {
    let split = |line: &&'a str| {
        let mut cells: Vec<_> = separator.split(line).take(MAX_COLUMNS).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    };
    lines.iter().map(split).collect()
}

fn median_width(rows: &[Vec<&str>]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

fn most(flags: impl Iterator<Item = bool>) -> bool {
    flags.map(|flag| if flag { 1 } else { -1 }).sum::<i64>() > 0
}

/// The numbers in a row, and the words. A cell such as `2 3 1` has three numbers.
fn census(row: &[&str]) -> (usize, usize) {
    let (mut numbers, mut words) = (0, 0);
    for cell in row.iter().filter(|cell| !cell.is_empty()) {
        let mut parts = Separator::Runs { commas: true }.split(cell).take(MAX_COLUMNS);
        match parts.try_fold(0, |count, part| is_numeric(part).then_some(count + 1)) {
            Some(count) => numbers += count,
            None => words += 1,
        }
    }
    (numbers, words)
}

/// The index of the header, if there is one, and of the first row of data, whose usual width is given.
fn find_header(rows: &[Vec<&str>], width: usize, named: &[&str]) -> (Option<usize>, usize) {
    let is_known = |cell: &&str| {
        role(cell).is_some() || named.iter().any(|name| fold_name(name) == fold_name(cell))
    };
    // `Class 3 rolls` has a number too, but not the shape of the data.
    let is_data = |row: &Vec<&str>| {
        let (numbers, words) = census(row);
        numbers > words || (numbers > 0 && row.len() >= width && numbers + words <= width)
    };
    // `Year,2024` may stand above a header; nothing that could be a roll may.
    let could_be_rolls = |row: &Vec<&str>| {
        let is_roll = |cell: &&str| cells::whole(cell).is_some_and(|n| n <= MAX_ROLL.into());
        is_data(row) && (census(row).1 == 0 || row.iter().any(is_roll))
    };
    let mut first_data = rows.iter().position(is_data).unwrap_or(rows.len());
    // `Ann,x` above `Ann,2` is a row with a slip in it, and so is `Bo,?`.
    let data = rows.iter().filter(|row| is_data(row));
    let seen: HashSet<_> = data.flat_map(|row| row.iter().copied().enumerate()).collect();
    let is_like_data = |(column, cell): (usize, &str)| {
        cell == "?" || (cell.contains(char::is_alphabetic) && seen.contains(&(column, cell)))
    };
    let is_slip = |row: &&Vec<&str>| row.iter().copied().enumerate().any(is_like_data);
    first_data -= rows[..first_data].iter().rev().take_while(is_slip).count();
    let reach = rows.iter().position(could_be_rolls).unwrap_or(rows.len());
    let has_known_name = |at: usize| census(&rows[at]).0 == 0 && rows[at].iter().any(is_known);
    let above_data = first_data.checked_sub(1).filter(|&at| rows[at].len() >= width);
    let header = (0..reach)
        .filter(|&at| has_known_name(at))
        .chain(above_data)
        .max_by_key(|&at| (census(&rows[at]).1.min(width), has_known_name(at), at));
    (header, header.map_or(first_data, |at| at + 1))
}

impl<'a> Head<'a> {
    /// `named` are the columns that the user asked for.
    pub fn new(lines: &'a [&'a str], named: &[&str]) -> Self {
        let data = data_lines(lines);
        let separator = Separator::sniff(&data);
        let width = median_width(&split_all(&data, separator));
        let mut rows = split_all(lines, separator);
        let (header, start) = find_header(&rows, width, named);
        let names = header.map_or(Vec::new(), |at| rows[at].clone());
        rows.drain(..start);
        let head = Self { separator, names, start, lines: &lines[start..], rows };
        // Over bare numbers, a line that does not name each column is a title.
        let is_loose = matches!(separator, Separator::Runs { .. });
        let fits = head.names.len() == width || (head.names.len() > width && !is_loose);
        let is_decimals = width == 1 && separator == Separator::Each(';');
        let list = head.as_list();
        if !fits && !is_decimals && named.is_empty() && list.is_all_numbers() { list } else { head }
    }

    /// The header that this comment above the data really is: `# of marks,count`, `# player,roll`.
    pub fn header_in<'c>(&self, comment: &'c str) -> Option<&'c str> {
        let separator = Separator::sniff(&data_lines(self.lines));
        let width = median_width(&split_all(self.lines, separator));
        let is_header = |line: &&str| {
            let roles: Vec<_> = separator.split(line).map(role).collect();
            roles.iter().flatten().count() > 1 && roles[0].is_some() && roles.len() == width
        };
        let bare = comment.trim_start_matches(|c| c == '#' || cells::is_blank(c));
        [bare, comment].into_iter().find(is_header).filter(|_| self.names.is_empty())
    }

    /// The same data with no header, and every number a cell of its own.
    pub fn as_list(&self) -> Self {
        let separator = Separator::runs(self.lines);
        Self { separator, names: Vec::new(), rows: split_all(self.lines, separator), ..*self }
    }

    /// The number of columns. A stray row with more cells adds none.
    pub fn width(&self) -> usize {
        self.names.len().max(self.usual_width())
    }

    pub fn usual_width(&self) -> usize {
        median_width(&self.rows)
    }

    /// The filled cells of a column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().filter_map(move |row| row.get(column).copied()).filter(|c| !c.is_empty())
    }

    pub fn columns(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.width()).filter(|&column| test(column)).collect()
    }

    pub fn role(&self, column: usize) -> Option<Role> {
        role(self.names.get(column)?)
    }

    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        most(self.cells(column).map(test))
    }

    /// All but the odd slip: one cell in ten, or one of at least four.
    pub fn nearly_all(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let all = self.cells(column).count();
        let slips = self.cells(column).filter(|cell| !test(cell)).count();
        all > 0 && slips <= (all / 10).max((all >= 4).into())
    }

    /// No column is one of words, though a cell here and there may be wrong.
    pub fn is_all_numbers(&self) -> bool {
        let is_words = |column| {
            let words = self.cells(column).filter(|cell| !is_numeric(cell)).count();
            words > 1 && words * 2 > self.rows.len()
        };
        self.columns(is_words).is_empty()
    }

    /// Whether a column has at least `least` numbers, each following the last as `follows` says.
    fn steps(&self, column: usize, least: usize, follows: impl Fn(u64, u64) -> bool) -> bool {
        let numbers: Vec<_> = self.cells(column).filter_map(cells::whole).collect();
        numbers.len() >= least && numbers.windows(2).all(|pair| follows(pair[0], pair[1]))
    }

    /// The column counts 1, 2, 3 and so on.
    pub fn counts_up(&self, column: usize) -> bool {
        self.steps(column, 3, |a, b| a.checked_add(1) == Some(b))
    }

    /// The column counts up, and may start again from 1.
    pub fn counts_in_rounds(&self, column: usize) -> bool {
        self.steps(column, 3, |a, b| b == 1 || a.checked_add(1) == Some(b))
    }

    /// The column never falls, over more rows than rolls would do that by chance.
    pub fn never_falls(&self, column: usize) -> bool {
        self.steps(column, 12, |a, b| a <= b)
    }

    /// No value comes twice in the column, or twice for one player: the mark of a tally.
    pub fn is_distinct(&self, column: usize, by: Option<usize>) -> bool {
        let mut seen = HashSet::new();
        let key = |row: &Vec<&'a str>| {
            Some((cells::whole(row.get(column)?)?, by.and_then(|by| row.get(by).copied())))
        };
        self.rows.iter().filter_map(key).all(|key| seen.insert(key))
    }

    /// `` `roll` ``, or `3` for the third column if it has no name.
    pub fn label(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => format!("`{}`", super::excerpt(name)),
            None => (column + 1).to_string(),
        }
    }

    pub fn labels(&self, columns: &[usize]) -> String {
        let mut labels: Vec<_> = columns.iter().take(20).map(|&at| self.label(at)).collect();
        labels.extend((columns.len() > 20).then(|| "...".to_owned()));
        labels.join(", ")
    }

    /// The column with this name, or this number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let has_name =
            |at: usize| self.names.get(at).is_some_and(|n| fold_name(n) == fold_name(wanted));
        let by_number = || {
            let fix = format!("give the column's number, from 1 to {}", self.width());
            let number = wanted.trim().parse().ok().filter(|n| (1..=self.width()).contains(n));
            number.map(|number| number - 1).ok_or_else(|| match self.names[..] {
                [] => Error::input(format!("there is no column `{wanted}`, and no header"))
                    .with_fix(fix),
                _ => unknown("column", wanted, self.names.iter().filter(|name| !name.is_empty())),
            })
        };
        match self.columns(has_name)[..] {
            [] => by_number(),
            [column] => Ok(column),
            [first, second, ..] => Err(Error::input(format!("two columns are called `{wanted}`"))
                .with_fix(format!("give the number of one: {} or {}", first + 1, second + 1))),
        }
    }
}

/// The lines that show the data's shape: those with digits, less any titles above bare numbers.
fn data_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let with_digits = lines.iter().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let mut data: Vec<&str> = with_digits.copied().collect();
    let has_words = |line: &&&str| line.contains(char::is_alphabetic);
    let titles = data.iter().take_while(has_words).count();
    if most(data[titles..].iter().map(|line| !has_words(&line))) && titles <= MAX_TITLES {
        data.drain(..titles);
    }
    data
}
