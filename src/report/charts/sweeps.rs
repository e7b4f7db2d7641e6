//! Results against swept keys: a curve for one key, and heat maps for more.

use std::collections::HashMap;

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::colour::{Ramp, SERIES};
use super::kit::figure::{Body, ColourBar, Figure, Key};
use super::kit::grid::Grid;
use super::kit::plot::{Look, Plot, Trace};
use super::outcomes::{self, EXACT, Outcome};
use super::run::{Matchup, Names, Paging, Run, pairing};
use crate::analysis::SummaryRow;
use crate::sim::returns::Whose;
use crate::table::grouped;

const CURVES: Paging =
    Paging { per_page: SERIES.len(), most: 6 * SERIES.len(), what: "curves", table: "summary" };
const MAPS: Paging = Paging { per_page: 3, most: 18, what: "heat maps", table: "summary" };

/// A result to be followed through a sweep: a win rate, a lead, or else the length.
#[derive(Clone, Copy)]
struct Followed(Option<Outcome>);

impl Followed {
    fn axis_title(self) -> String {
        self.0.map_or("Mean length (rolls)".to_owned(), |it| it.axis_title("the agent named first"))
    }

    fn unit(self) -> Unit {
        self.0.map_or(Unit::Number, Outcome::unit)
    }

    fn reference(self) -> Option<f64> {
        self.0.map(|Outcome(objective, _)| objective.even())
    }

    fn applies(self, matchup: &Matchup) -> bool {
        self.0
            .is_none_or(|it| it.has(matchup) && (it.1 != Whose::A || !matchup.entry.is_self_play()))
    }

    fn estimate(self, row: &SummaryRow) -> Option<Estimate> {
        self.0.map_or(row.rolls.drawn(), |it| row.tested(it.quantity()).drawn())
    }

    fn exact_estimate(self, row: &SummaryRow) -> Option<Estimate> {
        row.solved(self.0?.quantity()).map(Estimate::exact)
    }
}

/// Matchups that differ only in the values of one or two keys.
struct Sweep<'a> {
    rules: &'a str,
    /// With the values of any further keys.
    agents: String,
    /// Indices of [`crate::results::Manifest::swept_keys`].
    keys: Vec<usize>,
    matchups: Vec<Matchup<'a>>,
}

fn value<'a>(matchup: &Matchup<'a>, key: usize) -> &'a str {
    matchup.entry.swept.get(key).and_then(Option::as_deref).unwrap_or("–")
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The values of a key: numbers in order, and anything else as it first comes.
fn values<'a>(matchups: &[Matchup<'a>], key: usize) -> Vec<&'a str> {
    let groups = grouped(matchups, |matchup| value(matchup, key));
    let mut values: Vec<_> = groups.into_iter().map(|group| group.0).collect();
    if values.iter().all(|value| number(value).is_some()) {
        values.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
    }
    values
}

fn sweeps<'a>(run: &Run<'a>) -> Vec<Sweep<'a>> {
    let names = &run.manifest.swept_keys;
    let families = |matchup: &Matchup<'a>| {
        let entry = matchup.entry;
        [&entry.rules, &entry.agent_a, &entry.agent_b].map(|named| named.family.as_str())
    };
    let mut sweeps = Vec::new();
    for ([rules, a, b], matchups) in grouped(run.matchups.iter().copied(), families) {
        let mut keys: Vec<_> =
            (0..names.len()).filter(|&key| values(&matchups, key).len() > 1).collect();
        // The two keys with the most values span each map, and the others tell the maps apart.
        keys.sort_by_cached_key(|&key| std::cmp::Reverse(values(&matchups, key).len()));
        let further = keys.split_off(keys.len().min(2));
        let fixed = |matchup: &Matchup| -> String {
            further
                .iter()
                .map(|&key| format!(" · {}={}", names[key], value(matchup, key)))
                .collect()
        };
        sweeps.extend(grouped(matchups, fixed).into_iter().map(|(fixed, matchups)| Sweep {
            rules,
            agents: pairing(a, b) + &fixed,
            keys: keys.clone(),
            matchups,
        }));
    }
    sweeps
}

pub fn charts(run: &Run) -> Vec<Chart> {
    let sweeps = sweeps(run);
    let chart = |outcome: Followed| {
        let mut pages = Vec::new();
        let wanted =
            sweeps.iter().filter(|sweep| sweep.matchups.iter().any(|m| outcome.applies(m)));
        for (keys, sweeps) in grouped(wanted, |sweep| &sweep.keys[..]) {
            let parts: Vec<_> = sweeps.iter().map(|s| (s.rules, s.agents.clone())).collect();
            let page = Page { run, outcome, names: Names::new(&parts) };
            pages.extend(match *keys {
                [key] => CURVES.pages(&sweeps, |sweeps| page.curves(sweeps, key)),
                [across, down] => MAPS.pages(&sweeps, |sweeps| page.maps(sweeps, across, down)),
                _ => Vec::new(),
            });
        }
        Chart::new(outcome.0.map_or("sweep-length", |it| it.names()[1]), pages)
    };
    let [first, of_a] = [Whose::FirstPlayer, Whose::A].map(|whose| outcomes::of(run, whose));
    let all = first.into_iter().zip(of_a).flat_map(<[_; 2]>::from).map(Some).chain([None]);
    all.map(Followed).map(chart).collect()
}

fn matchups_of<'a>(sweeps: &[&Sweep<'a>]) -> Vec<Matchup<'a>> {
    sweeps.iter().flat_map(|sweep| &sweep.matchups).copied().collect()
}

/// The axis for a key's values, and where on it each lies.
fn axis_of<'a>(key: &str, values: &[&'a str]) -> (Axis, HashMap<&'a str, f64>) {
    let (axis, places) = match values.iter().map(|value| number(value)).collect::<Option<Vec<_>>>()
    {
        Some(numbers) => {
            let (least, most) = (numbers[0], numbers[numbers.len() - 1]);
            let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
            let is_geometric = least >= 1.0
                && most >= 50.0 * least
                && numbers[(numbers.len() - 1) / 2] < most / 5.0;
            let all = numbers.iter().copied();
            let axis = if is_geometric {
                Axis::log(&format!("{key} (log scale)"), all)
            } else {
                Axis::over(key, if is_whole { Unit::Whole } else { Unit::Number }, all)
            };
            (axis, numbers)
        }
        None => {
            let names = values.iter().map(ToString::to_string).collect();
            (Axis::names(key, names), (0..values.len()).map(|place| place as f64).collect())
        }
    };
    (axis, values.iter().copied().zip(places).collect())
}

struct Page<'a> {
    run: &'a Run<'a>,
    outcome: Followed,
    names: Names,
}

impl Page<'_> {
    fn key(&self, key: usize) -> &str {
        &self.run.manifest.swept_keys[key]
    }

    fn frame(&self, keys: &str, matchups: &[Matchup]) -> Figure {
        let title = self.outcome.0.map_or("Length of a game", |it| it.title(self.run));
        let title = format!("{title} by {keys}");
        let mut figure = self.run.frame_estimates(&title, &self.names, matchups);
        figure.notes.extend(self.outcome.0.and_then(|it| it.note(matchups)).map(str::to_owned));
        figure
    }

    fn curves(&self, sweeps: &[&Sweep], key: usize) -> Figure {
        let (outcome, matchups) = (self.outcome, matchups_of(sweeps));
        let (x, places) = axis_of(self.key(key), &values(&matchups, key));
        let trace =
            |look, series, of: &[Matchup], read: &dyn Fn(&SummaryRow) -> Option<Estimate>| {
                let point = |m: &Matchup| Some((places[value(m, key)], read(m.summary)?));
                let mut points: Vec<_> = of.iter().filter_map(point).collect();
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                Trace { look, series, points }
            };
        let mut figure = self.frame(self.key(key), &matchups);
        let mut traces = vec![trace(Look::Rings, 0, &matchups, &|row| outcome.exact_estimate(row))];
        // Names have no order, so no line joins them.
        let look = if x.has_names() { Look::Points } else { Look::Curve };
        for (series, sweep) in sweeps.iter().enumerate() {
            traces.push(trace(look, series, &sweep.matchups, &|row| outcome.estimate(row)));
            figure.legend.push((Key::Marker(series), self.names.join(sweep.rules, &sweep.agents)));
        }
        if !traces[0].points.is_empty() {
            figure.legend.push((Key::Ring, EXACT.to_owned()));
        }
        let reach = traces.iter().flat_map(Trace::ys);
        let y = Axis::against(&outcome.axis_title(), outcome.unit(), outcome.reference(), reach);
        figure.panels = vec![(String::new(), Body::Plot(Plot { x, y, traces }))];
        figure
    }

    fn maps(&self, sweeps: &[&Sweep], across: usize, down: usize) -> Figure {
        let (outcome, matchups) = (self.outcome, matchups_of(sweeps));
        let estimates = || matchups.iter().filter_map(|m| outcome.estimate(m.summary));
        let exact = matchups.iter().filter_map(|m| outcome.exact_estimate(m.summary));
        let all = estimates().chain(exact).map(|estimate| estimate.value);
        let ramp = match outcome.reference() {
            Some(middle) => Ramp::around(middle, all),
            None => Ramp::rising(all),
        };
        let grid = |sweep: &Sweep, read: &dyn Fn(&SummaryRow) -> Option<Estimate>| {
            let [columns, rows] = [across, down].map(|key| values(&sweep.matchups, key));
            let estimates: HashMap<_, _> = (sweep.matchups.iter())
                .map(|m| ((value(m, down), value(m, across)), read(m.summary)))
                .collect();
            let cells =
                |row| columns.iter().map(|&column| *estimates.get(&(row, column))?).collect();
            Body::Grid(Grid {
                row_title: self.key(down).to_owned(),
                column_title: self.key(across).to_owned(),
                cells: rows.iter().copied().map(cells).collect(),
                rows: rows.iter().map(ToString::to_string).collect(),
                columns: columns.iter().map(ToString::to_string).collect(),
                unit: outcome.unit(),
                ramp,
            })
        };
        let keys = format!("{} and {}", self.key(across), self.key(down));
        let mut figure = self.frame(&keys, &matchups);
        for sweep in sweeps {
            let name = self.names.join(sweep.rules, &sweep.agents);
            figure.panels.push((name, grid(sweep, &|row| outcome.estimate(row))));
            if sweep.matchups.iter().any(|m| outcome.exact_estimate(m.summary).is_some()) {
                let exact = grid(sweep, &|row| outcome.exact_estimate(row));
                figure.panels.push((format!("The same, {EXACT}"), exact));
            }
        }
        let title = outcome.axis_title();
        figure.colour_bar = Some(ColourBar { title, unit: outcome.unit(), ramp });
        figure.notes.extend(self.run.widest_interval(outcome.unit(), estimates()));
        figure
    }
}
