//! An analysis in the terminal.

use super::values::{Act, Choice, Roll, Valued};
use crate::game::{Game, Seat, diagram};
use crate::sim::transcript::BIRD_MARKS;
use crate::solve::TOLERANCE;

/// The least width of the column of moves.
const MOVE_WIDTH: usize = 27;

/// The roll and its chance, the move, the mover's chance, and the verdict.
type Line = (String, String, f64, String);

fn add_choices(lines: &mut Vec<Line>, lead: &str, choices: &[Choice]) {
    for choice in choices {
        let verdict = match (choices.len(), choice.best) {
            (1, _) => "forced".to_owned(),
            (_, true) => "best".to_owned(),
            _ => format!("gives away {:.4} points", 100.0 * choice.loss),
        };
        let indent = if lead.is_empty() { "" } else { "  " };
        let (name, verdict) =
            (format!("{lead}{}", choice.act.name()), format!("{indent}{verdict}"));
        lines.push((String::new(), name, choice.win_probability, verdict));
        if let Act::Convert { convert, lost_win_probability } = &choice.act {
            add_choices(lines, "  yes: ", &convert.moves);
            lines.push((
                String::new(),
                "  no: no move".into(),
                *lost_win_probability,
                String::new(),
            ));
        }
    }
}

fn lines(roll: &Roll) -> Vec<Line> {
    let mut lines = Vec::new();
    add_choices(&mut lines, "", &roll.moves);
    if lines.is_empty() {
        lines.push((String::new(), "no move".into(), roll.win_probability, String::new()));
    }
    lines[0].0 = format!("{:>4}  {:>6.2}%", roll.roll, 100.0 * roll.probability);
    lines
}

fn moves(valued: &Valued) -> String {
    let lines: Vec<_> = valued.rolls.iter().flat_map(lines).collect();
    let width = lines.iter().map(|line| line.1.len()).fold(MOVE_WIDTH, usize::max);
    let line = |(lead, name, chance, verdict): &Line| {
        let line = format!("{lead:<13}  {name:<width$} {:>8.4}%  {verdict}", 100.0 * chance);
        line.trim_end().to_owned() + "\n"
    };
    let heading = format!("roll   chance  {:<width$} {:>9}\n", "move", "A wins");
    heading + &lines.iter().map(line).collect::<String>()
}

/// Where the chances come from, to follow "wins 50% of games".
pub fn basis(is_exact: bool) -> String {
    match is_exact {
        true => format!("with perfect play (exact to ±{:.4}%)", 100.0 * TOLERANCE),
        false => "as estimated by the net of `learned`, which is not exact".to_owned(),
    }
}

pub fn describe<G: Game>(game: &G, state: &G::State, valued: &Valued, is_exact: bool) -> String {
    let birds = game.birds();
    let mark = |seat, piece: usize| match birds.get(piece) {
        Some(_) => format!("{seat:?}{}", BIRD_MARKS[piece]),
        None => format!("{seat:?}{}", game.pieces(state, seat)[piece]),
    };
    let side = |seat, role: &str| {
        let on = |step| game.pieces(state, seat).iter().filter(|&&at| at == step).count();
        format!("  {seat:?} {role}: {} in hand, {} borne off\n", on(0), on(game.off_step()))
    };
    format!(
        "{}, position {}\n\n{}\n{}{}  Each {}; * is a rosette.\n\n\
         Before the roll, A wins {:.4}% of games {}.\n\n{}",
        game.rules(),
        valued.position,
        diagram::pieces_on_board(game, state, mark),
        side(Seat::A, "is to roll"),
        side(Seat::B, "waits"),
        if birds.is_empty() {
            "piece shows its step"
        } else {
            "bird shows two letters of its name"
        },
        100.0 * valued.win_probability,
        basis(is_exact),
        moves(valued)
    )
}
