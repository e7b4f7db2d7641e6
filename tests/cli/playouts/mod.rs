//! Whole matches against figures that other simulators measured.

use crate::support::Lab;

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
    let command =
        "match greedy:noise=0.2 random --rules blitz --start roll-off --games 5000 --json";
    let plain = lab.command(command).env("URLAB_NO_KERNEL", "1").output().unwrap();
    assert_eq!(String::from_utf8(plain.stdout).unwrap(), lab.ok(command));
}
