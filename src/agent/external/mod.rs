//! Being written.

use crate::error::Result;
use crate::spec::Spec;

#[derive(Clone, Debug)]
pub struct External;

impl External {
    /// Reads the spec, refusing unknown keys. `noise` must be allowed, and is read by the caller.
    pub fn from_spec(_spec: &Spec) -> Result<Self> {
        todo!()
    }
    /// Every option but `noise`, with its value. It parses back to the same agent.
    pub fn resolved(&self) -> Spec {
        todo!()
    }
    /// What seeds derive from: all that bears on play, and no folder, time limit or the like.
    pub fn identity(&self) -> Spec {
        todo!()
    }
    /// Refuses rules that this agent cannot play.
    pub fn check(&self, _rules: &crate::rules::Rules) -> Result<()> {
        todo!()
    }
    pub fn build<G: crate::Game>(
        &self,
        _game: &G,
        _rules: &crate::Rules,
    ) -> Result<Box<dyn crate::Agent<G>>> {
        todo!()
    }
}

/// The agent's name, what it does, and its options with their defaults.
pub const MANUAL: &[(&str, &str, &[(&str, &str)])] =
    &[("external", "a program of your own", &[("command=...", "the program and its arguments")])];
