//! Results in words: the opening of a report, its notes and its tables.

mod baseline;
mod dice;
mod gauge;
pub mod layout;
mod names;
mod notes;
pub mod number;
mod opening;
pub mod quantity;
pub mod review;
pub mod search;
mod sheets;
mod strength;
mod terminal;

use std::fmt;
use std::ops::Deref;

use serde::Serialize;

pub use self::sheets::Sheets;
use crate::analysis::Analysis;

/// One sentence of an opening. A page sets its `lead` in bold.
#[derive(Serialize)]
pub struct Sentence {
    lead: String,
    rest: String,
}

impl Sentence {
    fn new(lead: impl Into<String>, rest: impl Into<String>) -> Self {
        Self { lead: lead.into(), rest: rest.into() }
    }

    fn plain(text: impl Into<String>) -> Self {
        Self::new("", text)
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.lead, self.rest)
    }
}

/// An analysis with short names for its rule sets and agents, and the methods that put it into words.
pub struct Narrator {
    analysis: Analysis,
    /// Each name that was shortened, and what it stands for.
    pub key: Vec<(String, String)>,
}

impl Deref for Narrator {
    type Target = Analysis;

    fn deref(&self) -> &Analysis {
        &self.analysis
    }
}

impl Narrator {
    /// The opening, and then any cautions.
    pub fn findings(&self) -> Vec<String> {
        self.opening().iter().map(Sentence::to_string).chain(self.cautions()).collect()
    }
}
