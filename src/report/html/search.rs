//! The page of a search.

use serde::Serialize;

use super::{Drawing, Table, render};
use crate::error::Result;
use crate::find::Found;
use crate::report::charts::{WIDTH, search as charts};
use crate::report::words::Sentence;
use crate::report::words::search::Told;

#[derive(Serialize)]
struct Page<'a> {
    found: &'a Found,
    opening: Vec<Sentence>,
    cautions: Vec<String>,
    board: Option<Drawing>,
    specs: Vec<(&'static str, &'a str)>,
    tables: Vec<Table<'a>>,
    charts: Vec<Drawing>,
    version: &'a str,
    style: &'static str,
}

pub fn page(told: &Told) -> Result<String> {
    let sheets = Vec::from_iter(told.rules_of_thumb().into_iter().chain([told.shortlist()]));
    let (board, explanations) = (charts::board(told), charts::explanations(told));
    let page = Page {
        found: &told.found,
        opening: told.opening(),
        cautions: told.cautions(),
        board: board.map(|figure| Drawing::new(&figure, WIDTH, &figure.title)).transpose()?,
        specs: told.specs(),
        tables: sheets.iter().map(Table::new).collect(),
        charts: Drawing::all(&explanations)?,
        version: &told.found.program_version,
        style: include_str!("page.css"),
    };
    render(include_str!("search.html"), &page)
}
