use std::fs;

use super::{STUDY, assert_same_results, column, lab_with, notes};

const RUN: &str = "run study.toml --out out";

#[test]
fn raising_games_extends_a_run_to_the_same_bytes() {
    let lab = lab_with(STUDY);
    assert!(!notes(&lab, &format!("{RUN} --games 701")).contains("reused"));
    assert!(notes(&lab, RUN).contains("reused 2,804 games"));
    lab.ok("run study.toml --out unbroken");
    assert_same_results(&lab, "out", "unbroken");
    assert!(!notes(&lab, &format!("{RUN} --fresh")).contains("reused"));
}

#[test]
fn an_edit_plays_only_the_matchups_that_it_changed() {
    let lab = lab_with(STUDY);
    lab.ok(RUN);
    lab.write("study.toml", STUDY.replace("pieces = 3", "pieces = 2"));
    assert!(notes(&lab, RUN).contains("leaves 2 of 4 matchups"));
    lab.ok("run study.toml --out unbroken");
    assert_same_results(&lab, "out", "unbroken");
    assert!(!notes(&lab, &format!("{RUN} --seed 2")).contains("reused"));
}

#[test]
fn a_short_trial_neither_uses_nor_loses_a_long_run() {
    let lab = lab_with("games = 500\nagents = 'random'");
    lab.ok(RUN);
    lab.ok(&format!("{RUN} --games 10"));
    assert_eq!(column(&lab, "out/summary.csv", "games"), ["10"]);
    assert!(notes(&lab, RUN).contains("reused 500 games"));
}

#[test]
fn a_precision_stops_where_it_would_have_whatever_came_before() {
    let study = "agents = ['greedy', 'random']\nprecision = 0.02";
    let lab = lab_with(study);
    lab.ok("run study.toml --threads 7 --out unbroken");
    for (earlier, reused) in [
        ("--precision 0.05", true),
        ("--games 1001", true),
        ("--precision 0.01", false),
        ("--confidence 0.99", false),
        ("--precision none --games 3000", false),
    ] {
        lab.ok(&format!("{RUN} --fresh {earlier}"));
        assert_eq!(notes(&lab, RUN).contains("reused"), reused, "after {earlier}");
        assert_same_results(&lab, "out", "unbroken");
    }
}

#[test]
fn a_damaged_or_outdated_checkpoint_is_named_and_played_again() {
    let lab = lab_with("games = 300\nagents = 'random'\ngather = 'games'");
    lab.ok("run study.toml --out unbroken");
    lab.ok(RUN);
    let checkpoint = "out/.urlab/checkpoint.jsonl";
    let version = env!("CARGO_PKG_VERSION");
    for (from, to, words) in
        [("\"a_wins\":1", "\"a_wins\":2", "damaged"), (version, "0.0.0", "0.0.0")]
    {
        lab.write(checkpoint, lab.read(checkpoint).replace(from, to));
        let said = notes(&lab, RUN);
        assert!(said.contains(words) && said.contains("no earlier game is reused"), "{said}");
        assert_same_results(&lab, "out", "unbroken");
    }
    let mut files =
        fs::read_dir(lab.path("out/.urlab")).unwrap().map(|entry| entry.unwrap().path());
    let rows = files.find(|file| file.extension().is_some_and(|kind| kind == "rows")).unwrap();
    let mut bytes = fs::read(&rows).unwrap();
    bytes[100] ^= 1;
    fs::write(rows, bytes).unwrap();
    assert!(notes(&lab, RUN).contains("played again"));
    assert_same_results(&lab, "out", "unbroken");
}

/// Two programs of one name, which take the first and the last action that they are offered.
#[cfg(unix)]
#[test]
fn programs_are_told_apart_by_folder_and_their_finished_games_never_reused() {
    let lab = lab_with(
        "games = 4\nrules = 'finkel:pieces=3'\nagents = ['greedy', 'old', 'new']
        pairing = 'gauntlet'\ngather = 'games'
        [agent.old]\nbase = 'external'\ncommand = 'sh agent.sh'\nfolder = 'old'
        [agent.new]\nbase = 'old'\nfolder = 'new'",
    );
    for (folder, cut) in [("old", "#"), ("new", "##")] {
        lab.write(&format!("{folder}/agent.sh"), super::SHELL_AGENT.replace("CUT", cut));
    }
    for _ in 0..2 {
        assert!(!notes(&lab, &format!("{RUN} --allow-external")).contains("reused"));
        let rolls = column(&lab, "out/games.csv", "rolls");
        assert_ne!(rolls[..4], rolls[4..]);
    }
}
