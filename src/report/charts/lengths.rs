//! How long games last: whole distributions, and means.

use super::Chart;
use super::kit::axis::{Axis, Unit};
use super::kit::colour::SERIES;
use super::kit::figure::{Body, Figure, Key};
use super::kit::picture::Point;
use super::kit::plot::{Look, Plot, Trace};
use super::kit::rows::Mark;
use super::run::{Lane, Matchup, Names, Paging, RowChart, Run, lane};
use crate::analysis;
use crate::table::Word;

/// The share of games at the top end that a distribution may leave out.
const TAIL: f64 = 0.001;
/// A distribution of so few bins is drawn in steps, and any other as a curve.
const MOST_STEPS: usize = 20;
pub const TAIL_NOTE: &str = "Each curve stops once it has covered 99.9% of its games.";

pub fn charts(run: &Run) -> Vec<Chart> {
    use analysis::Unit::{Captures, Moves, Rolls, Turns};
    let mut charts = vec![
        Chart::new("lengths", distributions(run, Rolls)),
        Chart::new("mean-length", means(run, Rolls, "Mean length of a game, in rolls")),
    ];
    let mut detail = |name: &str, pages| charts.push(Chart::new(name, pages));
    for unit in [Moves, Turns] {
        let word = unit.word();
        detail(&format!("lengths-{word}"), distributions(run, unit));
        detail(
            &format!("mean-length-{word}"),
            means(run, unit, &format!("Mean length of a game, in {word}")),
        );
    }
    detail("captures", means(run, Captures, "Captures in a game"));
    charts
}

fn means(run: &Run, unit: analysis::Unit, title: &str) -> Vec<Figure> {
    let names = Names::of(&run.matchups);
    let mean = |matchup: &Matchup| lane(0, Unit::Number, matchup.summary.spread(unit).drawn());
    let rows: Vec<_> = run.matchups.iter().map(|m| names.row(m, vec![mean(m)])).collect();
    let chart = RowChart {
        frame: run.frame_estimates(title, &names, &run.matchups),
        paging: Paging::of_matchups("summary"),
        axis_title: &format!("Mean for both players together ({} per game)", unit.word()),
        unit: Unit::Number,
        reference: None,
    };
    chart.pages(&rows)
}

/// How many games had each value, from the least value up.
pub struct Distribution(pub Vec<(f64, f64)>);

impl Distribution {
    fn games(&self) -> f64 {
        self.0.iter().map(|bar| bar.1).sum()
    }

    /// The least value that `share` of the games do not exceed.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        let mut left = self.games() * share;
        let reached = |bar: &&(f64, f64)| {
            left -= bar.1;
            left <= 0.0
        };
        self.0.iter().find(reached).map(|bar| bar.0)
    }

    /// The share of games at each value, averaged over at most `most` bins, from zero to zero.
    pub fn outline(&self, most: f64) -> Vec<Point> {
        let (Some(least), Some(last)) = (self.percentile(0.0), self.percentile(1.0 - TAIL)) else {
            return Vec::new();
        };
        let games = self.games().max(1.0);
        // Finer bins than the games can fill would draw noise.
        let bins = (2.5 * libm::cbrt(games)).clamp(8.0, most);
        let width = ((last - least + 1.0) / bins).ceil().max(1.0);
        let bin = |value: f64| ((value - least) / width) as usize;
        let mut shares = vec![0.0; bin(last) + 3];
        for &(value, count) in self.0.iter().filter(|bar| bin(bar.0) <= bin(last)) {
            shares[bin(value) + 1] += count / games / width;
        }
        let (before, after) = (least - 0.5, least - 0.5 + (bin(last) + 1) as f64 * width);
        if bin(last) < MOST_STEPS {
            let step = |(edge, pair): (i32, &[f64])| {
                [pair[0], pair[1]].map(|share| (before + f64::from(edge) * width, share))
            };
            return (0..).zip(shares.windows(2)).flat_map(step).collect();
        }
        let middle = |bin: i32| (before + (f64::from(bin) - 0.5) * width).clamp(before, after);
        (0..).map(middle).zip(shares).collect()
    }

    /// As a row of a chart, with the median and the middle 90%.
    pub fn ridge(&self, series: usize) -> Lane {
        let [Some(low), Some(median), Some(high)] = [0.05, 0.5, 0.95].map(|p| self.percentile(p))
        else {
            return lane(series, Unit::Whole, None);
        };
        let [low, middle, high] = [low, median, high].map(|value| Unit::Whole.write(value, 1.0));
        let mark = Mark::Ridge { series, outline: self.outline(60.0), tick: median };
        (mark, [middle, format!("{low} to {high}")])
    }
}

pub const RIDGE_NOTE: &str = "The figures are the median, and the range of the middle 90% of \
                              games. Every curve is drawn to the same height.";

/// Distributions drawn over one another.
pub fn overlaid(
    distributions: &[&Distribution],
    [x_title, y_title]: [&str; 2],
    reference: Option<f64>,
) -> Plot {
    let look = if distributions.len() <= 3 { Look::Filled } else { Look::Line };
    let trace =
        |(series, each): (usize, &&Distribution)| Trace::line(look, series, &each.outline(120.0));
    let traces: Vec<_> = distributions.iter().enumerate().map(trace).collect();
    Plot {
        x: Axis::against(x_title, Unit::Whole, reference, traces.iter().flat_map(Trace::xs)),
        y: Axis::over(y_title, Unit::Percent, traces.iter().flat_map(Trace::ys)),
        traces,
    }
}

fn distributions(run: &Run, unit: analysis::Unit) -> Vec<Figure> {
    let rows = run.tables.lengths.iter().filter(|row| row.unit == unit);
    let (matchups, bars) = run.by_matchup(rows, |row| row.matchup);
    let distribution = |rows: Vec<&analysis::LengthRow>| {
        Distribution(rows.iter().map(|row| (row.length.into(), row.games as f64)).collect())
    };
    let all: Vec<_> = bars.into_iter().map(distribution).collect();
    let (names, word) = (Names::of(&matchups), unit.word());
    let mut frame = run.frame(&format!("Length of a game, in {word}"), &names, &matchups);
    let axis_title = &format!("Length for both players together ({word})");
    frame.notes.push(TAIL_NOTE.to_owned());

    if (1..=SERIES.len()).contains(&all.len()) {
        let key = |(series, (matchup, each)): (usize, (&Matchup, &Distribution))| {
            let median = Unit::Whole.write(each.percentile(0.5).unwrap_or(0.0), 1.0);
            (Key::Line(series), format!("{} (median {median})", names.name(matchup)))
        };
        frame.legend = matchups.iter().zip(&all).enumerate().map(key).collect();
        let plot = overlaid(&Vec::from_iter(&all), [axis_title, "Games of each length (%)"], None);
        frame.panels = vec![(String::new(), Body::Plot(plot))];
        return vec![frame];
    }
    frame.legend = vec![(Key::Bar(0), "games of each length".into()), (Key::Tick, "median".into())];
    frame.notes.insert(0, RIDGE_NOTE.to_owned());
    let rows: Vec<_> =
        matchups.iter().zip(&all).map(|(m, each)| names.row(m, vec![each.ridge(0)])).collect();
    let paging = Paging::of_matchups("lengths");
    RowChart { frame, paging, axis_title, unit: Unit::Whole, reference: None }.pages(&rows)
}
