//! The first lines of a log as typed rows, under their header if they have one.

use std::collections::HashSet;

use super::cell::{Cell, Kind, is_digits};
use super::dice::CheckedDice;
use super::line::Line;
use super::name::Name;
use super::split::{self, CELLS, RUNS, Separator};
use crate::options::fold_name;
use crate::rules::dice::MAX_ROLL;

/// The columns that are typed. Further cells on a line are read as rolls, or refused.
pub const MAX_COLUMNS: usize = 16_384;
const MAX_TITLES: usize = 10;

pub type Row<'a> = Vec<Cell<'a>>;

#[derive(Clone)]
pub struct Table<'a> {
    pub separator: Separator,
    /// The header's cells; empty if there is none.
    pub names: Row<'a>,
    /// The header is of numbers, such as `Name,1,2,3`.
    pub is_numbered: bool,
    /// The index of the first line with data.
    pub start: usize,
    /// The lines from there on, and their cells without any empty ones at the end.
    pub lines: &'a [Line],
    pub rows: Vec<Row<'a>>,
    dice: &'a CheckedDice,
}

/// How far a first row of numbers looks like a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    /// Rolls fall in this order now and then.
    Likely,
    Certain,
}

fn typed<'a>(line: &'a Line, separator: Separator, dice: &CheckedDice) -> Row<'a> {
    let texts = line.texts(separator).take(MAX_COLUMNS).enumerate();
    let mut row: Row = texts.map(|(at, text)| line.cell(at, text, dice)).collect();
    row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    row
}

fn median_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// The lines that show the data's shape, and the line above them. Titles above bare data are not.
fn data_lines<'a>(lines: &'a [Line], dice: &CheckedDice) -> (Vec<&'a Line>, &'a str) {
    let cells = |line: &'a Line| RUNS.split(&line.text).take(100).map(|text| dice.cell(text));
    let has_data = |&at: &usize| {
        lines[at].text.contains(|letter: char| letter.is_ascii_digit())
            || cells(&lines[at]).any(|cell| cell.kind != Kind::Text)
    };
    let mut data: Vec<usize> = (0..lines.len()).filter(has_data).collect();
    let has_words = |at: &&usize| cells(&lines[**at]).any(|cell| cell.kind == Kind::Text);
    let titles = data.iter().take_while(has_words).count();
    let below = &data[titles..];
    if below.iter().filter(has_words).count() * 2 < below.len() && titles <= MAX_TITLES {
        data.drain(..titles);
    }
    let above =
        data.first().and_then(|first| first.checked_sub(1)).map_or("", |at| &lines[at].text);
    (data.into_iter().map(|at| &lines[at]).collect(), above)
}

/// The index of the header, if there is one, and of the first row of data.
fn find_header(rows: &[Row], width: usize, named: &[&str]) -> (Option<usize>, usize) {
    // `H` or `No` is data in a column of such symbols, and elsewhere a name.
    let mut symbols = vec![0; MAX_COLUMNS];
    for row in rows {
        row.iter()
            .zip(&mut symbols)
            .for_each(|(cell, seen)| *seen += usize::from(cell.is_symbol()));
    }
    let census = |row: &Row| {
        let are_data = row.iter().filter(|cell| cell.is_symbol()).count() > 2 || rows.len() == 1;
        let is_data = |&(cell, &seen): &(&Cell, &usize)| {
            cell.is_numeric() || (cell.is_symbol() && (are_data || seen > 1))
        };
        let data = row.iter().zip(&symbols).filter(is_data).count();
        (data, row.iter().filter(|cell| !cell.is_empty()).count() - data)
    };
    // `Class 3 rolls` has a number too, but not the shape of the data.
    let is_data = |row: &Row| {
        let (data, words) = census(row);
        data > words || (data > 0 && row.len() >= width && data + words <= width)
    };
    // `Year,2024` may stand above a header; nothing that could be a roll may.
    let could_be_rolls = |row: &Row| {
        let is_roll = |cell: &Cell| cell.whole().is_some_and(|n| n <= MAX_ROLL.into());
        is_data(row) && (census(row).1 == 0 || row.iter().any(is_roll))
    };
    // `Ann,x` above `Ann,2` is a row with a slip in it, and so is `Bo,?`.
    let data = rows.iter().filter(|row| is_data(row));
    let seen: HashSet<_> = data.flat_map(|row| row.iter().map(|c| c.text).enumerate()).collect();
    let is_like_data = |(column, cell): (usize, &Cell)| {
        cell.text == "?"
            || (cell.text.contains(char::is_alphabetic) && seen.contains(&(column, cell.text)))
    };
    let is_slip = |row: &&Row| row.iter().enumerate().any(is_like_data);
    let mut first_data = rows.iter().position(is_data).unwrap_or(rows.len());
    first_data -= rows[..first_data].iter().rev().take_while(is_slip).count();

    let is_known = |cell: &Cell| {
        Name::new(cell.text).role.is_some()
            || named.iter().any(|name| fold_name(name) == fold_name(cell.text))
    };
    let has_known_name = |at: usize| census(&rows[at]).0 == 0 && rows[at].iter().any(is_known);
    let reach = rows.iter().position(could_be_rolls).unwrap_or(rows.len());
    let above_data = first_data.checked_sub(1).filter(|&at| rows[at].len() >= width);
    let header = (0..reach)
        .filter(|&at| has_known_name(at))
        .chain(above_data)
        .max_by_key(|&at| (census(&rows[at]).1.min(width), has_known_name(at), at));
    (header, header.map_or(first_data, |at| at + 1))
}

fn find_labelled_header(rows: &[Row]) -> (Option<usize>, usize) {
    let words = |row: &Row| row.iter().filter(|cell| cell.kind == Kind::Text).count();
    let start = rows.iter().take_while(|row| row.len() < 2.max(words(row) * 2)).count();
    (start.checked_sub(1).filter(|&at| rows[at].len() == median_width(rows)), start)
}

impl<'a> Table<'a> {
    /// `named` are the columns that the user asked for, which help to find the header.
    pub fn new(lines: &'a [Line], dice: &'a CheckedDice, named: &[&str]) -> Self {
        let (data, above) = data_lines(lines, dice);
        // A row's only cell may hold a line of text, such as `Anna: 3, 1, 2`.
        let is_text = |text: &str| !text.contains('\t') && dice.cell(text).kind == Kind::Text;
        let rows = data.iter().filter(|line| !line.cells.is_empty() && !is_text(line.text.trim()));
        let texts: Vec<_> = data.iter().map(|line| &*line.text).collect();
        let has_cells = rows.count() * 2 > data.len();
        let is_data = &|text: &str| dice.cell(text).kind != Kind::Text;
        let separator = if has_cells { CELLS } else { Separator::sniff(&texts, above, is_data) };
        let split_by = |separator| {
            let mut rows: Vec<_> = lines.iter().map(|line| typed(line, separator, dice)).collect();
            let data: Vec<_> = data.iter().map(|line| typed(line, separator, dice)).collect();
            let (header, start) = match separator {
                Separator::Labelled => find_labelled_header(&rows),
                _ => find_header(&rows, median_width(&data), named),
            };
            let names = header.map_or(Vec::new(), |at| rows[at].clone());
            rows.drain(..start);
            Self { separator, names, is_numbered: false, start, lines: &lines[start..], rows, dice }
        };
        let table = split_by(separator);
        if !has_cells && table.has_rolls_in_labels() {
            return split_by(Separator::Labelled);
        }
        // Over bare numbers, a line that does not name each column is a title.
        let (names, width) = (table.names.len(), table.usual_width());
        let fits = match table.separator {
            Separator::Each(';') if width == 1 => true,
            Separator::Each(_) => names >= width || names == 0 || table.has_gap_after_names(),
            Separator::Runs { .. } => names == width,
            Separator::Labelled => true,
        };
        let has_commas = |cell: &Cell| cell.kind == Kind::Figure && cell.text.contains([' ', ',']);
        let is_mixed = names == 0 && width > 1 && table.rows.iter().flatten().any(has_commas);
        if (!fits && named.is_empty()) || (is_mixed && table.separator == Separator::Each(',')) {
            let list = table.as_list();
            let is_count = |cell: &Cell| has_commas(cell) && cell.count().is_some();
            if list.is_all_data() && !table.rows.iter().flatten().any(is_count) {
                return list;
            }
        }
        table
    }

    /// The cells beyond the header stand apart from it, as a summary at the side does.
    fn has_gap_after_names(&self) -> bool {
        self.rows.iter().all(|row| row.get(self.names.len()).is_none_or(|cell| cell.is_empty()))
    }

    /// The 3 in `Anna 3, 1, 2` is a roll if other lines have other names. That in `Group 3` is not.
    fn has_rolls_in_labels(&self) -> bool {
        let stem = |row: &Row<'a>| {
            let (stem, number) = split::at_first_number(row.first()?.text);
            let is_rolls = row.len() > 2 && row[1..].iter().all(|cell| cell.is_numeric());
            (is_rolls && !stem.is_empty() && Cell::new(number).whole().is_some()).then_some(stem)
        };
        let stems: Option<HashSet<_>> = self.rows.iter().map(stem).collect();
        self.names.is_empty() && stems.is_some_and(|stems| stems.len() > 1)
    }

    /// The rows as one, if they hold one number for each of the dice's values, as counts would.
    pub fn as_one_row(&self) -> Option<Line> {
        let filled = |row: &Row<'a>| row.iter().map(|c| c.text).filter(|t| !t.is_empty()).collect();
        let rows: Vec<Vec<_>> = self.rows.iter().map(filled).collect();
        let (texts, names, first) = (rows.concat(), filled(&self.names), &self.lines[0]);
        let is_block = rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
        let is_unsaid = names.len() < 2 && !Name::new(&names.concat()).is_plainly_rolls();
        let are_counts = texts.len() == self.dice.values() && texts.iter().all(|t| is_digits(t));
        (is_block && is_unsaid && are_counts && texts.len() > 3 && rows[0].len() != 2)
            .then(|| Line { part: first.part.clone(), ..Line::of_texts(first.number, texts) })
    }

    /// The same data with no header, and every number a cell of its own.
    pub fn as_list(&self) -> Self {
        let separator = match self.separator {
            Separator::Each(';') if self.usual_width() == 1 => Separator::Runs { commas: false },
            CELLS => CELLS,
            _ => Separator::runs(&Vec::from_iter(self.lines.iter().map(|line| &*line.text))),
        };
        let rows = self.lines.iter().map(|line| typed(line, separator, self.dice)).collect();
        Self { separator, names: Vec::new(), rows, ..*self }
    }

    /// Whether the first row of data could be a header of throws' numbers or of the dice's values.
    pub fn numbering(&self) -> Option<Numbering> {
        let (dice, [first, _, ..]) = (self.dice, &self.rows[..]) else { return None };
        let names: HashSet<_> = self.names.iter().map(|name| name.text).collect();
        if names.len() >= first.len() && !names.contains("") {
            return None;
        }
        let class = |cell: &Cell| cell.class().filter(|_| !cell.is_copy);
        let corner = first.iter().position(|cell| class(cell).is_some())?;
        let classes: Vec<_> = first[corner..].iter().map_while(class).collect();
        let after = &first[corner + classes.len()..];
        let is_next = |a: i64, b: i64| {
            b.checked_sub(a) == Some(1)
                || dice.index(a).map(|at| at + 1) == dice.index(b).or(Some(0))
        };
        let starts = [0, 1, dice.chances[0].0.into()].iter().any(|at| classes[0].contains(at));
        let is_in_order = starts && classes.is_sorted_by(|a, b| is_next(*a.end(), *b.start()));
        let has = |known: &(i32, f64)| classes.iter().any(|class| class.contains(&known.0.into()));
        let has_all = classes.len() <= dice.values() && dice.chances.iter().all(has);
        if classes.len() < 2 || after.iter().any(|c| c.is_numeric()) || !(is_in_order || has_all) {
            return None;
        }
        let is_roll = |&cell: &Cell| dice.roll(cell).is_some();
        let are_rolls = first[corner..corner + classes.len()].iter().all(is_roll);
        let label = first[..corner].iter().enumerate().rfind(|(_, cell)| !cell.is_empty());
        let under = |column: usize| self.rows[1..].iter().filter_map(move |row| row.get(column));
        let below = (corner..corner + classes.len()).flat_map(under).filter(|c| c.is_numeric());
        let (rolls, counts): (Vec<Cell>, Vec<Cell>) = below.copied().partition(is_roll);
        let is_blank_corner = (0..corner).any(|at| under(at).any(|cell| !cell.is_empty()));
        let is_named = label.is_some_and(|(_, label)| Name::new(label.text).role.is_some());
        let is_row = label.is_some_and(|(at, label)| under(at).any(|c| c.text == label.text));
        match classes.len() {
            _ if is_row && are_rolls => None,
            // In any order, the values head numbers that cannot be rolls.
            _ if has_all && counts.len() > rolls.len() => Some(Numbering::Certain),
            _ if is_named && is_in_order => Some(Numbering::Certain),
            2 => None,
            _ if label.is_none() && is_blank_corner => Some(Numbering::Certain),
            _ if !is_in_order => (is_named || counts.len() > 1).then_some(Numbering::Likely),
            4.. if !are_rolls => Some(Numbering::Certain),
            length => (label.is_some() || has_all || length > 5).then_some(Numbering::Likely),
        }
    }

    /// The table with its first row as the header. A header above that fills the gaps in it.
    pub fn under_first_row(&self) -> Self {
        let mut names = self.rows[0].clone();
        names.resize(names.len().max(self.names.len()), Cell::default());
        let gaps = names.iter_mut().zip(&self.names).filter(|(name, _)| name.is_empty());
        gaps.for_each(|(name, above)| *name = *above);
        let (start, lines, rows) = (self.start + 1, &self.lines[1..], self.rows[1..].to_vec());
        let is_numbered = names.iter().filter(|name| name.is_numeric()).count() > 1;
        Self { names, is_numbered, start, lines, rows, ..*self }
    }

    pub fn usual_width(&self) -> usize {
        median_width(&self.rows)
    }

    /// No column is one of words, though a cell here and there may be wrong.
    pub fn is_all_data(&self) -> bool {
        (0..self.usual_width()).all(|column| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            let words = cells.filter(|cell| cell.kind == Kind::Text).count();
            words * 2 <= self.rows.len() || (words == 1 && column > 0)
        })
    }
}
