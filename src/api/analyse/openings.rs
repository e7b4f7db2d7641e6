//! The best move for each way in which the first rolls can fall, when both players play best.

use super::text::Basis;
use super::values::{Act, Judge};
use crate::error::{Error, Result};
use crate::game::{Game, Node, Seat};
use crate::report::words::layout::Grid;
use crate::table::rows;

const MOST_LINES: f64 = 100_000.0;
/// In the terminal.
const MOST_SHOWN: usize = 160;

rows! {
    struct OpeningRow {
        number: u32,
        rolls: String,
        probability: f64,
        player: String,
        position: String,
        roll: u8,
        action: String,
        from: Option<u8>,
        to: Option<u8>,
        win_probability: f64,
        second_best: Option<String>,
        second_best_loss: Option<f64>,
    }
}

/// Refuses more `rolls` than a table can hold.
pub fn check(game: &impl Game, rolls: u32) -> Result<()> {
    let faces = game.dice()[0].outcomes().len() as f64;
    let most = (1..=20).take_while(|&rolls| faces.powi(rolls) <= MOST_LINES).count() as u32;
    if rolls > most {
        return Err(Error::input(format!(
            "--openings: {rolls} rolls can fall in too many ways to list"
        ))
        .with_fix(format!("give at most {most}")));
    }
    Ok(())
}

/// A row for each of the first `rolls` from `start`, by their number and then by their values.
pub fn table<G: Game>(judge: &Judge<G>, start: &G::State, rolls: u32) -> Vec<OpeningRow> {
    let (&Judge(game, evaluator), mut rows) = (judge, Vec::new());
    let mut lines = vec![(String::new(), 1.0, *start)];
    for number in 1..=rolls {
        let mut next = Vec::new();
        for (line, chance, before) in
            lines.into_iter().filter(|it| game.node(&it.2) == Node::Chance(0))
        {
            for (outcome, valued) in
                game.dice()[0].outcomes().iter().zip(judge.value(&before, None).rolls)
            {
                let (line, chance) = (format!("{line} {}", outcome.value), chance * outcome.chance);
                let [best, second] = [0, 1].map(|at| valued.moves.get(at));
                let (from, to) = match best.map(|best| &best.act) {
                    Some(&Act::Move { from, to, .. }) => (Some(from), Some(to)),
                    _ => (None, None),
                };
                rows.push(OpeningRow {
                    number,
                    rolls: line.trim().to_owned(),
                    probability: chance,
                    player: if game.mover(&before) == Seat::A { "first" } else { "second" }.into(),
                    position: game.notation(&before),
                    roll: outcome.value,
                    action: best.map_or("no move".into(), |best| match &best.act {
                        Act::Convert { convert, .. } if !convert.moves.is_empty() => {
                            format!("{}; if yes, {}", best.act.name(), convert.moves[0].act.name())
                        }
                        act => act.name(),
                    }),
                    from,
                    to,
                    win_probability: valued.win_probability,
                    second_best: second.map(|second| second.act.name()),
                    second_best_loss: second.map(|second| second.loss),
                });
                let mut open = vec![(line, chance, game.after_throw(&before, outcome.value))];
                while let Some((line, chance, state)) = open.pop() {
                    match game.node(&state) {
                        Node::Decision => {
                            open.push((
                                line,
                                chance,
                                game.after_action(&state, evaluator.best_action(game, &state).1),
                            ));
                        }
                        Node::Chance(die @ 1..) => {
                            open.extend(game.dice()[die].outcomes().iter().map(|it| {
                                let answer = if it.value == 0 { "no" } else { "yes" };
                                (
                                    format!("{line}-{answer}"),
                                    chance * it.chance,
                                    game.after_throw(&state, it.value),
                                )
                            }))
                        }
                        _ => next.push((line, chance, state)),
                    }
                }
            }
        }
        lines = next;
    }
    rows
}

pub fn text(rows: &[OpeningRow], rules: &str, basis: Basis) -> String {
    let grid = Grid::new(rows, MOST_SHOWN)
        .text("rolls", |row| row.rolls.clone())
        .text("player", |row| row.player.clone())
        .text("best move", |row| row.action.clone())
        .number(basis.subject(), |row| basis.figure(row.win_probability))
        .text("second best", |row| row.second_best.clone().unwrap_or_default())
        .number("gives away", |row| {
            row.second_best_loss.map(|loss| basis.loss(loss)).unwrap_or_default()
        });
    format!(
        "{rules}: the best move after each run of rolls, and the player's {} after it,\n{basis}.\n\n{}",
        basis.subject(),
        grid.finish("openings")
    )
}
