//! From a user's command to the file that it names.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Error, Result};
use crate::options::kind::Kind;

/// The kind of the key `command`.
pub struct CommandLine;

impl Kind for CommandLine {
    type Value = String;
    const IS_VERBATIM: bool = true;

    fn read(&self, text: &str) -> Result<String> {
        Program::split(text).map(|_| text.to_owned())
    }

    fn write(&self, command: &String) -> String {
        command.clone()
    }

    fn takes(&self) -> String {
        "words, quoted as in a shell".to_owned()
    }

    /// Its words, however they were quoted.
    fn identify(&self, command: &String) -> String {
        serde_json::Value::from(Program::split(command).unwrap_or_default()).to_string()
    }
}

/// A program, its arguments, and the absolute folder in which it runs.
#[derive(Clone, Debug)]
pub struct Program {
    /// Never empty.
    pub words: Vec<String>,
    pub folder: PathBuf,
}

impl Program {
    /// Splits a command into words, with a shell's quotes and nothing else of a shell.
    pub fn split(command: &str) -> Result<Vec<String>> {
        let (cause, fix) = match shlex::split(&keep_backslashes(command)) {
            _ if command.contains('\0') => ("it holds a NUL character", "take that out"),
            None => ("a quote is left open", "close it, or put a \\ before it"),
            Some(words) if words.first().is_none_or(String::is_empty) => {
                ("it names no program", "give one, as in command=python3 agent.py")
            }
            Some(words) => return Ok(words),
        };
        Err(Error::input(cause).with_fix(fix))
    }

    /// The file to start: a bare name is looked up on `PATH`, and a path is relative to the folder.
    pub fn find(&self) -> Result<PathBuf> {
        let (name, folder) = (&self.words[0], &self.folder);
        if !folder.is_dir() {
            return Err(Error::input(format!("there is no folder {}", folder.display()))
                .with_fix("set `folder` to where the agent's program should run")
                .with_key("folder"));
        }
        let is_bare = !name.contains(std::path::is_separator);
        let places = if is_bare {
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
        } else {
            vec![PathBuf::new()]
        };
        let spellings = [name.clone(), format!("{name}{}", env::consts::EXE_SUFFIX)];
        let mut files = places.iter().flat_map(|place| {
            spellings.iter().map(move |spelling| folder.join(place).join(spelling))
        });
        files.find(|file| can_run(file)).ok_or_else(|| self.not_found(is_bare))
    }

    fn not_found(&self, is_bare: bool) -> Error {
        let name = &self.words[0];
        let is_in_folder = self.folder.join(name).is_file();
        let cause = match (is_bare, is_in_folder) {
            (true, _) => "is not on the PATH".to_owned(),
            (false, true) => "is not executable".to_owned(),
            (false, false) => format!("is not found from {}", self.folder.display()),
        };
        let fix = match (is_bare, is_in_folder) {
            (true, true) => format!("write ./{name}, or put its interpreter first"),
            (false, true) => "use `chmod +x` on it, or put its interpreter first".to_owned(),
            (_, false) => "check `command`; no shell reads it, so ~ and $NAME stay as typed".into(),
        };
        Error::input(format!("the agent's program `{name}` {cause}"))
            .with_fix(fix)
            .with_key("command")
    }

    pub fn command(&self) -> Result<Command> {
        let mut command = Command::new(self.find()?);
        command.args(&self.words[1..]).current_dir(&self.folder);
        Ok(command)
    }
}

/// Doubles each backslash that escapes nothing, as in `bots\mine.py`. A shell would drop it.
fn keep_backslashes(command: &str) -> String {
    let is_special = |letter: &char| " \t\n\"'\\$`#*?[]{}()<>|&;~!,=".contains(*letter);
    let (mut letters, mut kept, mut quote) = (command.chars().peekable(), String::new(), None);
    while let Some(letter) = letters.next() {
        kept.push(letter);
        match (letter, quote) {
            ('\'' | '"', None) => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            ('\\', None | Some('"')) => kept.push(letters.next_if(is_special).unwrap_or('\\')),
            _ => {}
        }
    }
    kept
}

fn can_run(file: &Path) -> bool {
    let Ok(facts) = file.metadata() else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&facts) & 0o111 == 0 {
        return false;
    }
    facts.is_file()
}
