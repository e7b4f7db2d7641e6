//! Sheets as a LaTeX document. Each column has a set width, so that no table passes the margin.

use unicode_normalization::UnicodeNormalization;

use super::letters;
use crate::report::words::layout::sheet::{Cell, Column, Kind, Sheet};
use crate::report::words::layout::text::name;

const PAGE: &str = r"\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{array,booktabs,longtable}
";

// Widths are in ems of the small type, of which a line holds 82.
const LINE: f64 = 80.0;
/// The space around a column.
const GAP: f64 = 1.3;
/// What a column of text may take. A table gets the first that lets it fit, or else the last.
const TEXT_ROOMS: [f64; 4] = [60.0, 40.0, 28.0, 18.0];
/// The most that the columns which name the rows may take in each part of a table.
const KEY_ROOM: f64 = 48.0;
/// A heading wider than this, and than its cells, takes more than one line.
const NARROW_HEADING: f64 = 7.0;
/// The longest word of a title or a note that is never broken.
const PROSE_WORD: f64 = 20.0;
/// How much wider bold type is.
const BOLD: f64 = 1.16;

fn width(text: &str) -> f64 {
    text.chars().map(letters::width).sum()
}

/// A word wider than `room` may break after its punctuation, and wherever else it must.
fn text(text: &str, room: f64) -> String {
    let mut set = String::new();
    for word in String::from_iter(name(text).nfc()).split_inclusive(' ') {
        let (is_long, mut run, mut last) = (width(word.trim_end()) > room, 0.0, ' ');
        for letter in word.chars() {
            run += letters::width(letter);
            if is_long && (run > room || ",:+".contains(last)) {
                set += r"\allowbreak{}";
                run = letters::width(letter);
            } else if letter == last && "-,'".contains(letter) {
                // The font would join the two into one sign.
                set += "{}";
            }
            set += &letters::escaped(letter);
            last = letter;
        }
    }
    set
}

/// A column with its width.
#[derive(Clone, Copy)]
struct Strip<'a>(&'a Column, f64);

impl<'a> Strip<'a> {
    fn new(column: &'a Column, room: f64) -> Self {
        let cell = |cell: &Cell| match cell.is_marked {
            true => BOLD * width(&cell.text) + width(&format!("* {}", cell.remark)),
            false => width(format!("{} {}", cell.text, cell.remark).trim_end()),
        };
        let heading = column.heading.split(' ').map(width);
        let least = width(&column.heading).min(NARROW_HEADING);
        let widest = column.cells.iter().map(cell).chain(heading).fold(least, f64::max);
        Self(column, widest.min(room))
    }

    fn format(self) -> String {
        let ragged = if self.0.kind == Kind::Text { "right" } else { "left" };
        format!(r">{{\ragged{ragged}\arraybackslash}}p{{{:.1}em}}", self.1 + 0.1)
    }

    fn cell(self, row: usize) -> String {
        let Self(Column { cells, kind, .. }, room) = self;
        let [value, remark] = [&cells[row].text, &cells[row].remark].map(|part| match kind {
            Kind::Text => text(part, room),
            _ => text(part, room).replace('-', "$-$"),
        });
        let value = if cells[row].is_marked { format!(r"\textbf{{{value}}}*") } else { value };
        format!("{value} {remark}").trim_end().to_owned()
    }
}

fn span(strips: &[Strip]) -> f64 {
    strips.iter().map(|strip| strip.1 + GAP).sum()
}

/// Columns that do not fit go on in further parts. Each part repeats those that name the rows: the
/// first, and the text after it. If they are too wide, a number for each row has to do.
fn parts<'a>(sheet: &'a Sheet, numbers: &'a Column) -> Vec<Vec<Strip<'a>>> {
    let mut strips = Vec::new();
    for room in TEXT_ROOMS {
        strips = Vec::from_iter(sheet.columns.iter().map(|column| Strip::new(column, room)));
        if span(&strips) <= LINE {
            return vec![strips];
        }
    }
    let naming = 1 + strips[1..].iter().take_while(|strip| strip.0.kind == Kind::Text).count();
    let keys = match strips[0].0.kind {
        _ if span(&strips[..naming]) <= KEY_ROOM => strips.drain(..naming).collect(),
        Kind::Number => vec![strips.remove(0)],
        _ => vec![Strip::new(numbers, LINE)],
    };
    let (mut parts, mut part) = (Vec::new(), keys.clone());
    for strip in strips {
        if span(&part) + span(&[strip]) > LINE {
            parts.push(std::mem::replace(&mut part, keys.clone()));
        }
        part.push(strip);
    }
    parts.push(part);
    parts
}

fn table(caption: &str, strips: &[Strip], rows: usize) -> String {
    let line = |cell: &dyn Fn(Strip) -> String| {
        Vec::from_iter(strips.iter().copied().map(cell)).join(" & ") + " \\\\\n"
    };
    let formats = Vec::from_iter(strips.iter().map(|strip| strip.format())).join("\n  ");
    let head = format!("\\toprule\n{}\\midrule\n", line(&|strip| text(&strip.0.heading, strip.1)));
    let rows: String = (0..rows).map(|row| line(&|strip| strip.cell(row))).collect();
    format!(
        "\n\\begin{{longtable}}{{\n  {formats}}}\n\\caption{{{}}} \\\\\n{head}\\endfirsthead\n\
         {head}\\endhead\n{rows}\\bottomrule\n\\end{{longtable}}\n",
        text(caption, PROSE_WORD)
    )
}

/// One document, from which each table can be copied by itself.
pub fn latex(title: &str, preface: &str, sheets: &[Sheet]) -> String {
    let [title, preface] = [title, preface].map(|prose| text(prose, PROSE_WORD));
    let mut body = format!("\\section*{{{title}}}\n{preface}\n");
    for sheet in sheets.iter().filter(|sheet| sheet.rows() > 0) {
        let number =
            |row: usize| Cell { text: row.to_string(), remark: String::new(), is_marked: false };
        let cells = (1..=sheet.rows()).map(number).collect();
        let numbers = Column { heading: "row".to_owned(), kind: Kind::Number, cells };
        for (index, part) in parts(sheet, &numbers).iter().enumerate() {
            let sequel = if index == 0 { "" } else { ", continued" };
            body += &table(&format!("{}{sequel}", sheet.heading), part, sheet.rows());
        }
        body += &format!("{{\\centering {}\\par}}\n", text(&sheet.note(), PROSE_WORD));
    }
    format!(
        "{PAGE}{}{}\\begin{{document}}\n\\small\\raggedright\n{body}\n\\end{{document}}\n",
        letters::FONTS,
        letters::spellings(&body)
    )
}
