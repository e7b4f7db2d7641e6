//! Who judges positions, and whom a net may grade.

use super::{number, of_measure};
use crate::support::Lab;

const NET: &str = "learned:training=20000";
/// Ten games leave a net about as good as `random`.
const FAILED_NET: &str = "learned:training=10";

#[test]
fn the_size_of_the_game_picks_the_judge_whatever_the_cache_holds() {
    let lab = Lab::new();
    let needs = |rules: &str, agents: &str| {
        lab.write("x.toml", format!("rules = '{rules}'\nagents = '{agents}'\ngather = 'luck'"));
        let planned = lab.json("run x.toml --dry-run")["matchups"][0].take();
        (planned["table"]["positions"].as_u64(), planned["training"] == true)
    };
    assert_eq!(needs("finkel", "greedy"), (Some(137_870_097), false));
    assert_eq!(needs("finkel", "learned"), (None, false));
    assert_eq!(needs("masters", "greedy"), (None, false));
    assert_eq!(needs("masters:hop=true", "greedy"), (None, true));
    assert_eq!(needs("masters", "perfect"), (Some(500_929_993), false));

    lab.write("game.txt", "rules: finkel:pieces=2\nAnn 3 0-3\nBen 2 0-2\nAnn 1 0-1");
    for command in
        ["review game.txt", "match greedy random --rules aseb:pieces=2 --gather errors --games 99"]
    {
        assert_eq!(
            lab.ok(command),
            lab.ok(command),
            "the first solves, the second reads the cache"
        );
    }
    assert_eq!(lab.json("review game.txt")["judge"], "perfect");
}

#[test]
fn a_net_does_not_grade_itself() {
    let lab = Lab::new();
    let flags = format!("--rules tablet:birds=2 --games 300 --gather errors --judge {NET}");
    let by_net = lab.json(&format!("match {NET} greedy {flags} --out out"));
    let [only] = of_measure(&by_net, "measures", "best_move_share")[..] else { panic!("{by_net}") };
    assert_eq!(only["agent"], "greedy");
    let page = lab.read("out/report.html");
    assert!(page.contains("cannot grade") && !page.contains("against perfect play"));
    lab.ok("plot out");
    lab.refuses(
        &format!("match {NET} perfect {flags}"),
        &["cannot find the errors", "--judge perfect"],
    );

    let by_table =
        lab.json(&format!("match {NET} greedy --rules tablet:birds=2 --games 300 --gather errors"));
    assert!(number(of_measure(&by_table, "measures", "best_move_share")[0], "high") < 0.99);
}

#[test]
fn a_net_that_loses_to_greedy_neither_judges_nor_plays_a_scorecard() {
    let (lab, rules) = (Lab::new(), "finkel:pieces=3");
    lab.write("game.txt", format!("rules: {rules}\nAnn 3 0-3"));
    for command in [
        format!("match greedy random --rules {rules} --gather luck --judge {FAILED_NET}"),
        format!("review game.txt --judge {FAILED_NET}"),
        format!("analyse {rules} 0,1/2,3 --judge {FAILED_NET}"),
        format!("compare {rules} {rules},hop=true --agent {FAILED_NET}"),
    ] {
        lab.refuses(&command, &["is too weak: it beats `greedy` in", rules, "more `training`"]);
    }
    let passes =
        |training| lab.json(&format!("train {rules} --training {training}"))["passed"].take();
    assert_eq!([passes(10), passes(5000)], [false, true]);
    let studied = lab.command(&format!("match {FAILED_NET} random --rules {rules} --games 9"));
    let studied = { studied }.output().unwrap();
    assert!(studied.status.success());
    assert!(String::from_utf8_lossy(&studied.stderr).contains("is too weak: it beats `greedy` in"));
}

/// With one piece there is no choice, so no net can beat `greedy`, and none loses to it.
#[test]
fn a_net_passes_where_skill_counts_for_nothing() {
    let results = Lab::new().json(&format!("analyse finkel:pieces=1 13/14 --judge {FAILED_NET}"));
    assert_eq!(results["exact"], false);
}
