//! A scratch folder in which to run `urlab` as a user would.

use std::path::PathBuf;
use std::process::{Command, Output};

pub trait Exits {
    /// Runs a command that must exit with `code`.
    fn exits(&mut self, code: i32) -> Output;
}

impl Exits for Command {
    #[track_caller]
    fn exits(&mut self, code: i32) -> Output {
        let done = self.output().unwrap();
        let messages = String::from_utf8_lossy(&done.stderr);
        assert_eq!(done.status.code(), Some(code), "{self:?}\n{messages}");
        done
    }
}

/// An empty working folder with a table cache of its own.
pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with `arguments`, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_urlab"));
        command.args(shlex::split(arguments).unwrap());
        command.current_dir(self.0.path()).env("URLAB_CACHE", self.path("cache"));
        command
    }

    /// The standard output of a command that must succeed.
    pub fn ok(&self, arguments: &str) -> String {
        let done = self.command(arguments).exits(0);
        String::from_utf8(done.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a command is refused as bad input, with a message that has all of `words`.
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let done = self.command(arguments).exits(2);
        let message = String::from_utf8_lossy(&done.stderr);
        for word in words {
            assert!(
                message.contains(word),
                "`{arguments}` should say {word:?}, but said:\n{message}"
            );
        }
    }
}
