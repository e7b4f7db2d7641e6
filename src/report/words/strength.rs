//! Which agent is the best.

use std::collections::HashMap;

use super::layout::name;
use super::number::{Scale, counted, some};
use super::quantity::achieves;
use super::{Narrator, Sentence};
use crate::analysis::{Gauge, Quantity, Rated, SummaryRow};
use crate::game::{Objective, Seat};
use crate::results::Named;
use crate::sim::returns::Whose;
use crate::stats::{Estimate, Verdict};
use crate::table::{Word, grouped};

/// The top of one rule set's ranking.
struct Top<'a> {
    rules: &'a str,
    /// The best agent, and those that cannot be told from it.
    leaders: Vec<&'a str>,
    /// The strongest agent that the best has played, and how it did.
    opponent: &'a str,
    result: Estimate,
    is_next_best: bool,
}

/// The results of `agent` in a matchup that it played.
fn result_of(agent: &str, row: &SummaryRow, objective: Objective) -> Option<Estimate> {
    let of_a = row.evidence(objective, Whose::A).interval()?;
    Some(if row.agent_a == agent { of_a } else { of_a.mirrored(objective.even()) })
}

impl Narrator {
    pub(super) fn strength(&self) -> Vec<Sentence> {
        let [asked, other] = self.manifest.objective().and_other();
        let contests = Vec::from_iter(
            self.tables
                .summary
                .iter()
                .filter(|row| !self.manifest.matchups[row.matchup - 1].is_self_play()),
        );
        if let [row] = contests[..] {
            return [asked, other].into_iter().filter_map(|it| self.duel(row, it)).collect();
        }
        let pairs = |name: fn(&Named) -> &String| {
            let entries = contests.iter().map(|row| &self.manifest.matchups[row.matchup - 1]);
            grouped(entries, |it| [name(&it.agent_a), name(&it.agent_b)]).len()
        };
        let range = self.variation(&Gauge::Quantity(Quantity::of(asked, Whose::A)));
        let (sentences, others) = (self.rankings(asked), self.rankings(other));
        match (pairs(|it| &it.family), pairs(|it| &it.label)) {
            // An agent's option is swept, and the question is what that does.
            (1, 2..) => Vec::from_iter(range),
            (1, _) if others.is_empty() => sentences.into_iter().take(1).chain(range).collect(),
            _ => sentences
                .into_iter()
                .take(if others.is_empty() { 3 } else { 2 })
                .chain(others)
                .collect(),
        }
    }

    /// The one matchup between different agents.
    pub(super) fn duel(&self, row: &SummaryRow, objective: Objective) -> Option<Sentence> {
        let (found, even) = (row.evidence(objective, Whose::A), objective.even());
        let is_b = found.mean? < even;
        let result = result_of(if is_b { &row.agent_b } else { &row.agent_a }, row, objective);
        // If the seats never swap, the seat may decide more than the agent does.
        let [best, other] = [is_b, !is_b].map(|is_b| {
            let (seat, label) =
                if is_b { (Seat::B, &row.agent_b) } else { (Seat::A, &row.agent_a) };
            let order = if row.start == seat.word() { " playing first" } else { " playing second" };
            name(label) + if row.has_fixed_starter() { order } else { "" }
        });
        let beats = if objective.is_race() { "beats" } else { "gains more counters than" };
        let verdict = row.verdict.filter(|_| objective == self.manifest.objective());
        let lead = match verdict {
            Some(Verdict::Equal) => {
                let margin = Scale::of(objective).of_gap().exact(self.manifest.decide()?);
                format!("{best} and {other} are equal, to within {margin}")
            }
            Some(Verdict::A | Verdict::B) => format!("{best} {beats} {other}"),
            None if self.is_significant(found.p_holm) => format!("{best} {beats} {other}"),
            _ if result.is_some_and(|it| it.low > even) => {
                format!("{best} may be better than {other}")
            }
            _ if objective.is_race() => format!("Neither {best} nor {other} is clearly better"),
            _ => format!("Neither {best} nor {other} clearly gains more counters"),
        };
        let after =
            verdict.map_or(String::new(), |_| format!(" after {},", counted(row.games, "game")));
        let who = if lead.starts_with(&format!("{best} {beats}")) { "it" } else { &best };
        Some(Sentence::new(lead + ":", format!("{after} {who} {}.", achieves(objective, result))))
    }

    fn tops<'a>(&'a self, objective: Objective) -> Vec<Top<'a>> {
        let by_rules = HashMap::<_, _>::from_iter(grouped(&self.tables.summary, |row| &row.rules));
        let top = |league: Vec<Rated<'a>>| {
            let (rules, best) = (&league[0].row.rules, &league[0].row.agent);
            let against = |other: &String| {
                let is_it = |row: &&&SummaryRow| {
                    [[best, other], [other, best]].contains(&[&row.agent_a, &row.agent_b])
                };
                result_of(best, by_rules.get(rules)?.iter().find(is_it)?, objective)
            };
            let (place, result) =
                (1..league.len()).find_map(|at| Some((at, against(&league[at].row.agent)?)))?;
            let leaders =
                self.level_with(league[0], &league, objective).into_iter().map(|it| &*it.row.agent);
            let (opponent, is_next_best) =
                (&league[place].row.agent, place == 1 && league.len() > 2);
            Some(Top { rules, leaders: leaders.collect(), opponent, result, is_next_best })
        };
        self.leagues(objective).into_iter().filter_map(top).collect()
    }

    /// A sentence for each agent that comes top under some rule sets, the most often first.
    fn rankings(&self, objective: Objective) -> Vec<Sentence> {
        let tops = self.tops(objective);
        let mut groups = grouped(&tops, |top| (top.leaders.len() == 1).then(|| top.leaders[0]));
        groups.sort_by_key(|(leader, own)| (leader.is_none(), std::cmp::Reverse(own.len())));
        let what = if objective.is_race() { "wins most often" } else { "gains most counters" };
        let has_one_rule_set =
            self.tables.summary.iter().all(|row| row.rules == self.tables.summary[0].rules);
        let sentence = |(leader, own): (Option<&str>, Vec<&Top>)| {
            let rules = match own.len() {
                _ if has_one_rule_set => String::new(),
                all @ 2.. if all == tops.len() => " under every rule set".to_owned(),
                ..=3 => format!(" under {}", some(own.iter().map(|top| name(top.rules)))),
                count => format!(" under {count} of {} rule sets", tops.len()),
            };
            let Some(leader) = leader else {
                let rest = match own[..] {
                    [top] => format!(
                        " {} are too close to rank.",
                        some(top.leaders.iter().map(|it| name(it)))
                    ),
                    _ => " the best are too close to rank.".to_owned(),
                };
                return Sentence::new(format!("No agent clearly {what}{rules}:"), rest);
            };
            let closest = own
                .iter()
                .min_by(|a, b| a.result.value.total_cmp(&b.result.value))
                .expect("it has a rule set");
            let next = if closest.is_next_best { ", the next best" } else { "" };
            let even = if own.len() > 1 {
                format!(" even under {},", name(closest.rules))
            } else {
                String::new()
            };
            let result = achieves(objective, Some(closest.result));
            Sentence::new(
                format!("{} {what}{rules}:", name(leader)),
                format!("{even} it {result} against {}{next}.", name(closest.opponent)),
            )
        };
        groups.into_iter().map(sentence).collect()
    }
}
