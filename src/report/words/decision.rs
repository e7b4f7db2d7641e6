//! The verdicts of `decide`, in sentences.

use super::Narrator;
use super::layout::name;
use super::number::{Scale, count, counted, percent};
use super::quantity::achieves;
use crate::analysis::SummaryRow;
use crate::game::{Objective, Seat};
use crate::stats::Verdict;
use crate::table::Word;

/// The most matchups whose verdicts get a sentence each.
const MAX_SENTENCES: usize = 4;

impl Narrator<'_> {
    /// Empty unless the run had `decide`.
    pub(super) fn decision(self) -> Vec<String> {
        let Some(margin) = self.manifest.decide() else { return Vec::new() };
        let rows = &self.tables.summary;
        let mut sentences: Vec<_> = match rows.len() {
            0 => return Vec::new(),
            1..=MAX_SENTENCES => rows.iter().map(|row| self.verdict_on(row, margin)).collect(),
            _ => vec![tally(rows, margin, self.manifest.objective())],
        };
        if rows.iter().any(SummaryRow::has_fixed_starter) {
            let mixed = "One side always starts, so this mixes skill with the first move, and with \
                         any start position. To compare the agents alone, let them take turns to start.";
            sentences.push(mixed.into());
        }
        sentences.push(format!(
            "The chance of a wrong verdict is at most {}{}, however often the test looked.",
            percent(1.0 - self.manifest.confidence),
            if rows.len() == 1 { "" } else { " in each matchup" }
        ));
        sentences
    }

    fn verdict_on(self, row: &SummaryRow, margin: f64) -> String {
        let (a, b, objective) = (name(&row.agent_a), name(&row.agent_b), self.manifest.objective());
        // If the seats never swap, the seat may decide more than the agent does.
        let seated = |agent, seat: Seat| {
            format!("{agent} playing {}", if row.start == seat.word() { "first" } else { "second" })
        };
        let found = match row.verdict {
            Some(verdict @ (Verdict::A | Verdict::B)) if row.has_fixed_starter() => {
                let mut both = [seated(&a, Seat::A), seated(&b, Seat::B)];
                both.rotate_left(usize::from(verdict == Verdict::B));
                format!("{} {} than {}", both[0], does_better(objective), both[1])
            }
            Some(Verdict::A) => format!("{a} is better than {b}"),
            Some(Verdict::B) => format!("{b} is better than {a}"),
            Some(Verdict::Equal) => format!("{a} and {b} are equal, {}", within(margin, objective)),
            _ if row.unfinished > 0 && !row.hit_cap && !row.partial => {
                format!("too many games stay unfinished to decide between {a} and {b}")
            }
            _ => format!("undecided between {a} and {b}"),
        };
        let rate = row.verdict_interval(objective).map_or(String::new(), |mean| {
            let basis = if row.is_adjusted(objective) { ", luck-adjusted" } else { "" };
            format!(" The agent {a} {}{basis}.", achieves(objective, Some(mean)))
        });
        format!(
            "Verdict under {} after {}: {found}.{rate}",
            name(&row.rules),
            counted(row.games, "game")
        )
    }
}

fn does_better(objective: Objective) -> &'static str {
    if objective.is_race() { "wins more often" } else { "gains more counters" }
}

fn within(margin: f64, objective: Objective) -> String {
    match objective {
        Objective::Race => {
            format!("each winning between {} and {}", percent(0.5 - margin), percent(0.5 + margin))
        }
        Objective::Counters => {
            format!("neither leading by as much as {}", Scale::Counters.exact(margin))
        }
    }
}

fn tally(rows: &[SummaryRow], margin: f64, objective: Objective) -> String {
    let of = |verdict| count(rows.iter().filter(|row| row.verdict == Some(verdict)).count() as u64);
    format!(
        "Of {}, agent A {} in {}, agent B in {}, and {} stayed undecided. In {} the agents \
         are equal, {}.",
        counted(rows.len() as u64, "matchup"),
        does_better(objective),
        of(Verdict::A),
        of(Verdict::B),
        of(Verdict::Undecided),
        of(Verdict::Equal),
        within(margin, objective)
    )
}
