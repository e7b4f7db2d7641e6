//! The verdicts of `decide`, in sentences.

use super::Narrator;
use super::layout::name;
use super::number::{count, counted, percent, share};
use crate::analysis::SummaryRow;
use crate::game::Seat;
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
            _ => vec![tally(rows, margin)],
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
        let (a, b) = (name(&row.agent_a), name(&row.agent_b));
        // If the seats never swap, the seat may decide more than the agent does.
        let seated = |agent, seat: Seat| {
            format!("{agent} playing {}", if row.start == seat.word() { "first" } else { "second" })
        };
        let found = match row.verdict {
            Some(verdict @ (Verdict::A | Verdict::B)) if row.has_fixed_starter() => {
                let mut both = [seated(&a, Seat::A), seated(&b, Seat::B)];
                both.rotate_left(usize::from(verdict == Verdict::B));
                format!("{} wins more often than {}", both[0], both[1])
            }
            Some(Verdict::A) => format!("{a} is better than {b}"),
            Some(Verdict::B) => format!("{b} is better than {a}"),
            Some(Verdict::Equal) => format!("{a} and {b} are equal, {}", within(margin)),
            _ if row.unfinished > 0 && !row.hit_cap && !row.partial => {
                format!("too many games stay unfinished to decide between {a} and {b}")
            }
            _ => format!("undecided between {a} and {b}"),
        };
        let rate = row.verdict_interval().map_or(String::new(), |rate| {
            let basis = if row.is_adjusted() { ", luck-adjusted" } else { "" };
            format!(" The agent {a} wins {}{basis}.", share(Some(rate)))
        });
        format!(
            "Verdict under {} after {}: {found}.{rate}",
            name(&row.rules),
            counted(row.games, "game")
        )
    }
}

fn within(margin: f64) -> String {
    format!("each winning between {} and {}", percent(0.5 - margin), percent(0.5 + margin))
}

fn tally(rows: &[SummaryRow], margin: f64) -> String {
    let of = |verdict| count(rows.iter().filter(|row| row.verdict == Some(verdict)).count() as u64);
    format!(
        "Of {}, agent A wins more often in {}, agent B in {}, and {} stayed undecided. In {} the agents \
         are equal, {}.",
        counted(rows.len() as u64, "matchup"),
        of(Verdict::A),
        of(Verdict::B),
        of(Verdict::Undecided),
        of(Verdict::Equal),
        within(margin)
    )
}
