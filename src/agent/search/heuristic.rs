//! The evaluator of hand-made weights, which judges a position where a search stops looking.
//!
//! Only `+`, `-`, `*`, `/` and the square root are used, which round alike on every platform.

use super::weights::Weights;
use crate::evaluate::{Evaluator, Value};
use crate::game::Objective;
use crate::game::{Game, Seat};
use crate::rules::steps::Steps;

/// The value of a win.
pub const SURE: Value = 1 << 24;

/// The lead, in steps, at which a race is taken to be 85% won.
const CLEAR_LEAD: f32 = 30.0;

pub struct Heuristic {
    /// What a piece is worth beyond one borne off, by the step of the opponent's last piece and
    /// then by its own.
    piece: Vec<[f32; 64]>,
    threat: f32,
    tempo: f32,
    /// When playing for counters, the largest lead.
    counters: Option<f32>,
}

impl Heuristic {
    pub fn new<G: Game>(game: &G, objective: Objective, weights: Weights) -> Self {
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
        Self {
            piece: (0..=off).map(row).collect(),
            threat: threat as f32,
            tempo: tempo as f32,
            counters: (objective == Objective::Counters).then(|| game.most_lead() as f32),
        }
    }

    /// The mover's value, given the `lead` of an unfinished game.
    #[inline]
    fn judge<G: Game>(&self, game: &G, state: &G::State, lead: Option<f32>) -> Value {
        let share = match self.counters {
            // An S-curve, so that a player who is ahead plays safe and one behind takes chances.
            None => lead.map_or(1.0, |lead| lead / (lead * lead + CLEAR_LEAD * CLEAR_LEAD).sqrt()),
            Some(all) => {
                let so_far = game.returns(Objective::Counters, state, game.mover(state));
                (so_far as f32 + lead.unwrap_or(0.0)) / all
            }
        };
        // Nothing short of the end is as good as a win.
        let most = SURE - Value::from(lead.is_some());
        ((share * SURE as f32) as Value).clamp(-most, most)
    }

    /// How far the mover is ahead, in the unit of the weights.
    #[inline(always)]
    pub(super) fn lead<G: Game>(&self, game: &G, state: &G::State) -> f32 {
        let (mover, waiter) = (game.mover(state), game.mover(state).other());
        let mut threats = 0.0;
        game.pieces_among(
            state,
            waiter,
            game.route().shared,
            #[inline(always)]
            |step| {
                threats += f32::from(step) * game.hit_chance(state, waiter, step) as f32;
            },
        );
        let pieces = self.pieces_value(game, state, mover) - self.pieces_value(game, state, waiter);
        pieces + self.threat * threats + self.tempo
    }

    #[inline(always)]
    fn pieces_value<G: Game>(&self, game: &G, state: &G::State, seat: Seat) -> f32 {
        let (row, mut sum) = (&self.piece[usize::from(game.rearmost(state, seat.other()))], 0.0);
        let in_hand =
            game.pieces_among(state, seat, Steps::ALL, |step| sum += row[usize::from(step) % 64]);
        f32::from(in_hand) * row[0] + sum
    }
}

impl<G: Game> Evaluator<G> for Heuristic {
    fn objective(&self) -> Objective {
        self.counters.map_or(Objective::Race, |_| Objective::Counters)
    }

    #[inline(always)]
    fn sure(&self) -> Value {
        SURE
    }

    #[inline]
    fn before_roll(&self, game: &G, state: &G::State) -> Value {
        self.judge(game, state, Some(self.lead(game, state)))
    }

    fn at_end(&self, game: &G, state: &G::State) -> Value {
        self.judge(game, state, None)
    }
}

/// The terms of a piece on `step` while the opponent's last is on `last`, in the weights' order.
fn terms<G: Game>(game: &G, last: u8, step: u8) -> [f64; 8] {
    let (route, off) = (game.route(), game.off_step());
    let chance_to = |lands: &dyn Fn(u8) -> bool| -> f64 {
        let moving = game.dice()[0].outcomes().iter().filter(|roll| roll.value > 0 && step < off);
        moving.filter(|roll| lands(step + roll.value)).map(|roll| roll.chance).sum()
    };
    let is_contested =
        |step| !(route.opposing_steps(step) - Steps::below(last) - Steps::only(last)).is_empty();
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
