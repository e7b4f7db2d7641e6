//! What differs from the baseline.

use super::layout::name;
use super::number::{count, listed};
use super::quantity::{scale, subject};
use super::{Narrator, Sentence};
use crate::analysis::{Change, Comparison, Gauge, Quantity, Side};
use crate::sim::returns::Whose;
use crate::stats::Estimate;
use crate::table::grouped;

/// The least weight of a change that is not the main one: 2% of the length, or 0.2 points of the edge.
const WORTH_A_MENTION: f64 = 0.02;

/// One measure in one matchup, against the same in its baseline.
#[derive(Clone, Copy)]
struct Compared<'a> {
    line: &'a Comparison<'a>,
    side: &'a Side<'a>,
    change: &'a Change<'a>,
}

impl<'a> Compared<'a> {
    /// The rule set or agent that stands in the baseline's place, and the baseline.
    fn names(self) -> [&'a str; 2] {
        let [own, base] =
            [self.side.entry, self.change.baseline].map(|it| [&it.rules, &it.agent_a, &it.agent_b]);
        let at = (0..2).find(|&at| own[at].label != base[at].label).unwrap_or(2);
        [&own[at].label, &base[at].label]
    }

    fn weight(self) -> f64 {
        self.line.weight(self.side)
    }

    fn rises(self) -> bool {
        self.change.amount.value > 0.0
    }

    fn subject(self) -> String {
        let (entry, baseline) = (self.side.entry, self.change.baseline);
        match self.line.gauge().quantity().unwrap_or(self.line.quantity) {
            it if it.is_of_skill() && entry.agent_b.label == baseline.agent_b.label => {
                let what = if it == Quantity::AWinRate { "win rate" } else { "lead" };
                let against = format!("the {what} against {}", name(&entry.agent_b.label));
                let is_plain =
                    self.line.opponent.is_some() || entry.agent_a.label != baseline.agent_a.label;
                if is_plain {
                    against
                } else {
                    against.replacen("the", &format!("{}'s", name(&entry.agent_a.label)), 1)
                }
            }
            it => subject(it, &[entry, baseline]),
        }
    }

    /// What the change does, with no figure.
    fn effect(self) -> String {
        let pick = |words: [&'static str; 2]| words[usize::from(self.rises())];
        match self.line.opponent {
            _ if self.line.quantity == Quantity::ROLLS => {
                format!("makes the game {}", pick(["shorter", "longer"]))
            }
            Some(_) => format!("leaves {} to skill", pick(["less", "more"])),
            None => format!("{} {}", pick(["lowers", "raises"]), self.subject()),
        }
    }

    /// The same, and then its size.
    fn in_full(self, names_baseline: bool) -> [String; 2] {
        let Estimate { value, .. } = self.change.amount;
        let size = if self.rises() { self.change.amount } else { self.change.amount.mirrored(0.0) };
        let (scale, now) = (scale(self.line.quantity), self.side.estimate.value);
        let [from, to] = [now - value, now].map(|it| scale.value(it, scale.places([size])));
        let mut size = scale.of_gap().in_words(size);
        if self.line.quantity == Quantity::ROLLS {
            size = size.replacen(" (", " rolls (", 1);
        }
        let effect = match self.line.opponent {
            Some(_) => format!(
                "{}: {} {}",
                self.effect(),
                self.subject(),
                if self.rises() { "rises" } else { "falls" }
            ),
            None => self.effect(),
        };
        let with =
            if names_baseline { format!(" with {}", name(self.names()[1])) } else { String::new() };
        [effect, format!(" by {size}, from {from}{with} to {to}")]
    }
}

/// The effects of `all` that are clear wherever they were measured, the weightiest first.
fn clear_effects(all: &[Compared]) -> Vec<String> {
    let mut measures =
        grouped(all, |one| if one.line.opponent.is_some() { String::new() } else { one.subject() });
    measures
        .retain(|(_, own)| own.iter().all(|it| it.change.is_clear && it.rises() == own[0].rises()));
    measures.retain(|(_, own)| own.iter().any(|it| it.weight() >= WORTH_A_MENTION));
    measures.sort_by(|a, b| b.1[0].weight().total_cmp(&a.1[0].weight()));
    measures.into_iter().map(|(_, own)| own[0].effect()).collect()
}

impl Narrator {
    /// Empty unless the run has a baseline, and compares any measure that is to be the `only` one.
    pub(super) fn against_baseline(&self, only: Option<&Gauge>) -> Vec<Sentence> {
        let mut lines = self.comparisons();
        lines.retain(|line| only.is_none_or(|only| line.gauge() == *only));
        let sides = lines.iter().flat_map(|line| line.sides.iter().map(move |side| (line, side)));
        let all = Vec::from_iter(sides.filter_map(|(line, side)| {
            Some(Compared { line, side, change: side.change.as_ref()? })
        }));
        let groups = grouped(all.iter().copied(), |one| one.names());
        let mut sentences = Vec::new();
        if let [(_, own)] = &groups[..] {
            let (main, others) = self.main_change(own);
            sentences.push(main);
            sentences.extend((!others.is_empty()).then(|| {
                Sentence::plain(format!("It also {}.", listed(others.into_iter().take(2), "and")))
            }));
            sentences
                .extend(self.unchanged(own).filter(|_| own.iter().any(|it| it.change.is_clear)));
        } else if groups.len() > 1 && all.iter().all(|it| !it.change.is_clear) {
            let (others, baseline) =
                (count(groups.len() as u64), name(self.manifest.baseline_name()));
            sentences.push(Sentence::new(
                format!("None of the {others} others clearly differs from {baseline}."),
                "",
            ));
        } else if groups.len() <= 3 {
            for (_, own) in &groups {
                let (mut main, others) = self.main_change(own);
                if let Some(other) = others.first() {
                    main.rest = format!("{}; it also {other}.", main.rest.trim_end_matches('.'));
                }
                sentences.push(main);
            }
        } else {
            let differing =
                groups.iter().filter(|(_, own)| own.iter().any(|it| it.change.is_clear)).count();
            let [differing, others] = [differing, groups.len()].map(|it| count(it as u64));
            let baseline = name(self.manifest.baseline_name());
            sentences.push(Sentence::new(
                format!("{differing} of the {others} others clearly differ from {baseline}."),
                "",
            ));
            // The largest change each way, in the measure that changes most.
            let focus = self.focus();
            for rises in [false, true] {
                let is_wanted = |one: &&Compared| {
                    one.change.is_clear && one.rises() == rises && Some(one.line.gauge()) == focus
                };
                let largest =
                    all.iter().filter(is_wanted).max_by(|a, b| a.weight().total_cmp(&b.weight()));
                let end = if sentences.len() > 1 { "the other" } else { "one extreme" };
                sentences.extend(largest.map(|one| {
                    Sentence::plain(format!(
                        "At {end}, {} {}.",
                        name(one.names()[0]),
                        one.in_full(false).concat()
                    ))
                }));
            }
        }
        sentences
    }

    /// The weightiest change of one rule set or agent, and its other clear effects.
    fn main_change(&self, own: &[Compared]) -> (Sentence, Vec<String>) {
        let main = *own
            .iter()
            .rev()
            .max_by(|a, b| a.weight().total_cmp(&b.weight()))
            .expect("a group has a change");
        let [changed, baseline] = main.names().map(name);
        if !main.change.is_clear {
            let lead = format!("{changed} does not clearly differ from {baseline}");
            let sentence = match own {
                [Compared { line, side, change }] => {
                    let (scale, now) = (scale(line.quantity), side.estimate);
                    let before = scale.value(now.value - change.amount.value, scale.places([now]));
                    let rest = format!(
                        " {} is {}, against {before}.",
                        main.subject(),
                        scale.in_words(now)
                    );
                    Sentence::new(lead + ":", rest)
                }
                _ => Sentence::new(lead + ".", ""),
            };
            return (sentence, Vec::new());
        }
        let [effect, size] = main.in_full(true);
        let is_alone = self.manifest.scorecard
            || own.iter().all(|it| it.side.entry.matchup == main.side.entry.matchup);
        let place = if is_alone
            || main.line.quantity.is_of_skill() && main.side.entry.rules.label == main.names()[0]
        {
            String::new()
        } else {
            format!(",{}", self.place(main.side.entry.matchup))
        };
        let (lead, detail) =
            effect.split_at(effect.find(": the ").map_or(effect.len(), |at| at + 1));
        let mut others = clear_effects(own);
        others.retain(|other| *other != main.effect());
        (Sentence::new(format!("{changed} {lead}"), format!("{detail}{size}{place}.")), others)
    }

    /// Whether the length and the first player's edge stay as they were, as far as the games can tell.
    fn unchanged(&self, own: &[Compared]) -> Option<Sentence> {
        let first = Quantity::of(self.manifest.objective(), Whose::FirstPlayer);
        let stays = |&(quantity, _): &(Quantity, &str)| {
            let mut changes = own
                .iter()
                .filter(|it| it.line.gauge() == Gauge::Quantity(quantity))
                .map(|it| it.change)
                .peekable();
            changes.peek().is_some()
                && changes.all(|it| !it.is_clear && it.amount.low * it.amount.high <= 0.0)
        };
        let both = [(Quantity::ROLLS, "the length of a game"), (first, "the first player's edge")];
        let same = Vec::from_iter(both.into_iter().filter(stays).map(|it| it.1.to_owned()));
        (!same.is_empty()).then(|| {
            Sentence::plain(format!("It does not measurably change {}.", listed(same, "or")))
        })
    }
}
