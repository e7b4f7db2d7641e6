use std::fs;

use super::{column, lab_with, notes, results};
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

/// Commands that are each of other work than all the rest.
const WORKS: [&str; 13] = [
    "run study.toml",
    "run other/study.toml",
    "merge parts",
    "match greedy random --games 10",
    "match greedy random --games 10 --rules blitz",
    "compare finkel blitz --agent front --games 10",
    "dice --rolls 10",
    "dice --log one.log",
    "dice --log two.log",
    "review one.txt --judge perfect",
    "review two.txt --judge perfect",
    "exact greedy random --rules finkel:pieces=1",
    "exact greedy random --rules finkel:pieces=1 --position 3/5",
];

fn lab_for_every_work() -> Lab {
    let lab = lab();
    lab.write("other/study.toml", "games = 10\nagents = 'back'");
    lab.write("split.toml", "games = 10\nagents = 'front'");
    lab.ok("run split.toml --shard 1/1 --out parts");
    for (name, roll) in [("one", 1), ("two", 2)] {
        lab.write(&format!("{name}.log"), format!("1\n2\n3\n{roll}\n"));
        lab.write(
            &format!("{name}.txt"),
            format!("rules: finkel:pieces=1\nAnn {roll} 0-{roll}\nBen 0"),
        );
    }
    lab
}

#[test]
fn results_are_replaced_by_the_same_work_and_by_no_other_unless_forced() {
    let lab = lab_for_every_work();
    for held in WORKS {
        lab.ok(&format!("{held} --out out --force"));
        let before = results(&lab, "out");
        for other in WORKS.iter().filter(|&&other| other != held) {
            lab.refuses(&format!("{other} --out out"), &["would be lost", "--force"]);
        }
        lab.ok(&format!("{held} --out out"));
        assert!(results(&lab, "out") == before, "{held}");
    }
    assert!(!lab.path("out/.urlab/replaced-1").exists());
    lab.refuses("run study.toml --shard 1/1 --out parts", &["urlab run split.toml"]);
}

#[test]
fn more_of_the_same_needs_no_force() {
    let lab = lab_for_every_work();
    lab.write("moved/study.toml", lab.read("study.toml"));
    for (folder, first, then) in [
        ("a", "run study.toml", "run moved/study.toml --games 20"),
        ("b", "match greedy random --games 10", "match greedy random --games 20 --gather drama"),
        ("c", "dice --log one.log", "dice --log one.log --confidence 0.99"),
        ("d", "review two.txt --judge perfect", "review one.txt two.txt --judge perfect"),
    ] {
        lab.ok(&format!("{first} --out {folder}"));
        lab.ok(&format!("{then} --out {folder}"));
    }
    assert!(["a", "b"].iter().all(|run| !lab.path(run).join(".urlab/replaced-1").exists()));
}

#[test]
fn an_edit_that_drops_results_keeps_them_whole() {
    let lab = lab();
    lab.ok(RUN);
    let edits = [
        "games = 5\nagents = 'random'",
        "games = 5\nagents = 'back'",
        "games = 5\nagents = 'back'\nseed = 2",
    ];
    for (number, edit) in (1..).zip(edits) {
        let (before, kept) = (results(&lab, "out"), format!("replaced-{number}"));
        lab.write("study.toml", edit);
        assert!(notes(&lab, RUN).contains(&kept));
        assert!(results(&lab, &format!("out/.urlab/{kept}")) == before, "{edit}");
    }
}

#[test]
fn results_that_name_no_command_are_kept_or_refused_by_their_kind() {
    let lab = lab_for_every_work();
    lab.ok("review one.txt --judge perfect --out out");
    let listing = lab.read("out/.urlab-files");
    lab.write("out/.urlab-files", format!("#\n{}", listing.split_once('\n').unwrap().1));
    lab.refuses(RUN, &["another command"]);
    lab.ok("review two.txt --judge perfect --out out");
    assert!(lab.read("out/.urlab/replaced-1/review.json").contains("one.txt"));
}

#[test]
fn each_comparison_gets_a_folder_of_its_own() {
    let lab = Lab::new();
    for (rules, folder) in
        [("blitz", "compare"), ("aseb", "compare-2"), ("blitz", "compare"), ("aseb", "compare-2")]
    {
        let said = notes(&lab, &format!("compare finkel {rules} --agent front --games 10"));
        assert!(said.trim_end().ends_with(folder), "{said}");
        assert!(lab.read(&format!("output/{folder}/scorecard.csv")).contains(rules));
    }
}

#[test]
fn plot_overwrites_a_chart_of_your_own_only_by_force() {
    let lab = lab();
    lab.ok(RUN);
    let chart = results(&lab, "out").into_keys().find(|file| file.starts_with("charts")).unwrap();
    let mine = format!("out/{}", chart.with_extension("pdf").display());
    lab.write(&mine, "my own");
    lab.ok("plot out --format svg");
    lab.refuses("plot out --format pdf", &["did not write", "--force"]);
    assert_eq!(lab.read(&mine), "my own");
    lab.ok("plot out --format pdf --force");
    assert!(fs::read(lab.path(&mine)).unwrap().starts_with(b"%PDF"));
}

#[test]
fn a_net_is_replaced_only_by_itself_with_no_less_training() {
    let lab = Lab::new();
    let train = |flags: &str| format!("train {flags} --out a.net");
    for training in [100, 100, 200] {
        lab.ok(&train(&format!("finkel:pieces=1 --training {training}")));
    }
    let before = fs::read(lab.path("a.net")).unwrap();
    let others = [
        "finkel:pieces=1 --training 100",
        "finkel:pieces=1 --training 200 --hidden 8",
        "blitz:pieces=1 --training 200",
    ];
    for other in others {
        lab.refuses(&train(other), &["`learned:training=200` for `finkel:pieces=1`", "--force"]);
    }
    assert!(fs::read(lab.path("a.net")).unwrap() == before);
    lab.ok(&train("blitz:pieces=1 --training 200 --force"));
    assert!(fs::read(lab.path("a.net")).unwrap() != before);
}

#[test]
fn results_and_their_net_are_kept_when_a_file_of_the_same_name_holds_another_net() {
    let lab = Lab::new();
    let play = |training: u32| {
        lab.ok(&format!("train finkel:pieces=2 --training {training} --out a.net"));
        lab.ok("match learned:file=a.net greedy --rules finkel:pieces=2 --games 99 --out out");
        (lab.read("out/summary.csv"), lab.ok("replay out"))
    };
    let first = play(100);
    assert!(play(3000) != first);
    let kept = "out/.urlab/replaced-1";
    assert!((lab.read(&format!("{kept}/summary.csv")), lab.ok(&format!("replay {kept}"))) == first);
}

#[test]
fn a_cache_that_cannot_be_written_stops_only_a_net_that_has_nowhere_else_to_go() {
    let lab = Lab::new();
    lab.write("cache", "a file, which not even root can write into");
    let train = "train finkel:pieces=1 --training 100";
    assert!(notes(&lab, &format!("{train} --out a.net")).contains("URLAB_CACHE"));
    lab.ok("match learned:file=a.net random --rules finkel:pieces=1 --games 10");
    let said = notes(
        &lab,
        "match learned:training=100 learned:training=100 --rules finkel:pieces=1 --games 10",
    );
    assert_eq!(said.matches("training a net").count(), 1, "{said}");
    let exact = lab.json("exact perfect perfect --rules finkel:pieces=1 --position 14/14");
    assert!((exact["a_win_probability"].as_f64().unwrap() - 4.0 / 7.0).abs() < 1e-6);
    let refused = lab.command(train).output().unwrap();
    assert!(!refused.status.success());
    assert!(
        String::from_utf8_lossy(&refused.stderr).contains("add --out FILE, or set URLAB_CACHE")
    );
}
