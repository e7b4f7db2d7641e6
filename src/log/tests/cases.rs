//! Small logs of every kind, with counts worked out by hand.

use super::{advised, cases, run};
use crate::log::CheckedDice;
use crate::options::value::join_with;

/// `0:3 10-12:1 / Ann / Bo` for the counts and the players, or the refusal.
fn outcome(command: &str, text: &str) -> String {
    let samples = match run(command, text.as_bytes()) {
        Ok(log) => log.samples,
        Err(error) => return format!("refused: {error}"),
    };
    let seen = samples[0].classes.iter().zip(&samples[0].counts).filter(|(_, count)| **count > 0);
    let words = seen.map(|(class, count)| match class.last - class.value {
        0 => format!("{}:{count}", class.value),
        _ => format!("{}-{}:{count}", class.value, class.last),
    });
    join_with(" ", words.chain(samples[1..].iter().map(|player| format!("/ {}", player.source))))
}

/// After `first` or `asked`, the first flags or some flags of a refusal give the outcome. An outcome
/// that ends in `...` leaves the players open.
#[test]
fn each_log_gives_its_counts_or_the_true_cause() {
    let fault = |(command, text, wanted): (&str, String, &str)| {
        let found = outcome(command, &text);
        let is = |found: &str, wanted: &str| match wanted.strip_suffix(" ...") {
            Some(counts) => found.split(" /").next() == Some(counts),
            None => found == wanted,
        };
        let mut then =
            advised(&found).into_iter().map(|f| outcome(&format!("{command} {f}"), &text));
        let is_right = match wanted.split_once(": ") {
            Some(("refused", cause)) => found.starts_with("refused") && found.contains(cause),
            Some(("first", wanted)) => then.next().is_some_and(|found| is(&found, wanted)),
            Some(("asked", wanted)) => then.any(|found| is(&found, wanted)),
            _ => is(&found, wanted),
        };
        (!is_right).then(|| format!("{command}\n{text}{found}\nwanted {wanted}"))
    };
    let faults: Vec<_> = cases().into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn nothing_is_dropped_past_the_first_lines_or_columns() {
    for (header, early, late, advice, wanted) in [
        ("Ann,Bo", "2,", "2,3", "--column 1,2", "2:1509 3:9 / Ann / Bo"),
        ("Roll,Other roll", "2,", ",3", "--column 1,2", "2:1500 3:9 / Roll / Other roll"),
        ("roll,notes", "2,x", "2,3", "--layout table --column 1", "2:1509"),
        ("roll,", "2,", "2,3", "--layout table --column 1-", "2:1509 3:9"),
        ("die,roll", "d4,2", "d6,3", "--where 1=d4", "2:1500"),
    ] {
        let text = join_with("\n", [&[header][..], &[early; 1_500], &[late; 9]].concat());
        let refusal = outcome("d4", &text);
        assert!(refusal.contains("line 1502") && refusal.contains(advice), "{refusal}");
        assert_eq!(outcome(&format!("d4 {advice}"), &text), wanted);
    }
    let header = join_with(",", (1..=1_000).map(|throw| format!("Roll {throw}")));
    for (rolls, named) in [(1_000, "2:1000 / Ann"), (20_000, "--column 2-")] {
        let row = vec!["2"; rolls].join(",");
        assert_eq!(outcome("d4", &row), format!("2:{rolls}"));
        assert_eq!(outcome("d4", &format!("Ann,{row}\n")), format!("2:{rolls} / Ann"));
        assert!(outcome("d4", &format!("Name,{header}\nAnn,{row}\n")).contains(named));
    }
}

#[test]
fn the_usual_dice_have_their_textbook_tables() {
    let sums = [("2d6", 7, 6, 36), ("3D6", 10, 27, 216), ("4dF", -4, 1, 81), ("4dF", 0, 19, 81)];
    for (dice, value, ways, of) in [&sums[..], &[("d%", 100, 1, 100), ("coin", 1, 1, 2)]].concat() {
        let dice: CheckedDice = dice.parse().unwrap();
        let chance = dice.chances[dice.index(value).unwrap()].1;
        assert!((chance - f64::from(ways) / f64::from(of)).abs() < 1e-15, "{dice}");
    }
    let wrong = "d1 0d6 d1001 99999999999999999999d6 d d6:x=1 faces:values=-1+1,weights=1";
    wrong.split(' ').for_each(|name| assert!(name.parse::<CheckedDice>().is_err(), "{name}"));
}
