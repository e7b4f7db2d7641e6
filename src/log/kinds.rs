//! Logs with a column that says which dice each row is of.

use std::collections::HashSet;

use super::cell::Cell;
use super::column::{Column, Share};
use super::dice::CheckedDice;
use super::evidence::Evidence;
use super::flags::Filter;
use crate::error::{Error, Result};

const USUAL_SIDES: [i64; 8] = [2, 4, 6, 8, 10, 12, 20, 100];

/// The dice that a cell names: `d20`, or in a column of sides `20`.
pub fn named(cell: Cell) -> Option<CheckedDice> {
    let sides = cell.whole().filter(|sides| USUAL_SIDES.contains(sides));
    CheckedDice::usual(&sides.map_or(cell.text.into(), |sides| format!("d{sides}")))?.ok()
}

/// The dice that a title such as `Red d20` names.
pub fn in_title(title: &str) -> Option<CheckedDice> {
    title.split([' ', '(', ')', '_', '-']).find_map(|word| CheckedDice::usual(word)?.ok())
}

pub fn is_foreign(title: &str, dice: &CheckedDice) -> bool {
    in_title(title).is_some_and(|named| named.chances != dice.chances)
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
    let is_free = |column: &&Column| !evidence.stated.columns.contains(&column.at);
    let Some(column) = evidence.free().filter(is_free).find(|c| names_dice(c, evidence)) else {
        return Ok(Kinds::Unsaid);
    };
    let (mut kinds, mut seen) = (column.cells.clone(), HashSet::new());
    kinds.retain(|&cell| seen.insert(cell.text.to_lowercase()) && named(cell).is_some());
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
        let command = format!("urlab dice {dice} --log FILE --where {}", condition(&kinds[0]));
        let error = Error::input(format!("{doubt}, and none is `{}`", evidence.dice));
        return Err(error.with_fix(format!("test one kind at a time, as in `{command}`")));
    }
    Ok(Kinds::Several { conditions, doubt })
}
