//! From counts of the dice that were thrown to a sample, set against the table to be tested.

use std::collections::BTreeMap;
use std::ops::Range;

use super::dice::CheckedDice;
use super::milestones;
use crate::results::{Class, DiceSample, Sequence};

/// One source's counts, by the place of each value among the dice's.
#[derive(Clone, Default)]
pub struct Counts {
    pub name: String,
    pub counts: Vec<u64>,
    pub rolls: u64,
    /// The rolls that showed the same as the one before.
    pub repeats: u64,
    last: Option<usize>,
    /// The counts at each milestone so far.
    pub convergence: Vec<Vec<u64>>,
    next_milestone: u64,
    pub skipped: Skipped,
}

#[derive(Clone, Copy, Default)]
pub struct Skipped {
    pub lines: u64,
    pub cells: u64,
}

impl Counts {
    pub fn new(name: String, values: usize) -> Self {
        Self { name, counts: vec![0; values], ..Self::default() }
    }

    pub fn keeping_milestones(self) -> Self {
        Self { next_milestone: 1, ..self }
    }

    #[inline]
    pub fn add(&mut self, place: usize, count: u64) {
        self.counts[place] += count;
        self.rolls += count;
        self.repeats += u64::from(self.last.replace(place) == Some(place));
        if self.rolls == self.next_milestone && self.rolls > 0 {
            self.convergence.push(self.counts.clone());
            self.next_milestone = milestones().find(|&rolls| rolls > self.rolls).unwrap_or(0);
        }
    }

    pub fn sequence(&self) -> Sequence {
        Sequence { counts: self.counts.clone(), repeats: self.repeats }
    }
}

/// The values at the places in each of `pools` were counted together, and become one class.
pub fn of(
    source: &Counts,
    sequences: Vec<Sequence>,
    dice: &CheckedDice,
    against: &CheckedDice,
    pools: &[Range<usize>],
) -> DiceSample {
    let span = |value: i32| {
        let ends =
            pools.iter().map(|pool| (dice.chances[pool.start].0, dice.chances[pool.end - 1].0));
        ends.into_iter()
            .find(|&(first, last)| (first..=last).contains(&value))
            .unwrap_or((value, value))
    };
    let seen = dice.chances.iter().zip(&source.counts).filter(|(_, count)| **count > 0);
    let mut chances = BTreeMap::new();
    for (value, chance) in
        against.chances.iter().copied().chain(seen.map(|(known, _)| (known.0, 0.0)))
    {
        *chances.entry(span(value)).or_insert(0.0) += chance;
    }
    let classes: Vec<_> =
        chances.into_iter().map(|((value, last), chance)| Class { value, last, chance }).collect();
    let by_class = |counts: &Vec<u64>| -> Vec<u64> {
        classes
            .iter()
            .map(|class| dice.index(class.value.into()).map_or(0, |at| counts[at]))
            .collect()
    };
    let mut convergence: Vec<_> = source.convergence.iter().map(by_class).collect();
    let counts = by_class(&source.counts);
    if convergence.last().is_some_and(|last| *last != counts) {
        convergence.push(counts.clone());
    }
    DiceSample {
        source: source.name.clone(),
        die: against.to_string(),
        classes,
        counts,
        convergence,
        sequences,
        skipped: source.skipped.lines,
        skipped_cells: source.skipped.cells,
    }
}
