//! Comparisons with a baseline: the scorecard, and a forest plot of the differences.

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::rows::{Mark, Row, Rows};
use super::run::{MOST_ROWS, Names, ROWS_PER_PAGE, Run, games_of};
use crate::analysis::{Comparison, Side};
use crate::report::words::number::Scale;
use crate::report::words::quantity::{capitalised, line_heading, matchup_name, scale};
use crate::results::MatchupEntry;
use crate::stats;

/// The room that a panel's heading and axis take, in rows.
const PANEL_ROWS: usize = 3;
const PAGE_ROWS: usize = 60;
const CLEAR: usize = 1;
const UNCLEAR: usize = 0;

fn name(run: &Run, entry: &MatchupEntry) -> String {
    match run.manifest.scorecard {
        true => entry.rules.label.clone(),
        false => matchup_name(entry, &run.manifest.matchups),
    }
}

/// A row for each side that has an estimate, all with the same decimals.
fn panel(
    run: &Run,
    line: &Comparison,
    (title, unit, reference): (&str, Unit, Option<f64>),
    estimate: fn(&Side) -> Option<stats::Estimate>,
) -> Rows {
    let sides =
        || line.sides.iter().filter_map(|side| Some((side, estimate(side)?))).take(MOST_ROWS);
    let places = scale(line.quantity).places(sides().map(|side| side.1));
    let bare = if unit == Unit::Number { unit } else { Unit::Points };
    let step = 0.1_f64.powi(places as i32) / if unit == Unit::Number { 1.0 } else { 100.0 };
    let row = |(side, stats::Estimate { value, low, high }): (&Side, _)| {
        let is_clear = side.change.as_ref().is_some_and(|change| change.is_clear);
        let estimate = Estimate::new(Some(value), Some(low), Some(high))?;
        let mark = Mark::Estimate { series: if is_clear { CLEAR } else { UNCLEAR }, estimate };
        let interval = match low == high {
            true => "exact".to_owned(),
            false => format!("{} to {}", bare.write(low, step), bare.write(high, step)),
        };
        let marks = vec![(mark, [unit.write(value, step), interval])];
        Some(Row { group: String::new(), label: name(run, side.entry), marks })
    };
    let rows: Vec<_> = sides().filter_map(row).collect();
    let reach = rows.iter().flat_map(|row| row.marks[0].0.reach());
    Rows { axis: Axis::against(title, unit, reference, reach), rows }
}

/// Puts a panel for each line on as few pages as hold them.
fn pages(frame: &Figure, lines: &[Comparison], panel: impl Fn(&Comparison) -> Rows) -> Vec<Figure> {
    let (mut pages, mut room) = (Vec::<Figure>::new(), 0);
    for line in lines {
        let Rows { axis, rows } = panel(line);
        for part in rows.chunks(ROWS_PER_PAGE) {
            if part.len() > room {
                pages.push(frame.clone());
                room = PAGE_ROWS;
            }
            room = room.saturating_sub(part.len() + PANEL_ROWS);
            let heading = capitalised(&line_heading(line));
            let body = Body::Rows(Rows { axis: axis.clone(), rows: part.to_vec() });
            let page = pages.len() - 1;
            pages[page].panels.push((heading, body));
        }
    }
    pages
}

pub fn charts(run: &Run) -> Vec<Chart> {
    let lines = run.analysis.comparisons();
    let baseline = run.manifest.baseline_name();
    let frame = |title: &str, note: &str, unclear: &str| {
        let mut figure = run.titled(title);
        let shared = match run.manifest.matchups.first().filter(|_| run.manifest.scorecard) {
            Some(first) => format!("Played by {}. ", first.agent_a.label),
            None => Names::of(&run.matchups).shared,
        };
        figure.subtitle = format!("{shared}{} With {}.", games_of(&run.matchups), run.intervals());
        figure.legend = vec![
            (Key::Marker(CLEAR), format!("clearly differs from {baseline}")),
            (Key::Marker(UNCLEAR), unclear.to_owned()),
        ];
        figure.notes.push(format!("{note} A difference is clear if it passes Holm's correction."));
        if lines.iter().any(|line| line.sides.len() > MOST_ROWS) {
            figure.notes.push(format!(
                "Only the first {MOST_ROWS} are drawn; differences.csv has them all."
            ));
        }
        figure
    };
    let is_share = |line: &Comparison| scale(line.quantity) == Scale::Percent;
    let gaps = |line: &Comparison| {
        let (title, unit) = match is_share(line) {
            true => ("Difference (percentage points)", Unit::Points),
            false => ("Difference in the mean", Unit::Number),
        };
        panel(run, line, (title, unit, Some(0.0)), |side| Some(side.change.as_ref()?.amount))
    };
    let scores = |line: &Comparison| {
        let (title, unit) = if is_share(line) {
            ("Share (%)", Unit::Percent)
        } else {
            ("Mean per game", Unit::Number)
        };
        let reference = line.sides.iter().find(|side| side.change.is_none());
        let reference = reference.map(|side| side.estimate.value);
        panel(run, line, (title, unit, reference), |side| Some(side.estimate))
    };
    let unclear = format!("{baseline}, or no clear difference from it");
    let scorecard = frame("Scorecard", &format!("The dark line is {baseline}."), &unclear);
    let forest = frame(
        &format!("Differences from {baseline}"),
        "The dark line is no difference.",
        "no clear difference",
    );
    vec![
        Chart::new(
            "scorecard",
            pages(&scorecard, if run.manifest.scorecard { &lines } else { &[] }, scores),
        ),
        Chart::new("differences", pages(&forest, &lines, gaps)),
    ]
}
