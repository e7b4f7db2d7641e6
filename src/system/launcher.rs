//! Finding and starting the programs of external agents.

use std::env;
use std::path::{PathBuf, absolute};
use std::process::Command;
use std::time::Duration;

use super::process::Process;
use crate::error::{Error, Result};
use crate::host::{Conversation, Launcher, Program};
use crate::monitor::Monitor;

pub struct Processes;

impl Launcher for Processes {
    fn check(&self, program: &Program) -> Result<()> {
        find(program).map(drop)
    }

    fn start(
        &self,
        program: &Program,
        timeout: Duration,
        monitor: &Monitor,
    ) -> Result<Box<dyn Conversation>> {
        let mut command = Command::new(find(program)?);
        command.args(&program.words[1..]).current_dir(&program.folder);
        Ok(Box::new(Process::start(command, timeout, monitor)?))
    }
}

/// The file to start: a bare name is looked up on `PATH`, and a path is relative to the folder.
fn find(program: &Program) -> Result<PathBuf> {
    let folder = absolute(&program.folder).ok().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| {
        Error::input(format!("there is no folder {}", program.folder.display()))
            .with_fix("set `folder` to where the agent's program should run")
            .with_key("folder")
    })?;
    which::which_in(&program.words[0], env::var_os("PATH"), folder).map_err(|_| not_found(program))
}

fn not_found(Program { words, folder }: &Program) -> Error {
    let name = &words[0];
    let is_bare = !name.contains(std::path::is_separator);
    let is_in_folder = folder.join(name).is_file();
    let cause = match (is_bare, is_in_folder) {
        (true, _) => "is not on the PATH".to_owned(),
        (false, true) => "is not executable".to_owned(),
        (false, false) => format!("is not found from {}", folder.display()),
    };
    let fix = match (is_bare, is_in_folder) {
        (true, true) => format!("write ./{name}, or put its interpreter first"),
        (false, true) => "use `chmod +x` on it, or put its interpreter first".to_owned(),
        (_, false) => "check `command`; no shell reads it, so ~ and $NAME stay as typed".into(),
    };
    Error::input(format!("the agent's program `{name}` {cause}")).with_fix(fix).with_key("command")
}
