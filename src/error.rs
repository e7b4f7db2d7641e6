//! The one error type, split by who can put it right.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What the user typed or saved is wrong.
    #[error("{0}")]
    Input(Box<InputError>),
    /// The operating system refused to read or write a file.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// Work that had begun could not be finished.
    #[error("{0}")]
    Failed(String),
    /// The user asked for a stop.
    #[error("interrupted")]
    Interrupted,
}

/// A mistake in the user's input: its cause, its place and its fix.
#[derive(Debug, Default)]
pub struct InputError {
    pub(crate) cause: String,
    pub(crate) fix: Option<String>,
    /// The option at fault, so that the reader of a file can point at its line.
    pub(crate) key: Option<String>,
    /// That option does not exist, as against having a wrong value.
    pub(crate) is_unknown_key: bool,
    /// The place, rendered: a file and line, perhaps with an excerpt.
    pub(crate) place: Option<String>,
    /// The byte of the file at which that place starts.
    pub(crate) offset: Option<usize>,
    /// The ways to read a log that it leaves open: the description of each, and its flags.
    pub(crate) readings: Vec<[String; 2]>,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        if let Some(place) = &self.place {
            write!(f, "\n{place}")?;
        }
        if let Some(fix) = &self.fix {
            write!(f, "\nhelp: {fix}")?;
        }
        Ok(())
    }
}

impl Error {
    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self::Input(Box::new(InputError { cause: cause.into(), ..InputError::default() }))
    }

    /// For `map_err`: names the file and what was being done to it.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }

    pub(crate) fn with_fix(self, fix: impl Into<String>) -> Self {
        self.edit(|error| error.fix = Some(fix.into()))
    }

    pub(crate) fn with_key(self, key: &str) -> Self {
        self.edit(|error| error.key = Some(key.to_owned()))
    }

    /// Puts `subject` in front of the cause.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        self.edit(|error| error.cause = format!("{subject}: {}", error.cause))
    }

    /// Names the option `key` as the one at fault.
    pub(crate) fn about_key(self, key: &str) -> Self {
        self.about(format_args!("`{key}`")).with_key(key)
    }

    pub(crate) fn edit(mut self, change: impl FnOnce(&mut InputError)) -> Self {
        if let Self::Input(error) = &mut self {
            change(error);
        }
        self
    }
}
