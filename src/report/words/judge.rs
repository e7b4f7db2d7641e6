//! Saying so when a net stood in for the solved game.

use crate::analysis::Analysis;
use crate::game::Seat;
use crate::options::value::join_with;
use crate::results::{Manifest, MatchupEntry};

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
    let mut sentences =
        vec![format!("Positions{place} were judged by the net `{judge}`, not by a solved table.")];
    if analysis
        .tables
        .summary
        .iter()
        .any(|row| row.adjusted_a_win.rate.or(row.adjusted_a_lead.mean).is_some())
    {
        sentences.push("Luck-adjusted figures stay unbiased.".into());
    }
    if analysis.manifest.gathers("errors") {
        sentences.push("Errors are only the net's opinion.".into());
        let is_left_out =
            |entry: &MatchupEntry| Seat::BOTH.iter().any(|&seat| !entry.is_graded(seat));
        sentences.extend(entries.iter().any(is_left_out).then(|| {
            "It cannot grade `learned` or `perfect`; for their errors, add --judge perfect, which \
             solves the game."
                .into()
        }));
    }
    Some(sentences.join(" "))
}

/// Who played a scorecard, and whether intervals allow for a net. Each sentence ends with a space.
pub fn played_by(manifest: &Manifest) -> String {
    let first = manifest.matchups.first().filter(|_| manifest.scorecard);
    let mut text =
        first.map_or(String::new(), |one| format!("Played by {}. ", name(&one.agent_a.label)));
    if manifest.net_error {
        text += "Intervals allow for how far a fully trained net strays from perfect play. ";
    }
    text
}
