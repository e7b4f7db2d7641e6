//! The exact distribution of a matchup's length.

use super::Chart;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};

/// The share of games at the top end that the chart leaves out.
const TAIL: f64 = 0.001;

/// `endings` has each number of rolls, with the chance that A wins after that many, and that B does.
pub fn lengths(rules: &str, agents: [&str; 2], mut endings: Vec<(u32, [f64; 2])>) -> Chart {
    let key = |seat: usize| {
        let wins: f64 = endings.iter().map(|(_, chances)| chances[seat]).sum();
        let name = format!("{}, {}", agents[seat], ["who starts", "who goes second"][seat]);
        (Key::Line(seat), format!("{name} (wins {:.2}%)", 100.0 * wins))
    };
    let legend = vec![key(0), key(1)];
    let mut covered = 0.0;
    endings.retain(|(_, [a, b])| {
        let before = covered;
        covered += a + b;
        before < 1.0 - TAIL
    });
    let (first, last) = (endings[0].0, endings[endings.len() - 1].0);
    let trace = |seat: usize| {
        let mut points: Vec<_> = (first - 1..=last).map(|rolls| (f64::from(rolls), 0.0)).collect();
        endings
            .iter()
            .for_each(|(rolls, both)| points[(rolls + 1 - first) as usize].1 = both[seat]);
        Trace::line(Look::Filled, seat, &points)
    };
    let traces = vec![trace(0), trace(1)];
    let (xs, ys) = (traces.iter().flat_map(Trace::xs), traces.iter().flat_map(Trace::ys));
    let x = Axis::against("Length for both players together (rolls)", Unit::Whole, None, xs);
    let y = Axis::over("Games won at each length (%)", Unit::Percent, ys);
    let figure = Figure {
        title: "Length of a game, by its winner".to_owned(),
        subtitle: format!("{rules}. Exact chances, with no sampling."),
        legend,
        panels: vec![(String::new(), Body::Plot(Plot { x, y, traces }))],
        notes: vec!["The curves stop once they have covered 99.9% of games.".to_owned()],
        ..Figure::default()
    };
    Chart::new("exact-lengths", vec![figure])
}
