//! Logs whose names mislead. None may be read wrongly, or in part, without a word.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::cases::outcome;
use super::{Flags, Monitor, Source, advised, read_source};

/// Twelve rows under `header`, with `#` for a round's 1, 2, 3 and `?` for each roll.
fn log(header: &str, row: &str) -> String {
    let rows = [3, 1, 5, 6, 4, 4, 5, 2, 6, 6, 3, 6].iter().zip((1..=3).cycle());
    let rows = rows.map(|(roll, turn): (&u8, u8)| {
        row.replace('#', &turn.to_string()).replace('?', &roll.to_string()) + "\n"
    });
    format!("{header}\n{}", rows.collect::<String>())
}

/// The notes and warnings of a log that is read.
fn remarks(text: &str) -> String {
    let said = Arc::new(Mutex::new(String::new()));
    let heard = Arc::clone(&said);
    let monitor = Monitor::new(move |event| heard.lock().unwrap().push_str(&format!("{event:?}")));
    let dice = "d6".parse().unwrap();
    let source = Source::of_stream(text.as_bytes(), Path::new("log"), None).unwrap();
    read_source(source, &dice, &dice, &Flags::default(), &monitor).unwrap();
    said.lock().unwrap().clone()
}

#[test]
fn a_doubtful_log_is_refused_with_the_right_reading_among_those_shown() {
    let rolls = "1:1 2:1 3:2 4:2 5:2 6:4";
    for (text, wanted) in [
        (log("Dice,Number", "1,?"), rolls),
        (log("Name,Throw,Number", "A,#,?"), rolls),
        (log("Roll,Anna", "#,?"), rolls),
        (log("Name,Roll,Got", "A,#,?"), rolls),
        ("Mark,Anna,Ben\n6,3,4\n3,2,4\n5,1,6\n2,6,3\n".into(), "1:1 2:2 3:3 4:2 5:1 6:3"),
        ("Counts: 5, 3, 6, 4, 2, 4\n".into(), "1:5 2:3 3:6 4:4 5:2 6:4"),
        (
            "Name,Grade,R1,R2,R3\nAnna,5,1,2,3\nBen,5,4,4,6\nCy,6,2,1,5\n".into(),
            "1:2 2:2 3:1 4:2 5:1 6:1",
        ),
        ("Red,Blue,Highest\n4,3,4\n1,2,2\n4,6,6\n6,1,6\n3,1,3\n".into(), "1:3 2:1 3:2 4:2 6:2"),
    ] {
        let refusal = outcome("d6", &text, "");
        let is_right =
            |flags: &&str| outcome("d6", &text, flags).split(" /").next() == Some(wanted);
        assert!(advised(&refusal).iter().any(is_right), "{text}{refusal}");
    }
}

#[test]
fn counts_without_their_values_are_not_taken_for_rolls() {
    for name in ["Frequency", "Count", "Observed count"] {
        let text = format!("{name}\n5\n3\n6\n4\n2\n4\n");
        let refusal = outcome("d6", &text, "");
        assert!(refusal.contains("lacks its values"), "{text}{refusal}");
        assert_eq!(outcome("d6", &text, "--layout table"), "2:1 3:1 4:2 5:1 6:1");
    }
}

#[test]
fn rolls_that_are_left_out_are_named() {
    let late = format!("roll,notes\n2,x\n{}1,4\n5,2\n", "3,\n".repeat(1_500));
    assert!(remarks(&late).contains("`notes` has cells that could be rolls"));
    assert!(remarks(&log("Anna,Line", "?,?")).contains("`Line` are not read"));
    assert!(!remarks(&log("Anna,Line", "?,#")).contains("not read"));
}

#[test]
fn a_header_of_two_values_is_not_counted() {
    for text in ["1,0\n15,6\n", "0,1\n6,15\n"] {
        assert_eq!(outcome("coin", text, ""), "0:6 1:15");
    }
}
