//! Where the pieces of a race game stand, and the notation for it: `0,0,8/5,13`.

use std::fmt;

use crate::error::{Error, Result};
use crate::options::value;
use crate::rules::race::Race;
use crate::rules::steps::Steps;

/// One player's pieces that are still in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// Without padding, copies of a position stay in registers.
#[repr(C, packed)]
pub struct Side {
    /// The steps on which pieces stand, counted along their owner's route from 1.
    pub board: Steps,
    pub hand: u8,
}

impl Side {
    /// The steps that a piece can start from, with step 0 for the hand.
    #[inline]
    pub fn sources(self) -> Steps {
        self.board | Steps::HAND.when(self.hand > 0)
    }

    /// The number of pieces not yet borne off.
    #[inline(always)]
    pub fn in_play(self) -> u8 {
        self.board.len() + self.hand
    }

    #[inline]
    pub fn steps(self) -> impl Iterator<Item = u8> {
        std::iter::repeat_n(0, self.hand.into()).chain(self.board.iter())
    }

    fn parse(race: &Race, text: &str, whose: &str) -> Result<Self> {
        let steps = value::list(text, |step| value::whole(step, 0..=race.route.steps()))
            .map_err(|error| error.about(format_args!("a step of the {whose}")))?;
        if steps.is_empty() {
            return Err(Error::input(format!(
                "the {whose} has no piece left, so the game is over"
            ))
            .with_fix("give each side at least one piece; 0 is the hand"));
        }
        if steps.len() > race.keys.pieces.into() {
            return Err(Error::input(format!(
                "the {whose} has {} pieces, but these rules give each player {}",
                steps.len(),
                race.keys.pieces
            ))
            .with_fix("take some off, or raise `pieces`"));
        }
        let mut side = Self::default();
        for step in steps {
            if step == 0 {
                side.hand += 1;
            } else if !side.board.overlaps(race.route.own_steps(step)) {
                side.board = side.board.with(Steps::only(step));
            } else {
                return Err(crowded(race, step, &format!("two pieces of the {whose}")));
            }
        }
        Ok(side)
    }
}

fn crowded(race: &Race, step: u8, who: &str) -> Error {
    let square = race.route.square(step);
    Error::input(format!("{who} stand on the square {square} (step {step})"))
        .with_fix("a square holds one piece; move one of them")
}

/// Both players' pieces, as the one to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub mine: Side,
    pub theirs: Side,
}

impl Position {
    pub fn start(race: &Race) -> Self {
        let side = Side { board: Steps::NONE, hand: race.keys.pieces };
        Self { mine: side, theirs: side }
    }

    /// The same pieces with the other player to move.
    #[inline]
    pub fn passed(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }

    /// Reads an unfinished position, and refuses one that the rules do not allow.
    pub fn parse(race: &Race, text: &str) -> Result<Self> {
        let [mine, theirs] = text.split('/').collect::<Vec<_>>()[..] else {
            return Err(Error::input(format!("the position `{text}` does not have two sides"))
                .with_fix("list the mover's steps, a slash, then the opponent's: 0,0,8/5,13"));
        };
        let (mine, theirs) =
            (Side::parse(race, mine, "mover")?, Side::parse(race, theirs, "opponent")?);
        match (mine.board & race.route.held_by_opponent(theirs.board)).first() {
            Some(step) => Err(crowded(race, step, "pieces of both players")),
            None => Ok(Self { mine, theirs }),
        }
    }
}

pub(super) fn write_steps(steps: impl Iterator<Item = u8>) -> String {
    value::join_with(",", steps)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", write_steps(self.mine.steps()), write_steps(self.theirs.steps()))
    }
}
