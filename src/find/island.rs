//! One local search of a large space. A search has several, which know nothing of each other.

use std::collections::{HashMap, HashSet};

use super::breeder::Breeder;
use super::budget::Budget;
use super::lab::{Lab, Tried};
use super::problem::Spot;
use super::ranking::{ONE_ERROR, Ranking, Standing};
use super::trial::{FIRST_LOOK, Order, Stage, Stop};
use crate::error::Result;
use crate::monitor::Progress;
use crate::stats::Estimate;

/// The candidates that the next are made from, and how many are made at a time.
const PARENTS: usize = 8;
const CHILDREN: usize = 16;
/// The share of the budget that one trial may take, at the start and at the end.
const PER_TRIAL: [f64; 2] = [0.0003, 0.006];
/// Where tools take longer than this, a stand-in picks the children from so many times as many.
const COSTLY: f64 = 0.02;
const PROPOSALS: usize = 8;
const STAND_IN_GAMES: u64 = 8192;
/// The search ends once the parents have stayed the same for so many generations.
const PATIENCE: usize = 25;
const MOST_CANDIDATES: usize = 20_000;

struct Island<'a> {
    lab: &'a Lab<'a>,
    budget: &'a Budget,
    breeder: Breeder<'a>,
    tried: Vec<Tried>,
    seen: HashSet<Spot>,
    /// The names of the tools that have been made, and all the work so far.
    paid: HashSet<String>,
    spent: f64,
    by_stand_in: HashMap<Spot, Vec<Estimate>>,
}

/// All that island `number` tried. A candidate that was tried again stands twice.
pub fn explore(lab: &Lab, budget: &Budget, number: u64, bar: &Progress) -> Result<Vec<Tried>> {
    let mut island = Island {
        lab,
        budget,
        breeder: Breeder::new(lab.problem, number + 1),
        tried: Vec::new(),
        seen: HashSet::new(),
        paid: HashSet::new(),
        spent: 0.0,
        by_stand_in: HashMap::new(),
    };
    let (mut parents, mut calm, mut shown) = (Vec::<Tried>::new(), 0, 0);
    while island.share() < 1.0 && calm < PATIENCE && island.tried.len() < MOST_CANDIDATES {
        let before = Vec::from_iter(parents.iter().map(|parent| parent.identity.clone()));
        parents = island.generation(parents)?;
        calm = if parents.iter().all(|parent| before.contains(&parent.identity)) {
            calm + 1
        } else {
            0
        };
        let percent = (100.0 * island.share()) as u64;
        bar.advance(percent - std::mem::replace(&mut shown, percent));
        bar.describe(format_args!(
            "search {} of {}, {} tried",
            number + 1,
            budget.islands,
            island.seen.len()
        ));
    }
    bar.advance(100 - shown);
    Ok(island.tried)
}

impl<'a> Island<'a> {
    fn share(&self) -> f64 {
        (self.spent / self.budget.per_island).min(1.0)
    }

    fn try_all(&mut self, spots: &[Spot], order: &Order) -> Result<Vec<Tried>> {
        let tried = self.lab.try_all(spots, order, None)?;
        for one in &tried {
            let tools = one.tools.iter().filter(|tool| self.paid.insert(tool.name.clone()));
            self.spent += one.trial.work + tools.map(|tool| tool.work).sum::<f64>();
        }
        Ok(tried)
    }

    /// The first candidates were drawn at random, so they show how the measures vary.
    fn ranking(&self, otherwise: &[Tried]) -> Ranking<'a> {
        let all = if self.tried.iter().any(Tried::is_sound) { &self.tried } else { otherwise };
        let first = all.iter().filter(|one| one.is_sound()).take(2 * CHILDREN);
        Ranking::new(&self.lab.problem.wish, first.map(|one| &one.trial.readings[..]))
    }

    /// Tries some new candidates, and returns the next parents.
    fn generation(&mut self, mut parents: Vec<Tried>) -> Result<Vec<Tried>> {
        let (problem, budget) = (self.lab.problem, self.budget);
        let allowed =
            budget.per_island * (PER_TRIAL[0] + (PER_TRIAL[1] - PER_TRIAL[0]) * self.share());
        let most = budget.games;
        let games = ((allowed / budget.per_game) as u64).max(2 * FIRST_LOOK).min(most);
        let games = if problem.has_intervals() { games } else { most };

        let mut spots = self.children(&parents)?;
        let ranking = self.ranking(&[]);
        let bar = parents
            .get(PARENTS - 1)
            .map(|last| ranking.standing(&last.trial.readings, 0.0).promise());
        let stop = bar.map_or(Stop::Never, |bar| Stop::Below(&ranking, bar));
        // A parent may owe its place to luck in a short trial.
        let doubtful = parents.extract_if(.., |parent| 3 * parent.trial.games <= games);
        spots.extend(doubtful.map(|parent| parent.spot));
        self.seen.extend(spots.iter().cloned());
        let tried = self.try_all(&spots, &Order { stop, ..Order::to_search(games) })?;
        parents.extend(tried.iter().filter(|one| one.is_sound()).cloned());
        self.tried.extend(tried);

        let (ranking, mut identities) = (self.ranking(&[]), HashSet::new());
        let promise = |one: &Tried| {
            // An unsure requirement has the benefit of the doubt, and an unsure score does not.
            let [hopeful, wary] =
                [ONE_ERROR, -ONE_ERROR].map(|hope| ranking.standing(&one.trial.readings, hope));
            Standing { score: wary.score, ..hopeful }.promise()
        };
        parents.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        parents.retain(|one| identities.insert(one.identity.clone()));
        parents.truncate(PARENTS);
        Ok(parents)
    }

    fn children(&mut self, parents: &[Tried]) -> Result<Vec<Spot>> {
        let best = Vec::from_iter(parents.iter().map(|parent| &parent.spot));
        let is_new = best.len() < PARENTS / 2;
        let count = if is_new { 2 * CHILDREN } else { CHILDREN };
        let screens = self.budget.setup > COSTLY && !self.lab.problem.needs_judge();
        let wanted = if screens { PROPOSALS * count } else { count };
        let (mut children, mut taken) = (Vec::new(), HashSet::new());
        for attempt in 0..20 * wanted {
            let child = match attempt {
                _ if is_new => self.breeder.any()?.map(|spot| (None, spot)),
                0 => Some((Some(0), self.breeder.centre(&best))),
                _ => self
                    .breeder
                    .child(&best, self.share())?
                    .map(|(parent, spot)| (Some(parent), spot)),
            };
            children.extend(
                child.filter(|(_, spot)| !self.seen.contains(spot) && taken.insert(spot.clone())),
            );
            if children.len() == wanted {
                break;
            }
        }
        if screens {
            children = self.screened(children, parents)?;
        }
        Ok(children.into_iter().take(count).map(|(_, spot)| spot).collect())
    }

    /// `children`, each after the place of its parent, in the order of their likely promise. A child
    /// is taken to differ from its parent as it does when a quick agent plays both.
    fn screened(
        &mut self,
        mut children: Vec<(Option<usize>, Spot)>,
        parents: &[Tried],
    ) -> Result<Vec<(Option<usize>, Spot)>> {
        let all = children.iter().map(|child| &child.1).chain(parents.iter().map(|it| &it.spot));
        let new = Vec::from_iter(all.filter(|spot| !self.by_stand_in.contains_key(spot)).cloned());
        let tried = self
            .try_all(&new, &Order { stage: Stage::StandIn, ..Order::to_search(STAND_IN_GAMES) })?;
        let ranking = self.ranking(&tried);
        self.by_stand_in.extend(tried.into_iter().map(|one| (one.spot, one.trial.readings)));
        let promise = |(parent, spot): &(Option<usize>, Spot)| {
            let mut readings = self.by_stand_in[spot].clone();
            if let Some(parent) = parent.map(|at| &parents[at]) {
                let both = parent.trial.readings.iter().zip(&self.by_stand_in[&parent.spot]);
                for (own, (real, quick)) in readings.iter_mut().zip(both) {
                    *own = Estimate::around(
                        own.value + real.value - quick.value,
                        (own.high - own.low) / 2.0,
                    );
                }
            }
            if readings.is_empty() {
                f64::MIN
            } else {
                ranking.standing(&readings, ONE_ERROR).promise()
            }
        };
        children.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        Ok(children)
    }
}
