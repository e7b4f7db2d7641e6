//! Judging positions. Search, `perfect`, errors and luck are written once, over [`Evaluator`].

use std::sync::Arc;

use crate::game::{Action, Game, Node, Objective, Seat};
use crate::rules::dice::Dice;

/// How good a state is for one player, on a scale that puts the ends of [`Evaluator::range`] at
/// minus and plus [`Evaluator::sure`]. It is a whole number, so that choices are the same on every
/// processor.
pub type Value = i64;

/// Anything that judges positions: a solved table, a net, or hand-made weights.
pub trait Evaluator<G: Game>: Send + Sync {
    /// What it takes the game to be played for.
    fn objective(&self) -> Objective {
        Objective::Race
    }

    /// The value of the best possible result, such as a certain win. It is below 2³¹.
    fn sure(&self) -> Value;

    /// The returns that minus and plus [`Self::sure`] stand for.
    fn range(&self, game: &G) -> [f64; 2] {
        game.returns_range(self.objective())
    }

    /// The value to the player who is about to roll.
    fn before_roll(&self, game: &G, state: &G::State) -> Value;

    /// The returns of the players about to roll. A table can wait for all its look-ups at once.
    #[cfg(feature = "python")]
    fn returns_before_rolls(&self, game: &G, states: &[G::State], returns: &mut [f64]) {
        for (returns, state) in returns.iter_mut().zip(states) {
            *returns = self.as_returns(game, self.before_roll(game, state));
        }
    }

    /// The value of a finished game to its winner.
    #[cold]
    fn at_end(&self, game: &G, end: &G::State) -> Value {
        let [least, most] = self.range(game);
        let share = (game.returns(self.objective(), end, game.mover(end)) - least) / (most - least);
        ((2.0 * share - 1.0) * self.sure() as f64).round() as Value
    }

    /// Whether the values are those of perfect play.
    fn is_exact(&self) -> bool {
        false
    }

    /// The value to `seat` of any state. In the middle of a turn, the mover goes on to play best.
    #[inline]
    fn value(&self, game: &G, state: &G::State, seat: Seat) -> Value {
        let for_mover = match game.node(state) {
            Node::Chance(0) => self.before_roll(game, state),
            Node::End(_) => self.at_end(game, state),
            Node::Decision => self.best_action(game, state).0,
            Node::Chance(die) => {
                let (dice, mover) = (&game.dice()[die], game.mover(state));
                let parts = dice.outcomes().iter().map(|outcome| {
                    let after = game.after_throw(state, outcome.value);
                    Value::from(outcome.weight) * self.value(game, &after, mover)
                });
                parts.sum::<Value>() / Value::from(dice.total_weight())
            }
        };
        if game.mover(state) == seat { for_mover } else { -for_mover }
    }

    /// Appends the value to the mover of each outcome of `dice`, which are about to be thrown.
    fn after_throws(&self, game: &G, state: &G::State, dice: &Dice, values: &mut Vec<Value>) {
        let after = dice.outcomes().iter().map(|outcome| game.after_throw(state, outcome.value));
        values.extend(after.map(|after| self.value(game, &after, game.mover(state))));
    }

    /// The value of a legal action to the player who takes it.
    #[inline]
    fn action_value(&self, game: &G, state: &G::State, action: Action) -> Value {
        self.value(game, &game.after_action(state, action), game.mover(state))
    }

    /// The best action of a decision, and its value. A tie goes to the highest index, which in a
    /// race game is the most advanced piece.
    fn best_action(&self, game: &G, state: &G::State) -> (Value, Action) {
        let valued =
            game.actions(state).map(|action| (self.action_value(game, state, action), action));
        valued.max_by_key(|&(value, _)| value).expect("a decision has an action")
    }

    /// A value as the mean of [`Game::returns`]. In a race, that is the chance to win.
    fn as_returns(&self, game: &G, value: Value) -> f64 {
        let [least, most] = self.range(game);
        least + (most - least) * ((value + self.sure()) as f64 / (2 * self.sure()) as f64)
    }

    /// The returns that the mover can expect after a legal action.
    fn action_returns(&self, game: &G, state: &G::State, action: Action) -> f64 {
        self.as_returns(game, self.action_value(game, state, action))
    }

    /// The returns that `seat` can expect from any state.
    fn expected(&self, game: &G, state: &G::State, seat: Seat) -> f64 {
        self.as_returns(game, self.value(game, state, seat))
    }
}

/// An evaluator that threads and agents share.
pub type SharedEvaluator<G> = Arc<dyn Evaluator<G>>;
