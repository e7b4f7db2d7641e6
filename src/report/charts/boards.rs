//! Drawings of the board: a rule set's route, and where pieces land and are hit.

use std::collections::BTreeMap;

use super::kit::axis::Unit;
use super::kit::board::{Board, Place, Tile};
use super::kit::colour::{self, Colour, Ramp};
use super::kit::figure::{Body, ColourBar, Figure};
use super::run::{Matchup, Names, Paging, Run};
use super::{Chart, measures};
use crate::analysis::MeasureRow;
use crate::options::value::join_with;
use crate::rules::Rules;
use crate::rules::route::Route;
use crate::rules::square::Square;
use crate::sim::measure::Measure;

const PAGES: Paging = Paging { per_page: 10, most: 40, what: "matchups", table: "measures" };
const ON_ROUTE: Colour = Colour(255, 250, 238);

/// The player's own row is at the bottom.
pub(super) fn place(square: Square) -> Place {
    (square.column - 1, 2 - square.row as u8)
}

/// Every square of the board, bare, with the player's steps on it.
pub(super) fn tiles(route: &Route) -> impl Iterator<Item = (Tile, Vec<u8>)> {
    let mut tiles = BTreeMap::new();
    for (step, &square) in (1..).zip(route.squares()) {
        let bare = |square| {
            let (place, rosette) = (place(square), route.is_rosette(step));
            (
                Tile { place, fill: colour::FAINT, rosette, label: String::new(), figure: None },
                vec![],
            )
        };
        tiles.entry(square.mirrored()).or_insert_with(|| bare(square.mirrored()));
        tiles.entry(square).or_insert_with(|| bare(square)).1.push(step);
    }
    tiles.into_values()
}

/// The board with one player's route and the numbers of its steps.
pub fn route(route: &Route) -> Figure {
    let numbered = |(tile, steps): (Tile, Vec<u8>)| match steps[..] {
        [] => tile,
        _ => Tile { fill: ON_ROUTE, label: join_with(",", &steps), ..tile },
    };
    let places = route.squares().iter().copied().map(place).collect();
    let board = Board { tiles: tiles(route).map(numbered).collect(), route: places };
    let note = format!(
        "One player's route of {} steps; the other's is its mirror image. Flowers are rosettes.",
        route.steps()
    );
    Figure {
        panels: vec![(String::new(), Body::Board(board))],
        notes: vec![note],
        ..Figure::default()
    }
}

pub fn charts(run: &Run) -> Vec<Chart> {
    vec![
        heat(run, Measure::Landings, "Where pieces land"),
        heat(run, Measure::Hits, "Where pieces are hit"),
    ]
}

fn heat(run: &Run, measure: Measure, title: &str) -> Chart {
    let (matchups, values) = run.measure(measure);
    let names = Names::of(&matchups);
    let boards: Vec<_> = matchups.iter().zip(&values).collect();
    let pages = PAGES.pages(&boards, |boards| {
        let estimates = boards.iter().flat_map(|board| board.1).filter_map(|row| row.drawn());
        let ramp = Ramp::rising(boards.iter().flat_map(|(_, rows)| {
            let busiest = busiest(rows);
            rows.iter().filter_map(move |row| Some(row.estimate? / busiest))
        }));
        let panel = |(matchup, rows): &(&Matchup, &Vec<&MeasureRow>)| {
            let rules: Rules = matchup.entry.rules.spec.parse().ok()?;
            Some((names.name(matchup), Body::Board(coloured(rules.route(), rows, ramp))))
        };
        let mut figure = run.frame(title, &names, &matchups);
        figure.panels = boards.iter().filter_map(panel).collect();
        figure.subtitle += &format!(" Figures are {} per game.", measure.about().title);
        let title = "Against the busiest square of each board (%)".to_owned();
        figure.colour_bar = Some(ColourBar { title, unit: Unit::Percent, ramp });
        figure.notes.push(
            "Both players' pieces are counted, each as its owner sees the board, with the own row \
             at the bottom. Grey squares are off that route, and flowers are rosettes."
                .to_owned(),
        );
        figure.notes.extend(run.widest_interval(Unit::Number, estimates));
        figure
    });
    Chart::new(&measures::file_name(measure), pages)
}

fn busiest(rows: &[&MeasureRow]) -> f64 {
    rows.iter().filter_map(|row| row.estimate).fold(f64::MIN_POSITIVE, f64::max)
}

fn coloured(route: &Route, rows: &[&MeasureRow], ramp: Ramp) -> Board {
    let busiest = busiest(rows);
    let colour = |(tile, steps): (Tile, Vec<u8>)| {
        let row = rows.iter().find(|row| row.step.is_some_and(|step| steps.contains(&step)));
        let Some(value) = row.and_then(|row| Some(row.drawn()?.value)) else { return tile };
        let figure =
            Unit::Number.write(value, if value == 0.0 { 1.0 } else { (value / 100.0).max(0.01) });
        Tile { fill: ramp.colour(value / busiest), figure: Some(figure), ..tile }
    };
    Board { tiles: tiles(route).map(colour).collect(), route: Vec::new() }
}
