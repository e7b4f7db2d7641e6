//! Ratings and the win-rate matrix, for rule sets under which three agents or more played.

use std::collections::HashMap;

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::Unit;
use super::kit::colour::Ramp;
use super::kit::figure::{Body, ColourBar, Figure};
use super::kit::grid::Grid;
use super::kit::rows::{Mark, Row};
use super::outcomes::{EVEN, starter_note};
use super::run::{Names, Paging, RowChart, Run, grouped, lane};
use crate::report::tables::RatingRow;

const FEWEST_AGENTS: usize = 3;
const MOST_AGENTS_IN_MATRIX: usize = 24;
const MATRICES: Paging = Paging { per_page: 1, most: 12, what: "rule sets", table: "win_rates" };

/// A rule set and its agents, strongest first.
type Ranking<'a> = (&'a str, Vec<&'a RatingRow>);

pub fn charts(run: &Run) -> Vec<Chart> {
    let mut rankings: Vec<Ranking> = grouped(&run.tables.ratings, |row| row.rules.as_str());
    rankings.retain(|(_, agents)| agents.len() >= FEWEST_AGENTS);
    for (_, agents) in &mut rankings {
        agents.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    }
    let matrices = MATRICES.pages(&rankings, |ranking| matrix(run, &ranking[0]));
    vec![ratings(run, &rankings), Chart::new("win-matrix", matrices)]
}

fn ratings(run: &Run, rankings: &[Ranking]) -> Chart {
    let agents = || rankings.iter().flat_map(|(_, agents)| agents);
    let row = |row: &&RatingRow| {
        let mark = if row.agent == row.anchor {
            let estimate = Estimate::exact(0.0);
            (Mark::Estimate { series: 0, estimate }, ["0".to_owned(), "anchor".to_owned()])
        } else {
            lane(0, Unit::Number, row.drawn())
        };
        Row { group: row.rules.clone(), label: row.agent.clone(), marks: vec![mark] }
    };
    let mut frame = run.titled("Ratings");
    frame.subtitle = format!("Bradley-Terry ratings for each rule set, with {}.", run.intervals());
    frame.notes.push("A lead of 100 points is a 64% chance to win, and 400 points 91%.".to_owned());
    if agents().any(|row| row.includes_first_move) {
        frame.notes.push("They include what always moving first is worth.".to_owned());
    }
    let chart = RowChart {
        frame,
        paging: Paging { what: "ratings", ..Paging::of_matchups("ratings") },
        axis_title: "Rating against the anchor (Elo points)",
        unit: Unit::Number,
        reference: Some(0.0),
    };
    Chart::new("ratings", chart.pages(&agents().map(row).collect::<Vec<_>>()))
}

fn matrix(run: &Run, (rules, ranked): &Ranking) -> Figure {
    let rates: HashMap<_, _> = (run.tables.win_rates.iter())
        .filter(|row| row.rules == *rules)
        .filter_map(|row| Some(((&row.agent, &row.opponent), row.win.drawn()?)))
        .collect();
    let agents: Vec<_> =
        ranked.iter().take(MOST_AGENTS_IN_MATRIX).map(|row| row.agent.clone()).collect();
    let against_all =
        |agent| agents.iter().map(|other| rates.get(&(agent, other)).copied()).collect();
    let ramp = Ramp::around(EVEN, rates.values().map(|rate| rate.value));
    let grid = Grid {
        row_title: "Agent".to_owned(),
        column_title: "Opponent".to_owned(),
        cells: agents.iter().map(against_all).collect(),
        rows: agents.clone(),
        columns: agents.clone(),
        unit: Unit::Percent,
        ramp,
    };
    let matchups: Vec<_> =
        run.matchups.iter().filter(|m| m.entry.rules.label == *rules).copied().collect();
    let mut figure = run.frame_estimates("Win-rate matrix", &Names::of(&matchups), &matchups);
    figure.panels = vec![(String::new(), Body::Grid(grid))];
    let title = "Games won by the row's agent (%)".to_owned();
    figure.colour_bar = Some(ColourBar { title, unit: Unit::Percent, ramp });
    figure.notes.extend(starter_note(&matchups).map(str::to_owned));
    if ranked.len() > agents.len() {
        figure.notes.push(format!(
            "Only the best {MOST_AGENTS_IN_MATRIX} of {} agents are drawn; win_rates.csv has them all.",
            ranked.len()
        ));
    }
    figure
}
