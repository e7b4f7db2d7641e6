//! The tablet game's counters and birds.

use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};
use super::lengths::{Distribution, RIDGE_NOTE, TAIL_NOTE, overlaid};
use super::run::{Matchup, Names, Paging, RowChart, Run, seat_legend};
use super::{Chart, measures};
use crate::analysis::{CounterRow, MeasureRow};
use crate::game::Seat;
use crate::report::words::quantity::capitalised;
use crate::rules::tablet::BIRD_NAMES;
use crate::sim::ledger::OF_BIRD;
use crate::sim::measure::Measure;

/// With more matchups than this, distributions are rows and not panels.
const MOST_PANELS: usize = 4;
const BIRD_PAGES: Paging = Paging { per_page: 6, most: 60, what: "players", table: "measures" };

pub fn charts(run: &Run) -> Vec<Chart> {
    use Measure::{ConversionsTried, LeadSpread, Pool, PoolRanDry, PurseRanDry, WinnerRicher};
    let mut charts = vec![
        Chart { name: "counters".to_owned(), ..measures::chart(run, Measure::NetCounters) },
        Chart::new("counters-distribution", distributions(run)),
        Chart::new("birds", birds(run)),
    ];
    let details = [LeadSpread, WinnerRicher, Pool, PoolRanDry, PurseRanDry, ConversionsTried];
    charts.extend(details.map(|measure| measures::chart(run, measure)));
    charts
}

fn distributions(run: &Run) -> Vec<Figure> {
    let (matchups, bars) = run.by_matchup(&run.tables.counters, |row| row.matchup);
    let of_seats = |rows: &Vec<&CounterRow>| {
        Seat::BOTH.map(|seat| {
            let rows = rows.iter().filter(|row| row.seat == seat);
            Distribution(rows.map(|row| (row.net_counters as f64, row.games as f64)).collect())
        })
    };
    let all = matchups.iter().zip(bars.iter().map(of_seats));
    let names = Names::of(&matchups);
    let mut frame = run.frame("Counters won or lost in a game", &names, &matchups);
    let axis_title = "Net gain in a game (counters)";
    frame.notes.push(TAIL_NOTE.to_owned());

    if (1..=MOST_PANELS).contains(&matchups.len()) {
        let panel = |(matchup, seats): (&Matchup, [Distribution; 2])| {
            let plot = overlaid(&seats.each_ref(), [axis_title, "Games (%)"], Some(0.0));
            (names.name(matchup), Body::Plot(plot))
        };
        return vec![Figure {
            legend: seat_legend(Key::Line, &matchups),
            panels: all.map(panel).collect(),
            ..frame
        }];
    }
    frame.legend = seat_legend(Key::Bar, &matchups);
    frame.legend.push((Key::Tick, "median".to_owned()));
    frame.notes.insert(0, RIDGE_NOTE.to_owned());
    let rows: Vec<_> = all.map(|(m, [a, b])| names.row(m, vec![a.ridge(0), b.ridge(1)])).collect();
    let paging = Paging { per_page: 20, most: 100, ..Paging::of_matchups("counters") };
    RowChart { frame, paging, axis_title, unit: Unit::Whole, reference: None }.pages(&rows)
}

/// One agent in one matchup.
struct Player<'a> {
    matchup: Matchup<'a>,
    seat: Seat,
    rows: Vec<&'a MeasureRow>,
}

impl Player<'_> {
    fn agents(&self) -> String {
        let entry = self.matchup.entry;
        let [own, other] = [self.seat, self.seat.other()].map(|seat| &entry.agent(seat).label);
        if own == other {
            format!("{own} against itself")
        } else {
            format!("{own} against {other}")
        }
    }

    fn trace(&self, series: usize, measure: Measure) -> Trace {
        let point = |row: &&MeasureRow| {
            let bird = BIRD_NAMES.iter().position(|bird| row.bird.as_deref() == Some(*bird))?;
            Some((bird as f64, row.drawn()?))
        };
        let rows = self.rows.iter().filter(|row| row.measure == measure.about().name);
        Trace { look: Look::Points, series, points: rows.filter_map(point).collect() }
    }
}

fn birds(run: &Run) -> Vec<Figure> {
    let rows = run.tables.measures.iter().filter(|row| row.bird.is_some());
    let (matchups, values) = run.by_matchup(rows, |row| row.matchup);
    let mut players = Vec::new();
    for (&matchup, rows) in matchups.iter().zip(values) {
        let seats = if matchup.entry.is_self_play() { 1 } else { 2 };
        players.extend(Seat::BOTH.into_iter().take(seats).map(|seat| {
            let rows = rows.iter().filter(|row| row.seat == Some(seat)).copied().collect();
            Player { matchup, seat, rows }
        }));
    }
    let parts = players.iter().map(|p| (p.matchup.entry.rules.label.as_str(), p.agents()));
    let names = Names::new(&parts.collect::<Vec<_>>());
    BIRD_PAGES.pages(&players, |players| {
        let panel = |measure: Measure| {
            let traces: Vec<_> =
                players.iter().enumerate().map(|(series, p)| p.trace(series, measure)).collect();
            let (about, birds) = (measure.about(), BIRD_NAMES.iter().map(|bird| bird.to_string()));
            let values = traces.iter().flat_map(Trace::ys).chain([0.0]);
            let y = Axis::over(&format!("Mean {}", about.unit), Unit::Number, values);
            let plot = Plot { x: Axis::names("Bird", birds.collect()), y, traces };
            (capitalised(about.title), Body::Plot(plot))
        };
        let key = |(series, player): (usize, &Player)| {
            (Key::Marker(series), names.join(&player.matchup.entry.rules.label, &player.agents()))
        };
        let mut figure = run.frame_estimates("The five birds", &names, &matchups);
        figure.legend = players.iter().enumerate().map(key).collect();
        let is_known = |measure: &Measure| {
            players[0].rows.iter().any(|row| row.measure == measure.about().name)
        };
        figure.panels = OF_BIRD.into_iter().filter(is_known).map(panel).collect();
        if players.iter().any(|player| player.matchup.entry.is_self_play()) {
            figure.notes.push("Where an agent plays itself, seat A is drawn.".to_owned());
        }
        figure
    })
}
