//! Where a net comes from: a recipe, or a file.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::cache;
use super::file::TrainedNet;
use super::inputs::Learnable;
use super::presets::{self, built_in};
use super::recipe::Recipe;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::host::Host;
use crate::options::Spec;

#[derive(Clone, Debug)]
pub enum NetSource {
    /// Unless it is built in, the net is trained for the rules in hand, and then kept in the cache.
    Recipe(Recipe),
    /// The file is read once, so that all who share this source use the same net.
    File(PathBuf, Arc<OnceLock<Arc<TrainedNet>>>),
}

impl NetSource {
    pub fn file(path: PathBuf) -> Self {
        Self::File(path, Arc::default())
    }

    /// The spec of the agent that plays by this net.
    pub fn agent(&self) -> String {
        match self {
            Self::Recipe(recipe) => recipe.agent(),
            Self::File(path, _) => {
                let mut agent = Spec::named("learned");
                agent.set("file", path.display());
                agent.to_string()
            }
        }
    }

    /// The net in this source's file, once that has been read.
    pub fn in_file(&self) -> Option<&Arc<TrainedNet>> {
        if let Self::File(_, kept) = self { kept.get() } else { None }
    }

    /// What its net plays for. A file must have been read.
    pub fn objective(&self) -> Objective {
        match self {
            Self::Recipe(recipe) => recipe.objective,
            Self::File(_, kept) => kept.get().map(|net| net.net.objective).unwrap_or_default(),
        }
    }

    pub fn is_built_in(&self, game: &impl Learnable) -> bool {
        matches!(self, Self::Recipe(recipe) if presets::file(game, recipe).is_some())
    }

    /// The preset whose net this one is adapted from.
    pub fn parent(&self, game: &impl Learnable) -> Option<String> {
        let Self::Recipe(recipe) = self else { return None };
        let (preset, _) = presets::start(game, recipe).filter(|_| !self.is_built_in(game))?;
        Some(preset.rules().to_string())
    }

    /// Whether the net has still to be trained. Refuses a file that will not do.
    pub fn needs_training(&self, game: &impl Learnable, host: &Host) -> Result<bool> {
        match self {
            Self::Recipe(_) if self.is_built_in(game) => Ok(false),
            Self::Recipe(recipe) => Ok(!host.store.has(&cache::path(game, recipe, host)?)),
            Self::File(..) => self.net(game, host).map(|_| false),
        }
    }

    /// The net for `game`. Refuses a file that is damaged, or is for other rules.
    pub fn net(&self, game: &impl Learnable, host: &Host) -> Result<Arc<TrainedNet>> {
        let (path, net) = match self {
            Self::Recipe(recipe) => {
                recipe.objective.check(game)?;
                let built_in = built_in(game, recipe).map(Arc::new);
                return built_in.map_or_else(|| cache::net(game, recipe, host), Ok);
            }
            Self::File(path, kept) => {
                let read = || TrainedNet::read(path, host).map(Arc::new);
                let net = kept.get().cloned().map_or_else(read, Ok)?;
                (path, Arc::clone(kept.get_or_init(|| net)))
            }
        };
        if net.plays(game) {
            return Ok(net);
        }
        let (path, own, wanted) = (path.display(), net.origin.rules_name(), game.rules());
        Err(Error::input(format!(
            "the net {path} was trained for `{own}`, and cannot play `{wanted}`"
        ))
        .with_fix("leave `file` out, or make a net for these rules with `urlab train`"))
    }
}
