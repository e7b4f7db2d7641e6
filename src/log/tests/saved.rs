//! The ways that files are saved, and damaged.

use super::{cases, counts, pick, run};
use crate::log::SHAPES;
use crate::rng::Stream;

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
        assert_eq!(counts("four-binary", &text), Ok(wanted.to_vec()), "{text}");
    }
}

#[test]
fn a_mangled_log_is_refused_or_adds_up() {
    let scraps = "\"¦,¦;¦\t¦\n¦ ¦0¦1¦é¦# ¦-¦:¦{¦1e99¦roll¦count¦18446744073709551615¦d1";
    let (scraps, cases, mut stream) = (Vec::from_iter(scraps.split('¦')), cases(), Stream::new(1));
    for _ in 0..10_000 {
        let (command, text, _) = &cases[stream.below(cases.len() as u32) as usize];
        let (mut command, mut bytes) = (command.to_string(), text.as_bytes().to_vec());
        for _ in 0..=stream.below(4) {
            let start = stream.below(bytes.len() as u32 + 1) as usize;
            let end = bytes.len().min(start + stream.below(3) as usize);
            bytes.splice(start..end, pick(&scraps, &mut stream).bytes());
            let column = pick(&["1", "2", "roll", "2-"], &mut stream);
            command += &match stream.below(16) {
                0..3 => format!(" --{} {column}", pick(&["column", "count", "by"], &mut stream)),
                3 => format!(" --where {column}=1"),
                4 => format!(" --layout {}", pick(&SHAPES, &mut stream).0),
                5 => format!(" --header {}", pick(&["yes", "no"], &mut stream)),
                6..9 => format!(" --skip-invalid{}", pick(&["", "-cells"], &mut stream)),
                _ => String::new(),
            };
        }
        match run(&command, &bytes) {
            Ok(log) => {
                let rolls =
                    Vec::from_iter(log.samples.iter().map(|s| s.counts.iter().sum::<u64>()));
                assert!(
                    rolls[0] > 0
                        && (rolls.len() == 1 || rolls[0] == rolls[1..].iter().sum::<u64>())
                );
            }
            Err(error) => assert!(matches!(error, crate::Error::Input(_)), "{error}"),
        }
    }
}
