//! Ratings and the win-rate matrix, for rule sets under which three agents or more played.

use std::collections::HashMap;

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::Unit;
use super::kit::colour::Ramp;
use super::kit::figure::{Body, ColourBar, Figure};
use super::kit::grid::Grid;
use super::kit::rows::{Mark, Row};
use super::outcomes::Outcome;
use super::run::{Names, Paging, RowChart, Run, lane};
use crate::analysis::Rated;
use crate::game::Objective;
use crate::sim::returns::Whose;
use crate::table::grouped;

const FEWEST_AGENTS: usize = 3;
const MOST_AGENTS_IN_MATRIX: usize = 24;
const MOST_MATRICES: usize = 12;

/// A rule set and its agents, strongest first.
type Ranking<'a> = (&'a str, Vec<Rated<'a>>);

pub fn charts(run: &Run) -> Vec<Chart> {
    let mut rankings: Vec<Ranking> =
        grouped(run.analysis.rated(run.manifest.objective()), |one| one.row.rules.as_str());
    rankings.retain(|(_, agents)| agents.len() >= FEWEST_AGENTS);
    for (_, agents) in &mut rankings {
        agents.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));
    }
    let largest = rankings.iter().map(|(_, agents)| agents.len()).max().unwrap_or(0);
    let per_page = (MOST_AGENTS_IN_MATRIX / (largest + 1)).max(1);
    let paging = Paging { per_page, most: MOST_MATRICES, what: "rule sets", table: "win_rates" };
    let matrices = paging.pages(&rankings, |rankings| matrices(run, rankings));
    vec![ratings(run, &rankings), Chart::new("win-matrix", matrices)]
}

fn ratings(run: &Run, rankings: &[Ranking]) -> Chart {
    let agents = || rankings.iter().flat_map(|(_, agents)| agents);
    let row = |one @ &Rated { row, rating }: &Rated| {
        let mark = if one.is_anchor() {
            let estimate = Estimate::exact(0.0);
            (Mark::Estimate { series: 0, estimate }, ["0".to_owned(), "anchor".to_owned()])
        } else {
            lane(
                0,
                Unit::Number,
                Estimate::new(Some(rating.value), Some(rating.low), Some(rating.high)),
            )
        };
        Row { group: row.rules.clone(), label: row.agent.clone(), marks: vec![mark] }
    };
    let mut frame = run.titled("Ratings");
    let [method, meaning, axis_title] = match run.manifest.objective() {
        Objective::Race => [
            "Bradley-Terry ratings",
            "A lead of 100 points is a 64% chance to win, and 400 points 91%.",
            "Rating against the anchor (Elo points)",
        ],
        Objective::Counters => [
            "Least-squares ratings",
            "The gap between two ratings is about the mean lead of one agent over the other.",
            "Rating against the anchor (counters a game)",
        ],
    };
    frame.subtitle = format!("{method} for each rule set, with {}.", run.intervals());
    frame.notes.push(meaning.to_owned());
    if agents().any(|one| one.row.includes_first_move) {
        frame.notes.push("They include what always moving first is worth.".to_owned());
    }
    let chart = RowChart {
        frame,
        paging: Paging { what: "ratings", ..Paging::of_matchups("ratings") },
        axis_title,
        unit: Unit::Number,
        reference: Some(0.0),
    };
    Chart::new("ratings", chart.pages(&agents().map(row).collect::<Vec<_>>()))
}

fn matrices(run: &Run, rankings: &[Ranking]) -> Figure {
    let is_drawn = |rules: &str| rankings.iter().any(|ranking| ranking.0 == rules);
    let rates: HashMap<_, _> = (run.tables.win_rates.iter())
        .filter(|row| is_drawn(&row.rules))
        .filter_map(|row| Some(((row.rules.as_str(), &row.agent, &row.opponent), row.win.drawn()?)))
        .collect();
    let ramp = Ramp::around(Objective::Race.even(), rates.values().map(|rate| rate.value));
    let panel = |(rules, ranked): &Ranking| {
        let best = || ranked.iter().take(MOST_AGENTS_IN_MATRIX).map(|one| &one.row.agent);
        let against_all =
            |agent| best().map(|other| rates.get(&(rules, agent, other)).copied()).collect();
        let grid = Grid {
            row_title: "Agent".to_owned(),
            column_title: "Opponent".to_owned(),
            cells: best().map(against_all).collect(),
            rows: best().cloned().collect(),
            columns: best().cloned().collect(),
            unit: Unit::Percent,
            ramp,
        };
        (if rankings.len() > 1 { rules } else { "" }.to_owned(), Body::Grid(grid))
    };
    let matchups: Vec<_> =
        run.matchups.iter().filter(|m| is_drawn(&m.entry.rules.label)).copied().collect();
    let mut figure = run.frame_estimates("Win-rate matrix", &Names::of(&matchups), &matchups);
    figure.panels = rankings.iter().map(panel).collect();
    let title = "Games won by the row's agent (%)".to_owned();
    figure.colour_bar = Some(ColourBar { title, unit: Unit::Percent, ramp });
    figure.notes.extend(run.widest_interval(Unit::Percent, rates.values().copied()));
    figure.notes.extend(Outcome(Objective::Race, Whose::A).note(&matchups).map(str::to_owned));
    if rankings.iter().any(|(_, agents)| agents.len() > MOST_AGENTS_IN_MATRIX) {
        figure.notes.push(format!(
            "Only the best {MOST_AGENTS_IN_MATRIX} agents are drawn; win_rates.csv has them all."
        ));
    }
    figure
}
