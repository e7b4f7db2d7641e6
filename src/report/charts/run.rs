//! What all charts of a run share: names for its matchups, subtitles, and pages.

use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::rows::{Mark, Row, Rows};
use crate::analysis::{Analysis, MeasureRow, Rate, Spread, SummaryRow, Tables, Tested};
use crate::report::words::number::{Scale, count, percent};
use crate::results::{Manifest, MatchupEntry};
use crate::sim::measure::Measure;
use crate::table::grouped;

pub const ROWS_PER_PAGE: usize = 40;
/// The most rows in a chart, over all its pages.
pub const MOST_ROWS: usize = 200;

impl Rate {
    pub fn drawn(&self) -> Option<Estimate> {
        Estimate::new(self.rate, self.low, self.high)
    }
}

impl Spread {
    pub fn drawn(&self) -> Option<Estimate> {
        Estimate::new(self.mean, self.low, self.high)
    }
}

impl Tested {
    pub fn drawn(&self) -> Option<Estimate> {
        Estimate::new(self.mean, self.low, self.high)
    }
}

impl MeasureRow {
    pub fn drawn(&self) -> Option<Estimate> {
        Estimate::new(self.estimate, self.low, self.high)
    }
}

pub fn unit(scale: Scale) -> Unit {
    match scale {
        Scale::Percent => Unit::Percent,
        Scale::Points => Unit::Points,
        Scale::Plain | Scale::Counters => Unit::Number,
    }
}

/// A mark with its figures.
pub type Lane = (Mark, [String; 2]);

pub fn lane(series: usize, unit: Unit, estimate: Option<Estimate>) -> Lane {
    match estimate {
        Some(estimate) => (Mark::Estimate { series, estimate }, unit.estimate(estimate)),
        None => (Mark::Missing, [String::new(), "no data".to_owned()]),
    }
}

/// How a chart is split into pages.
pub struct Paging {
    pub per_page: usize,
    /// Over all pages.
    pub most: usize,
    /// What is paged, in the plural.
    pub what: &'static str,
    /// The table that has what is left out.
    pub table: &'static str,
}

impl Paging {
    pub const fn of_matchups(table: &'static str) -> Self {
        Self { per_page: ROWS_PER_PAGE, most: MOST_ROWS, what: "matchups", table }
    }

    pub fn shown<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        &items[..items.len().min(self.most)]
    }

    /// Pages that are about equally full.
    pub fn pages<T>(&self, items: &[T], page: impl Fn(&[T]) -> Figure) -> Vec<Figure> {
        let shown = self.shown(items);
        let pages = shown.len().div_ceil(self.per_page).max(1);
        let left_out = (shown.len() < items.len()).then(|| {
            let (all, Self { most, what, table, .. }) = (count(items.len() as u64), self);
            format!("Only the first {most} of {all} {what} are drawn; {table}.csv has them all.")
        });
        let with_note = |chunk| {
            let mut figure = page(chunk);
            figure.notes.extend(left_out.clone());
            figure
        };
        shown.chunks(shown.len().div_ceil(pages).max(1)).map(with_note).collect()
    }
}

/// A matchup, as the manifest and the summary have it.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub entry: &'a MatchupEntry,
    pub summary: &'a SummaryRow,
}

impl Matchup<'_> {
    pub fn pairing(&self) -> String {
        pairing(&self.entry.agent_a.label, &self.entry.agent_b.label)
    }
}

pub fn pairing(a: &str, b: &str) -> String {
    if a == b { format!("{a} v itself") } else { format!("{a} v {b}") }
}

/// Names each of some matchups by what sets it apart from the others.
pub struct Names {
    rules_differ: bool,
    agents_differ: bool,
    /// What the matchups share.
    pub shared: String,
}

impl Names {
    pub fn new(parts: &[(&str, String)]) -> Self {
        let rules_differ = parts.iter().any(|part| part.0 != parts[0].0);
        let agents_differ = !rules_differ || parts.iter().any(|part| part.1 != parts[0].1);
        let shared = match parts.first() {
            Some((rules, _)) if !rules_differ => format!("Rules: {rules}. "),
            Some((_, agents)) if !agents_differ => format!("Agents: {agents}. "),
            _ => String::new(),
        };
        Self { rules_differ, agents_differ, shared }
    }

    pub fn of(matchups: &[Matchup]) -> Self {
        let parts = matchups.iter().map(|m| (m.entry.rules.label.as_str(), m.pairing()));
        Self::new(&parts.collect::<Vec<_>>())
    }

    pub fn join(&self, rules: &str, agents: &str) -> String {
        match (self.rules_differ, self.agents_differ) {
            (true, true) => format!("{rules} · {agents}"),
            (true, false) => rules.to_owned(),
            (false, _) => agents.to_owned(),
        }
    }

    pub fn name(&self, matchup: &Matchup) -> String {
        self.join(&matchup.entry.rules.label, &matchup.pairing())
    }

    pub fn row(&self, matchup: &Matchup, marks: Vec<Lane>) -> Row {
        if self.rules_differ && self.agents_differ {
            Row { group: matchup.entry.rules.label.clone(), label: matchup.pairing(), marks }
        } else {
            Row { group: String::new(), label: self.name(matchup), marks }
        }
    }
}

/// A chart of labelled rows, short of the rows.
pub struct RowChart<'a> {
    /// All but the panels.
    pub frame: Figure,
    pub paging: Paging,
    pub axis_title: &'a str,
    pub unit: Unit,
    pub reference: Option<f64>,
}

impl RowChart<'_> {
    /// All pages have one axis, so that they can be compared.
    pub fn pages(&self, rows: &[Row]) -> Vec<Figure> {
        let groups = grouped(rows, |row| &row.group);
        let rows: &[&Row] = &Vec::from_iter(groups.into_iter().flat_map(|group| group.1));
        let marks = self.paging.shown(rows).iter().flat_map(|row| &row.marks);
        let reach = marks.flat_map(|mark| mark.0.reach());
        let axis = Axis::against(self.axis_title, self.unit, self.reference, reach);
        self.paging.pages(rows, |rows| {
            let body = Body::Rows(Rows {
                axis: axis.clone(),
                rows: rows.iter().copied().cloned().collect(),
            });
            Figure { panels: vec![(String::new(), body)], ..self.frame.clone() }
        })
    }
}

/// What to call the agent in each seat: its name, if it is the same in all matchups.
pub fn seat_names(matchups: &[Matchup]) -> [String; 2] {
    let only = |label: fn(&MatchupEntry) -> &String| {
        let first = label(matchups.first()?.entry);
        let is_clear = |m: &Matchup| label(m.entry) == first && !m.entry.is_self_play();
        matchups.iter().all(is_clear).then(|| first.clone())
    };
    [
        only(|entry| &entry.agent_a.label).unwrap_or_else(|| "the agent named first".to_owned()),
        only(|entry| &entry.agent_b.label).unwrap_or_else(|| "the agent named second".to_owned()),
    ]
}

/// `1,000 games a matchup.`
pub fn games_of(matchups: &[Matchup]) -> String {
    let games = || matchups.iter().map(|matchup| matchup.summary.games);
    let (least, most) = (games().min().unwrap_or(0), games().max().unwrap_or(0));
    let games = match (least, most) {
        (1, 1) => "1 game".to_owned(),
        _ if least == most => format!("{} games", count(most)),
        _ => format!("{} to {} games", count(least), count(most)),
    };
    let each = if matchups.len() > 1 { " a matchup" } else { "" };
    let position = matchups.first().and_then(|matchup| matchup.entry.position.as_ref());
    let position =
        position.filter(|&it| matchups.iter().all(|m| m.entry.position.as_ref() == Some(it)));
    let start =
        position.map_or(String::new(), |position| format!(", from the position {position}"));
    format!("{games}{each}{start}.")
}

/// The legend of a chart that has a mark for each agent.
pub fn seat_legend(key: fn(usize) -> Key, matchups: &[Matchup]) -> Vec<(Key, String)> {
    (0..).map(key).zip(seat_names(matchups)).collect()
}

pub struct Run<'a> {
    pub analysis: &'a Analysis,
    pub manifest: &'a Manifest,
    pub tables: &'a Tables,
    pub matchups: Vec<Matchup<'a>>,
}

impl<'a> Run<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let Analysis { manifest, tables } = analysis;
        let both = manifest.matchups.iter().zip(&tables.summary);
        let matchups = both.map(|(entry, summary)| Matchup { entry, summary }).collect();
        Self { analysis, manifest, tables, matchups }
    }

    /// The matchups that have any of `rows`, each with its own.
    pub fn by_matchup<T>(
        &self,
        rows: impl IntoIterator<Item = T>,
        number: impl Fn(&T) -> usize,
    ) -> (Vec<Matchup<'a>>, Vec<Vec<T>>) {
        let find = |number: usize| self.matchups.get(number.checked_sub(1)?).copied();
        let groups = grouped(rows, number).into_iter();
        groups.filter_map(|(number, rows)| Some((find(number)?, rows))).unzip()
    }

    pub fn measure(&self, measure: Measure) -> (Vec<Matchup<'a>>, Vec<Vec<&'a MeasureRow>>) {
        let rows = self.tables.measures.iter().filter(|row| row.measure == measure.about().name);
        self.by_matchup(rows, |row| row.matchup)
    }

    /// `95% intervals`
    pub fn intervals(&self) -> String {
        format!("{} intervals", percent(self.manifest.confidence))
    }

    /// For charts that have no room for every interval.
    pub fn widest_interval(
        &self,
        unit: Unit,
        all: impl Iterator<Item = Estimate>,
    ) -> Option<String> {
        let reach = all.flat_map(|e| e.bounds().map(|bound| (bound - e.value).abs()));
        let reach = reach.reduce(f64::max).filter(|reach| *reach > 0.0)?;
        let reach = match unit {
            Unit::Percent => Unit::Points.write(reach, reach / 10.0) + " percentage points",
            _ => unit.write(reach, reach / 10.0),
        };
        Some(format!("The widest of the {} reaches {reach} from its estimate.", self.intervals()))
    }

    /// A figure with a title, and any warning that the run calls for.
    pub fn titled(&self, title: &str) -> Figure {
        let partial = "Partial results: the run is not complete.";
        let warning = if self.manifest.partial { partial } else { "" }.to_owned();
        Figure { title: title.to_owned(), warning, ..Figure::default() }
    }

    /// The same, with a subtitle and notes on the games behind it.
    pub fn frame(&self, title: &str, names: &Names, matchups: &[Matchup]) -> Figure {
        let unfinished =
            matchups.iter().fold(0, |sum: u64, m| sum.saturating_add(m.summary.unfinished));
        let note = format!("Unfinished games are left out: {} in all.", count(unfinished));
        Figure {
            subtitle: format!("{}{}", names.shared, games_of(matchups)),
            notes: (unfinished > 0).then_some(note).into_iter().collect(),
            ..self.titled(title)
        }
    }

    /// The same for a chart of estimates.
    pub fn frame_estimates(&self, title: &str, names: &Names, matchups: &[Matchup]) -> Figure {
        let mut figure = self.frame(title, names, matchups);
        figure.subtitle += &format!(" With {}.", self.intervals());
        figure
    }
}
