//! Whether matchups that have no baseline differ among themselves, and whether agents can be ranked.

use super::{Analysis, Quantity, Rated, SummaryRow, extremes};
use crate::sim::returns::Whose;
use crate::stats::{self, Estimate, Sampled, Verdict};

/// A matchup at one end of a range of values.
pub struct End<'a> {
    pub row: &'a SummaryRow,
    /// It has no width if it is exact.
    pub estimate: Estimate,
    /// How many other matchups cannot be told from this one, and are nearer to it than to the other end.
    pub ties: usize,
}

pub enum Contrast<'a> {
    /// Only one matchup has the quantity.
    Single(End<'a>),
    /// Chance explains the differences. All values lie from `least` to `most`.
    Alike {
        least: f64,
        most: f64,
        widest_gap: f64,
    },
    Different {
        low: End<'a>,
        high: End<'a>,
        gap: Estimate,
    },
}

impl Analysis {
    /// How `quantity` varies over `rows`. `None` if none of them has it, or if unfinished games
    /// could undo the difference.
    pub fn contrast<'a>(
        &self,
        quantity: Quantity,
        rows: impl IntoIterator<Item = &'a SummaryRow>,
    ) -> Option<Contrast<'a>> {
        let (rows, confidence) = (Vec::from_iter(rows), self.manifest.confidence);
        let quantity = self.sharpest(quantity, rows.iter().map(|row| row.matchup));
        let best = |row: &'a SummaryRow| Some((row, self.best(row.matchup, quantity)?));
        let all: Vec<_> = rows.into_iter().filter_map(best).collect();
        if let [(row, only)] = all[..] {
            return Some(Contrast::Single(End { row, estimate: only.estimate, ties: 0 }));
        }
        let tolerance = all.iter().map(|one| self.tolerance(&[one.0.matchup])).fold(0.0, f64::max);
        let differ = |one: Sampled, other: Sampled| {
            (one.estimate.value - other.estimate.value).abs() > 2.0 * tolerance
                && stats::differ(one, other, all.len(), confidence)
        };
        let [least, most] = extremes(&all, |one| Some(one.1.estimate.value))?;
        // An extreme value may rest on too few games to differ, where a surer one does.
        let [surely_low, _] = extremes(&all, |one| Some(one.1.estimate.high))?;
        let [_, surely_high] = extremes(&all, |one| Some(one.1.estimate.low))?;
        let mut pairs = [(least, most), (surely_low, surely_high)].into_iter();
        let Some((low, high)) = pairs.find(|(low, high)| differ(low.1, high.1)) else {
            let [lowest, _] = extremes(&all, |one| Some(one.1.estimate.low))?;
            let [_, highest] = extremes(&all, |one| Some(one.1.estimate.high))?;
            let widest_gap = highest.1.estimate.high - lowest.1.estimate.low;
            let [least, most] = [least, most].map(|one| one.1.estimate.value);
            return Some(Contrast::Alike { least, most, widest_gap });
        };
        let middle = (low.1.estimate.value + high.1.estimate.value) / 2.0;
        let end = |&(row, end): &(&'a SummaryRow, Sampled)| {
            let is_low = |one: Sampled| one.estimate.value < middle;
            let tied = all.iter().filter(|one| is_low(one.1) == is_low(end) && !differ(one.1, end));
            End { row, estimate: end.estimate, ties: tied.count().saturating_sub(1) }
        };
        let [upper, lower] = self.comparable([high.0.matchup, low.0.matchup], quantity)?;
        let (gap, _) = stats::difference(upper, lower, confidence);
        differ(upper, lower).then(|| Contrast::Different { low: end(low), high: end(high), gap })
    }

    /// The agents of `league` that cannot be told from `agent`, starting with `agent` itself.
    pub fn level_with<'a>(&self, agent: Rated<'a>, league: &[Rated<'a>]) -> Vec<Rated<'a>> {
        let sampled = |one: Rated| Sampled { estimate: one.rating, games: one.row.games };
        let own = self.tables.win_rates.iter();
        let own: Vec<_> =
            own.filter(|r| r.rules == agent.row.rules && r.agent == agent.row.agent).collect();
        let (objective, confidence) = (self.manifest.objective(), self.manifest.confidence);
        let is_level = |&other: &Rated| {
            // Two ratings share the anchor's error, so games between the two can be the sharper test.
            let won_between = own.iter().filter(|row| row.opponent == other.row.agent).any(|row| {
                let row = &self.tables.summary[row.matchup - 1];
                let of_a = row.tested(Quantity::of(objective, Whose::A));
                let is_ahead =
                    (of_a.mean > Some(objective.even())) == (row.agent_a == agent.row.agent);
                (self.is_significant(of_a.p_holm)
                    || matches!(row.verdict, Some(Verdict::A | Verdict::B)))
                    && is_ahead == (agent.rating.value > other.rating.value)
            });
            other.row.agent != agent.row.agent
                && !won_between
                && !stats::differ(sampled(agent), sampled(other), league.len(), confidence)
        };
        [agent].into_iter().chain(league.iter().copied().filter(is_level)).collect()
    }
}
