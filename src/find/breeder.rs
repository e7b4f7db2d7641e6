//! Proposing candidates: at random, or near the best so far.
//!
//! Keys with few values change one or two at a time, as in a local search. Keys with many are drawn
//! around the mean of the best, as in the cross-entropy method (Rubinstein and Kroese, 2004).

use super::problem::{Problem, Spot};
use crate::error::Result;
use crate::experiment::design::{Axis, Form};
use crate::experiment::space::{PREFER, Pick};
use crate::rng::{Stream, StreamKey};

/// A range with more values counts as continuous.
const FEW_VALUES: usize = 30;
/// The least standard deviation of a continuous key at the start and at the end, as shares of its range.
const FLOOR: [f64; 2] = [0.2, 0.03];

pub struct Breeder<'a> {
    problem: &'a Problem<'a>,
    stream: Stream,
}

impl Problem<'_> {
    pub fn is_continuous(&self, axis: usize) -> bool {
        let axis = &self.design().sweep[axis];
        axis.form == Form::Range && axis.values.len() > FEW_VALUES
    }
}

impl<'a> Breeder<'a> {
    pub fn new(problem: &'a Problem, number: u64) -> Self {
        let stream = StreamKey::new(problem.design().settings.seed, "search", "").stream(number);
        Self { problem, stream }
    }

    fn below(&mut self, count: usize) -> usize {
        self.stream.below(count as u32) as usize
    }

    fn share(&mut self) -> f64 {
        f64::from(self.stream.word()) / (1_u64 << 32) as f64
    }

    /// Close enough to a standard normal value, by arithmetic alone.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.share()).sum::<f64>() - 6.0
    }

    pub fn any(&mut self) -> Result<Option<Spot>> {
        let group = self.below(self.problem.groups.len());
        self.mended(Spot { group, point: vec![Pick::new(); self.problem.design().sweep.len()] })
    }

    /// `spot` with a valid value on each axis that bears on it. `None` if its board has too few squares.
    pub fn mended(&mut self, Spot { group, point: old }: Spot) -> Result<Option<Spot>> {
        let (space, trios) = (&self.problem.space, &self.problem.groups[group]);
        let mut point = vec![Pick::new(); old.len()];
        for axis in space.axes(trios) {
            let (pool, mut pick) = (space.pool(trios, axis, &point)?, Pick::new());
            for item in &old[axis] {
                pick.extend(pool.free(&pick).contains(item).then_some(item));
            }
            while pick.len() < pool.take {
                let free = pool.free(&pick);
                let Some(&item) = free.get(self.below(free.len())) else { return Ok(None) };
                pick.insert(self.below(pick.len() + 1), item);
            }
            if !pool.is_ordered {
                pick.sort_unstable();
            }
            point[axis] = pick;
        }
        Ok(Some(Spot { group, point }))
    }

    /// The mean and the standard deviation of a continuous axis among `best`.
    fn moments(best: &[&Spot], axis: usize) -> [f64; 2] {
        let values =
            best.iter().filter_map(|spot| spot.point[axis].first().map(|&it| f64::from(it)));
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        [mean, (values.map(|it| (it - mean) * (it - mean)).sum::<f64>() / count).sqrt()]
    }

    fn continuous_axes(&self, spot: &Spot) -> Vec<usize> {
        let is_wanted =
            |&axis: &usize| self.problem.is_continuous(axis) && !spot.point[axis].is_empty();
        (0..spot.point.len()).filter(is_wanted).collect()
    }

    /// The first of `best`, with the mean of them all on each continuous axis.
    pub fn centre(&self, best: &[&Spot]) -> Spot {
        let mut spot = best[0].clone();
        for axis in self.continuous_axes(&spot) {
            spot.point[axis] = vec![Self::moments(best, axis)[0].round() as u16];
        }
        spot
    }

    /// A spot near one of `best`, and the place of that one. `spent` is the share of the budget.
    pub fn child(&mut self, best: &[&Spot], spent: f64) -> Result<Option<(usize, Spot)>> {
        let parent = self.below(best.len()).min(self.below(best.len()));
        let (problem, mut spot) = (self.problem, best[parent].clone());
        let continuous = self.continuous_axes(&spot);
        for &axis in &continuous {
            let [mean, sd] = Self::moments(best, axis);
            let last = (problem.design().sweep[axis].values.len() - 1) as f64;
            let floor = last * (FLOOR[1] + (FLOOR[0] - FLOOR[1]) * (1.0 - spent) * (1.0 - spent));
            let value = mean + self.normal() * sd.max(floor);
            spot.point[axis] = vec![value.clamp(0.0, last).round() as u16];
        }
        let trios = &problem.groups[spot.group];
        let mut axes = problem.space.axes(trios);
        axes.retain(|axis| !continuous.contains(axis));
        if self.below(4) == 0 {
            let mate = best[self.below(best.len())];
            for &axis in axes.iter().filter(|&&axis| !mate.point[axis].is_empty()) {
                if self.below(2) == 0 {
                    spot.point[axis].clone_from(&mate.point[axis]);
                }
            }
        }
        // The group counts as one more axis.
        let choices = axes.len() + usize::from(problem.groups.len() > 1);
        let mut changes = usize::from(continuous.is_empty());
        while self.below(3) == 0 {
            changes += 1;
        }
        for _ in (0..changes).filter(|_| choices > 0) {
            match axes.get(self.below(choices)) {
                Some(&axis) => self.change(&mut spot.point[axis], &problem.design().sweep[axis]),
                None => spot.group = self.below(problem.groups.len()),
            }
        }
        Ok(self.mended(spot)?.map(|spot| (parent, spot)))
    }

    /// An item that is taken out, or is past its limits, is replaced at random by [`Self::mended`].
    fn change(&mut self, pick: &mut Pick, axis: &Axis) {
        if pick.is_empty() {
            return;
        }
        let item = pick.remove(self.below(pick.len()));
        let is_ordered = axis.key == PREFER && axis.values.is_empty();
        match axis.form {
            _ if self.below(if is_ordered { 2 } else { 4 }) == 0 => {}
            Form::Choose(_) if is_ordered => pick.insert(self.below(pick.len() + 1), item),
            Form::Choose(_) | Form::Range => {
                pick.push((item + 2 * self.below(2) as u16).wrapping_sub(1))
            }
            Form::List => {}
        }
    }
}
