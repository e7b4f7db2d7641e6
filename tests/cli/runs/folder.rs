use std::fs;

use super::{column, lab_with, results};
use crate::support::Lab;

const RUN: &str = "run study.toml --out out";

fn lab() -> Lab {
    lab_with("games = 10\nagents = 'random'")
}

#[test]
fn a_new_run_replaces_all_of_the_earlier_results() {
    let lab = lab();
    lab.ok(&format!("{RUN} --gather games"));
    assert!(lab.path("out/games.parquet").exists());
    lab.ok(&format!("{RUN} --games 20"));
    assert_eq!(column(&lab, "out/summary.csv", "games"), ["20"]);
    assert!(!lab.path("out/games.parquet").exists());
}

#[test]
fn a_folder_of_other_files_is_left_exactly_as_it_was() {
    let lab = lab();
    lab.write("out/summary.csv", "my own");
    lab.refuses(RUN, &["summary.csv", "--force"]);
    assert_eq!(lab.read("out/summary.csv"), "my own");
    assert_eq!(fs::read_dir(lab.path("out")).unwrap().count(), 1);
    lab.refuses("run study.toml --out study.toml", &["cannot write results to study.toml"]);
}

#[test]
fn files_added_beside_results_need_force_and_outlive_it() {
    for mine in ["out/games.csv", "out/charts/mine.svg", "out/notes/today.txt"] {
        let lab = lab();
        lab.ok(RUN);
        lab.write(mine, "my own");
        lab.refuses(RUN, &["did not write"]);
        lab.ok(&format!("{RUN} --force --games 20"));
        assert_eq!(column(&lab, "out/summary.csv", "games"), ["20"]);
        assert_eq!(lab.read(mine), "my own");
    }
}

#[test]
fn a_clone_without_checkpoints_or_large_tables_is_still_ours() {
    let lab = lab();
    lab.ok(RUN);
    let before = results(&lab, "out");
    assert_eq!(lab.read("out/.urlab/.gitignore"), "*\n");
    fs::remove_dir_all(lab.path("out/.urlab")).unwrap();
    fs::remove_file(lab.path("out/lengths.parquet")).unwrap();
    lab.write("out/.DS_Store", "");
    lab.ok(RUN);
    fs::remove_file(lab.path("out/.DS_Store")).unwrap();
    assert!(results(&lab, "out") == before);
}

#[test]
fn results_in_a_newer_format_are_refused_by_name() {
    let lab = lab();
    lab.ok(RUN);
    lab.write("out/run.json", r#"{ "format_version": 99 }"#);
    for flag in ["", "--force"] {
        lab.refuses(&format!("{RUN} {flag}"), &["format version 99", "newer urlab"]);
    }
    assert!(lab.read("out/run.json").contains("99"));
}

#[test]
fn results_never_replace_their_own_experiment_file() {
    let (lab, study) = (Lab::new(), "games = 10\nagents = 'random'");
    for file in ["out/summary.csv", "out/run.json", "out/charts/lengths.svg"] {
        lab.write(file, study);
        lab.refuses(&format!("run {file} --out out/../out --force"), &["could overwrite", file]);
        assert_eq!(lab.read(file), study);
    }
    lab.write("beside/study.toml", study);
    lab.ok("run beside/study.toml --out beside --force");
    assert_eq!(lab.read("beside/study.toml"), study);
}

#[test]
fn a_refusal_names_every_file_that_force_would_overwrite() {
    let lab = lab_with(
        "games = 10\nagents = ['random', 'greedy']\npairing = 'round-robin'\nthrow = 'd4'
        rolls = 1000\ngather = ['games', 'drama', 'errors']\nrules = 'finkel:pieces=1'",
    );
    lab.ok(RUN);
    lab.write("out/notes.txt", "my own");
    lab.refuses(RUN, &["notes.txt", "overwrites none"]);
    fs::remove_file(lab.path("out/notes.txt")).unwrap();
    fs::remove_file(lab.path("out/.urlab-files")).unwrap();
    let files = results(&lab, "out");
    lab.refuses(RUN, &files.keys().map(|file| file.to_str().unwrap()).collect::<Vec<_>>());
}
