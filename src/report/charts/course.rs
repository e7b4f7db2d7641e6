//! The chance to win, roll by roll, in the first games of each matchup.

use super::Chart;
use super::kit::axis::{Axis, Unit};
use super::kit::figure::{Body, Key};
use super::kit::plot::{Look, Plot, Trace};
use super::run::{Names, Paging, Run};
use crate::analysis::MoveRow;
use crate::game::Seat;

const PAGES: Paging = Paging { per_page: 4, most: 12, what: "matchups", table: "moves" };

fn trace((series, rolls): (usize, &[MoveRow])) -> Trace {
    let of_a =
        |row: &MoveRow, chance: f64| if row.player == Seat::A { chance } else { 1.0 - chance };
    let start = (0.0, of_a(&rolls[0], rolls[0].win_chance));
    let after = rolls.iter().map(|row| (f64::from(row.number), of_a(row, row.win_chance_after)));
    Trace::line(Look::Line, series, &Vec::from_iter([start].into_iter().chain(after)))
}

pub fn chart(run: &Run) -> Chart {
    let moves = run.tables.moves.chunk_by(|one, other| one.matchup == other.matchup);
    let listed =
        moves.filter_map(|rows| Some((*run.matchups.get(rows[0].matchup.checked_sub(1)?)?, rows)));
    let listed = Vec::from_iter(listed);
    let matchups = Vec::from_iter(listed.iter().map(|it| it.0));
    let names = Names::of(&matchups);
    let pages = PAGES.pages(&listed, |listed| {
        let mut figure = run.frame("The chance to win through a game", &names, &matchups);
        for (matchup, rows) in listed {
            let games = rows.chunk_by(|one, other| one.game == other.game);
            let traces = Vec::from_iter(games.enumerate().map(trace));
            let rolls = traces.iter().flat_map(Trace::xs);
            let x = Axis::tight("Rolls of both players", Unit::Whole, rolls);
            let whose =
                if matchup.entry.is_self_play() { "seat A" } else { &matchup.entry.agent_a.label };
            let y = Axis::against(
                &format!("Chance that {whose} wins"),
                Unit::Percent,
                Some(0.5),
                [0.0, 1.0].into_iter(),
            );
            figure.legend =
                (0..traces.len()).map(|at| (Key::Line(at), format!("game {}", at + 1))).collect();
            figure.panels.push((names.name(matchup), Body::Plot(Plot { x, y, traces })));
        }
        figure
            .notes
            .push("Each chance is the judge's, and assumes the best play from then on.".to_owned());
        figure
    });
    Chart::new("win-chance", pages)
}
