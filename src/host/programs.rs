//! Other programs, which external agents talk to.

use std::path::PathBuf;
use std::time::Duration;

use crate::error::Result;
use crate::monitor::Monitor;

/// A program, its arguments, and the folder in which it runs.
#[derive(Clone, Debug)]
pub struct Program {
    /// Never empty.
    pub words: Vec<String>,
    pub folder: PathBuf,
}

pub trait Launcher: Send + Sync {
    /// Refuses a program that is not there.
    fn check(&self, program: &Program) -> Result<()>;

    /// The program may take `timeout` for each answer.
    fn start(
        &self,
        program: &Program,
        timeout: Duration,
        monitor: &Monitor,
    ) -> Result<Box<dyn Conversation>>;
}

/// A running program. Dropping this ends it.
pub trait Conversation {
    /// Sends `question`, and gives the line that comes back to `read`.
    fn ask(&mut self, question: String, read: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>;
}
