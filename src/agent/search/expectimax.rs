//! Expectimax: every roll and every reply, to a fixed number of rolls.
//!
//! Alpha-beta pruning is carried through the throws by the bounds on a worth (the method known as
//! Star1). Every worth here is the mover's, and seats need not alternate.

use std::cmp::Reverse;

use super::evaluation::{BEST, Evaluation, Worth};
use super::memory::Memory;
use crate::agent::Agent;
use crate::error::{Error, Result};
use crate::game::{Action, Game, Node, Seat};
use crate::interrupt;
use crate::rng::Stream;
use crate::rules::dice::Dice;

/// The chances of a die's values are whole numbers that add up to this.
pub(super) const CERTAIN: i64 = 1 << 30;

/// The worths that matter lie strictly between these. A search that returns another has found only
/// a bound: the true worth is at least as far out.
type Window = (Worth, Worth);
const EVERYTHING: Window = (-BEST - 1, BEST + 1);

/// A die's values with their chances, the likeliest first, since those decide a cut-off soonest.
pub(super) fn odds(dice: &Dice) -> Vec<(u8, i64)> {
    let parts = |chance: f64| (chance * CERTAIN as f64).ceil() as i64;
    let mut odds: Vec<_> = dice.outcomes().iter().map(|o| (o.value, parts(o.chance))).collect();
    odds.sort_by_key(|&(_, chance)| Reverse(chance));
    odds[0].1 += CERTAIN - odds.iter().map(|&(_, chance)| chance).sum::<i64>();
    odds
}

pub struct Expectimax<G: Game> {
    depth: u8,
    evaluation: Evaluation,
    odds: Vec<Vec<(u8, i64)>>,
    memory: Memory<G::State>,
}

/// `rolls` is the number of rolls still to look at, and `None` means an interruption.
impl<G: Game> Expectimax<G> {
    pub fn new(game: &G, depth: u8, evaluation: Evaluation) -> Self {
        let odds = game.dice().iter().map(odds).collect();
        Self { depth, evaluation, odds, memory: Memory::for_depth(depth) }
    }

    /// The best action of a decision, and its worth. The roll in hand is the first of the depth.
    pub(super) fn search(&mut self, game: &G, state: &G::State) -> Option<(Action, Worth)> {
        self.best(game, state, self.depth - 1, EVERYTHING)
    }

    #[inline(always)]
    fn worth_to(
        &mut self,
        seat: Seat,
        game: &G,
        state: &G::State,
        rolls: u8,
        (low, high): Window,
    ) -> Option<Worth> {
        let (sign, window) =
            if game.mover(state) == seat { (1, (low, high)) } else { (-1, (-high, -low)) };
        Some(match game.node(state) {
            Node::Decision => sign * self.best(game, state, rolls, window)?.1,
            Node::Chance(0) if rolls > 0 => sign * self.before_roll(game, state, rolls, window)?,
            Node::Chance(0) | Node::End(_) => self.evaluation.worth(game, state, seat),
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
    ) -> Option<(Action, Worth)> {
        let (seat, mut untried) = (game.mover(state), game.actions(state).0);
        let mut best = (Action(0), EVERYTHING.0);
        while untried != 0 && best.1 < high {
            let action = Action(untried.ilog2() as u8);
            untried ^= 1 << action.0;
            let after = game.after_action(state, action);
            let worth = self.worth_to(seat, game, &after, rolls, (low.max(best.1), high))?;
            if worth > best.1 {
                best = (action, worth);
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
    ) -> Option<Worth> {
        match self.memory.recall(state, rolls) {
            Some((least, most)) if least == most || least >= high => return Some(least),
            Some((_, most)) if most <= low => return Some(most),
            _ => interrupt::check().ok()?,
        }
        let worth = self.average(game, state, 0, rolls - 1, (low, high))?;
        let least = if worth > low { worth } else { -BEST };
        let most = if worth < high { worth } else { BEST };
        self.memory.keep(state, rolls, (least, most));
        Some(worth)
    }

    fn average(
        &mut self,
        game: &G,
        state: &G::State,
        die: usize,
        rolls: u8,
        (low, high): Window,
    ) -> Option<Worth> {
        let (mut sum, mut unseen) = (0, CERTAIN);
        for index in 0..self.odds[die].len() {
            let (value, chance) = self.odds[die][index];
            unseen -= chance;
            // At these worths the average leaves the window, whatever the unseen values bring.
            let too_low = (low * CERTAIN - sum - unseen * BEST).div_euclid(chance);
            let too_high = -(sum - high * CERTAIN - unseen * BEST).div_euclid(chance);
            let window = (too_low.max(EVERYTHING.0), too_high.min(EVERYTHING.1));
            let after = game.after_throw(state, value);
            let worth = self.worth_to(game.mover(state), game, &after, rolls, window)?;
            sum += chance * worth;
            if worth <= too_low {
                return Some((sum + unseen * BEST) / CERTAIN);
            }
            if worth >= too_high {
                return Some((sum - unseen * BEST) / CERTAIN);
            }
        }
        Some(sum / CERTAIN)
    }
}

impl<G: Game> Agent<G> for Expectimax<G> {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        self.search(game, state).map(|(action, _)| action).ok_or(Error::Interrupted)
    }
}
