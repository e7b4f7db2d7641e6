//! `urlab dice`, and the tables and words that every command shares.

mod real_logs;
mod tables;
mod workbooks;

use serde_json::{Value, json};

use crate::support::{Exits, Lab};

fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn the_check_prints_the_table_and_claims_no_proof() {
    let text = Lab::new().ok("dice").replace('\n', " ");
    for words in ["1 in 16", "6 in 16", "seed 1", "Chi-square", "cannot prove"] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn every_named_dice_follows_its_table() {
    for dice in ["four-binary", "three-binary", "d4", "stick", "tablet", "knucklebone", "yes-no"] {
        let found = Lab::new().json(&format!("dice {dice}"));
        assert!(found["dice_tests"][0]["p_value"].as_f64().unwrap() > 0.001, "{dice}");
    }
}

#[test]
fn a_bias_of_one_point_is_caught_in_a_million_rolls() {
    let text = Lab::new().ok("dice binary:count=4,mark_chance=0.51 --against four-binary");
    assert!(text.contains("p < 0.0001") && text.contains("do not look like"), "{text}");
}

#[test]
fn a_value_that_the_table_calls_impossible_fails_the_test() {
    let found = Lab::new().json("dice d4 --against knucklebone --rolls 100");
    let test = &found["dice_tests"][0];
    assert_eq!((&test["method"], &test["p_value"]), (&json!("impossible"), &json!(0.0)));
}

#[test]
fn an_impossible_roll_is_refused_with_its_line_or_skipped_and_counted() {
    let lab = Lab::new();
    lab.write("log.csv", "player,roll\nAnn,2\n\nbo,5\nANN,1\nbo,0\n");
    lab.refuses("dice --log log.csv", &["log.csv, line 4", "5 is impossible", "--skip-invalid"]);
    let tests = &lab.json("dice --log log.csv --skip-invalid --out results")["dice_tests"];
    assert_eq!(column(tests, "source"), json!(["all", "Ann", "bo"]));
    assert_eq!(column(tests, "rolls"), json!([3, 2, 1]));
    assert_eq!(column(tests, "skipped"), json!([1, 0, 1]));
    assert_eq!(tests[0]["method"], "exact");
    assert!(lab.read("results/report.html").contains("All 3 rolls"));
    lab.ok("plot results");
}

#[test]
fn flags_settle_what_the_file_leaves_open() {
    let lab = Lab::new();
    lab.write("pairs", "1,2\n2,3\n3,0\n");
    lab.refuses("dice --log pairs", &["--layout"]);
    let counts = |flags| column(&lab.json(&format!("dice --log pairs {flags}"))["dice"], "count");
    assert_eq!(counts("--layout list"), json!([1, 1, 2, 2, 0]));
    assert_eq!(counts("--column 2"), json!([1, 0, 1, 1, 0]));
    assert_eq!(counts("--layout tally"), json!([0, 2, 3, 0, 0]));
}

#[test]
fn several_columns_of_rolls_are_read_together_for_each_player() {
    let lab = Lab::new();
    lab.write("class.csv", "Name,Roll 1,Roll 2,Roll 3,Total\nAnn,1,2,1,4\nBo,0,3,,3\n");
    let rolls =
        |flags| column(&lab.json(&format!("dice --log class.csv {flags}"))["dice_tests"], "rolls");
    assert_eq!(rolls(""), json!([5, 3, 2]));
    assert_eq!(rolls("--column 'roll 1,roll 2'"), json!([4, 2, 2]));
}

#[test]
fn results_never_replace_the_log_that_they_come_from() {
    let lab = Lab::new();
    lab.write("dice.csv", "2\n3\n");
    lab.refuses("dice --log dice.csv --out . --force", &["overwrite dice.csv", "--out"]);
    if cfg!(target_os = "linux") {
        let file = std::fs::File::open(lab.path("dice.csv")).unwrap();
        lab.command("dice --log - --out . --force").stdin(file).exits(2);
    }
    assert_eq!(lab.read("dice.csv"), "2\n3\n");
}

#[test]
fn a_workbook_with_too_much_text_is_refused_before_it_is_loaded() {
    use std::io::Write;
    let lab = Lab::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(lab.path("big.xlsx")).unwrap());
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 65 << 20]).unwrap();
    archive.finish().unwrap();
    lab.refuses("dice --log big.xlsx", &["big.xlsx", "64 MiB", "CSV"]);
}

#[test]
fn no_marks_count_as_four_with_three_dice() {
    let lab = Lab::new();
    lab.write("log.csv", "d1,d2,d3\n0,0,0\n1,0,1\n");
    let found = lab.json("dice three-binary --log log.csv");
    assert_eq!(column(&found["dice"], "count"), json!([0, 1, 0, 1]));
}

#[test]
fn a_workbook_reads_like_its_text_from_a_file_or_standard_input() {
    let lab = Lab::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Class 7B").unwrap();
    sheet.write_column(2, 1, ["Pupil", "Zoë, \"Z\"", "Bo", "Bo"]).unwrap();
    sheet.write(2, 2, "Roll").unwrap().write_column(3, 2, [2, 0]).unwrap();
    sheet.write(5, 2, " 3").unwrap();
    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, 4).unwrap();
    workbook.save(lab.path("log.xlsx")).unwrap();
    lab.write("log.csv", "pupil,roll\n\"Zoë, \"\"Z\"\"\",2\nBo,0\nBo,3\n");
    let clean = lab.ok("dice --log log.csv");
    assert_eq!(lab.ok("dice --log log.xlsx"), clean);
    for name in ["log.csv", "log.xlsx"] {
        let file = std::fs::File::open(lab.path(name)).unwrap();
        assert_eq!(lab.command("dice --log -").stdin(file).exits(0).stdout, clean.as_bytes());
    }
    lab.write("cut.xlsx", &std::fs::read(lab.path("log.xlsx")).unwrap()[..900]);
    lab.refuses("dice --log cut.xlsx", &["cut.xlsx", "workbook"]);
}

/// The rolls are from games at github.com/rossjrw/rossjrw.
#[test]
#[ignore = "needs ../shared"]
fn a_real_log_gives_its_known_results_needs_shared() {
    let lab = Lab::new();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/online-rolls.csv");
    lab.write("log.csv", std::fs::read(path).unwrap());
    lab.refuses("dice --log log.csv", &["line 61"]);
    let tests = &lab.json("dice --log log.csv --skip-invalid")["dice_tests"];
    let found = [(0, "chi_square"), (0, "p_value"), (1, "chi_square"), (2, "chi_square")]
        .map(|(row, name)| format!("{:.5}", tests[row][name].as_f64().unwrap()));
    assert_eq!(found, ["0.43811", "0.97924", "4.60802", "2.21058"]);
    assert_eq!(tests[0]["skipped"], 2);
}
