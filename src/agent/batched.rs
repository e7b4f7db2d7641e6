//! An agent that judges the positions of many games in one call, as a neural net likes to.

use std::sync::Arc;

use super::interface::Agent;
use crate::error::{Error, Result};
use crate::game::{Action, Game, Node, Seat};
use crate::rng::Stream;

/// Gives the win chance of the side to roll in each of many positions. A position is the step of
/// each of that side's pieces, then the opponent's; the second argument is the pieces of one side.
pub type BatchJudge = Arc<dyn Fn(Vec<i8>, usize) -> Result<Vec<f64>> + Send + Sync>;

/// Asks its judge about one decision at a time. `sim::lockstep` does better where it can.
pub struct OneAtATime(pub BatchJudge);

impl<G: Game> Agent<G> for OneAtATime {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(choose_all(&self.0, game, std::iter::once(*state))?[0])
    }
}

/// Appends a state before a roll to `steps`, in the form that a [`BatchJudge`] takes.
fn write_steps<G: Game>(game: &G, state: &G::State, steps: &mut Vec<i8>) {
    for seat in [game.mover(state), game.mover(state).other()] {
        steps.extend_from_slice(bytemuck::cast_slice(&game.pieces(state, seat)));
    }
}

/// The action that `judge` likes best in each of `decisions`. It is called once at most.
pub fn choose_all<G: Game>(
    judge: &BatchJudge,
    game: &G,
    decisions: impl Iterator<Item = G::State> + Clone,
) -> Result<Vec<Action>> {
    // The first pass lists the positions. The second meets them in the same order, with their values.
    let mut steps = Vec::new();
    for state in decisions.clone() {
        best(game, &state, &mut |position| {
            write_steps(game, position, &mut steps);
            0.0
        });
    }
    let pieces = game.pieces(&game.start(Seat::A), Seat::A).len();
    let count = steps.len() / (2 * pieces);
    let chances = if count == 0 { Vec::new() } else { judge(steps, pieces)? };
    if chances.len() != count || !chances.iter().all(|chance| chance.is_finite()) {
        return Err(Error::Failed(format!(
            "it did not give {count} finite win chances for {count} positions"
        )));
    }
    let mut chances = chances.into_iter();
    let mut next = |_: &G::State| chances.next().expect("there is a chance for each position");
    Ok(decisions.map(|state| best(game, &state, &mut next).1).collect())
}

/// The best action and its chance. As for `perfect`, a tie goes to the highest index.
fn best<G: Game>(
    game: &G,
    state: &G::State,
    judge: &mut impl FnMut(&G::State) -> f64,
) -> (f64, Action) {
    let judged = game.actions(state).map(|action| {
        (chance(game, &game.after_action(state, action), game.mover(state), judge), action)
    });
    judged.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a decision has an action")
}

fn chance<G: Game>(
    game: &G,
    state: &G::State,
    seat: Seat,
    judge: &mut impl FnMut(&G::State) -> f64,
) -> f64 {
    let mover = game.mover(state);
    let for_mover = match game.node(state) {
        Node::End(_) => 1.0,
        Node::Chance(0) => judge(state),
        Node::Decision => best(game, state, judge).0,
        Node::Chance(die) => (game.dice()[die].outcomes().iter())
            .map(|throw| {
                throw.chance * chance(game, &game.after_throw(state, throw.value), mover, judge)
            })
            .sum(),
    };
    if mover == seat { for_mover } else { 1.0 - for_mover }
}
