//! Who is asking: a terminal, or a program that takes the answer as a value.

use super::console;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::monitor::Monitor;

/// What a command is given beside its arguments.
pub struct Caller {
    pub monitor: Monitor,
    /// Stands in for the content of the file that the command names.
    pub text: Option<String>,
    /// The caller's own agents, which the arguments may name.
    pub agents: Vec<AgentSpec>,
    /// A terminal's command handles signals, and has a default folder for its results.
    pub is_terminal: bool,
}

impl Caller {
    pub(super) fn terminal() -> Self {
        Self {
            monitor: console::monitor().clone(),
            text: None,
            agents: Vec::new(),
            is_terminal: true,
        }
    }

    /// See [`super::stop_gently`]. A program that calls urlab handles signals itself.
    pub(super) fn stop_gently(&self) -> Result<()> {
        if self.is_terminal { super::stop_gently() } else { Ok(()) }
    }
}
