//! The agent that plays by a net.

use std::path::PathBuf;
use std::sync::Arc;

use super::interface::{Maker, maker};
use super::perfect::BestAction;
use super::search::Expectimax;
use crate::error::{Error, Result};
use crate::game::{OBJECTIVES, Objective};
use crate::host::Host;
use crate::learn::{Learnable, NetSource, Recipe, TRAINER_VERSION};
use crate::options::kind::{Kind, Optional, Path, Whole};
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
    /// What the spec says that the net in its file plays for.
    said: Option<Objective>,
}

impl Learned {
    pub fn declared() -> Vec<Key> {
        [Recipe::declared(), LearnedKeys::declared()].concat()
    }

    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let keys = LearnedKeys::read(spec)?;
        let Some(file) = &keys.file else {
            return Ok(Self {
                source: NetSource::Recipe(Recipe::from_spec(spec)?),
                keys,
                said: None,
            });
        };
        let said = spec.get("objective", |text| OBJECTIVES.read(text))?;
        let is_given = |key: &&Key| key.name != "objective" && spec.text(key.name).is_some();
        match Recipe::declared().iter().find(is_given) {
            Some(Key { name, .. }) => Err(Error::input(format!(
                "`{name}` cannot go with `file`: the net in the file is trained already"
            ))
            .with_fix(format!("leave out `{name}` or `file`"))
            .with_key(name)),
            None => Ok(Self { source: NetSource::file(file.clone()), keys, said }),
        }
    }

    /// Changes the spec of a `learned` agent so that it takes its net from `file`.
    pub fn use_file(spec: &mut Spec, file: &std::path::Path) {
        let trained_by = Recipe::declared();
        spec.options.retain(|(key, _)| trained_by.iter().all(|other| other.name != key));
        spec.set("file", file.display());
    }

    /// What it plays for. Until its file is read, that is what the spec says.
    pub fn objective(&self) -> Objective {
        self.said.filter(|_| self.source.in_file().is_none()).unwrap_or(self.source.objective())
    }

    /// Whether it looks beyond the roll in hand.
    pub fn searches(&self) -> bool {
        self.keys.depth > 1
    }

    pub fn resolved(&self) -> Spec {
        let recipe = match &self.source {
            NetSource::Recipe(recipe) => recipe.keys(),
            NetSource::File(..) => {
                let mut keys = Recipe::usual(self.objective()).keys();
                keys.retain(|key| key.name == "objective");
                keys
            }
        };
        let keys = recipe.into_iter().chain(self.keys.keys());
        Spec::of_keys("learned", keys.filter(|key| !key.is_idle()))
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

    /// Refuses a file that is damaged, or is for other rules or another objective.
    pub fn check(&self, rules: &Rules, host: &Host) -> Result<()> {
        let checked = with_game!(rules, game => self.source.needs_training(game, host));
        checked.map_err(|error| error.with_key("file"))?;
        let own = self.source.objective();
        if self.said.is_none_or(|said| said == own) {
            return Ok(());
        }
        Err(Error::input(format!(
            "the net of `{}` was trained with objective={}",
            self.source.agent(),
            OBJECTIVES.write(&own)
        ))
        .with_fix("leave `objective` out, or train a net with that --objective")
        .with_key("objective"))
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
