//! Comparisons with a baseline: the scorecard, and a forest plot of the differences.

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::rows::{Mark, Row, Rows};
use super::run::{MOST_ROWS, Names, ROWS_PER_PAGE, Run, games_of, lane};
use crate::analysis::{Comparison, Side};
use crate::report::words::number::Scale;
use crate::report::words::quantity::{capitalised, line_heading, matchup_name, scale};
use crate::results::MatchupEntry;
use crate::stats;
use crate::table::grouped;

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

fn row(run: &Run, side: &Side, unit: Unit, estimate: stats::Estimate) -> Row {
    let stats::Estimate { value, low, high } = estimate;
    let is_clear = side.change.as_ref().is_some_and(|change| change.is_clear);
    let drawn = Estimate::new(Some(value), Some(low), Some(high));
    let mark = match drawn {
        Some(_) if low == high => {
            (Mark::Exact(value), [unit.write(value, 1e-5), "exact".to_owned()])
        }
        _ => lane(if is_clear { CLEAR } else { UNCLEAR }, unit, drawn),
    };
    Row { group: String::new(), label: name(run, side.entry), marks: vec![mark] }
}

/// Puts a panel for each line on as few pages as hold them.
fn pages(frame: &Figure, lines: &[Comparison], panel: impl Fn(&Comparison) -> Rows) -> Vec<Figure> {
    let (mut pages, mut room) = (Vec::<Figure>::new(), 0);
    for line in lines {
        let Rows { axis, rows } = panel(line);
        for part in rows[..rows.len().min(MOST_ROWS)].chunks(ROWS_PER_PAGE) {
            if part.len() > room {
                pages.push(frame.clone());
                room = PAGE_ROWS;
            }
            room = room.saturating_sub(part.len() + PANEL_ROWS);
            let heading = capitalised(&line_heading(line.quantity, line.opponent));
            let body = Body::Rows(Rows { axis: axis.clone(), rows: part.to_vec() });
            let page = pages.len() - 1;
            pages[page].panels.push((heading, body));
        }
    }
    pages
}

fn on_axis(title: &str, unit: Unit, reference: Option<f64>, rows: Vec<Row>) -> Rows {
    let reach = rows.iter().take(MOST_ROWS).flat_map(|row| row.marks[0].0.reach());
    Rows { axis: Axis::against(title, unit, reference, reach), rows }
}

pub fn charts(run: &Run) -> Vec<Chart> {
    let lines = run.analysis.comparisons();
    let changes = lines.iter().flat_map(|line| &line.sides).filter_map(|side| side.change.as_ref());
    let baseline = match &grouped(changes, |change| name(run, change.baseline))[..] {
        [(only, _)] => only.clone(),
        _ => "the baseline".to_owned(),
    };
    let frame = |title: &str, note: &str| {
        let mut figure = run.titled(title);
        let shared = match run.matchups.first().filter(|_| run.manifest.scorecard) {
            Some(first) => format!("Played by {}. ", first.entry.agent_a.label),
            None => Names::of(&run.matchups).shared,
        };
        figure.subtitle = format!("{shared}{} With {}.", games_of(&run.matchups), run.intervals());
        figure.legend = vec![
            (Key::Marker(CLEAR), format!("clearly differs from {baseline}")),
            (Key::Marker(UNCLEAR), "no clear difference".to_owned()),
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
        let gap = |side: &Side| Some(row(run, side, unit, side.change.as_ref()?.amount));
        on_axis(title, unit, Some(0.0), line.sides.iter().filter_map(gap).collect())
    };
    let scores = |line: &Comparison| {
        let (title, unit) =
            if is_share(line) { ("Share (%)", Unit::Percent) } else { ("Mean", Unit::Number) };
        let reference = line.sides.iter().find(|side| side.change.is_none());
        let rows = line.sides.iter().map(|side| row(run, side, unit, side.estimate));
        on_axis(title, unit, reference.map(|side| side.estimate.value), rows.collect())
    };
    let scorecard = frame("Scorecard", &format!("The dark line is {baseline}."));
    let forest = frame(&format!("Differences from {baseline}"), "The dark line is no difference.");
    vec![
        Chart::new(
            "scorecard",
            pages(&scorecard, if run.manifest.scorecard { &lines } else { &[] }, scores),
        ),
        Chart::new("differences", pages(&forest, &lines, gaps)),
    ]
}
