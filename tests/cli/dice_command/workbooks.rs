use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use super::column;
use crate::support::Lab;

/// Saves `log.xlsx`. Each sheet's rows are split at `/`, and its cells at `,`.
fn with_sheets(sheets: &[(&str, &str)]) -> Lab {
    let (lab, mut workbook) = (Lab::new(), Workbook::new());
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(rows.split('/')) {
            for (column, text) in (0..).zip(cells.split(',')) {
                match text.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, text).unwrap(),
                };
            }
        }
    }
    workbook.save(lab.path("log.xlsx")).unwrap();
    lab
}

fn rolls(lab: &Lab, words: &str) -> serde_json::Value {
    column(&lab.json(&format!("dice --log log.xlsx {words}"))["dice_tests"], "rolls")
}

#[test]
fn every_sheet_is_read_unless_some_are_chosen() {
    let lab = with_sheets(&[("Blank", ""), ("Ann", "2/3"), ("Bo", "Roll/1/1/4"), ("Cy", "0")]);
    assert_eq!(rolls(&lab, ""), json!([6, 2, 3, 1]));
    assert_eq!(rolls(&lab, "--by none"), json!([6]));
    assert_eq!(rolls(&lab, "--sheet bo"), json!([3]));
    assert_eq!(rolls(&lab, "--sheet Cy --sheet Ann --sheet cy"), json!([3, 1, 2]));
    lab.refuses("dice --log log.xlsx --sheet Dev", &["unknown sheet", "Ann"]);
}

#[test]
fn a_sheet_that_repeats_the_others_or_is_of_other_dice_is_named_and_left_out() {
    let (ann, bo) = (("Ann", "Roll/2/3/2"), ("Bo", "Roll/1/2"));
    for other in [
        ("Sheet3", "Value,Count/1,1/2,3/3,1"),
        ("All", "Name,Roll/Ann,2/Ann,3/Ann,2/Bo,1/Bo,2"),
        ("Class summary", "Name,Best/Ann,3/Bo,2"),
    ] {
        let lab = with_sheets(&[other, ann, bo]);
        assert_eq!(rolls(&lab, ""), json!([5, 3, 2]));
        let notes = lab.command("dice --log log.xlsx").output().unwrap().stderr;
        assert!(String::from_utf8(notes).unwrap().contains(&format!("`{}` is not read", other.0)));
    }
    assert_eq!(rolls(&with_sheets(&[("d6", "1/6"), ("d20", "4/17/3")]), "d20"), json!([3]));
    let unlike = with_sheets(&[ann, bo, ("Class", "Name,Year/Ann,3/Bo,3")]);
    unlike.refuses("dice --log log.xlsx", &["`Ann` and `Class` are not alike", "--sheet"]);
}

#[test]
fn cells_are_not_split_again_and_lost_zeros_are_refused() {
    let lab = with_sheets(&[("A", "Name,Roll/Ann; 2 | B,1/\"Bo,3/Ann; 2 | B,0")]);
    let tests = &lab.json("dice --log log.xlsx")["dice_tests"];
    assert_eq!(column(tests, "source"), json!(["all", "Ann; 2 | B", "\"Bo"]));
    assert_eq!(rolls(&with_sheets(&[("A", "Ann: 3 1 2/Bo: 2 2")]), ""), json!([5, 3, 2]));
    let lab = with_sheets(&[("A", "Tosses/1011001110/0110100011/1101011100")]);
    lab.refuses("dice coin --log log.xlsx --layout digits", &["`110100011`", "leading zeros"]);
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
