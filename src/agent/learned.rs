//! The agent that plays by a net.

use std::path::PathBuf;
use std::sync::Arc;

use super::interface::{Maker, maker};
use super::perfect::BestAction;
use super::search::Expectimax;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::learn::{Learnable, NetSource, Recipe, TRAINER_VERSION};
use crate::options::kind::{Optional, Path, Whole};
use crate::options::{Key, Options, Spec, options};
use crate::rules::{Rules, with_game};

options! {
    /// The keys of `learned`, beside those of its [`Recipe`].
    pub struct LearnedKeys {
        /// the rolls to look at, counting the one in hand
        depth: u8 = 1, Whole(1..=12), Always;
        /// a net from `urlab train` to play by, in place of `hidden` and `training`
        file: Option<PathBuf> = None, Optional("", Path("a .net file")), Never;
    }
}

#[derive(Clone, Debug)]
pub struct Learned {
    pub source: NetSource,
    keys: LearnedKeys,
}

impl Learned {
    pub fn declared() -> Vec<Key> {
        [Recipe::declared(), LearnedKeys::declared()].concat()
    }

    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let keys = LearnedKeys::read(spec)?;
        let Some(file) = &keys.file else {
            return Ok(Self { source: NetSource::Recipe(Recipe::read(spec)?), keys });
        };
        match Recipe::declared().iter().find(|key| spec.text(key.name).is_some()) {
            Some(Key { name, .. }) => Err(Error::input(format!(
                "`{name}` cannot go with `file`: the net in the file is trained already"
            ))
            .with_fix(format!("leave out `{name}` or `file`"))
            .with_key(name)),
            None => Ok(Self { source: NetSource::file(file.clone()), keys }),
        }
    }

    /// Changes the spec of a `learned` agent so that it takes its net from `file`.
    pub fn use_file(spec: &mut Spec, file: &std::path::Path) {
        let trained_by = Recipe::declared();
        spec.options.retain(|(key, _)| trained_by.iter().all(|other| other.name != key));
        spec.set("file", file.display());
    }

    /// Whether it looks beyond the roll in hand.
    pub fn searches(&self) -> bool {
        self.keys.depth > 1
    }

    pub fn resolved(&self) -> Spec {
        let recipe = match &self.source {
            NetSource::Recipe(recipe) => recipe.keys(),
            NetSource::File(..) => Vec::new(),
        };
        Spec::of_keys("learned", [recipe, self.keys.keys()].concat())
    }

    /// A net counts by how it was trained, so that it plays the same games from a file as from
    /// the cache.
    pub fn identity(&self) -> Spec {
        let (recipe, trainer) = match (&self.source, self.source.in_file()) {
            (NetSource::Recipe(recipe), _) => (recipe.keys(), TRAINER_VERSION),
            (_, Some(net)) => (net.origin.recipe.keys(), net.origin.trainer),
            // Checking the agent reads its file, before any game is played.
            (_, None) => (Vec::new(), 0),
        };
        let mut spec = Spec::identity_of("learned", [recipe, self.keys.keys()].concat());
        spec.set("trainer", trainer);
        spec
    }

    /// Refuses a file that is damaged, or is for other rules.
    pub fn check(&self, rules: &Rules, host: &Host) -> Result<()> {
        let checked = with_game!(rules, game => self.source.needs_training(game, host));
        checked.map(drop).map_err(|error| error.with_key("file"))
    }

    /// Trains the net now if need be.
    pub fn prepare<G: Learnable>(&self, game: &G, host: &Host) -> Result<Maker<G>> {
        let net = self.source.net(game, host)?;
        let (game, depth, monitor) = (game.clone(), self.keys.depth, host.monitor.clone());
        Ok(if self.searches() {
            maker(move || Expectimax::new(&game, depth, Arc::clone(&net), &monitor))
        } else {
            maker(move || BestAction::<G>(net.clone()))
        })
    }
}
