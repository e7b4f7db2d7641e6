//! What the tables show, as opposed to what could be chance.

use super::{Analysis, Quantity, RatingRow, SummaryRow};
use crate::game::Objective;
use crate::sim::returns::Whose;
use crate::stats::Estimate;

/// The player whom the order of play favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    First,
    Second,
}

/// An agent with its rating for one objective.
#[derive(Clone, Copy)]
pub struct Rated<'a> {
    pub row: &'a RatingRow,
    pub rating: Estimate,
}

impl Rated<'_> {
    pub fn is_anchor(self) -> bool {
        self.row.agent == self.row.anchor
    }
}

/// The rows with the least and the greatest `key`, among those that have one.
pub fn extremes<'a, R>(
    rows: impl IntoIterator<Item = &'a R>,
    key: impl Fn(&R) -> Option<f64>,
) -> Option<[&'a R; 2]> {
    let keyed: Vec<_> = rows.into_iter().filter_map(|row| Some((key(row)?, row))).collect();
    let least = keyed.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let greatest = keyed.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some([least.1, greatest.1])
}

impl Analysis {
    pub fn is_significant(&self, p_value: Option<f64>) -> bool {
        p_value.is_some_and(|p| p < 1.0 - self.manifest.confidence)
    }

    /// `None` unless the solver or the games show an edge.
    pub fn edge(&self, row: &SummaryRow) -> Option<Edge> {
        let objective = self.manifest.objective();
        let favoured = |mean| if mean > objective.even() { Edge::First } else { Edge::Second };
        if let Some(exact) = self.exact(row.matchup, Quantity::of(objective, Whose::FirstPlayer)) {
            let is_clear = (exact - objective.even()).abs() > self.tolerance(&[row.matchup]);
            return is_clear.then(|| favoured(exact));
        }
        let found = row.evidence(objective, Whose::FirstPlayer);
        found.mean.filter(|_| self.is_significant(found.p_holm)).map(favoured)
    }

    /// Each agent that has a rating for `objective`.
    pub fn rated(&self, objective: Objective) -> Vec<Rated<'_>> {
        let rows = self.tables.ratings.iter();
        rows.filter_map(|row| Some(Rated { row, rating: row.interval(objective)? })).collect()
    }

    /// The ratings of each group that shares rules and an anchor, best first.
    pub fn leagues(&self, objective: Objective) -> Vec<Vec<Rated<'_>>> {
        let mut leagues = Vec::new();
        for all in self.rated(objective).chunk_by(|a, b| a.row.rules == b.row.rules) {
            for anchor in all.iter().filter(|one| one.is_anchor()) {
                let mut league: Vec<_> =
                    all.iter().copied().filter(|one| one.row.anchor == anchor.row.agent).collect();
                league.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));
                leagues.extend((league.len() > 1).then_some(league));
            }
        }
        leagues
    }
}
