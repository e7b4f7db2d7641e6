//! Boards and routes. A board is the squares that a route and its mirror image visit.

use std::fmt;

use crate::error::{Error, Result};
use crate::options::value::{self, join};
use crate::options::{Spec, fold_name, unknown};

/// The longest route. With the hand and the step off the board, its steps fit in a `u64`.
pub const MAX_STEPS: usize = 62;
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
    if !(1..=MAX_STEPS).contains(&squares.len()) {
        return Err(Error::input(format!("the route has {} steps", squares.len()))
            .with_fix(format!("give it 1 to {MAX_STEPS}")));
    }
    Ok(squares)
}

/// Reads rosettes, given as squares or as steps of `route`.
fn read_rosettes(text: &str, route: &[Square]) -> Result<Vec<Square>> {
    let rosette = |word: &str| {
        if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Ok(route[value::whole(word, 1..=route.len())? - 1]);
        }
        let square = Square::parse(word)?;
        if route.contains(&square) || route.contains(&square.mirrored()) {
            return Ok(square);
        }
        Err(Error::input(format!("{square} is not on the board"))
            .with_fix(format!("choose among the route's squares: {}", join(route))))
    };
    words(text).filter(|word| fold_name(word) != "none").map(rosette).collect()
}

/// The steps in a set, lowest first. Bit `s` of a set stands for step `s`.
#[inline]
pub fn steps_in(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let step = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        step
    })
}

/// The squares that a piece visits, from step 1, and where two pieces can meet.
///
/// A library user can reach one through any `Game`, so nothing in it is public.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    squares: Vec<Square>,
    /// The steps that are rosettes.
    pub(crate) rosettes: u64,
    /// The steps whose squares the opponent visits too.
    pub(crate) shared: u64,
    /// For each step, the player's own steps on that square, itself included.
    own_steps: [u64; 64],
    /// For each step, the opponent's steps on that square.
    opposing_steps: [u64; 64],
    /// The steps on squares that the route visits more than once.
    revisited: u64,
    /// The steps that meet an opposing step with another number.
    crossing: u64,
}

impl Route {
    /// Reads the keys `route` and `rosettes`.
    pub(crate) fn from_spec(spec: &Spec) -> Result<Self> {
        let text = spec.text("route").unwrap_or("bell");
        let named = NAMED_ROUTES.iter().find(|named| named.0 == fold_name(text));
        let squares = match named {
            Some((_, squares, _)) => read_squares(squares),
            None if text.contains(|letter: char| letter.is_ascii_digit()) => read_squares(text),
            None => Err(unknown("route", text, NAMED_ROUTES.map(|named| named.0))),
        };
        let squares = squares.map_err(|error| error.about("`route`").with_key("route"))?;
        let rosettes = match (spec.get("rosettes", |t| read_rosettes(t, &squares))?, named) {
            (Some(rosettes), _) => rosettes,
            (None, Some((_, _, rosettes))) => read_squares(rosettes)?,
            (None, None) => {
                return Err(Error::input("a route of your own needs its `rosettes`")
                    .with_fix(
                        "list their squares or steps, as in rosettes=O1+M4, or say rosettes=none",
                    )
                    .with_key("route"));
            }
        };
        Ok(Self::new(squares, &rosettes))
    }

    fn new(squares: Vec<Square>, rosettes: &[Square]) -> Self {
        let steps_on = |square: Square| -> u64 {
            (1..).zip(&squares).filter(|(_, on)| **on == square).map(|(step, _)| 1 << step).sum()
        };
        let (mut own_steps, mut opposing_steps) = ([0; 64], [0; 64]);
        for (step, &square) in (1..).zip(&squares) {
            own_steps[step] = steps_on(square);
            opposing_steps[step] = steps_on(square.mirrored());
        }
        let steps_where = |test: &dyn Fn(usize) -> bool| -> u64 {
            (1..=squares.len()).filter(|&step| test(step)).map(|step| 1 << step).sum()
        };
        Self {
            rosettes: rosettes.iter().fold(0, |set, &r| set | steps_on(r) | steps_on(r.mirrored())),
            shared: steps_where(&|step| opposing_steps[step] != 0),
            revisited: steps_where(&|step| own_steps[step] != 1 << step),
            crossing: steps_where(&|step| opposing_steps[step] & !(1 << step) != 0),
            own_steps,
            opposing_steps,
            squares,
        }
    }

    /// The number of steps on the board.
    #[inline]
    pub(crate) fn steps(&self) -> u8 {
        self.squares.len() as u8
    }

    /// The step after the last: off the board.
    #[inline]
    pub(crate) fn off(&self) -> u8 {
        self.steps() + 1
    }

    /// The squares of steps 1 and up.
    pub(crate) fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[inline]
    pub(crate) fn is_rosette(&self, step: u8) -> bool {
        self.rosettes >> step & 1 != 0
    }

    /// The first rosette that both players pass.
    pub(crate) fn middle_rosette(&self) -> Option<u8> {
        steps_in(self.rosettes & self.shared).next()
    }

    /// A player's own steps on the square of `step`, itself included.
    #[inline]
    pub(crate) fn own_steps(&self, step: u8) -> u64 {
        self.own_steps[usize::from(step) % 64]
    }

    /// The other player's steps on the square of `step`.
    #[inline]
    pub(crate) fn opposing_steps(&self, step: u8) -> u64 {
        self.opposing_steps[usize::from(step) % 64]
    }

    /// A player's steps on the squares where their own `pieces` stand.
    #[inline]
    pub(crate) fn held_by_own(&self, pieces: u64) -> u64 {
        steps_in(pieces & self.revisited).fold(pieces, |held, step| held | self.own_steps(step))
    }

    /// A player's steps on the squares where the opponent's `pieces` stand.
    #[inline]
    pub(crate) fn held_by_opponent(&self, pieces: u64) -> u64 {
        let in_step = pieces & self.shared & !self.crossing;
        steps_in(pieces & self.crossing).fold(in_step, |held, s| held | self.opposing_steps(s))
    }

    /// The built-in route with these squares, whatever the rosettes.
    pub(crate) fn name(&self) -> Option<&'static str> {
        let same = |squares| read_squares(squares).is_ok_and(|squares| squares == self.squares);
        NAMED_ROUTES.iter().find(|named| same(named.1)).map(|named| named.0)
    }
}
