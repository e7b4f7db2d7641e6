//! Throwing a sample of rolls.

use std::ops::Range;

use rayon::prelude::*;

use super::dice::CheckedDice;
use super::milestones;
use super::sample::{self, Counts};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::results::{DiceSample, THROWS_IN_ORDER};
use crate::rng::StreamKey;
use crate::sim::throws::{count_throws, throws_in_order};

/// The rolls thrown between two steps of the progress bar.
const THROWS_PER_STEP: u64 = 1 << 28;
/// Dice that no game uses are thrown in runs of this many, each from a stream of its own.
const RUN: u64 = 4096;

/// Throws `dice`, to be tested against the table of `against`.
pub fn throw_sample(
    source: &str,
    dice: &CheckedDice,
    against: &CheckedDice,
    seed: u64,
    rolls: u64,
    monitor: &Monitor,
) -> Result<DiceSample> {
    let progress = monitor.progress(rolls, "rolls");
    let mut all = Counts::new(source.to_owned(), dice.values());
    let mut first = all.clone();
    for milestone in milestones().skip_while(|&m| m < 10).take_while(|&m| m < rolls).chain([rolls])
    {
        while all.rolls < milestone {
            let end = milestone.min(all.rolls + THROWS_PER_STEP);
            all.counts = added(all.counts, count(dice, seed, all.rolls..end, monitor)?);
            all.rolls = end;
            progress.reach(end);
        }
        all.convergence.push(all.counts.clone());
    }
    let in_order: Box<dyn Iterator<Item = usize>> = match &dice.of_game {
        Some(own) => {
            Box::new(throws_in_order(own, seed).filter_map(|roll| dice.index(roll.into())))
        }
        None => Box::new((0..).flat_map(|index| run(dice, seed, index))),
    };
    in_order.take(rolls.min(THROWS_IN_ORDER) as usize).for_each(|place| first.add(place, 1));
    Ok(sample::of(&all, vec![first.sequence()], dice, against, &[]))
}

fn added(mut counts: Vec<u64>, more: Vec<u64>) -> Vec<u64> {
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
    counts
}

/// The counts of the given rolls. A roll depends only on the dice, the seed and its index.
fn count(dice: &CheckedDice, seed: u64, rolls: Range<u64>, monitor: &Monitor) -> Result<Vec<u64>> {
    if let Some(own) = &dice.of_game {
        let counts = count_throws(own, seed, rolls.clone(), monitor)?;
        debug_assert_eq!(counts.total(), rolls.end - rolls.start);
        return Ok(dice.chances.iter().map(|known| counts.count(known.0 as u32)).collect());
    }
    let none = || vec![0; dice.values()];
    let count_run = |index: u64| {
        monitor.check()?;
        let mut counts = none();
        let numbered = (index * RUN..rolls.end).zip(run(dice, seed, index));
        numbered.for_each(|(number, place)| counts[place] += u64::from(number >= rolls.start));
        Ok(counts)
    };
    let runs = (rolls.start / RUN..rolls.end.div_ceil(RUN)).into_par_iter();
    runs.map(count_run).try_reduce(none, |all, more| Ok(added(all, more)))
}

/// The places of the values in one run of rolls. Each die is thrown on its own.
fn run(dice: &CheckedDice, seed: u64, index: u64) -> impl Iterator<Item = usize> + use<'_> {
    let mut stream = StreamKey::new(seed, "throws", &dice.to_string()).stream(index);
    let mut reached = 0.0;
    let ends = dice.die.iter().map(|face| {
        reached += face.1;
        reached
    });
    let ends: Vec<f64> = ends.take(dice.die.len() - 1).collect();
    let mut face = move || {
        let bits = u64::from(stream.word()) << 21 | u64::from(stream.word()) >> 11;
        let uniform = bits as f64 / (1_u64 << 53) as f64;
        i64::from(dice.die[ends.partition_point(|&end| end <= uniform)].0)
    };
    (0..RUN).filter_map(move |_| dice.index((0..dice.count).map(|_| face()).sum()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn convergence_and_order_are_of_the_first_rolls_of_the_sample() {
        for name in ["four-binary", "3d6"] {
            let dice = name.parse().unwrap();
            let [short, long] = [100, 12_345].map(|rolls| {
                throw_sample("", &dice, &dice, 1, rolls, &Monitor::default()).unwrap()
            });
            assert!(long.convergence.contains(&short.counts));
            assert_eq!(long.convergence.last(), Some(&long.counts));
            assert_eq!(long.sequences[0].counts, long.counts);
            assert_eq!(long.counts.iter().sum::<u64>(), 12_345);
        }
    }
}
