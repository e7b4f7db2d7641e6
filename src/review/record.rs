//! What a file says happened, whatever its format. Nothing here is known to be legal.

use crate::game::Seat;
use crate::rules::Rules;
use crate::rules::route::Route;

/// A recorded game. The player who starts has seat A.
#[derive(Clone, Debug)]
pub struct Record {
    /// The file's name.
    pub source: String,
    /// Its place among the games of that file, from 1.
    pub number: usize,
    pub rules: Rules,
    pub names: [String; 2],
    /// Where the pieces stood at first, if not as usual.
    pub position: Option<String>,
    pub entries: Vec<Entry>,
    /// Who the file says won by playing to the end.
    pub winner: Option<Seat>,
    /// Who resigned, or left the game to the other player.
    pub resigned: Option<Seat>,
}

/// What messages call a game of a file.
pub fn title(source: &str, number: usize) -> String {
    if number == 1 { source.to_owned() } else { format!("{source}, game {number}") }
}

/// A move as a record writes it: `3-5`, `14-off` or `Raven 0-6`.
pub fn move_text(route: &Route, bird: Option<&str>, from: u8, to: u8, link: &str) -> String {
    let to = if to == route.off() { "off".to_owned() } else { to.to_string() };
    format!("{}{from}{link}{to}", bird.map_or(String::new(), |bird| format!("{bird} ")))
}

impl Record {
    /// A game of which nothing has been read yet.
    pub fn new(source: &str, number: usize, rules: Rules) -> Self {
        Self {
            source: source.to_owned(),
            number,
            rules,
            names: ["the starter", "the opponent"].map(String::from),
            position: None,
            entries: Vec::new(),
            winner: None,
            resigned: None,
        }
    }

    pub fn title(&self) -> String {
        title(&self.source, self.number)
    }
}

/// One roll, and what was done with it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands in the file, for messages.
    pub place: String,
    pub player: Seat,
    /// `None` if the file leaves it out. The referee fills in that of a move.
    pub roll: Option<u8>,
    /// What the yes/no die showed, if it was thrown.
    pub conversion: Option<bool>,
    pub play: Play,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    Move(Shift),
    /// The file says that no piece moved.
    Pass,
    /// The file gives no move: none was legal, or the game stops here.
    Unstated,
}

/// A piece's move, in steps along its owner's route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shift {
    pub from: u8,
    pub to: u8,
    /// These two are checked if the file states them.
    pub bird: Option<usize>,
    pub captures: Option<bool>,
}
