//! RGN, the text notation of RoyalUr-Java: tags such as `[Light Oak]`, then `1. A@A3 / C@C2`.

use super::turns::{Deed, Turn, name_of};
use super::typed::{is_gap, without_comment};
use super::{Reader, at};
use crate::error::{Error, Result};
use crate::review::record::{Play, Shift};
use crate::rules::Rules;
use crate::rules::route::Route;
use crate::rules::square::{Row, Square};

const SIDES: [&str; 2] = ["light", "dark"];
const LIGHT: usize = 0;
const DARK: usize = 1;
const EXAMPLE: &str = "RGN has tags such as `[Light Oak]`, and turns such as `1. A@A3 / 0 --` or \
    `2. A3A1 * A1B1 / C@C2`";
pub const ROLLS_FIX: &str = "RGN leaves the rolls out, so they are worked out by the rules `finkel`. \
    For other rules, run `urlab review FILE --rules SPEC --out DIR`, and check DIR/review_rolls.csv";

/// Whether only this format has such a line: a piece enters.
pub fn is_telling(line: &str) -> bool {
    let enters =
        |word: &str| matches!(word.as_bytes(), [b'A' | b'C', b'@', b'A'..=b'C', b'1'..=b'9', ..]);
    line.contains('@')
        && without_comment(line).split(|letter| is_gap(letter) || "./".contains(letter)).any(enters)
}

/// The text that is still to be read.
struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        self.line += taken.matches('\n').count();
        taken
    }

    fn take(&mut self, letters: &str) -> Option<char> {
        let letter = self.rest.chars().next().filter(|&letter| letters.contains(letter))?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn number(&mut self) -> Option<usize> {
        self.take_while(|letter| letter.is_ascii_digit()).parse().ok()
    }

    /// A tag's key or value: in quotes, or else up to one of `ends`.
    fn phrase(&mut self, ends: &str) -> Option<String> {
        self.take_while(|letter| letter == ' ');
        if !self.rest.starts_with('"') {
            return Some(self.take_while(|letter| !ends.contains(letter)).trim().to_owned());
        }
        // The escapes are some of JSON's.
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
        let phrase = strings.next()?.ok()?;
        self.rest = self.rest[strings.byte_offset()..].trim_start_matches(' ');
        Some(phrase)
    }

    /// A square as `side` sees it, or `None` for the hand or off the board.
    fn tile(&mut self, side: usize, beyond: &str) -> Option<Option<Square>> {
        let row = match (self.take("ABC")?, side) {
            ('B', _) => Row::Middle,
            ('A', LIGHT) | ('C', DARK) => Row::Own,
            _ => Row::Opponent,
        };
        if self.take(beyond).is_some() {
            return Some(None);
        }
        Some(Some(Square { row, column: self.number()?.try_into().ok()? }))
    }

    /// `None` if the text is not RGN here.
    fn token(&mut self, side: Option<usize>) -> Option<Token> {
        let start = self.rest;
        Some(match self.take("[/#*-–—") {
            Some('[') => {
                let tag = Token::Tag(self.phrase(" ]\n")?, self.phrase("]\n")?);
                self.take("]").map(|_| tag)?
            }
            Some('/') => Token::Dark,
            // Words after a # are a comment.
            Some('#') if self.rest.trim_start_matches(' ').starts_with(char::is_alphabetic) => {
                self.take_while(|letter| letter != '\n');
                Token::Ornament
            }
            Some('#') => Token::End,
            Some(_) => Token::Ornament,
            None if start.starts_with(char::is_numeric) => match (self.number()?, self.take(".")) {
                (number, Some(_)) => Token::Light(number),
                (roll, None) => Token::NoMove(side?, roll.try_into().ok()?),
            },
            None => {
                let tiles = [self.tile(side?, "@")?, self.tile(side?, "+")?];
                Token::Move(side?, tiles, self.take("x").is_some())
            }
        })
    }
}

enum Token {
    Tag(String, String),
    /// The number that opens a turn of light.
    Light(usize),
    Dark,
    /// A side and its roll.
    NoMove(usize, u8),
    /// A side, the tiles from and to, and whether it captures.
    Move(usize, [Option<Square>; 2], bool),
    End,
    /// It adds nothing to the moves: a rosette's `*`, the dashes after a roll, or a comment.
    Ornament,
}

/// Where a route passes a square twice, the move is the shortest one that goes forward.
fn shift(route: &Route, [from, to]: [Option<Square>; 2], captures: bool) -> Option<Shift> {
    let steps = |tile: Option<Square>, beyond| match tile {
        Some(square) => Vec::from_iter(route.steps_on(square).iter()),
        None => vec![beyond],
    };
    let (starts, ends) = (steps(from, 0), steps(to, route.off()));
    let pairs = starts.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
    let (from, to) = pairs.filter(|(from, to)| from < to).min_by_key(|(from, to)| to - from)?;
    Some(Shift { from, to, bird: None, captures: Some(captures) })
}

/// A game as far as it has been read.
#[derive(Default)]
struct Draft {
    names: [String; 2],
    side: Option<usize>,
    /// That of light's last turn.
    number: usize,
    turns: Vec<Turn>,
}

impl Draft {
    /// Plays the game, and makes way for the next.
    fn close(&mut self, reader: &mut Reader, rules: &Rules) -> Result<()> {
        if self.turns.is_empty() {
            Ok(())
        } else {
            reader.play(rules, None, &std::mem::take(self).turns)
        }
    }

    fn add(&mut self, line: usize, side: usize, roll: Option<u8>, play: Play) {
        let deed = Deed::Roll { roll, conversion: None, play };
        self.turns.push(Turn { line, name: name_of(side, SIDES, &self.names), deed });
    }
}

pub(super) fn read(reader: &mut Reader, text: &str) -> Result<()> {
    let (source, rules) = (reader.source, reader.usual_rules()?);
    let (mut scanner, mut draft) = (Scanner { rest: text, line: 1 }, Draft::default());
    let other_rules = format!("The rules are `{rules}`; --rules names others");
    loop {
        scanner.take_while(char::is_whitespace);
        let Scanner { rest, line } = scanner;
        if rest.is_empty() {
            return draft.close(reader, &rules);
        }
        let refusal = |cause: &str, fix: &str| {
            let word = rest.split_whitespace().next().unwrap_or_default();
            at(source, &format!("line {line}"))(
                Error::input(format!("`{word}` {cause}")).with_fix(fix),
            )
        };
        match scanner
            .token(draft.side)
            .ok_or_else(|| refusal("is not RGN, or is out of place", EXAMPLE))?
        {
            Token::Tag(key, value) => {
                draft.close(reader, &rules)?;
                if let Some(side) = SIDES.iter().position(|side| side.eq_ignore_ascii_case(&key)) {
                    draft.names[side] = value;
                }
            }
            Token::Light(number) => {
                if number == 1 && draft.number > 0 {
                    draft.close(reader, &rules)?;
                }
                if number != draft.number + 1 {
                    let cause = format!("stands where turn {} is due", draft.number + 1);
                    return Err(refusal(&cause, "check that no line is missing or repeated"));
                }
                (draft.side, draft.number) = (Some(LIGHT), number);
            }
            Token::Dark => draft.side = Some(DARK),
            // The last roll of a game that was broken off is written like one with no move.
            Token::NoMove(side, roll) => draft.add(line, side, Some(roll), Play::Unstated),
            Token::Move(side, tiles, captures) => {
                let shift = shift(rules.route(), tiles, captures).ok_or_else(|| {
                    let cause = format!("is no move along the route of {}", SIDES[side]);
                    refusal(&cause, &format!("check its tiles. {other_rules}"))
                })?;
                draft.add(line, side, None, Play::Move(shift));
            }
            Token::End => {
                draft.close(reader, &rules)?;
                if reader.games.last().is_some_and(|game| !game.is_over) {
                    let fix = format!("if a player gave up, take the # out. {other_rules}");
                    return Err(refusal("ends a game that nobody has won", &fix));
                }
            }
            Token::Ornament => {}
        }
    }
}
