//! Every number is a roll.

use super::{Evidence, Offer, are_surely_marks};
use crate::log::layout::Layout;

pub fn offers(evidence: &Evidence) -> Vec<Offer> {
    let columns: Vec<_> = evidence.columns.iter().filter(|c| !c.cells.is_empty()).collect();
    let is_dice = columns.len() == evidence.dice.count && are_surely_marks(&columns, evidence.dice);
    let has_columns = evidence.stated.by.flatten().is_some() || !evidence.stated.filters.is_empty();
    if !evidence.is_bare || is_dice || has_columns {
        return Vec::new();
    }
    let doubt = evidence.sign_of_columns().map(String::from);
    vec![Offer { layout: Layout::List { is_unbroken: false }, doubt }]
}
