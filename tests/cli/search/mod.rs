//! `expectimax` and `mcts` in play.

use std::collections::HashMap;

use crate::support::Lab;

/// The summary table of a match.
fn summary(arguments: &str) -> String {
    let lab = Lab::new();
    lab.ok(&format!("match {arguments} --out out"));
    lab.read("out/summary.csv")
}

fn rows(table: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn figure(summary: &str, column: &str) -> f64 {
    rows(summary)[0][column].parse().unwrap()
}

/// Checks that the whole interval of the first agent's win rate lies above `rate`.
fn wins_more_than(rate: f64, arguments: &str) {
    let low = figure(&summary(arguments), "a_win_low");
    assert!(low > rate, "{arguments}: the interval starts at {low}");
}

#[test]
fn depth_three_wins_85_percent_against_greedy() {
    wins_more_than(0.85, "expectimax:depth=3 greedy --games 200");
}

#[test]
fn deeper_expectimax_is_stronger() {
    wins_more_than(0.5, "expectimax:depth=2 expectimax:depth=1 --games 1500");
}

#[test]
fn both_searches_beat_greedy_in_both_games() {
    wins_more_than(0.5, "expectimax greedy --rules tablet --games 1000");
    wins_more_than(0.5, "mcts greedy --rules tablet --games 1000");
    wins_more_than(0.5, "mcts:playouts=50 greedy --games 50");
}

/// Luck-adjusted intervals are narrow enough to show each gap in a thousand games.
#[test]
fn both_searches_rank_between_greedy_and_perfect() {
    let against_perfect = |agent: &str| {
        let table =
            summary(&format!("{agent} perfect --rules finkel:pieces=2 --games 1000 --gather luck"));
        (figure(&table, "adjusted_a_win_low"), figure(&table, "adjusted_a_win_high"))
    };
    let (_, greedy) = against_perfect("greedy");
    for agent in ["expectimax:depth=2", "mcts:playouts=50"] {
        let (low, high) = against_perfect(agent);
        assert!(greedy < low && high < 0.5, "{agent} wins {low} to {high}; greedy up to {greedy}");
    }
}

#[test]
fn threads_change_no_game() {
    let arguments = "expectimax mcts:playouts=20,horizon=2 --rules tablet --games 40";
    let [one, three] = [1, 3].map(|n| summary(&format!("{arguments} --threads {n}")));
    assert_eq!(one, three);
}

#[test]
fn an_option_that_makes_no_sense_is_refused_by_name() {
    let lab = Lab::new();
    lab.refuses("match mcts:objective=counters greedy", &["`objective=counters`", "`finkel`"]);
    lab.refuses("match expectimax:depth=13 greedy", &["`depth`", "1 to 12"]);
    lab.refuses("match expectimax:depth=0 greedy", &["`depth`", "1 to 12"]);
    lab.refuses("match mcts:playouts=2M greedy", &["`playouts`", "1 to 1000000"]);
    lab.refuses("match mcts:depth=3 greedy", &["`mcts`", "unknown option `depth`"]);
    lab.refuses("match expectimax:threat=nan greedy", &["`threat`", "not a number"]);
}

#[test]
fn playing_for_counters_ends_richer_than_playing_for_the_race() {
    for agent in ["expectimax:depth=2", "mcts:playouts=50"] {
        let lab = Lab::new();
        lab.ok(&format!(
            "match {agent},objective=counters {agent} --rules tablet --games 200 --out out"
        ));
        let measures = lab.read("out/measures.csv");
        let net: Vec<_> =
            rows(&measures).into_iter().filter(|row| row["measure"] == "net_counters").collect();
        let bound = |seat: usize, column: &str| net[seat][column].parse::<f64>().unwrap();
        assert!(bound(0, "low") > bound(1, "high"), "{net:?}");
    }
}
