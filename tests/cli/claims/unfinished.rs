//! Games that reach `max_rolls` could have gone either way.

use super::{covers, number, of_measure, rows};
use crate::support::Lab;

/// Most games end with a piece of each side on the last step, and no 1 on the dice.
const STUCK: &str = "match greedy random --rules finkel:dice=faces:values=2+3+4 --max-rolls 400";

#[test]
fn a_few_finished_games_give_no_verdict_star_or_rating() {
    let lab = Lab::new();
    let results = lab.json(&format!("{STUCK} --games 2000 --out out"));
    let row = &results["summary"][0];
    assert!(number(row, "unfinished") > 1900.0 && number(row, "a_win_rate") < 0.4, "{row}");
    assert!(covers(row, "a_win_", 0.05) && covers(row, "a_win_", 0.95), "{row}");
    assert!(number(row, "a_p_holm") > 0.05 && number(row, "first_p_holm") > 0.05, "{row}");
    assert!(rows(&results, "ratings").is_empty());
    assert!(!results["findings"].to_string().contains("beats"), "{}", results["findings"]);
    lab.ok("plot out");
}

#[test]
fn decide_gives_up_where_no_number_of_games_would_do() {
    let results = Lab::new().json(&format!("{STUCK} --decide 0.01"));
    let row = &results["summary"][0];
    assert!(
        row["verdict"] == "undecided" && row["games"] == 128 && row["hit_cap"] == false,
        "{row}"
    );
    assert!(results["findings"].to_string().contains("reached max_rolls unfinished"));
}

#[test]
fn a_cut_run_covers_the_whole_one_and_keeps_the_verdicts_that_are_safe() {
    let (lab, command) = (Lab::new(), "match greedy random --games 5000");
    let [cut, whole] = [" --max-rolls 145", ""].map(|limit| lab.json(&format!("{command}{limit}")));
    let row = &cut["summary"][0];
    assert!((500.0..2000.0).contains(&number(row, "unfinished")), "{row}");
    assert!(covers(row, "a_win_", number(&whole["summary"][0], "a_win_rate")), "{row}");
    assert!(covers(&cut["ratings"][1], "", number(&whole["ratings"][1], "rating")));
    assert!(cut["findings"].to_string().contains("greedy beats random"), "{}", cut["findings"]);
}

/// The limits cut only the longer game, or both.
#[test]
fn lengths_are_compared_only_if_unfinished_games_cannot_reverse_them() {
    let lab = Lab::new();
    let rules = "rules = ['finkel:pieces=3', 'finkel:pieces=7']\nbaseline = 'finkel:pieces=3'";
    lab.write("x.toml", format!("games = 500\nagents = 'random'\n{rules}"));
    let longer_cut = lab.json("run x.toml --max-rolls 170");
    let unfinished = |results: &serde_json::Value| {
        [0, 1].map(|at| number(&results["summary"][at], "unfinished") > 0.0)
    };
    assert_eq!(unfinished(&longer_cut), [false, true]);
    assert!(number(of_measure(&longer_cut, "differences", "rolls_mean")[0], "p_holm") < 1e-6);

    let both_cut = lab.json("run x.toml --position 0,0,0/0,0,0 --max-rolls 65");
    assert_eq!(unfinished(&both_cut), [true, true]);
    assert!(of_measure(&both_cut, "differences", "rolls_mean").is_empty());
    assert!(number(of_measure(&both_cut, "differences", "first_win_rate")[0], "p_value") > 0.5);
}
