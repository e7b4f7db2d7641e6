//! The one question that a report answers first.

use super::{Analysis, Comparison, Gauge, Quantity, Side};
use crate::options::fold_key;
use crate::sim::returns::Whose;

pub enum Question {
    /// Do these rolls follow their table?
    Dice,
    /// What is this measure? The experiment's `focus` asks it.
    Measure(Gauge),
    /// What differs from the baseline?
    Baseline,
    /// Which agent is the best?
    Strength,
    /// What is moving first worth, and how long is a game?
    FirstAndLength,
}

impl Comparison<'_> {
    pub fn gauge(&self) -> Gauge {
        let counted = self
            .quantity
            .outcome()
            .map(|(objective, whose)| (objective, Quantity::of(objective, whose)));
        match (self.opponent, counted) {
            (Some(opponent), Some((objective, _))) => Gauge::Against(objective, fold_key(opponent)),
            _ => Gauge::Quantity(counted.map_or(self.quantity, |it| it.1)),
        }
    }

    /// How much a change matters, on a scale that all measures share. It is 0 unless it is clear.
    pub fn weight(&self, side: &Side) -> f64 {
        let Some(change) = side.change.as_ref().filter(|change| change.is_clear) else {
            return 0.0;
        };
        let before = (side.estimate.value - change.amount.value).abs();
        let large = match self.quantity.outcome() {
            Some((objective, Whose::A)) => {
                if objective.is_race() {
                    0.3
                } else {
                    30.0
                }
            }
            Some((objective, _)) => {
                if objective.is_race() {
                    0.1
                } else {
                    10.0
                }
            }
            None if self.quantity == Quantity::ROLLS => before,
            // The others seldom are the news.
            None => 100.0 * before.max(0.1),
        };
        change.amount.value.abs() / large
    }
}

impl Analysis {
    pub fn question(&self) -> Question {
        let focus =
            self.manifest.experiment["focus"].as_str().and_then(|name| Gauge::parse(name).ok());
        match focus {
            _ if self.tables.summary.is_empty() => Question::Dice,
            Some(gauge) => Question::Measure(gauge),
            None if !self.tables.differences.is_empty() => Question::Baseline,
            None if self.manifest.matchups.iter().all(|entry| entry.is_self_play()) => {
                Question::FirstAndLength
            }
            None => Question::Strength,
        }
    }

    /// The measure that answers the question, if one does.
    pub fn focus(&self) -> Option<Gauge> {
        let outcome = |whose| Some(Gauge::Quantity(Quantity::of(self.manifest.objective(), whose)));
        match self.question() {
            Question::Dice => None,
            Question::Measure(gauge) => Some(gauge),
            Question::Strength => outcome(Whose::A),
            Question::FirstAndLength => outcome(Whose::FirstPlayer),
            Question::Baseline => {
                let weight = |line: &Comparison| {
                    line.sides.iter().map(|side| line.weight(side)).fold(0.0, f64::max)
                };
                let lines = self.comparisons();
                lines
                    .iter()
                    .rev()
                    .max_by(|a, b| weight(a).total_cmp(&weight(b)))
                    .map(Comparison::gauge)
            }
        }
    }
}
