//! Text gives one turn after another. Only playing them shows where one game ends and the next begins.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Reader, Rolls, at, no_rolls};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::review::objection::Objector;
use crate::review::record::{Entry, Play, Record};
use crate::review::referee::{Checked, Referee};
use crate::rules::{Rules, with_game};

#[derive(Clone)]
pub struct Turn {
    pub line: usize,
    pub name: String,
    pub deed: Deed,
}

#[derive(Clone, Copy)]
pub enum Deed {
    Roll { roll: Option<u8>, conversion: Option<bool>, play: Play },
    Resigns,
    Wins,
}

impl Turn {
    fn is_roll(&self) -> bool {
        matches!(self.deed, Deed::Roll { .. })
    }
}

pub fn rolls(turns: Vec<Turn>) -> Rolls {
    let roll = |turn: Turn| match turn.deed {
        Deed::Roll { roll, .. } => Some((turn.name, roll?)),
        _ => None,
    };
    turns.into_iter().filter_map(roll).collect()
}

/// What all the spellings of one name have in common.
pub fn folded(name: &str) -> String {
    String::from_iter(name.nfkc()).to_lowercase()
}

/// The first spelling of each name.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    pub fn first(&mut self, name: String) -> String {
        self.0.entry(folded(&name)).or_insert(name).clone()
    }
}

/// The name of the player on `side`, of two `sides` whose `names` may be missing or the same.
pub fn name_of(side: usize, sides: [&str; 2], names: &[String; 2]) -> String {
    match &names[side] {
        name if name.is_empty() && folded(&names[1 - side]) == folded(sides[side]) => {
            "the opponent".to_owned()
        }
        name if name.is_empty() => sides[side].to_owned(),
        name if folded(name) == folded(&names[1 - side]) => format!("{name} ({})", sides[side]),
        name => name.clone(),
    }
}

/// Gives seats to the players in the order in which they come. `firsts` are their first turns.
fn seat_of(firsts: &mut Vec<Turn>, turn: &Turn) -> Result<Seat> {
    let name = folded(&turn.name);
    let known = firsts.iter().position(|first| folded(&first.name) == name);
    if let (None, [first, second]) = (known, &firsts[..]) {
        return Err(Error::input(format!(
            "`{}` is a third player, after `{}` (line {}) and `{}` (line {})",
            turn.name, first.name, first.line, second.name, second.line
        ))
        .with_fix(
            "spell each name in one way, put a # before a title or a comment, and write a line \
             such as `game 2` after a game that is unfinished",
        ));
    }
    let seat = Seat::BOTH[known.unwrap_or(firsts.len())];
    firsts.extend(known.is_none().then(|| turn.clone()));
    Ok(seat)
}

/// Plays the game at the start of `turns`, and takes its turns away.
fn one_game<G: Objector>(game: &G, record: Record, turns: &mut &[Turn]) -> Result<Checked> {
    let (title, mut firsts) = (record.title(), Vec::new());
    let mut referee = Referee::new(game, record)?;
    while let [turn, rest @ ..] = *turns
        && !(turn.is_roll() && referee.is_over())
        && referee.record.winner.is_none()
    {
        *turns = rest;
        let place = format!("line {}", turn.line);
        let player = seat_of(&mut firsts, turn).map_err(at(&title, &place))?;
        referee.record.names[player as usize].clone_from(&firsts[player as usize].name);
        match turn.deed {
            Deed::Roll { roll, conversion, play } => {
                let is_last = !rest.first().is_some_and(Turn::is_roll);
                referee.play(Entry { place, player, roll, conversion, play }, is_last)?;
            }
            Deed::Wins => referee.record.winner = Some(player),
            Deed::Resigns if referee.record.resigned.is_none() => {
                referee.record.resigned = Some(player)
            }
            Deed::Resigns => {
                let error = Error::input("a player has already resigned").with_fix("end it there");
                return Err(at(&title, &place)(error));
            }
        }
    }
    if referee.record.entries.is_empty() { Err(no_rolls(&title)) } else { referee.finish() }
}

impl Reader<'_> {
    /// Adds the games of `turns`. The first of them starts from `position`.
    pub(super) fn play(
        &mut self,
        rules: &Rules,
        mut position: Option<String>,
        turns: &[Turn],
    ) -> Result<()> {
        let mut rest = turns;
        while !rest.is_empty() {
            let record = Record {
                position: position.take(),
                ..Record::new(self.source, self.games.len() + 1, rules.clone())
            };
            self.add(with_game!(rules, game => one_game(game, record, &mut rest))?)?;
        }
        Ok(())
    }
}
