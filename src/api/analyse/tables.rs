//! Valued positions as the tables `positions` and `position_moves`.

use super::values::{Act, Roll, Valued};
use crate::error::Result;
use crate::table::{Batches, rows};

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
fn add_moves(rows: &mut Batches<MoveRow>, pass: &MoveRow, roll: &Roll) -> Result<()> {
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

/// Adds the rows of the position on `line`.
pub fn add_position(rows: &mut Batches<MoveRow>, line: u64, valued: &Valued) -> Result<()> {
    valued.rolls.iter().try_for_each(|roll| {
        let pass = MoveRow {
            line,
            position: valued.position.clone(),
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
        add_moves(rows, &pass, roll)
    })
}
