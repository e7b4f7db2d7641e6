//! The charts of a search: what each requirement costs, and which keys matter.

use super::kit::Estimate;
use super::kit::axis::Axis;
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};
use super::kit::rows::{Row, Rows};
use super::run::{ROWS_PER_PAGE, lane, unit};
use super::{Chart, boards};
use crate::experiment::wish::Requirement;
use crate::find::{Change, Measured};
use crate::report::words::layout::name;
use crate::report::words::number::{Scale, percent};
use crate::report::words::quantity::capitalised;
use crate::report::words::search::Told;
use crate::stats;

/// The winner's board, if the search was over rules, and then the other charts.
pub fn plan(told: &Told) -> Vec<Chart> {
    [Chart::new("board", Vec::from_iter(board(told)))]
        .into_iter()
        .chain(explanations(told))
        .collect()
}

pub fn board(told: &Told) -> Option<Figure> {
    let title = format!(
        "The board of the {} candidate",
        if told.winner().meets { "best" } else { "nearest" }
    );
    told.board().map(|rules| Figure { title, ..boards::route(rules.route()) })
}

pub fn explanations(told: &Told) -> Vec<Chart> {
    let edges =
        told.found.find.requirements().zip(&told.found.trade_offs).filter(|it| it.1.len() > 1);
    let trade_offs = (1..).zip(edges).map(|(number, ((measure, requirement), edge))| {
        Chart::new(
            &format!("trade-off-{number}"),
            vec![trade_off(told, measure, requirement, edge)],
        )
    });
    let pages =
        Vec::from_iter(told.changes().chunks(ROWS_PER_PAGE).map(|page| changes(told, page)));
    trade_offs.chain([Chart::new("changes", pages)]).collect()
}

/// A figure of the objective, or a difference of two.
fn drawn(told: &Told, stats::Estimate { value, low, high }: stats::Estimate) -> Estimate {
    Estimate { value, interval: told.gauges[0].has_interval().then_some((low, high)) }
}

fn frame(told: &Told, title: String, subtitle: &str) -> Figure {
    let level = percent(told.found.confidence);
    let subtitle =
        format!("{subtitle} Measured on fresh games, with {level} confidence intervals.");
    let legend = ["meets the requirements", "misses one"].into_iter().enumerate();
    let legend = legend.filter(|_| !told.found.find.require.is_empty());
    let legend = legend.map(|(series, text)| (Key::Marker(series), text.to_owned())).collect();
    Figure { title, subtitle, legend, ..Figure::default() }
}

fn trade_off(told: &Told, measure: usize, requirement: &Requirement, edge: &[Measured]) -> Figure {
    // A curve of one point is a lone mark, which stays at its value.
    let mark = |one: &Measured| Trace {
        look: Look::Curve,
        series: usize::from(!one.meets),
        points: vec![(one.readings[measure].value, drawn(told, one.readings[0]))],
    };
    let traces = Vec::from_iter(edge.iter().map(mark));
    let is_past = |max: &f64| traces.iter().flat_map(Trace::xs).any(|value| value > *max);
    let limit = requirement.max.filter(is_past).or(requirement.min).or(requirement.max);
    let [across, up] = [measure, 0].map(|at| capitalised(&told.heading(at)));
    let x =
        Axis::against(&across, unit(told.scale(measure)), limit, traces.iter().flat_map(Trace::xs));
    let y = Axis::over(&up, unit(told.scale(0)), traces.iter().flat_map(Trace::ys));
    let subtitle = format!(
        "It must be {}. Each mark is the best candidate that the search found at that value.",
        told.limits(measure, requirement)
    );
    let figure =
        frame(told, format!("What the limit on {} costs", told.subject(measure)), &subtitle);
    Figure { panels: vec![(String::new(), Body::Plot(Plot { x, y, traces }))], ..figure }
}

fn changes(told: &Told, changes: &[&Change]) -> Figure {
    let (gap, keys) = (told.scale(0).of_gap(), &told.found.swept_keys);
    let row = |change: &&Change| {
        let [from, to] = [told.winner(), &change.candidate]
            .map(|one| one.swept[change.key].as_deref().unwrap_or(""));
        let label = match &change.without {
            Some(item) => format!("{}: without {item}", keys[change.key]),
            None => format!("{}: {from} → {to}", keys[change.key]),
        };
        let mark = lane(
            usize::from(!change.candidate.meets),
            unit(gap),
            Some(drawn(told, change.difference)),
        );
        Row { group: String::new(), label: name(&label), marks: vec![mark] }
    };
    let rows = Vec::from_iter(changes.iter().map(row));
    let reach = rows.iter().flat_map(|row| row.marks[0].0.reach());
    let noun =
        if gap == Scale::Plain { String::new() } else { format!(" ({})", gap.noun().trim()) };
    let axis =
        Axis::against(&format!("Change in {}{noun}", told.heading(0)), unit(gap), Some(0.0), reach);
    let title = format!("What one change does to {}", told.subject(0));
    let figure =
        frame(told, title, "Each row changes one key of the first candidate on the shortlist.");
    Figure { panels: vec![(String::new(), Body::Rows(Rows { axis, rows }))], ..figure }
}
