//! Logs with a column that says which dice each row is of.

use super::cell::Cell;
use super::column::{Column, Share};
use super::dice::CheckedDice;
use super::evidence::Evidence;
use super::flags::Filter;
use crate::error::{Error, Result};

const USUAL_SIDES: [i64; 8] = [2, 4, 6, 8, 10, 12, 20, 100];

/// The dice that a cell names: `d20`, or in a column of sides `20`.
pub fn named(cell: Cell) -> Option<CheckedDice> {
    match cell.whole() {
        Some(sides) => {
            CheckedDice::usual(&format!("d{sides}")).filter(|_| USUAL_SIDES.contains(&sides))
        }
        None => CheckedDice::usual(cell.text),
    }?
    .ok()
}

fn names_dice(column: &Column, evidence: &Evidence) -> bool {
    let is_sides = column.name.has(&["sides", "die", "dice", "faces", "type", "size"]);
    let is_bound = |other: &Column| {
        let is_within = |row: &Vec<Cell>| {
            let number = |at: usize| row.get(at).and_then(|cell| cell.whole());
            number(other.at) <= number(column.at)
        };
        other.at != column.at && other.is_data && evidence.rows.iter().all(is_within)
    };
    let is_numbered = column.cells.iter().any(|cell| cell.text.eq_ignore_ascii_case("d1"));
    if column.is_data {
        let is_usual = |cell: Cell| cell.whole().is_some_and(|sides| USUAL_SIDES.contains(&sides));
        is_sides
            && column.cells.len() > 4
            && column.share(is_usual) == Share::All
            && evidence.columns.iter().any(is_bound)
    } else {
        !is_numbered && column.share(|cell| named(cell).is_some()) >= Share::Most
    }
}

/// What a log says about its dice, where the user has not chosen among them.
pub enum Kinds {
    Unsaid,
    /// The first rows are all of one kind.
    One(Filter),
    /// The conditions for `--where` that pick the dice being tested from among others.
    Several {
        conditions: Vec<String>,
        doubt: String,
    },
}

pub fn find(evidence: &Evidence) -> Result<Kinds> {
    let stated = &evidence.stated;
    let is_free = |column: &&Column| {
        stated.by != Some(Some(column.at))
            && !stated.columns.contains(&column.at)
            && stated.filters.iter().all(|filter| filter.column != column.at)
    };
    let Some(column) = evidence.columns.iter().filter(is_free).find(|c| names_dice(c, evidence))
    else {
        return Ok(Kinds::Unsaid);
    };
    let mut kinds: Vec<Cell> = Vec::new();
    for &cell in &column.cells {
        if !kinds.iter().any(|kind| kind.text.eq_ignore_ascii_case(cell.text))
            && named(cell).is_some()
        {
            kinds.push(cell);
        }
    }
    if let [only] = kinds[..] {
        return Ok(Kinds::One(Filter { column: column.at, values: vec![only.text.to_owned()] }));
    }
    let is_plain = |name: &&str| !name.is_empty() && name.chars().all(char::is_alphabetic);
    let name = Some(column.heading.text)
        .filter(is_plain)
        .map_or((column.at + 1).to_string(), String::from);
    let condition = |kind: &Cell| format!("{name}={}", kind.text);
    let is_tested =
        |kind: &&Cell| named(**kind).is_some_and(|dice| dice.chances == evidence.dice.chances);
    let conditions: Vec<_> = kinds.iter().filter(is_tested).map(condition).collect();
    let listed: Vec<_> = kinds.iter().take(10).map(|kind| kind.text).collect();
    let doubt =
        format!("{} names several dice: {}", evidence.labels(&[column.at]), listed.join(", "));
    if conditions.is_empty() {
        let dice = named(kinds[0]).map(|dice| dice.to_string()).unwrap_or_default();
        return Err(Error::input(format!("{doubt}, and none is `{}`", evidence.dice)).with_fix(
            format!(
                "test one kind at a time, as in `urlab dice {dice} --log FILE --where {}`",
                condition(&kinds[0])
            ),
        ));
    }
    Ok(Kinds::Several { conditions, doubt })
}
