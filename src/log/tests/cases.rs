//! Small logs of every kind, with counts worked out by hand.

use super::{advised, flags, read_as, tally};
use crate::log::CheckedDice;

/// The counts of the whole log and the names of its players, or the refusal.
pub fn outcome(dice: &str, text: &str, given: &str) -> String {
    match read_as(dice, text.as_bytes(), &flags(given)) {
        Ok(log) => {
            let players = log.samples[1..].iter().map(|player| format!(" / {}", player.source));
            tally(&log.samples[0]) + &players.collect::<String>()
        }
        Err(error) => format!("refused: {error}"),
    }
}

#[track_caller]
fn assert_none(wrong: impl Iterator<Item = String>) {
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn clear_logs_are_read_unaided() {
    let cases = [
        ("d4", "Side,Count\n1,3\n2,2\n3,2\n4,1\n", "1:3 2:2 3:2 4:1"),
        ("d4", "Face,Red\n1,3\n2,2\n3,2\n4,1\n", "1:3 2:2 3:2 4:1"),
        ("d4", "Outcome,Number\n1,3\n2,2\n3,2\n4,1\n", "1:3 2:2 3:2 4:1"),
        ("d4", "Count,Face\n3,1\n2,2\n4,3\n1,4\n", "1:3 2:2 3:4 4:1"),
        (
            "d4",
            "face,expected count,actual\n1,25,31\n2,25,24\n3,25,22\n4,25,23\n",
            "1:31 2:24 3:22 4:23",
        ),
        ("d4", "Face,Count,%\n1,1,10\n2,4,40\n3,2,20\n4,3,30\nTotal,10,100\n", "1:1 2:4 3:2 4:3"),
        ("d4", "Face,Count\nones,5\ntwos,6\nthrees,7\nfours,9\n,27\n", "1:5 2:6 3:7 4:9"),
        ("d4", "1: 12\n2: 9\n3: 14\n4: 5\n", "1:12 2:9 3:14 4:5"),
        ("d4", "face,n,,face,n\n1,5,,3,6\n2,7,,4,8\n", "1:5 2:7 3:6 4:8"),
        ("d4", "Face,1,2,3,4\nObserved,2,1,4,3\nExpected,2.5,2.5,2.5,2.5\n", "1:2 2:1 3:4 4:3"),
        ("d4", "1,2,3,4\n12,9,14,5\n", "1:12 2:9 3:14 4:5"),
        (
            "d4",
            "Kind,1,2,3,4\nAda,12,9,14,5\nBo,8,1,6,5\nTotal,20,10,20,10\n",
            "1:20 2:10 3:20 4:10 / Ada / Bo",
        ),
        ("d4", "Pupil,Ones,Twos,Threes,Fours\nAda,1,,2,3\n", "1:1 3:2 4:3 / Ada"),
        ("d4", "Throw,1,2,3,4\nResult,2,2,1,4\n", "1:1 2:2 4:1"),
        ("d4", ",Throws,,,,\nName,1,2,3,4,5\nAda,2,2,1,4,4\n", "1:1 2:2 4:2 / Ada"),
        (
            "2d6",
            "Sum,Count\n4 or less,5\n5,4\n6,5\n7,6\n8,5\n9,4\n10 or more,7\n",
            "2-4:5 5:4 6:5 7:6 8:5 9:4 10-12:7",
        ),
        (
            "2d6",
            "Sum,2,3,4,5,6,7,8,9,10+\nCount,1,2,3,4,5,6,5,4,6\n",
            "2:1 3:2 4:3 5:4 6:5 7:6 8:5 9:4 10-12:6",
        ),
        ("d%", "Roll,Count\n1-50,48\n51-100,52\n", "1-50:48 51-100:52"),
        ("d%", "roll\n00\n07\n100\n", "7:1 100:2"),
        ("2d6", "Red,Blue\n1,4\n6,6\n3,1\n", "4:1 5:1 12:1"),
        ("2d6", "Die 1,Die 2,Sum\n2,4,6\n6,6,12\n", "6:1 12:1"),
        ("d6", "Die 1,Die 2,Sum\n2,4,6\n6,6,12\n", "2:1 4:1 6:2"),
        ("d20", "d6,d20\n1,17\n4,3\n4,3\n", "3:2 17:1"),
        ("d4", "Name\tRoll\nAnn\t2\n\t3\n\t3\n", "2:1 3:2 / Ann / (no name)"),
        ("d4", "Face,Tally,Total\n1,||,2\n2,||||,4\n3,|,1\n4,|||,3\n", "1:2 2:4 3:1 4:3"),
        ("coin", "flip,side\n1,H\n2,T\n3,H\n4,H\n", "0:1 1:3"),
        ("dF", "Face,Count\nminus,18\nblank,26\nplus,16\n", "-1:18 0:26 1:16"),
        ("dF", "+ - 0 + +\n", "-1:1 0:1 1:3"),
        ("4dF", "roll\n\u{2212}2\n+3\n-2\n", "-2:2 3:1"),
        ("faces:values=-5+40", "-5\n40\n40\n", "-5:1 40:2"),
        ("coin", "H\nT\nH\n", "0:1 1:2"),
        ("coin", "Toss,Result\n1,Heads\n2,tails\n3,Heads\n4,Heads\n", "0:1 1:3"),
        ("coin", "Side,Count\nHeads,15\nTails,6\n", "0:6 1:15"),
        ("coin", "Heads,Tails\n15,6\n", "0:6 1:15"),
        ("coin", "HTTHHTHHHT\nHHTTTTHHHH\n", "0:8 1:12"),
        ("four-binary", "HTTH\nHHHT\nTTTT\n", "0:1 2:1 3:1"),
        ("four-binary", "H,T,T,H\nH,H,H,T\nT,T,T,T\n", "0:1 2:1 3:1"),
        ("four-binary", "Anna: 3, 1, 2, 0\nBo Li: 2, 2\n", "0:1 1:1 2:3 3:1 / Anna / Bo Li"),
        ("four-binary", "Anna 3, 1, 2, 0\nBo 2, 2, 1, 1\n", "0:1 1:3 2:3 3:1 / Anna / Bo"),
        ("four-binary", "Rolls: 3 1 2 2\n", "1:1 2:2 3:1"),
        ("four-binary", "Anna: 3120312222\nBo: 2222211111\n", "0:1 1:7 2:10 3:2 / Anna / Bo"),
        ("four-binary", "Group A,Group B\n1,2\n1,3\n,3\n", "1:2 2:1 3:2 / Group A / Group B"),
        ("four-binary", "Roll,,,\n2,,Mean,1.5\n1,,,\n2,,,\n1,,,\n", "1:2 2:2"),
        (
            "four-binary",
            "| name | roll |\n|---|---|\n| Ann | 2 |\n| Bo | 3 |\n",
            "2:1 3:1 / Ann / Bo",
        ),
    ];
    assert_none(cases.iter().filter_map(|&(dice, text, wanted)| {
        let found = outcome(dice, text, "");
        (found != wanted).then(|| format!("{text}{found}"))
    }));
}

#[test]
fn the_first_flags_that_a_refusal_shows_settle_these() {
    let sorted = format!("Desk,Corners\n{}{}", "9,1\n1,1\n".repeat(3), "7,2\n8,2\n".repeat(3));
    let cases = [
        ("four-binary", sorted.as_str(), "1:6 2:6"),
        ("four-binary", "Name,A,B\nAnn,1,2\nBo,3,2\n", "1:1 2:2 3:1 / Ann / Bo"),
        ("four-binary", "Name,Roll,Second roll\nAnn,1,2\n", "1:1 2:1 / Ann"),
        ("four-binary", "Roll,Seen\n0,12 times\n1,50 times\n2,70 times\n", "0:1 1:1 2:1"),
        ("four-binary", "Roll,Share\n0,6.25%\n1,25.00%\n2,37.50%\n", "0:1 1:1 2:1"),
        ("four-binary", "Roll 1,Roll 2,Roll 3,Roll 4\n1,0,1,1\n", "0:1 1:3"),
        ("four-binary", "Ann,Bo\n1,2\n2,\n2,\n3,\n", "1:1 2:3 3:1 / Ann / Bo"),
        ("four-binary", "Ann,1,9,12,7,1\nBo,2,8,10,9,1\n", "0:3 1:17 2:22 3:16 4:2 / Ann / Bo"),
        ("four-binary", "21302 12231\n", "0:1 1:3 2:4 3:2"),
        ("d6", "Red,Blue,Total\n1,2,3\n6,6,12\n2,2,4\n", "1:1 2:3 6:2 / Red / Blue"),
        ("d6", "Roll,Ann,Bo\n1,2,2\n2,6,1\n3,2,2\n4,1,6\n5,2,2\n", "1:2 2:6 6:2 / Ann / Bo"),
        ("d4", "1,4\n2,3\n3,4\n4,2\n", "1:4 2:3 3:4 4:2"),
        ("d6", "4,1,5\n6,3,9\n3,3,6\n", "1:1 3:3 4:1 6:1"),
        (
            "d4",
            "face,red,white,total\n1,9,8,17\n2,7,7,14\n3,6,9,15\n4,8,6,14\n",
            "1:17 2:14 3:15 4:14 / red / white",
        ),
        ("d20", "sides,roll\n6,2\n20,17\n20,3\n6,6\n20,3\n", "3:2 17:1"),
    ];
    assert_none(cases.iter().filter_map(|&(dice, text, wanted)| {
        let refusal = outcome(dice, text, "");
        let found = advised(&refusal).first().map(|flags| outcome(dice, text, flags));
        (found.as_deref() != Some(wanted)).then(|| format!("{text}{refusal}\n{found:?}"))
    }));
}

#[test]
fn flags_are_obeyed() {
    let cases = [
        ("Name,Throw,Marks\nA,1,2\nA,2,0\nB,1,2\n", "--layout table --column 3", "0:1 2:2 / A / B"),
        ("Roll 1,Roll 2,Roll 3,Roll 4\n1,0,1,1\n", "--layout table", "0:1 1:3"),
        ("Roll,Seen\n0,12 times\n1,50 times\n2,70 times\n", "--layout table", "0:1 1:1 2:1"),
        ("Ann,1,2,3\nBo,2,2,0\n", "--layout table --column 2-4", "0:1 1:1 2:3 3:1 / Ann / Bo"),
        ("Kind,1,2,3\nBo,2,2,0\n", "--column 2- --header yes", "0:1 2:2 / Bo"),
        ("0 1 2 3 4\n2 2 2 2 2\n", "--layout list", "0:1 1:1 2:6 3:1 4:1"),
        ("0 1 2 3 4\n2 2 2 2 2\n", "--layout tally", "0:2 1:2 2:2 3:2 4:2"),
        ("Ann,Bo\n1,2\n2,\n", "--column Bo", "2:1"),
        ("Ann,Bo\n1,2\n2,\n", "--column 1,2 --by none", "1:1 2:2"),
        ("face,a,face,b\n0,5,1,2\n1,7,0,1\n", "--count 2,4 --by none", "0:6 1:9"),
        ("game,roll\n1,2\n2,3\n3,4\n", "--where game=1 --where game=3", "2:1 4:1"),
        ("2 x 1\n3 3 9\n0 1 1\n", "--skip-invalid-cells", "0:1 1:3 2:1 3:2"),
        ("2 x 1\n3 3 9\n0 1 1\n", "--skip-invalid", "0:1 1:2"),
    ];
    assert_none(cases.iter().filter_map(|&(text, given, wanted)| {
        let found = outcome("four-binary", text, given);
        (found != wanted).then(|| format!("{text}{given}: {found}"))
    }));
}

#[test]
fn a_refusal_gives_the_true_cause() {
    let cases = [
        ("four-binary", "0,0\n1,0\n2,0\n3,0\n4,0\n", "", "every count is 0"),
        ("four-binary", "value,count\n0,0\n1,0\n2,0\n3,0\n4,0\n", "", "every count is 0"),
        ("four-binary", "die,roll\nd6,1\nd20,4\n", "", "urlab dice d6 --log FILE --where die=d6"),
        ("four-binary", "game,roll\n1,2\n", "--where game=7", "no rolls where game=7"),
        ("four-binary", "a,b\n1,2\n", "--column 1-3", "within 1-2"),
        ("four-binary", "17\n5\n12\n", "", "line 1: 17 is impossible"),
        ("2d6", "sum,count\n9,4\n10,3\n10 or more,7\n", "", "line 4: this class overlaps"),
        (
            "d4",
            "face,seen\n1,9 times\n2,7 times\n3,8 times\n4,6 times\n",
            "",
            "plain whole numbers",
        ),
        ("d4", "Face,1,2,3,four?\nCount,9,7,8,6\n", "", "lacks one of the values"),
        ("d20", "1712\n", "--layout digits", "not always one digit"),
    ];
    assert_none(cases.iter().filter_map(|&(dice, text, given, cause)| {
        let found = outcome(dice, text, given);
        (!found.contains(cause)).then(|| format!("{text}{found}"))
    }));
}

#[test]
fn nothing_is_dropped_past_the_first_lines_or_columns() {
    let late = |header: &str, early: &str, late: &str| {
        format!("{header}\n{}{}", format!("{early}\n").repeat(1_500), format!("{late}\n").repeat(9))
    };
    for (text, advice, wanted) in [
        (late("Ann,Bo", "2,", "2,3"), "--layout table --column 1,2", "2:1509 3:9 / Ann / Bo"),
        (
            late("Roll,Other roll", "2,", ",3"),
            "--layout table --column 1,2",
            "2:1500 3:9 / Roll / Other roll",
        ),
        (late("roll,", "2,", "2,3"), "--layout table --column 1-", "2:1509 3:9"),
        (late("die,roll", "d4,2", "d6,3"), "--where 1=d4", "2:1500"),
    ] {
        let refusal = outcome("d4", &text, "");
        assert!(refusal.contains("line 1502") && refusal.contains(advice), "{refusal}");
        assert_eq!(outcome("d4", &text, advice), wanted);
    }
    for rolls in [1_000, 20_000] {
        let row = vec!["2"; rolls].join(",");
        assert_eq!(outcome("d4", &row, ""), format!("2:{rolls}"));
        assert_eq!(outcome("d4", &format!("Ann,{row}\n"), ""), format!("2:{rolls} / Ann"));
        let header: Vec<_> = (1..=1_000).map(|throw| format!("Roll {throw}")).collect();
        let found = outcome("d4", &format!("Name,{}\nAnn,{row}\n", header.join(",")), "");
        assert!(
            found == "2:1000 / Ann" || found.contains("--column 2-") && rolls > 1_000,
            "{found}"
        );
    }
}

#[test]
fn the_usual_dice_have_their_textbook_tables() {
    let chance = |dice: &str, value| {
        let dice: CheckedDice = dice.parse().unwrap();
        dice.chances[dice.index(value).unwrap()].1
    };
    let known = [
        ("2d6", 7, 6, 36),
        ("3D6", 10, 27, 216),
        ("d%", 100, 1, 100),
        ("4dF", -4, 1, 81),
        ("4dF", 0, 19, 81),
        ("coin", 1, 1, 2),
    ];
    for (dice, value, ways, of) in known {
        assert!((chance(dice, value) - f64::from(ways) / f64::from(of)).abs() < 1e-15, "{dice}");
    }
    for wrong in [
        "d1",
        "0d6",
        "d1001",
        "99999999999999999999d6",
        "d",
        "d6:x=1",
        "faces:values=-1+1,weights=1",
    ] {
        assert!(wrong.parse::<CheckedDice>().is_err(), "{wrong}");
    }
}
