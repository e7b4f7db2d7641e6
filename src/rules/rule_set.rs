//! What the rules of every game can say about themselves.

use super::route::Route;
use super::steps::Steps;
use crate::options::{Key, Spec};

/// A rule set with a name.
#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    pub(crate) name: &'static str,
    /// Its options that differ from the defaults.
    pub(crate) changes: &'static str,
    pub(crate) summary: &'static str,
}

impl Preset {
    pub(crate) fn spec(&self) -> Spec {
        Spec::parse(&format!("{}:{}", self.name, self.changes)).expect("presets are valid")
    }
}

/// A piece with a name and a value of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bird {
    pub(crate) name: &'static str,
    pub(crate) entry_throw: u8,
    pub(crate) entry_step: u8,
    pub(crate) value: u16,
}

/// The rules of one game. Library users cannot name this trait, so it is free to change.
#[doc(hidden)]
pub trait RuleSet: Clone {
    /// The game's name in identities and in the external protocol.
    const KIND: &'static str;

    /// The preset that these rules started from.
    fn preset(&self) -> &'static Preset;

    /// Every key, with its value.
    fn keys(&self) -> Vec<Key>;

    fn route(&self) -> &Route;

    /// Each player's birds. There are none in a game whose pieces are all alike.
    fn birds(&self) -> &[Bird] {
        &[]
    }

    /// Each player's counters before the stake, in a game that has counters.
    fn counters_each(&self) -> Option<u16> {
        None
    }

    /// A gain in lead beyond what any position promises. Values in counters are scaled by it.
    /// Stored tables depend on it.
    fn lead_scale(&self) -> u32 {
        1
    }

    /// The largest lead in counters. With debt there is none, so it is one that no game comes near.
    fn most_lead(&self) -> u32 {
        1
    }

    /// The steps that a piece can reach but never bear off from. With any, games may not finish.
    fn dead_ends(&self) -> Steps {
        Steps::NONE
    }

    /// The one spelling that equal rules share. Seeds and the names in the cache derive from it.
    fn identity(&self) -> String {
        Spec::identity_of(Self::KIND, self.keys()).to_string()
    }

    /// The preset's name and its keys, as results store them. It parses back to the same rules.
    fn resolved(&self) -> Spec {
        Spec::of_keys(self.preset().name, self.keys())
    }
}
