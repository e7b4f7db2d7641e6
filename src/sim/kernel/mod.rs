//! The vector kernel: up to 64 race games side by side, equal to the plain engine game for game.
//!
//! `docs/performance.md` explains how it works.

mod board;
mod choice;
mod lanes;
mod perfect;
mod roll;
mod round;
mod step;
mod streams;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use self::board::Board;
use self::choice::{ANY_AGENTS, Players};
use self::lanes::{Isa, Lanes, Narrow, Wide};
use self::streams::{ROUND, RollCounts, Streams, with_zeros};
use self::table::Job;
use super::Engine;
use super::matchup::{Gather, Matchup, Setup};
use super::tally::{GameRecord, Histogram, Tally};
use crate::agent::Strategy;
use crate::error::Result;
use crate::game::Seat;
use crate::game::position::Position;
use crate::monitor::Monitor;
use crate::rng::StreamKey;
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::rules::race::Race;
use crate::solve;

/// With this variable set, the plain engine plays every matchup: to check the kernel, or time it.
const NO_KERNEL: &str = "URLAB_NO_KERNEL";

/// Rules and agents, compiled for the lanes.
#[derive(Clone)]
pub struct Kernel {
    level: Level,
    board: Board,
    dice: Dice,
    players: Players,
    max_rolls: u32,
}

impl Kernel {
    /// `None` unless the kernel can play these rules.
    fn compile(race: &Race, players: Players, max_rolls: u32) -> Option<Self> {
        let board = match Board::new(race, 16).filter(|_| max_rolls < u16::MAX.into()) {
            Some(board) if players.style(&board) == ANY_AGENTS => board,
            Some(board) => board.shortened(race).unwrap_or(board),
            None => Board::new(race, 32)?,
        };
        Some(Self { level: Level::new(), board, dice: race.keys.dice.clone(), players, max_rolls })
    }

    fn play(&self, job: Job) -> Result<Tally> {
        #[inline(always)]
        fn on<S: Simd>(simd: S, kernel: &Kernel, job: Job) -> Result<Tally> {
            if kernel.board.bits == Narrow::<S>::BITS {
                table::play::<Narrow<S>>(simd, kernel, job)
            } else {
                table::play::<Wide<S>>(simd, kernel, job)
            }
        }
        dispatch!(self.level, simd => on(simd, self, job))
    }
}

#[derive(Clone)]
pub struct KernelEngine {
    kernel: Kernel,
    setup: Setup,
    start: Position,
    monitor: Monitor,
}

impl KernelEngine {
    /// The engine for a matchup, if the kernel can play it. `perfect` needs [`Self::with_tables`].
    pub fn new(matchup: &Matchup, monitor: &Monitor) -> Option<Self> {
        let Rules::Race(race) = &matchup.rules else { return None };
        if matchup.gather != Gather::default()
            || matchup.position.is_some()
            || std::env::var_os(NO_KERNEL).is_some()
        {
            return None;
        }
        let kernel = Kernel::compile(race, Players::new(&matchup.agents)?, matchup.max_rolls)?;
        let (setup, start) = (matchup.setup(), Position::start(race));
        Some(Self { kernel, setup, start, monitor: monitor.clone() })
    }

    /// Gives each `perfect` its table, which is solved now if need be.
    pub fn with_tables(mut self, matchup: &Matchup) -> Result<Self> {
        for (table, agent) in self.kernel.players.tables.iter_mut().zip(&matchup.agents) {
            if let (Strategy::Perfect(perfect), Rules::Race(race)) =
                (&agent.strategy, &matchup.rules)
            {
                *table = Some(match &perfect.table {
                    Some(file) => solve::rgu(file, race)?,
                    None => solve::table(race, &self.monitor)?,
                });
            }
        }
        Ok(self)
    }
}

impl Engine for KernelEngine {
    fn play(&mut self, games: Range<u64>, records: Option<&mut Vec<GameRecord>>) -> Result<Tally> {
        let records = records.map_or(&mut [][..], |records| {
            let before = records.len();
            records.extend(games.clone().map(|_| GameRecord::new(Seat::A)));
            &mut records[before..]
        });
        self.kernel.play(Job {
            start: &self.start,
            setup: &self.setup,
            games,
            records,
            monitor: &self.monitor,
        })
    }
}

/// Counts the first `rolls` of each of the `streams` of `key`. `rolls` is a multiple of eight.
pub fn count_throws(dice: &Dice, key: StreamKey, streams: Range<u64>, rolls: u64) -> Histogram {
    #[inline(always)]
    fn on<S: Simd>(
        simd: S,
        dice: &Dice,
        key: StreamKey,
        indices: Range<u64>,
        rounds: u64,
    ) -> RollCounts {
        let mut counts = RollCounts::default();
        for first in indices.clone().step_by(Narrow::<S>::LANES) {
            let (mut streams, mut live) = (Streams::<Narrow<S>>::new(simd), Lanes::splat(simd, 0));
            for (lane, index) in (0..Narrow::<S>::LANES).zip(first..indices.end) {
                streams.seed(lane, key.state(index));
                live.set(lane, u32::MAX);
            }
            let mut rolls = [live; ROUND];
            for _ in 0..rounds {
                streams.throw_round(dice, &mut rolls);
                for roll in &mut rolls {
                    *roll = *roll & live;
                }
                dice.count_in_lanes(&rolls, &mut counts);
            }
        }
        counts
    }
    let total = (streams.end - streams.start) * rolls;
    with_zeros(
        &dispatch!(Level::new(), simd => on(simd, dice, key, streams, rolls / ROUND as u64)),
        total,
    )
}
