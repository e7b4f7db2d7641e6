//! `baseline`, `urlab compare`, and what the findings claim.

use serde_json::Value;

use super::{assert_drawn, drawn, run, words};
use crate::support::Lab;

fn results(experiment: &str) -> Value {
    let lab = Lab::new();
    lab.write("x.toml", experiment);
    lab.json("run x.toml")
}

fn rows<'a>(results: &'a Value, table: &str, measure: &str) -> Vec<&'a Value> {
    results[table].as_array().unwrap().iter().filter(|row| row["measure"] == measure).collect()
}

fn number(row: &Value, column: &str) -> f64 {
    row[column].as_f64().unwrap()
}

/// Each matchup that has a baseline, and that baseline.
fn pairs(experiment: &str) -> Vec<[u64; 2]> {
    let results = results(&format!("games = 4\n{experiment}"));
    let pair = |row: &Value| ["matchup", "baseline"].map(|key| row[key].as_u64().unwrap());
    rows(&results, "differences", "rolls_mean").into_iter().map(pair).collect()
}

#[test]
fn each_matchup_is_compared_with_its_like() {
    let rules = "rules = ['finkel', 'blitz']\nagents = 'random'\n";
    let sweep = "\n[sweep]\npieces = [1, 2]";
    assert_eq!(pairs(&format!("{rules}baseline = 'Blitz'{sweep}")), [[1, 3], [2, 4]]);
    let one_variant = pairs(&format!("{rules}baseline = 'finkel:pieces=2.0'{sweep}"));
    assert_eq!(one_variant, [[1, 2], [3, 2], [4, 2]]);

    // front-front, front-greedy, front-back, greedy-greedy, greedy-back, back-back
    let agents = "agents = ['front', 'greedy', 'back']\nbaseline = 'greedy'\n";
    assert_eq!(
        pairs(&format!("{agents}pairing = 'all'")),
        [[1, 4], [2, 4], [3, 5], [5, 4], [6, 4]]
    );
    assert_eq!(pairs(&format!("{agents}pairing = 'gauntlet'")), [[2, 1]]);
}

#[test]
fn a_baseline_that_gives_no_comparison_is_refused() {
    let lab = Lab::new();
    for (keys, words) in [
        ("baseline = 'finkle'", ["x.toml:2", "finkel"]),
        ("baseline = 'finkel'", ["x.toml:2", "second rule set"]),
        ("baseline = 'back'", ["x.toml:2", "third agent"]),
        ("baseline = 'finkel'\n[sweep]\npieces = [1, 2]", ["variant", "finkel:pieces=1"]),
    ] {
        lab.write("x.toml", format!("agents = ['back', 'front']\n{keys}"));
        lab.refuses("run x.toml", &words);
    }
    lab.refuses("compare finkel Finkel", &["at least two"]);
    lab.refuses("compare finkel blitz --baseline random", &["is an agent"]);
}

/// An independent solver gives the first player 0.5300499 with one piece, and 0.5185729 with two.
#[test]
fn a_difference_is_the_matchup_less_its_baseline_and_exact_where_both_are_solved() {
    let experiment =
        "games = 300\nrules = ['finkel:pieces=1', 'finkel:pieces=2']\nagents = 'perfect'";
    let found = results(&format!("{experiment}\nbaseline = 'finkel:pieces=1'"));
    let length = rows(&found, "differences", "rolls_mean")[0];
    let [baseline, other] = [0, 1].map(|at| number(&found["summary"][at], "rolls_mean"));
    assert_eq!(number(length, "difference"), other - baseline);
    assert!(number(length, "low") > 0.0 && number(length, "p_value") < 0.05);
    let exact = number(rows(&found, "differences", "first_win_rate")[0], "exact");
    assert!((exact - (0.518_572_9 - 0.530_049_9)).abs() < 3e-6);
    assert!(rows(&found, "differences", "a_win_rate").is_empty());
    let answer = found["findings"].to_string();
    assert!(
        answer.contains("makes the game longer") && answer.contains("lowers the first"),
        "{answer}"
    );
}

/// With one piece there is never a choice, so all agents play alike.
#[test]
fn findings_do_not_rank_what_differs_only_by_chance() {
    let findings = results(
        "games = 500\nrules = 'finkel:pieces=1'\nagents = ['front', 'back', 'greedy', 'random']",
    )["findings"]
        .to_string();
    assert!(findings.contains("No agent clearly wins most often"), "{findings}");
}

#[test]
fn compare_gives_one_scorecard_everywhere() {
    let lab = Lab::new();
    let command = "compare finkel:pieces=3 blitz tablet --agent front --games 300 --out out";
    let (text, found) = (lab.ok(command), lab.json(command));
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    for measure in [
        "rolls_mean",
        "first_win_rate",
        "win_rate_against_random",
        "win_rate_against_greedy",
        "choice_share",
        "no_move_share",
        "lead_changes",
        "comebacks",
    ] {
        let [first, _, last] = rows(&found, "scorecard", measure)[..] else { panic!("{measure}") };
        assert!(first["difference"].is_null() && last["rules"] == "tablet");
        assert_eq!(
            number(last, "difference"),
            number(last, "estimate") - number(first, "estimate")
        );
    }
    let alone = lab.json("match front random --rules blitz --games 300");
    let against_random = rows(&found, "scorecard", "win_rate_against_random")[1];
    assert_eq!(against_random["estimate"], alone["summary"][0]["a_win_rate"]);

    assert_drawn(&lab, "focus differences");
    assert!(words(&lab, "differences").starts_with("Differences from finkel:pieces=3"));
    for file in ["report.html", "report-tables.md", "report-tables.tex"] {
        assert!(lab.read(&format!("out/{file}")).contains("wins against greedy"), "{file}");
    }
    let of_run = drawn(&lab);
    lab.ok("plot out");
    assert!(drawn(&lab) == of_run);
}

#[test]
fn tables_show_what_varies_with_even_decimals() {
    let lab = run("games = 200\nagents = 'greedy'\n[sweep]\npieces = [1, 7]");
    let tables = lab.read("out/report-tables.md");
    let mut lines = tables.lines().filter(|line| line.starts_with('|'));
    assert_eq!(lines.next().unwrap(), r"| \# | pieces | first player wins | rolls per game |");
    let decimals = |line: &str| line.rsplit_once('.').unwrap().1.find(')');
    let [short, long] = [lines.nth(1), lines.next()].map(|line| decimals(line.unwrap()));
    assert_eq!(short, long);
    assert!(tables.contains("rules = finkel; both agents = greedy; games = 200"), "{tables}");
}
