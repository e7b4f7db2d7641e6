//! The candidates that explain a winner: its neighbours, and the edge of each requirement.

use super::breeder::Breeder;
use super::lab::Tried;
use super::problem::{Problem, Spot};
use super::ranking::{ONE_ERROR, Ranking};
use crate::error::Result;
use crate::experiment::design::Form;

/// A key with at most so many values is tried at each.
const FEW_VALUES: usize = 5;
const ON_EDGE: usize = 7;

/// The winner with one key changed.
pub struct Neighbour {
    pub axis: usize,
    /// The item that was taken out of a chosen list.
    pub without: Option<u16>,
    pub spot: Spot,
}

pub fn neighbours(problem: &Problem, winner: &Spot) -> Result<Vec<Neighbour>> {
    let (mut all, mut breeder) = (Vec::new(), Breeder::new(problem, 0));
    for (axis, pick) in winner.point.iter().enumerate().filter(|(_, pick)| !pick.is_empty()) {
        let swept = &problem.design().sweep[axis];
        let with = |pick| {
            let mut spot = winner.clone();
            spot.point[axis] = pick;
            spot
        };
        if let Form::Choose(_) = swept.form {
            for &item in pick.iter().filter(|_| pick.len() > 1) {
                let rest = pick.iter().copied().filter(|&other| other != item).collect();
                all.push(Neighbour { axis, without: Some(item), spot: with(rest) });
            }
            continue;
        }
        let (own, count) = (usize::from(pick[0]), swept.values.len());
        let zero = swept.values.iter().position(|value| value.0 == "0");
        let others = match count {
            ..=FEW_VALUES => Vec::from_iter(0..count),
            _ if problem.is_continuous(axis) => zero.map_or(vec![0, count - 1], |zero| vec![zero]),
            _ => vec![own.wrapping_sub(1), own + 1],
        };
        for other in others.into_iter().filter(|&other| other != own && other < count) {
            // On a smaller board, a chosen step may be gone.
            let spot = with(vec![other as u16]);
            if breeder.mended(spot.clone())?.as_ref() == Some(&spot) {
                all.push(Neighbour { axis, without: None, spot });
            }
        }
    }
    Ok(all)
}

/// Of the candidates that meet the other requirements, those that no other beats both on the
/// objective and on the requirement at this `place`.
pub fn edge(problem: &Problem, ranking: &Ranking, field: &[Tried], place: usize) -> Vec<Spot> {
    let (measure, requirement) =
        problem.wish.requirements().nth(place).expect("it is a requirement");
    let meets_others = |one: &&Tried| {
        let misses = ranking.misses(&one.trial.readings, ONE_ERROR).into_iter().enumerate();
        misses.filter(|miss| miss.0 != place).all(|miss| miss.1 == 0.0)
    };
    let excess = |one: &Tried| requirement.excess([one.trial.readings[measure].value; 2]);
    let mut edge = Vec::from_iter(field.iter().filter(meets_others).filter(|_| measure > 0));
    edge.sort_by(|a, b| excess(a).total_cmp(&excess(b)));
    let mut best = f64::MIN;
    edge.retain(|one| {
        let score = ranking.standing(&one.trial.readings, -ONE_ERROR).score;
        let is_better = score > best;
        best = best.max(score);
        is_better
    });
    let count = edge.len().min(ON_EDGE);
    (0..count).map(|at| edge[at * (edge.len() - 1) / (count - 1).max(1)].spot.clone()).collect()
}
