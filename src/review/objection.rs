//! Which rule an illegal move breaks. The game itself decides what is legal.

use super::record::Shift;
use crate::game::Game;
use crate::game::race::RaceState;
use crate::game::tablet::TabletState;
use crate::options::value::join_with;
use crate::rules::RuleSet;
use crate::rules::race::Race;
use crate::rules::tablet::{EntryOrder, Tablet};

pub trait Objector: Game {
    /// Why the player who is about to roll in `state` may not make this move with `throw`.
    fn objection(&self, state: &Self::State, throw: u8, shift: Shift) -> String;
}

fn place(game: &impl Game, step: u8) -> String {
    if step >= game.off_step() { "off the board".to_owned() } else { format!("to step {step}") }
}

fn wrong_end(game: &impl Game, throw: u8, end: u8) -> String {
    format!("a {throw} takes it {}", place(game, end))
}

fn overshoots(game: &impl Game, from: u8, throw: u8) -> String {
    format!("bearing off needs an exact {}, not a {throw}", game.off_step() - from)
}

fn own_in_the_way(step: u8, room: u8, piece: &str) -> String {
    match room {
        1 => format!("a {piece} may not land on its own side's, and one stands on step {step}"),
        _ => {
            format!("step {step} already holds {room} of the player's {piece}s, which is the limit")
        }
    }
}

impl Objector for Race {
    fn objection(&self, state: &RaceState, throw: u8, Shift { from, to, .. }: Shift) -> String {
        let (mine, theirs) = (state.position.mine, state.position.theirs);
        if !mine.sources().contains(from) {
            return match from {
                0 => "no piece is left in the hand".to_owned(),
                _ => format!("the player has no piece on step {from}"),
            };
        }
        let entry_rolls = self.keys.enter_on.as_ref().filter(|_| from == 0);
        if let Some(rolls) = entry_rolls.filter(|rolls| !rolls.contains(&throw)) {
            return format!("a piece enters only on a roll of {}", join_with(" or ", rolls));
        }
        let (aim, end) = (self.aim(from, throw), self.destination(theirs, from, throw));
        let own = self.route.own_steps(end);
        if to != end && aim != end {
            format!("step {aim} is protected, so the piece hops {}", place(self, end))
        } else if to != end {
            wrong_end(self, throw, end)
        } else if !self.reach(throw).fits.contains(from) {
            overshoots(self, from, throw)
        } else if let Some(step) = self.barrier(mine, from, end) {
            format!("a piece may not pass its own side's, and one stands on step {step}")
        } else if mine.count_among(own) - u8::from(own.contains(from)) >= self.room_on(end) {
            own_in_the_way(end, self.room_on(end), "piece")
        } else if !self.sanctuaries.contains(end) {
            format!("the opponent's stack on step {end} cannot be captured")
        } else {
            let square = if self.route.is_rosette(end) { "rosette" } else { "safe square" };
            format!("the opponent's piece on the {square} at step {end} cannot be captured")
        }
    }
}

impl Objector for Tablet {
    fn objection(&self, state: &TabletState, throw: u8, shift: Shift) -> String {
        let (Shift { from, to, .. }, birds, mover) = (shift, self.birds(), self.mover(state));
        let steps = self.pieces(state, mover);
        let meant = match from {
            0 => birds.iter().position(|bird| bird.entry_throw == throw),
            _ => steps.iter().position(|&step| step == from && step != self.off_step()),
        };
        let Some(index) = shift.bird.or(meant) else {
            return match from {
                0 => format!("no bird enters on a {throw}"),
                _ => format!("the player has no bird on step {from}"),
            };
        };
        let (bird, room) = (birds[index], 1 + u8::from(self.keys.sharing));
        let end = if from == 0 { bird.entry_step } else { from + throw };
        let is_shared = self.route.shared.contains(end);
        let opposing = usize::from(is_shared) * self.pieces_on(state, mover.other(), end);
        match steps[index] {
            step if step == self.off_step() => format!("the {} is already off", bird.name),
            0 if from != 0 => format!("the {} is waiting to enter", bird.name),
            step if step != from => format!("the {} is on step {step}", bird.name),
            0 if throw != bird.entry_throw => {
                format!("the {} enters only on a {}", bird.name, bird.entry_throw)
            }
            _ if to != end.min(self.off_step()) => wrong_end(self, throw, end),
            _ if end > self.off_step() => overshoots(self, from, throw),
            _ if self.pieces_on(state, mover, end) >= room.into() => {
                own_in_the_way(end, room, "bird")
            }
            _ if opposing > 1 => format!("the opponent's pair on step {end} cannot be knocked off"),
            _ if opposing == 1 && self.route.is_rosette(end) => {
                format!("the opponent's bird on the rosette at step {end} cannot be knocked off")
            }
            _ if self.keys.entry_order == EntryOrder::Always => {
                format!("birds enter in order, and one before the {} is waiting", bird.name)
            }
            _ => format!("birds enter in order, and one before the {} has not entered", bird.name),
        }
    }
}
