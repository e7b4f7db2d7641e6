//! The notes and warnings of a run.

use std::collections::HashSet;

use indicatif::HumanCount;

use super::progress::Progress;
use crate::experiment::plan::Plan;
use crate::monitor::Monitor;
use crate::results::{Manifest, MatchupEntry};
use crate::rules::Rules;
use crate::sim::matchup::MAX_ROLLS;
use crate::sim::tally::Tally;
use crate::table::grouped;

/// The first few of `items`, and how many more there are.
fn few(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(8).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

fn matchups(numbers: &[usize]) -> String {
    format!("matchup{} {}", if numbers.len() == 1 { "" } else { "s" }, few(numbers))
}

pub fn before(plan: &Plan, progress: &[Progress], monitor: &Monitor) {
    let mut seen = HashSet::new();
    let listed = plan.outline.manifest.matchups.iter().zip(&plan.matchups);
    let trapping = listed.filter_map(|(entry, matchup)| {
        let (label, dead_ends) = (&entry.rules.label, matchup.rules.dead_ends());
        (!dead_ends.is_empty() && seen.insert(label))
            .then(|| format!("`{label}` (step {})", few(dead_ends.iter())))
    });
    let trapping = few(trapping);
    if !trapping.is_empty() {
        monitor.warn(format_args!(
            "games may not finish under {trapping}: no rolls take a piece from there off the board; \
             dice that can show a 1, or exact_exit=false, would mend that"
        ));
    }
    let (entries, mut pairs) = (&plan.outline.manifest.matchups, HashSet::new());
    for (entry, matchup) in entries.iter().zip(&plan.matchups) {
        let Some(baseline) = entry.baseline.map(|number| number - 1) else { continue };
        let labels @ (one, other) = (&entry.rules.label, &entries[baseline].rules.label);
        let is_same = || matchup.rules.identity() == plan.matchups[baseline].rules.identity();
        if one != other && pairs.insert(labels) && is_same() {
            monitor.warn(format_args!(
                "`{one}` has the same rules as its baseline `{other}`; `urlab rules` shows each \
                 key's value, and `stack_limit` does nothing without `stack`"
            ));
        }
    }
    let reused: u64 = progress.iter().map(|one| one.tally.games).sum();
    if reused > 0 {
        let done = progress.iter().filter(|one| one.is_done()).count();
        monitor.note(format_args!(
            "reused {} games from the checkpoint, which leaves {} of {} matchups to play; \
             --fresh reuses nothing",
            HumanCount(reused),
            progress.len() - done,
            progress.len()
        ));
    }
}

fn unfinished_advice(entry: &MatchupEntry, tally: &Tally) -> &'static str {
    /// Fewer finished games say too little about how long a game can last.
    const ENOUGH: u64 = 30;
    let rules = entry.rules.spec.parse::<Rules>();
    let has_dead_ends = rules.is_ok_and(|rules| !rules.dead_ends().is_empty());
    let longest = tally.rolls.bins().last().map_or(0, |(rolls, _)| rolls);
    let none_ends_late = longest < entry.max_rolls / 2;
    if has_dead_ends && none_ends_late {
        "pieces get stuck for good under these rules, so change the dice or set exact_exit=false"
    } else if none_ends_late && tally.finished() >= ENOUGH {
        "all the others ended in under half as many, so these seem stuck for good; `urlab replay` shows why"
    } else if entry.max_rolls == MAX_ROLLS {
        "that is the highest limit, so change the rules to shorten the game"
    } else {
        "raise it with --max-rolls"
    }
}

pub fn after(manifest: &Manifest, progress: &[Progress], monitor: &Monitor) {
    let entries = &manifest.matchups;
    let tallies = entries.iter().zip(progress).map(|(entry, one)| (entry, &one.tally));
    let unfinished = tallies.filter(|(_, tally)| tally.unfinished > 0);
    for (advice, alike) in grouped(unfinished, |(entry, tally)| unfinished_advice(entry, tally)) {
        monitor.warn(format_args!(
            "unfinished games: {} in {} reached max_rolls = {}, and have no winner and no length; \
             {advice}",
            HumanCount(alike.iter().map(|(_, tally)| tally.unfinished).sum()),
            matchups(&Vec::from_iter(alike.iter().map(|(entry, _)| entry.matchup))),
            entries[0].max_rolls
        ));
    }
    let capped: Vec<_> = entries.iter().filter(|e| e.hit_cap).map(|entry| entry.matchup).collect();
    if let Some(Progress { goal, .. }) = progress.first().filter(|_| !capped.is_empty()) {
        monitor.warn(format_args!(
            "{} hit the cap of {} games before reaching {}; raise it with --games",
            matchups(&capped),
            HumanCount(goal.games),
            goal.aim()
        ));
    }
}

pub fn partial(progress: &[Progress]) -> String {
    format!(
        "these results are partial: the run was stopped after {} games, with {} of {} matchups \
         complete",
        HumanCount(progress.iter().map(|one| one.tally.games).sum()),
        progress.iter().filter(|one| one.is_done()).count(),
        progress.len()
    )
}
