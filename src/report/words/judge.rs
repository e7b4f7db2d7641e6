//! Saying so when a net stood in for the solved game.

use crate::analysis::Analysis;
use crate::options::value::join_with;

use super::layout::name;

/// The rule sets that are named before the rest are counted.
const NAMED: usize = 4;

pub fn judged_by_net(analysis: &Analysis) -> Option<String> {
    let entries = &analysis.manifest.matchups;
    let judge = entries.iter().find_map(|entry| entry.judge.as_ref())?;
    let mut rules: Vec<_> = entries
        .iter()
        .filter(|entry| entry.judge.is_some())
        .map(|entry| name(&entry.rules.label))
        .collect();
    let is_everywhere = rules.len() == entries.len();
    rules.dedup();
    let place = match rules.len() {
        _ if is_everywhere => String::new(),
        ..=NAMED => format!(" under {}", join_with(", ", &rules)),
        count => format!(" under {} and {} more", join_with(", ", &rules[..NAMED]), count - NAMED),
    };
    Some(format!(
        "Positions{place} were judged by the net `{judge}`, not by a solved table. Luck-adjusted \
         rates stay unbiased, but errors are only the net's opinion."
    ))
}
