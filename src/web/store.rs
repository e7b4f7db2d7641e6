//! A worker's files. The page gets a copy of each net and checkpoint as it is written, so that it can
//! end the worker at any time and lose little.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use serde_json::json;

use super::page;
use crate::api::lab::{Access, Found, Lock, Room, Sink, Store};
use crate::api::{File, MemoryStore, Out};
use crate::error::Result;

/// Every worker solves for itself, and a school's laptop may run eight.
const MOST_TO_SOLVE: u64 = 96 << 20;
const WAY_OUT: &str = "let `learned` play and judge, or use the command, as in `urlab run FILE`";

#[derive(Default)]
pub struct Files(pub MemoryStore);

impl Files {
    fn hand_over(&self, path: &Path) -> io::Result<()> {
        self.map(path, Access::Whole).map(|bytes| page::tell(&json!({ "file": path }), &bytes))
    }

    fn within(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = |path: PathBuf| match self.find(&path) {
            Some(Found::Folder) => self.within(&path),
            _ => vec![path],
        };
        self.list(folder).into_iter().flatten().flat_map(inside).collect()
    }

    /// Gives the page all of a folder.
    pub fn send(&self, folder: &Path) {
        self.within(folder).iter().for_each(|path| drop(self.hand_over(path)));
    }

    pub fn clear(&self, folder: &Path) {
        self.within(folder).iter().for_each(|path| drop(self.remove(path)));
    }
}

impl Store for Files {
    fn write(
        &self,
        path: &Path,
        fill: &mut dyn FnMut(&mut dyn Sink) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.write(path, fill)?;
        let is_kept = path.extension().is_some_and(|it| it == "net" || it == "jsonl");
        if is_kept { self.hand_over(path) } else { Ok(()) }
    }

    fn room(&self, folder: &Path) -> Room {
        Room { memory: MOST_TO_SOLVE, way_out: Some(WAY_OUT), ..self.0.room(folder) }
    }

    fn time(&self) -> Duration {
        page::time()
    }

    fn cache(&self) -> Result<PathBuf> {
        self.0.cache()
    }

    fn scratch(&self) -> Arc<dyn Store> {
        self.0.scratch()
    }

    fn here(&self) -> PathBuf {
        self.0.here()
    }

    fn find(&self, path: &Path) -> Option<Found> {
        self.0.find(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.0.list(folder)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.0.open(path)
    }

    fn map(&self, path: &Path, access: Access) -> io::Result<Bytes> {
        self.0.map(path, access)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.0.make_folder(folder)
    }

    fn write_at(&self, path: &Path, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.0.write_at(path, offset, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.remove(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        self.0.lock(path)
    }
}

/// A result folder among the files.
pub struct Folder<'a>(pub &'a Files, pub &'a Path);

impl Out for Folder<'_> {
    fn folder(&self) -> Option<&Path> {
        Some(self.1)
    }

    fn swap(&self, new: &[File], outdated: &dyn Fn(&Path) -> bool) -> Result<()> {
        let Self(files, folder) = *self;
        for path in files.list(folder).unwrap_or_default() {
            // A folder is no file, and so stays.
            path.strip_prefix(folder).is_ok_and(outdated).then(|| files.remove(&path));
        }
        new.iter().for_each(|file| files.0.insert(folder.join(&file.path), file.bytes.clone()));
        Ok(())
    }
}
