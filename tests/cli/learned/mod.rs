//! The agent `learned`, `urlab train`, and the nets that caches and result folders keep.

use std::fs;

use crate::support::Lab;

const STUDY: &str = r#"
games  = 3000
rules  = "finkel:pieces=2"
agents = ["learned:training=2000", "greedy"]
"#;

/// The one net that a result folder keeps.
fn kept_net(lab: &Lab, folder: &str) -> std::path::PathBuf {
    let mut nets = fs::read_dir(lab.path(folder).join("nets")).unwrap();
    let net = nets.next().unwrap().unwrap().path();
    assert!(nets.next().is_none());
    net
}

#[test]
fn it_beats_greedy_in_any_kind_of_game() {
    for rules in [
        "playur:pieces=3",
        "rc-bell:pieces=3",
        "finkel:pieces=4,route=O3-O1+M1-M5,dice=d4,rosettes=none",
        "tablet",
    ] {
        let run = Lab::new()
            .json(&format!("match learned:training=8000 greedy --rules {rules} --games 20k"));
        assert!(run["summary"][0]["a_win_low"].as_f64().unwrap() > 0.5, "{rules}: {run}");
    }
}

#[test]
fn looking_further_ahead_gives_less_away() {
    let run = Lab::new().json(
        "match learned:training=3000,depth=2 learned:training=3000 --rules finkel:pieces=3 --games 1000 --gather luck",
    );
    assert!(run["summary"][0]["adjusted_a_win_low"].as_f64().unwrap() > 0.5, "{run}");
}

#[test]
fn a_trained_file_plays_the_games_of_its_recipe_on_any_number_of_threads() {
    let (lab, other) = (Lab::new(), Lab::new());
    let train = "train aseb:pieces=2 --hidden 32 --training 2k --out nets/a.net";
    let trained = lab.json(&format!("{train} --threads 1"));
    other.ok(&format!("{train} --threads 3"));
    assert_eq!(
        fs::read(lab.path("nets/a.net")).unwrap(),
        fs::read(other.path("nets/a.net")).unwrap()
    );
    assert_eq!((&trained["hidden"], &trained["training"]), (&32.into(), &2000.into()));

    let rolls = |agent: &str| {
        let run = lab.json(&format!("match {agent} random --rules aseb:pieces=2 --games 2000"));
        run["summary"][0]["rolls_mean"].as_f64().unwrap()
    };
    assert_eq!(rolls("learned:file=nets/a.net"), rolls("learned:hidden=32,training=2000"));
}

#[test]
fn a_net_that_will_not_do_is_refused_with_the_reason() {
    let lab = Lab::new();
    lab.ok("train blitz:pieces=1 --training 100 --out a.net");
    lab.refuses(
        "match learned:file=a.net random",
        &["trained for `blitz:pieces=1`", "cannot play `finkel`"],
    );
    lab.refuses("match learned:file=a.net,hidden=8 random", &["`hidden` cannot go with `file`"]);
    lab.refuses("match learned:file=b.net random", &["b.net cannot be read"]);
    lab.write("b.net", &fs::read(lab.path("a.net")).unwrap()[..500]);
    lab.refuses("match learned:file=b.net random", &["b.net is damaged"]);
    lab.refuses(
        "match learned random --rules finkel:dice=(faces:values=2+3)",
        &["had not ended", "step 14"],
    );
    lab.refuses("analyse finkel 1/2 --judge learned:file=a.net", &["`hidden` and `training`"]);
    lab.refuses("train finkel --hidden 0", &["--hidden", "2 to 512"]);
    lab.write("notes.txt", "mine");
    lab.refuses("train finkel --out notes.txt", &["holds something else", "--force"]);
}

#[test]
fn the_cache_lists_and_clears_nets() {
    let lab = Lab::new();
    lab.ok("train kendall:pieces=1 --training 100");
    lab.ok("train tablet --training 100 --hidden 4");
    assert!(lab.ok("cache").contains("kendall:pieces=1, the net of `learned:training=100`"));
    assert_eq!(lab.json("cache clear kendall:pieces=1")["nets"].as_array().unwrap().len(), 1);
    assert_eq!(lab.json("cache")["nets"][0]["rules"], "tablet");
    lab.ok("cache clear");
    assert_eq!(fs::read_dir(lab.path("cache")).unwrap().count(), 0);
}

#[test]
fn a_preset_needs_no_training_and_plays_the_same_from_a_file() {
    let lab = Lab::new();
    assert!(lab.ok("train playur").contains("It is built in"));
    lab.ok("train playur --out a.net");
    let rolls = |agent| {
        let command = format!("match {agent} greedy --rules finkel:stack=rosettes --games 500");
        lab.json(&command)["summary"][0]["rolls_mean"].take()
    };
    assert_eq!(rolls("learned"), rolls("learned:file=a.net"));
    assert!(lab.json("cache")["nets"].as_array().unwrap().is_empty());
}

#[test]
fn the_cache_says_how_to_play_an_earlier_trainers_net() {
    let lab = Lab::new();
    let stored = include_bytes!("../../release/ab9123e/stored/tablet.net");
    fs::create_dir_all(lab.path("cache")).unwrap();
    lab.write("cache/net-v1-0123456789abcdef.net", stored);
    let agent = lab.json("cache")["nets"][0]["agent"].take();
    assert!(agent.as_str().unwrap().starts_with("learned:file="), "{agent}");
    lab.ok(&format!("match {} greedy --rules tablet:birds=2 --games 9", agent.as_str().unwrap()));
}

#[test]
fn a_folder_replays_its_games_by_its_own_net() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    lab.ok("run study.toml --gather games --out out");
    lab.ok("cache clear");
    for (number, row) in (1..=5).zip(lab.read("out/games.csv").lines().skip(1)) {
        let game = lab.json(&format!("replay out --game {number}"));
        let counts = ["rolls", "moves", "turns", "captures"].map(|key| game[key].to_string());
        assert!(row.ends_with(&(counts.join(",") + ",,")), "{row}");
    }
    assert!(lab.json("cache")["nets"].as_array().unwrap().is_empty());

    lab.ok("train finkel:pieces=2 --training 100 --out other.net");
    fs::copy(lab.path("other.net"), kept_net(&lab, "out")).unwrap();
    lab.refuses("replay out", &["is not the net that was used"]);
}

#[test]
fn shards_merge_only_if_they_used_the_same_net() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    lab.ok("run study.toml --out whole");
    lab.ok("run study.toml --shard 1/2 --out parts");
    lab.ok("run study.toml --shard 2/2 --out parts");
    lab.ok("merge parts --out merged");
    for file in ["run.json", "summary.csv"] {
        assert_eq!(lab.read(&format!("merged/{file}")), lab.read(&format!("whole/{file}")));
    }
    assert_eq!(
        fs::read(kept_net(&lab, "merged")).unwrap(),
        fs::read(kept_net(&lab, "whole")).unwrap()
    );

    lab.write("study.toml", STUDY.replace("training=2000", "file=a.net"));
    for (shard, training) in [(1, 100), (2, 200)] {
        lab.ok(&format!("train finkel:pieces=2 --training {training} --out a.net"));
        lab.ok(&format!("run study.toml --shard {shard}/2 --out mixed"));
    }
    lab.refuses("merge mixed --out merged", &["used different nets in matchup 1"]);
}

#[test]
fn a_net_judges_where_no_table_does_and_says_so() {
    let lab = Lab::new();
    lab.write("large.toml", "rules = 'tablet:sharing=true'\nagents = 'greedy'\ngather = 'luck'");
    assert!(lab.ok("run large.toml --dry-run").contains("training a net"));
    let run = "match greedy random --rules tablet --games 200 --gather errors,luck";
    let text = lab.ok(&format!("{run} --judge learned:training=8000 --out out"));
    assert!(text.contains("luck-adjusted") && text.contains("judged by a net"), "{text}");
    assert!(lab.read("out/report.html").contains("judged by a net"));
    kept_net(&lab, "out");
    lab.refuses(&format!("{run} --judge greedy"), &["--judge", "learned"]);
}
