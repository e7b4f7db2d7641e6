//! Random logs of known rolls, in many layouts. Each is read rightly, or refused with flags that do so.

use super::{advised, flags, pick, read_as};
use crate::log::CheckedDice;
use crate::options::value::join_with;
use crate::rng::Stream;

const PUPILS: [&str; 5] = ["Anna", "Bo Li", "Zoë", "Dev", "Emre"];

/// The rolls of each pupil, as places among the dice's values.
struct Class {
    dice: CheckedDice,
    rolls: Vec<Vec<usize>>,
}

type Rows = Vec<Vec<String>>;

fn row<T: ToString>(labels: &[&str], cells: impl IntoIterator<Item = T>) -> Vec<String> {
    labels
        .iter()
        .map(|&label| label.to_owned())
        .chain(cells.into_iter().map(|c| c.to_string()))
        .collect()
}

impl Class {
    fn new(name: &str, stream: &mut Stream) -> Self {
        let dice: CheckedDice = name.parse().unwrap();
        let (pupils, each) = (pick(&[2, 3, 5], stream), pick(&[4, 6, 10, 30, 120], stream));
        let mut roll = || {
            let mut left = f64::from(stream.word()) / 2_f64.powi(32);
            dice.chances
                .iter()
                .take_while(|known| {
                    left -= known.1;
                    left >= 0.0
                })
                .count()
        };
        let rolls = (0..pupils).map(|_| (0..each).map(|_| roll()).collect()).collect();
        Self { dice, rolls }
    }

    fn values(&self) -> impl Iterator<Item = i32> {
        self.dice.chances.iter().map(|known| known.0)
    }

    fn shown<'a>(&'a self, rolls: &'a [usize]) -> impl Iterator<Item = i32> {
        rolls.iter().map(|&place| self.dice.chances[place].0)
    }

    fn counts(&self, rolls: &[usize]) -> Vec<u64> {
        let count = |place| rolls.iter().filter(|&&roll| roll == place).count() as u64;
        (0..self.dice.values()).map(count).collect()
    }

    fn of_each(&self, cells: impl Fn(&[usize]) -> Vec<String>) -> Rows {
        self.rolls.iter().zip(PUPILS).map(|(rolls, name)| row(&[name], cells(rolls))).collect()
    }

    /// The log in one of the layouts, with one of the headers that people give it.
    fn rows(&self, layout: u32, stream: &mut Stream) -> Rows {
        let all = self.rolls.concat();
        let (counts, each) = (self.counts(&all), self.rolls[0].len());
        let who = pick(&["Name", "Pupil", "Student", "Child", ""], stream);
        let value =
            pick(&["Face", "Value", "Number", "Side", "Roll", "Result", "Score", "Wert"], stream);
        let count = pick(
            &["Count", "Frequency", "Times rolled", "actual", "Rolls", "Total", "Menge"],
            stream,
        );
        let roll = pick(&["Roll", "Result", "Marks", "Value", "Wurf"], stream);
        let tally = || {
            self.values().zip(&counts).map(|(value, &count)| row(&[], [value.into(), count as i64]))
        };
        let by_roll = || {
            self.rolls
                .iter()
                .zip(PUPILS)
                .flat_map(|(rolls, name)| self.shown(rolls).map(move |v| (name, v)))
        };
        let under = |header: Vec<String>, rows: Rows| [vec![header], rows].concat();
        let pupils = &PUPILS[..self.rolls.len()];
        match layout {
            0 => all
                .chunks(pick(&[1, 2, 5, 10], stream))
                .map(|rolls| row(&[], self.shown(rolls)))
                .collect(),
            1 => under(
                row(&["Pupil"], [roll]),
                by_roll().map(|(name, v)| row(&[name], [v])).collect(),
            ),
            2 => {
                let rows =
                    (1..).zip(self.shown(&all)).map(|(turn, v)| row(&[], [turn, v])).collect();
                under(row(&[pick(&["Trial", "No", "#", "Number", "Throw"], stream)], [roll]), rows)
            }
            3 => (1..).zip(self.shown(&all)).map(|(turn, v)| row(&[], [turn, v])).collect(),
            4 => under(row(&[value], [count]), tally().collect()),
            5 => tally().collect(),
            6 => {
                let expected =
                    |at: usize| (self.dice.chances[at].1 * all.len() as f64).round().to_string();
                let rows = tally()
                    .enumerate()
                    .map(|(at, cells)| row(&[&cells[0], &expected(at)], [&cells[1]]));
                under(
                    row(&[value, pick(&["expected count", "Expected", "theory"], stream)], [count]),
                    rows.collect(),
                )
            }
            7 => {
                let own: Vec<_> = self.rolls.iter().map(|rolls| self.counts(rolls)).collect();
                let rows = self
                    .values()
                    .enumerate()
                    .map(|(at, v)| row(&[&v.to_string()], own.iter().map(|counts| counts[at])));
                under(row(&[value], pupils), rows.collect())
            }
            8 => vec![row(&[value], self.values()), row(&[count], &counts)],
            9 => under(
                row(&[who], self.values()),
                self.of_each(|rolls| row(&[], self.counts(rolls))),
            ),
            10 => under(row(&[who], 1..=each), self.of_each(|rolls| row(&[], self.shown(rolls)))),
            11 => {
                let stem = pick(&["Roll ", "Throw", "Trial ", "R"], stream);
                let header = row(&["Name"], (1..=each).map(|throw| format!("{stem}{throw}")));
                under(header, self.of_each(|rolls| row(&[], self.shown(rolls))))
            }
            12 => self.of_each(|rolls| row(&[], self.shown(rolls))),
            13 => {
                let gap = pick(&[", ", " "], stream);
                let rows = self.of_each(|rolls| vec![join_with(gap, self.shown(rolls))]);
                rows.iter().map(|cells| vec![cells.join(": ")]).collect()
            }
            14 => {
                let nth = |at: usize| {
                    row(&[], self.rolls.iter().map(|rolls| self.dice.chances[rolls[at]].0))
                };
                under(row(&[], pupils), (0..each).map(nth).collect())
            }
            15 => {
                let mut rows: Rows =
                    self.shown(&all).map(|v| row(&[&v.to_string()], ["", "", ""])).collect();
                rows.resize(rows.len().max(counts.len()), row(&[], [""; 4]));
                rows.iter_mut()
                    .zip(tally())
                    .for_each(|(row, side)| row[2..].clone_from_slice(&side));
                under(row(&[roll, "", value], [count]), rows)
            }
            _ => {
                let name = self.dice.to_string();
                let rows = self.shown(&all).flat_map(|v| [row(&[&name], [v]), row(&["d3"], [2])]);
                under(row(&["die"], [roll]), rows.collect())
            }
        }
    }
}

#[test]
fn a_log_is_read_rightly_or_refused_with_flags_that_give_the_right_counts() {
    let (mut stream, mut wrong, mut asked) = (Stream::new(1), Vec::new(), 0);
    for round in 0..4_000 {
        let dice = pick(
            &["four-binary", "four-binary", "d4", "d6", "d6", "d20", "2d6", "dF"],
            &mut stream,
        );
        let class = Class::new(dice, &mut stream);
        // The last layout names the dice in each row, as only the usual ones can be.
        let rows = class.rows(round % if dice == "four-binary" { 16 } else { 17 }, &mut stream);
        let gap = pick(&[",", ";", "\t"], &mut stream);
        let text: String = rows.iter().map(|row| row.join(gap) + "\n").collect();
        let read = |given| {
            read_as(dice, text.as_bytes(), &flags(given)).map(|log| log.samples[0].counts.clone())
        };
        let wanted = class.counts(&class.rolls.concat());
        let refusal = match read("") {
            Ok(counts) if counts == wanted => continue,
            Ok(_) => "misread".to_owned(),
            Err(error) => error.to_string(),
        };
        asked += 1;
        // Every reading shown must work as its line says, and one of them must be the truth.
        let lines: Vec<_> = refusal.lines().collect();
        let does_as_said = |pair: &[&str]| {
            let Some(given) = advised(pair[1]).pop() else { return true };
            let rolls = read_as(dice, text.as_bytes(), &flags(given))
                .map(|log| super::rolls(&log.samples[0]));
            rolls.map_or(pair[0].contains("; but "), |rolls| {
                pair[0].contains(&format!("({rolls} roll")) || rows.len() > 1_000
            })
        };
        let is_right = |given: &&str| {
            read_as(dice, text.as_bytes(), &flags(given))
                .is_ok_and(|log| log.samples[0].counts == wanted)
        };
        if !advised(&refusal).iter().any(is_right) || !lines.windows(2).all(does_as_said) {
            wrong.push(format!("{dice}\n{text:.100}\n{refusal}"));
        }
    }
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} logs, such as\n{}",
        wrong.len(),
        wrong[..wrong.len().min(25)].join("\n\n")
    );
    assert!((400..2_000).contains(&asked), "{asked} were asked about");
}
