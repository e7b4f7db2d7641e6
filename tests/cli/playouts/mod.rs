//! Whole matches against figures that other simulators measured.

use crate::support::{Exits, Lab};

/// `reference.csv` has agent A starting every game. Its last column names the source.
fn check_reference(games: u64) {
    let lab = Lab::new();
    let mut table = csv::Reader::from_reader(include_str!("reference.csv").as_bytes());
    for row in table.deserialize::<std::collections::HashMap<String, String>>() {
        let row = row.unwrap();
        let command = format!(
            "match {} {} --rules {} --start a --games {games}",
            row["agent_a"], row["agent_b"], row["rules"]
        );
        let ours = &lab.json(&command)["summary"][0];
        let figure = |column: &str| row[column].parse::<f64>().ok();
        let both_runs = (1.0 / games as f64 + 1.0 / figure("games").unwrap()).sqrt();
        let check = |column: &str, spread: f64| {
            let errors =
                (ours[column].as_f64().unwrap() - figure(column).unwrap()) / (spread * both_runs);
            assert!(
                errors.abs() < 4.0,
                "`{command}`: {column} is off by {errors:.1} standard errors"
            );
        };
        let rate = figure("first_win_rate").unwrap();
        check("first_win_rate", (rate * (1.0 - rate)).sqrt());
        for unit in ["rolls", "moves", "turns", "captures", "winner_counters", "pool"] {
            if let Some(sd) = figure(&format!("{unit}_sd")) {
                check(&format!("{unit}_mean"), sd);
                // The error of a standard deviation is at most this, up to a kurtosis of 5.
                check(&format!("{unit}_sd"), sd);
            }
        }
    }
}

#[test]
fn matches_agree_with_other_simulators() {
    check_reference(500_000);
}

#[test]
fn the_kernel_and_the_plain_engine_print_the_same() {
    let lab = Lab::new();
    lab.write(
        "study.toml",
        "agents = ['greedy:noise=0.2', 'random']\nrules = 'blitz'\nstart = 'roll-off'\ngames = 5000",
    );
    let results = |engine: &str| {
        let run = |flags: &str| {
            let mut command = lab.command(&format!("run study.toml --fresh --json {flags}"));
            command.env_remove("URLAB_NO_KERNEL");
            command.envs((engine == "plain").then_some(("URLAB_NO_KERNEL", "1")));
            let done = command.exits(0);
            serde_json::from_slice::<serde_json::Value>(&done.stdout).unwrap()
        };
        assert_eq!(run("--dry-run")["matchups"][0]["engine"], engine);
        run("")
    };
    assert_eq!(results("kernel"), results("plain"));
}

/// Stored games must replay the same in every release. These totals say nothing about being right,
/// only about being unchanged: if one moves, undo the change to the streams or the agent.
#[test]
fn games_are_the_same_as_at_the_first_release() {
    let pinned = [
        ("finkel", "random", 2530),
        ("blitz", "greedy:noise=0.1", 2145),
        ("finkel:route=murray,dice=knucklebone,pieces=3", "back", 2118),
        (
            "finkel:dice=(binary:mark_chance=0.51),captured_to=first-square",
            "priority:prefer=escape+least-risk",
            2221,
        ),
        ("twenty-squares:dice=tablet,exact_exit=false", "front", 1072),
        ("masters", "weighted", 4066),
        ("finkel", "expectimax", 3263),
        ("aseb", "mcts:horizon=2", 2407),
        ("finkel:pieces=2", "perfect", 686),
        ("tablet", "random", 1864),
        ("tablet:sharing=true", "weighted", 1781),
        ("tablet", "greedy:objective=counters", 2016),
        ("tablet", "expectimax", 1976),
        ("tablet", "mcts:objective=counters", 1950),
    ];
    let lab = Lab::new();
    for (rules, agent, rolls) in pinned {
        let played =
            lab.json(&format!("match {agent} greedy --rules {rules} --games 20 --start roll-off"));
        let mean = played["summary"][0]["rolls_mean"].as_f64().unwrap();
        assert_eq!((mean * 20.0).round(), f64::from(rolls), "{agent} in {rules}");
    }
}
