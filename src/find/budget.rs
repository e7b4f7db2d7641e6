//! How much work a search may do, and whether that is enough to try every candidate.

use std::collections::HashSet;

use super::breeder::Breeder;
use super::cost::PER_MATCHUP;
use super::problem::{Candidate, Problem};
use super::trial::FIRST_LOOK;
use crate::error::{Error, Result};
use crate::experiment::settings::Pairing;
use crate::host::Host;
use crate::solve::CHEAP;

/// The work of an `effort` of 1, unless that would not make this many candidates' tools.
const USUAL_WORK: f64 = 160.0;
const USUAL_CANDIDATES: f64 = 170.0;
/// The shares of the first look at candidates, and of the race between the best of them.
const SURVEY: f64 = 0.7;
const RACE: f64 = 0.2;
/// So few candidates are all tried at any cost, and more than so many never are.
const ALWAYS_IN_FULL: f64 = 100.0;
const NEVER_IN_FULL: f64 = 50_000.0;
/// Unless `games` is given, a finalist plays as many of these as this share of the work allows.
const USUAL_GAMES: [u64; 7] = [200_000, 100_000, 50_000, 20_000, 10_000, 5000, 2000];
const PER_FINALIST: f64 = 0.02;
const SAMPLES: usize = 64;

pub struct Budget {
    /// The separate local searches, or 0 if every candidate is tried.
    pub islands: u64,
    pub per_island: f64,
    pub for_race: f64,
    /// In each matchup of the shortlist.
    pub games: u64,
    /// The most games of a first trial, when every candidate has one.
    pub first_games: u64,
    /// The most work that one candidate's tools may take.
    pub most_setup: f64,
    /// What a typical candidate's tools take, and one game in each of its matchups.
    pub setup: f64,
    pub per_game: f64,
    /// What the whole search is likely to take.
    pub likely_work: f64,
    /// One candidate of each group that was sampled.
    pub examples: Vec<(usize, Candidate)>,
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// Some candidates at random. Fails if many are tried and none can be built.
fn sample(problem: &Problem, host: &Host) -> Result<Vec<(usize, Candidate)>> {
    let (mut breeder, mut found, mut refusal) = (Breeder::new(problem, 0), Vec::new(), None);
    let mut seen = HashSet::new();
    for _ in 0..50 * SAMPLES {
        let Some(spot) = breeder.any()?.filter(|spot| seen.insert(spot.clone())) else { continue };
        match problem.candidate(&spot, false, host) {
            Ok(candidate) => found.push((spot.group, candidate)),
            Err(error) => drop(refusal.get_or_insert(error)),
        }
        if found.len() == SAMPLES {
            break;
        }
    }
    match refusal.filter(|_| found.is_empty()) {
        Some(error) => Err(error.about("no candidate can be played")),
        None => Ok(found),
    }
}

/// To pass such candidates over would make the winner depend on the machine.
fn refuse_beyond_memory(examples: &[(usize, Candidate)], host: &Host) -> Result<()> {
    let tables = examples.iter().flat_map(|it| &it.1.tools).map(|tool| tool.positions);
    let bytes = 4 * tables.filter(|&positions| positions <= CHEAP).max().unwrap_or(0);
    match host.store.room(&host.store.here()).shortfall(bytes, 0) {
        Some((cause, fix)) => {
            Err(Error::input(format!("some candidates are too large to solve here: they {cause}"))
                .with_fix(fix))
        }
        None => Ok(()),
    }
}

impl Budget {
    pub fn new(problem: &Problem, host: &Host) -> Result<Self> {
        let (mut examples, mut paid) = (sample(problem, host)?, HashSet::new());
        refuse_beyond_memory(&examples, host)?;
        let (size, settings, wish) = (problem.size(), &problem.design().settings, &problem.wish);
        let mut unpaid = |candidate: &Candidate| {
            let tools = candidate.tools.iter().filter(|tool| tool.positions <= CHEAP);
            tools.filter(|tool| paid.insert(tool.name.clone())).map(|tool| tool.work).sum::<f64>()
        };
        let setups = Vec::from_iter(examples.iter().map(|(_, candidate)| unpaid(candidate)));
        let setup = median(setups.iter().copied());
        let per_game = median(examples.iter().map(|(_, candidate)| candidate.per_game()));
        let work = wish.effort * USUAL_WORK.max(USUAL_CANDIDATES * setup);
        let usual =
            USUAL_GAMES.into_iter().find(|&games| games as f64 * per_game <= PER_FINALIST * work);
        let most = if settings.pairing == Pairing::Scorecard { settings.games() } else { u64::MAX };
        let games = settings.games.unwrap_or(usual.unwrap_or(1000).min(most));

        // Games that cost less than their tools are as good as free.
        let free = ((setup.max(2.0 * PER_MATCHUP) / per_game) as u64).max(2 * FIRST_LOOK);
        let first_games = if problem.has_intervals() { free.min(games) } else { games };
        // If most of the sample shared their tools, it has made nearly all that there are.
        let times = if setup > 0.0 { size / setups.len() as f64 } else { 1.0 };
        let in_full = times * setups.iter().sum::<f64>()
            + size * (2.0 * PER_MATCHUP + first_games as f64 * per_game);
        let is_full = size <= ALWAYS_IN_FULL || size <= NEVER_IN_FULL && in_full <= SURVEY * work;
        let islands = if is_full { 0 } else { (2.0 * wish.effort.sqrt()).round().max(1.0) as u64 };
        let per_island = SURVEY * work / islands.max(1) as f64;
        let closing =
            (size.min(3.0 * wish.keep as f64) + size.min(10.0)) * (setup + games as f64 * per_game);
        let mut groups = HashSet::new();
        examples.retain(|(group, _)| groups.insert(*group));
        Ok(Self {
            islands,
            per_island,
            for_race: RACE * work,
            games,
            first_games,
            most_setup: if is_full { f64::MAX } else { (per_island / 15.0).max(setup) },
            setup,
            per_game,
            likely_work: closing + if is_full { in_full } else { SURVEY * work },
            examples,
        })
    }
}
