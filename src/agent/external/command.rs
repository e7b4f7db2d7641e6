//! From a user's command to its words.

use crate::error::{Error, Result};
use crate::options::kind::Kind;

/// The kind of the key `command`.
pub struct CommandLine;

impl Kind for CommandLine {
    type Value = String;
    const IS_VERBATIM: bool = true;

    fn read(&self, text: &str) -> Result<String> {
        split(text).map(|_| text.to_owned())
    }

    fn write(&self, command: &String) -> String {
        command.clone()
    }

    fn takes(&self) -> String {
        "words, quoted as in a shell".to_owned()
    }

    /// Its words, however they were quoted.
    fn identify(&self, command: &String) -> String {
        serde_json::Value::from(split(command).unwrap_or_default()).to_string()
    }
}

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
