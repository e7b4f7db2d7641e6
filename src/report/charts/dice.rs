//! Rolls against the table that they should follow, drawn for a class.

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::colour::SERIES;
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};
use super::kit::throws::Throws;
use super::run::{Paging, Run};
use crate::analysis::ConvergenceRow;
use crate::analysis::dice::Sample;
use crate::log::{CheckedDice, throw_sample};
use crate::monitor::Monitor;
use crate::report::words::number::{counted, percent};
use crate::results::WHOLE_LOG;
use crate::rules::dice::Dice;
use crate::stats::binomial_range;
use crate::table::grouped;

const SOURCES: Paging = Paging { per_page: 6, most: 60, what: "sets of rolls", table: "dice" };
/// The series of the rolls, and that of the table, which is black.
const ROLLS: usize = 0;
const TABLE: usize = SERIES.len() - 1;
const MILLION: u64 = 1_000_000;

pub fn charts(run: &Run) -> Vec<Chart> {
    let mut samples = run.analysis.pooled_samples();
    let tests = run.analysis.players();
    let mut players =
        if tests.is_empty() { Vec::new() } else { samples.split_off(samples.len().min(1)) };
    let test_of = |sample: &Sample| {
        tests.iter().position(|test| Some(&test.source) == sample.source.as_ref())
    };
    players.sort_by_cached_key(test_of);
    let is_flagged =
        |sample: &Sample| test_of(sample).is_some_and(|at| run.analysis.is_flagged(tests[at]));
    let counts = |title: &str, samples: &[Sample]| {
        SOURCES.pages(samples, |samples| {
            let panel = |sample| {
                (
                    heading(sample) + if is_flagged(sample) { ", flagged" } else { "" },
                    bars(run, sample, None),
                )
            };
            frame(run, title, samples.iter().map(panel).collect())
        })
    };
    let first = samples.first().filter(|sample| sample.source.is_some());
    let typical = players.iter().find(|player| !is_flagged(player)).or(players.first());
    vec![
        Chart::new("dice", counts("How often each value came up", &samples)),
        Chart::new("dice-outcomes", Vec::from_iter(first.and_then(|it| outcomes(run, &it.die)))),
        Chart::new("dice-sizes", Vec::from_iter(first.and_then(|it| sizes(run, it, typical)))),
        Chart::new("dice-convergence", Vec::from_iter(convergence(run))),
        Chart::new("dice-players", counts("Each player's rolls", &players)),
    ]
}

fn heading(sample: &Sample) -> String {
    let name = match (sample.source.as_deref(), &sample.die) {
        (None, die) => format!("{die}, in the games"),
        (Some(WHOLE_LOG), _) => "All together".to_owned(),
        (Some(source), _) => source.to_owned(),
    };
    format!("{name}: {}", counted(sample.rolls, "roll"))
}

fn frame(run: &Run, title: &str, panels: Vec<(String, Body)>) -> Figure {
    let range = format!(
        "what is expected, and the range that such dice stay in {} of the time",
        percent(run.manifest.confidence)
    );
    let legend = vec![(Key::Bar(ROLLS), "the rolls".to_owned()), (Key::Marker(TABLE), range)];
    Figure { legend, panels, ..run.titled(title) }
}

/// The rolls as bars, and what the table expects. With a `top`, they are shares on an axis up to it.
fn bars(run: &Run, sample: &Sample, top: Option<f64>) -> Body {
    let (rolls, places) = (sample.rolls as f64, || (0..).map(f64::from).zip(&sample.values));
    let whole = if top.is_some() { rolls } else { 1.0 };
    let observed = Vec::from_iter(places().map(|(x, value)| (x, value.1 as f64 / whole)));
    let expected = places().map(|(x, &(_, _, chance))| {
        let [low, high] = binomial_range(sample.rolls, chance, run.manifest.confidence)
            .map(|it| it as f64 / whole);
        (x, Estimate { value: chance * rolls / whole, interval: Some((low, high)) })
    });
    // The whiskers of many values would run together.
    let look = if sample.values.len() > 32 { Look::Band } else { Look::Points };
    let traces = vec![
        Trace::line(Look::Bars, ROLLS, &observed),
        Trace { look, series: TABLE, points: expected.collect() },
    ];
    let reach = traces.iter().flat_map(Trace::ys).chain([0.0]).chain(top);
    let y = match top {
        Some(_) => Axis::over("Share of rolls (%)", Unit::Percent, reach),
        None => Axis::over("Times rolled", Unit::Whole, reach),
    };
    let x =
        Axis::names("Value rolled", sample.values.iter().map(|value| value.0.clone()).collect());
    Body::Plot(Plot { x, y, traces })
}

/// The equally likely throws that give the table of a few two-sided dice.
fn outcomes(run: &Run, die: &str) -> Option<Figure> {
    let columns = die.parse::<Dice>().ok()?.ways()?;
    let ways: usize = columns.iter().map(|column| column.1.len()).sum();
    let column = |(value, throws): (u8, Vec<_>)| {
        ([value.to_string(), format!("{} in {ways}", throws.len())], throws)
    };
    Some(Figure {
        subtitle: format!(
            "Each die shows a mark half the time, so these {ways} throws are equally likely. Count those that give each value."
        ),
        panels: vec![(
            String::new(),
            Body::Throws(Throws { columns: columns.into_iter().map(column).collect() }),
        )],
        ..run.titled("Where the chances come from")
    })
}

/// One player beside everybody beside a million rolls, or else the first few rolls beside them all.
fn sizes(run: &Run, all: &Sample, player: Option<&Sample>) -> Option<Figure> {
    let with_counts = |source: &str, counts: Vec<u64>| {
        let values =
            all.values.iter().zip(&counts).map(|(value, &count)| (value.0.clone(), count, value.2));
        let (source, die, rolls) = (Some(source.to_owned()), all.die.clone(), counts.iter().sum());
        (counts.len() == all.values.len()).then(|| Sample {
            source,
            die,
            rolls,
            values: values.collect(),
        })
    };
    let first = |rolls: u64| {
        let rows = run
            .tables
            .dice_convergence
            .iter()
            .filter(|row| Some(&row.source) == all.source.as_ref() && row.rolls == rolls);
        with_counts("The first", rows.map(|row| row.count).collect()).filter(|_| rolls < all.rolls)
    };
    let million = || {
        let dice: CheckedDice = all.die.parse().ok()?;
        let thrown =
            throw_sample("", &dice, &dice, run.manifest.seed, MILLION, &Monitor::default()).ok()?;
        with_counts("A computer", thrown.counts)
    };
    let (before, after) = match all.rolls < MILLION {
        true => (vec![player.cloned().or_else(|| first(100))], million()),
        false => (vec![first(100), first(1000)], None),
    };
    let samples =
        Vec::from_iter(before.iter().chain([&Some(all.clone()), &after]).flatten().cloned());
    let tops = samples.iter().flat_map(|it| {
        it.values.iter().map(|value| {
            value.1.max(binomial_range(it.rolls, value.2, run.manifest.confidence)[1]) as f64
                / it.rolls as f64
        })
    });
    let top = tops.fold(0.0, f64::max);
    let panels =
        samples.iter().map(|sample| (heading(sample), bars(run, sample, Some(top)))).collect();
    (samples.len() > 1).then(|| frame(run, "The more rolls, the less room for chance", panels))
}

/// The first source is the only one, or all of a log's players together.
fn convergence(run: &Run) -> Option<Figure> {
    let all = &run.tables.dice_convergence;
    let source = &all.first()?.source;
    let rows = all.iter().filter(|row| row.source == *source);
    let last = rows.clone().map(|row| row.rolls).max()?;
    // The first few rolls swing so widely that they would flatten the rest.
    let mut values = grouped(rows.filter(|row| row.rolls >= 10 || last < 100), |row| row.value);
    let notes = Vec::from_iter(
        (values.len() > TABLE).then(|| format!("Only the {TABLE} likeliest values are drawn.")),
    );
    values.sort_by(|a, b| b.1[0].expected.total_cmp(&a.1[0].expected));
    values.truncate(TABLE);
    values.sort_by_key(|value| value.0);
    let (mut traces, mut legend) = (Vec::new(), Vec::new());
    for (series, (value, rows)) in values.iter().enumerate() {
        let point = |row: &&ConvergenceRow| {
            Some((
                row.rolls as f64,
                Estimate::new(Some(row.observed), Some(row.low), Some(row.high))?,
            ))
        };
        traces.insert(
            0,
            Trace::line(
                Look::Line,
                TABLE,
                &[rows[0].rolls, last].map(|x| (x as f64, rows[0].expected)),
            ),
        );
        traces.push(Trace {
            look: Look::Band,
            series,
            points: rows.iter().filter_map(point).collect(),
        });
        legend.push((Key::Line(series), format!("a roll of {value}")));
    }
    legend.push((Key::Line(TABLE), "expected".to_owned()));
    let x = Axis::log(
        "Rolls so far (log scale)",
        traces.iter().flat_map(Trace::xs).chain([2.0 * values[0].1[0].rolls as f64]),
    );
    let y = Axis::over("Share of rolls (%)", Unit::Percent, traces.iter().flat_map(Trace::ys));
    let subtitle =
        format!("Each value's share so far, in its {} interval.", percent(run.manifest.confidence));
    let panels = vec![(String::new(), Body::Plot(Plot { x, y, traces }))];
    Some(Figure {
        subtitle,
        legend,
        panels,
        notes,
        ..run.titled("The shares settle as the rolls add up")
    })
}
