//! Stopping at a verdict.

use serde_json::Value;

use super::{assert_same_results, column, lab_with, notes};
use crate::support::Lab;

const STUDY: &str = "decide = 0.04
rules = 'finkel:pieces=3'
agents = ['front', 'greedy', 'back']
pairing = 'all'
";
const CLOSE_MATCH: &str = "match perfect:noise=0.1 perfect --rules finkel:pieces=2";

fn summary(lab: &Lab, command: &str) -> Value {
    lab.json(command)["summary"][0].take()
}

#[test]
fn each_verdict_is_reached_and_put_into_words() {
    let lab = Lab::new();
    for (arguments, verdict, words) in [
        ("greedy random --decide 0.01", "a", "greedy beats random"),
        ("random greedy --decide 0.01", "b", "greedy beats random"),
        ("greedy greedy --decide 2%", "equal", "to within 2 points"),
        ("greedy greedy --decide 0.001 --games 300", "undecided", "after 300 games"),
    ] {
        let results = lab.json(&format!("match {arguments}"));
        let row = &results["summary"][0];
        assert_eq!(row["verdict"], verdict);
        assert_eq!(row["hit_cap"], verdict == "undecided");
        assert_eq!(row["verdict_low"], row["a_win_low"]);
        assert!(results["findings"].to_string().contains(words), "{}", results["findings"]);
    }
    assert_eq!(summary(&lab, "match greedy random --decide 0.01")["games"], 128);
    assert_eq!(summary(&lab, "match greedy random --games 10")["verdict"], Value::Null);
    lab.refuses("match greedy random --decide 1", &["--decide", "0.01 or 1%"]);
}

#[test]
fn threads_resuming_and_shards_change_no_result() {
    let lab = lab_with(STUDY);
    lab.ok("run study.toml --threads 1 --out whole");
    let verdicts = column(&lab, "whole/summary.csv", "verdict");
    assert_eq!([&verdicts[2], &verdicts[4]], ["a", "a"]);

    lab.ok("run study.toml --decide 0.1 --games 333 --out resumed");
    assert!(notes(&lab, "run study.toml --threads 3 --out resumed").contains("reused"));
    assert_same_results(&lab, "whole", "resumed");

    // These games run past the points at which the test would have stopped.
    lab.ok("run study.toml --decide none --games 5000 --out longer");
    lab.ok("run study.toml --out longer");
    assert_same_results(&lab, "whole", "longer");

    (1..=2)
        .for_each(|shard| drop(lab.ok(&format!("run study.toml --shard {shard}/2 --out merged"))));
    lab.ok("merge merged --out merged");
    assert_same_results(&lab, "whole", "merged");
}

#[test]
fn with_a_precision_too_both_must_be_reached() {
    let row = summary(&Lab::new(), "match greedy random --decide 0.01 --precision 0.02");
    assert_eq!(row["verdict"], "a");
    // 1.96² / 4 / 0.02² = 2,401 games for the first player's rate, and the next look is at 2,560.
    assert_eq!(row["games"], 2560);
}

/// One run can stop early by chance, so this adds up five.
#[test]
fn taking_the_luck_out_decides_in_fewer_games() {
    let lab = Lab::new();
    let [plain, adjusted] = ["none", "luck"].map(|gather| {
        let games = |seed| {
            let flags = format!("--decide 0.005 --gather {gather} --seed {seed}");
            let row = summary(&lab, &format!("{CLOSE_MATCH} {flags}"));
            assert_eq!(row["verdict"], "b");
            row["games"].as_u64().unwrap()
        };
        (1..=5).map(games).sum::<u64>()
    });
    assert!(3 * adjusted < plain, "{adjusted} games against {plain}");
}

#[test]
fn a_precision_is_that_of_the_luck_adjusted_rates() {
    let row = summary(&Lab::new(), &format!("{CLOSE_MATCH} --precision 0.005 --gather luck"));
    let width = |rate: &str| {
        let end = |end: &str| row[format!("{rate}_{end}")].as_f64().unwrap();
        end("high") - end("low")
    };
    assert!(width("adjusted_a_win") <= 0.01 && width("adjusted_first_win") <= 0.01, "{row}");
    assert!(width("a_win") > 0.03, "{row}");
}

#[test]
fn the_printed_verdict_rests_on_the_luck_adjusted_rate() {
    let row = summary(&Lab::new(), &format!("{CLOSE_MATCH} --games 1000 --gather luck"));
    let p_value = |column: &str| row[column].as_f64().unwrap();
    assert!(p_value("adjusted_a_p_holm") < 0.001, "{row}");
    assert!(p_value("adjusted_a_p_holm") < p_value("a_p_holm") / 100.0, "{row}");
}

#[test]
#[ignore = "needs python3"]
fn needs_python_the_walkthrough_gives_the_games_and_verdicts_that_it_shows() {
    let lab = lab_with(include_str!("../../../examples/score.toml"));
    lab.write("agent.py", include_str!("../../../examples/agent.py"));
    let results = lab.json("run study.toml --allow-external");
    for row in results["summary"].as_array().unwrap() {
        let opponent = row["agent_b"].as_str().unwrap();
        let better = if row["verdict"] == "a" { "mine" } else { opponent };
        let games = indicatif::HumanCount(row["games"].as_u64().unwrap());
        let line = format!("| `{opponent}` | {games} | `{better}` is better |");
        assert!(include_str!("../../../docs/score-your-agent.md").contains(&line), "{line}");
    }
}
