//! A column for each die of a throw: `d1,d2,d3,d4`, or `Red,Blue` for `2d6`.

use super::{Evidence, Offer, are_surely_marks, places_of};
use crate::log::cell::Cell;
use crate::log::column::{Column, Share};
use crate::log::layout::Layout;
use crate::log::name::Role;

pub fn offers(evidence: &Evidence) -> Vec<Offer> {
    let (dice, columns) = (evidence.dice, columns(evidence));
    let is_own = |column: &&Column| columns.iter().any(|own| own.at == column.at);
    let mut others = evidence.figures();
    others.retain(|column| !is_own(column));
    let is_sum = |other: &&Column| evidence.adds_up(&columns, other);
    // A column called `roll` is what the player went by.
    let has_rolls = others.iter().any(|other| other.is(Role::Roll) && !other.counts_up());
    let are_named = columns.iter().all(|column| column.is(Role::Die));
    let are_marks = dice.values() > 2 && columns.iter().all(|column| column.holds_marks());
    let is_packed = columns.len() == 1 && holds_packed(evidence, columns[0]);
    let fits = columns.len() == dice.count && dice.count > 1;
    // Dice that do not fit are offered too, so that the mismatch is what gets reported.
    let is_mismatch = are_marks
        && columns.len() > 1
        && others.is_empty()
        && (are_named
            || (evidence.has_header() && dice.has_marks() && are_surely_marks(&columns, dice)));
    if has_rolls || evidence.table.is_numbered || !(fits || is_packed || is_mismatch) {
        return Vec::new();
    }
    // Among many columns of rolls, a few may hold only 0 and 1 by chance.
    let stand_out = are_marks && others.iter().filter(|other| other.holds_rolls()).count() < 2;
    let is_explained =
        others.iter().all(is_sum) || (evidence.has_header() && (are_named || stand_out));
    let is_plain = are_named
        || is_packed
        || (are_marks && (evidence.has_header() || are_surely_marks(&columns, dice)))
        || (!others.is_empty() && others.iter().all(is_sum))
        || columns.iter().any(|column| column.rolls < Share::All && !column.is_sorted());
    let doubt = (!is_explained || !is_plain)
        .then(|| format!("{} could be one die each", evidence.labels(&places_of(&columns))));
    vec![Offer { layout: Layout::Dice(places_of(&columns)), doubt }]
}

/// The columns that could each be one die.
pub fn columns<'e>(evidence: &'e Evidence) -> Vec<&'e Column<'e>> {
    let mut columns: Vec<_> = evidence.free().filter(|column| column.is(Role::Die)).collect();
    if columns.len() < 2 {
        let figures = places_of(&evidence.figures());
        let is_symbols = |column: &Column| column.share(|cell| cell.is_symbol()) >= Share::Most;
        let are_figures = figures.iter().any(|&at| holds_faces(evidence, &evidence.columns[at]));
        let is_candidate = |column: &&Column| {
            figures.binary_search(&column.at).is_ok() || (!are_figures && is_symbols(column))
        };
        columns = evidence.free().filter(is_candidate).collect();
    }
    if let [packed] = columns[..]
        && holds_packed(evidence, packed)
    {
        return columns;
    }
    columns.retain(|column| holds_faces(evidence, column) || column.holds_marks());
    if let Some((total, parts)) = columns.split_last()
        && parts.len() == evidence.dice.count
        && evidence.adds_up(parts, total)
    {
        columns.pop();
    }
    columns
}

pub fn holds_faces(evidence: &Evidence, column: &Column) -> bool {
    let dice = evidence.dice;
    dice.count > 1 && column.share(|cell| dice.face(cell).is_some()) >= Share::NearlyAll
}

/// Each cell has a letter for each die: `HTTH` or `1001`.
fn holds_packed(evidence: &Evidence, column: &Column) -> bool {
    let dice = evidence.dice;
    let is_throw = |cell: Cell| {
        cell.letters().take(dice.count + 1).count() == dice.count
            && cell.letters().all(|letter| dice.cell(letter).is_mark())
    };
    dice.has_marks() && dice.count > 1 && column.share(is_throw) >= Share::NearlyAll
}
