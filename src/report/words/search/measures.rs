//! What a search's measures are called, and how their figures are written.

use super::Told;
use crate::analysis::{Gauge, Quantity};
use crate::experiment::wish::Requirement;
use crate::report::words::layout::name;
use crate::report::words::number::Scale;

/// Each takes the place of a measure in [`crate::experiment::wish::Wish::measures`].
impl Told {
    pub fn scale(&self, measure: usize) -> Scale {
        self.gauges[measure].scale()
    }

    pub fn heading(&self, measure: usize) -> String {
        match &self.gauges[measure] {
            Gauge::Quantity(Quantity::AWinRate) if self.winner().listed.is_none() => {
                format!("wins against {}", name(&self.found.matchup.agent_b.family))
            }
            gauge => gauge.heading(),
        }
    }

    pub fn subject(&self, measure: usize) -> String {
        let mut entry = self.found.matchup.clone();
        for agent in [&mut entry.agent_a, &mut entry.agent_b] {
            agent.label.clone_from(&agent.family);
        }
        if let Gauge::Against(_, opponent) = &self.gauges[measure] {
            entry.agent_b.label.clone_from(opponent);
        }
        self.gauges[measure].subject(&[&entry])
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
