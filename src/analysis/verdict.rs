//! What the tables show, as opposed to what could be chance.

use super::{Analysis, Quantity, RatingRow, SummaryRow};
use crate::solve::TOLERANCE;

/// The player whom the order of play favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    First,
    Second,
}

/// The solver's value of the first move, beside the simulated one.
pub struct ExactCheck<'a> {
    pub row: &'a SummaryRow,
    pub exact: f64,
    pub is_inside_interval: bool,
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
        if let Some(exact) = self.exact(row.matchup, Quantity::FirstWinRate) {
            let favoured = if exact > 0.5 { Edge::First } else { Edge::Second };
            return ((exact - 0.5).abs() > TOLERANCE).then_some(favoured);
        }
        let (rate, p_value) = row.first_evidence();
        let favoured = if rate.rate? > 0.5 { Edge::First } else { Edge::Second };
        self.is_significant(p_value).then_some(favoured)
    }

    /// The ratings of each group that shares rules and an anchor, best first. Two agents need none.
    pub fn leagues(&self) -> Vec<Vec<&RatingRow>> {
        let mut leagues = Vec::new();
        for rows in self.tables.ratings.chunk_by(|a, b| a.rules == b.rules) {
            for anchor in rows.iter().filter(|row| row.agent == row.anchor) {
                let mut league: Vec<_> = rows.iter().filter(|r| r.anchor == anchor.agent).collect();
                league.sort_by(|a, b| b.rating.total_cmp(&a.rating));
                leagues.extend((league.len() > 2).then_some(league));
            }
        }
        leagues
    }

    /// The exact value is over all games, so a rate that leaves some out is not compared with it.
    pub fn exact_checks(&self) -> Vec<ExactCheck<'_>> {
        let complete = self.tables.summary.iter().filter(|row| row.unfinished == 0);
        let checks = complete.filter_map(|row| {
            let (exact, rate) = (row.exact_first_win_rate?, row.first_win.interval()?);
            let is_inside_interval = (rate.low..=rate.high).contains(&exact);
            Some(ExactCheck { row, exact, is_inside_interval })
        });
        checks.collect()
    }
}
