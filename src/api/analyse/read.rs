//! A file of positions.

use std::path::Path;

use crate::error::{Error, Result};
use crate::game::{Game, Seat};
use crate::log::Separator;

pub const MAX_BYTES: u64 = 256 << 20;
/// The lines that may stand above the heading.
const MOST_TITLES: usize = 20;
const TITLE_FIX: &str = "a position is the mover's steps, a slash, then the opponent's. Put a # \
    before a title, and in a heading call one column `position`";

/// The columns of a table, as its heading gives them.
struct Heading {
    separator: Separator,
    columns: usize,
    position: usize,
}

/// What parts the cells of a line. Spaces do not, since a title has them.
fn separator(line: &str) -> Separator {
    match Separator::sniff(&[line], line, &|_| false) {
        found @ Separator::Each(_) => found,
        _ => Separator::Each('\n'),
    }
}

impl Heading {
    /// `None` unless a cell of the line is `position`.
    fn of(line: &str) -> Option<Self> {
        let (separator, is_position) =
            (separator(line), |name: &str| name.eq_ignore_ascii_case("position"));
        let position = separator.split(line).position(is_position)?;
        Some(Self { separator, columns: separator.split(line).count(), position })
    }

    fn position_in(&self, line: &str) -> Result<String> {
        let cells = Vec::from_iter(self.separator.split(line));
        if cells.len() == self.columns {
            return Ok(cells[self.position].to_owned());
        }
        let (found, columns) = (cells.len(), self.columns);
        Err(Error::input(format!("the heading has {columns} columns, but this line has {found}"))
            .with_fix("give each column a cell, and put quotes round a position that has commas"))
    }
}

/// The position on a line that holds nothing else.
fn lone_position(line: &str) -> Result<String> {
    // A spreadsheet puts quotes round a cell that has commas.
    let text = line.split('#').next().unwrap_or("").trim().trim_matches('"');
    if text.contains('"') {
        return Err(Error::input("it has several columns")
            .with_fix("start the file with a heading that calls one of them `position`"));
    }
    Ok(text.to_owned())
}

/// Whether two or more lines start with 0, 1, 2 or with 1, 2, 3, and then a separator.
fn are_numbered<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let number = |line: &str| line.split_once([',', ';', '\t'])?.0.trim().parse::<u64>().ok();
    let count_from =
        |first| (first..).zip(lines.clone()).all(|(row, line)| number(line) == Some(row));
    lines.clone().nth(1).is_some() && (count_from(0) || count_from(1))
}

/// The positions of a file, and the numbers of their lines. Blank lines, `#` comments and titles
/// above the heading are skipped.
pub fn read<G: Game>(game: &G, path: &Path, text: &str) -> Result<(Vec<u64>, Vec<G::State>)> {
    let is_skipped = |line: &str| {
        let line =
            line.trim_matches(|letter: char| letter.is_whitespace() || ",;\"".contains(letter));
        line.is_empty() || line.starts_with('#') || line == "sep="
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_skipped(line));
    let has_position = |line| {
        let is_position = |cell: &str| game.read_position(cell, Seat::A).is_ok();
        lone_position(line).is_ok_and(|text| is_position(&text))
            || separator(line).split(line).any(is_position)
    };
    let mut top = lines.clone().take(MOST_TITLES + 1).take_while(|&(_, line)| !has_position(line));
    let (heading_line, heading) =
        top.find_map(|(number, line)| Some((number, Heading::of(line)?))).unzip();
    let table = heading.filter(|heading| heading.columns > 1);
    if heading_line.is_none() && are_numbered(lines.clone().map(|(_, line)| line)) {
        let cause =
            "starts its lines with numbers that count up, which may be pieces or row numbers";
        return Err(Error::input(format!("{} {cause}", path.display())).with_fix(
            "add the heading `position`, or for row numbers `row,position` with quotes round each position",
        ));
    }
    let state_on = |line| {
        let text = table.as_ref().map_or_else(|| lone_position(line), |it| it.position_in(line))?;
        let state = game.read_position(&text, Seat::A)?;
        game.check_reachable(&state).map(|()| state)
    };
    let (mut numbers, mut states) = (Vec::new(), Vec::new());
    for (number, line) in lines.filter(|&(number, _)| Some(number) > heading_line) {
        // With no heading, a title cannot be told from a mistyped position or from a row of names.
        let may_be_title = heading_line.is_none() && states.is_empty() && !line.contains('/');
        states.push(state_on(line).map_err(|error| {
            let error = if may_be_title { error.with_fix(TITLE_FIX) } else { error };
            error.about(format_args!("{}, line {number}", path.display()))
        })?);
        numbers.push(number);
    }
    if states.is_empty() {
        return Err(Error::input(format!("{} has no positions", path.display())).with_fix(
            format!("write one on each line, such as {}", game.notation(&game.start(Seat::A))),
        ));
    }
    Ok((numbers, states))
}
