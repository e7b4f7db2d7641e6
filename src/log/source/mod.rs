//! A log as a stream of numbered lines, from text or from the sheets of a workbook.

mod text;
mod workbook;

use std::io::{Cursor, Read};
use std::path::Path;

pub use self::text::lines;
pub use self::workbook::Workbook;
use super::line::Line;
use crate::error::{Error, Result};
use crate::text::unreadable;

/// Ten million rolls fit on one line.
const MAX_LINE_BYTES: usize = 64 << 20;
/// A workbook is held in memory, packed.
const MAX_WORKBOOK_BYTES: u64 = 256 << 20;
const ZIP_MARK: &[u8] = b"PK\x03\x04";
const OLD_EXCEL_MARK: &[u8] = b"\xd0\xcf\x11\xe0";

pub const SWALLOWED_ROWS: &str = "a quote opens, and takes in the rows below it";
pub const STRAY_QUOTE_FIX: &str =
    "remove the quote, write ditto marks out in full, or keep the cell on one line";

pub type Visit<'a> = &'a mut dyn FnMut(&Line) -> Result<()>;

pub enum Source<'a> {
    Text(Box<dyn Read + 'a>),
    Workbook(Box<Workbook>),
}

/// What messages call a log and the places in it.
#[derive(Clone)]
pub struct Origin {
    pub file: String,
    pub sheet: Option<String>,
    pub unit: &'static str,
}

impl Origin {
    /// `line 4`, or in a workbook `cell B4`.
    pub fn place(&self, line: u64, column: usize) -> String {
        let places = std::iter::successors(Some(column), |at| (at / 26).checked_sub(1));
        let letters = places
            .fold(String::new(), |all, at| format!("{}{all}", char::from(b'A' + (at % 26) as u8)));
        if self.sheet.is_some() {
            format!("cell {letters}{line}")
        } else {
            format!("{} {line}", self.unit)
        }
    }

    pub fn at(&self, line: u64, column: usize) -> String {
        format!("{self}, {}", self.place(line, column))
    }

    pub fn about(&self, text: &str) -> String {
        self.sheet.as_ref().map_or(text.into(), |sheet| format!("sheet `{sheet}`: {text}"))
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.file)?;
        self.sheet.iter().try_for_each(|sheet| write!(f, ", sheet `{sheet}`"))
    }
}

impl<'a> Source<'a> {
    /// Messages call the log `name`.
    pub fn open(mut stream: Box<dyn Read + 'a>, name: &Path) -> Result<Self> {
        let mut start = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut start).map_err(unreadable(name))?;
        let workbook = match start.as_slice() {
            OLD_EXCEL_MARK => {
                let cause =
                    format!("{} is an old .xls workbook, or one with a password", name.display());
                return Err(
                    Error::input(cause).with_fix("save it as .xlsx or CSV, without a password")
                );
            }
            ZIP_MARK => {
                let mut rest = stream.take(MAX_WORKBOOK_BYTES);
                rest.read_to_end(&mut start).map_err(unreadable(name))?;
                if rest.limit() == 0 {
                    return Err(Error::input(format!("{} is larger than 256 MiB", name.display()))
                        .with_fix("save the sheet of rolls as CSV"));
                }
                Workbook::open(start, name)?
            }
            _ => return Ok(Self::Text(Box::new(Cursor::new(start).chain(stream)))),
        };
        Ok(Self::Workbook(Box::new(workbook)))
    }
}
