//! Declaring keys. Reading, writing, help, sweeps and identities all derive from one declaration.

use super::Spec;
use super::kind::Kind;
use crate::error::Result;

/// The part that a key takes in an identity, from which seeds and cache names derive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Always,
    /// A new key needs this, so that it changes no stored game while it has its default.
    UnlessDefault,
    Never,
}

/// A declared key, with the value that it has in one set of options.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Key {
    pub name: &'static str,
    pub help: &'static str,
    /// The values that it takes, in words.
    pub takes: String,
    /// Empty if the key has no value until one is given.
    pub default: String,
    pub value: String,
    /// The value as `run.json` holds it.
    pub json: serde_json::Value,
    /// The value as an identity spells it.
    identity: String,
    #[serde(skip)]
    pub part: Part,
    /// Its value is a path, which is relative to the file that gives it.
    pub is_path: bool,
    /// Every letter of its value counts, so labels must not tidy it.
    pub is_verbatim: bool,
    /// It takes fractions as well as whole numbers.
    pub is_real: bool,
    /// The values that have names, and whether there are no others.
    names: Vec<&'static str>,
    is_closed: bool,
}

impl Key {
    pub fn new<K: Kind>(
        name: &'static str,
        help: &'static str,
        kind: &K,
        [default, value]: [&K::Value; 2],
        part: Part,
    ) -> Self {
        Self {
            name,
            help: help.trim(),
            takes: kind.takes(),
            default: kind.write(default),
            value: kind.write(value),
            json: kind.json(value),
            identity: kind.identify(value),
            part,
            is_path: K::IS_PATH,
            is_verbatim: K::IS_VERBATIM,
            is_real: K::IS_REAL,
            names: kind.names(),
            is_closed: K::IS_CLOSED,
        }
    }

    /// Whether it has the default at which it takes no part in an identity.
    pub fn is_idle(&self) -> bool {
        self.part == Part::UnlessDefault && self.value == self.default
    }
}

/// A struct of keys. [`options!`] declares one.
pub trait Options: Default {
    /// Every key, with its value here.
    fn keys(&self) -> Vec<Key>;

    /// Sets a key from text. A key that belongs to other options is passed over.
    fn set(&mut self, key: &str, text: &str) -> Result<()>;

    /// Every key, with its default.
    fn declared() -> Vec<Key> {
        Self::default().keys()
    }

    /// The defaults, with the options of `spec` laid over them. An error names the key.
    fn read(spec: &Spec) -> Result<Self> {
        let mut options = Self::default();
        for (key, _) in &spec.options {
            spec.get(key, |text| options.set(key, text))?;
        }
        Ok(options)
    }
}

impl Spec {
    /// `name` and the value of each key, as results store them.
    pub fn of_keys(name: &str, keys: impl IntoIterator<Item = Key>) -> Self {
        let stored = keys.into_iter().filter(|key| !key.value.is_empty());
        let options = stored.map(|key| (key.name.to_owned(), key.value)).collect();
        Self { name: name.to_owned(), options }
    }

    /// The one spelling that all equal sets of `keys` share.
    pub fn identity_of(name: &str, keys: impl IntoIterator<Item = Key>) -> Self {
        let counts = |key: &Key| match key.part {
            Part::Always => !key.value.is_empty(),
            Part::UnlessDefault => !key.is_idle(),
            Part::Never => false,
        };
        let options = keys.into_iter().filter(counts).map(|k| (k.name.to_owned(), k.identity));
        Self { name: name.to_owned(), options: options.collect() }
    }

    /// Refuses any option that is not among `keys`.
    pub fn allow_keys(&self, keys: &[Key]) -> Result<()> {
        self.allow_only(&keys.iter().map(|key| key.name).collect::<Vec<_>>())
    }
}

/// Declares a struct of keys, and implements [`Options`] for it. The doc comment of a field is its
/// help. After it come the name, the type, the default, the [`Kind`], the [`Part`], and any attribute:
///
/// ```text
/// /// for each player
/// pieces: u8 = 7, Whole(1..=15), UnlessDefault;
/// ```
macro_rules! options {
    (
        $(#[$about:meta])*
        pub struct $name:ident {
            $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr, $kind:expr, $part:ident $(, #[$more:meta])?;)+
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ $(#[$more])? pub $key: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl $crate::options::Options for $name {
            fn keys(&self) -> Vec<$crate::options::Key> {
                let defaults = Self::default();
                vec![$($crate::options::Key::new(
                    stringify!($key),
                    concat!($($help),+),
                    &$kind,
                    [&defaults.$key, &self.$key],
                    $crate::options::Part::$part,
                ),)+]
            }

            fn set(&mut self, key: &str, text: &str) -> $crate::error::Result<()> {
                match key {
                    $(stringify!($key) => self.$key = $crate::options::kind::Kind::read(&$kind, text)?,)+
                    _ => {}
                }
                Ok(())
            }
        }
    };
}
pub(crate) use options;
