//! Recognisers. Each knows one layout, looks at the typed columns alone, and offers its readings.

mod across;
mod digits;
mod each_die;
mod list;
mod rolls;
mod stated;
mod tally;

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
        rolls::check_words(evidence)?;
        doubt_bare_counts(evidence, &mut offers);
    }
    offers.iter().try_for_each(|offer| digits::check_zeros(evidence, &offer.layout))?;
    // Where a column lists all the values in order, a tally is the likeliest reading.
    offers.sort_by_key(|offer| match &offer.layout {
        Layout::Tally(pairs) => !is_listing(evidence, &evidence.columns[pairs[0].0]),
        _ => true,
    });
    let is_absurd =
        |offer: &mut Offer| offer.doubt.is_some() && takes_tally_for_rolls(evidence, &offer.layout);
    let absurd: Vec<_> = offers.extract_if(.., is_absurd).collect();
    match absurd.into_iter().find_map(|offer| offer.doubt).filter(|_| offers.is_empty()) {
        Some(doubt) => Err(Error::input(doubt)
            .with_fix("give each value its count, as in `3,12`; name words with --sides")),
        None => Ok(offers),
    }
}

/// A few numbers called `Count`, or one for each value, could be a tally that leaves out its values.
fn doubt_bare_counts(evidence: &Evidence, offers: &mut [Offer]) {
    let most = evidence.dice.values() + 1;
    let is_counts = |&at: &usize| {
        let column = &evidence.columns[at];
        column.name.suggests_counts() && column.cells.len() <= most
    };
    let has_across = offers.iter().any(|offer| matches!(offer.layout, Layout::Across(_)));
    let is_across = has_across && !evidence.has_header();
    let is_labelled = evidence.rows_are_labelled(Name::suggests_counts);
    let figures = evidence.figures();
    let is_full =
        |c: &&Column| c.cells.len() + 1 == most && !c.name.mentions_rolls() && !c.is_sorted();
    let down = figures.iter().map(|column| column.cells.iter().copied());
    let is_down =
        figures.len() > 1 && figures.iter().all(is_full) && across::fit_as_counts(evidence, down);
    for Offer { layout, doubt } in offers {
        let columns = layout.columns();
        let is_short = (2..=most).contains(&columns.len()) && is_labelled;
        let is_doubtful = match layout {
            Layout::Rolls { .. } => is_across || is_short || columns.iter().all(is_counts),
            _ => is_across && columns.is_empty(),
        };
        let may_run_down = is_down && matches!(layout, Layout::Rolls { .. } | Layout::List { .. });
        *doubt = doubt
            .take()
            .filter(|_| !may_run_down)
            .or((is_doubtful || may_run_down).then(|| across::BARE_COUNTS.into()));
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
        (is_listing(evidence, column) && (column.name.role.is_some() || !evidence.has_header()))
            || (column.is_distinct() && evidence.columns.iter().any(is_counted))
            || (column.is(Role::Count) && column.cells.len() <= evidence.dice.values() + 1)
    };
    matches!(layout, Layout::Rolls { columns, .. } if columns.iter().any(is_of_tally))
}
