//! A log as a stream of numbered lines, from text or from the first sheet of a workbook.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};

use super::cells;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::text;

/// Ten million rolls fit on one line.
const MAX_LINE_BYTES: usize = 64 << 20;
/// A workbook on standard input must be held in memory.
const MAX_PIPED_WORKBOOK_BYTES: u64 = 256 << 20;
/// A workbook's texts and styles are held in memory, unlike its sheets. This is their unpacked size.
const MAX_WORKBOOK_TEXT_BYTES: u64 = 64 << 20;
/// Excel's last column.
const MAX_SHEET_COLUMNS: u32 = 16_384;
const ZIP_MARK: &[u8] = b"PK\x03\x04";
const OLD_EXCEL_MARK: &[u8] = b"\xd0\xcf\x11\xe0";

pub const STRAY_QUOTE_FIX: &str =
    "remove the quote, write ditto marks out in full, or keep the cell on one line";

/// Takes each line's number, from 1, and its text.
pub type Visit<'a> = &'a mut dyn FnMut(u64, &str) -> Result<()>;

/// Visits the lines of the file at `path`, which may also be a pipe.
pub fn of_file(path: &Path, monitor: &Monitor, visit: Visit) -> Result<()> {
    let unreadable = text::unreadable(path);
    let mut file = BufReader::new(File::open(path).map_err(&unreadable)?);
    if file.fill_buf().map_err(unreadable)?.starts_with(ZIP_MARK) && path.is_file() {
        return of_workbook(file, path, visit);
    }
    of_stream(file, path, monitor, visit)
}

/// Visits the lines of `source`, which messages call `name`.
pub fn of_stream(
    mut source: impl Read,
    name: &Path,
    monitor: &Monitor,
    visit: Visit,
) -> Result<()> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start).map_err(text::unreadable(name))?;
    match start.as_slice() {
        OLD_EXCEL_MARK => Err(Error::input(format!(
            "{} is an old .xls workbook, or one with a password",
            name.display()
        ))
        .with_fix("save it as .xlsx or CSV, without a password")),
        ZIP_MARK => {
            let mut rest = source.take(MAX_PIPED_WORKBOOK_BYTES);
            rest.read_to_end(&mut start).map_err(text::unreadable(name))?;
            if rest.limit() == 0 {
                return Err(Error::input("the workbook is too large to be read from a pipe")
                    .with_fix("name its file after --log"));
            }
            of_workbook(Cursor::new(start), name, visit)
        }
        _ => of_text(
            text::stream(start.chain(source)).map_err(text::unreadable(name))?,
            name,
            monitor,
            visit,
        ),
    }
}

fn of_text(mut source: impl BufRead, name: &Path, monitor: &Monitor, visit: Visit) -> Result<()> {
    let (mut bytes, mut lines_read, mut warned) = (Vec::new(), 0, false);
    loop {
        bytes.clear();
        let (number, mut quoting) = (lines_read + 1, Quoting::CellStart);
        let refuse = |cause, fix| {
            Err(Error::input(format!("{}, line {number}: {cause}", name.display())).with_fix(fix))
        };
        // A quoted cell may hold line ends.
        while bytes.is_empty() || quoting == Quoting::Open {
            let start = bytes.len();
            let mut room = source.by_ref().take((MAX_LINE_BYTES - start) as u64);
            let read = room.read_until(b'\n', &mut bytes).map_err(text::unreadable(name))?;
            if bytes[start..].contains(&0) {
                return Err(text::not_text(name));
            } else if read == 0 && start == 0 {
                return Ok(());
            } else if read == 0 {
                return refuse("a quote opens and never closes", STRAY_QUOTE_FIX);
            }
            lines_read += 1;
            for byte in &bytes[start..] {
                let next = quoting.after(byte);
                let is_mid_cell = (quoting, next) == (Quoting::JustClosed, Quoting::Bare);
                if start > 0 && is_mid_cell && !byte.is_ascii_whitespace() {
                    return refuse("a quote opens, and closes in mid-cell below", STRAY_QUOTE_FIX);
                }
                quoting = next;
            }
            if start == 0 && quoting == Quoting::Open && cells::is_comment(&text::decode(&bytes)) {
                break;
            }
        }
        if bytes.len() == MAX_LINE_BYTES {
            return refuse("the line is longer than 64 MB", "break it into shorter lines");
        }
        if !warned && str::from_utf8(&bytes).is_err() {
            warned = true;
            text::warn_of_guess(name, monitor);
        }
        let line = text::decode(&bytes);
        let mut ends = line.lines().next().into_iter().chain(line.lines().next_back());
        if lines_read > number && ends.all(cells::has_ditto) {
            return refuse("a quote stands alone, like a ditto mark", STRAY_QUOTE_FIX);
        }
        visit(number, &line)?;
    }
}

/// Where a line stands as to double quotes. One counts only at the start of a cell.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    CellStart,
    Bare,
    Open,
    JustClosed,
}

impl Quoting {
    fn after(self, byte: &u8) -> Self {
        match (self, byte) {
            (Self::Open, b'"') => Self::JustClosed,
            (Self::Open, _) | (Self::CellStart | Self::JustClosed, b'"') => Self::Open,
            (_, b',' | b';' | b'\t' | b'|') | (Self::CellStart, b' ') => Self::CellStart,
            _ => Self::Bare,
        }
    }
}

/// Whether the parts that opening a workbook loads are within the limit. They are unpacked to see,
/// since a damaged file's stated sizes may be wrong.
fn fits_in_memory(source: impl Read + Seek) -> Result<bool, XlsxError> {
    const LOADED: [&str; 5] =
        ["sharedstrings.xml", "styles.xml", "workbook.xml", "theme1.xml", ".rels"];
    let mut archive = zip::ZipArchive::new(source)?;
    let mut size = 0;
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).transpose()?.unwrap_or_default().to_lowercase();
        if LOADED.iter().any(|end| name.ends_with(end)) {
            let mut part = archive.by_index(index)?.take(MAX_WORKBOOK_TEXT_BYTES + 1);
            size += io::copy(&mut part, &mut io::sink())?;
        }
        if size > MAX_WORKBOOK_TEXT_BYTES {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Gives each row of the first visible sheet as a line of cells with tabs between them.
fn of_workbook(mut source: impl Read + Seek, name: &Path, visit: Visit) -> Result<()> {
    let damaged = |error: XlsxError| {
        Error::input(format!("cannot read {} as an .xlsx workbook: {error}", name.display()))
            .with_fix("save it again as .xlsx or CSV")
    };
    if !fits_in_memory(&mut source).map_err(damaged)? {
        let (name, limit) = (name.display(), MAX_WORKBOOK_TEXT_BYTES >> 20);
        let cause = format!("{name} holds more than {limit} MB of text and styles once unpacked");
        return Err(Error::input(cause).with_fix("save the sheet of rolls as CSV"));
    }
    source.rewind().map_err(text::unreadable(name))?;
    let mut workbook = Xlsx::new(source).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().iter();
    let first = sheets.find(|sheet| sheet.visible == SheetVisible::Visible);
    let first = first.map(|sheet| sheet.name.clone()).unwrap_or_default();
    let mut cells = workbook.worksheet_cells_reader(&first).map_err(damaged)?;
    let (mut line, mut row, mut column) = (String::new(), 0, 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (cell_row, cell_column) = cell.get_position();
        if cell_row != row {
            visit(u64::from(row) + 1, &line)?;
            line.clear();
            (row, column) = (cell_row, 0);
        }
        if !(column..MAX_SHEET_COLUMNS).contains(&cell_column) || line.len() > MAX_LINE_BYTES {
            let cause = format!("row {} is out of order or too long", u64::from(row) + 1);
            return Err(damaged(io::Error::other(cause).into()));
        }
        line.extend((column..cell_column).map(|_| '\t'));
        line += &cell_text(cell.get_value());
        line.push('\t');
        column = cell_column + 1;
    }
    visit(u64::from(row) + 1, &line)
}

fn cell_text(value: &DataRef) -> String {
    let plain = |text: &str| match text.replace(['\t', '\n', '\r'], " ") {
        text if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) => plain(text),
        DataRef::SharedString(text) => plain(text),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
        // Underneath, a date is a number, and must not pass for a roll.
        _ => "(a date or time)".into(),
    }
}
