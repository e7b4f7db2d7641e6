//! Where the pieces of a race game stand, and the notation for it: `0,0,8/5,13`.

use std::fmt;

use super::notation::{SIDES, crowded, read_sides, read_step, write_sides};
pub use super::side::Side;
use crate::error::{Error, Result};
use crate::rules::race::Race;
use crate::rules::steps::Steps;

/// Both players' pieces, as the one to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub mine: Side,
    pub theirs: Side,
}

impl Position {
    pub fn start(race: &Race) -> Self {
        let side = Side::new(Steps::NONE, race.keys.pieces);
        Self { mine: side, theirs: side }
    }

    /// The same pieces with the other player to move.
    #[inline]
    pub fn passed(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }

    /// Reads an unfinished position, and refuses one that the rules do not allow.
    pub fn parse(race: &Race, text: &str) -> Result<Self> {
        let [mine, theirs] = read_sides(
            text,
            |word| read_step(word, &race.route, race.route.steps()),
            "0,0,8/5,13",
        )?;
        Self::of_steps(race, [&mine, &theirs])
    }

    /// Like [`Self::parse`], from each side's steps. Pieces that are off may be listed or not.
    pub fn of_steps(race: &Race, [mine, theirs]: [&[u8]; 2]) -> Result<Self> {
        let (mine, theirs) = (side(race, mine, SIDES[0])?, side(race, theirs, SIDES[1])?);
        match (mine.board & race.route.held_by_opponent(theirs.board)).first() {
            Some(step) => {
                Err(crowded(&race.route, step, "pieces of both players", "move one of them"))
            }
            None => Ok(Self { mine, theirs }),
        }
    }

    /// A much faster [`Self::of_steps`], or `None` if pieces share a square or anything is wrong.
    #[inline(always)]
    pub fn of_lone_pieces(race: &Race, [mine, theirs]: [&[u8]; 2]) -> Option<Self> {
        let (mine, theirs) = (lone_side(race, mine)?, lone_side(race, theirs)?);
        let meet = mine.board.overlaps(race.route.held_by_opponent(theirs.board));
        (!meet).then_some(Self { mine, theirs })
    }
}

#[inline(always)]
fn lone_side(race: &Race, steps: &[u8]) -> Option<Side> {
    let (mut held, mut hand, mut in_play) = (Steps::NONE, 0_u8, 0);
    for &step in steps {
        held |= Steps::only(step.min(race.route.off()));
        hand = hand.wrapping_add((step == 0).into());
        in_play += usize::from(step < race.route.off());
    }
    let board = held & race.route.on_board();
    let is_allowed = in_play > race.left_at_win.into() && in_play <= race.keys.pieces.into();
    let are_lone = usize::from(board.len()) + usize::from(hand) == in_play
        && race.route.held_by_own(board) == board;
    (is_allowed && are_lone).then_some(Side::new(board, hand))
}

fn side(race: &Race, steps: &[u8], whose: &str) -> Result<Side> {
    let (pieces, least) = (race.keys.pieces, race.left_at_win + 1);
    let steps = steps.iter().copied().filter(|&step| step < race.route.off());
    let in_play = steps.clone().count();
    if in_play < least.into() {
        let (cause, fix) = match least {
            1 => ("has no piece left".to_owned(), "one piece".to_owned()),
            _ => (
                format!("has borne off {} pieces", usize::from(pieces) - in_play),
                format!("{least} pieces"),
            ),
        };
        return Err(Error::input(format!("the {whose} {cause}, so the game is over"))
            .with_fix(format!("give each side at least {fix}; 0 is the hand")));
    }
    if in_play > pieces.into() {
        return Err(Error::input(format!(
            "the {whose} has {} pieces, but these rules give each player {pieces}",
            in_play
        ))
        .with_fix("take some off, or raise `pieces`"));
    }
    let side: Side = steps.collect();
    let count = |step| side.count_among(race.route.own_steps(step));
    let Some(step) = side.board.iter().find(|&step| count(step) > race.room_on(step)) else {
        return Ok(side);
    };
    let fix = format!("under these rules it holds {}; move the rest", race.room_on(step));
    let count = if count(step) == 2 { "two".to_owned() } else { count(step).to_string() };
    Err(crowded(&race.route, step, &format!("{count} pieces of the {whose}"), &fix))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_sides([self.mine.steps(), self.theirs.steps()]))
    }
}
