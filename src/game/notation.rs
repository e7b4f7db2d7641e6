//! What the positions of all games share in writing: two sides, each a list of steps or squares.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::options::value::{self, join_with};
use crate::rules::route::Route;
use crate::rules::square::Square;

/// The two sides of a position, as messages name them.
pub const SIDES: [&str; 2] = ["mover", "opponent"];

/// The steps of the mover and of the opponent, each read by `step`. `example` is a right position.
pub fn read_sides(
    text: &str,
    step: impl Fn(&str) -> Result<u8>,
    example: &str,
) -> Result<[Vec<u8>; 2]> {
    let [mine, theirs] = text.split('/').collect::<Vec<_>>()[..] else {
        return Err(Error::input(format!("the position `{text}` does not have two sides"))
            .with_fix(format!("list the mover's steps, a slash, then the opponent's: {example}")));
    };
    let side = |text, whose| {
        value::list(text, &step).map_err(|error| error.about(format_args!("a step of the {whose}")))
    };
    Ok([side(mine, SIDES[0])?, side(theirs, SIDES[1])?])
}

/// A step, or a square as the piece's owner sees the board.
pub fn read_step(word: &str, route: &Route, last: u8) -> Result<u8> {
    if !word.starts_with(char::is_alphabetic) {
        return value::whole(word, 0..=last);
    }
    let square = Square::parse(word)?;
    match route.steps_on(square).iter().collect::<Vec<_>>()[..] {
        [step] => Ok(step),
        [] => Err(Error::input(format!("the route does not visit {square}")).with_fix(format!(
            "name squares as the piece's owner sees them, with O for their own row: {}",
            join_with(" ", route.squares())
        ))),
        ref steps => Err(Error::input(format!("the route visits {square} more than once"))
            .with_fix(format!("give the step instead: {}", join_with(" or ", steps)))),
    }
}

pub fn write_sides(sides: [impl Iterator<Item: Display>; 2]) -> String {
    sides.map(|steps| join_with(",", steps)).join("/")
}

/// The error for a square that cannot hold `who`.
pub fn crowded(route: &Route, step: u8, who: &str, fix: &str) -> Error {
    Error::input(format!("{who} stand on the square {} (step {step})", route.square(step)))
        .with_fix(fix)
}
