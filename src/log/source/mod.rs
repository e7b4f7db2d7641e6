//! A log as a stream of numbered lines, from text or from one sheet of a workbook.

mod text;
mod workbook;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use self::workbook::Workbook;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::text::unreadable;

/// Ten million rolls fit on one line.
const MAX_LINE_BYTES: usize = 64 << 20;
/// A workbook on standard input must be held in memory.
const MAX_PIPED_WORKBOOK_BYTES: u64 = 256 << 20;
const ZIP_MARK: &[u8] = b"PK\x03\x04";
const OLD_EXCEL_MARK: &[u8] = b"\xd0\xcf\x11\xe0";

pub const STRAY_QUOTE_FIX: &str =
    "remove the quote, write ditto marks out in full, or keep the cell on one line";

/// Takes each line's number, from 1, and its text.
pub type Visit<'a> = &'a mut dyn FnMut(u64, &str) -> Result<()>;

trait Rewindable: Read + Seek {}
impl<R: Read + Seek> Rewindable for R {}

enum Content<'a> {
    Text(Box<dyn Read + 'a>),
    Sheet(Box<Workbook<Box<dyn Rewindable>>>),
}

pub struct Source<'a> {
    path: &'a Path,
    content: Content<'a>,
}

/// What messages call a log and the places in it.
pub struct Origin {
    file: String,
    pub sheet: Option<String>,
}

impl Origin {
    /// `line 4`, or in a workbook `cell B4`, where so many tabs come before the cell.
    pub fn place(&self, line: u64, tabs: usize) -> String {
        match self.sheet {
            Some(_) => format!("cell {}", workbook::cell_name(line, tabs)),
            None => format!("line {line}"),
        }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.file)?;
        self.sheet.iter().try_for_each(|sheet| write!(f, ", sheet `{sheet}`"))
    }
}

impl<'a> Source<'a> {
    /// Opens the file at `path`, which may also be a pipe, or `-` for standard input.
    pub fn open(path: &'a Path, sheet: Option<&str>) -> Result<Self> {
        if path == "-" {
            return Self::of_stream(std::io::stdin(), Path::new("standard input"), sheet);
        }
        let mut file = BufReader::new(File::open(path).map_err(unreadable(path))?);
        if file.fill_buf().map_err(unreadable(path))?.starts_with(ZIP_MARK) && path.is_file() {
            return Self::of_workbook(Box::new(file), path, sheet);
        }
        Self::of_stream(file, path, sheet)
    }

    /// Messages call the stream `path`.
    pub fn of_stream(
        mut stream: impl Read + 'a,
        path: &'a Path,
        sheet: Option<&str>,
    ) -> Result<Self> {
        let (mut start, name) = (Vec::new(), path.display());
        stream.by_ref().take(4).read_to_end(&mut start).map_err(unreadable(path))?;
        match start.as_slice() {
            OLD_EXCEL_MARK => {
                Err(Error::input(format!("{name} is an old .xls workbook, or one with a password"))
                    .with_fix("save it as .xlsx or CSV, without a password"))
            }
            ZIP_MARK => {
                let mut rest = stream.take(MAX_PIPED_WORKBOOK_BYTES);
                rest.read_to_end(&mut start).map_err(unreadable(path))?;
                if rest.limit() == 0 {
                    return Err(Error::input("the workbook is too large to be read from a pipe")
                        .with_fix("name its file after --log"));
                }
                Self::of_workbook(Box::new(Cursor::new(start)), path, sheet)
            }
            _ if sheet.is_some() => {
                Err(Error::input(format!("{name} is not a workbook, so it has no sheets"))
                    .with_fix("leave out --sheet"))
            }
            _ => Ok(Self {
                path,
                content: Content::Text(Box::new(Cursor::new(start).chain(stream))),
            }),
        }
    }

    fn of_workbook(file: Box<dyn Rewindable>, path: &'a Path, sheet: Option<&str>) -> Result<Self> {
        Ok(Self { path, content: Content::Sheet(Box::new(Workbook::open(file, path, sheet)?)) })
    }

    pub fn origin(&self) -> Origin {
        let sheet = match &self.content {
            Content::Sheet(workbook) => Some(workbook.sheet.clone()),
            Content::Text(_) => None,
        };
        Origin { file: self.path.display().to_string(), sheet }
    }

    pub fn lines(self, monitor: &Monitor, visit: Visit) -> Result<()> {
        match self.content {
            Content::Text(stream) => text::lines(stream, self.path, monitor, visit),
            Content::Sheet(mut workbook) => {
                if !workbook.others.is_empty() {
                    monitor.warn(format_args!(
                        "only sheet `{}` is read, and not `{}`; choose another with --sheet",
                        workbook.sheet,
                        workbook.others.join("`, `")
                    ));
                }
                workbook.lines(visit)
            }
        }
    }
}
