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
        ("greedy random --decide 0.01", "a", "greedy is better than random"),
        ("random greedy --decide 0.01", "b", "greedy is better than random"),
        ("greedy greedy --decide 2%", "equal", "between 48% and 52%"),
        ("greedy greedy --decide 0.001 --games 300", "undecided", "after 300 games"),
    ] {
        let results = lab.json(&format!("match {arguments}"));
        let row = &results["summary"][0];
        assert_eq!(row["verdict"], verdict);
        assert_eq!(row["hit_cap"], verdict == "undecided");
        assert!(row["verdict_low"].as_f64() < row["a_win_low"].as_f64(), "{row}");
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

#[test]
fn taking_the_luck_out_saves_games() {
    let lab = Lab::new();
    for goal in ["--decide 0.005", "--precision 0.005"] {
        let [plain, adjusted] = ["none", "luck"]
            .map(|gather| summary(&lab, &format!("{CLOSE_MATCH} {goal} --gather {gather}")));
        let games = |row: &Value| row["games"].as_u64().unwrap();
        assert!(3 * games(&adjusted) < games(&plain), "{adjusted}\n{plain}");
        let bound = |end: &str| adjusted[format!("adjusted_a_win_{end}")].as_f64().unwrap();
        match goal {
            "--decide 0.005" => assert_eq!([&plain["verdict"], &adjusted["verdict"]], ["b", "b"]),
            _ => assert!(bound("high") - bound("low") <= 0.01),
        }
    }
}

#[test]
fn the_printed_verdict_rests_on_the_luck_adjusted_rate() {
    let row = summary(&Lab::new(), &format!("{CLOSE_MATCH} --games 1000 --gather luck"));
    let p_value = |column: &str| row[column].as_f64().unwrap();
    assert!(p_value("adjusted_a_p_holm") < 0.001, "{row}");
    assert!(p_value("adjusted_a_p_holm") < p_value("a_p_holm") / 100.0, "{row}");
}
