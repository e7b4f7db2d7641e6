//! The page of a search.

use serde::Serialize;

use super::{Drawing, Section, Table, render};
use crate::error::Result;
use crate::find::Found;
use crate::report::charts::{WIDTH, search as charts};
use crate::report::words::search::Told;

#[derive(Serialize)]
struct Page<'a> {
    found: &'a Found,
    findings: Vec<String>,
    board: Option<Drawing>,
    specs: Vec<(&'static str, &'a str)>,
    tables: Vec<Table<'a>>,
    sections: Vec<Section<'a>>,
    version: &'a str,
    style: &'static str,
}

pub fn page(told: &Told) -> Result<String> {
    let sheets = Vec::from_iter(told.rules_of_thumb().into_iter().chain([told.shortlist()]));
    let (board, topics) = (charts::board(told), charts::explanations(told));
    let page = Page {
        found: &told.found,
        findings: told.findings(),
        board: board.map(|figure| Drawing::new(&figure, WIDTH, &figure.title)).transpose()?,
        specs: told.specs(),
        tables: sheets.iter().map(Table::new).collect(),
        sections: topics.iter().map(Section::new).collect::<Result<_>>()?,
        version: &told.found.program_version,
        style: include_str!("page.css"),
    };
    render(include_str!("search.html"), &page)
}
