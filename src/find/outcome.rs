//! From the survey to what was found: the race, the fresh games, and the probes around the winner.

use std::collections::HashSet;

use super::budget::Budget;
use super::found::{Change, Coverage, Found, Measured, SEARCH_FORMAT};
use super::lab::{Lab, Tried};
use super::problem::Spot;
use super::ranking::{ONE_ERROR, Ranking};
use super::trial::{Fault, Order, Stage, Stop};
use super::{probes, race};
use crate::error::{Error, Result};
use crate::experiment::design::Axis;
use crate::stats::{self, Sampled};

/// The most games that a probe plays.
const PROBE_GAMES: u64 = 100_000;

pub fn conclude(
    lab: &Lab,
    budget: &Budget,
    mut field: Vec<Tried>,
    command: String,
    experiment: Option<String>,
) -> Result<Found> {
    let (problem, design) = (lab.problem, lab.problem.design());
    let (settings, wish) = (design.filled_in(), &problem.wish);
    let (mut spots, mut identities) = (HashSet::new(), HashSet::new());
    field.sort_by_key(|one| std::cmp::Reverse(one.trial.games));
    field.retain(|one| spots.insert(one.spot.clone()));
    let coverage = coverage(problem.size(), &field);
    field.retain(|one| one.is_sound() && identities.insert(one.identity.clone()));

    let ranking = Ranking::new(wish, field.iter().map(|one| &one.trial.readings[..]));
    let finalists = race::finalists(lab, budget, &ranking, field.clone())?;
    let mut spots = Vec::from_iter(finalists.iter().map(|one| one.spot.clone()));
    // Finalists on the edge of a limit may all miss it, so ever safer candidates go with them.
    for errors in [1.0, 2.0, 3.0] {
        let wary = |one: &Tried| ranking.standing(&one.trial.readings, -errors * ONE_ERROR);
        if finalists.iter().all(|one| wary(one).miss > 0.0) {
            let others = field.iter().filter(|one| !spots.contains(&one.spot));
            let safer = others.min_by(|a, b| wary(a).order(&wary(b)));
            spots.extend(safer.map(|one| one.spot.clone()));
        }
    }
    // They are put in order by these games, so their intervals must hold all together.
    let confidence = 1.0 - (1.0 - settings.confidence) / spots.len().max(1) as f64;
    let order =
        Order { stage: Stage::Shortlist, games: budget.games, confidence, stop: Stop::Never };
    let mut shortlist = lab.try_as("fresh games for the shortlist", &spots, &order)?;
    let late = self::coverage(0.0, &shortlist).example;
    shortlist.retain(Tried::is_sound);
    let standing = |one: &Tried| ranking.standing(&one.trial.readings, 0.0);
    shortlist.sort_by(|a, b| standing(a).order(&standing(b)));
    shortlist.truncate(wish.keep);
    let winner =
        shortlist.first().ok_or_else(|| nothing_playable(coverage.example.clone().or(late)))?;

    let misses = ranking.misses(&winner.trial.readings, 0.0).into_iter().enumerate();
    let binding = misses.filter(|miss| miss.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    let games = budget.games.min(PROBE_GAMES);
    let probing = Order { stage: Stage::Probes, games, confidence: settings.confidence, ..order };
    let trade_off = |place| {
        let mut spots = probes::edge(problem, &ranking, &field, place);
        if !spots.is_empty() && !spots.contains(&winner.spot) {
            spots.push(winner.spot.clone());
        }
        measured_all(lab, &lab.try_as("the trade-offs", &spots, &probing)?)
    };
    let trade_offs = (0..wish.require.len()).map(trade_off).collect::<Result<_>>()?;
    let changes = changes(lab, &winner.spot, &probing)?;
    let mut candidate = problem.candidate(&winner.spot, false, &lab.host)?;
    Ok(Found {
        format_version: SEARCH_FORMAT,
        program_version: env!("CARGO_PKG_VERSION").to_owned(),
        seed: settings.seed,
        confidence: settings.confidence,
        command,
        experiment,
        find: wish.clone(),
        swept_keys: design.sweep.iter().map(Axis::column).collect(),
        coverage: Coverage { games: lab.games(), ..coverage },
        games: budget.games,
        matchup: candidate.matchups.swap_remove(candidate.sources[0]).0,
        shortlist: measured_all(lab, &shortlist)?,
        changes,
        trade_offs,
        binding: binding.map(|miss| miss.0),
        title: settings.title,
    })
}

fn coverage(candidates: f64, tried: &[Tried]) -> Coverage {
    let faults = tried.iter().filter_map(|one| one.trial.fault.as_ref());
    let mut causes = faults.clone().filter_map(|fault| match fault {
        Fault::Unplayable(cause) => Some(cause),
        Fault::TooLarge => None,
    });
    let unplayable = causes.clone().count() as u64;
    let (tried, too_large) = (tried.len() as u64, faults.count() as u64 - unplayable);
    Coverage { candidates, tried, unplayable, example: causes.next().cloned(), too_large, games: 0 }
}

fn nothing_playable(example: Option<String>) -> Error {
    match example {
        Some(cause) => Error::input(format!("no candidate can be played: {cause}")).with_fix(
            "change the sweep or the measures; an `exact_` measure needs `perfect` against itself",
        ),
        None => Error::input("every candidate is too large to solve in a search")
            .with_fix("use fewer pieces or a smaller board, or let `learned` play"),
    }
}

fn measured(lab: &Lab, Tried { spot, trial, .. }: &Tried) -> Result<Measured> {
    let (problem, readings) = (lab.problem, trial.readings.clone());
    let candidate = problem.candidate(spot, false, &lab.host)?;
    let (entry, matchup) = &candidate.matchups[candidate.sources[0]];
    let is_b = entry.agent_a.swept.is_empty() && !entry.agent_b.swept.is_empty();
    let [agent, opponent] = [is_b, !is_b].map(|is_b| matchup.agents[usize::from(is_b)].to_string());
    let swept = spot.point.iter().enumerate().map(|(axis, pick)| problem.space.shown(axis, pick));
    let meets = problem.wish.requirements().all(|(at, it)| it.holds([readings[at].value; 2]));
    let [rules, a, b] = [&entry.rules, &entry.agent_a, &entry.agent_b].map(|named| &named.family);
    let listed = (problem.groups.len() > 1).then(|| match problem.groups[0].len() {
        1 => format!("{a} against {b} under {rules}"),
        _ => rules.clone(),
    });
    Ok(Measured {
        listed,
        rules: matchup.rules.in_short().to_string(),
        agent,
        opponent,
        swept: swept.collect(),
        meets,
        readings,
    })
}

fn measured_all(lab: &Lab, all: &[Tried]) -> Result<Vec<Measured>> {
    all.iter().filter(|one| one.is_sound()).map(|one| measured(lab, one)).collect()
}

fn changes(lab: &Lab, winner: &Spot, order: &Order) -> Result<Vec<Change>> {
    let neighbours = probes::neighbours(lab.problem, winner)?;
    let spots = [winner].into_iter().chain(neighbours.iter().map(|it| &it.spot)).cloned();
    let tried = lab.try_as("one change at a time", &Vec::from_iter(spots), order)?;
    let sampled = |one: &Tried| {
        Some(Sampled { estimate: *one.trial.readings.first()?, games: one.trial.games })
    };
    let mut changes = Vec::new();
    for (neighbour, one) in neighbours.iter().zip(&tried[1..]) {
        let Some((own, winners)) = sampled(one).zip(sampled(&tried[0])) else { continue };
        let mut difference = stats::difference(own, winners, order.confidence).0;
        if one.identity == tried[0].identity {
            (difference.low, difference.high) = (0.0, 0.0);
        }
        let without =
            neighbour.without.and_then(|item| lab.problem.space.shown(neighbour.axis, &[item]));
        changes.push(Change {
            key: neighbour.axis,
            without,
            candidate: measured(lab, one)?,
            difference,
        });
    }
    Ok(changes)
}
