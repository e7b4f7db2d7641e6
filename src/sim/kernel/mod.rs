//! The vector kernel: up to 64 games side by side, equal to the plain engine game for game.
//!
//! `README.md` beside this file explains how it works.

mod counter;
mod drama;
mod isa;
mod lanes;
mod players;
mod race;
mod roll;
mod round;
mod rows;
mod scores;
mod seating;
mod streams;
mod sums;
mod tablet;
#[cfg(test)]
mod tests;
mod throws;
mod tickets;
mod valuer;

use std::ops::Range;
use std::sync::Arc;

use self::drama::Stage;
use self::isa::{Isa, Machine, Task};
use self::players::{Players, Ranker};
use self::race::{RaceRules, Races};
use self::scores::Scores;
use self::seating::{Job, play};
use self::tablet::{BirdSums, TabletRules, Tablets};
pub use self::throws::count_throws;
use self::valuer::Valuer;
use super::Engine;
use super::judge::JudgeSums;
use super::matchup::{Matchup, Setup};
use super::tally::{GameRecord, Tally};
use crate::agent::Strategy;
use crate::agent::priority::Ties;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::game::{Game, Seat};
use crate::host::Host;
use crate::learn::NetSource;
use crate::monitor::Monitor;
use crate::rules::dice::Dice;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;
use crate::rules::{Rules, with_game};

/// A game's rules and start, compiled for the lanes.
#[derive(Clone)]
enum Compiled {
    Race(Arc<RaceRules>),
    Tablet(Arc<TabletRules>),
}

/// A game that has a vector twin.
trait InLanes: Game {
    /// `None` unless lanes of `bits` can play the matchup. Adds the rankers that need no table.
    fn compile(
        &self,
        start: &Self::State,
        matchup: &Matchup,
        players: &mut Players,
        bits: u32,
        host: &Host,
    ) -> Option<Compiled>;
}

impl InLanes for Race {
    fn compile(
        &self,
        start: &Self::State,
        matchup: &Matchup,
        players: &mut Players,
        bits: u32,
        host: &Host,
    ) -> Option<Compiled> {
        let is_judged = matchup.judged_key().is_some();
        if is_judged && matchup.judge.is_none() && !self.has_block_table(host) {
            return None;
        }
        let rules = RaceRules::new(self, start.position, players, is_judged, bits)?;
        for (ranker, agent) in players.rankers.iter_mut().zip(&matchup.agents) {
            *ranker = match &agent.strategy {
                Strategy::Random | Strategy::Priority(_) => None,
                Strategy::Perfect(_) if self.has_block_table(host) => None,
                Strategy::Learned(learned) if !learned.searches() => None,
                Strategy::Weighted(agent) => {
                    Some(Ranker::Weights(Arc::new(Scores::new(self, &agent.weights)?)))
                }
                _ => return None,
            };
        }
        Some(Compiled::Race(Arc::new(rules)))
    }
}

impl InLanes for Tablet {
    fn compile(
        &self,
        start: &Self::State,
        matchup: &Matchup,
        _: &mut Players,
        bits: u32,
        _: &Host,
    ) -> Option<Compiled> {
        let mut strategies = matchup.agents.iter().map(|agent| &agent.strategy);
        let has_twins = strategies.all(|strategy| match strategy {
            Strategy::Learned(learned) => !learned.searches(),
            _ => matches!(strategy, Strategy::Random | Strategy::Priority(_)),
        });
        if !has_twins || matchup.judged_key().is_some() {
            return None;
        }
        let rules = TabletRules::new(self, start, matchup.max_rolls, bits)?;
        Some(Compiled::Tablet(Arc::new(rules)))
    }
}

/// A matchup, compiled for the lanes.
#[derive(Clone)]
pub struct Kernel {
    machine: Machine,
    /// The width of a lane.
    bits: u32,
    rules: Compiled,
    /// The moving dice.
    dice: Dice,
    players: Players,
    /// In the tablet game, the net of each seat that has one.
    bird_nets: [Option<Arc<BirdSums>>; 2],
    setup: Setup,
    drama: Option<Stage>,
    judge: Option<(Valuer, JudgeSums)>,
    monitor: Monitor,
}

impl Kernel {
    /// `None` unless the kernel can play the matchup. It is ready after [`Self::with_tables`].
    pub fn new(matchup: &Matchup, host: &Host) -> Option<Self> {
        let breaks_ties_by_lot = |agent: &AgentSpec| match &agent.strategy {
            Strategy::Priority(list) => list.ties == Ties::Random,
            _ => false,
        };
        if !host.uses_kernel || matchup.agents.iter().any(breaks_ties_by_lot) {
            return None;
        }
        let mut players = Players::new(&matchup.agents);
        with_game!(&matchup.rules, game => {
            let start = matchup.starts(game).ok()?[0];
            let (bits, rules) = [16, 32]
                .into_iter()
                .filter(|&bits| matchup.max_rolls < u32::MAX >> (32 - bits))
                .find_map(|bits| Some((bits, game.compile(&start, matchup, &mut players, bits, host)?)))?;
            Some(Self {
                machine: Machine::all().next()?,
                bits,
                rules,
                dice: game.dice()[0].clone(),
                players,
                bird_nets: [None, None],
                setup: matchup.setup(),
                drama: matchup.gather.drama.then(|| Stage::new(game, &start)),
                judge: None,
                monitor: host.monitor.clone(),
            })
        })
    }

    /// Gives the agents and the judge their tables and nets, which are made now if need be.
    pub fn with_tables(mut self, matchup: &Matchup, host: &Host) -> Result<Self> {
        let race: &Race = match &matchup.rules {
            Rules::Race(race) => race,
            Rules::Tablet(tablet) => {
                for (sums, agent) in self.bird_nets.iter_mut().zip(&matchup.agents) {
                    let Some(source) = agent.net_source() else { continue };
                    let net = source.net(&**tablet, host)?;
                    *sums =
                        Some(host.opened.get(net.checksum(), || Ok(BirdSums::new(tablet, &net)))?);
                }
                return Ok(self);
            }
        };
        for (ranker, agent) in self.players.rankers.iter_mut().zip(&matchup.agents) {
            *ranker = Some(Ranker::Values(match &agent.strategy {
                Strategy::Perfect(perfect) => Valuer::table(race, perfect.table.as_ref(), host)?,
                Strategy::Learned(learned) => Valuer::net(race, &learned.source, self.bits, host)?,
                _ => continue,
            }));
        }
        if let Some(evaluator) = matchup.judge_of(race, host)? {
            let valuer = match matchup.judge.clone() {
                Some(recipe) => Valuer::net(race, &NetSource::Recipe(recipe), self.bits, host)?,
                None => Valuer::table(race, None, host)?,
            };
            let start = matchup.starts(race)?[0];
            self.judge = Some((valuer, JudgeSums::new(matchup, race, &start, &*evaluator)));
        }
        Ok(self)
    }
}

impl Engine for Kernel {
    fn play(&mut self, games: Range<u64>, records: Option<&mut Vec<GameRecord>>) -> Result<Tally> {
        let records = records.map_or(&mut [][..], |records| {
            let before = records.len();
            records.extend(games.clone().map(|_| GameRecord::new(Seat::A)));
            &mut records[before..]
        });
        self.machine.run(self.bits, Job { kernel: self, games, records })
    }
}

impl Task for Job<'_> {
    type Output = Result<Tally>;

    fn run<I: Isa>(self, token: I::Token) -> Result<Tally> {
        match &self.kernel.rules {
            Compiled::Race(rules) => play::<I, Races<I>>(token, rules, self),
            Compiled::Tablet(rules) => play::<I, Tablets<I>>(token, rules, self),
        }
    }
}
