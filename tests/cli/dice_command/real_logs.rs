//! Logs in the layouts that people use, and the report on a class.

use serde_json::{Value, json};

use super::column;
use crate::support::Lab;

const LOGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/dice_command/logs");
const RECORDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/review/records");

/// `1:5 2:3` for the whole log, and its number of players.
fn found(document: &Value) -> (String, usize) {
    let is_seen = |row: &&Value| row["source"] == "all" && row["count"] != 0;
    let seen = document["dice"].as_array().unwrap().iter().filter(is_seen);
    let counts: Vec<_> = seen.map(|row| format!("{}:{}", row["value"], row["count"])).collect();
    (counts.join(" "), document["dice_tests"].as_array().unwrap().len() - 1)
}

/// Each log is read rightly with the flags in its row and, if it has no flags, unaided. Otherwise
/// it may be refused, but then with advice that gives the right counts.
fn check_cases(table: &str, wanted_cases: usize) {
    let (lab, mut cases) = (Lab::new(), 0);
    for case in csv::Reader::from_path(format!("{LOGS}/{table}")).unwrap().records() {
        let case = case.unwrap();
        let [file, dice, flags, counts, players, text] = [0, 1, 2, 3, 4, 5].map(|at| &case[at]);
        let typed = || text.replace("\\n", "\n").into_bytes();
        let saved = || std::fs::read(format!("{LOGS}/{file}")).unwrap();
        lab.write(file, if table == "cases.csv" { saved() } else { typed() });
        let command = format!("dice {dice} --log {file}");
        cases += 1;
        if let Some(cause) = counts.strip_prefix("refused: ") {
            lab.refuses(&command, &[cause]);
            lab.refuses(&format!("{command} --skip-invalid"), &[cause]);
            continue;
        }
        let counts = counts.trim_end_matches(" or refused");
        let gives_counts = |flags: &&str| {
            let found = found(&lab.json(&format!("{command} {flags}")));
            found.0 == counts && (players.is_empty() || players == found.1.to_string())
        };
        assert!(gives_counts(&flags), "{file}");
        let message = String::from_utf8(lab.command(&command).output().unwrap().stderr).unwrap();
        let advice: Vec<_> =
            message.lines().map(str::trim).filter(|l| l.starts_with("--")).collect();
        let is_right = match message.contains("error:") {
            true if advice.is_empty() => message.contains(flags.split(' ').next().unwrap()),
            true => advice.iter().any(gives_counts),
            false => gives_counts(&""),
        };
        assert!(is_right, "{file}: {message}");
    }
    assert_eq!(cases, wanted_cases);
}

#[test]
fn each_sample_log_gives_its_counts() {
    check_cases("cases.csv", 32);
}

#[test]
fn others_of_the_same_kinds_give_their_counts() {
    check_cases("variations.csv", 60);
}

#[test]
fn a_wrong_total_is_named_as_the_cause() {
    let command = format!("dice --log '{LOGS}/tally-wrong-total.csv'");
    Lab::new().refuses(&command, &["line 5", "the total 781", "should be 780"]);
}

#[test]
fn a_recorded_game_gives_every_roll_of_each_player() {
    let lab = Lab::new();
    for file in ["game.rgn", "game.ur"] {
        let document = lab.json(&format!("dice --log '{RECORDS}/{file}'"));
        assert_eq!(found(&document), ("0:1 1:9 2:12 3:7 4:1".into(), 2), "{file}");
    }
    let several = std::fs::read_to_string(format!("{RECORDS}/several-games.txt")).unwrap();
    let rolls =
        ["Ann ", "Ben "].map(|name| several.lines().filter(|l| l.starts_with(name)).count());
    let tests = &lab.json(&format!("dice --log '{RECORDS}/several-games.txt'"))["dice_tests"];
    assert_eq!(column(tests, "rolls"), json!([rolls[0] + rolls[1], rolls[0], rolls[1]]));
}

#[test]
fn a_recorded_game_is_tested_only_against_the_dice_of_its_rules() {
    let lab = Lab::new();
    lab.write("game.txt", "rules: twenty-squares\nAnn 3 0-3\nBen 2 0-2\nAnn 2 3-5");
    lab.refuses("dice --log game.txt", &["played with the dice `d4`", "urlab dice d4 --log"]);
    assert_eq!(found(&lab.json("dice d4 --log game.txt")), ("2:2 3:1".into(), 2));
}

#[test]
fn the_usual_dice_follow_their_tables_and_a_wrong_table_is_caught() {
    let lab = Lab::new();
    for (dice, values) in [("d20", 20), ("3d6", 16), ("d%", 100), ("4dF", 9), ("coin", 2)] {
        let test = &lab.json(&format!("dice {dice} --rolls 50k"))["dice_tests"][0];
        assert_eq!(test["df"], values - 1);
        assert!(
            ["p_value", "streak_p_value"].iter().all(|p| test[p].as_f64() > Some(0.001)),
            "{test}"
        );
    }
    assert!(lab.ok("dice 2d6 --against d12 --rolls 5k").contains("do not look like"));
}

/// Ten or more comes up in 6 of the 36 throws of two dice.
#[test]
fn a_last_class_is_tested_with_the_chance_of_all_its_values() {
    let lab = Lab::new();
    lab.write("log", "sum,count\n2,1\n3,2\n4,3\n5,4\n6,5\n7,6\n8,5\n9,4\n10 or more,6\n");
    let document = lab.json("dice 2d6 --log log --out out");
    let (last, test) = (&document["dice"][8], &document["dice_tests"][0]);
    assert_eq!([&last["value"], &last["last_value"], &test["df"]], [10, 12, 8]);
    assert!(test["chi_square"].as_f64().unwrap() < 1e-12 && test["streak_p_value"].is_null());
    assert!(lab.read("out/report.html").contains("10 to 12"));
}

#[test]
fn a_pupil_with_biased_or_streaky_dice_is_shown_however_large_the_class() {
    let lab = Lab::new();
    let fair = "2 1 1 3 0 2 3 2 2 1 4 3 1 2 3 2 ".repeat(3);
    let mut log: String = (1..=120).map(|pupil| format!("Pupil {pupil}: {fair}\n")).collect();
    log += &format!("Biased: {}\n", "4 3 4 4 2 ".repeat(9));
    log +=
        &format!("Sticky: 0 0 {}4 4\n", ["1 ".repeat(8), "2 ".repeat(12), "3 ".repeat(8)].concat());
    lab.write("class.txt", log);
    let terminal = lab.ok("dice --log class.txt --out out");
    let flagged: Vec<_> = terminal.lines().filter(|line| line.ends_with("flagged")).collect();
    assert!(
        matches!(flagged[..], [a, b] if a.starts_with("Biased") && b.starts_with("Sticky")),
        "{terminal}"
    );
    let overview = lab.read("out/charts/dice-players.svg");
    assert!(overview.contains("Biased") && overview.contains("Sticky"));
    let page = lab.read("out/report.html");
    assert!(
        page.contains("Sticky come in streaks") && page.find("Biased") < page.find("<svg"),
        "{terminal}"
    );
}

#[test]
fn the_convergence_of_a_short_log_starts_at_its_first_roll() {
    let lab = Lab::new();
    lab.write("log", "2 1 3 2 0 2 1 4 2 2 3 1\n");
    lab.ok("dice --log log --out out");
    assert!(lab.read("out/dice_convergence.csv").contains("\nall,2,1,1,"));
    let chart = lab.read("out/charts/dice-convergence.svg").replace('\n', "");
    assert!([">1<", ">2<", ">5<", ">10<"].iter().all(|tick| chart.contains(tick)));
}

#[test]
fn one_bad_cell_can_be_skipped_without_its_row() {
    let lab = Lab::new();
    lab.write("log", "Name,Roll 1,Roll 2,Roll 3\nAnn,1,7,2\nBo,0,3,3\n");
    lab.refuses("dice --log log", &["line 2", "--skip-invalid-cells"]);
    let tests = &lab.json("dice --log log --skip-invalid-cells")["dice_tests"];
    assert_eq!(column(tests, "rolls"), json!([5, 2, 3]));
    assert_eq!(column(tests, "skipped_cells"), json!([1, 1, 0]));
}

#[test]
fn the_walkthrough_shows_what_its_example_prints() {
    let lab = Lab::new();
    lab.write("class.csv", include_str!("../../../examples/class.csv"));
    let (printed, manual) =
        (lab.ok("dice --log class.csv"), include_str!("../../../docs/class-dice.md"));
    let shown = manual
        .split("```text\n")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().lines());
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown: Vec<_> = shown.map(words).collect();
    assert!(
        shown.len() > 5 && shown.iter().all(|line| words(&printed).contains(line)),
        "{printed}"
    );
}
