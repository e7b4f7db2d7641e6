//! Intervals after `decide`, which stops when the games look most telling.

use super::{covers, of_measure, rows};
use crate::support::Lab;

/// With one piece there is never a choice, so every matchup is the same game with dice of its own.
/// An independent solver gives the first player 0.5300499. That is close to the margin, where a
/// stop misleads most.
#[test]
fn intervals_and_differences_hold_after_a_stop_at_a_verdict() {
    let lab = Lab::new();
    lab.write(
        "x.toml",
        "rules = 'finkel:pieces=1'\nagents = ['front', 'back']\npairing = 'self'\nstart = 'a'
         decide = 0.06\nbaseline = 'front'\nsweep.noise = { from = 0.005, to = 1, step = 0.005 }",
    );
    let results = lab.json("run x.toml");
    let (matchups, differences) =
        (rows(&results, "summary"), of_measure(&results, "differences", "first_win_rate"));
    assert_eq!([matchups.len(), differences.len()], [400, 200]);
    let misses = matchups.iter().filter(|row| !covers(row, "a_win_", 0.530_049_9)).count();
    let false_differences = differences.iter().filter(|row| !covers(row, "", 0.0)).count();
    assert!(misses <= 20 && false_differences <= 10, "{misses} and {false_differences}");
}

#[test]
fn a_ranking_agrees_with_the_verdicts() {
    let lab = Lab::new();
    lab.write(
        "x.toml",
        "rules = 'finkel:pieces=2'\nagents = ['greedy', 'front', 'random']\ndecide = 0.01",
    );
    let findings = lab.json("run x.toml")["findings"].to_string();
    assert!(findings.contains("greedy wins most often"), "{findings}");
}
