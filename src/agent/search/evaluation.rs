//! What a position is worth where a search stops looking.
//!
//! Only `+`, `-`, `*`, `/` and the square root are used, which round alike on every platform.

use std::any::Any;

use super::weights::Weights;
use crate::agent::Objective;
use crate::game::position::{Position, Side};
use crate::game::race::RaceState;
use crate::game::{Game, Node, Seat};
use crate::rules::Rules;
use crate::rules::route::steps_in;

/// The worth of a position, from `-BEST` to `BEST`. It is whole so that pruning is exact.
pub type Worth = i64;
pub const BEST: Worth = 1 << 24;

/// The lead, in steps, at which a race is taken to be 85% won.
const CLEAR_LEAD: f32 = 30.0;

pub struct Evaluation {
    /// What a piece is worth beyond one borne off, by the step of the opponent's last piece and
    /// then by its own.
    piece: Vec<[f32; 64]>,
    threat: f32,
    tempo: f32,
    /// When playing for counters, how many there are in the game.
    counters: Option<f32>,
}

impl Evaluation {
    pub fn new<G: Game>(game: &G, rules: &Rules, objective: Objective, weights: Weights) -> Self {
        let [of_a_piece @ .., threat, tempo] = weights.0;
        let piece = |last, step| -> f64 {
            of_a_piece.iter().zip(terms(game, last, step)).map(|(weight, x)| weight * x).sum()
        };
        let off = game.off_step();
        let row = |last| {
            let (mut row, borne_off) = ([0.0; 64], piece(last, off));
            (0..off).for_each(|s| row[usize::from(s)] = (piece(last, s) - borne_off) as f32);
            row
        };
        let counters = match (objective, rules) {
            (Objective::Counters, Rules::Tablet(tablet)) => Some(2 * tablet.counters.max(1)),
            _ => None,
        };
        Self {
            piece: (0..=off).map(row).collect(),
            threat: threat as f32,
            tempo: tempo as f32,
            counters: counters.map(f32::from),
        }
    }

    /// The worth to `seat` of a state before a roll, or at the end.
    #[inline]
    pub fn worth<G: Game>(&self, game: &G, state: &G::State, seat: Seat) -> Worth {
        let mover = game.mover(state);
        let lead = (!matches!(game.node(state), Node::End(_))).then(|| self.lead(game, state));
        let share = match self.counters {
            // An S-curve, so that a player who is ahead plays safe and one behind takes chances.
            None => lead.map_or(1.0, |lead| lead / (lead * lead + CLEAR_LEAD * CLEAR_LEAD).sqrt()),
            Some(all) => {
                let purse = |seat| f32::from(game.counters(state, seat));
                (purse(mover) - purse(mover.other()) + lead.unwrap_or(0.0)) / all
            }
        };
        // Nothing short of the end is as good as a win.
        let most = BEST - Worth::from(lead.is_some());
        let worth = ((share * BEST as f32) as Worth).clamp(-most, most);
        if mover == seat { worth } else { -worth }
    }

    /// How far the mover is ahead, in the unit of the weights.
    #[inline]
    pub(super) fn lead<G: Game>(&self, game: &G, state: &G::State) -> f32 {
        let waiting = game.mover(state).other();
        let threat = |step| f32::from(step) * game.hit_chance(state, waiting, step) as f32;
        // The type is known at compile time. A race's bit sets are read faster than lists of steps.
        let (pieces, threats): (f32, f32) = match (state as &dyn Any).downcast_ref::<RaceState>() {
            Some(&RaceState { position: Position { mine, theirs }, .. }) => {
                let side = |own: Side, opposing: Side| {
                    let row = &self.piece[opposing.sources().trailing_zeros() as usize];
                    f32::from(own.hand) * row[0] + total(row, steps_in(own.board))
                };
                let in_reach = steps_in(theirs.board & game.route().shared);
                (side(mine, theirs) - side(theirs, mine), in_reach.map(threat).sum())
            }
            None => {
                let [mine, theirs] = [waiting.other(), waiting].map(|s| game.pieces(state, s));
                let side = |own: &[u8], opposing: &[u8]| {
                    let last = opposing.iter().copied().min().unwrap_or(0);
                    total(&self.piece[usize::from(last)], own.iter().copied())
                };
                let threats = theirs.iter().copied().map(threat).sum();
                (side(&mine, &theirs) - side(&theirs, &mine), threats)
            }
        };
        pieces + self.threat * threats + self.tempo
    }
}

#[inline]
fn total(row: &[f32; 64], steps: impl Iterator<Item = u8>) -> f32 {
    steps.map(|step| row[usize::from(step) % 64]).sum()
}

/// The terms of a piece on `step` while the opponent's last is on `last`, in the weights' order.
fn terms<G: Game>(game: &G, last: u8, step: u8) -> [f64; 8] {
    let (route, off) = (game.route(), game.off_step());
    let chance_to = |lands: &dyn Fn(u8) -> bool| -> f64 {
        let moving = game.dice()[0].outcomes().iter().filter(|roll| roll.value > 0 && step < off);
        moving.filter(|roll| lands(step + roll.value)).map(|roll| roll.chance).sum()
    };
    let is_contested = |step| route.opposing_steps(step) >> last > 1;
    let is_haven = is_contested(step) && game.is_safe(step);
    [
        step.into(),
        (step > 0).into(),
        (step == off).into(),
        (step..off).all(|ahead| game.is_safe(ahead) || !is_contested(ahead)).into(),
        is_haven.into(),
        (is_haven && route.middle_rosette() == Some(step)).into(),
        chance_to(&|to| to < off && route.is_rosette(to)),
        chance_to(&|to| to > off),
    ]
}
