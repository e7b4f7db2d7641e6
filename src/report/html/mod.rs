//! `report.html`: one page that needs no other file, no script and no network.

mod reproduce;
pub mod review;
mod rules;
pub mod search;

use minijinja::value::{Serde, Value};
use minijinja::{Environment, UndefinedBehavior};
use rayon::prelude::*;
use serde::Serialize;

use self::rules::RuleSet;
use super::charts::kit::figure::Figure;
use super::charts::{self, Chart, PHONE_WIDTH, WIDTH};
use super::words::layout::Sheet;
use super::words::{self, Narrator, Sentence, Sheets};
use crate::analysis::Question;
use crate::error::{Error, Result};
use crate::results::Manifest;

/// A longer first table is folded away with the others.
const MOST_ROWS_IN_VIEW: usize = 40;

/// A figure as SVG, laid out once for a page and once for a phone.
#[derive(Serialize)]
struct Drawing {
    wide: String,
    narrow: String,
    /// It cannot be made as narrow as a phone, and scrolls there.
    scrolls: bool,
}

impl Drawing {
    fn new(figure: &Figure, width: f64, description: &str) -> Result<Self> {
        let [mut wide, mut narrow] = [width, PHONE_WIDTH].map(|width| figure.draw(width));
        (wide.title, narrow.title) = (description.to_owned(), description.to_owned());
        Ok(Self { wide: wide.html()?, narrow: narrow.html()?, scrolls: narrow.width > PHONE_WIDTH })
    }

    fn all(charts: &[Chart]) -> Result<Vec<Self>> {
        let pages = charts.par_iter().flat_map(|chart| &chart.pages);
        pages.map(|figure| Self::new(figure, WIDTH, &figure.title)).collect()
    }
}

#[derive(Serialize)]
struct Table<'a> {
    sheet: &'a Sheet,
    rows: usize,
    note: String,
}

impl<'a> Table<'a> {
    fn new(sheet: &'a Sheet) -> Self {
        Self { sheet, rows: sheet.rows(), note: sheet.note() }
    }
}

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    is_partial: bool,
    opening: Vec<Sentence>,
    cautions: Vec<String>,
    method: String,
    key: &'a [(String, String)],
    /// What is in view, and what is folded away.
    charts: [Vec<Drawing>; 2],
    tables: [Vec<Table<'a>>; 2],
    tests: Vec<String>,
    rule_sets: Vec<RuleSet>,
    rule_sets_left_out: usize,
    agents: Table<'a>,
    command: &'a str,
    experiment: Option<String>,
    needs: String,
    seed: u64,
    version: &'a str,
    style: &'static str,
}

/// `manifest` has the names in full.
pub fn page(narrator: &Narrator, manifest: &Manifest, sheets: &[Sheet]) -> Result<String> {
    let agents = Sheets { analysis: narrator, most: super::MOST_ROWS }.agents();
    let (rule_sets, rule_sets_left_out) = rules::played(&narrator.manifest)?;
    let (charts, is_of_dice) =
        (charts::shown(narrator), matches!(narrator.question(), Question::Dice));
    let lesson = charts.iter().take_while(|chart| chart.name != "dice-players").count();
    let (in_view, folded) = charts.split_at(if is_of_dice { lesson } else { lesson.min(1) });
    let has_short_table =
        !is_of_dice && sheets.first().is_some_and(|it| it.rows() <= MOST_ROWS_IN_VIEW);
    let page = Page {
        title: &narrator.manifest.title,
        is_partial: manifest.partial,
        opening: narrator.opening(),
        cautions: narrator.cautions(),
        method: narrator.method(),
        key: &narrator.key[..narrator.key.len().min(MOST_ROWS_IN_VIEW)],
        charts: [Drawing::all(in_view)?, Drawing::all(folded)?],
        tables: <[_; 2]>::from(sheets.split_at(has_short_table.into()))
            .map(|it| it.iter().map(Table::new).collect()),
        tests: narrator.dice_tests(),
        rule_sets,
        rule_sets_left_out,
        agents: Table::new(&agents),
        command: &manifest.command,
        experiment: reproduce::file(manifest),
        needs: reproduce::needs(manifest).join(", and "),
        seed: manifest.seed,
        version: &manifest.program_version,
        style: include_str!("page.css"),
    };
    render(include_str!("page.html"), &page)
}

/// Fills in a template, which may use the shared macros.
fn render(template: &str, page: &impl Serialize) -> Result<String> {
    let template = [include_str!("macros.html"), template].concat();
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // The name's extension is what makes minijinja escape every value.
    let html = templates
        .render_named_str("page.html", &template, Value::from(Serde(page)))
        .map_err(|error| Error::Failed(format!("cannot fill in the report: {error}")))?;
    Ok(words::layout::printable(&html) + "\n")
}

/// A page of some lines of text, and perhaps some charts.
pub fn brief(title: &str, text: &str, charts: &[Chart]) -> Result<String> {
    #[derive(Serialize)]
    struct Brief<'a> {
        title: &'a str,
        text: &'a str,
        charts: Vec<Drawing>,
        version: &'static str,
        style: &'static str,
    }
    let page = Brief {
        title,
        text,
        charts: Drawing::all(charts)?,
        version: env!("CARGO_PKG_VERSION"),
        style: include_str!("page.css"),
    };
    render(include_str!("brief.html"), &page)
}
