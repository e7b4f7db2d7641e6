//! Logs of the game's own four dice: layouts, slips, and the ways that files are saved.

use super::{pick, read_as, rolls};
use crate::error::Result;
use crate::log::reader::Log;
use crate::log::{Flags, SHAPES, Skip};
use crate::rng::Stream;

fn read_with(bytes: &[u8], flags: &Flags) -> Result<Log> {
    read_as("four-binary", bytes, flags)
}

fn counts(log: &Log) -> [u64; 5] {
    log.samples[0].counts[..].try_into().unwrap()
}

const READABLE: [(&str, [u64; 5]); 31] = [
    ("2", [0, 0, 1, 0, 0]),
    ("2 3 1\n1\n2\n", [0, 2, 2, 1, 0]),
    ("2, 3, 1,\n1, 2\n", [0, 2, 2, 1, 0]),
    ("2,0\n3,0\n1,0\n2,0\n4,0\n", [0, 1, 2, 1, 1]),
    ("2,0;3,0;1,0\n2,0;4,0;0,0\n", [1, 1, 2, 1, 1]),
    ("Class 3 rolls\n2\n3.0\n\"1\"\n", [0, 1, 1, 1, 0]),
    ("Rolls, Monday\n2,3,1,0,2\n1,2,2,3,1\n", [1, 3, 4, 2, 0]),
    ("```\nroll\n2\nroll\n3\n```\n", [0, 0, 1, 1, 0]),
    ("white,2\nblack,3\nwhite,1\n", [0, 1, 1, 1, 0]),
    ("Year,2024\nplayer,roll\na,1\nb,2\n", [0, 1, 1, 0, 0]),
    ("player;roll\nann;2,0\nbob;3,0\n", [0, 0, 1, 1, 0]),
    ("roll,note\n2,\"two\nlines, 3\"\n1,\n", [0, 1, 1, 0, 0]),
    ("roll,value\n1,2\n2,3\n3,0\n4,2\n5,1\n6,1\n7,2\n", [1, 2, 3, 1, 0]),
    ("n,roll\n1,2\n2,2\n3,0\n", [1, 0, 2, 0, 0]),
    ("1,0,1,1\n0,0,1,0\n1,1,1,1\n", [0, 1, 0, 1, 1]),
    ("player,die 1,die 2,die 3,die 4\nann,1,0,1,1\n", [0, 0, 0, 1, 0]),
    ("0 6\n1 25\n2 37\n3 25\n4 7\n", [6, 25, 37, 25, 7]),
    ("Wert;Anzahl\n0;6\n1;25\n2;37\n3;25\n4;7\n", [6, 25, 37, 25, 7]),
    ("value,count\n0,6\n1,\"1,234\"\n2,37\nTotal,1277\n", [6, 1234, 37, 0, 0]),
    ("player,value,count\na,0,3\na,1,9\nb,0,2\nb,1,11\n", [5, 20, 0, 0, 0]),
    ("Roll,Roll 2,Roll 3\n1,2,3\n2,2,1\n2,0,1\n3,3,1\n", [1, 4, 4, 3, 0]),
    ("Name,1st throw,2nd throw,Total\nAnn,1,2,3\nBo,4,,4\n", [0, 1, 1, 0, 1]),
    ("Roll,Tally,Frequency\n0,II,2\n1,IIII,4\n2,I,1\n", [2, 4, 1, 0, 0]),
    ("player,roll\nAnn,2\nBo,3\nPlayer,ROLL\nAnn,1\n", [0, 1, 1, 1, 0]),
    ("Spieler,Wurf\nAnn,2\nBo,3\nSpieler,Wurf\nAnn,2\n", [0, 0, 2, 1, 0]),
    ("# of marks,Frequency\n0,1\n1,4\n2,4\n3,3\n4,1\n", [1, 4, 4, 3, 1]),
    ("# game,roll\n1,2\n1,2\n2,0\n", [1, 0, 2, 0, 0]),
    ("# Monday, \"wet\n2\n3\n# Tuesday, dry\"\n1\n", [0, 1, 1, 1, 0]),
    ("note,roll\n\"two\nlines\",2\n,1\n", [0, 1, 1, 0, 0]),
    ("name,roll\nMax,2\nMin,3\nAnn,2\n", [0, 0, 2, 1, 0]),
    ("name,roll,note\nAnn,2,ok\nBo,2,ok\nCy,1,late\n", [0, 1, 2, 0, 0]),
];

#[test]
fn every_layout_is_found_unaided() {
    for (text, wanted) in READABLE {
        let found = read_with(text.as_bytes(), &Flags::default());
        assert_eq!(found.map(|log| counts(&log)).map_err(|e| e.to_string()), Ok(wanted), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no rolls"),
        ("1,2\n2,3\n3,0\n", "more than one way"),
        ("1,0,1,1\n0,0,1,0\n", "more than one way"),
        ("0,1,2,3,4\n1,4,3,4,1\n", "or list the dice's values"),
        ("alice,bob\n1,2\n2,2\n3,0\n", "`alice`, `bob`"),
        ("value,count\n0,6\n1,1.000\n", "line 3: the mark in `1.000`"),
        ("value,count\n0,\n1,\n2,\n3,\n4,\n", "line 2: a count is missing"),
        ("two\n3\n1\n", "line 1: `two`"),
        ("white,7\nblack,3\nwhite,1\n", "line 1: 7 is impossible"),
        ("roll\nabout 2\n2\n1\n", "line 2: `about 2`"),
        ("player,roll\na,1\nSmith, J,2\nb,3\n", "line 3: `Smith, J,2` has more cells"),
        ("player,roll\n\"a,1\nb,2\n", "line 2: a quote opens"),
        ("d1,d2,d3\n1,0,1\n0,0,0\n", "is 4 dice"),
        ("Pupil,0,1,2,3,4\nAnn,1,4,4,3,1\nBo,0,3,4,2,1\n", "or list the dice's values"),
        ("value,count,note\n0,625\n1,2,500\n2,3,750\n", "such as 2,500"),
        ("Marks up,Result\n2,1\n3,0\n2,1\n", "`Marks up`, `Result`"),
        ("roll,note\n2,a\n3,\"\n1,\"\n2,b\n", "line 3: a quote stands alone"),
        ("2\n\"\n\"\n3\n", "line 2: a quote stands alone"),
        ("roll,note\n2,\"hm\n3,\n1,said \"ok\n", "line 2: a quote opens, and closes in mid"),
        ("roll,note\n2,\"hm\n3,\n1,ok\"\n2,\n", "line 2: a quote opens, and takes in"),
        ("\"Class\nAnn,2\nBo\"\nname,roll\nAnn,1\nBo,2\n", "line 1: a quote opens, and takes in"),
        ("Ann,x\nAnn,2\nBo,3\nAnn,2\n", "line 1: `x` is not a roll"),
        ("Ann,\nCy,?\nAnn,2\nBo,3\nAnn,2\n", "line 1: a roll is missing"),
        ("name,roll\nAnn,1\nBo,2\nAverage:,2\n", "line 4: `Average:,2` looks like a summary"),
        ("name,roll\nAnn,1\nMax,1\nMode,1\n", "line 4: this row is a summary"),
        ("roll,count,frequency\n0,2,3\n1,5,9\n", "`count`, `frequency`"),
    ] {
        let message = read_with(text.as_bytes(), &Flags::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn skipping_leaves_out_summaries_and_slips_but_never_swallowed_rows() {
    let options = Flags { skip: Skip::Lines, ..Flags::default() };
    let log =
        read_with(b"Ann,x\nAnn,2\nBo,3\nAnn,1\nAverage,2\nMax,3\nMode,2\n", &options).unwrap();
    assert_eq!((counts(&log), log.samples[0].skipped), ([0, 1, 1, 1, 0], 4));
    assert_eq!(log.samples.iter().map(|s| &s.source).collect::<Vec<_>>(), ["all", "Ann", "Bo"]);
    let swallowed = read_with(b"name,roll\nAnn,1\nBo,\"x\nAnn,2\nBo,y\"\nBo,1\n", &options);
    assert!(swallowed.unwrap_err().to_string().contains("line 3: a quote opens"));
}

#[test]
fn a_table_gives_the_same_counts_however_it_is_saved() {
    let mut stream = Stream::new(1);
    for _ in 0..500 {
        let gap = pick(&[",", ";", "\t", " ", " , ", "|"], &mut stream);
        let end = pick(&["\n", "\r\n", "\r", " \n\n"], &mut stream);
        let title = pick(&["", "\u{feff}", "Dice of class 7B\n\n", "sep=;\n"], &mut stream);
        let (before, after) = pick(&[("", ""), ("", ".0"), ("\"", "\"")], &mut stream);
        let (mut text, mut wanted) = (format!("{title}Turn{gap}PLAYER{gap}Roll{end}"), [0; 5]);
        for turn in 1..=pick(&[3, 5, 20, 1100], &mut stream) {
            let (player, roll) = (pick(&["Zoë", "Bo"], &mut stream), stream.below(5));
            wanted[roll as usize] += 1;
            text += &format!("{turn}{gap}{player}{gap}{before}{roll}{after}{end}");
        }
        let found = read_with(text.as_bytes(), &Flags::default());
        assert_eq!(found.map(|log| counts(&log)).map_err(|e| e.to_string()), Ok(wanted), "{text}");
    }
}

#[test]
fn a_mangled_log_is_refused_or_adds_up() {
    let scraps = [
        "\"",
        ",",
        ";",
        "\t",
        "\n",
        " ",
        "0",
        "1",
        "é",
        "# ",
        "-",
        "1e99",
        "roll",
        "count",
        "18446744073709551615",
        "d1",
    ];
    let mut stream = Stream::new(1);
    for _ in 0..10_000 {
        let mut bytes = pick(&READABLE, &mut stream).0.as_bytes().to_vec();
        for _ in 0..=stream.below(4) {
            let start = stream.below(bytes.len() as u32 + 1) as usize;
            let end = bytes.len().min(start + stream.below(3) as usize);
            bytes.splice(start..end, pick(&scraps, &mut stream).bytes());
        }
        let mut column = || {
            pick(
                &[None, None, None, None, Some("1"), Some("2"), Some("roll"), None, Some("2-")],
                &mut stream,
            )
            .map(String::from)
        };
        let (columns, count, by) = (Vec::from_iter(column()), column(), column());
        let (counts_in, conditions) =
            (Vec::from_iter(count), Vec::from_iter(column().map(|c| c + "=1")));
        let shape = SHAPES.get(stream.below(18) as usize).map(|shape| shape.1);
        let skip = pick(&[Skip::Nothing, Skip::Lines, Skip::Cells], &mut stream);
        let header = pick(&[None, None, None, Some(true), Some(false)], &mut stream);
        let options =
            Flags { shape, columns, counts: counts_in, conditions, by, skip, header, sheet: None };
        match read_with(&bytes, &options) {
            Ok(log) => {
                let total = rolls(&log.samples[0]);
                let of_players: u64 = log.samples[1..].iter().map(rolls).sum();
                assert_eq!(counts(&log).iter().sum::<u64>(), total);
                assert!(total > 0 && (log.samples.len() == 1 || of_players == total));
            }
            Err(error) => assert!(matches!(error, crate::Error::Input(_)), "{error}"),
        }
    }
}

#[test]
fn a_name_is_one_player_however_its_letters_are_encoded() {
    let text = "player,roll\nZo\u{eb},1\nzoe\u{308},2\n\u{ff3a}o\u{eb},3\nZoe,4\n";
    let log = read_with(text.as_bytes(), &Flags::default()).unwrap();
    let players: Vec<_> = log.samples.iter().map(|s| (&*s.source, rolls(s))).collect();
    assert_eq!(players, [("all", 4), ("Zo\u{eb}", 3), ("Zoe", 1)]);
}
