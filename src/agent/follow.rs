//! What one roll can lead to, for an agent that states its policy.

use super::interface::Agent;
use crate::error::{Error, Result};
use crate::game::{Game, Node};

/// A chance of 1, as a whole number. Chances that are [`shares`] of it add up exactly.
pub const CERTAIN: u32 = 1 << 31;

/// Adds to `found` each state that `agent` reaches from `state` by the next roll or the end, with
/// its chance. A state can come more than once.
pub fn follow<G: Game>(
    game: &G,
    agent: &mut dyn Agent<G>,
    state: &G::State,
    chance: f64,
    found: &mut Vec<(G::State, f64)>,
) -> Result<()> {
    let mut go_on = |agent: &mut dyn Agent<G>, next: G::State, chance| match game.node(&next) {
        Node::Chance(0) | Node::End(_) => {
            found.push((next, chance));
            Ok(())
        }
        _ => follow(game, agent, &next, chance, found),
    };
    if let Node::Chance(die) = game.node(state) {
        return game.dice()[die].outcomes().iter().try_for_each(|outcome| {
            go_on(agent, game.after_throw(state, outcome.value), chance * outcome.chance)
        });
    }
    if let Some(action) = game.actions(state).forced() {
        return go_on(agent, game.after_action(state, action), chance);
    }
    let policy = agent.policy(game, state)?;
    let policy = policy.ok_or_else(|| Error::Failed("an agent did not state its policy".into()))?;
    policy.chances().try_for_each(|(action, share)| {
        go_on(agent, game.after_action(state, action), chance * share)
    })
}

/// Chances that add up to 1, as whole parts of [`CERTAIN`] that add up to it.
pub fn shares(chances: impl Iterator<Item = f64>) -> impl Iterator<Item = u32> {
    chances.scan((0.0, 0), |(sum, given), chance| {
        *sum += chance;
        let before = std::mem::replace(given, (*sum * f64::from(CERTAIN) + 0.5) as u32);
        Some(*given - before)
    })
}
