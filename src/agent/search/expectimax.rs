//! Expectimax: every roll and every reply, to a fixed number of rolls.
//!
//! Alpha-beta pruning is carried through the throws by the bounds on a value (the method known as
//! Star1). Every value here is the mover's, and seats need not alternate.

use std::cmp::Reverse;
use std::sync::Arc;

use super::transpositions::Transpositions;
use crate::agent::interface::Agent;
use crate::agent::policy::Policy;
use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Value};
use crate::game::{Action, Game, Node, Seat};
use crate::monitor::Monitor;
use crate::options::kind::Whole;
use crate::options::options;
use crate::rng::Stream;
use crate::rules::dice::Dice;

options! {
    /// The keys of `expectimax`.
    pub struct ExpectimaxKeys {
        /// the rolls to look at, counting the one in hand
        depth: u8 = 3, Whole(1..=12), Always;
    }
}

/// The chances of a die's values are whole numbers that add up to this.
pub(super) const CERTAIN: i64 = 1 << 30;

/// The values that matter lie strictly between these. A search that returns another has found only
/// a bound: the true value is at least as far out.
type Window = (Value, Value);

/// A die's values with their chances, the likeliest first, since those decide a cut-off soonest.
pub(super) fn odds(dice: &Dice) -> Vec<(u8, i64)> {
    let parts = |chance: f64| (chance * CERTAIN as f64).ceil() as i64;
    let mut odds: Vec<_> = dice.outcomes().iter().map(|o| (o.value, parts(o.chance))).collect();
    odds.sort_by_key(|&(_, chance)| Reverse(chance));
    odds[0].1 += CERTAIN - odds.iter().map(|&(_, chance)| chance).sum::<i64>();
    odds
}

pub struct Expectimax<G: Game, E: ?Sized> {
    depth: u8,
    evaluator: Arc<E>,
    monitor: Monitor,
    odds: Vec<Vec<(u8, i64)>>,
    known: Transpositions<G::State>,
}

/// `rolls` is the number of rolls still to look at, and `None` means an interruption.
impl<G: Game, E: Evaluator<G> + ?Sized> Expectimax<G, E> {
    pub fn new(game: &G, depth: u8, evaluator: Arc<E>, monitor: &Monitor) -> Self {
        let odds = game.dice().iter().map(odds).collect();
        let known = Transpositions::for_depth(depth);
        Self { depth, evaluator, monitor: monitor.clone(), odds, known }
    }

    /// The window that leaves out no value.
    #[inline(always)]
    fn everything(&self) -> Window {
        (-self.evaluator.sure() - 1, self.evaluator.sure() + 1)
    }

    /// The best action of a decision, and its value. The roll in hand is the first of the depth.
    pub(super) fn search(&mut self, game: &G, state: &G::State) -> Option<(Action, Value)> {
        self.best(game, state, self.depth - 1, self.everything())
    }

    #[inline(always)]
    fn value_to(
        &mut self,
        seat: Seat,
        game: &G,
        state: &G::State,
        rolls: u8,
        (low, high): Window,
    ) -> Option<Value> {
        let (sign, window) =
            if game.mover(state) == seat { (1, (low, high)) } else { (-1, (-high, -low)) };
        Some(match game.node(state) {
            Node::Decision => sign * self.best(game, state, rolls, window)?.1,
            Node::Chance(0) if rolls > 0 => sign * self.before_roll(game, state, rolls, window)?,
            Node::Chance(0) => sign * self.evaluator.before_roll(game, state),
            Node::End(_) => sign * self.evaluator.at_end(game, state),
            Node::Chance(die) => sign * self.average(game, state, die, rolls, window)?,
        })
    }

    /// Ties go to the action with the highest index: in a race, the most advanced piece.
    fn best(
        &mut self,
        game: &G,
        state: &G::State,
        rolls: u8,
        (low, high): Window,
    ) -> Option<(Action, Value)> {
        let (seat, mut untried) = (game.mover(state), game.actions(state).0);
        let mut best = (Action(0), self.everything().0);
        while untried != 0 && best.1 < high {
            let action = Action(untried.ilog2() as u8);
            untried ^= 1 << action.0;
            let after = game.after_action(state, action);
            let value = self.value_to(seat, game, &after, rolls, (low.max(best.1), high))?;
            if value > best.1 {
                best = (action, value);
            }
        }
        Some(best)
    }

    fn before_roll(
        &mut self,
        game: &G,
        state: &G::State,
        rolls: u8,
        (low, high): Window,
    ) -> Option<Value> {
        match self.known.recall(state, rolls) {
            Some((least, most)) if least == most || least >= high => return Some(least),
            Some((_, most)) if most <= low => return Some(most),
            _ => self.monitor.check().ok()?,
        }
        let value = self.average(game, state, 0, rolls - 1, (low, high))?;
        let least = if value > low { value } else { -self.evaluator.sure() };
        let most = if value < high { value } else { self.evaluator.sure() };
        self.known.keep(state, rolls, (least, most));
        Some(value)
    }

    fn average(
        &mut self,
        game: &G,
        state: &G::State,
        die: usize,
        rolls: u8,
        (low, high): Window,
    ) -> Option<Value> {
        let (mut sum, mut unseen, sure) = (0, CERTAIN, self.evaluator.sure());
        for index in 0..self.odds[die].len() {
            let (face, chance) = self.odds[die][index];
            unseen -= chance;
            // At these values the average leaves the window, whatever the unseen faces bring.
            // Most lie beyond all values, and need no division.
            let limit = |slack: Value| {
                if slack < -sure * chance { -sure - 1 } else { slack.div_euclid(chance) }
            };
            let too_low = limit(low * CERTAIN - sum - unseen * sure);
            let too_high = -limit(sum - high * CERTAIN - unseen * sure);
            let after = game.after_throw(state, face);
            let value =
                self.value_to(game.mover(state), game, &after, rolls, (too_low, too_high))?;
            sum += chance * value;
            if value <= too_low {
                return Some((sum + unseen * sure) / CERTAIN);
            }
            if value >= too_high {
                return Some((sum - unseen * sure) / CERTAIN);
            }
        }
        Some(sum / CERTAIN)
    }
}

impl<G: Game, E: Evaluator<G> + ?Sized> Agent<G> for Expectimax<G, E> {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        self.search(game, state).map(|(action, _)| action).ok_or(Error::Interrupted)
    }

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        let (action, _) = self.search(game, state).ok_or(Error::Interrupted)?;
        Ok(Some(Policy::certain(game.actions(state), action)))
    }
}
