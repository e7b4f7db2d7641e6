//! The rows of one sheet of an .xlsx workbook, each as a line of cells with tabs between them.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::{MAX_LINE_BYTES, Visit};
use crate::error::{Error, Result};
use crate::log::cell::{COPY_MARK, Cell, UNSAVED};
use crate::log::table::MAX_COLUMNS;
use crate::options::{fold_name, unknown};

/// A workbook's texts and styles are held in memory, unlike its sheets. This is their size.
const MAX_WORKBOOK_TEXT_BYTES: u64 = 64 << 20;
/// A spreadsheet keeps only the first 15 digits of a number.
const LARGEST_EXACT: f64 = 1e15;

pub struct Workbook<R> {
    book: Xlsx<R>,
    name: String,
    /// The sheet to be read, and the other visible ones that hold something.
    pub sheet: String,
    pub others: Vec<String>,
}

/// `A4` for the cell in row 4 with no column before it.
pub fn cell_name(row: u64, columns_before: usize) -> String {
    let places = std::iter::successors(Some(columns_before), |at| (at / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|at| char::from(b'A' + (at % 26) as u8)).collect();
    format!("{}{row}", String::from_iter(letters.iter().rev()))
}

fn damaged(name: &str) -> impl Fn(XlsxError) -> Error {
    move |error| {
        Error::input(format!("cannot read {name} as an .xlsx workbook: {error}"))
            .with_fix("save it again as .xlsx or CSV")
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

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    Words,
    Data,
}

fn content(book: &mut Xlsx<impl Read + Seek>, sheet: &str) -> Result<Content, XlsxError> {
    let (mut cells, mut content) = (book.worksheet_cells_reader(sheet)?, Content::Nothing);
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.value != DataRef::Empty || cell.formula.is_some() {
            let text = cell_text(&cell.value);
            // `Anna: 3, 1, 2` in one cell is data too.
            let last = Cell::new(text.rsplit([':', ',', ';']).next().unwrap_or_default().trim());
            if cell.formula.is_some() || last.is_numeric() || last.is_symbol() {
                return Ok(Content::Data);
            }
            content = Content::Words;
        }
    }
    Ok(content)
}

impl<R: Read + Seek> Workbook<R> {
    /// Picks the `wanted` sheet, or else the first visible one that holds more than words.
    pub fn open(mut source: R, path: &Path, wanted: Option<&str>) -> Result<Self> {
        let name = path.display().to_string();
        if !fits_in_memory(&mut source).map_err(damaged(&name))? {
            let limit = MAX_WORKBOOK_TEXT_BYTES >> 20;
            let cause =
                format!("{name} holds more than {limit} MiB of text and styles once unpacked");
            return Err(Error::input(cause).with_fix("save the sheet of rolls as CSV"));
        }
        source.rewind().map_err(crate::text::unreadable(path))?;
        let mut book = Xlsx::new(source).map_err(damaged(&name))?;
        let mut sheets = book.sheets_metadata().to_vec();
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let (mut others, mut first) = (Vec::new(), None);
        for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
            let content = content(&mut book, &sheet.name).map_err(damaged(&name))?;
            others.extend((content != Content::Nothing).then(|| sheet.name.clone()));
            first = first.or((content == Content::Data).then_some(&sheet.name));
        }
        let names = || sheets.iter().map(|sheet| &sheet.name);
        let sheet = match wanted {
            Some(wanted) => names()
                .find(|name| *name == wanted)
                .or_else(|| names().find(|name| fold_name(name) == fold_name(wanted)))
                .ok_or_else(|| unknown("sheet", wanted, names()).about(&name))?,
            None => first.or(others.first()).ok_or_else(|| {
                Error::input(format!("{name} holds no rolls: no visible sheet has a filled cell"))
                    .with_fix(
                        "check that it is the right file, or name a hidden sheet with --sheet",
                    )
            })?,
        }
        .clone();
        others.retain(|other| *other != sheet);
        Ok(Self { book, name, sheet, others })
    }

    pub fn lines(&mut self, visit: Visit) -> Result<()> {
        let damaged = damaged(&self.name);
        let merged = self.book.merge_cells_by_sheet_name(&self.sheet).map_err(&damaged)?;
        let last_rows: BTreeMap<_, _> =
            merged.iter().map(|area| (area.start, area.end.0)).collect();
        let mut cells = self.book.worksheet_cells_reader(&self.sheet).map_err(&damaged)?;
        let mut row = Row::default();
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(&damaged)? {
            if cell.pos.0 != row.index {
                row.finish(visit)?;
                row.index = cell.pos.0;
            }
            let column = cell.pos.1 as usize;
            if !(row.cells.len()..MAX_COLUMNS).contains(&column) || row.bytes > MAX_LINE_BYTES {
                let cause = format!("row {} is out of order or too long", u64::from(row.index) + 1);
                return Err(damaged(io::Error::other(cause).into()));
            }
            let text = match cell.value {
                DataRef::Empty if cell.formula.is_some() => UNSAVED.into(),
                DataRef::Empty => continue,
                value => cell_text(&value),
            };
            if let Some(&last) = last_rows.get(&cell.pos) {
                row.merged.insert(column, (last, text.clone()));
            }
            row.bytes += text.len();
            row.cells.resize(column, String::new());
            row.cells.push(text);
        }
        row.finish(visit)
    }
}

#[derive(Default)]
struct Row {
    index: u32,
    cells: Vec<String>,
    bytes: usize,
    /// By column, the last row and the text of each merged cell that has begun.
    merged: BTreeMap<usize, (u32, String)>,
}

impl Row {
    /// Merged cells are filled downwards only: a title or a roll is not repeated along its row.
    fn finish(&mut self, visit: Visit) -> Result<()> {
        self.merged.retain(|_, (last, _)| *last >= self.index);
        if self.cells.is_empty() {
            return Ok(());
        }
        for (&column, (_, text)) in &self.merged {
            self.cells.resize(self.cells.len().max(column + 1), String::new());
            if self.cells[column].is_empty() {
                let (quote, rest) = text.split_at(text.starts_with('"').into());
                self.cells[column] = format!("{quote}{COPY_MARK}{rest}");
            }
        }
        let line = self.cells.join("\t") + "\t";
        self.cells.clear();
        self.bytes = 0;
        visit(u64::from(self.index) + 1, &line)
    }
}

fn cell_text(value: &DataRef) -> String {
    let plain = |text: &str| match text.replace(['\t', '\n', '\r'], " ") {
        text if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if number.abs() >= LARGEST_EXACT => format!("{number:e}"),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) => plain(text),
        DataRef::SharedString(text) => plain(text),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        // Underneath, a date is a number, and must not pass for a roll.
        _ => "(a date or time)".into(),
    }
}
