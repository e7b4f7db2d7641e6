//! What a search's measures are called, and how their figures are written.

use super::Told;
use crate::analysis::Quantity;
use crate::experiment::wish::Requirement;
use crate::find::Gauge;
use crate::report::words::layout::name;
use crate::report::words::number::{Scale, short};
use crate::report::words::quantity;
use crate::stats::Estimate;
use crate::table::Word;

/// Each takes the place of a measure in [`crate::experiment::wish::Wish::measures`].
impl Told {
    pub fn scale(&self, measure: usize) -> Scale {
        self.gauges[measure].quantity().map_or(Scale::Plain, quantity::scale)
    }

    /// A short name, for a table or a chart.
    pub fn heading(&self, measure: usize) -> String {
        let entry = &self.found.matchup;
        match &self.gauges[measure] {
            Gauge::Against(objective, opponent) => {
                format!(
                    "{} against {}",
                    if objective.is_race() { "wins" } else { "lead" },
                    name(opponent)
                )
            }
            Gauge::Quantity(Quantity::AWinRate) if self.winner().listed.is_none() => {
                format!("wins against {}", name(&entry.agent_b.family))
            }
            Gauge::Quantity(quantity) => quantity::heading(*quantity),
            Gauge::Item(measure, item) => {
                let place = if item.parse::<u8>().is_ok() { "on step" } else { "for the" };
                format!(
                    "{} {place} {}",
                    quantity::heading(Quantity::Other(*measure, None)),
                    item.replace('_', "-")
                )
            }
            Gauge::Percentile(unit, 50) => format!("median number of {}", unit.word()),
            Gauge::Percentile(unit, percent) => {
                format!("{percent}th percentile of {}", unit.word())
            }
            Gauge::Sd(unit) => format!("standard deviation of {}", unit.word()),
            Gauge::Column(column) => column.clone(),
        }
    }

    /// The subject of a sentence.
    pub fn subject(&self, measure: usize) -> String {
        let mut entry = self.found.matchup.clone();
        for agent in [&mut entry.agent_a, &mut entry.agent_b] {
            agent.label.clone_from(&agent.family);
        }
        match &self.gauges[measure] {
            Gauge::Against(objective, opponent) => {
                let what = if objective.is_race() { "win rate" } else { "lead" };
                format!("the {what} of {} against {}", name(&entry.agent_a.label), name(opponent))
            }
            Gauge::Quantity(it) if it.is_of_skill() => {
                format!(
                    "{} against {}",
                    quantity::subject(*it, &[&entry]),
                    name(&entry.agent_b.label)
                )
            }
            Gauge::Quantity(it) => quantity::subject(*it, &[&entry]),
            _ => format!("the {}", self.heading(measure)),
        }
    }

    /// A figure and its interval, with the decimals that suit `all`.
    pub fn figure(
        &self,
        measure: usize,
        one: Estimate,
        all: impl Iterator<Item = Estimate>,
    ) -> String {
        match (&self.gauges[measure], self.scale(measure)) {
            (Gauge::Percentile(..), _) => format!("{} ({} to {})", one.value, one.low, one.high),
            (Gauge::Column(_), _) => short(one.value, 4),
            (_, scale) => scale.write(one, scale.places(all)),
        }
    }

    /// The same, with its unit.
    pub fn in_words(&self, measure: usize, one: Estimate) -> String {
        let unit = format!("{} (", self.scale(measure).noun());
        self.figure(measure, one, [one].into_iter()).replacen(" (", &unit, 1)
    }

    /// `at most 80`, or `50% to 51%`
    pub fn limits(&self, measure: usize, requirement: &Requirement) -> String {
        match [requirement.min, requirement.max]
            .map(|it| it.map(|it| self.scale(measure).exact(it)))
        {
            [Some(min), Some(max)] => format!("{min} to {max}"),
            [Some(min), None] => format!("at least {min}"),
            [None, max] => format!("at most {}", max.unwrap_or_default()),
        }
    }
}
