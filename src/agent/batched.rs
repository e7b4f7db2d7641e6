//! An agent that judges the positions of many games in one call, as a neural net likes to.

use std::hint::select_unpredictable;
use std::slice::Iter;
use std::sync::Arc;

use super::interface::Agent;
use crate::error::{Error, Result};
use crate::game::{Action, Actions, Game, Node, Objective, Seat};
use crate::rng::Stream;
use crate::rules::dice::Dice;

/// Positions before a roll.
#[derive(Default)]
pub struct Batch {
    /// For each, the `arrangement` of the side to roll, and then the opponent's.
    pub steps: Vec<i8>,
    /// Of one side.
    pub pieces: usize,
    /// For each, both purses in the same order, and the pool. Empty unless they are played for.
    pub counters: Vec<i32>,
}

/// Gives the mean returns of the side to roll, in each of many positions.
#[derive(Clone)]
pub struct BatchJudge {
    pub objective: Objective,
    pub judge: Arc<dyn Fn(Batch) -> Result<Vec<f64>> + Send + Sync>,
}

/// How far rounding may take a chance outside 0 to 1.
pub const ROUNDING: f64 = 1e-6;

/// Asks its judge about one decision at a time. `sim::lockstep` does better where it can.
pub struct OneAtATime(pub BatchJudge);

impl<G: Game> Agent<G> for OneAtATime {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(choose_all(&self.0, game, std::iter::once(*state))?[0])
    }
}

/// The action that `judge` likes best in each of `decisions`. It is called once at most.
#[inline(always)]
pub fn choose_all<G: Game>(
    &BatchJudge { objective, ref judge }: &BatchJudge,
    game: &G,
    decisions: impl Iterator<Item = G::State>,
) -> Result<Vec<Action>> {
    let (mut questions, mut offers) = (Questions { objective, ..Questions::default() }, Vec::new());
    for state in decisions {
        offers.push(game.actions(&state));
        questions.add_actions(game, &state);
    }
    let pieces = game.pieces(&game.start(Seat::A), Seat::A).len();
    let count = questions.batch.steps.len() / (2 * pieces);
    let values = if count == 0 { Vec::new() } else { judge(Batch { pieces, ..questions.batch })? };
    let (possible, wanted) = match objective {
        Objective::Race => (-ROUNDING..=1.0 + ROUNDING, "win chances, from 0 to 1,"),
        Objective::Counters => (f64::MIN..=f64::MAX, "leads"),
    };
    if values.len() != count || !values.iter().all(|value| possible.contains(value)) {
        let cause = format!("it did not give {count} finite {wanted} for {count} positions");
        return Err(Error::Failed(cause));
    }
    let mut answers = Answers {
        nodes: questions.nodes.iter(),
        values: values.iter(),
        ends: questions.ends.iter(),
        both: game.returns_range(objective).iter().sum(),
        dice: game.dice(),
    };
    Ok(offers.iter().map(|&actions| answers.best(actions).1).collect())
}

/// A state that an action or a throw leads to.
#[derive(Clone, Copy)]
struct Reached {
    node: Node,
    /// Its actions, if it is a decision.
    actions: Actions,
    turn_passed: bool,
}

/// All that can follow some decisions before the next roll.
#[derive(Default)]
struct Questions {
    /// Each state comes before those that it leads to.
    nodes: Vec<Reached>,
    objective: Objective,
    /// The states before a roll.
    batch: Batch,
    /// The winner's returns in each finished game.
    ends: Vec<f64>,
}

impl Questions {
    #[inline(always)]
    fn add_actions<G: Game>(&mut self, game: &G, state: &G::State) {
        for action in game.actions(state) {
            self.add(game, &game.after_action(state, action), game.mover(state));
        }
    }

    #[inline(always)]
    fn add<G: Game>(&mut self, game: &G, state: &G::State, last_mover: Seat) {
        let (node, mover) = (game.node(state), game.mover(state));
        let (actions, turn_passed) = (game.actions(state), mover != last_mover);
        self.nodes.push(Reached { node, actions, turn_passed });
        if node == Node::Chance(0) {
            game.arrangement(state, mover).append_to(&mut self.batch.steps);
            game.arrangement(state, mover.other()).append_to(&mut self.batch.steps);
            if !self.objective.is_race() {
                let [own, other] = [mover, mover.other()].map(|seat| game.balance(state, seat));
                self.batch.counters.extend([own, other, game.pool(state)]);
            }
        } else {
            self.add_rest_of_turn(game, *state);
        }
    }

    #[inline(never)]
    fn add_rest_of_turn<G: Game>(&mut self, game: &G, state: G::State) {
        match game.node(&state) {
            Node::End(winner) => self.ends.push(game.returns(self.objective, &state, winner)),
            Node::Decision => self.add_actions(game, &state),
            Node::Chance(die) => {
                for throw in game.dice()[die].outcomes() {
                    self.add(game, &game.after_throw(&state, throw.value), game.mover(&state));
                }
            }
        }
    }
}

/// Reads [`Questions`] again, with the judge's value for each position.
struct Answers<'a> {
    nodes: Iter<'a, Reached>,
    values: Iter<'a, f64>,
    ends: Iter<'a, f64>,
    /// What both players' returns add up to.
    both: f64,
    dice: &'a [Dice],
}

impl Answers<'_> {
    /// The best action and its value. As for `perfect`, a tie goes to the highest index.
    #[inline(always)]
    fn best(&mut self, actions: Actions) -> (f64, Action) {
        let (mut best_value, mut best_action) = (f64::NEG_INFINITY, Action(0));
        for action in actions {
            let value = self.next_value();
            best_action = select_unpredictable(value >= best_value, action, best_action);
            best_value = best_value.max(value);
        }
        (best_value, best_action)
    }

    /// The value of the next state, for the player who brought it about.
    #[inline(always)]
    fn next_value(&mut self) -> f64 {
        let reached = self.nodes.next().expect("every state was listed");
        let for_mover = match reached.node {
            Node::Chance(0) => *self.values.next().expect("there is a value for each position"),
            _ => self.rest_of_turn(reached),
        };
        [for_mover, self.both - for_mover][usize::from(reached.turn_passed)]
    }

    #[inline(never)]
    fn rest_of_turn(&mut self, reached: &Reached) -> f64 {
        match reached.node {
            Node::End(_) => *self.ends.next().expect("every end was listed"),
            Node::Decision => self.best(reached.actions).0,
            Node::Chance(die) => {
                let throws = self.dice[die].outcomes().iter();
                throws.map(|throw| throw.chance * self.next_value()).sum()
            }
        }
    }
}
