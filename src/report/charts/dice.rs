//! Rolls against the table that they should follow.

use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};
use super::run::{Paging, Run};
use super::{Chart, players};
use crate::analysis::ConvergenceRow;
use crate::analysis::dice::Sample;
use crate::report::words::number::{counted, percent};
use crate::table::grouped;

const SOURCES: Paging = Paging { per_page: 5, most: 40, what: "sets of rolls", table: "dice" };
const VALUES: Paging = Paging { per_page: 8, most: 32, what: "values", table: "dice_convergence" };

pub fn charts(run: &Run) -> Vec<Chart> {
    let convergence = Chart::new("dice-convergence", convergence(run));
    vec![players::overview(run), Chart::new("dice", shares(run)), convergence]
}

/// With so many values, their intervals would run together, and are drawn as one band.
fn is_crowded(sample: &Sample) -> bool {
    sample.values.len() > 32
}

/// The shares beside the table's chances, and the gaps between the two.
fn panels(sample: &Sample) -> [(String, Body); 2] {
    let places = || (0..).map(f64::from).zip(&sample.values);
    let observed = |from_expected: bool| {
        let points = places().filter_map(|(x, &(_, share, expected))| {
            let less = |share: f64| Some(if from_expected { share - expected } else { share });
            Some((x, Estimate::new(less(share.value), less(share.low), less(share.high))?))
        });
        Trace {
            look: if is_crowded(sample) { Look::Band } else { Look::Points },
            series: 1,
            points: points.collect(),
        }
    };
    let x = Axis::names("Value rolled", sample.values.iter().map(|v| v.0.clone()).collect());
    let expected: Vec<_> = places().map(|(x, value)| (x, value.2)).collect();
    let traces = vec![Trace::line(Look::Bars, 0, &expected), observed(false)];
    let reach = traces.iter().flat_map(Trace::ys).chain([0.0]);
    let y = Axis::over("Share of rolls (%)", Unit::Percent, reach);
    let shares = Plot { x: x.clone(), y, traces };

    let gaps = observed(true);
    let both_ways = gaps.ys().flat_map(|gap| [gap, -gap]);
    let y = Axis::against("Percentage points", Unit::Points, Some(0.0), both_ways);
    let gaps = Plot { x, y, traces: vec![gaps] };
    let name = match (&sample.source, &sample.die) {
        (None, die) => format!("{die}, in the games"),
        (Some(source), die) if source == die => die.clone(),
        (Some(source), die) => format!("{source} against {die}"),
    };
    let heading = format!("{name}: {}", counted(sample.rolls, "roll"));
    [(heading, Body::Plot(shares)), ("Observed minus expected".to_owned(), Body::Plot(gaps))]
}

fn shares(run: &Run) -> Vec<Figure> {
    let (mut samples, mut flagged) = (run.analysis.pooled_samples(), run.analysis.players());
    flagged.retain(|test| run.analysis.is_flagged(test));
    // The whole log stays first, and no flagged player is left out.
    if let Some((_, players)) = samples.split_first_mut() {
        players.sort_by_cached_key(|own| {
            !flagged.iter().any(|test| Some(&test.source) == own.source.as_ref())
        });
    }
    Paging { most: SOURCES.most.max(flagged.len() + 1), ..SOURCES }.pages(&samples, |samples| {
        let mut figure = run.titled("Dice: observed against expected");
        let key = if samples.iter().all(is_crowded) { Key::Line(1) } else { Key::Marker(1) };
        figure.legend = vec![
            (Key::Bar(0), "expected from the table".to_owned()),
            (key, format!("observed, with {}", run.intervals())),
        ];
        figure.panels = samples.iter().flat_map(panels).collect();
        figure.notes.push(
            "Even with true dice, an interval now and then misses the table's chance.".to_owned(),
        );
        if !run.matchups.is_empty() {
            figure.notes.push("The games' rolls are added up over the matchups.".to_owned());
        }
        figure
    })
}

/// The first source is the only one, or all of a log's players together.
fn convergence(run: &Run) -> Vec<Figure> {
    let all = &run.tables.dice_convergence;
    let Some(source) = all.first().map(|row| &row.source) else { return Vec::new() };
    let rows = all.iter().filter(|row| row.source == *source);
    let panel = |(value, rows): &(i64, Vec<&ConvergenceRow>)| {
        let point = |row: &&ConvergenceRow| {
            Some((
                row.rolls as f64,
                Estimate::new(Some(row.observed), Some(row.low), Some(row.high))?,
            ))
        };
        let band =
            Trace { look: Look::Band, series: 1, points: rows.iter().filter_map(point).collect() };
        let expected = rows[0].expected;
        let plot = Plot {
            // An axis that starts at 1 has several ticks, however few the rolls.
            x: Axis::log("Rolls so far (log scale)", band.xs().chain([1.0, 2.0])),
            y: Axis::against("Share of rolls (%)", Unit::Percent, Some(expected), band.ys()),
            traces: vec![band],
        };
        let heading =
            format!("A roll of {value}: {} expected", Unit::Percent.write(expected, 1e-4));
        (heading, Body::Plot(plot))
    };
    VALUES.pages(&grouped(rows, |row| row.value), |values| Figure {
        subtitle: format!(
            "Source: {source}. Each value's share so far, in its {} interval. \
             The dark line is the table's chance.",
            percent(run.manifest.confidence)
        ),
        panels: values.iter().map(panel).collect(),
        ..run.titled("Dice: convergence as the rolls grow")
    })
}
