//! Playing one candidate for as long as that tells something.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cost;
use super::problem::{Candidate, Problem};
use super::ranking::{ONE_ERROR, Ranking, STRICT};
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::experiment::wish::Requirement;
use crate::host::Host;
use crate::learn::NetSource;
use crate::results::{Manifest, MatchupResult, Results, UsedNets};
use crate::rules::with_game;
use crate::sim::matchup::Matchup;
use crate::sim::score::play_up_to;
use crate::sim::tally::Tally;
use crate::sim::vetting::Vetted;
use crate::stats::{Estimate, wilson};

pub const FIRST_LOOK: u64 = 256;
/// Rules under which more games than this never end are not playable.
const MOST_UNFINISHED: f64 = 0.01;

/// Which games a trial plays. No stage sees those of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Search,
    StandIn,
    Shortlist,
    Probes,
}

/// When a trial ends before its last game.
#[derive(Clone)]
pub enum Stop<'a> {
    Never,
    /// It clearly fails a requirement.
    Failing,
    /// Its promise is likely to be below this.
    Below(&'a Ranking<'a>, f64),
}

#[derive(Clone)]
pub struct Order<'a> {
    pub stage: Stage,
    pub games: u64,
    pub confidence: f64,
    pub stop: Stop<'a>,
}

impl Order<'_> {
    pub fn to_search(games: u64) -> Self {
        Self { stage: Stage::Search, games, confidence: STRICT, stop: Stop::Never }
    }

    /// Equal for orders that give the same trial.
    pub fn identity(&self) -> String {
        let stop = match self.stop {
            Stop::Never => String::new(),
            Stop::Failing => "failing".to_owned(),
            Stop::Below(ranking, bar) => format!("{:?} {bar}", ranking.spreads),
        };
        format!("{:?} {} {} {stop}", self.stage, self.games, self.confidence)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trial {
    /// In each matchup.
    pub games: u64,
    /// Besides the making of tools.
    pub work: f64,
    /// One for each measure, or none if there is a fault.
    pub readings: Vec<Estimate>,
    pub fault: Option<Fault>,
}

/// Why a candidate is passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    Unplayable(String),
    /// Its table or net would take too much.
    TooLarge,
}

impl Trial {
    /// Takes an error in the input as the fault of one candidate.
    pub fn of_error(self, error: Error) -> Result<Self> {
        let Error::Input(input) = error else { return Err(error) };
        Ok(Self { readings: Vec::new(), fault: Some(Fault::Unplayable(input.cause)), ..self })
    }

    pub fn play(
        problem: &Problem,
        candidate: &Candidate,
        order: &Order,
        host: &Host,
    ) -> Result<Self> {
        let work = candidate.matchups.len() as f64 * cost::PER_MATCHUP;
        let mut trial = Self { work, ..Self::default() };
        match trial.look(problem, candidate, order, host) {
            Ok(()) => Ok(trial),
            Err(error) => trial.of_error(error),
        }
    }

    /// Doubles the games until the order is filled.
    fn look(
        &mut self,
        problem: &Problem,
        candidate: &Candidate,
        order: &Order,
        host: &Host,
    ) -> Result<()> {
        let (mut entries, mut matchups): (Vec<_>, Vec<_>) =
            candidate.matchups.iter().cloned().unzip();
        for (entry, matchup) in entries.iter_mut().zip(&mut matchups) {
            matchup.seed ^= (order.stage as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            entry.nets = vetted_nets(matchup, host)?;
        }
        let prepared = matchups.iter().map(|matchup| matchup.prepare(host).map(Some));
        let prepared = prepared.collect::<Result<Vec<_>>>()?;
        let is_shown = matches!(order.stage, Stage::Shortlist | Stage::Probes);
        let manifest = Manifest {
            confidence: order.confidence,
            experiment: json!({ "objective": matchups[0].objective }),
            matchups: entries,
            net_error: is_shown && problem.compares_rules(),
            ..Manifest::default()
        };
        let can_stop = !matches!(order.stop, Stop::Never) && problem.has_intervals();
        let (mut tallies, before) = (vec![Tally::default(); matchups.len()], self.work);
        while self.games < order.games {
            self.games = if can_stop {
                (2 * self.games).max(FIRST_LOOK).min(order.games)
            } else {
                order.games
            };
            // Endless games are costly, so they are looked for first.
            for games in [FIRST_LOOK.min(self.games).max(tallies[0].games), self.games] {
                play_up_to(games, &prepared, &mut tallies, &host.monitor)?;
                let work = |(matchup, tally): (_, &Tally)| {
                    cost::per_roll(matchup) * tally.dice[0].total() as f64
                };
                self.work = before + matchups.iter().zip(&tallies).map(work).sum::<f64>();
                matchups.iter().zip(&tallies).try_for_each(refuse_endless)?;
            }
            let result = |at: usize| MatchupResult {
                rules: matchups[at].rules.clone(),
                tally: tallies[at].clone(),
                is_complete: true,
                exact_first_returns: prepared[at].as_ref().and_then(|it| it.exact_first_returns()),
            };
            let matchups = (0..tallies.len()).map(result).collect();
            let analysis = Analysis::of_matchups(Results {
                manifest: manifest.clone(),
                matchups,
                dice: Vec::new(),
            });
            let read = |(at, name): (usize, &str)| {
                let reading = problem.gauges[at].0.read(&analysis, candidate.sources[at] + 1);
                reading.ok_or_else(|| Error::input(format!("its games give no `{name}`")))
            };
            self.readings =
                problem.wish.measures().into_iter().enumerate().map(read).collect::<Result<_>>()?;
            if self.is_settled(problem, order) {
                break;
            }
        }
        Ok(())
    }

    fn is_settled(&self, problem: &Problem, order: &Order) -> bool {
        let fails = |(measure, requirement): (usize, &Requirement)| {
            requirement.excess([self.readings[measure].low, self.readings[measure].high]) > 0.0
        };
        match order.stop {
            Stop::Never => false,
            Stop::Failing => problem.wish.requirements().any(fails),
            Stop::Below(ranking, bar) => {
                ranking.standing(&self.readings, 1.5 * ONE_ERROR).promise() < bar
            }
        }
    }
}

fn refuse_endless((matchup, tally): (&Matchup, &Tally)) -> Result<()> {
    if wilson(tally.unfinished, tally.games, STRICT).is_some_and(|it| it.low > MOST_UNFINISHED) {
        let Matchup { rules, max_rolls, .. } = matchup;
        return Err(Error::input(format!(
            "under `{rules}`, over 1% of games last more than {max_rolls} rolls"
        )));
    }
    Ok(())
}

/// Refuses a net that was trained to stand for good play, and is too weak for that.
fn vetted_nets(matchup: &Matchup, host: &Host) -> Result<UsedNets> {
    let sources = matchup.net_sources();
    for source in sources.iter().flatten() {
        let is_usual = matches!(source, NetSource::Recipe(recipe) if recipe.is_usual());
        if is_usual && !with_game!(&matchup.rules, game => source.is_built_in(game)) {
            Vetted::new(&matchup.rules, source, host)?.require("stand for good play")?;
        }
    }
    let [agent_a, agent_b, judge] = sources.map(|source| source.map(|it| it.agent()));
    Ok(UsedNets { agent_a, agent_b, judge })
}
