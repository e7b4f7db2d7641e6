//! A net's view of one position, which follows moves by adding and subtracting a few rows.

use std::hint::select_unpredictable;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::inputs::{Change, Learnable, Shift};
use super::logistic::{SURE, logit_of, value_of};
use super::net::{Net, Shape};
use super::vector::Row;
use crate::evaluate::{Value, value_at_end};
use crate::game::{Action, Node, Seat};

/// Stands for the output of a move that ends the game with the best possible result.
pub const WON: i32 = i32::MAX;

pub struct View<'a, S, G> {
    simd: S,
    game: &'a G,
    net: &'a Net,
    /// For each block, the hidden units if either seat is to roll.
    units: &'a mut [[Row; 2]],
    borne_off: [u8; 2],
}

/// The value of an output, or of [`WON`].
#[inline(always)]
pub fn value_of_move(logit: i32) -> Value {
    if logit == WON { SURE } else { value_of(logit) }
}

/// `units` after a move, for a viewer who is the mover, or else `mover_waits`.
#[inline(always)]
fn changed<S: Simd>(simd: S, units: &Row, rows: &[Row], change: &Change, mover_waits: bool) -> Row {
    #[inline(always)]
    fn shifted<S: Simd>(simd: S, units: &Row, rows: &[Row], shift: Shift, waits: bool) -> Row {
        let lifted = units.minus(simd, &rows[Shape::input_row(shift.from, waits)]);
        lifted.plus(simd, &rows[Shape::input_row(shift.to, waits)])
    }
    let units = shifted(simd, units, rows, change.own, mover_waits);
    match change.victim {
        Some(victim) => shifted(simd, &units, rows, victim, !mover_waits),
        None => units,
    }
}

impl<'a, S: Simd, G: Learnable> View<'a, S, G> {
    /// `units` is the view's room to work in, with an item for each block.
    #[inline(always)]
    pub fn new(
        simd: S,
        game: &'a G,
        net: &'a Net,
        units: &'a mut [[Row; 2]],
        state: &G::State,
    ) -> Self {
        let mut borne_off = [0; 2];
        for (rows, units) in net.blocks.iter().zip(&mut *units) {
            let [mut for_a, mut for_b] = [Row::ZERO; 2];
            for seat in Seat::BOTH {
                borne_off[seat as usize] = 0;
                game.each_input(
                    state,
                    seat,
                    #[inline(always)]
                    |input, step| {
                        for_a = for_a.plus(simd, &rows[Shape::input_row(input, seat != Seat::A)]);
                        for_b = for_b.plus(simd, &rows[Shape::input_row(input, seat != Seat::B)]);
                        borne_off[seat as usize] += u8::from(step == game.off_step());
                    },
                );
            }
            *units = [for_a, for_b];
        }
        Self { simd, game, net, units, borne_off }
    }

    /// Makes a move of `mover`.
    #[inline(always)]
    pub fn follow(&mut self, mover: Seat, change: &Change) {
        self.borne_off[mover as usize] += u8::from(change.bears_off);
        for (rows, units) in self.net.blocks.iter().zip(&mut *self.units) {
            for (viewer, waits) in [(mover, false), (mover.other(), true)] {
                let units = &mut units[viewer as usize];
                *units = changed(self.simd, units, rows, change, waits);
            }
        }
    }

    /// Each block's hidden units if `roller` is to roll.
    #[inline(always)]
    pub fn units(&self, roller: Seat) -> impl Iterator<Item = Row> {
        self.units.iter().map(move |units| units[roller as usize])
    }

    #[inline(always)]
    pub fn output_row(&self, roller: Seat) -> usize {
        let [own, other] = [roller, roller.other()].map(|seat| self.borne_off[seat as usize]);
        self.net.shape.output_row(own, other)
    }

    /// The value to `roller` of being about to roll here.
    #[inline(always)]
    pub fn before_roll(&self, roller: Seat) -> Value {
        let (output, mut terms) = (self.output_row(roller), i32x8::splat(self.simd, 0));
        for (rows, units) in self.net.blocks.iter().zip(&*self.units) {
            terms += units[roller as usize].weigh_squares(self.simd, &rows[output]);
        }
        value_of(terms.reduce_sum())
    }

    /// The output that stands for the returns of a move that ends the game.
    #[cold]
    fn logit_at_end(&self, state: &G::State, action: Action) -> i32 {
        let end = self.game.after_action(state, action);
        match value_at_end(self.game, self.net.objective, &end, SURE) {
            SURE => WON,
            value => logit_of(value),
        }
    }

    /// The output after any other move, for the player who makes it.
    #[inline(always)]
    fn logit_after(&self, mover: Seat, change: &Change) -> i32 {
        let own = self.borne_off[mover as usize] + u8::from(change.bears_off);
        let (other, waits) = (self.borne_off[mover.other() as usize], !change.rolls_again);
        let (of_roller, of_waiter) = select_unpredictable(waits, (other, own), (own, other));
        let output = self.net.shape.output_row(of_roller, of_waiter);
        let mut terms = i32x8::splat(self.simd, 0);
        for (rows, units) in self.net.blocks.iter().zip(&*self.units) {
            let units = &units[mover as usize ^ usize::from(waits)];
            terms += changed(self.simd, units, rows, change, waits)
                .weigh_squares(self.simd, &rows[output]);
        }
        let logit = terms.reduce_sum();
        select_unpredictable(waits, logit.wrapping_neg(), logit)
    }

    /// The mover's best move after a throw, if there is one, and any action that moves no piece.
    ///
    /// Moves are compared by output, which still tells them apart when a game is all but decided.
    /// A tie goes to the highest index.
    #[inline(always)]
    fn best_move(&self, state: &G::State) -> ((Value, Action), Option<Action>) {
        let (mover, mut best, mut gamble) = (self.game.mover(state), i64::MIN, None);
        for action in self.game.actions(state) {
            match self.game.change(state, action) {
                Some(change) => {
                    let logit = match change.wins {
                        true => self.logit_at_end(state, action),
                        false => self.logit_after(mover, &change),
                    };
                    best = best.max(i64::from(logit) << 8 | i64::from(action.0));
                }
                None => gamble = Some(action),
            }
        }
        let value = if best == i64::MIN { -SURE } else { value_of_move((best >> 8) as i32) };
        ((value, Action(best as u8)), gamble)
    }

    /// The value to `thrower` of a state without a decision, in which no piece has moved.
    #[inline(always)]
    fn after_lost_throw(&self, thrower: Seat, state: &G::State) -> Value {
        let roller = self.game.mover(state);
        let value = self.before_roll(roller);
        if roller == thrower { value } else { -value }
    }

    /// The value to the mover of an action that throws another die, which allows only moves.
    #[inline(always)]
    fn gamble_value(&self, state: &G::State, action: Action) -> Value {
        let (game, mover) = (self.game, self.game.mover(state));
        let waiting = game.after_action(state, action);
        let Node::Chance(die) = game.node(&waiting) else { unreachable!("a die follows") };
        let (dice, mut sum) = (&game.dice()[die], 0);
        for outcome in dice.outcomes() {
            let after = game.after_throw(&waiting, outcome.value);
            sum += Value::from(outcome.weight)
                * match game.node(&after) {
                    Node::Decision => self.best_move(&after).0.0,
                    _ => self.after_lost_throw(mover, &after),
                };
        }
        sum / Value::from(dice.total_weight())
    }

    /// The best action of a decision in this position, and its value to the mover.
    #[inline(always)]
    pub fn best_action(&self, state: &G::State) -> (Value, Action) {
        let (best, gamble) = self.best_move(state);
        match gamble {
            Some(action) if G::CONVERTS => {
                let value = self.gamble_value(state, action);
                select_unpredictable(value >= best.0, (value, action), best)
            }
            _ => best,
        }
    }

    /// The value to `thrower` of the state that a throw in this position led to, with the best
    /// action if there is a decision.
    #[inline(always)]
    pub fn after_throw(&self, thrower: Seat, state: &G::State) -> (Value, Action) {
        match self.game.node(state) {
            Node::Decision => self.best_action(state),
            _ => (self.after_lost_throw(thrower, state), Action(0)),
        }
    }
}
