//! Random logs of known rolls, in many layouts. Each is read rightly, or refused with flags that do so.

use super::{advised, counts, pick};
use crate::log::CheckedDice;
use crate::options::value::join_with;
use crate::rng::Stream;

const PUPILS: [&str; 5] = ["Anna", "Bo Li", "Zoë", "Dev", "Emre"];

fn row<T: std::fmt::Display>(cells: impl IntoIterator<Item = T>) -> String {
    join_with(",", cells)
}

fn tally(dice: &CheckedDice, rolls: &[i32]) -> Vec<u64> {
    dice.chances.iter().map(|k| rolls.iter().filter(|&&roll| roll == k.0).count() as u64).collect()
}

/// Each pupil's rolls in one of the layouts, with one of the headers that people give it.
fn log(dice: &CheckedDice, rolls: &[Vec<i32>], layout: u32, stream: &mut Stream) -> String {
    let mut word = |words: &'static str| pick(&Vec::from_iter(words.split(',')), stream);
    let who = word("Name,Pupil,Student,Child,");
    let value = word("Face,Value,Number,Side,Roll,Result,Score,Wert");
    let count = word("Count,Frequency,Times rolled,actual,Rolls,Total,Menge");
    let (roll, turn) = (word("Roll,Result,Marks,Value,Wurf"), word("Trial,No,#,Number,Throw"));
    let (theory, stem) = (word("expected count,Expected,theory"), word("Roll ,Throw,Trial ,R"));
    let (gap, width) = (pick(&[", ", " "], stream), pick(&[1, 2, 5, 10], stream));
    let (all, each, pupils) = (rolls.concat(), rolls[0].len(), row(&PUPILS[..rolls.len()]));
    let (counts, values) = (tally(dice, &all), row(dice.chances.iter().map(|known| known.0)));
    let lines = |length, line: &dyn Fn(usize) -> String| join_with("\n", (0..length).map(line));
    let of_each = |line: &dyn Fn(&str, &[i32]) -> String| {
        lines(rolls.len(), &|at| line(PUPILS[at], &rolls[at]))
    };
    let by_value = |cells: &dyn Fn(usize) -> String| {
        lines(counts.len(), &|at| format!("{},{}", dice.chances[at].0, cells(at)))
    };
    let plain = by_value(&|at| counts[at].to_string());
    let numbered = lines(all.len(), &|at| format!("{},{}", at + 1, all[at]));
    let across = of_each(&|name, own| format!("{name},{}", row(own)));
    let expected = |at: usize| (dice.chances[at].1 * all.len() as f64).round();
    let named = |at: usize| format!("{},{}", PUPILS[at / each], all[at]);
    let beside = |at: usize| {
        let roll = all.get(at).map_or(String::new(), i32::to_string);
        format!("{roll},,{}", plain.lines().nth(at).unwrap_or(","))
    };
    let (header, rows) = match layout {
        0 => return join_with("\n", all.chunks(width).map(row)),
        1 => return numbered,
        2 => return plain,
        3 => return across,
        4 => return of_each(&|name, own| format!("{name}: {}", join_with(gap, own))),
        5 => return of_each(&|name, own| format!("{name}\nRolls: {}", join_with(gap, own))),
        6 => (row(["Pupil", roll]), lines(all.len(), &named)),
        7 => (row([turn, roll]), numbered),
        8 => (row([value, count]), plain),
        9 => (row([value, theory, count]), by_value(&|at| row([expected(at) as u64, counts[at]]))),
        10 => {
            (row([value, &pupils]), by_value(&|at| row(rolls.iter().map(|r| tally(dice, r)[at]))))
        }
        11 => (row([value, &values]), row([count, &row(&counts)])),
        12 => (row([who, &values]), of_each(&|name, own| row([name, &row(tally(dice, own))]))),
        13 => (row([who, &row(1..=each)]), across),
        14 => (row(["Name", &row((1..=each).map(|throw| format!("{stem}{throw}")))]), across),
        15 => (pupils, lines(each, &|at| row(rolls.iter().map(|own| own[at])))),
        16 => (row([roll, "", value, count]), lines(all.len().max(counts.len()), &beside)),
        _ => (row(["die", roll]), lines(all.len(), &|at| format!("{dice},{}\nd3,2", all[at]))),
    };
    format!("{header}\n{rows}")
}

#[test]
fn a_log_is_read_rightly_or_refused_with_flags_that_give_the_right_counts() {
    let (mut stream, mut wrong, mut asked) = (Stream::new(1), Vec::new(), 0);
    let names = ["four-binary", "four-binary", "d4", "d6", "d6", "d20", "2d6", "dF"];
    for round in 0..4_000 {
        let name = pick(&names, &mut stream);
        let dice: CheckedDice = name.parse().unwrap();
        let (pupils, each) =
            (pick(&[2, 3, 5], &mut stream), pick(&[4, 6, 10, 30, 120], &mut stream));
        let mut roll = || {
            let mut left = f64::from(stream.word()) / 2_f64.powi(32);
            let reaches = |known: &&(i32, f64)| {
                left -= known.1;
                left < 0.0
            };
            dice.chances.iter().find(reaches).unwrap().0
        };
        let rolls: Vec<Vec<_>> = (0..pupils).map(|_| (0..each).map(|_| roll()).collect()).collect();
        // The last layout names the dice in each row, as only the usual ones can be.
        let text = log(&dice, &rolls, round % if name == names[0] { 17 } else { 18 }, &mut stream);
        let text = text.replace(',', pick(&[",", ";", "\t"], &mut stream));
        let read = |given: &str| counts(&format!("{name} {given}"), &text);
        let wanted = Ok(tally(&dice, &rolls.concat()));
        let refusal = match read("") {
            found if found == wanted => continue,
            found => found.err().unwrap_or("misread".into()),
        };
        asked += 1;
        // Every reading shown must work as its line says, and one of them must be the truth.
        let does_as_said = |pair: &[&str]| match advised(pair[1]).pop().map(read) {
            Some(Ok(_)) if text.lines().count() > 1_000 => true,
            Some(Ok(counts)) => pair[0].contains(&format!("({} roll", counts.iter().sum::<u64>())),
            found => found.is_none() || pair[0].contains("; but "),
        };
        let is_true = Vec::from_iter(refusal.lines()).windows(2).all(does_as_said);
        if !is_true || !advised(&refusal).iter().any(|given| read(given) == wanted) {
            wrong.push(format!("{dice}\n{text:.100}\n{refusal}"));
        }
    }
    wrong.sort_by_key(String::len);
    let shortest = wrong[..wrong.len().min(25)].join("\n\n");
    assert!(wrong.is_empty(), "{} logs, such as\n{shortest}", wrong.len());
    assert!((400..2_000).contains(&asked), "{asked} were asked about");
}
