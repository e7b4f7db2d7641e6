//! An agent that judges the positions of many games in one call, as a neural net likes to.

use std::hint::select_unpredictable;
use std::slice::Iter;
use std::sync::Arc;

use super::interface::Agent;
use crate::error::{Error, Result};
use crate::game::{Action, Actions, Game, Node, Seat};
use crate::rng::Stream;
use crate::rules::dice::Dice;

/// Gives the win chance of the side to roll in each of many positions. A position is that
/// side's `arrangement`, then the opponent's; the second argument is the pieces of one side.
pub type BatchJudge = Arc<dyn Fn(Vec<i8>, usize) -> Result<Vec<f64>> + Send + Sync>;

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
    judge: &BatchJudge,
    game: &G,
    decisions: impl Iterator<Item = G::State>,
) -> Result<Vec<Action>> {
    let (mut questions, mut offers) = (Questions::default(), Vec::new());
    for state in decisions {
        offers.push(game.actions(&state));
        questions.add_actions(game, &state);
    }
    let pieces = game.pieces(&game.start(Seat::A), Seat::A).len();
    let count = questions.steps.len() / (2 * pieces);
    let chances = if count == 0 { Vec::new() } else { judge(questions.steps, pieces)? };
    let is_chance = |chance| (-ROUNDING..=1.0 + ROUNDING).contains(chance);
    if chances.len() != count || !chances.iter().all(is_chance) {
        return Err(Error::Failed(format!(
            "it did not give {count} finite win chances, from 0 to 1, for {count} positions"
        )));
    }
    let mut answers =
        Answers { nodes: questions.nodes.iter(), chances: chances.iter(), dice: game.dice() };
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
    /// The states before a roll, in the form that a [`BatchJudge`] takes.
    steps: Vec<i8>,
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
            game.arrangement(state, mover).append_to(&mut self.steps);
            game.arrangement(state, mover.other()).append_to(&mut self.steps);
        } else {
            self.add_rest_of_turn(game, *state);
        }
    }

    #[inline(never)]
    fn add_rest_of_turn<G: Game>(&mut self, game: &G, state: G::State) {
        match game.node(&state) {
            Node::End(_) => {}
            Node::Decision => self.add_actions(game, &state),
            Node::Chance(die) => {
                for throw in game.dice()[die].outcomes() {
                    self.add(game, &game.after_throw(&state, throw.value), game.mover(&state));
                }
            }
        }
    }
}

/// Reads [`Questions`] again, with the judge's chance for each position.
struct Answers<'a> {
    nodes: Iter<'a, Reached>,
    chances: Iter<'a, f64>,
    dice: &'a [Dice],
}

impl Answers<'_> {
    /// The best action and its chance. As for `perfect`, a tie goes to the highest index.
    #[inline(always)]
    fn best(&mut self, actions: Actions) -> (f64, Action) {
        let (mut best_chance, mut best_action) = (f64::NEG_INFINITY, Action(0));
        for action in actions {
            let chance = self.next_chance();
            best_action = select_unpredictable(chance >= best_chance, action, best_action);
            best_chance = best_chance.max(chance);
        }
        (best_chance, best_action)
    }

    /// The chance in the next state, for the player who brought it about.
    #[inline(always)]
    fn next_chance(&mut self) -> f64 {
        let reached = self.nodes.next().expect("every state was listed");
        let for_mover = match reached.node {
            Node::Chance(0) => *self.chances.next().expect("there is a chance for each position"),
            _ => self.rest_of_turn(reached),
        };
        [for_mover, 1.0 - for_mover][usize::from(reached.turn_passed)]
    }

    #[inline(never)]
    fn rest_of_turn(&mut self, reached: &Reached) -> f64 {
        match reached.node {
            Node::End(_) => 1.0,
            Node::Decision => self.best(reached.actions).0,
            Node::Chance(die) => {
                let throws = self.dice[die].outcomes().iter();
                throws.map(|throw| throw.chance * self.next_chance()).sum()
            }
        }
    }
}
