//! Where a net comes from: a recipe, or a file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cache;
use super::file::TrainedNet;
use super::inputs::Learnable;
use super::recipe::Recipe;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::options::Spec;
use crate::solve::cache::root;

#[derive(Clone, Debug)]
pub enum NetSource {
    /// The net is trained for the rules in hand, once, and then read from the cache.
    Recipe(Recipe),
    /// The file is read once, so that all who share this source use the same net.
    File(PathBuf, Arc<OnceLock<Arc<TrainedNet>>>),
}

fn read_once(path: &Path, kept: &OnceLock<Arc<TrainedNet>>) -> Result<Arc<TrainedNet>> {
    if let Some(net) = kept.get() {
        return Ok(Arc::clone(net));
    }
    let net = TrainedNet::read(path)?;
    Ok(Arc::clone(kept.get_or_init(|| net.into())))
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

    /// The net in this source's file, if it has one that can be read.
    pub fn in_file(&self) -> Option<Arc<TrainedNet>> {
        let Self::File(path, kept) = self else { return None };
        read_once(path, kept).ok()
    }

    /// Whether the net has still to be trained. Refuses a file that will not do.
    pub fn needs_training(&self, game: &impl Learnable) -> Result<bool> {
        match self {
            Self::Recipe(recipe) => Ok(!cache::path(&root()?, game, recipe).exists()),
            Self::File(..) => self.net(game, &Monitor::default()).map(|_| false),
        }
    }

    /// The net for `game`. Refuses a file that is damaged, or is for other rules.
    pub fn net(&self, game: &impl Learnable, monitor: &Monitor) -> Result<Arc<TrainedNet>> {
        let (path, net) = match self {
            Self::Recipe(recipe) => return cache::net(&root()?, game, recipe, monitor),
            Self::File(path, kept) => (path, read_once(path, kept)?),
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
