//! A reviewed game: the chance to win through it, and its worst moves on the board.

use super::Chart;
use super::boards::{place, tiles};
use super::kit::axis::{Axis, Unit};
use super::kit::board::{Board, Place, Tile};
use super::kit::colour::{self, Colour};
use super::kit::figure::{Body, Figure, Key};
use super::kit::plot::{Look, Plot, Trace};
use crate::game::{Move, Objective, Seat};
use crate::options::value::join_with;
use crate::report::words::review as words;
use crate::review::{Choice, Judge, Mistake, Reviewed};
use crate::rules::square::Square;

/// The games that get charts, and a section of the page. The tables have them all.
pub const MOST_GAMES: usize = 30;

const EMPTY: Colour = Colour(255, 250, 238);
/// The series of each seat's pieces and mistakes. The first is left to lines and arrows.
const SERIES: [usize; 2] = [1, 2];
/// The pieces of a race game differ in shape too, so that grey print is readable.
const SHAPES: [&str; 2] = ["■", "▲"];
const WITHOUT_LUCK: usize = 6;

pub fn plan(games: &[Reviewed]) -> Vec<Chart> {
    let mut charts = Vec::new();
    for game in games.iter().take(MOST_GAMES) {
        let prefix = if games.len() > 1 { format!("game-{}-", game.number) } else { String::new() };
        let name = if game.objective.is_race() { "win-chance" } else { "lead" };
        charts.push(Chart::new(&format!("{prefix}{name}"), vec![win_chance(game)]));
        let boards = (1..).zip(words::worst(game)).filter(|_| games.len() == 1);
        charts.extend(boards.map(|(number, worst)| {
            Chart::new(&format!("mistake-{number}"), vec![mistake(game, worst)])
        }));
    }
    charts
}

pub fn win_chance(game: &Reviewed) -> Figure {
    let (first, chances) = (&game.players[0], game.chances());
    let words::Terms { noun, worth, .. } = words::Terms::of(game);
    // A resignation stands on the last roll.
    let rolls = (0..).map(|roll: usize| roll.min(game.rolls.len()) as f64);
    let numbered = |values: &[f64]| Vec::from_iter(rolls.clone().zip(values.iter().copied()));
    let mut by_play = vec![first.start_chance];
    for roll in &game.rolls {
        let gain = if roll.player == first.name { -roll.loss } else { roll.loss };
        by_play.push(by_play[by_play.len() - 1] + gain);
    }
    if let [.., before, after] = chances[game.rolls.len()..] {
        by_play.push(by_play[by_play.len() - 1] + after - before);
    }
    let mut traces = vec![
        Trace::line(Look::Line, WITHOUT_LUCK, &numbered(&by_play)),
        Trace::line(Look::Line, 0, &numbered(&chances)),
    ];
    let mut legend = vec![
        (Key::Line(0), worth.to_owned()),
        (Key::Line(WITHOUT_LUCK), "from the moves alone, without luck".to_owned()),
    ];
    let worst = words::worst(game);
    for (seat, series) in Seat::BOTH.into_iter().zip(SERIES) {
        let own = worst.iter().filter(|mistake| mistake.player == seat);
        // A curve of one point is a lone mark, which stays on its roll.
        let mark = |mistake: &&Mistake| {
            Trace::line(Look::Curve, series, &[(mistake.roll as f64, chances[mistake.roll])])
        };
        if own.clone().next().is_some() {
            legend.push((Key::Marker(series), format!("worst moves of {}", game.name(seat))));
        }
        traces.extend(own.map(mark));
    }
    let x = Axis::tight("Roll", Unit::Whole, [0.0, game.rolls.len() as f64].into_iter());
    let (reach, name) = (by_play.iter().chain(&chances).copied(), &first.name);
    let (y, caution) = match game.objective {
        Objective::Race => (
            Axis::against(
                &format!("Chance that {name} wins"),
                Unit::Percent,
                None,
                reach.chain([0.0, 1.0]),
            ),
            " It is a sum, not a chance, so it can pass 0% or 100%.",
        ),
        Objective::Counters => (
            Axis::against(
                &format!("Expected lead of {name} (counters)"),
                Unit::Number,
                Some(0.0),
                reach,
            ),
            "",
        ),
    };
    let judge = match &game.judge {
        Judge::Table => "Exact values from the solved game".to_owned(),
        Judge::Net { agent } => format!("Estimates by the net of {agent}"),
    };
    Figure {
        title: format!("{}: the {worth} through the game", words::heading(game)),
        subtitle: format!("{judge}, under the rules {}.", first.rules),
        legend,
        panels: vec![(String::new(), Body::Plot(Plot { x, y, traces }))],
        notes: vec![format!(
            "Each {noun} assumes the best play from then on. The line without luck is the starting \
             {noun}, less the player's own losses, plus the opponent's.{caution}"
        )],
        ..Figure::default()
    }
}

/// The move that was played beside the better one.
pub fn mistake(game: &Reviewed, mistake: &Mistake) -> Figure {
    let seats = [mistake.player, mistake.player.other()];
    let key = |(seat, text): (Seat, String)| {
        let shape = if game.rules.birds().is_empty() { SHAPES[seat as usize] } else { "" };
        (Key::Bar(SERIES[seat as usize]), format!("{shape} {text}").trim_start().to_owned())
    };
    let boards =
        [&mistake.played, &mistake.best].map(|choice| Body::Board(board(game, mistake, choice)));
    Figure {
        title: words::mistake(game, mistake),
        subtitle: format!(
            "Position {}. The steps, the bottom row and the {} are the mover's.",
            mistake.position,
            words::Terms::of(game).worth
        ),
        legend: seats.into_iter().zip(words::beside_board(game, mistake)).map(key).collect(),
        panels: words::better_move(game, mistake).into_iter().zip(boards).collect(),
        ..Figure::default()
    }
}

fn board(game: &Reviewed, mistake: &Mistake, choice: &Choice) -> Board {
    let (route, birds) = (game.rules.route(), game.rules.birds());
    let standing = |side: usize, at: Place| -> Vec<usize> {
        let seen = |square: Square| if side == 0 { square } else { square.mirrored() };
        let is_there =
            |step: u8| route.on_board().contains(step) && place(seen(route.square(step))) == at;
        (0..mistake.pieces[side].len())
            .filter(|&piece| is_there(mistake.pieces[side][piece]))
            .collect()
    };
    let with_pieces = |(tile, steps): (Tile, Vec<u8>)| {
        let tile = Tile { fill: EMPTY, label: join_with(",", steps), ..tile };
        let sides = [0, 1].map(|side| (side, standing(side, tile.place)));
        let Some((side, pieces)) = sides.into_iter().find(|side| !side.1.is_empty()) else {
            return tile;
        };
        let seat = mistake.player as usize ^ side;
        let figure = match birds {
            [] if pieces.len() == 1 => SHAPES[seat].to_owned(),
            [] => format!("×{}", pieces.len()),
            _ => join_with("", pieces.iter().map(|&bird| &birds[bird].name[..2])),
        };
        Tile { fill: colour::pale(SERIES[seat]), figure: Some(figure), ..tile }
    };
    let tiles: Vec<_> = tiles(route).map(with_pieces).collect();
    let route = choice.moved.map_or(Vec::new(), |moved| arrow(game, &tiles, moved));
    Board { tiles, route }
}

/// The squares that a move passes. It enters from a gap beside the board, and leaves into one.
fn arrow(game: &Reviewed, tiles: &[Tile], moved: Move) -> Vec<Place> {
    let route = game.rules.route();
    let columns = tiles.iter().map(|tile| tile.place.0 + 1).max().unwrap_or(0);
    let gap_beside = |step: u8| {
        let (x, y) = place(route.square(step));
        let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let is_gap =
            |at: &Place| at.0 < columns && at.1 < 3 && tiles.iter().all(|tile| tile.place != *at);
        beside.into_iter().find(is_gap)
    };
    let steps =
        (moved.from.max(1)..=moved.to.min(route.steps())).map(|step| place(route.square(step)));
    let entry = gap_beside(1).filter(|_| moved.from == 0);
    entry
        .into_iter()
        .chain(steps)
        .chain(gap_beside(route.steps()).filter(|_| moved.bears_off))
        .collect()
}
