//! Whether matchups that have no baseline differ among themselves, and whether agents can be ranked.

use super::{Analysis, Gauge, Quantity, Rated, SummaryRow, extremes};
use crate::game::Objective;
use crate::options::fold_key;
use crate::sim::returns::Whose;
use crate::stats::{self, Sampled, Verdict};

/// A matchup's number, and its value of some measure.
pub type Reading = (usize, Sampled);

pub enum Contrast {
    /// Only one matchup has the measure.
    Single(Reading),
    /// Chance, or the unfinished games, could explain the differences.
    Alike,
    /// A low value and a high one.
    Different([Reading; 2]),
}

impl Analysis {
    /// The values of `gauge` in the matchups that it says something about.
    pub fn readings(&self, gauge: &Gauge) -> Vec<Reading> {
        let is_telling =
            |row: &&SummaryRow| match (gauge, gauge.quantity().and_then(Quantity::outcome)) {
                (Gauge::Against(_, opponent), _) => {
                    row.agent_a != row.agent_b && self.is_called(row.matchup, opponent)
                }
                (_, Some((_, Whose::A))) => row.a_p_value.is_some(),
                _ if self.manifest.scorecard => row.agent_a == row.agent_b,
                (_, Some(_)) => row.first_p_value.is_some(),
                _ => true,
            };
        let has_any = matches!(gauge, Gauge::Against(..))
            || self.tables.summary.iter().any(|row| is_telling(&row));
        let rows = self.tables.summary.iter().filter(|row| !has_any || is_telling(row));
        let read = |row: &SummaryRow| {
            Some((
                row.matchup,
                Sampled { estimate: gauge.read(self, row.matchup)?, games: row.finished() },
            ))
        };
        rows.filter_map(read).collect()
    }

    fn is_called(&self, matchup: usize, opponent: &str) -> bool {
        let named = &self.manifest.matchups[matchup - 1].agent_b;
        [&named.label, &named.family].into_iter().any(|name| fold_key(name) == opponent)
    }

    /// How `gauge` varies over the matchups. `None` if none of them has it.
    pub fn contrast(&self, gauge: &Gauge) -> Option<Contrast> {
        let all = self.readings(gauge);
        if let [only] = all[..] {
            return Some(Contrast::Single(only));
        }
        let tolerance = all.iter().map(|one| self.tolerance(&[one.0])).fold(0.0, f64::max);
        let differ = |&[low, high]: &[&Reading; 2]| {
            let sharpest = |quantity| self.sharpest(quantity, [low.0, high.0].into_iter());
            let both = gauge.quantity().filter(|_| !matches!(gauge, Gauge::Item(..)));
            let both = both
                .map_or(Some([high.1, low.1]), |it| self.comparable([high.0, low.0], sharpest(it)));
            high.1.estimate.value - low.1.estimate.value > 2.0 * tolerance
                && both.is_some_and(|[high, low]| {
                    stats::differ(high, low, all.len(), self.manifest.confidence)
                })
        };
        // An extreme value may rest on too few games to differ, where a surer one does.
        let [surely_low, _] = extremes(&all, |one| Some(one.1.estimate.high))?;
        let [_, surely_high] = extremes(&all, |one| Some(one.1.estimate.low))?;
        let pairs = [extremes(&all, |one| Some(one.1.estimate.value))?, [surely_low, surely_high]];
        Some(
            pairs
                .into_iter()
                .find(differ)
                .map_or(Contrast::Alike, |pair| Contrast::Different(pair.map(|it| *it))),
        )
    }

    /// The agents of `league` that cannot be told from `agent`, starting with `agent` itself.
    pub fn level_with<'a>(
        &self,
        agent: Rated<'a>,
        league: &[Rated<'a>],
        objective: Objective,
    ) -> Vec<Rated<'a>> {
        let sampled = |one: Rated| Sampled { estimate: one.rating, games: one.row.games };
        let own = self.tables.win_rates.iter();
        let own: Vec<_> =
            own.filter(|r| r.rules == agent.row.rules && r.agent == agent.row.agent).collect();
        let confidence = self.manifest.confidence;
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
