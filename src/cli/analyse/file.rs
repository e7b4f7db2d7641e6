//! Many positions at once: a file in, and tables out.

use std::path::Path;

use super::values::{Act, Roll, Valued};
use crate::error::{Error, Result};
use crate::game::{Game, Seat};
use crate::monitor::Monitor;
use crate::table::file::Stream;
use crate::table::rows;
use crate::text;

const MAX_BYTES: u64 = 256 << 20;

/// Each position of a file with the number of its line. Blank lines and `#` comments are skipped.
pub fn read<G: Game>(game: &G, path: &Path, monitor: &Monitor) -> Result<Vec<(u64, G::State)>> {
    let mut positions = Vec::new();
    for (number, line) in (1..).zip(text::read(path, MAX_BYTES, monitor)?.lines()) {
        // A spreadsheet puts quotes round a cell that has commas.
        let text = line.split('#').next().unwrap_or("").trim().trim_matches('"');
        if text.is_empty() || positions.is_empty() && text.eq_ignore_ascii_case("position") {
            continue;
        }
        let state = game.read_position(text, Seat::A);
        let state = state.and_then(|state| game.check_reachable(&state).map(|()| state));
        let place = |error: Error| error.about(format_args!("{}, line {number}", path.display()));
        positions.push((number, state.map_err(place)?));
    }
    if positions.is_empty() {
        return Err(Error::input(format!("{} has no positions", path.display())).with_fix(
            format!("write one on each line, such as {}", game.notation(&game.start(Seat::A))),
        ));
    }
    Ok(positions)
}

rows! {
    struct PositionRow {
        line: u64,
        position: String,
        win_probability: f64,
        exact: bool,
    }

    struct MoveRow {
        line: u64,
        position: String,
        roll: u8,
        roll_probability: f64,
        action: String,
        converted_to: Option<u8>,
        bird: Option<String>,
        from: Option<u8>,
        to: Option<u8>,
        captures: bool,
        rosette: bool,
        bears_off: bool,
        win_probability: f64,
        loss: f64,
        best: bool,
    }
}

/// Adds a row for each choice with `roll`, given the row of a pass.
fn add_moves(rows: &mut Stream<MoveRow>, pass: &MoveRow, roll: &Roll) -> Result<()> {
    if roll.moves.is_empty() {
        return rows.push(pass.clone());
    }
    for choice in &roll.moves {
        let (win_probability, loss, best) = (choice.win_probability, choice.loss, choice.best);
        let row = MoveRow { win_probability, loss, best, ..pass.clone() };
        match choice.act {
            Act::Move { bird, from, to, captures, rosette, bears_off } => rows.push(MoveRow {
                action: if row.converted_to.is_some() { "converted-move" } else { "move" }.into(),
                bird: bird.map(String::from),
                from: Some(from),
                to: Some(to),
                captures,
                rosette,
                bears_off,
                ..row
            })?,
            Act::Convert { ref convert, .. } => {
                let row =
                    MoveRow { action: "convert".into(), converted_to: Some(convert.roll), ..row };
                rows.push(row.clone())?;
                add_moves(rows, &row, convert)?;
            }
        }
    }
    Ok(())
}

/// Writes the tables `positions` and `position_moves`.
pub fn write(
    folder: &Path,
    all: impl Iterator<Item = (u64, Valued)>,
    exact: bool,
    monitor: &Monitor,
) -> Result<()> {
    let mut positions = Stream::create(folder, "positions")?;
    let mut moves = Stream::create(folder, "position_moves")?;
    for (line, Valued { position, win_probability, rolls }) in all {
        monitor.check()?;
        for roll in &rolls {
            let pass = MoveRow {
                line,
                position: position.clone(),
                roll: roll.roll,
                roll_probability: roll.probability,
                action: "pass".into(),
                converted_to: None,
                bird: None,
                from: None,
                to: None,
                captures: false,
                rosette: false,
                bears_off: false,
                win_probability: roll.win_probability,
                loss: 0.0,
                best: true,
            };
            add_moves(&mut moves, &pass, roll)?;
        }
        positions.push(PositionRow { line, position, win_probability, exact })?;
    }
    positions.finish()?;
    moves.finish()
}
