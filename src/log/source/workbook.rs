//! The sheets of an .xlsx workbook, and their rows of cells.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};

use super::{MAX_LINE_BYTES, Visit};
use crate::error::{Error, Result};
use crate::log::cell::{Kind, UNSAVED, is_digits};
use crate::log::dice::CheckedDice;
use crate::log::line::{Line, Stored};
use crate::log::split::is_blank;
use crate::log::table::MAX_COLUMNS;
use crate::options::{fold_name, unknown};

/// A workbook's texts and styles are held in memory, unlike its sheets. This is their size.
const MAX_WORKBOOK_TEXT_BYTES: u64 = 64 << 20;
/// A spreadsheet keeps only the first 15 digits of a number.
const LARGEST_EXACT: f64 = 1e15;

pub struct Workbook {
    book: Xlsx<Cursor<Vec<u8>>>,
    name: String,
}

fn damaged(name: &str) -> impl Fn(XlsxError) -> Error {
    move |error| {
        Error::input(format!("cannot read {name} as an .xlsx workbook: {error}"))
            .with_fix("save it again as .xlsx or CSV")
    }
}

/// Whether the parts that opening a workbook loads are within the limit. They are unpacked to see,
/// since a damaged file's stated sizes may be wrong.
fn fits_in_memory(source: &mut Cursor<Vec<u8>>) -> Result<bool, XlsxError> {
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

impl Workbook {
    pub fn open(bytes: Vec<u8>, path: &Path) -> Result<Self> {
        let (mut source, name) = (Cursor::new(bytes), path.display().to_string());
        if !fits_in_memory(&mut source).map_err(damaged(&name))? {
            let limit = MAX_WORKBOOK_TEXT_BYTES >> 20;
            let cause =
                format!("{name} holds more than {limit} MiB of text and styles once unpacked");
            return Err(Error::input(cause).with_fix("save the sheet of rolls as CSV"));
        }
        source.rewind().map_err(crate::text::unreadable(path))?;
        Ok(Self { book: Xlsx::new(source).map_err(damaged(&name))?, name })
    }

    /// The `wanted` sheets, or else the visible ones with more than words; and all that are filled.
    pub fn sheets(&mut self, wanted: &[String], dice: &CheckedDice) -> Result<[Vec<String>; 2]> {
        let mut sheets = self.book.sheets_metadata().to_vec();
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let (mut chosen, mut filled) = (Vec::new(), Vec::new());
        let names = || sheets.iter().map(|sheet| &sheet.name);
        for wanted in wanted {
            let name = names().find(|name| *name == wanted);
            let name = name.or_else(|| names().find(|name| fold_name(name) == fold_name(wanted)));
            let name = name.ok_or_else(|| unknown("sheet", wanted, names()).about(&self.name))?;
            chosen.extend((!chosen.contains(name)).then(|| name.clone()));
        }
        let visible = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
        for sheet in visible.filter(|_| wanted.is_empty()) {
            let has_data = self.has_data(&sheet.name, dice).map_err(damaged(&self.name))?;
            filled.extend(has_data.map(|_| sheet.name.clone()));
            chosen.extend((has_data == Some(true)).then(|| sheet.name.clone()));
        }
        chosen.extend(filled.first().filter(|_| chosen.is_empty()).cloned());
        if chosen.is_empty() {
            let cause = format!("{} holds no rolls: no visible sheet has a filled cell", self.name);
            return Err(Error::input(cause).with_fix("if its sheet is hidden, give --sheet NAME"));
        }
        Ok([chosen, filled])
    }

    /// `None` for an empty sheet.
    fn has_data(&mut self, sheet: &str, dice: &CheckedDice) -> Result<Option<bool>, XlsxError> {
        let (mut cells, mut has_data) = (self.book.worksheet_cells_reader(sheet)?, None);
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            if cell.value != DataRef::Empty || cell.formula.is_some() {
                // `Anna: 3, 1, 2` in one cell is data too.
                let text = stored(&cell.value, None).text;
                let last = text.rsplit([':', ',', ';']).next().unwrap_or_default().trim();
                if !matches!(dice.cell(last).kind, Kind::Text | Kind::Empty) {
                    return Ok(Some(true));
                }
                has_data = Some(false);
            }
        }
        Ok(has_data)
    }

    /// The digits of each cell whose format, such as `0000`, shows leading zeros.
    fn padding(&mut self, sheet: &str) -> Result<BTreeMap<(u32, u32), usize>, XlsxError> {
        let (mut cells, mut padding) = (self.book.worksheet_cells_reader(sheet)?, BTreeMap::new());
        let zeros = |style: &Style| {
            let code = &style.number_format.as_ref()?.format_code;
            (code.len() < 256 && code.starts_with("00") && is_digits(code)).then_some(code.len())
        };
        let digits: Vec<_> = cells.styles().iter().map(zeros).collect();
        let has_any = digits.iter().any(Option::is_some);
        while has_any && let Some((row, column, style)) = cells.next_style_id()? {
            padding.extend(digits[style].map(|digits| ((row, column), digits)));
        }
        Ok(padding)
    }

    pub fn lines(&mut self, sheet: &str, visit: Visit) -> Result<()> {
        let padding = self.padding(sheet).map_err(damaged(&self.name))?;
        let damaged = damaged(&self.name);
        let merged = self.book.merge_cells_by_sheet_name(sheet).map_err(&damaged)?;
        let last_rows: BTreeMap<_, _> =
            merged.iter().map(|area| (area.start, area.end.0)).collect();
        let mut cells = self.book.worksheet_cells_reader(sheet).map_err(&damaged)?;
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
            let stored = match cell.value {
                DataRef::Empty if cell.formula.is_none() => continue,
                value => stored(&value, padding.get(&cell.pos).copied()),
            };
            if let Some(&last) = last_rows.get(&cell.pos) {
                row.merged.insert(column, (last, Stored { is_copy: true, ..stored.clone() }));
            }
            row.bytes += stored.text.len();
            row.cells.resize(column, Stored::default());
            row.cells.push(stored);
        }
        row.finish(visit)
    }
}

#[derive(Default)]
struct Row {
    index: u32,
    cells: Vec<Stored>,
    bytes: usize,
    /// By column, the last row and a copy of each merged cell that has begun.
    merged: BTreeMap<usize, (u32, Stored)>,
}

impl Row {
    /// Merged cells are filled downwards only: a title or a roll is not repeated along its row.
    fn finish(&mut self, visit: Visit) -> Result<()> {
        self.merged.retain(|_, (last, _)| *last >= self.index);
        for (&column, (_, copy)) in self.merged.iter().filter(|_| self.bytes > 0) {
            self.cells.resize(self.cells.len().max(column + 1), Stored::default());
            if self.cells[column].text.is_empty() {
                self.cells[column] = copy.clone();
            }
        }
        self.bytes = 0;
        visit(&Line::of_cells(u64::from(self.index) + 1, std::mem::take(&mut self.cells)))
    }
}

fn stored(value: &DataRef, digits: Option<usize>) -> Stored {
    let plain = |text: &str| text.trim_matches(is_blank).replace(['\t', '\n', '\r'], " ");
    let width = digits.unwrap_or(0);
    let text = match value {
        DataRef::Empty => UNSAVED.into(),
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) if number.abs() >= LARGEST_EXACT => format!("{number:e}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        DataRef::String(text) => plain(text),
        DataRef::SharedString(text) => plain(text),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        // Underneath, a date is a number, and must not pass for a roll.
        _ => "(a date or time)".into(),
    };
    let is_number = digits.is_none() && matches!(value, DataRef::Int(_) | DataRef::Float(_));
    Stored { text, is_number, is_copy: false }
}
