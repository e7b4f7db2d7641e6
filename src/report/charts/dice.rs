//! Rolls against the table that they should follow.

use std::collections::BTreeMap;

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};
use super::run::{Paging, Run, grouped};
use crate::report::tables::{ConvergenceRow, DiceRow};
use crate::report::words::number::{count, percent};
use crate::stats;

const SOURCES: Paging = Paging { per_page: 5, most: 40, what: "sets of rolls", table: "dice" };
const VALUES: Paging = Paging { per_page: 8, most: 32, what: "values", table: "dice_convergence" };
/// Shares of fewer rolls swing so widely that they would flatten the rest of the curve.
const FEWEST_ROLLS: u64 = 100;

pub fn charts(run: &Run) -> Vec<Chart> {
    vec![Chart::new("dice", shares(run)), Chart::new("dice-convergence", convergence(run))]
}

/// The rolls of one source, or those of one die in all games.
struct Sample {
    name: String,
    /// Each value, how often it came up, and its chance in the table.
    values: Vec<(u32, u64, f64)>,
}

impl Sample {
    fn of<'a>(name: String, rows: impl Iterator<Item = &'a DiceRow>) -> Self {
        let mut values = BTreeMap::new();
        for row in rows {
            let (_, count, _) = values.entry(row.value).or_insert((row.value, 0, row.expected));
            *count = row.count.saturating_add(*count);
        }
        Self { name, values: values.into_values().collect() }
    }

    fn rolls(&self) -> u64 {
        self.values.iter().fold(0, |sum, value| value.1.saturating_add(sum))
    }

    fn panels(&self, confidence: f64) -> [(String, Body); 2] {
        let rolls = self.rolls();
        let places = || (0..).map(f64::from).zip(&self.values);
        let observed = |from_expected: bool| {
            let point = |(x, &(_, count, expected)): (f64, &(u32, u64, f64))| {
                let share = stats::wilson(count, rolls, confidence)?;
                let less = |share: f64| Some(if from_expected { share - expected } else { share });
                Some((x, Estimate::new(less(share.value), less(share.low), less(share.high))?))
            };
            Trace { look: Look::Points, series: 1, points: places().filter_map(point).collect() }
        };
        let x = Axis::names("Value rolled", self.values.iter().map(|v| v.0.to_string()).collect());
        let expected: Vec<_> = places().map(|(x, value)| (x, value.2)).collect();
        let traces = vec![Trace::line(Look::Bars, 0, &expected), observed(false)];
        let reach = traces.iter().flat_map(Trace::ys).chain([0.0]);
        let y = Axis::over("Share of rolls (%)", Unit::Percent, reach);
        let shares = Plot { x: x.clone(), y, traces };

        let gaps = observed(true);
        let both_ways = gaps.ys().flat_map(|gap| [gap, -gap]);
        let y = Axis::against("Percentage points", Unit::Points, Some(0.0), both_ways);
        let gaps = Plot { x, y, traces: vec![gaps] };
        let heading =
            format!("{}: {} roll{}", self.name, count(rolls), if rolls == 1 { "" } else { "s" });
        [(heading, Body::Plot(shares)), ("Observed minus expected".to_owned(), Body::Plot(gaps))]
    }
}

fn shares(run: &Run) -> Vec<Figure> {
    let (in_games, thrown): (Vec<_>, Vec<_>) =
        run.tables.dice.iter().partition(|row| row.matchup.is_some());
    let mut samples = Vec::new();
    for (source, rows) in grouped(thrown, |row| &row.source) {
        let die = &rows[0].die;
        let name = if source == die { die.clone() } else { format!("{source} against {die}") };
        samples.push(Sample::of(name, rows.into_iter()));
    }
    for (die, rows) in grouped(in_games.iter().copied(), |row| &row.die) {
        // A matchup listed twice under other names plays the same games, which count once.
        let counts =
            |(_, rows): &(_, Vec<&DiceRow>)| Vec::from_iter(rows.iter().map(|row| row.count));
        let distinct = grouped(grouped(rows, |row| &row.source), counts);
        let rows = distinct.iter().flat_map(|(_, same)| &same[0].1).copied();
        samples.push(Sample::of(format!("{die}, in the games"), rows));
    }
    samples.retain(|sample| sample.rolls() > 0);
    SOURCES.pages(&samples, |samples| {
        let mut figure = run.titled("Dice: observed against expected");
        figure.legend = vec![
            (Key::Bar(0), "expected from the table".to_owned()),
            (Key::Marker(1), format!("observed, with {}", run.intervals())),
        ];
        figure.panels = samples.iter().flat_map(|s| s.panels(run.manifest.confidence)).collect();
        figure.notes.push(
            "Even with true dice, an interval now and then misses the table's chance.".to_owned(),
        );
        if !in_games.is_empty() {
            figure.notes.push("The games' rolls are added up over the matchups.".to_owned());
        }
        figure
    })
}

/// The first source is the only one, or all of a log's players together.
fn convergence(run: &Run) -> Vec<Figure> {
    let all = &run.tables.dice_convergence;
    let Some(source) = all.first().map(|row| &row.source) else { return Vec::new() };
    let most = all.iter().map(|row| row.rolls).max().unwrap_or(0);
    let fewest = (most / 30).min(FEWEST_ROLLS);
    let rows = all.iter().filter(|row| row.source == *source && row.rolls >= fewest);
    let panel = |(value, rows): &(u32, Vec<&ConvergenceRow>)| {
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
            x: Axis::log("Rolls so far (log scale)", band.xs()),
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
