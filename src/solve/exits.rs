//! The moves that leave a block. They are the same in every sweep, so the rules are asked once.

use super::index::{Index, Layer};
use crate::game::position::{Position, Side};
use crate::game::race::RaceState;
use crate::game::{Action, Game, Seat};
use crate::rules::dice::Outcome;
use crate::rules::race::Race;
use crate::rules::steps::Steps;

/// What follows a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    TurnPasses,
    RollsAgain,
    /// The turn passes, in a layer that is solved.
    BorneOff,
    Won,
}

/// One piece moved by one roll, in each of a block's positions that allow it.
#[derive(Clone, Copy)]
pub struct Exit {
    /// Where the block that it leads to starts, its size, and the length of a row there.
    pub start: u32,
    pub size: u16,
    pub width: u8,
    /// An index into [`rolls`].
    pub roll: u8,
    pub from: u8,
    pub then: Then,
}

/// The rolls that can move a piece.
pub fn rolls(race: &Race) -> &[Outcome] {
    let all = race.keys.dice.outcomes();
    &all[all.partition_point(|outcome| outcome.value == 0)..]
}

/// Where a layer starts among the bounds being worked on, which are `first` and then its twin.
pub fn offset(index: &Index, first: Layer, layer: Layer) -> usize {
    if layer == first.twin() && layer != first { index.census.positions(first) as usize } else { 0 }
}

/// Adds the mover's exits from `block`, whose lanes are empty, in the layer `first` or its twin.
pub fn find(race: &Race, index: &Index, first: Layer, block: Position, exits: &mut Vec<Exit>) {
    let (lanes, Side { board, hand: spare, .. }) = (&index.census.lanes, block.mine);
    for from in (board | (lanes.steps | Steps::HAND).when(spare > 0)).iter() {
        // With only the moving piece on the lanes, the answer holds wherever its way is free.
        let mine =
            Side::new((board | Steps::only(from)) - Steps::HAND, spare - u8::from(lanes.has(from)));
        let before = RaceState::before_roll(Position { mine, ..block }, Seat::A);
        for (roll, outcome) in (0..).zip(rolls(race)) {
            let to = (from + outcome.value).min(race.route.off());
            let rolled = race.after_throw(&before, outcome.value);
            let stays = lanes.has(to) && !board.contains(from);
            if stays || !race.actions(&rolled).contains(Action(from)) {
                continue;
            }
            let after = race.after_action(&rolled, Action(from));
            let then = match (to == race.route.off(), after.mover == Seat::A) {
                (false, false) => Then::TurnPasses,
                (false, true) => Then::RollsAgain,
                (true, false) => Then::BorneOff,
                (true, true) => Then::Won,
            };
            let next = index.block(&after.position);
            let start = (offset(index, first, next.layer) + next.start) as u32;
            let size = (next.height * next.width) as u16;
            exits.push(Exit { start, size, width: next.width as u8, roll, from, then });
        }
    }
}
