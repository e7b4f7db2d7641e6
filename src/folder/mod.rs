//! Result folders on disk, with their CSV, Parquet, PNG and PDF files.

mod claim;
mod images;
mod plot;
mod stored;
mod tables;

use std::path::{Path, PathBuf};

use polars::prelude::DataFrame;

use self::claim::Folder;
pub use self::images::Format;
pub use self::plot::Plot;
#[cfg(feature = "python")]
pub use self::tables::parquet_bytes;
use crate::analysis::GAMES_TABLE;
use crate::api::{ChartFile, Out, Work};
use crate::error::{Error, Result};
use crate::find::Found;
use crate::monitor::Monitor;
use crate::report::{Answer, Report, RunReport, SearchReport};
use crate::results::{CHARTS_FOLDER, File};
use crate::system::Disk;
use crate::threads::on_own_thread;

/// The folder that an answer goes to, if the user named one.
#[derive(Default)]
pub struct Output {
    path: Option<PathBuf>,
    /// Where `path` holds other results, the first of `path-2` and so on that does not is taken.
    counts_up: bool,
    force: bool,
    claimed: Option<Folder>,
}

impl Output {
    /// With `force` it replaces other results, and writes beside files that urlab did not write.
    pub fn new(path: Option<PathBuf>, force: bool) -> Self {
        Self { path, force, ..Self::default() }
    }

    /// With no folder named, takes the first of `name`, `name-2` and so on that is free.
    pub fn or_first_free(self, name: &str) -> Self {
        Self { counts_up: self.path.is_none(), path: self.path.or(Some(name.into())), ..self }
    }
}

impl Out for Output {
    fn folder(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    fn claim(&mut self, work: Work, inputs: &[PathBuf], monitor: &Monitor) -> Result<()> {
        let Some(path) = &mut self.path else { return Ok(()) };
        if self.counts_up {
            *path = Folder::first_for(&path.to_string_lossy(), &work);
        }
        inputs.iter().try_for_each(|input| Folder::refuse_to_replace(path, input))?;
        self.claimed = Some(Folder::claim(path, work, self.force, monitor)?);
        Ok(())
    }

    fn publish(&self, answer: &dyn Answer, monitor: &Monitor) -> Result<()> {
        let Some(folder) = &self.claimed else { return Ok(()) };
        folder.publish(|staging| write(answer, staging, monitor))
    }

    fn publish_partial(
        &self,
        answer: &dyn Answer,
        notice: &str,
        monitor: &Monitor,
    ) -> Result<Option<PathBuf>> {
        let publish = |folder: &Folder| {
            folder.publish_partial(notice, |staging| write(answer, staging, monitor))
        };
        self.claimed.as_ref().map(publish).transpose()
    }

    fn swap(&self, files: &[File], outdated: &dyn Fn(&Path) -> bool) -> Result<()> {
        let Some(folder) = &self.claimed else { return Ok(()) };
        folder.swap(|staging| write_files(files, staging), outdated)
    }
}

fn write(answer: &dyn Answer, folder: &Path, monitor: &Monitor) -> Result<()> {
    let table = |name| tables::write(folder, answer, name, monitor);
    let (written, drawn) = rayon::join(
        // A pool thread that waited for polars would start on charts, and delay the tables.
        || on_own_thread(|| answer.table_names().into_iter().try_for_each(table)),
        || draw(&answer.charts(), &|| answer.files(), &Format::DEFAULT, folder, monitor),
    );
    written.and(drawn)
}

/// Writes the charts and the `files`.
fn draw(
    charts: &[ChartFile],
    files: &(dyn Fn() -> Result<Vec<File>> + Sync),
    formats: &[Format],
    folder: &Path,
    monitor: &Monitor,
) -> Result<()> {
    let (written, drawn) = rayon::join(
        || write_files(&files()?, folder),
        || images::write(charts, formats, &folder.join(CHARTS_FOLDER), monitor),
    );
    written.and(drawn)
}

fn write_files(files: &[File], folder: &Path) -> Result<()> {
    files.iter().try_for_each(|file| {
        let path = folder.join(&file.path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(&path, &file.bytes))
            .map_err(Error::io("write", &path))
    })
}

impl Report {
    /// Reads a result folder that this or an earlier version of urlab wrote.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        if let Some(found) = Found::read(folder.as_ref(), &Disk::default())? {
            return SearchReport::new(found).map(Self::new);
        }
        let mut report = RunReport::new(stored::read(folder.as_ref())?);
        let [_, games] = tables::paths(folder.as_ref(), GAMES_TABLE);
        if games.exists() {
            report.games = Some(Box::new(move |_, take| tables::read_games(&games, take)));
        }
        Ok(Self::new(report))
    }

    /// One of the tables, with the columns of its Parquet file. `docs/outputs.md` defines them.
    pub fn table(&self, name: &str) -> Result<DataFrame> {
        tables::whole_frame(self, name)
    }
}
