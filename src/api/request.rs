//! What all requests share.

use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::work::Work;
use crate::error::Result;
use crate::game::{OBJECTIVES, Objective};
use crate::host::Host;
use crate::learn::{Judges, Judging};
use crate::monitor::Monitor;
use crate::options::kind::Kind;
use crate::options::{Options, value};
use crate::report::Answer;
use crate::results::File;

/// The version of the JSON of the answers that have no result folder.
pub const JSON_VERSION: u32 = 1;

/// Something that a user can ask.
pub trait Request {
    type Answer: Answer;

    /// Checks the request and does the work. An answer that has tables is also given to `out`.
    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Self::Answer>;
}

/// Where a front end keeps answers. By default it keeps none.
pub trait Out {
    /// The result folder. A run keeps its checkpoints there, through the host's store.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// Called before long work. Refuses to replace other results, or the `inputs`.
    fn claim(&mut self, _work: Work, _inputs: &[PathBuf], _: &Monitor) -> Result<()> {
        Ok(())
    }

    /// Puts `answer` in place of earlier results.
    fn publish(&self, _answer: &dyn Answer, _: &Monitor) -> Result<()> {
        Ok(())
    }

    /// Keeps a partial answer and its notice beside any complete one, and says where.
    fn publish_partial(
        &self,
        _: &dyn Answer,
        _notice: &str,
        _: &Monitor,
    ) -> Result<Option<PathBuf>> {
        Ok(None)
    }

    /// Adds `files` to the earlier results, and removes those that are `outdated`.
    fn swap(&self, _files: &[File], _outdated: &dyn Fn(&Path) -> bool) -> Result<()> {
        Ok(())
    }
}

/// Keeps no answer.
pub struct Nowhere;

impl Out for Nowhere {}

/// A number as a user may write it: `5000`, `1e6`, `1M` or `99%`. It is checked with its request,
/// and results repeat it in the same spelling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount(pub(super) String);

macro_rules! amounts {
    ($($type:ty),+) => {$(
        impl From<$type> for Amount {
            fn from(number: $type) -> Self {
                Self(number.to_string())
            }
        }
    )+};
}

amounts!(u64, f64, &str, String);

impl Amount {
    /// Its value. An error names `flag`.
    pub(crate) fn whole(&self, flag: &str, range: RangeInclusive<u64>) -> Result<u64> {
        value::whole(&self.0, range).map_err(|error| error.about(flag))
    }
}

pub fn text(amount: &Option<Amount>) -> Option<&str> {
    amount.as_ref().map(|amount| amount.0.as_str())
}

/// Sets each key that is given, and returns the flags that say so.
pub fn set(options: &mut impl Options, given: &[(&str, Option<&str>)]) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for (key, text) in given.iter().filter_map(|&(key, text)| Some((key, text?))) {
        let flag = format!("--{}", key.replace('_', "-"));
        options.set(key, text).map_err(|error| error.about(&flag))?;
        words.extend([flag, text.to_owned()]);
    }
    Ok(words)
}

pub fn judging(judge: &Option<String>) -> Result<Judging> {
    let read = |text| Judges.read(text).map_err(|error| error.about("--judge"));
    judge.as_deref().map_or(Ok(Judging::Auto), read)
}

pub fn objective(objective: &Option<String>) -> Result<Objective> {
    let read = |text| OBJECTIVES.read(text).map_err(|error| error.about("--objective"));
    objective.as_deref().map_or(Ok(Objective::Race), read)
}

/// The words that a command needs for `objective`.
pub fn flag_for(objective: Objective) -> impl Iterator<Item = String> {
    ["--objective", "counters"].map(String::from).into_iter().filter(move |_| !objective.is_race())
}

/// The fields of `answer` as a JSON document, after the version of its format.
pub fn versioned(answer: &impl Serialize) -> Value {
    let mut document = json!({ "format_version": JSON_VERSION });
    if let Value::Object(fields) = json!(answer) {
        fields.into_iter().for_each(|(key, value)| document[key] = value);
    }
    document
}

/// An answer that is only text.
#[derive(Clone, Debug, Serialize)]
pub struct Text {
    pub text: String,
}

impl Answer for Text {
    fn summary(&self) -> String {
        self.text.clone()
    }

    fn json(&self) -> String {
        format!("{:#}", versioned(self))
    }
}

/// `words` as one command for a POSIX shell.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(AsRef::as_ref)).unwrap_or_default()
}

/// The name of `file`, with no path that holds on this machine only.
pub fn portable(file: &Path, host: &Host) -> String {
    let here = host.store.here();
    let file = file.strip_prefix(here).unwrap_or(file);
    let parts = file.components().filter(|part| *part != Component::CurDir);
    let parts: Vec<_> = parts.map(|part| part.as_os_str().to_string_lossy()).collect();
    parts[if file.has_root() { parts.len() - 1 } else { 0 }..].join("/")
}
