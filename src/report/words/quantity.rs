//! What each quantity is called, and how its figures are written.

use super::layout::name;
use super::number::Scale;
use crate::analysis::{Comparison, Quantity, Side};
use crate::game::{Objective, Seat};
use crate::results::MatchupEntry;
use crate::sim::measure::Kind;
use crate::sim::measure::Measure::*;
use crate::stats::Estimate;
use crate::table::Word;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn scale(quantity: Quantity) -> Scale {
    if let Some((objective, _)) = quantity.outcome() {
        return Scale::of(objective);
    }
    let Quantity::Other(measure, _) = quantity else { return Scale::Plain };
    match (measure, measure.about().kind) {
        (LeadSpread, _) => Scale::Counters,
        (LossPerDecision | LossPerGame, _) | (_, Kind::Rate | Kind::Share) => Scale::Percent,
        _ => Scale::Plain,
    }
}

/// `wins 61.0% (60.7 to 61.3) of games`, or `leads by 6.4 counters (6.1 to 6.7) a game`.
pub fn achieves(objective: Objective, mean: Option<Estimate>) -> String {
    let figure = |mean| Scale::of(objective).in_words(mean);
    match mean {
        None => "has too few games for an estimate".to_owned(),
        Some(rate) if objective.is_race() => format!("wins {} of games", figure(rate)),
        Some(lead) if lead.value < 0.0 => {
            format!("trails by {} a game", figure(lead.mirrored(0.0)))
        }
        Some(lead) => format!("leads by {} a game", figure(lead)),
    }
}

/// A short name, for a table or a chart.
pub fn heading(quantity: Quantity) -> String {
    let measure = match quantity {
        Quantity::AWinRate => return "A wins".to_owned(),
        Quantity::FirstWinRate => return "first player wins".to_owned(),
        Quantity::ADJUSTED_A => return "A wins, luck-adjusted".to_owned(),
        Quantity::ADJUSTED_FIRST => return "first player wins, luck-adjusted".to_owned(),
        Quantity::Mean(unit) => return format!("{} per game", unit.word()),
        Quantity::Other(measure, _) => measure.about(),
    };
    let whose = quantity.seat().map_or(String::new(), |seat| format!("{seat:?}: "));
    match (measure.title, measure.unit) {
        (title, unit) if scale(quantity) == Scale::Percent || title.contains(unit) => whose + title,
        (title, _) if title.starts_with("counters") => whose + title,
        (title, "per game") => format!("{whose}{title} per game"),
        (title, unit) => format!("{whose}{title}, in {unit}"),
    }
}

/// The name of a line of the scorecard, or of the differences.
pub fn line_heading(&Comparison { quantity, opponent, ref sides }: &Comparison) -> String {
    let Some(opponent) = opponent else {
        let is_even = |side: &Side| side.entry.is_self_play() && !side.entry.has_fixed_starter();
        let whose = if sides.iter().all(is_even) { "each player: " } else { "A: " };
        return heading(quantity).replacen("A: ", whose, 1);
    };
    let adjusted = if quantity.is_adjusted() { ", luck-adjusted" } else { "" };
    let what = if scale(quantity) == Scale::Percent { "wins" } else { "lead in counters" };
    format!("{what} against {}{adjusted}", name(opponent))
}

/// What to call the player of a seat: its name, if that is the same in all of `entries`.
pub fn player(seat: Seat, entries: &[&MatchupEntry]) -> String {
    let label = &entries[0].agent(seat).label;
    match entries.iter().all(|entry| entry.agent(seat).label == *label) {
        true if entries[0].agent_a.label == entries[0].agent_b.label => {
            format!("{} in seat {seat:?}", name(label))
        }
        true => name(label),
        false
            if entries.iter().all(|it| it.agent(seat).family == entries[0].agent(seat).family) =>
        {
            name(&entries[0].agent(seat).family)
        }
        false => format!("the agent named {}", if seat == Seat::A { "first" } else { "second" }),
    }
}

/// The subject of a sentence on `quantity` in `entries`, which are not empty.
pub fn subject(quantity: Quantity, entries: &[&MatchupEntry]) -> String {
    let who = player(quantity.seat().unwrap_or(Seat::A), entries);
    let measure = match quantity {
        Quantity::AWinRate => return format!("the win rate of {who}"),
        Quantity::FirstWinRate => return "the first player's win rate".to_owned(),
        Quantity::ROLLS => return "the length of an average game".to_owned(),
        Quantity::Mean(unit) => return format!("the mean number of {}", unit.word()),
        Quantity::Other(measure, _) => measure,
    };
    match measure {
        AdjustedAWinRate => format!("the luck-adjusted win rate of {who}"),
        ALead | AdjustedALead => format!("the {} of {who}", measure.about().title),
        ChoiceShare => "the share of rolls with a real choice".to_owned(),
        NoMoveShare => "the share of rolls with no move".to_owned(),
        LeadChanges => "the mean number of lead changes".to_owned(),
        Comebacks => "the share of games won from behind at half way".to_owned(),
        WinnerMargin => "the winner's mean margin in steps".to_owned(),
        WinnerRicher => "the share of games in which the winner is also the richer".to_owned(),
        PursesEqual => "the share of games that end with equal purses".to_owned(),
        PoolRanDry => "the share of games in which the pool ran dry".to_owned(),
        NetCounters => format!("the mean gain in counters of {who}"),
        PurseRanDry => format!("the share of games in which the purse of {who} ran dry"),
        ConversionsTried | ConversionsWon => {
            format!("the mean number of {} by {who}", measure.about().title)
        }
        ConversionSuccess | BestMoveShare => {
            format!("the share of {} for {who}", measure.about().title)
        }
        LossPerDecision | LossPerGame => format!("the {} by {who}", measure.about().title),
        LeadLossPerDecision | LeadLossPerGame => {
            format!("the number of {} by {who}", measure.about().title)
        }
        _ => format!("the {}", measure.about().title),
    }
}

/// `greedy against random`
pub fn agents(entry: &MatchupEntry) -> String {
    let (a, b) = (&entry.agent_a.label, &entry.agent_b.label);
    format!("{} against {}", name(a), if a == b { "itself".into() } else { name(b) })
}

/// Whether `all` have the same rules, and whether they have the same agents.
fn shared_by(all: &[MatchupEntry]) -> (bool, bool) {
    let same =
        |label: fn(&MatchupEntry) -> &String| all.iter().all(|one| label(one) == label(&all[0]));
    (same(|one| &one.rules.label), same(|one| &one.agent_a.label) && same(|one| &one.agent_b.label))
}

/// Names `entry` by what sets it apart among `all`.
pub fn matchup_name(entry: &MatchupEntry, all: &[MatchupEntry]) -> String {
    match shared_by(all) {
        (true, _) => agents(entry),
        (false, true) => name(&entry.rules.label),
        (false, false) => format!("{} under {}", agents(entry), name(&entry.rules.label)),
    }
}
