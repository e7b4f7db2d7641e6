mod advice;
mod cases;
mod saved;

use std::path::Path;

use super::whole::Log;
use super::{Flags, SHAPES, Skip, read};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::options::value;
use crate::rng::Stream;

/// Reads with a `command` such as `d6 --column 2`.
fn run(command: &str, bytes: &[u8]) -> Result<Log> {
    let (mut flags, mut words) = (Flags::default(), command.split_whitespace());
    let dice = words.next().unwrap().parse().unwrap();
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
    read(Path::new("log"), Box::new(bytes), &dice, &dice, &flags, &Monitor::default())
}

/// The counts of the whole log, or the refusal.
fn counts(command: &str, text: &str) -> Result<Vec<u64>, String> {
    let log = run(command, text.as_bytes()).map_err(|error| error.to_string());
    log.map(|log| log.samples[0].counts.clone())
}

/// The flags of each reading that a refusal shows.
fn advised(message: &str) -> Vec<&str> {
    message.lines().map(str::trim).filter(|line| line.starts_with("--")).collect()
}

/// The command, the log and the outcome on each line of `cases.txt`.
fn cases() -> Vec<(&'static str, String, &'static str)> {
    let case = |line: &'static str| {
        let parts: Vec<_> = line.split(" ¦ ").collect();
        (parts[0], parts[1].replace("\\n", "\n").replace("\\t", "\t"), parts[2])
    };
    include_str!("cases.txt").lines().map(case).collect()
}

fn pick<T: Copy>(choices: &[T], stream: &mut Stream) -> T {
    choices[stream.below(choices.len() as u32) as usize]
}
