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
use super::charts::{PHONE_WIDTH, Topic, WIDTH};
use super::words::layout::Sheet;
use super::words::{self, Sheets};
use crate::analysis::Analysis;
use crate::error::{Error, Result};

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
}

#[derive(Serialize)]
struct ChartPage<'a> {
    title: &'a str,
    is_folded: bool,
    /// It is printed only if the reader has unfolded it.
    is_detail: bool,
    drawing: Drawing,
}

#[derive(Serialize)]
struct Section<'a> {
    heading: &'static str,
    charts: Vec<ChartPage<'a>>,
}

impl<'a> Section<'a> {
    fn new(topic: &'a Topic) -> Result<Self> {
        let pages: Vec<_> = (topic.charts.iter())
            .flat_map(|chart| chart.pages.iter().enumerate().map(|page| (page, chart.is_detail)))
            .collect();
        let page = |((index, figure), is_detail): ((usize, &'a Figure), bool)| {
            let drawing = Drawing::new(figure, WIDTH, &figure.title)?;
            let is_folded = is_detail || index > 0;
            Ok(ChartPage { title: &figure.title, is_folded, is_detail, drawing })
        };
        let charts = pages.into_par_iter().map(page).collect::<Result<_>>()?;
        Ok(Self { heading: topic.heading, charts })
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
    confidence: String,
    findings: Vec<String>,
    sections: Vec<Section<'a>>,
    scorecard: Option<Table<'a>>,
    tables: Vec<Table<'a>>,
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

pub fn page(analysis: &Analysis, sheets: &[Sheet], topics: &[Topic]) -> Result<String> {
    let manifest = &analysis.manifest;
    let agents = Sheets { analysis, most: super::MOST_ROWS }.agents();
    let mut tables = sheets.iter().map(Table::new);
    let (rule_sets, rule_sets_left_out) = rules::played(manifest)?;
    let page = Page {
        title: &manifest.title,
        is_partial: manifest.partial,
        confidence: words::number::percent(manifest.confidence),
        findings: words::findings(analysis),
        sections: topics.iter().map(Section::new).collect::<Result<_>>()?,
        scorecard: manifest.scorecard.then(|| tables.next()).flatten(),
        tables: tables.collect(),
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

/// A page of some lines of text, and perhaps the charts of one topic.
pub fn brief(title: &str, text: &str, topic: Option<&Topic>) -> Result<String> {
    #[derive(Serialize)]
    struct Brief<'a> {
        title: &'a str,
        text: &'a str,
        section: Option<Section<'a>>,
        version: &'static str,
        style: &'static str,
    }
    let page = Brief {
        title,
        text,
        section: topic.map(Section::new).transpose()?,
        version: env!("CARGO_PKG_VERSION"),
        style: include_str!("page.css"),
    };
    render(include_str!("brief.html"), &page)
}
