//! The answer to a report's question, in at most three sentences.

use super::number::count;
use super::quantity::{achieves, capitalised, matchup_name};
use super::{Narrator, Sentence};
use crate::analysis::{Contrast, Edge, Gauge, Quantity, Question, SummaryRow};
use crate::sim::returns::Whose;
use crate::stats::{Estimate, Sampled};

/// An advantage of less than this, over an even chance, is called small.
const SMALL_EDGE: f64 = 0.025;
/// With a larger share of unfinished games, they are the first thing to know.
const FEW_UNFINISHED: f64 = 0.02;

/// `in 3 of 12 matchups`, or `in all 12 matchups`
pub fn in_some(some: usize, all: usize) -> String {
    match (some, all) {
        (2, 2) => "in both matchups".into(),
        _ if some == all => format!("in all {} matchups", count(all as u64)),
        _ => format!("in {} of {} matchups", count(some as u64), count(all as u64)),
    }
}

impl Narrator {
    pub fn opening(&self) -> Vec<Sentence> {
        let first = Gauge::Quantity(Quantity::of(self.manifest.objective(), Whose::FirstPlayer));
        let length = || self.variation(&Gauge::Quantity(Quantity::ROLLS));
        let mut sentences = match self.question() {
            Question::Dice => self.about_dice(),
            Question::Baseline => self.against_baseline(None),
            Question::Strength => self.strength(),
            Question::FirstAndLength
                if self.tables.summary.iter().any(|row| row.verdict.is_some())
                    && self.tables.summary.len() == 1 =>
            {
                let duel = self.duel(&self.tables.summary[0], self.manifest.objective());
                duel.into_iter().chain(self.first_move(&first)).collect()
            }
            Question::FirstAndLength => {
                self.first_move(&first).into_iter().chain(length()).collect()
            }
            Question::Measure(gauge) => match self.against_baseline(Some(&gauge)) {
                changes if !changes.is_empty() => changes,
                _ if gauge == first => self.first_move(&first),
                _ => Vec::from_iter(self.variation(&gauge)),
            },
        };
        let is_cut = |row: &SummaryRow| row.unfinished as f64 > FEW_UNFINISHED * row.games as f64;
        if sentences.is_empty() {
            sentences.push(Sentence::new("Too few games finished to give an answer.", ""));
        } else if self.tables.summary.iter().any(is_cut) {
            sentences.truncate(1);
            let rest = " so what follows is of the others only, and may mislead.";
            sentences.insert(0, Sentence::new("Many games did not finish,", rest));
        }
        sentences.truncate(3);
        sentences
    }

    /// ` for greedy against random`, unless the run has no other matchup.
    pub(super) fn place(&self, matchup: usize) -> String {
        let (all, entry) = (&self.manifest.matchups, &self.manifest.matchups[matchup - 1]);
        match matchup_name(entry, all) {
            _ if all.len() == 1 => String::new(),
            name if self.manifest.scorecard || name == entry.rules.label => {
                format!(" under {}", entry.rules.label)
            }
            name => format!(" for {name}"),
        }
    }

    /// How `gauge` varies over the matchups, or its value if only one of them has it.
    pub(super) fn variation(&self, gauge: &Gauge) -> Option<Sentence> {
        let (contrast, readings) = (self.contrast(gauge)?, self.readings(gauge));
        let entries = Vec::from_iter(readings.iter().map(|it| &self.manifest.matchups[it.0 - 1]));
        let subject = capitalised(&gauge.subject(&entries));
        let figure = |(matchup, found): (usize, Sampled)| {
            gauge.in_words(found.estimate) + &self.place(matchup)
        };
        Some(Sentence::plain(match contrast {
            Contrast::Single(only) => format!("{subject} is {}.", figure(only)),
            Contrast::Different([low, high]) => {
                format!("{subject} runs from {} to {}.", figure(low), figure(high))
            }
            Contrast::Alike => format!(
                "{subject} is {}, and no other matchup clearly differs.",
                figure(readings[0])
            ),
        }))
    }

    fn first_move(&self, first: &Gauge) -> Vec<Sentence> {
        let (objective, readings) = (self.manifest.objective(), self.readings(first));
        let rows = Vec::from_iter(readings.iter().map(|it| &self.tables.summary[it.0 - 1]));
        let has_position = rows.iter().any(|row| row.position.is_some());
        let subject = if has_position { "The first side of the position" } else { "Moving first" };
        let [helps, hurts] =
            if has_position { ["is ahead", "is behind"] } else { ["helps", "hurts"] };
        if rows.iter().all(|row: &&SummaryRow| row.first_p_value.is_none()) {
            return Vec::from_iter(self.variation(first));
        }
        if let [(matchup, found)] = readings[..] {
            let Estimate { value, low, high } = found.estimate;
            let small = if objective.is_race() && (value - 0.5).abs() < SMALL_EDGE {
                " a little"
            } else {
                ""
            };
            let verdict = match self.edge(rows[0]) {
                Some(Edge::First) => format!("{helps}{small}"),
                Some(Edge::Second) => format!("{hurts}{small}"),
                None if (low..=high).contains(&objective.even()) => {
                    "makes no measurable difference".into()
                }
                None => "may make a difference".into(),
            };
            let rest = format!(
                " the first player {}{}.",
                achieves(objective, Some(found.estimate)),
                self.place(matchup)
            );
            return vec![Sentence::new(format!("{subject} {verdict}:"), rest)];
        }
        let [helped, hurt] = [Edge::First, Edge::Second]
            .map(|edge| rows.iter().filter(|row| self.edge(row) == Some(edge)).count());
        let unsure =
            if helped + hurt < rows.len() { "; for the rest it is too close to tell" } else { "" };
        let verdict = match (helped, hurt) {
            (0, 0) => "shows no advantage that chance could not explain.".to_owned(),
            (_, 0) => format!("{helps} {}{unsure}.", in_some(helped, rows.len())),
            (0, _) => format!("{hurts} {}{unsure}.", in_some(hurt, rows.len())),
            _ => format!("{helps} {}, and {hurts} in {hurt}.", in_some(helped, rows.len())),
        };
        [Sentence::new(format!("{subject} {verdict}"), "")]
            .into_iter()
            .chain(self.variation(first))
            .collect()
    }
}
