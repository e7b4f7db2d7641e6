//! A net's view of one position, which follows moves by adding and subtracting a few rows.
//!
//! For counters, its values leave out the lead that the position has already.

use std::hint::select_unpredictable;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::counters::Counters;
use super::inputs::{Change, Learnable, Shift};
use super::logistic::{LOGIT_BITS, SURE, value_of};
use super::net::{Net, Shape};
use super::vector::Row;
use crate::evaluate::Value;
use crate::game::{Action, Node, Seat};

/// Stands for the output of a move that wins the race.
pub const WON: i32 = i32::MAX;

pub struct View<'a, S, G> {
    simd: S,
    game: &'a G,
    net: &'a Net,
    /// For each block, the hidden units if either seat is to roll.
    units: &'a mut [[Row; 2]],
    borne_off: [u8; 2],
    counters: Option<Counters>,
}

/// The value of an output, or of [`WON`].
#[inline(always)]
pub fn value_of_move(logit: i32) -> Value {
    if logit == WON { SURE } else { value_of(logit) }
}

/// `units` after a move, for a viewer who is the mover, or else `mover_waits`.
#[inline(always)]
fn changed<S: Simd>(simd: S, units: &Row, rows: &[Row], change: &Change, mover_waits: bool) -> Row {
    let mut units = *units;
    change.each_shift(
        #[inline(always)]
        |Shift { from, to }, is_opponents| {
            let waits = mover_waits != is_opponents;
            let lifted = units.minus(simd, &rows[Shape::input_row(from, waits)]);
            units = lifted.plus(simd, &rows[Shape::input_row(to, waits)]);
        },
    );
    units
}

/// Calls `visit` with each input of a seat, and the step of its piece or else 0.
#[inline(always)]
pub fn each_input<G: Learnable>(
    game: &G,
    counters: Option<Counters>,
    (state, seat): (&G::State, Seat),
    mut visit: impl FnMut(usize, u8),
) {
    if let Some(counters) = counters {
        for input in counters.inputs(game.balance(state, seat), game.pool(state)) {
            visit(input, 0);
        }
    }
    game.each_input(state, seat, visit);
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
        let (mut borne_off, counters) = ([0; 2], game.counter_inputs(net.objective));
        for (rows, units) in net.blocks.iter().zip(&mut *units) {
            let [mut for_a, mut for_b] = [Row::ZERO; 2];
            for seat in Seat::BOTH {
                borne_off[seat as usize] = 0;
                each_input(
                    game,
                    counters,
                    (state, seat),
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
        Self { simd, game, net, units, borne_off, counters }
    }

    /// `None` for a net that plays for the race. The compiler can tell that a race game has none.
    #[inline(always)]
    pub fn counters(&self) -> Option<Counters> {
        if G::CONVERTS { self.counters } else { None }
    }

    /// The value of an output.
    #[inline(always)]
    fn value(&self, output: i32) -> Value {
        if self.counters().is_some() { output.into() } else { value_of_move(output) }
    }

    /// The difference in value that counts as an error of 1: a whole win, or as much of a lead as
    /// moves the output equally.
    #[inline(always)]
    pub fn whole(&self) -> Value {
        if self.counters().is_some() { 4 << LOGIT_BITS } else { 2 * SURE }
    }

    /// What `action` changes for this net, or `None` if it moves no piece.
    #[inline(always)]
    pub fn change(&self, state: &G::State, action: Action) -> Option<Change> {
        let (game, mut change) = (self.game, self.game.change(state, action)?);
        if let Some(counters) = self.counters() {
            let (purse, pool) = (game.balance(state, game.mover(state)), game.pool(state));
            let was = counters.inputs(purse, pool);
            let is = counters.inputs(purse + change.gain, pool - change.gain);
            change.paid = (was != is).then(|| [0, 1].map(|at| Shift { from: was[at], to: is[at] }));
        }
        Some(change)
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
        self.value(terms.reduce_sum())
    }

    /// The output that stands for the returns of a move that ends the game.
    #[cold]
    fn logit_at_end(&self, state: &G::State, action: Action) -> i32 {
        let (game, mover) = (self.game, self.game.mover(state));
        let gained =
            || game.lead(&game.after_action(state, action), mover) - game.lead(state, mover);
        self.counters().map_or(WON, |counters| gained() << counters.bits)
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
        let gained = self.counters().map_or(0, |counters| change.gain << counters.bits);
        select_unpredictable(waits, logit.wrapping_neg(), logit).wrapping_add(gained)
    }

    /// The mover's best move after a throw, if there is one, and any action that moves no piece.
    ///
    /// Moves are compared by output, which still tells them apart when a game is all but decided.
    /// A tie goes to the highest index.
    #[inline(always)]
    fn best_move(&self, state: &G::State) -> ((Value, Action), Option<Action>) {
        let (mover, mut best, mut gamble) = (self.game.mover(state), i64::MIN, None);
        for action in self.game.actions(state) {
            match self.change(state, action) {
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
        let value = if best == i64::MIN { -SURE } else { self.value((best >> 8) as i32) };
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
