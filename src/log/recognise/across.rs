//! The dice's values run along the header, with a row of counts below for each player.

use std::ops::RangeInclusive;

use super::{Evidence, Offer};
use crate::log::cell::{Cell, is_digits};
use crate::log::column::{Column, Share};
use crate::log::flags::Shape;
use crate::log::layout::Layout;
use crate::log::name::{Name, Role};

pub const BARE_COUNTS: &str =
    "the numbers could be a tally that lacks its values; if so, add those";

pub fn offers(evidence: &Evidence) -> Vec<Offer> {
    let is_asked = evidence.stated.shape.is_some() || !evidence.stated.counts.is_empty();
    let columns = headed_by_values(evidence);
    if columns.len() < 2 {
        return without_header(evidence, is_asked).into_iter().collect();
    }
    let cells = || columns.iter().flat_map(|column| &column.cells);
    let rolls = Share::of(cells().map(|&cell| evidence.dice.roll(cell).is_some()));
    // A printed form may list a value that these dice lack, and never saw.
    let is_possible = |column: &&Column| {
        evidence.places(column.heading).is_some_and(|places| !places.is_empty())
            || column.cells.iter().all(|cell| cell.whole() == Some(0))
    };
    let are_rolls =
        evidence.rows_are_labelled(Name::is_plainly_rolls) || !columns.iter().all(is_possible);
    if are_rolls && rolls >= Share::Most && !is_asked {
        return Vec::new();
    }
    let is_said = is_asked
        || evidence.rows_are_labelled(Name::suggests_counts)
        || columns.iter().any(|column| column.heading.whole().is_none());
    let has_all = evidence.covers_all_values(columns.iter().map(|column| &column.heading));
    let is_plain = is_said || rolls < if has_all { Share::NearlyAll } else { Share::Most };
    let doubt =
        (!is_plain).then(|| "the header could number the throws, or list the dice's values".into());
    let is_stray =
        |other: &&Column| !columns.iter().any(|own| own.at == other.at) && !other.is(Role::Sum);
    let stray = evidence.figures().into_iter().find(is_stray).filter(|_| !has_all && !is_asked);
    let label = stray.map(|stray| evidence.labels(&[stray.at]));
    let lack = |label| format!("the header lacks one of the values, and {label} could count it");
    let doubt = doubt.or(label.map(lack));
    let class = |column: &&Column| Some((column.at, evidence.dice.class(column.heading)?));
    vec![Offer { layout: Layout::Across(columns.iter().filter_map(class).collect()), doubt }]
}

/// The columns, among any that `--count` names, whose heading is a value.
pub fn headed_by_values<'e>(evidence: &'e Evidence) -> Vec<&'e Column<'e>> {
    let counts = &evidence.stated.counts;
    let is_wanted = |column: &&Column| counts.is_empty() || counts.contains(&column.at);
    let is_value = |column: &&Column| {
        evidence.dice.class(column.heading).is_some()
            && (column.is_data || column.cells.is_empty() || column.heading.is_numeric())
    };
    evidence.free().filter(is_wanted).filter(is_value).collect()
}

/// Rows with one number for each value, in order. Nothing in the file says so.
fn without_header(evidence: &Evidence, is_asked: bool) -> Option<Offer> {
    let is_named = evidence.stated.shape == Some(Shape::Across);
    let columns = match &evidence.stated.counts[..] {
        [] => evidence.figures(),
        counts => counts.iter().map(|&at| &evidence.columns[at]).collect(),
    };
    let is_full = |c: &&Column| c.holds_counts() && c.cells.len() == evidence.rows.len();
    let is_open = !evidence.has_header() && !is_asked && columns.iter().all(is_full);
    let is_labelled = evidence.rows_are_labelled(Name::suggests_counts);
    let rows = (0..evidence.rows.len()).map(|row| columns.iter().map(move |c| c.cells[row]));
    let values = evidence.dice.chances.iter().map(|known| known.0.into()..=known.0.into());
    // As in `Number of 0s, Number of 1s`.
    let numbers = columns.iter().map(|column| column.name.number().map(|number| number as i64));
    let is_headed =
        numbers.eq(values.clone().map(|value: RangeInclusive<i64>| Some(*value.start())));
    let is_likely = || is_headed || is_open && (is_labelled || fit_as_counts(evidence, rows));
    let layout = Layout::Across(columns.iter().map(|column| column.at).zip(values).collect());
    let doubt = (!is_named).then(|| BARE_COUNTS.into());
    (columns.len() == evidence.dice.values() && (is_named || is_likely()))
        .then_some(Offer { layout, doubt })
}

/// Whether fair dice would give these rows or columns as counts nearly as readily as they would as rolls.
pub fn fit_as_counts<'c>(
    evidence: &Evidence,
    lines: impl Iterator<Item = impl Iterator<Item = Cell<'c>>> + Clone,
) -> bool {
    let (dice, mut totals, mut log_odds) = (evidence.dice, Vec::new(), 3.0);
    for line in lines.clone() {
        let mut total = 0.0;
        for (cell, known) in line.zip(&dice.chances) {
            let count = cell.count().unwrap_or(0) as f64;
            let as_roll = dice.roll(cell).map_or(0.01, |at| dice.chances[at].1);
            log_odds += count * known.1.ln() - libm::lgamma(count + 1.0) - as_roll.ln();
            total += count;
        }
        // Players tend to throw equally often.
        let surprise = if totals.contains(&total) { 0.0 } else { total.ln_1p() };
        log_odds += libm::lgamma(total + 1.0) - surprise;
        totals.push(total);
    }
    let cells = || lines.clone().flatten();
    let could_be = dice.values() > 3 && cells().all(|cell| is_digits(cell.text));
    let are_rolls = evidence.rows_are_labelled(|name| name.is(Role::Roll));
    Share::of(cells().map(|cell| dice.roll(cell).is_some())) == Share::Few
        || (could_be && !are_rolls && (totals.len() == 1 || log_odds > 0.0))
}
