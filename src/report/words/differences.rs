//! What differs between matchups, by how much, and what does not.

use super::Narrator;
use super::layout::name;
use super::number::{Scale, counted, listed};
use super::quantity::{agents, capitalised, scale, shared_by, subject};
use super::sentences::some;
use crate::analysis::{Change, Comparison, Contrast, Edge, End, Quantity, Side, SummaryRow};
use crate::game::Seat;
use crate::sim::measure::Measure::*;
use crate::stats::Estimate;
use crate::table::grouped;

/// The most rule sets or matchups whose differences are put in words.
const MOST_COMPARED: usize = 10;

/// The further measures that get a finding in a run with no baseline.
const NOTABLE: [Quantity; 14] = {
    use Quantity::Other;
    [
        Quantity::A_LEAD,
        Other(LeadSpread, None),
        Other(WinnerRicher, None),
        Other(NetCounters, Some(Seat::A)),
        Other(NetCounters, Some(Seat::B)),
        Other(LeadChanges, None),
        Other(Comebacks, None),
        Other(ChoiceShare, None),
        Other(LossPerGame, Some(Seat::A)),
        Other(LossPerGame, Some(Seat::B)),
        Other(LeadLossPerGame, Some(Seat::A)),
        Other(LeadLossPerGame, Some(Seat::B)),
        Other(BestMoveShare, Some(Seat::A)),
        Other(BestMoveShare, Some(Seat::B)),
    ]
};

type Compared<'a> = (&'a Comparison<'a>, &'a Side<'a>, &'a Change<'a>);

fn subject_of((line, side, change): Compared) -> String {
    let (entry, baseline) = (side.entry, change.baseline);
    let opponent = &entry.agent_b.label;
    if line.quantity.is_of_skill() && *opponent == baseline.agent_b.label {
        let adjusted = if line.quantity.is_adjusted() { "luck-adjusted " } else { "" };
        let what = if scale(line.quantity) == Scale::Percent { "win rate" } else { "lead" };
        return format!("the {adjusted}{what} against {}", name(opponent));
    }
    subject(line.quantity, &[entry, baseline])
}

/// `the mean length of a game in rolls falls from 209.8 to 190.1, by 19.7 (19.3 to 20.1).`
fn change_sentence(compared: Compared) -> String {
    let (line, side, &Change { amount, .. }) = compared;
    let Estimate { value, low, high } = amount;
    let (verb, size) = match value > 0.0 {
        true => ("rises", amount),
        false => ("falls", Estimate { value: -value, low: -high, high: -low }),
    };
    let (scale, now) = (scale(line.quantity), side.estimate.value);
    let places = scale.places([amount]);
    let [from, to] = [now - value, now].map(|value| scale.value(value, places));
    let size = scale.of_gap().in_words(size);
    format!("{} {verb} from {from} to {to}, by {size}.", subject_of(compared))
}

fn paragraph(heading: &str, all: Vec<Compared>) -> String {
    let (clear, unclear): (Vec<_>, Vec<_>) = all.into_iter().partition(|one| one.2.is_clear);
    let mut sentences: Vec<_> = clear.into_iter().map(change_sentence).collect();
    let bounded = |&compared: &Compared| {
        let scale = scale(compared.0.quantity).of_gap();
        format!("{} ({})", subject_of(compared), scale.range(compared.2.amount))
    };
    if !unclear.is_empty() {
        let list = listed(unclear.iter().map(bounded), "or");
        sentences.push(format!("there is no clear difference in {list}."));
    }
    sentences[0] = format!("{heading}, {}", sentences[0]);
    Vec::from_iter(sentences.iter().map(|sentence| capitalised(sentence))).join(" ")
}

impl Narrator<'_> {
    /// A paragraph for each rule set or matchup that has a baseline.
    pub(super) fn against_baseline(self) -> Vec<String> {
        let (comparisons, all) = (self.comparisons(), &self.manifest.matchups);
        let sides =
            comparisons.iter().flat_map(|line| line.sides.iter().map(move |side| (line, side)));
        let mut changes: Vec<Compared> =
            sides.filter_map(|(line, side)| Some((line, side, side.change.as_ref()?))).collect();
        if !self.manifest.scorecard {
            changes.sort_by_key(|(_, side, _)| side.entry.matchup);
        }
        let (same_rules, same_agents) = shared_by(all);
        let heading = |&(_, Side { entry, .. }, Change { baseline, .. }): &Compared| {
            let [rules, old_rules] = [entry, baseline].map(|entry| name(&entry.rules.label));
            if rules == old_rules {
                let place = if same_rules { String::new() } else { format!(" under {rules}") };
                format!("With {} instead of {}{place}", agents(entry), agents(baseline))
            } else if self.manifest.scorecard || same_agents {
                format!("Under {rules} instead of {old_rules}")
            } else {
                format!("Under {rules} instead of {old_rules}, for {}", agents(entry))
            }
        };
        let mut groups = grouped(changes, heading);
        let rest = groups.split_off(groups.len().min(MOST_COMPARED));
        let mut findings: Vec<_> =
            groups.into_iter().map(|(head, all)| paragraph(&head, all)).collect();
        if !rest.is_empty() {
            let differing =
                rest.iter().filter(|(_, all)| all.iter().any(|one| one.2.is_clear)).count();
            findings.push(format!(
                "The table of differences has {}, {differing} of them with a clear difference.",
                counted(rest.len() as u64, "further comparison")
            ));
        }
        findings
    }

    /// The rule sets of a scorecard under which it clearly matters who starts.
    pub(super) fn unfair_starts(self) -> Vec<String> {
        let sentence = |(edge, player): (Edge, &str)| {
            let rows = self.tables.summary.iter().filter(|row| row.agent_a == row.agent_b);
            let rows = rows.filter(|row| self.edge(row) == Some(edge));
            let rules: Vec<_> = rows.map(|row| name(&row.rules)).collect();
            (!rules.is_empty()).then(|| {
                format!(
                    "The {player} player has a clear advantage under {}.",
                    some(rules.into_iter())
                )
            })
        };
        [(Edge::First, "first"), (Edge::Second, "second")]
            .into_iter()
            .filter_map(sentence)
            .collect()
    }

    /// How `quantity` varies over `rows`, or its value if only one of them has it.
    pub(super) fn variation(self, quantity: Quantity, rows: &[&SummaryRow]) -> Option<String> {
        let contrast = self.contrast(quantity, rows.iter().copied())?;
        let (scale, all) = (scale(quantity), &self.manifest.matchups);
        let entries: Vec<_> = rows.iter().map(|row| &all[row.matchup - 1]).collect();
        let is_exact = rows.iter().all(|row| self.exact(row.matchup, quantity).is_some());
        let sharpest = self.sharpest(quantity, rows.iter().map(|row| row.matchup));
        let subject = subject(if is_exact { quantity } else { sharpest }, &entries);
        let end = |end: &End| {
            let figure = scale.in_words(end.estimate) + &self.place(end.row.matchup);
            match end.ties {
                0 => figure,
                ties => format!(
                    "{figure} (with {} too close to tell apart)",
                    counted(ties as u64, "other")
                ),
            }
        };
        Some(match contrast {
            Contrast::Single(only) => format!("{} is {}.", capitalised(&subject), end(&only)),
            Contrast::Different { low, high, gap } => format!(
                "{} differs by {}: it is {}, and {}.",
                capitalised(&subject),
                scale.of_gap().in_words(gap),
                end(&low),
                end(&high)
            ),
            Contrast::Alike { least, most, widest_gap } => {
                let places = scale.places([Estimate::around(0.0, widest_gap / 2.0)]);
                let [least, most] = [least, most].map(|value| scale.value(value, places));
                let gap = scale.of_gap();
                format!(
                    "The matchups show no clear difference in {subject}: the estimates lie from \
                     {least} to {most}, and the intervals span {}{}.",
                    gap.value(widest_gap, places),
                    gap.noun()
                )
            }
        })
    }

    pub(super) fn notable_measures(self) -> Vec<String> {
        let finding = |quantity: Quantity| {
            let needs_two = quantity.seat() == Some(Seat::B) || quantity.is_of_skill();
            // The answer has given the lead already.
            let is_said = quantity.is_of_skill() && !self.manifest.objective().is_race();
            let has_it = |row: &&SummaryRow| {
                self.sampled(row.matchup, quantity).is_some()
                    && !(is_said || needs_two && row.agent_a == row.agent_b)
            };
            self.variation(quantity, &Vec::from_iter(self.tables.summary.iter().filter(has_it)))
        };
        NOTABLE.into_iter().filter_map(finding).collect()
    }
}
