//! Recognisers. Each knows one layout, looks at the typed columns alone, and offers its readings.

mod across;
mod digits;
mod each_die;
mod list;
mod rolls;
mod stated;
mod tally;

pub use self::rolls::is_rival;
use super::column::Column;
use super::evidence::{Evidence, are_surely_marks, places_of};
use super::layout::Layout;
use super::name::{Name, Role};
use crate::error::{Error, Result};

const RECOGNISERS: [fn(&Evidence) -> Vec<Offer>; 6] =
    [list::offers, rolls::offers, each_die::offers, tally::offers, across::offers, digits::offers];

/// A way to read the log.
pub struct Offer {
    pub layout: Layout,
    /// What it leaves unexplained. A reading in doubt is shown to the user, and never just taken.
    pub doubt: Option<String>,
}

impl Offer {
    fn sure(layout: Layout) -> Self {
        Self { layout, doubt: None }
    }
}

/// The readings that the flags allow or, without flags, that any recogniser finds.
pub fn offers(evidence: &Evidence) -> Result<Vec<Offer>> {
    let unaided = || RECOGNISERS.iter().flat_map(|recognise| recognise(evidence)).collect();
    let mut offers: Vec<Offer> = stated::offers(evidence)?.unwrap_or_else(unaided);
    if evidence.stated.shape.is_none() && evidence.stated.columns.is_empty() {
        doubt_bare_counts(evidence, &mut offers);
    }
    // Where a column lists all the values in order, a tally is the likeliest reading.
    offers.sort_by_key(|offer| match &offer.layout {
        Layout::Tally(pairs) => !is_listing(evidence, &evidence.columns[pairs[0].0]),
        _ => true,
    });
    let is_absurd =
        |offer: &mut Offer| offer.doubt.is_some() && takes_tally_for_rolls(evidence, &offer.layout);
    let absurd: Vec<_> = offers.extract_if(.., is_absurd).collect();
    match absurd.into_iter().find_map(|offer| offer.doubt).filter(|_| offers.is_empty()) {
        Some(doubt) => Err(Error::input(doubt).with_fix("give each value its count, as in `3,12`")),
        None => Ok(offers),
    }
}

/// A few numbers called `Count` could be a tally that leaves out its values.
fn doubt_bare_counts(evidence: &Evidence, offers: &mut [Offer]) {
    let values = evidence.dice.values();
    for offer in offers.iter_mut().filter(|offer| offer.doubt.is_none()) {
        let Layout::Rolls { columns, .. } = &offer.layout else { continue };
        let is_counts = |&at: &usize| {
            let column = &evidence.columns[at];
            column.name.suggests_counts() && column.cells.len() <= values + 1
        };
        if columns.iter().all(is_counts) {
            let labels = evidence.labels(columns);
            offer.doubt = Some(format!("{labels} could be a tally that lacks its values"));
        } else if (2..=values + 1).contains(&columns.len())
            && evidence.rows_are_labelled(Name::suggests_counts)
        {
            offer.doubt = Some("a row could be a tally that lacks its values".into());
        }
    }
}

fn is_listing(evidence: &Evidence, column: &Column) -> bool {
    evidence.dice.values() > 3 && column.is_sorted() && evidence.lists_all_values(column)
}

/// Nobody should be advised to test the values or the counts of a plain tally as rolls.
fn takes_tally_for_rolls(evidence: &Evidence, layout: &Layout) -> bool {
    let is_of_tally = |&at: &usize| {
        let column = &evidence.columns[at];
        let is_counted = |other: &Column| other.is(Role::Count) && !other.counts_up();
        is_listing(evidence, column)
            || (column.is_distinct() && evidence.columns.iter().any(is_counted))
            || (column.is(Role::Count) && column.cells.len() <= evidence.dice.values() + 1)
    };
    matches!(layout, Layout::Rolls { columns, .. } if columns.iter().any(is_of_tally))
}
