//! An analysis in the terminal.

use std::fmt;

use super::values::{Act, Choice, Roll, Valued};
use crate::evaluate::Evaluator;
use crate::game::{Game, Objective, Seat, diagram};
use crate::learn::Recipe;
use crate::sim::transcript::BIRD_MARKS;

/// The least width of the column of moves.
const MOVE_WIDTH: usize = 27;
/// The step of a written value, by objective.
const LAST_DIGIT: [f64; 2] = [1e-6, 1e-4];

/// The roll and its chance, the move, the mover's chance, and the verdict.
type Line = (String, String, f64, String);

/// What the values are, and where they come from.
#[derive(Clone, Copy)]
pub struct Basis {
    pub objective: Objective,
    /// `None` for a net.
    pub tolerance: Option<f64>,
}

impl Basis {
    pub fn of<G: Game>(game: &G, evaluator: &dyn Evaluator<G>) -> Self {
        let objective = evaluator.objective();
        Self { objective, tolerance: evaluator.is_exact().then(|| objective.tolerance(game)) }
    }

    pub fn subject(self) -> &'static str {
        if self.objective.is_race() { "chance to win" } else { "mean lead in counters" }
    }

    pub fn figure(self, value: f64) -> String {
        if self.objective.is_race() {
            format!("{:.4}%", 100.0 * value)
        } else {
            format!("{value:.4}")
        }
    }

    pub fn loss(self, loss: f64) -> String {
        self.figure(loss).replace('%', "")
            + if self.objective.is_race() { " points" } else { " counters" }
    }
}

/// The words that follow a value.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tolerance {
            Some(error) => write!(
                f,
                "with perfect play (exact to ±{})",
                self.figure(error.max(LAST_DIGIT[self.objective as usize]))
            ),
            None => write!(
                f,
                "as estimated by the net of `{}`, which is not exact",
                Recipe::usual(self.objective).agent()
            ),
        }
    }
}

fn add_choices(lines: &mut Vec<Line>, lead: &str, choices: &[Choice], basis: Basis) {
    for choice in choices {
        let verdict = match (choices.len(), choice.best) {
            (1, _) => "forced".to_owned(),
            (_, true) => "best".to_owned(),
            _ => format!("gives away {}", basis.loss(choice.loss)),
        };
        let indent = if lead.is_empty() { "" } else { "  " };
        let (name, verdict) =
            (format!("{lead}{}", choice.act.name()), format!("{indent}{verdict}"));
        lines.push((String::new(), name, choice.win_probability, verdict));
        if let Act::Convert { convert, lost_win_probability } = &choice.act {
            add_choices(lines, "  yes: ", &convert.moves, basis);
            lines.push((
                String::new(),
                "  no: no move".into(),
                *lost_win_probability,
                String::new(),
            ));
        }
    }
}

fn lines(roll: &Roll, basis: Basis) -> Vec<Line> {
    let mut lines = Vec::new();
    add_choices(&mut lines, "", &roll.moves, basis);
    if lines.is_empty() {
        lines.push((String::new(), "no move".into(), roll.win_probability, String::new()));
    }
    lines[0].0 = format!("{:>4}  {:>6.2}%", roll.roll, 100.0 * roll.probability);
    lines
}

fn moves(valued: &Valued, basis: Basis) -> String {
    let lines: Vec<_> = valued.rolls.iter().flat_map(|roll| lines(roll, basis)).collect();
    let width = lines.iter().map(|line| line.1.len()).fold(MOVE_WIDTH, usize::max);
    let line = |(lead, name, chance, verdict): &Line| {
        let line = format!("{lead:<13}  {name:<width$} {:>9}  {verdict}", basis.figure(*chance));
        line.trim_end().to_owned() + "\n"
    };
    let value = if basis.objective.is_race() { "A wins" } else { "A's lead" };
    let heading = format!("roll   chance  {:<width$} {value:>9}\n", "move");
    heading + &lines.iter().map(line).collect::<String>()
}

pub fn describe<G: Game>(game: &G, state: &G::State, valued: &Valued, basis: Basis) -> String {
    let birds = game.birds();
    let mark = |seat, piece: usize| match birds.get(piece) {
        Some(_) => format!("{seat:?}{}", BIRD_MARKS[piece]),
        None => format!("{seat:?}{}", game.pieces(state, seat)[piece]),
    };
    let side = |seat, role: &str| {
        let on = |step| game.pieces(state, seat).iter().filter(|&&at| at == step).count();
        format!("  {seat:?} {role}: {} in hand, {} borne off\n", on(0), on(game.off_step()))
    };
    let value = basis.figure(valued.win_probability);
    let value = match basis.objective {
        Objective::Race => format!("Before the roll, A wins {value} of games "),
        Objective::Counters => format!(
            "With the purses of a new game, and before the roll, A's mean lead at the end is {value} counters\n"
        ),
    };
    format!(
        "{}, position {}\n\n{}\n{}{}  Each {}; * is a rosette.\n\n\
         {value}{basis}.\n\n{}",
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
        moves(valued, basis)
    )
}
