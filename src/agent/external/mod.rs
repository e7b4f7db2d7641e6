//! The `external` agent: any program that speaks the protocol of `docs/own-agent.md`.

mod process;
mod program;
mod protocol;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use self::process::Process;
use self::program::{CommandLine, Program};
use super::interface::{Agent, Maker, NewGame, maker};
use crate::error::{Error, Result};
use crate::game::{Action, Game};
use crate::monitor::Monitor;
use crate::options::kind::{Number, Optional, Path};
use crate::options::{Options, Spec, options};
use crate::rng::Stream;

options! {
    /// The keys of `external`.
    pub struct ExternalKeys {
        /// the program and its arguments, started without a shell
        command: Option<String> = None, Optional("", CommandLine), Always;
        /// where it runs; in an experiment file, relative to that file
        folder: PathBuf = ".".into(), Path("a folder"), Never;
        /// the seconds that it may take to start, and for each answer
        timeout: f64 = 10.0, Number(0.001..=86_400.0), Never;
    }
}

#[derive(Clone, Debug)]
pub struct External {
    keys: ExternalKeys,
    program: Program,
}

impl External {
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        // Even the default folder is made absolute, so that results say where the program ran.
        let mut spec = spec.clone();
        spec.set(
            "folder",
            spec.text("folder").filter(|text| !text.is_empty()).unwrap_or(".").to_owned(),
        );
        let keys = ExternalKeys::read(&spec)?;
        let command = keys.command.as_ref().ok_or_else(|| {
            Error::input("`external` needs a `command` to start")
                .with_fix("write \"external:command=python3 agent.py\", for example")
        })?;
        let program = Program { words: Program::split(command)?, folder: keys.folder.clone() };
        Ok(Self { keys, program })
    }

    pub fn resolved(&self) -> Spec {
        Spec::of_keys("external", self.keys.keys())
    }

    pub fn identity(&self) -> Spec {
        Spec::identity_of("external", self.keys.keys())
    }

    /// Refuses a program that is not there. The program itself says which rules it plays.
    pub fn check(&self) -> Result<()> {
        self.program.find().map(drop)
    }

    /// Each player starts a program of its own, with its first game.
    pub fn prepare<G: Game>(self, game: &G, monitor: &Monitor) -> Maker<G> {
        let (hello, monitor) = (protocol::hello(game), monitor.clone());
        maker(move || Player {
            options: self.clone(),
            hello: hello.clone(),
            monitor: monitor.clone(),
            process: None,
            unsent: String::new(),
            decisions: 0,
        })
    }
}

struct Player {
    options: External,
    hello: Value,
    monitor: Monitor,
    process: Option<Process>,
    /// The `game` message. It needs no answer, so it is sent with the game's first question.
    unsent: String,
    decisions: u64,
}

impl Player {
    fn process(&mut self) -> Result<&mut Process> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                let timeout = Duration::from_secs_f64(self.options.keys.timeout);
                let mut process =
                    Process::start(self.options.program.command()?, timeout, &self.monitor)?;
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
