//! A review's chart and boards, drawn in text.

use crate::game::{Objective, diagram};
use crate::options::value::join_with;
use crate::review::{Mistake, Reviewed};
use crate::rules::square::Square;
use crate::sim::transcript::BIRD_MARKS;

const HEIGHT: usize = 8;
const MOST_COLUMNS: usize = 90;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The first player's chance, or lead, as columns. Under them, each of `marked` has its number.
pub fn chart(game: &Reviewed, marked: &[&Mistake]) -> String {
    let chances = game.chances();
    let rolls = chances.len() - 1;
    let per_column = rolls.div_ceil(MOST_COLUMNS).max(1);
    let columns = rolls.div_ceil(per_column) + 1;
    let reach = chances.iter().fold(1.0, |most, lead| lead.abs().max(most)).ceil();
    let ([least, most], [bottom, middle, top]) = match game.objective {
        Objective::Race => ([0.0, 1.0], ["0%", "50%", "100%"].map(String::from)),
        Objective::Counters => ([-reach, reach], [-reach, 0.0, reach].map(|lead| lead.to_string())),
    };
    let (mut lines, width) = (Vec::new(), bottom.len().max(4));
    for row in (0..HEIGHT).rev() {
        let cell = |column: usize| {
            let share = (chances[rolls.min(column * per_column)] - least) / (most - least);
            let eighths = share * (8 * HEIGHT) as f64;
            EIGHTHS[(eighths.round() as usize).saturating_sub(8 * row).min(8)]
        };
        // The top of a row is at its label's height.
        let label =
            [(HEIGHT - 1, &top), (HEIGHT / 2 - 1, &middle)].into_iter().find(|l| l.0 == row);
        let cells: String = (0..columns).map(cell).collect();
        lines.push(format!("{:>width$} |{cells}", label.map_or("", |label| label.1)));
    }
    let mut axis = vec!['-'; columns];
    for (index, mistake) in marked.iter().enumerate().rev() {
        let number = char::from_digit(index as u32 + 1, 10).unwrap_or('+');
        axis[mistake.roll.div_ceil(per_column)] = number;
    }
    lines.push(format!("{bottom:>width$} +{}", String::from_iter(axis)));
    let ticks = (0..columns).step_by(10).filter(|column| column * per_column <= rolls);
    lines.push(format!(
        "{:>width$}  {}",
        "roll",
        String::from_iter(ticks.map(|c| format!("{:<10}", c * per_column)))
    ));
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
}

/// A letter for each seat: the players' initials if those tell them apart.
pub fn letters(game: &Reviewed) -> [char; 2] {
    let initial = |name: &str| name.chars().next().filter(char::is_ascii_alphabetic);
    match game
        .players
        .each_ref()
        .map(|player| initial(&player.name).map(|c| c.to_ascii_uppercase()))
    {
        [Some(first), Some(second)] if first != second => [first, second],
        _ => ['A', 'B'],
    }
}

/// The board as the player who erred saw it. `>` leads from the better move's piece to its end.
pub fn board(game: &Reviewed, mistake: &Mistake) -> String {
    let (route, letters) = (game.rules.route(), letters(game));
    let is_on = |step: u8, square| route.on_board().contains(step) && route.square(step) == square;
    let marks = |side: usize, square| -> String {
        let letter = letters[mistake.player as usize ^ side];
        let there = mistake.pieces[side].iter().enumerate().filter(|piece| is_on(*piece.1, square));
        let bird = |piece: usize| game.rules.birds().get(piece).map_or("", |_| BIRD_MARKS[piece]);
        there.map(|(piece, _)| format!("{letter}{}", bird(piece))).collect()
    };
    let label = |square: Square| {
        let arrow =
            |step: Option<u8>| if step.is_some_and(|step| is_on(step, square)) { ">" } else { "" };
        let (from, to) = mistake.best.moved.map(|moved| (moved.from, moved.to)).unzip();
        let mut content = marks(0, square) + &marks(1, square.mirrored());
        if content.is_empty() {
            content = join_with(",", route.steps_on(square).iter());
        }
        format!("{}{content}{}", arrow(to), arrow(from))
    };
    // Only the three rows are kept, since the numbers of the columns would be taken for steps.
    diagram::board(route, 3, label).split_inclusive('\n').take(3).collect()
}
