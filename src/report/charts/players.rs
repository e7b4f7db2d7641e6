//! One overview of all the players in a log, with those who are flagged on top.

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::Axis;
use super::kit::figure::{Body, Figure, Key};
use super::kit::rows::{Mark, Row, Rows};
use super::run::Run;
use crate::analysis::DiceTestRow;
use crate::report::words::number::{counted, p_clause, percent};

/// The first page holds more than this only to show every flagged player.
const ROWS_PER_PAGE: usize = 100;
/// A rarer result is drawn as this rare.
const RAREST: f64 = 1e4;

pub fn overview(run: &Run) -> Chart {
    let analysis = run.analysis;
    let players = analysis.players();
    let flagged = players.iter().filter(|test| analysis.is_flagged(test)).count();
    let row = |test: &&DiceTestRow| {
        let tests = [(test.p_holm, "counts"), (test.streak_p_holm, "order")];
        let mark = |(series, (p, what)): (usize, (Option<f64>, &str))| {
            let estimate = Estimate::exact((1.0 / p?).min(RAREST));
            Some((Mark::Estimate { series, estimate }, [p_clause(p?), what.to_owned()]))
        };
        let mut marks: Vec<_> = tests.into_iter().enumerate().filter_map(mark).collect();
        if marks.is_empty() {
            marks.push((Mark::Missing, ["no rolls".to_owned(), String::new()]));
        }
        let group = if analysis.is_flagged(test) { "Flagged" } else { "Not flagged" };
        let label = format!("{} ({})", test.source, counted(test.rolls, "roll"));
        Row { group: group.to_owned(), label, marks }
    };
    let alpha = 1.0 - run.manifest.confidence;
    let title = "Classes with fair dice for each one with a result this odd (log scale)";
    let mut axis = Axis::log(title, [1.0, RAREST.max(2.0 / alpha)].into_iter());
    axis.reference = Some(1.0 / alpha);
    let page = |tests: &[&DiceTestRow]| {
        let rows = Rows { axis: axis.clone(), rows: tests.iter().map(row).collect() };
        let mut figure = Figure {
            subtitle: format!(
                "{flagged} of {} flagged. A mark beyond the dark line fails its test at {}.",
                counted(players.len() as u64, "player"),
                percent(alpha)
            ),
            panels: vec![(String::new(), Body::Rows(rows))],
            ..run.titled("Dice: every player at a glance")
        };
        figure.legend.push((Key::Marker(0), "how often each value came up".to_owned()));
        if players.iter().any(|test| test.streak_p_holm.is_some()) {
            figure.legend.push((Key::Marker(1), "streaks in the order of the rolls".to_owned()));
        }
        figure.notes.push(
            "Each p allows for the number of players, by Holm's correction. Dice that are not \
             flagged may still have a bias too small for these rolls to show."
                .to_owned(),
        );
        figure
    };
    let (first, rest) = players.split_at(ROWS_PER_PAGE.max(flagged).min(players.len()));
    let pages =
        [first].into_iter().filter(|first| !first.is_empty()).chain(rest.chunks(ROWS_PER_PAGE));
    Chart::new("dice-players", pages.map(page).collect())
}
