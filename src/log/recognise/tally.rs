//! A column of values, with one or more columns of counts beside it.

use super::{Evidence, Offer, places_of};
use crate::log::cell::{Cell, is_digits};
use crate::log::column::{Column, Share};
use crate::log::flags::Shape;
use crate::log::layout::Layout;
use crate::log::name::Role;
use crate::log::split::Separator;

/// With more columns of counts than this, they are offered only together.
const MAX_OFFERED_ALONE: usize = 3;
/// Values without a telling name are looked for among this many columns.
const FIRST_COLUMNS: usize = 4;

pub fn offers(evidence: &Evidence) -> Vec<Offer> {
    let is_asked = evidence.stated.shape == Some(Shape::Tally);
    let is_list = evidence.is_bare && evidence.sign_of_columns().is_none();
    let Some(value) = values(evidence).filter(|_| !evidence.table.is_numbered) else {
        return Vec::new();
    };
    if (is_list && !is_asked && !value.is_sorted())
        || (evidence.is_bare && evidence.rows.len() < 2 && !is_asked)
    {
        return Vec::new();
    }
    if let Some(pairs) = repeated_pairs(evidence, value) {
        return vec![Offer::sure(Layout::Tally(pairs))];
    }
    let counts = counts(evidence, value);
    let layout =
        |counts: &[&Column]| Layout::Tally(counts.iter().map(|c| (value.at, c.at)).collect());
    let is_distinct = evidence.is_distinct_for_each_player(value);
    let could_list = evidence.could_list_values(value);
    let is_short_list = value.cells.len() > 1
        && value.is_distinct()
        && value.name.role.is_none()
        && evidence.players(&[value.at]).is_empty();
    let is_possible = |count: &&Column| match count.is(Role::Count) {
        true => {
            is_distinct || (!count.counts_up() && count.cells.len() * 10 >= value.cells.len() * 9)
        }
        false => {
            could_list || (is_short_list && count.at > value.at && is_too_large(evidence, count))
        }
    };
    if !is_asked && !counts.iter().any(is_possible) {
        return Vec::new();
    }
    if let [count] = counts[..] {
        let doubt = cut_count(evidence, count)
            .or_else(|| doubt(evidence, value, count))
            .filter(|_| !is_asked);
        return vec![Offer { layout: layout(&counts), doubt }];
    }
    if !is_asked
        && !value.is_sorted()
        && !evidence.lists_all_values(value)
        && !counts.iter().any(|count| count.name.suggests_counts())
    {
        return Vec::new();
    }
    let doubt =
        format!("a tally's counts could be in any of {}", evidence.labels(&places_of(&counts)));
    let offer = |counts: &[&Column]| Offer { layout: layout(counts), doubt: Some(doubt.clone()) };
    let alone = counts.chunks(1).filter(|_| counts.len() <= MAX_OFFERED_ALONE);
    [&counts[..]].into_iter().filter(|all| !all.is_empty()).chain(alone).map(offer).collect()
}

/// The column with the best claim to list the values.
pub fn values<'e>(evidence: &'e Evidence) -> Option<&'e Column<'e>> {
    if let Some(&stated) = evidence.stated.columns.first() {
        return Some(&evidence.columns[stated]);
    }
    let is_asked = evidence.stated.shape.is_some() || !evidence.stated.counts.is_empty();
    let is_candidate = |column: &&Column| {
        let is_value = |cell: Cell| evidence.places(cell).is_some_and(|places| !places.is_empty());
        let is_named = matches!(column.name.role, Some(Role::Roll | Role::Sum));
        let has_other_job =
            matches!(column.name.role, Some(Role::Order | Role::Player | Role::Derived));
        (column.share(is_value) >= Share::Most || ((is_named || is_asked) && column.is_data))
            && (!has_other_job
                || column.name.could_mean_faces()
                || (is_asked && !column.is(Role::Player)))
            && (is_asked || !evidence.is_index(column) || !column.name.is_blank())
            && (is_asked || !evidence.beside.contains(&column.at))
            && !evidence.stated.counts.contains(&column.at)
    };
    let is_near =
        |(place, column): &(usize, &Column)| *place < FIRST_COLUMNS || column.name.role.is_some();
    let filled = evidence.free().filter(|column| !column.cells.is_empty()).enumerate();
    let claim = |column: &&Column| {
        let is_listing = evidence.lists_all_values(column);
        let is_named = column.is(Role::Roll) || column.is(Role::Sum);
        (
            is_asked && evidence.beside.first() == Some(&column.at),
            !column.name.suggests_counts(),
            is_named && is_listing,
            column.is(Role::Roll) && column.holds_rolls() && !column.name.has(&["rolls", "throws"]),
            is_listing && column.is_sorted(),
            is_listing,
            is_named && column.holds_rolls(),
            column.name.role.is_none() || is_named,
            std::cmp::Reverse(column.at),
        )
    };
    filled.filter(is_near).map(|(_, column)| column).filter(is_candidate).max_by_key(claim)
}

/// The columns that could hold counts: those so named, or else all that are not worked out.
fn counts<'e>(evidence: &'e Evidence, value: &Column) -> Vec<&'e Column<'e>> {
    let is_beside = |column: &Column| evidence.beside.contains(&column.at);
    let others = || {
        evidence.free().filter(|other| {
            other.at != value.at && !other.is(Role::Derived) && is_beside(other) == is_beside(value)
        })
    };
    let mut counts: Vec<_> =
        others().filter(|c| c.name.suggests_counts() && c.holds_counts()).collect();
    if counts.is_empty() {
        let is_asked = evidence.stated.shape.is_some();
        let is_count = |other: &&Column| {
            let has_other_job = matches!(other.name.role, Some(Role::Order | Role::Player));
            let is_number =
                other.name.could_mean_faces() && value.is_sorted() && other.at > value.at;
            other.holds_counts()
                && (!has_other_job || is_number)
                && (!other.counts_up()
                    || (other.at > value.at && (is_asked || evidence.lists_all_values(value))))
        };
        counts = others().filter(is_count).collect();
    }
    if let Some((total, parts)) = counts.split_last()
        && evidence.adds_up(parts, total)
    {
        counts.pop();
    }
    if counts.is_empty() {
        // With a name like this, what is wrong with the cells is worth reporting.
        counts = others()
            .filter(|other| other.is(Role::Count) && (other.cells.is_empty() || other.is_data))
            .take(1)
            .collect();
    }
    counts
}

/// `face,count,face,count`: tallies that each have their own column of values.
fn repeated_pairs(evidence: &Evidence, value: &Column) -> Option<Vec<(usize, usize)>> {
    let is_twin = |column: &&Column| column.heading.text == value.heading.text;
    let pair = |column: &Column| {
        let count = evidence.columns.get(column.at + 1)?;
        let is_pair = column.is_distinct() && count.holds_counts() && !is_twin(&count);
        (is_pair && !count.is(Role::Derived)).then_some((column.at, count.at))
    };
    let pairs: Vec<_> = evidence.free().filter(is_twin).map(pair).collect::<Option<_>>()?;
    let is_asked = !evidence.stated.columns.is_empty();
    (pairs.len() > 1 && !value.name.is_blank() && !is_asked).then_some(pairs)
}

fn is_too_large(evidence: &Evidence, count: &Column) -> bool {
    let largest = evidence.dice.chances.last().map_or(0, |last| last.0.max(0) as u64);
    count.cells.iter().any(|cell| cell.count() > Some(largest))
}

fn doubt(evidence: &Evidence, value: &Column, count: &Column) -> Option<String> {
    let is_listing = value.is_sorted() && evidence.lists_all_values(value);
    let names_faces = value
        .name
        .has(&["face", "value", "side", "outcome", "result", "score", "pips", "marks", "sum"]);
    let could_be_rolls =
        count.name.has(&["roll", "throw", "result", "value", "outcome", "marks", "score"]);
    let is_blank_form = count.cells.iter().all(|cell| cell.whole() == Some(0));
    let is_pooled = value
        .cells
        .iter()
        .any(|cell| cell.whole().is_none() && evidence.dice.class(*cell).is_some());
    // Beside a running number, one large cell among rolls is more likely a slip than a count.
    let is_slip = value.counts_up() && !is_listing && count.rolls >= Share::NearlyAll;
    let is_plain = if count.name.suggests_counts() {
        !count.counts_up() || is_listing
    } else {
        (is_too_large(evidence, count)
            && (count.at > value.at || value.is_sorted())
            && !is_slip
            && !(could_be_rolls && count.rolls >= Share::NearlyAll))
            || (is_listing && (is_blank_form || is_pooled || (names_faces && !could_be_rolls)))
    };
    let is_distinct = evidence.is_distinct_for_each_player(value);
    let is_rolls = |other: &&Column| {
        other.name.is_plainly_rolls() && ![value.at, count.at].contains(&other.at)
    };
    (!is_plain
        || !is_distinct
        || evidence.figures().iter().any(is_rolls)
        || evidence.is_index(value) && !count.name.suggests_counts())
    .then(|| format!("{} could say how often each value came up", evidence.labels(&[count.at])))
}

/// Commas may have cut counts such as `2,500` in two.
fn cut_count(evidence: &Evidence, count: &Column) -> Option<String> {
    let next = evidence.columns.get(count.at + 1)?;
    let has_groups = next.cells.iter().any(|cell| cell.text.len() == 3 && is_digits(cell.text));
    let is_cut = has_groups
        && next.cells.len() < count.cells.len()
        && evidence.table.separator == Separator::Each(',');
    let label = evidence.labels(&[next.at]);
    is_cut.then(|| format!("{label} could end counts such as 2,500; write those without commas"))
}
