//! Rolls typed with nothing between them: `2133012`, `HTTHH`.

use super::{Evidence, Offer, places_of};
use crate::error::{Error, Result};
use crate::log::cell::Cell;
use crate::log::column::{Column, Share};
use crate::log::layout::Layout;
use crate::log::split::Separator;

/// A cell with this many letters is no number.
const LONG: usize = 10;

pub fn offers(evidence: &Evidence) -> Vec<Offer> {
    let dice = evidence.dice;
    let figures = evidence.figures();
    let cells = || figures.iter().flat_map(|column| &column.cells);
    let letters =
        || cells().flat_map(|cell| cell.letters().take(1_000)).map(|text| dice.cell(text));
    let has_letters = |least: usize| {
        Share::of(cells().map(|cell| cell.letters().nth(least - 1).is_some())) >= Share::Most
            || cells().any(|cell| cell.letters().nth(2 * LONG).is_some())
    };
    let are_rolls = Share::of(letters().map(|letter| dice.roll(letter).is_some()));
    let are_marks = dice.values() > 2 && letters().all(Cell::is_mark);
    if !has_letters(3) || are_rolls < Share::NearlyAll || are_marks || !can_be_unbroken(evidence) {
        return Vec::new();
    }
    let doubt = (!has_letters(LONG)).then(|| "each digit could be a roll".to_owned());
    vec![Offer { layout: layout(evidence, &figures), doubt }]
}

/// Every value of the dice is one digit.
pub fn can_be_unbroken(evidence: &Evidence) -> bool {
    evidence.dice.chances.iter().all(|known| (0..=9).contains(&known.0))
}

pub fn layout(evidence: &Evidence, columns: &[&Column]) -> Layout {
    let is_open = evidence.stated.is_open
        || (evidence.table.separator == Separator::Labelled && evidence.stated.columns.is_empty());
    if evidence.is_bare
        && evidence.stated.columns.is_empty()
        && evidence.stated.by.flatten().is_none()
    {
        Layout::List { is_unbroken: true }
    } else {
        Layout::Rolls { columns: places_of(columns), is_open, is_unbroken: true }
    }
}

/// Refuses unbroken rolls that went through a spreadsheet as numbers, and lost their first zeros.
pub fn check_zeros(evidence: &Evidence, layout: &Layout) -> Result<()> {
    let (Layout::List { is_unbroken } | Layout::Rolls { is_unbroken, .. }) = layout else {
        return Ok(());
    };
    let Some(zero) = evidence.dice.index(0).filter(|_| *is_unbroken) else { return Ok(()) };
    let used = layout.columns();
    let columns = evidence.columns.iter().filter(|c| used.is_empty() || used.contains(&c.at));
    let cells: Vec<_> = columns.flat_map(|column| &column.cells).collect();
    let longest = cells.iter().map(|cell| cell.text.len()).max().unwrap_or(0);
    // In text, the sign is that no cell starts with 0 where some surely would.
    let is_stripped = (1.0 - evidence.dice.chances[zero].1).powf(cells.len() as f64) < 0.01
        && cells.iter().all(|cell| cell.whole().is_some_and(|n| n.to_string() == cell.text));
    let short = cells.iter().find(|c| c.text.len() < longest && (c.is_number || is_stripped));
    let Some(Cell { text, .. }) = short else { return Ok(()) };
    Err(Error::input(format!("`{text}` is short, and as a number it has lost any leading zeros"))
        .with_fix("format the cells as text and type them again, or put spaces between the rolls"))
}
