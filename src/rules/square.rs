//! Squares, and the ways in which options name them.

use std::fmt;

use crate::error::{Error, Result};
use crate::options::kind::Kind;
use crate::options::value::{self, join};
use crate::options::{fold_name, unknown};

/// The longest route. With the hand and the step off the board, its steps fit in 64 bits.
pub const MAX_STEPS: u8 = 62;
const MAX_COLUMN: u8 = 62;

const EARLY_ROSETTES: &str = "O1 O7 M4";
const LATE_ROSETTES: &str = "O1 M4 M8 M12";

/// Name, squares and rosettes of each built-in route.
pub const NAMED_ROUTES: [(&str, &str, &str); 5] = [
    ("bell", "O4-O1 M1-M8 O8 O7", EARLY_ROSETTES),
    ("masters", "O4-O1 M1-M7 X7 X8 M8 O8 O7", EARLY_ROSETTES),
    ("skiriuk", "O4-O1 M1-M7 X7 X8 M8 O8 O7 M7-M1", EARLY_ROSETTES),
    ("murray", "O4-O1 M1-M7 X7 X8 M8 O8 O7 M7-M1 X1-X4", EARLY_ROSETTES),
    ("straight", "O4-O1 M1-M12", LATE_ROSETTES),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Row {
    Own,
    Middle,
    Opponent,
}

/// A square, as one player sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub row: Row,
    pub column: u8,
}

impl Square {
    /// The same square as the other player sees it.
    pub fn mirrored(self) -> Self {
        let row = match self.row {
            Row::Own => Row::Opponent,
            Row::Middle => Row::Middle,
            Row::Opponent => Row::Own,
        };
        Self { row, ..self }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut letters = text.chars();
        let row = match letters.next() {
            Some('O' | 'o') => Some(Row::Own),
            Some('M' | 'm') => Some(Row::Middle),
            Some('X' | 'x') => Some(Row::Opponent),
            _ => None,
        };
        let column = letters.as_str().parse().ok().filter(|c| (1..=MAX_COLUMN).contains(c));
        row.zip(column).map(|(row, column)| Self { row, column }).ok_or_else(|| {
            Error::input(format!("`{text}` is not a square")).with_fix(format!(
                "write a row (O own, M middle, X opponent) and a column from 1 to {MAX_COLUMN}, as in M4"
            ))
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ["O", "M", "X"][self.row as usize], self.column)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['+', ',', ' ', '\t', '\r', '\n']).filter(|word| !word.is_empty())
}

/// Reads squares, and runs along a row such as `M1-M8`.
fn read_squares(text: &str) -> Result<Vec<Square>> {
    let mut squares = Vec::new();
    for word in words(text) {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let (first, last) = (Square::parse(first)?, Square::parse(last)?);
        if first.row != last.row {
            return Err(Error::input(format!("the run `{word}` changes row"))
                .with_fix("write one run for each row, as in O4-O1+M1-M8"));
        }
        let column = |n| if first < last { first.column + n } else { first.column - n };
        let run = 0..=first.column.abs_diff(last.column);
        squares.extend(run.map(|n| Square { column: column(n), ..first }));
    }
    if !(1..=MAX_STEPS.into()).contains(&squares.len()) {
        return Err(Error::input(format!("the route has {} steps", squares.len()))
            .with_fix(format!("give it 1 to {MAX_STEPS}")));
    }
    Ok(squares)
}

/// `O4-O1+M1-M8`
pub fn in_runs(squares: &[Square]) -> String {
    let is_next = |a: &Square, b: &Square| a.row == b.row && a.column.abs_diff(b.column) == 1;
    join(squares.chunk_by(is_next).map(|run| match run {
        [first, .., last] if usize::from(first.column.abs_diff(last.column)) + 1 == run.len() => {
            format!("{first}-{last}")
        }
        _ => join(run),
    }))
}

/// The built-in route with these squares.
pub fn route_name(squares: &[Square]) -> Option<&'static str> {
    let has_them = |text| read_squares(text).is_ok_and(|named| named == squares);
    NAMED_ROUTES.iter().find(|named| has_them(named.1)).map(|named| named.0)
}

/// The kind of the key `route`.
pub struct Squares;

impl Kind for Squares {
    type Value = Vec<Square>;

    fn names(&self) -> Vec<&'static str> {
        NAMED_ROUTES.map(|named| named.0).into()
    }

    fn read(&self, text: &str) -> Result<Vec<Square>> {
        match NAMED_ROUTES.iter().find(|named| named.0 == fold_name(text)) {
            Some((_, squares, _)) => read_squares(squares),
            None if text.contains(|letter: char| letter.is_ascii_digit()) => read_squares(text),
            None => Err(unknown("route", text, NAMED_ROUTES.map(|named| named.0))),
        }
    }

    fn write(&self, squares: &Vec<Square>) -> String {
        route_name(squares).map_or_else(|| join(squares), From::from)
    }

    fn takes(&self) -> String {
        "a name, or squares such as O4-O1+M1-M8+O8+O7".to_owned()
    }

    /// Spelled out, so that giving a route a name later changes no identity.
    fn identify(&self, squares: &Vec<Square>) -> String {
        join(squares)
    }
}

/// A place on the board, named by its step or by its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Step(u8),
    Square(Square),
}

/// The kind of a key that marks squares, such as `rosettes`.
pub struct Spots;

impl Kind for Spots {
    type Value = Vec<Spot>;

    fn read(&self, text: &str) -> Result<Vec<Spot>> {
        let spot = |word: &str| {
            if word.starts_with(|letter: char| letter.is_ascii_digit()) {
                return value::whole(word, 1..=MAX_STEPS).map(Spot::Step);
            }
            Square::parse(word).map(Spot::Square)
        };
        words(text).filter(|word| fold_name(word) != "none").map(spot).collect()
    }

    fn write(&self, spots: &Vec<Spot>) -> String {
        let name = |spot: &Spot| match spot {
            Spot::Step(step) => step.to_string(),
            Spot::Square(square) => square.to_string(),
        };
        if spots.is_empty() { "none".to_owned() } else { join(spots.iter().map(name)) }
    }

    fn takes(&self) -> String {
        "steps or squares joined by +, or none".to_owned()
    }
}
