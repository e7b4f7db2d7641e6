//! Where trained nets are kept: a file for each rule set and recipe, beside the solved tables.

use std::path::PathBuf;
use std::sync::{Arc, Once};

use fearless_simd::Level;
use xxhash_rust::xxh3::xxh3_64;

use super::file::{EXTENSION, Origin, TrainedNet};
use super::inputs::Learnable;
use super::recipe::{Recipe, TRAINER_VERSION};
use crate::error::{Error, Result};
use crate::host::{Found, Host};
use crate::options::{Options, Spec};
use crate::threads::in_own_pool;

const PREFIX: &str = "net-v";

pub(super) fn path(game: &impl Learnable, recipe: &Recipe, host: &Host) -> Result<PathBuf> {
    let identity = format!(
        "{}\n{}",
        game.net_identity(recipe.objective),
        Spec::identity_of("net", recipe.keys())
    );
    let hash = xxh3_64(identity.as_bytes());
    Ok(host.store.cache()?.join(format!("{PREFIX}{TRAINER_VERSION}-{hash:016x}.{EXTENSION}")))
}

/// The net of a recipe, trained now if it is not in the cache.
pub(super) fn net(game: &impl Learnable, recipe: &Recipe, host: &Host) -> Result<Arc<TrainedNet>> {
    let (path, Host { store, monitor, .. }) = (path(game, recipe, host)?, host);
    let (name, told) = (path.display().to_string(), Once::new());
    let is_right = |net: &TrainedNet| net.plays(game) && net.origin.recipe == *recipe;
    let stored = || {
        let in_cache = TrainedNet::read(&path, host).ok().filter(is_right);
        in_cache.map(Arc::new).or_else(|| host.opened.find(&name))
    };
    if let Some(net) = stored() {
        return Ok(net);
    }
    let waiting = || told.call_once(|| monitor.note("waiting for a net that is being trained"));
    // The lock only saves work, so a cache that cannot be written does without.
    let _lock = match store.wait_for(&path.with_extension("lock"), || false, waiting, monitor) {
        Err(Error::Io { .. }) => None,
        taken => taken?,
    };
    if let Some(net) = stored() {
        return Ok(net);
    }
    if store.has(&path) {
        monitor.warn(format_args!("the net {name} is damaged, so it is trained again"));
    }
    let aim = if recipe.objective.is_race() { "" } else { ", to play for counters" };
    monitor.note(format_args!("training a net for `{}`{aim}", game.rules()));
    let net = Arc::new(in_own_pool(|| TrainedNet::train(game, recipe, Level::new(), monitor))?);
    if let Err(error) = store.put(&path, &net.bytes()) {
        monitor.warn(format_args!(
            "{error}; the next command will have to train this net again, unless you set \
             URLAB_CACHE to a folder that you may read and write"
        ));
        host.opened.keep(name, Arc::clone(&net));
    }
    Ok(net)
}

/// A net found in the cache.
pub struct Entry {
    pub path: PathBuf,
    pub bytes: u64,
    /// `None` if this version cannot read it.
    pub origin: Option<Origin>,
}

/// The nets in the cache, in the order of their rules. Whatever else is in the folder is not ours.
pub fn entries(host: &Host) -> Result<Vec<Entry>> {
    let entry = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let stem = name.strip_prefix(PREFIX)?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
        let (version, hash) = stem.split_once('-')?;
        version.parse::<u32>().ok().filter(|_| hash.len() == 16)?;
        let net = TrainedNet::read(&path, host).ok();
        let Found::File(bytes) = host.store.find(&path)? else { return None };
        Some(Entry { bytes, origin: net.map(|net| net.origin), path })
    };
    let files = host.store.among(&host.store.cache()?, |_| true)?;
    let mut entries: Vec<_> = files.into_iter().filter_map(entry).collect();
    entries
        .sort_by_key(|entry| (entry.origin.as_ref().map(|o| o.rules.clone()), entry.path.clone()));
    Ok(entries)
}
