//! Columns in which each cell is a roll.

use std::collections::{BTreeSet, HashSet};

use super::{Evidence, Offer, are_surely_marks, places_of};
use crate::error::{Error, Result};
use crate::log::column::{Column, Share};
use crate::log::flags::Shape;
use crate::log::kinds;
use crate::log::layout::Layout;
use crate::log::name::{Name, Role, key};
use crate::log::split::Separator;
use crate::log::table::Row;
use crate::options::value::join_with;

/// With more candidates than this, they are offered only together.
const MAX_OFFERED_ALONE: usize = 4;
/// So many numbers after a name are a row of rolls, and not a game, a turn and a roll.
const LONG_ROW: usize = 6;

pub fn offers(evidence: &Evidence) -> Vec<Offer> {
    let is_asked = evidence.stated.shape.is_some() || evidence.stated.by.flatten().is_some();
    let is_list = evidence.is_bare && evidence.sign_of_columns().is_none();
    if is_list && !is_asked && evidence.stated.filters.is_empty() {
        return Vec::new();
    }
    let all = evidence.figures();
    // A total with a bonus and with impossible rolls is not the die, whatever its name.
    let is_total = |column: &Column| {
        let is_die = |die: &&Column| die.rolls == Share::All && evidence.adds_bonus(die, column);
        column.rolls < Share::All && all.iter().take(20).any(is_die)
    };
    let figures: Vec<_> = all.iter().copied().filter(|column| !is_total(column)).collect();
    numbered(evidence)
        .or_else(|| series(evidence, &figures))
        .or_else(|| natural(evidence, &figures))
        .or_else(|| named(evidence, &figures))
        .unwrap_or_else(|| unnamed(evidence, &figures))
}

fn layout(columns: &[&Column]) -> Layout {
    Layout::Rolls { columns: places_of(columns), is_open: false, is_unbroken: false }
}

/// The column that is called after the dice, as `d20` is, or the die before any bonus.
fn natural(evidence: &Evidence, figures: &[&Column]) -> Option<Vec<Offer>> {
    let is_natural = |column: &&Column| {
        let dice = kinds::in_title(column.heading.text).map(|dice| dice.chances);
        let is_named = column.name.has(&["natural", "nat", "raw", "unmodified"])
            || dice.as_ref() == Some(&evidence.dice.chances);
        is_named && column.holds_rolls() && !column.holds_marks() && !column.name.suggests_counts()
    };
    match &Vec::from_iter(figures.iter().copied().filter(is_natural))[..] {
        [] => None,
        [only] => Some(vec![alone(evidence, only)]),
        several => Some(any_of(evidence, several)),
    }
}

/// Refuses a column of a few words, where no numbers but running ones could be the rolls.
pub fn check_words(evidence: &Evidence) -> Result<()> {
    let has_rolls = evidence.figures().iter().any(|column| !column.counts_in_rounds());
    let is_sides =
        |c: &&Column| matches!(c.name.role, Some(Role::Roll) | None) || c.name.could_mean_faces();
    let last = evidence.free().filter(is_sides).filter(|column| column.holds_names()).last();
    let Some(column) = last.filter(|_| !has_rolls && evidence.has_header()) else { return Ok(()) };
    let words: BTreeSet<_> = column.cells.iter().map(|cell| key(cell.text) + "=N").collect();
    if !(2..column.cells.len().min(evidence.dice.values() + 1)).contains(&words.len()) {
        return Ok(());
    }
    let fix =
        format!("if they are sides, put each value for N in --sides {}", join_with(",", words));
    Err(Error::input(format!("{} holds words", evidence.labels(&[column.at]))).with_fix(fix))
}

/// `Name,1,2,3`: the header numbers the throws.
fn numbered(evidence: &Evidence) -> Option<Vec<Offer>> {
    evidence.table.is_numbered.then_some(())?;
    let columns: Vec<_> = evidence.free().filter(|column| column.heading.is_numeric()).collect();
    let cells = || columns.iter().flat_map(|column| &column.cells);
    let rolls = Share::of(cells().map(|&cell| evidence.dice.roll(cell).is_some()));
    let are_values =
        columns.iter().all(|c| evidence.places(c.heading).is_some_and(|p| !p.is_empty()));
    let is_asked = evidence.stated.shape == Some(Shape::Table);
    let is_said = is_asked || evidence.rows_are_labelled(Name::is_plainly_rolls);
    let are_counts = evidence.rows_are_labelled(Name::suggests_counts)
        || columns.iter().any(|column| column.heading.whole().is_none())
        || rolls < if are_values { Share::NearlyAll } else { Share::Most };
    let doubt = (are_values && !is_said)
        .then(|| "the header could number the throws, or list the dice's values".to_owned());
    let offer = Offer { layout: layout(&columns), doubt };
    Some(Vec::from_iter((!columns.is_empty() && (is_asked || !are_counts)).then_some(offer)))
}

/// `Roll 1,Roll 2`, or `Die 1,Die 2` where a roll is of one die.
fn series(evidence: &Evidence, figures: &[&Column]) -> Option<Vec<Offer>> {
    let mut series: Vec<_> =
        evidence.free().filter(|c| c.name.place_in_series().is_some()).collect();
    let mut places: Vec<_> = series.iter().filter_map(|c| c.name.place_in_series()).collect();
    if places.iter().all(|&place| place == 1) || series.len() < 2 {
        series = evidence.free().filter(|column| column.is(Role::Die)).collect();
        places = series.iter().filter_map(|column| column.name.number()).collect();
        let is_whole = |column: &&Column| column.holds_rolls() || column.cells.is_empty();
        let is_in_order = places.iter().copied().eq(1..=series.len() as u64);
        let are_marks = evidence.dice.values() > 2 && series.iter().all(|c| c.holds_marks());
        if series.len() < 2
            || !is_in_order
            || evidence.dice.count > 1
            || are_marks
            || !series.iter().all(is_whole)
        {
            return None;
        }
    }
    let has_claim = |column: &&&Column| {
        let is_named = matches!(column.name.role, Some(Role::Roll | Role::Count));
        !series.iter().any(|known| known.at == column.at)
            && (is_named || is_rival(column, series[0]))
            && !evidence.adds_up(&series, column)
    };
    let rivals: Vec<_> = figures.iter().filter(has_claim).copied().collect();
    if rivals.is_empty() && places.iter().collect::<HashSet<_>>().len() == places.len() {
        return Some(vec![Offer::sure(layout(&series))]);
    }
    let mut all = [&series[..], &rivals].concat();
    all.sort_by_key(|column| column.at);
    let mut offers = any_of(evidence, &all);
    let doubt = offers.first().and_then(|offer| offer.doubt.clone());
    offers.insert(0, Offer { layout: layout(&series), doubt: doubt.or(Some(NO_ROLLS.into())) });
    Some(offers)
}

const NO_ROLLS: &str = "no column stands out as the rolls";

/// One column is called `roll`, or failing that `total`.
fn named(evidence: &Evidence, figures: &[&Column]) -> Option<Vec<Offer>> {
    let with_role = |role| {
        let mut columns: Vec<_> = figures.iter().copied().filter(|c| c.is(role)).collect();
        if columns.len() > 1 {
            columns.retain(|column| column.holds_rolls());
        }
        Some(columns).filter(|columns| !columns.is_empty())
    };
    let mut columns = with_role(Role::Roll).or_else(|| with_role(Role::Sum))?;
    if let [best] = columns[..] {
        let is_die = |other: &Column| other.name.role.is_none() && evidence.adds_bonus(other, best);
        columns
            .extend(figures.iter().filter(|c| c.holds_rolls() && (is_rival(c, best) || is_die(c))));
        columns.sort_by_key(|column| column.at);
    }
    Some(match columns[..] {
        [only] => vec![alone(evidence, only)],
        _ => any_of(evidence, &columns),
    })
}

/// Whether `other` has as good a claim to hold rolls as `best` has.
fn is_rival(other: &Column, best: &Column) -> bool {
    let name = &other.name;
    let has_claim = match name.role {
        // In `Throw,Marks` the first may number each player's throws.
        Some(Role::Sum) => best.keeps_order(),
        Some(Role::Order | Role::Die) | None if best.keeps_order() && !other.keeps_order() => true,
        // `Mark` and `Score` say too little to rule out a column beside them.
        Some(Role::Order) | None
            if best.is(Role::Sum) && other.looks_thrown() && !other.holds_marks() =>
        {
            true
        }
        Some(_) => false,
        // `Marks up` has as good a claim as `Result`.
        None if name.has(&["mark", "marks", "marked"]) => !best.name.mentions_rolls(),
        None => {
            name.mentions_rolls() || best.counts_up() || (name.is_blank() && other.at > best.at)
        }
    };
    other.at != best.at && has_claim && (other.holds_rolls() || other.cells.is_empty())
}

/// No name helps, so the cells must decide.
fn unnamed(evidence: &Evidence, figures: &[&Column]) -> Vec<Offer> {
    let filled: Vec<_> = evidence.free().filter(|column| !column.cells.is_empty()).collect();
    let is_faces = |column: &&Column| {
        column.name.could_mean_faces()
            && column.holds_rolls()
            && (!column.is_sorted() || column.cells[0].is_symbol())
    };
    let mut called_roll: Vec<_> = evidence.free().filter(is_faces).collect();
    if called_roll.is_empty() {
        called_roll.extend(evidence.free().filter(|column| column.is(Role::Roll)));
    }
    if let (&[only], ..) | ([], &[only], _) | ([], _, &[only]) =
        (figures, &filled[..], &called_roll[..])
    {
        return vec![alone(evidence, only)];
    } else if figures.is_empty() {
        let columns: Vec<_> = filled.into_iter().filter(|column| !column.counts_up()).collect();
        return any_of(evidence, &columns);
    }
    let is_die = |column: &&Column| column.is(Role::Die) && column.holds_marks();
    let are_dice = are_surely_marks(figures, evidence.dice) || figures.iter().all(is_die);
    if are_dice && evidence.stated.shape.is_none() {
        return Vec::new();
    }
    let cells = figures.iter().flat_map(|column| &column.cells);
    let rolls = Share::of(cells.map(|&cell| evidence.dice.roll(cell).is_some()));
    let (first, is_unbroken) = (figures[0].at, false);
    let is_labelled = evidence.table.separator == Separator::Labelled;
    if !evidence.has_header() && !evidence.is_bare && rolls >= Share::Most {
        let rest = &evidence.columns[first..];
        let is_long =
            figures.len() >= LONG_ROW && rolls >= Share::NearlyAll && !rest[0].counts_up();
        if (is_labelled || is_long)
            && rest.iter().filter(|c| c.is_data).count() == figures.len()
            && rest.iter().all(|c| c.is_data || c.cells.len() < 2)
        {
            let columns = (first..evidence.columns.len()).collect();
            return vec![Offer::sure(Layout::Rolls { columns, is_open: true, is_unbroken })];
        }
    }
    let is_of_player = |column: &&Column| column.name.mentions(Role::Player);
    if rolls >= Share::NearlyAll && figures.iter().all(is_of_player) && !figures[0].is_distinct() {
        return vec![Offer::sure(layout(figures))];
    }
    any_of(evidence, figures)
}

/// The rolls could be in any of these columns, or in all of them.
fn any_of(evidence: &Evidence, columns: &[&Column]) -> Vec<Offer> {
    let doubt = format!("the rolls could be in any of {}", evidence.labels(&places_of(columns)));
    let offer = |columns: &[&Column]| Offer { layout: layout(columns), doubt: Some(doubt.clone()) };
    let could_be = |column: &&Column| {
        column.holds_rolls()
            || (columns.len() > MAX_OFFERED_ALONE
                && column.rolls == Share::Few
                && column.cells.len() < 3)
    };
    let columns: Vec<_> = columns.iter().copied().filter(could_be).collect();
    // A running number in front of the others is not one of them.
    let is_numbered = columns.len() > 1 && columns[0].counts_up() && columns[0].cells.len() > 4;
    let columns = &columns[usize::from(is_numbered)..];
    let mut offers = Vec::from_iter((columns.len() > 1).then(|| offer(columns)));
    offers.extend(likely_part(evidence, columns).map(|part| offer(&part)));
    if columns.len() <= MAX_OFFERED_ALONE {
        offers.extend(columns.chunks(1).map(offer));
    }
    offers
}

/// The numbered columns of `Grade,R1,R2`, or the first two of `Red,Blue,Highest` or `Red,Blue,Sum`.
fn likely_part<'c>(evidence: &Evidence, columns: &[&'c Column<'c>]) -> Option<Vec<&'c Column<'c>>> {
    let (last, others) = columns.split_last()?;
    let is_copy = |row: &Row| {
        let text = |column: &Column| row.get(column.at).map(|cell| cell.text);
        others.iter().any(|&other| text(other) == text(last))
    };
    let mut part: Vec<_> = columns.iter().copied().filter(|c| c.name.number().is_some()).collect();
    let is_best = part.is_empty() && evidence.rows.len() > 4 && evidence.rows.iter().all(is_copy);
    if is_best || evidence.adds_up(others, last) {
        part = others.to_vec();
    }
    (2..columns.len()).contains(&part.len()).then_some(part)
}

/// One column of rolls, which is in doubt if it could be half of a tally.
pub fn alone(evidence: &Evidence, column: &Column) -> Offer {
    let is_other = |other: &&Column| other.at != column.at && !evidence.beside.contains(&other.at);
    let others = || evidence.free().filter(is_other);
    let label = |column: &Column| evidence.labels(&[column.at]);
    let is_bonus = |other: &&Column| other.name.has(&["bonus", "modifier", "mod"]);
    let may_add = column.is(Role::Sum) || column.rolls < Share::All;
    let doubt = if evidence.stated.shape == Some(Shape::Table) {
        None
    } else if let Some(bonus) = others().find(is_bonus).filter(|_| may_add) {
        Some(format!("{} could include {}", label(column), label(bonus)))
    } else if let Some(other) = others().find(|other| could_count(evidence, column, other)) {
        let need =
            if other.holds_counts() { "" } else { ", but a tally needs plain whole numbers" };
        Some(format!("{} could say how often each value came up{need}", label(other)))
    } else {
        let other = others().find(|other| could_be_counted_by(evidence, other, column));
        other.map(|other| format!("{} could list a tally's values", label(other)))
    };
    Offer { layout: layout(&[column]), doubt }
}

/// Whether `other` could say how often each of `values` came up, as `12`, `25%` and `IIII` do.
fn could_count(evidence: &Evidence, values: &Column, other: &Column) -> bool {
    let is_beside = other.cells.len() * 2 > values.cells.len() && !other.counts_up();
    if other.is(Role::Count) {
        return is_beside || evidence.is_distinct_for_each_player(values);
    }
    let is_number = other.name.could_mean_faces() && values.is_sorted();
    let has_other_job = other.is(Role::Player)
        || (other.is(Role::Order) && !is_number)
        || evidence.players(&[values.at]).contains(&other.at);
    let has_digits = other.share(|cell| cell.text.contains(|letter: char| letter.is_ascii_digit()));
    is_beside
        && !has_other_job
        && (values.is_distinct() || has_digits >= Share::Most)
        && evidence.could_list_values(values)
}

/// Whether `values` could be a tally's list of values, with `column` as its counts.
fn could_be_counted_by(evidence: &Evidence, values: &Column, column: &Column) -> bool {
    let has_other_job = matches!(values.name.role, Some(Role::Order | Role::Player));
    let is_from_zero = values.cells.first().and_then(|cell| cell.whole()) == Some(0);
    let is_no_index = if values.counts_up() { is_from_zero } else { values.cells.len() > 3 };
    let is_listing = evidence.lists_all_values(values)
        || (values.is_sorted()
            && values.rolls == Share::All
            && is_no_index
            && !values.name.is_blank());
    let are_labels = values.share(|cell| evidence.dice.class(cell).is_some()) >= Share::Most;
    let is_named = column.name.is_plainly_rolls()
        || (column.is(Role::Sum) && !column.name.has(&["total"]))
        || !evidence.stated.columns.is_empty();
    (!has_other_job || values.name.could_mean_faces())
        && match column.name.suggests_counts() {
            true => are_labels && values.is_distinct(),
            false => is_listing && !is_named,
        }
}
