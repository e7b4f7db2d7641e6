//! The page's messages as requests.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Deserialize;
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::page;
use super::store::{Files, Folder};
use crate::api::lab::{self, Describe, Form, Glimpse, Recorded, Sitting, Throws};
use crate::api::{
    Answer, ChartFile, Dice, File, Host, Merge, Nowhere, PlayShard, Request, Review, Run,
};
use crate::error::{Error, Result};
use crate::monitor::{Event, Monitor};

/// Milliseconds between two messages of progress.
const PROGRESS_GAP: u64 = 100;

/// `web/src/engine/messages.ts` has the same, with their answers.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Asked {
    Catalogue {},
    Describe(Describe),
    Form(Form),
    /// Plays a shard of the experiment file into a folder, and sends the folder.
    Play {
        shard: String,
        folder: PathBuf,
    },
    Throws(Throws),
    Sitting(Sitting),
    Recorded(Recorded),
    // Each of these four makes the report that the rest are about.
    Merge(Merge),
    Glimpse(Glimpse),
    Dice(Dice),
    Review(Review),
    Page {},
    Rows {
        table: String,
    },
    /// The first chart, so many pixels wide.
    Chart {
        width: f64,
    },
    /// The result folder, as a ZIP file.
    Archive {},
}

pub struct Desk {
    files: Arc<Files>,
    host: Host,
    report: Option<Box<dyn Answer>>,
}

fn monitor() -> Monitor {
    let due = AtomicU64::new(0);
    Monitor::new(move |event| {
        let message = match event {
            Event::Note(text) => json!({ "note": text }),
            Event::Warning(text) => json!({ "warning": text }),
            Event::Progress { done, total, unit, stage } => {
                let now = page::time().as_millis() as u64;
                if now < due.load(Ordering::Relaxed) {
                    return;
                }
                due.store(now + PROGRESS_GAP, Ordering::Relaxed);
                json!({ "progress": { "done": done, "total": total, "unit": unit, "stage": stage } })
            }
            Event::Finished => return,
        };
        page::tell(&message, &[]);
    })
}

fn failed(error: impl ToString) -> Error {
    Error::Failed(error.to_string())
}

impl Desk {
    pub fn new() -> Self {
        let files = Arc::new(Files::default());
        Self { host: Host::new(files.clone()), files, report: None }
    }

    pub fn add_file(&self, name: &str, content: Vec<u8>) {
        self.files.0.insert(name, content);
    }

    pub fn ask(&mut self, request: &[u8]) {
        let asked = serde_json::from_slice(request).map_err(failed);
        match asked.and_then(|asked| self.answer(asked)) {
            Ok(answer) => page::tell(&json!({ "answer": answer }), &[]),
            Err(error) => page::tell(&json!({ "fault": lab::fault(&error) }), &[]),
        }
        self.files.clear(Path::new("run"));
    }

    fn answer(&mut self, asked: Asked) -> Result<Value> {
        let (host, files) = (&self.host.watched_by(&monitor()), &*self.files.clone());
        let report = self.report.as_deref().ok_or_else(|| failed("there is no report yet"));
        match asked {
            Asked::Catalogue {} => Ok(lab::catalogue()),
            Asked::Describe(it) => it.answer(),
            Asked::Form(it) => it.answer(host),
            Asked::Play { shard, folder } => {
                let play = PlayShard { run: Run::default(), shard: shard.parse()? };
                let played = play.answer(host, &mut Folder(files, &folder))?;
                files.send(&folder);
                Ok(played.games.into())
            }
            Asked::Throws(it) => it.answer(host),
            Asked::Sitting(it) => it.answer(host),
            Asked::Recorded(it) => it.answer(host),
            Asked::Merge(it) => {
                self.keep(it.answer(host, &mut Folder(files, Path::new("merged")))?)
            }
            Asked::Glimpse(it) => self.keep(it.answer(host)?),
            Asked::Dice(it) => self.keep(it.answer(host, &mut Nowhere)?),
            Asked::Review(it) => self.keep(it.answer(host, &mut Nowhere)?),
            Asked::Page {} => Ok(report?.page()?.into()),
            Asked::Rows { table } => Ok(report?.rows(&table)?.json()),
            Asked::Chart { width } => {
                let chart = report?.charts().into_iter().next();
                Ok(chart.map(|it| ChartFile { width, ..it }.svg()).transpose()?.into())
            }
            Asked::Archive {} => {
                page::tell(&json!({ "file": "archive" }), &archive(report?)?);
                Ok(Value::Null)
            }
        }
    }

    fn keep(&mut self, report: impl Answer + 'static) -> Result<Value> {
        Ok(self.report.insert(Box::new(report)).findings().into())
    }
}

fn archive(report: &dyn Answer) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &[u8]| {
        zip.start_file(name, SimpleFileOptions::default()).map_err(failed)?;
        zip.write_all(content).map_err(failed)
    };
    for File { path, bytes } in report.files()? {
        add(&path.to_string_lossy(), &bytes)?;
    }
    for name in report.table_names() {
        add(&format!("{name}.csv"), report.rows(name)?.csv().as_bytes())?;
    }
    for chart in report.charts() {
        add(&format!("charts/{}.svg", chart.name), chart.svg()?.as_bytes())?;
    }
    Ok(zip.finish().map_err(failed)?.into_inner())
}
