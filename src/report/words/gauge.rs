//! What a measure is called, and how its figures are written.

use super::layout::name;
use super::number::{Scale, short};
use super::quantity;
use crate::analysis::{Gauge, Quantity};
use crate::game::Seat;
use crate::results::MatchupEntry;
use crate::stats::Estimate;
use crate::table::Word;

impl Gauge {
    pub fn scale(&self) -> Scale {
        self.quantity().map_or(Scale::Plain, quantity::scale)
    }

    /// A short name, for a table or a chart.
    pub fn heading(&self) -> String {
        match self {
            Self::Against(objective, opponent) => {
                format!(
                    "{} against {}",
                    if objective.is_race() { "wins" } else { "lead" },
                    name(opponent)
                )
            }
            Self::Quantity(quantity) => quantity::heading(*quantity),
            Self::Item(measure, item) => {
                let place = if item.parse::<u8>().is_ok() { "on step" } else { "for the" };
                format!(
                    "{} {place} {}",
                    quantity::heading(Quantity::Other(*measure, None)),
                    item.replace('_', "-")
                )
            }
            Self::Percentile(unit, 50) => format!("median number of {}", unit.word()),
            Self::Percentile(unit, percent) => format!("{percent}th percentile of {}", unit.word()),
            Self::Sd(unit) => format!("standard deviation of {}", unit.word()),
            Self::Column(column) => column.clone(),
        }
    }

    /// The subject of a sentence on it in `entries`, which are not empty.
    pub fn subject(&self, entries: &[&MatchupEntry]) -> String {
        let has_one_opponent =
            entries.iter().all(|it| it.agent_b.label == entries[0].agent_b.label);
        match self.quantity().filter(|_| !matches!(self, Self::Item(..))) {
            Some(it) if it.is_of_skill() && has_one_opponent => {
                format!(
                    "{} against {}",
                    quantity::subject(it, entries),
                    quantity::player(Seat::B, entries)
                )
            }
            Some(it) => quantity::subject(it, entries),
            None if matches!(self, Self::Column(_)) => format!("the column {}", self.heading()),
            None => format!("the {}", self.heading()),
        }
    }

    /// A figure and its interval, with the decimals that suit `all`.
    pub fn figure(&self, one: Estimate, all: impl Iterator<Item = Estimate>) -> String {
        match self {
            Self::Percentile(..) => format!("{} ({} to {})", one.value, one.low, one.high),
            Self::Column(_) => short(one.value, 4),
            _ => self.scale().write(one, self.scale().places(all)),
        }
    }

    /// The same, with its unit.
    pub fn in_words(&self, one: Estimate) -> String {
        let unit =
            if *self == Self::Quantity(Quantity::ROLLS) { " rolls" } else { self.scale().noun() };
        self.figure(one, [one].into_iter()).replacen(" (", &format!("{unit} ("), 1)
    }
}
