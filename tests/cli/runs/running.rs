use super::{STUDY, assert_same_results, column, lab_with, notes};
use crate::support::Lab;

#[test]
fn init_writes_a_file_that_runs_and_overwrites_nothing() {
    let lab = Lab::new();
    lab.ok("init");
    lab.write("experiment.toml", lab.read("experiment.toml") + "[sweep]\ntraining = [100]\n");
    lab.ok("run experiment.toml --games 50");
    assert_eq!(column(&lab, "output/experiment/summary.csv", "games"), ["50"; 6]);
    lab.write("experiment.toml", "mine");
    lab.refuses("init", &["already exists", "--force"]);
    assert_eq!(lab.read("experiment.toml"), "mine");
}

#[test]
fn results_are_the_same_bytes_with_1_2_and_7_threads() {
    let lab = lab_with(STUDY);
    for threads in [1, 2, 7] {
        lab.ok(&format!("run study.toml --threads {threads} --out t{threads}"));
    }
    assert_same_results(&lab, "t1", "t2");
    assert_same_results(&lab, "t1", "t7");
}

#[test]
fn a_matchup_plays_the_same_games_in_a_file_and_alone() {
    let lab = lab_with(STUDY);
    lab.ok("run study.toml --out file");
    lab.ok("match greedy greedy --rules finkel:pieces=3 --games 1500 --out alone");
    for name in ["a_wins", "first_wins", "rolls_mean"] {
        let in_file = column(&lab, "file/summary.csv", name);
        assert_eq!(column(&lab, "alone/summary.csv", name), in_file[1..2]);
    }
}

#[test]
fn match_writes_no_folder_unless_asked() {
    let lab = Lab::new();
    assert_eq!(lab.json("match greedy random --games 1e2")["summary"][0]["games"], 100);
    lab.refuses("match greedy random --gather games", &["--out"]);
    assert_eq!(std::fs::read_dir(lab.path("")).unwrap().count(), 0);
}

#[test]
fn the_recorded_command_gives_the_same_results() {
    let lab = lab_with(STUDY);
    lab.ok("run ./study.toml --games 40 --seed 9 --max-rolls 70 --gather none --fresh --out first");
    let manifest: serde_json::Value = serde_json::from_str(&lab.read("first/run.json")).unwrap();
    let command = manifest["command"].as_str().unwrap().strip_prefix("urlab ").unwrap();
    lab.ok(command);
    assert_same_results(&lab, "first", "output/study");
}

#[test]
fn the_rows_of_the_games_come_in_order_and_add_up_to_the_summary() {
    let lab = lab_with(STUDY);
    lab.ok("run study.toml --threads 7 --out out");
    let numbers = |name| -> Vec<u64> {
        column(&lab, "out/games.csv", name).iter().map(|cell| cell.parse().unwrap()).collect()
    };
    assert_eq!(numbers("game"), (1..=1500).collect::<Vec<_>>().repeat(4));
    let means = column(&lab, "out/summary.csv", "rolls_mean");
    for (rolls, mean) in numbers("rolls").chunks(1500).zip(means) {
        let from_rows = rolls.iter().sum::<u64>() as f64 / 1500.0;
        assert!((from_rows - mean.parse::<f64>().unwrap()).abs() < 1e-9);
    }
}

#[test]
fn a_dry_run_lists_the_swept_matchups_and_writes_nothing() {
    let lab = lab_with("agents = ['greedy', 'random']\n[sweep]\npieces = '2..4'");
    let listed = lab.ok("run study.toml --dry-run");
    assert!(listed.contains("finkel:pieces=4") && listed.contains("3 matchups, 300,000 games"));
    assert_eq!(lab.json("run study.toml --dry-run")["matchups"][2]["rules"], "finkel:pieces=4");
    assert!(!lab.path("output").exists());
    lab.ok("run study.toml --games 10");
    assert_eq!(column(&lab, "output/study/summary.csv", "pieces"), ["2", "3", "4"]);
}

#[test]
fn a_precision_is_reached_or_the_cap_is_named() {
    let lab = Lab::new();
    let command = "match greedy random --precision 0.02";
    let row = &lab.json(command)["summary"][0];
    // The first player's rate is near a half, which takes 1.96² / 4 / 0.02² = 2,401 games.
    assert_eq!(row["games"], 2560);
    assert!(
        row["first_win_high"].as_f64().unwrap() - row["first_win_low"].as_f64().unwrap() < 0.04
    );
    assert!(!notes(&lab, command).contains("cap"));
    assert!(notes(&lab, &format!("{command} --games 1000")).contains("hit the cap of 1,000"));
}

#[test]
fn unfinished_games_and_dead_ends_are_warned_of_even_when_quiet() {
    let lab = Lab::new();
    let rules = "finkel:pieces=1,dice=faces:values=2+3";
    let said =
        notes(&lab, &format!("match random random --rules {rules} --games 20 --max-rolls 99 -q"));
    assert!(said.contains("(step 14)") && said.contains("max_rolls = 99"), "{said}");
}

#[test]
fn a_file_may_only_throw_dice() {
    let study = "throw = ['four-binary', 'loaded']\nrolls = 1e5\nagainst = 'four-binary'
        [dice.loaded]\nmark_chance = 0.6";
    let lab = lab_with(study);
    lab.ok("run study.toml --out out");
    assert_eq!(column(&lab, "out/dice_tests.csv", "source"), ["four-binary", "loaded"]);
    assert!(column(&lab, "out/dice_tests.csv", "p_value")[1].parse::<f64>().unwrap() < 1e-9);
}

#[test]
fn a_file_saved_by_windows_gives_the_same_results() {
    let study = "title = 'Café'\ngames = 20\nagents = 'greedy'\n";
    let lab = lab_with(study);
    lab.ok("run study.toml --out clean");
    let windows = study.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let code_page = windows.chars().map(|letter| letter as u8).collect();
    for bytes in [marked.clone().into_bytes(), utf16, code_page] {
        lab.write("study.toml", bytes);
        lab.ok("run study.toml --out saved");
        assert_same_results(&lab, "clean", "saved");
    }
}

#[test]
fn bad_input_is_refused_before_any_folder_is_made() {
    let lab = lab_with("agents = ['random',\n  'gredy']");
    lab.refuses("run study.toml", &["study.toml:2:3", "did you mean `greedy`"]);
    lab.refuses("run missing.toml", &["missing.toml"]);
    lab.write("study.toml", "#".repeat(2 << 20));
    lab.refuses("run study.toml", &["larger than"]);
    lab.write("study.toml", STUDY);
    lab.refuses("run study.toml --games -5", &["--games", "out of range"]);
    lab.refuses("run study.toml --games 1e13", &["--games", "1000000000000"]);
    lab.refuses("run study.toml --games 1e10", &["too many to list"]);
    lab.refuses("run study.toml --gather lcuk", &["--gather", "`luck`"]);
    lab.refuses("run study.toml --shard 4/3", &["--shard", "from 1 to 3"]);
    lab.refuses("match greedy random --start c --out output", &["--start", "roll-off"]);
    assert!(!lab.path("output").exists());
}

#[cfg(unix)]
#[test]
fn a_file_starts_a_program_only_when_allowed_and_in_its_own_folder() {
    let lab = Lab::new();
    let study = "agents = ['bot', 'random']\n[agent.bot]\nbase = 'external'
        command = ['sh', '-c', 'touch \"it ran\"']";
    lab.write("theirs/study.toml", study);
    lab.refuses("run theirs/study.toml", &["--allow-external", "touch"]);
    assert!(lab.ok("run theirs/study.toml --dry-run").contains("touch"));
    assert!(!lab.path("theirs/it ran").exists());
    let failed = lab.command("run theirs/study.toml --allow-external").output().unwrap();
    assert_eq!(failed.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&failed.stderr).contains("matchup 1, `bot` against `random`"));
    assert!(lab.path("theirs/it ran").exists());
}

#[test]
fn a_higher_roll_limit_is_advised_only_where_it_can_help() {
    let lab = Lab::new();
    let advice = |rules: &str, flags: &str| {
        notes(&lab, &format!("match random random --rules 'finkel:pieces={rules}' {flags}"))
    };
    assert!(advice("7", "--games 99 --max-rolls 150").contains("raise it with --max-rolls"));
    let stuck = advice("1,dice=faces:values=2+3", "--games 99");
    assert!(stuck.contains("stuck for good") && !stuck.contains("raise"), "{stuck}");
    let slow = advice("7,dice=(faces:values=0+1,weights=99999+1)", "--games 1 --max-rolls 1M");
    assert!(slow.contains("highest limit") && !slow.contains("raise"), "{slow}");
}

#[test]
fn a_file_named_with_dots_gets_a_folder_of_its_own() {
    let lab = Lab::new();
    for name in ["..toml", "...toml"] {
        lab.write(name, "games = 5\nagents = 'random'");
        lab.ok(&format!("run {name}"));
        assert!(lab.path(&format!("output/{name}/run.json")).exists());
    }
}

#[test]
fn dry_runs_and_shards_give_the_version_of_their_json() {
    let lab = lab_with("games = 5\nagents = 'random'");
    for flags in ["--dry-run", "--shard 1/2"] {
        assert_eq!(lab.json(&format!("run study.toml {flags}"))["format_version"], 1);
    }
}
