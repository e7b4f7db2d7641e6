//! What an agent would do at a decision, stated as chances.

use crate::game::{Action, Actions};

/// No decision has more actions than this.
const MAX_ACTIONS: usize = 16;

/// The chance of each legal action at one decision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    actions: Actions,
    /// In the order of `actions`.
    chances: [f64; MAX_ACTIONS],
}

impl Policy {
    /// Asks `chance` about each of `actions`. Its answers must add up to 1.
    pub fn new(actions: Actions, mut chance: impl FnMut(Action) -> f64) -> Self {
        let mut chances = [0.0; MAX_ACTIONS];
        chances.iter_mut().zip(actions).for_each(|(place, action)| *place = chance(action));
        Self { actions, chances }
    }

    /// Always takes `chosen`, which is one of `actions`.
    pub fn certain(actions: Actions, chosen: Action) -> Self {
        Self::new(actions, |action| f64::from(action == chosen))
    }

    /// Takes each of `actions` equally often.
    pub fn uniform(actions: Actions) -> Self {
        Self::new(actions, |_| 1.0 / actions.len() as f64)
    }

    /// The actions that may be taken, with their chances.
    pub fn chances(&self) -> impl Iterator<Item = (Action, f64)> + use<> {
        self.actions.zip(self.chances).filter(|&(_, chance)| chance > 0.0)
    }

    /// This policy, but with a random action `noise` of the time.
    pub(crate) fn with_noise(mut self, noise: f64) -> Self {
        let count = self.actions.len();
        let blend = |chance: &mut f64| *chance = (1.0 - noise) * *chance + noise / count as f64;
        self.chances[..count].iter_mut().for_each(blend);
        self
    }
}
