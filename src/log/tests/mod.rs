mod advice;
mod cases;
mod doubts;
mod ur_dice;

use std::path::Path;

use super::reader::{Log, read_source};
use super::source::Source;
use super::{Flags, SHAPES, Skip};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::options::value;
use crate::results::DiceSample;
use crate::rng::Stream;

fn read_as(dice: &str, bytes: &[u8], flags: &Flags) -> Result<Log> {
    let dice = dice.parse().unwrap();
    let source = Source::of_stream(bytes, Path::new("log"), None)?;
    read_source(source, &dice, &dice, flags, &Monitor::default())
}

/// Flags as they are typed.
fn flags(text: &str) -> Flags {
    let (mut flags, mut words) = (Flags::default(), text.split_whitespace());
    while let Some(flag) = words.next() {
        let mut value = || words.next().unwrap().to_owned();
        match flag {
            "--layout" => flags.shape = Some(value::choice("layout", &value(), &SHAPES).unwrap()),
            "--column" => flags.columns.extend(value().split(',').map(String::from)),
            "--count" => flags.counts.extend(value().split(',').map(String::from)),
            "--by" => flags.by = Some(value()),
            "--where" => flags.conditions.push(value()),
            "--header" => flags.header = Some(value() == "yes"),
            "--skip-invalid" => flags.skip = Skip::Lines,
            "--skip-invalid-cells" => flags.skip = Skip::Cells,
            _ => panic!("unknown flag {flag}"),
        }
    }
    flags
}

/// The flags of each reading that a refusal shows.
fn advised(message: &str) -> Vec<&str> {
    message.lines().map(str::trim).filter(|line| line.starts_with("--")).collect()
}

fn rolls(sample: &DiceSample) -> u64 {
    sample.counts.iter().sum()
}

/// `0:3 2:1` for three 0s and a 2. A class of several values is `10-12:4`.
fn tally(sample: &DiceSample) -> String {
    let seen = sample.classes.iter().zip(&sample.counts).filter(|(_, count)| **count > 0);
    let words = seen.map(|(class, count)| match class.last - class.value {
        0 => format!("{}:{count}", class.value),
        _ => format!("{}-{}:{count}", class.value, class.last),
    });
    value::join_with(" ", words)
}

fn pick<T: Copy>(choices: &[T], stream: &mut Stream) -> T {
    choices[stream.below(choices.len() as u32) as usize]
}
