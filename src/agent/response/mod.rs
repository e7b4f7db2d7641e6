//! The agent that wins most often against one given opponent.

mod values;

use std::sync::Arc;

use self::values::Values;
use super::follow::CERTAIN;
use super::interface::{Agent, Maker, maker};
use super::policy::Policy;
use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Value};
use crate::game::{Action, Seat};
use crate::host::Host;
use crate::options::kind::{Kind, Optional};
use crate::options::{Options, Spec, options};
use crate::rng::Stream;
use crate::solve::Solvable;

/// The spec of another agent.
struct Opponent;

impl Kind for Opponent {
    type Value = Spec;
    const IS_VERBATIM: bool = true;

    fn read(&self, text: &str) -> Result<Spec> {
        Spec::parse(text)
    }

    fn write(&self, spec: &Spec) -> String {
        spec.to_string()
    }

    fn takes(&self) -> String {
        "an agent's spec".to_owned()
    }
}

options! {
    /// The keys of `best-response`.
    pub struct ResponseKeys {
        /// the agent to exploit, in round brackets if it has commas
        against: Option<Spec> = None, Optional("", Opponent), Always;
    }
}

/// Reads the opponent that `spec` names.
pub fn opponent<T>(spec: &Spec, read: impl FnOnce(&Spec) -> Result<T>) -> Result<T> {
    let against = ResponseKeys::read(spec)?.against.as_ref().map(read).transpose();
    against.map_err(|error| error.about_key("against"))?.ok_or_else(|| {
        Error::input("`best-response` needs the agent that it responds to")
            .with_fix("name it, as in best-response:against=greedy")
    })
}

/// The spec of the best response to an agent.
pub fn spec(against: impl ToString) -> Spec {
    let mut spec = Spec::named("best-response");
    spec.set("against", against);
    spec
}

/// Works out the best response to the agents that `opponent` makes, in all that can follow `from`.
pub fn prepare<G: Solvable>(
    game: &G,
    opponent: &Maker<G>,
    from: &G::State,
    host: &Host,
) -> Result<Maker<G>> {
    let values = Arc::new(Values::solve(game, opponent, from, host)?);
    Ok(maker(move || Responder(Arc::clone(&values))))
}

/// Refuses a game whose best response does not fit in memory.
pub fn check(game: &impl Solvable, host: &Host) -> Result<()> {
    values::numbering(game, &game.start(Seat::A), host).map(drop)
}

struct Responder<G>(Arc<Values<G>>);

/// The values of a game in which this seat responds.
struct Seated<'a, G>(&'a Values<G>, Seat);

impl<G: Solvable> Evaluator<G> for Seated<'_, G> {
    fn sure(&self) -> Value {
        (CERTAIN / 2).into()
    }

    fn before_roll(&self, game: &G, state: &G::State) -> Value {
        let for_responder = Value::from(self.0.chance(state, self.1)) - self.sure();
        if game.mover(state) == self.1 { for_responder } else { -for_responder }
    }
}

impl<G: Solvable> Responder<G> {
    fn best(&self, game: &G, state: &G::State) -> Action {
        Seated(&self.0, game.mover(state)).best_action(game, state).1
    }
}

impl<G: Solvable> Agent<G> for Responder<G> {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(self.best(game, state))
    }

    fn policy(&mut self, game: &G, state: &G::State) -> Result<Option<Policy>> {
        Ok(Some(Policy::certain(game.actions(state), self.best(game, state))))
    }
}
