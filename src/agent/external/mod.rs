//! The `external` agent: any program that speaks the protocol of `docs/own-agent.md`.

mod process;
mod program;
mod protocol;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use self::process::Process;
use self::program::Program;
use super::search::Manual;
use super::{Agent, NewGame};
use crate::error::{Error, Result};
use crate::game::{Action, Game};
use crate::options::{Spec, value};
use crate::rng::Stream;
use crate::rules::Rules;

const DEFAULT_TIMEOUT: f64 = 10.0;
const MAX_TIMEOUT: f64 = 86_400.0;

/// The agent's name, what it does, and its options with their defaults.
pub const MANUAL: Manual = &[(
    "external",
    "a program of your own that speaks JSON lines; see docs/own-agent.md",
    &[
        ("command=...", "the program and its arguments, started without a shell"),
        ("folder=.", "where it runs; in an experiment file, relative to that file"),
        ("timeout=10", "the seconds that it may take to start, and for each answer"),
    ],
)];

/// The options of `external`.
#[derive(Clone, Debug)]
pub struct External {
    command: String,
    program: Program,
    timeout: f64,
}

impl External {
    /// Reads the spec, refusing unknown keys. `noise` is allowed, and is read by the caller.
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        spec.allow_only(&["command", "folder", "timeout", "noise"])?;
        let words = spec.get("command", Program::split)?.ok_or_else(|| {
            Error::input("`external` needs a `command` to start")
                .with_fix("write \"external:command=python3 agent.py\", say")
        })?;
        let folder = Path::new(spec.text("folder").filter(|text| !text.is_empty()).unwrap_or("."));
        let folder = std::path::absolute(folder).map_err(Error::io("find", folder))?;
        let timeout = spec.get("timeout", |text| value::number(text, 0.001..=MAX_TIMEOUT))?;
        Ok(Self {
            command: spec.text("command").unwrap_or_default().to_owned(),
            program: Program { words, folder },
            timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
        })
    }

    /// Every option but `noise`, with its value. It parses back to the same agent.
    pub fn resolved(&self) -> Spec {
        let mut spec = Spec::named("external");
        spec.set("command", &self.command);
        spec.set("folder", self.program.folder.display());
        spec.set("timeout", self.timeout);
        spec
    }

    /// What seeds derive from: the command's words, however they were quoted.
    pub fn identity(&self) -> Spec {
        let mut spec = Spec::named("external");
        spec.set("command", Value::from(self.program.words.as_slice()));
        spec
    }

    /// Refuses a program that is not there. Which rules it plays is its own to say.
    pub fn check(&self, _rules: &Rules) -> Result<()> {
        self.program.find().map(drop)
    }

    /// A player for one worker. Its program starts with its first game.
    pub fn build<G: Game>(&self, game: &G, rules: &Rules) -> Result<Box<dyn Agent<G>>> {
        Ok(Box::new(Player {
            options: self.clone(),
            hello: protocol::hello(game, rules),
            process: None,
            unsent: String::new(),
            decisions: 0,
        }))
    }
}

struct Player {
    options: External,
    hello: Value,
    process: Option<Process>,
    /// The news of a game, which needs no answer and so travels with the game's first question.
    unsent: String,
    decisions: u64,
}

impl Player {
    fn process(&mut self) -> Result<&mut Process> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                let timeout = Duration::from_secs_f64(self.options.timeout);
                let mut process = Process::start(self.options.program.command()?, timeout)?;
                process.ask(format!("{}\n", self.hello), protocol::read_greeting)?;
                process
            }
        };
        Ok(self.process.insert(process))
    }
}

impl<G: Game> Agent<G> for Player {
    fn begin(&mut self, _game: &G, new: NewGame) -> Result<()> {
        (self.unsent, self.decisions) = (format!("{}\n", protocol::new_game(new)), 0);
        self.process().map(drop)
    }

    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        self.decisions += 1;
        let (id, unsent) = (self.decisions, std::mem::take(&mut self.unsent));
        let question = format!("{unsent}{}\n", protocol::question(game, state, id));
        self.process()?.ask(question, |line| protocol::read_choice(line, id, game.actions(state)))
    }
}
