use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use super::column;
use crate::support::Lab;

#[test]
fn sheets_are_named_and_can_be_chosen() {
    let (lab, mut workbook) = (Lab::new(), Workbook::new());
    workbook.add_worksheet().set_name("Blank").unwrap();
    workbook.add_worksheet().set_name("Monday").unwrap().write_column(0, 0, [2, 3]).unwrap();
    workbook.add_worksheet().set_name("Friday").unwrap().write_column(0, 0, [1, 1, 4]).unwrap();
    workbook.save(lab.path("log.xlsx")).unwrap();
    let notes =
        String::from_utf8(lab.command("dice --log log.xlsx").output().unwrap().stderr).unwrap();
    assert!(notes.contains("reading sheet `Monday`") && notes.contains("`Friday`"), "{notes}");
    assert!(!notes.contains("Blank"));
    assert_eq!(lab.json("dice --log log.xlsx --sheet friday")["dice_tests"][0]["rolls"], 3);
    lab.refuses("dice --log log.xlsx --sheet Sunday", &["unknown sheet", "Monday"]);
}

#[test]
fn an_error_names_its_cell() {
    let (lab, mut workbook) = (Lab::new(), Workbook::new());
    let sheet = workbook.add_worksheet();
    sheet.write_row(2, 1, [2; 30]).unwrap().write(2, 27, 9).unwrap();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row(1, 1, ["Name", "Roll"])
        .unwrap()
        .write_column(2, 1, ["Ann", "Bo", "Cy"])
        .unwrap();
    sheet.write_column(2, 2, [2, 3]).unwrap();
    workbook.save(lab.path("log.xlsx")).unwrap();
    lab.refuses("dice --log log.xlsx", &["sheet `Sheet1`, cell AB3: 9 is impossible"]);
    lab.refuses("dice --log log.xlsx --sheet Sheet2", &["cell C5: a roll is missing"]);
}

#[test]
fn a_merged_name_is_filled_in_and_a_merged_roll_is_not_counted_twice() {
    let (lab, mut workbook, plain) = (Lab::new(), Workbook::new(), Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 0, 1, "Our dice", &plain).unwrap();
    sheet.write_row(1, 0, ["Pupil", "Roll"]).unwrap().write_column(2, 1, [2, 1, 3, 0]).unwrap();
    sheet.merge_range(2, 0, 4, 0, "Ann \"A\"", &plain).unwrap();
    sheet
        .write_column(5, 0, ["Bo", "Bo", "Bo"])
        .unwrap()
        .merge_range(6, 1, 7, 1, "4", &plain)
        .unwrap();
    workbook.save(lab.path("log.xlsx")).unwrap();
    lab.refuses("dice --log log.xlsx", &["cell B8", "merged"]);
    let tests = &lab.json("dice --log log.xlsx --skip-invalid")["dice_tests"];
    assert_eq!(column(tests, "source"), json!(["all", "Ann \"A\"", "Bo"]));
    assert_eq!(column(tests, "rolls"), json!([5, 3, 2]));
}
