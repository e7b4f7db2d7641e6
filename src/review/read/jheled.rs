//! The `.ur` files of github.com/jheled/royalur, with lines such as `X: 2 e`.

use super::at;
use super::turns::{Deed, Turn, name_of};
use super::typed::{is_gap, without_comment};
use crate::error::{Error, Result};
use crate::options::value::join_with;
use crate::review::record::{Play, Shift};

const SIDES: [&str; 2] = ["X", "O"];
/// The hand, and then each step.
const SQUARES: &str = "eabcd12345678yz";
const USUAL_START: &str = "MoX5A";
const EXAMPLE: &str = "write the player, the roll and the square that the piece leaves, as in \
    `X: 2 e`. The hand is e, and the squares are a to d, 1 to 8, y and z";

fn words(line: &str) -> impl Iterator<Item = &str> {
    without_comment(line).split(is_gap).filter(|word| !word.is_empty())
}

fn side_of(word: &str) -> Option<usize> {
    SIDES.iter().position(|side| side.eq_ignore_ascii_case(word))
}

/// Whether only this format has such a line: a piece enters, or the board is set up.
pub fn is_telling(line: &str) -> bool {
    let mut words = words(line);
    match [(); 4].map(|()| words.next()) {
        [Some(side), Some("1" | "2" | "3" | "4"), Some("e" | "E"), None] => side_of(side).is_some(),
        _ => line
            .strip_prefix("Board: \"")
            .is_some_and(|code| code.trim_end().len() == USUAL_START.len() + 1),
    }
}

fn deed(words: &[&str]) -> Option<Deed> {
    let (roll, square) = match *words {
        [word] if word.eq_ignore_ascii_case("wins") => return Some(Deed::Wins),
        [roll] => (roll.parse().ok()?, None),
        [roll, square] if square.len() == 1 => {
            (roll.parse().ok()?, Some(SQUARES.find(&square.to_lowercase())?))
        }
        _ => return None,
    };
    let play = square.map_or(Play::Unstated, |from| {
        let to = (from + usize::from(roll)).min(SQUARES.len());
        Play::Move(Shift { from: from as u8, to: to as u8, ..Shift::default() })
    });
    Some(Deed::Roll { roll: Some::<u8>(roll), conversion: None, play })
}

/// The turns, in lists that each begin a game.
pub fn turns(source: &str, text: &str) -> Result<Vec<Vec<Turn>>> {
    let (mut games, mut turns, mut names) = (Vec::new(), Vec::new(), <[String; 2]>::default());
    for (line, text) in (1..).zip(text.lines()) {
        let text = &join_with(" ", without_comment(text).split_whitespace());
        let refusal = |cause: String, fix| {
            at(source, &format!("line {line}"))(Error::input(cause).with_fix(fix))
        };
        let named = text.strip_prefix("X is ").and_then(|names| names.rsplit_once(" O is "));
        match (named, &Vec::from_iter(words(text))[..]) {
            (_, []) => {}
            (Some((x, o)), _) => {
                names = [x.trim_end_matches(','), o].map(|name| name.trim().to_owned());
                games.push(std::mem::take(&mut turns));
            }
            (_, ["Board", USUAL_START]) => games.push(std::mem::take(&mut turns)),
            (_, ["Board", ..]) => {
                let cause =
                    format!("`{text}` is not the usual start, and urlab reads no other code");
                return Err(refusal(cause, "type the game, with a `position` line"));
            }
            (_, [side, rest @ ..]) => {
                let unread = || refusal(format!("`{text}` is not a line of a `.ur` file"), EXAMPLE);
                let (side, deed) = side_of(side).zip(deed(rest)).ok_or_else(unread)?;
                turns.push(Turn { line, name: name_of(side, SIDES, &names), deed });
            }
        }
    }
    games.push(turns);
    Ok(games)
}
