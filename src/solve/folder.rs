//! Where solved layers are kept: a folder for each set of rules.
//!
//! A layer does not depend on how many pieces the game began with, so rules that differ only in
//! `pieces` share a folder. So do the races of tablet games that differ only in their counters.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::file::{Label, VERSION, Values};
use super::index::Layer;
use crate::error::{Error, Result};
use crate::host::{Access, Found, Lock, Store, UNFINISHED};
use crate::monitor::Monitor;
use crate::rules::Rules;

pub const PREFIX: &str = "table-v";
pub const LAYER_EXTENSION: &str = "layer";
pub const RULES_FILE: &str = "rules.txt";
pub const LOCK_FILE: &str = "lock";

/// The folder of one set of rules.
#[derive(Clone)]
pub struct Folder {
    pub store: Arc<dyn Store>,
    pub path: PathBuf,
    simplest: Rules,
    hash: u128,
}

impl Folder {
    /// The folder of the table that is called `name`.
    pub fn new(store: &Arc<dyn Store>, simplest: Rules, name: &str) -> Result<Self> {
        let hash = xxh3_128(name.as_bytes());
        let path = store.cache()?.join(format!("{PREFIX}{VERSION}-{:016x}", hash as u64));
        Ok(Self { store: Arc::clone(store), path, simplest, hash })
    }

    pub fn file(&self, layer: Layer) -> PathBuf {
        self.path.join(format!("{layer}.{LAYER_EXTENSION}"))
    }

    fn label(&self, layer: Layer, positions: u64) -> Label {
        Label { rules: self.hash, layer, positions }
    }

    /// Whether a layer and its twin have files of the right size. Their content is not checked.
    pub fn has(&self, layer: Layer, positions: u64) -> bool {
        let whole = Some(Found::File(self.label(layer, positions).file_bytes()));
        layer.with_twin().all(|layer| self.store.find(&self.file(layer)) == whole)
    }

    /// Maps a layer, if it is there, and checks what will be read. A bad file is named and removed.
    pub fn read(
        &self,
        layer: Layer,
        positions: u64,
        access: Access,
        monitor: &Monitor,
    ) -> Result<Option<Values>> {
        let (path, label) = (self.file(layer), self.label(layer, positions));
        let bytes = match self.store.map(&path, access) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            mapped => mapped.map_err(Error::io("read", &path))?,
        };
        let fault = match access {
            Access::Whole => label.fault(&bytes),
            Access::Sparse => label.fault_of_header(&bytes),
        };
        let Some(fault) = fault else {
            return Ok(Some(Values(bytes)));
        };
        monitor.warn(format_args!(
            "the table file {} {fault}, so that part is solved again",
            path.display()
        ));
        drop(bytes);
        self.store.discard(&path).map(|()| None)
    }

    pub fn write(
        &self,
        layer: Layer,
        positions: u64,
        mut values: impl Iterator<Item = i32>,
    ) -> Result<()> {
        let (path, label) = (self.file(layer), self.label(layer, positions));
        let written = self.store.write(&path, &mut |file| label.write(file, &mut values));
        written.map_err(Error::io("write", &path))
    }

    /// Waits until no other process writes here, or until `done`.
    pub fn lock(
        &self,
        done: impl Fn() -> bool,
        waiting: impl Fn(),
        monitor: &Monitor,
    ) -> Result<Option<Lock>> {
        let Self { store, path, .. } = self;
        let lock = store.wait_for(&path.join(LOCK_FILE), done, waiting, monitor)?;
        if let Some(lock) = &lock {
            let is_draft = |file: &Path| file.extension() == Some(UNFINISHED.as_ref());
            let drafts = store.among(path, |file| lock.is_exclusive && is_draft(file))?;
            drafts.iter().try_for_each(|left_by_a_kill| store.discard(left_by_a_kill))?;
            if !store.has(&path.join(RULES_FILE)) {
                store.put(&path.join(RULES_FILE), format!("{}\n", self.simplest).as_bytes())?;
            }
        }
        Ok(lock)
    }
}
