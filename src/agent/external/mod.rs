//! The `external` agent: any program that speaks the protocol of `docs/own-agent.md`.

mod command;
mod protocol;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use self::command::CommandLine;
use super::interface::{Agent, Maker, NewGame, maker};
use crate::error::{Error, Result};
use crate::game::{Action, Game};
use crate::host::{Conversation, Host, Launcher, Program};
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
        let keys = ExternalKeys::read(spec)?;
        let command = keys.command.as_ref().ok_or_else(|| {
            Error::input("`external` needs a `command` to start")
                .with_fix("write \"external:command=python3 agent.py\", for example")
        })?;
        let program = Program { words: command::split(command)?, folder: keys.folder.clone() };
        Ok(Self { keys, program })
    }

    pub fn resolved(&self) -> Spec {
        Spec::of_keys("external", self.keys.keys())
    }

    pub fn identity(&self) -> Spec {
        Spec::identity_of("external", self.keys.keys())
    }

    /// Refuses a program that is not there. The program itself says which rules it plays.
    pub fn check(&self, host: &Host) -> Result<()> {
        launcher(host)?.check(&self.program)
    }

    /// Each player starts a program of its own, with its first game.
    pub fn prepare<G: Game>(self, game: &G, host: &Host) -> Result<Maker<G>> {
        let (hello, monitor) = (protocol::hello(game), host.monitor.clone());
        let launcher = launcher(host)?;
        Ok(maker(move || Player {
            launcher: Arc::clone(&launcher),
            options: self.clone(),
            hello: hello.clone(),
            monitor: monitor.clone(),
            process: None,
            unsent: String::new(),
            decisions: 0,
        }))
    }
}

fn launcher(host: &Host) -> Result<Arc<dyn Launcher>> {
    host.launcher.clone().ok_or_else(|| {
        Error::input("an `external` agent cannot play here, where no program can be started")
            .with_fix("use the `urlab` command, or in Rust the cargo feature `system`")
    })
}

struct Player {
    launcher: Arc<dyn Launcher>,
    options: External,
    hello: Value,
    monitor: Monitor,
    process: Option<Box<dyn Conversation>>,
    /// The `game` message. It needs no answer, so it is sent with the game's first question.
    unsent: String,
    decisions: u64,
}

impl Player {
    fn process(&mut self) -> Result<&mut Box<dyn Conversation>> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                let timeout = Duration::from_secs_f64(self.options.keys.timeout);
                let mut process =
                    self.launcher.start(&self.options.program, timeout, &self.monitor)?;
                process.ask(format!("{}\n", self.hello), &mut protocol::read_greeting)?;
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
        let mut chosen = Action(0);
        let mut read = |line: &[u8]| {
            protocol::read_choice(line, id, game.actions(state)).map(|it| chosen = it)
        };
        self.process()?.ask(question, &mut read).map(|()| chosen)
    }
}
