//! The vector kernel: up to 64 race games side by side, equal to the plain engine game for game.
//!
//! `docs/performance.md` explains how it works.

mod board;
mod choice;
mod lanes;
mod step;
mod streams;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use self::board::Board;
use self::choice::Players;
use self::lanes::{Isa, Lanes, Narrow, Wide};
use self::streams::{ROUND, RollCounts, Streams};
use self::table::Ticket;
use super::Engine;
use super::matchup::{Deal, Gather, Matchup};
use super::tally::{GameRecord, Histogram, Tally};
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::game::Seat;
use crate::game::position::Position;
use crate::rng::{Stream, StreamKey};
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::rules::race::Race;

/// Games are dealt this many at a time: few enough to stay in the cache, and enough that the
/// lanes seldom idle while the last ones end.
const BATCH: u64 = 8192;

/// Rules and agents, compiled for the lanes.
#[derive(Clone, Debug)]
pub struct Kernel {
    level: Level,
    board: Board,
    dice: Dice,
    players: Players,
    max_rolls: u32,
}

/// The games of one call.
#[derive(Default)]
struct Batch {
    tickets: Vec<Ticket>,
    records: Vec<GameRecord>,
    counts: RollCounts,
}

impl Kernel {
    /// `None` unless the kernel can play these rules and agents.
    fn compile(race: &Race, agents: &[AgentSpec; 2], max_rolls: u32) -> Option<Self> {
        let narrow = Board::new(race, 16).filter(|_| max_rolls < u16::MAX.into());
        Some(Self {
            level: Level::new(),
            players: Players::new(agents)?,
            board: narrow.or_else(|| Board::new(race, 32))?,
            dice: race.dice.clone(),
            max_rolls,
        })
    }

    /// The engine for a matchup, if the kernel can play it.
    #[expect(clippy::new_ret_no_self)]
    pub fn new(matchup: &Matchup) -> Option<KernelEngine> {
        let Rules::Race(race) = &matchup.rules else { return None };
        (matchup.gather == Gather::default()).then_some(())?;
        let kernel = Self::compile(race, &matchup.agents, matchup.max_rolls)?;
        Some(KernelEngine {
            kernel,
            deal: matchup.deal(),
            start: Position::start(race),
            batch: Batch::default(),
        })
    }

    fn play(&self, start: &Position, batch: &mut Batch) -> Result<()> {
        #[inline(always)]
        fn on<S: Simd>(
            simd: S,
            kernel: &Kernel,
            start: &Position,
            batch: &mut Batch,
        ) -> Result<()> {
            let Batch { tickets, records, counts } = batch;
            if kernel.board.bits == Narrow::<S>::BITS {
                table::play::<Narrow<S>>(simd, kernel, start, tickets, records, counts)
            } else {
                table::play::<Wide<S>>(simd, kernel, start, tickets, records, counts)
            }
        }
        batch.records.resize(batch.tickets.len(), GameRecord::new(Seat::A));
        dispatch!(self.level, simd => on(simd, self, start, batch))
    }
}

pub struct KernelEngine {
    kernel: Kernel,
    deal: Deal,
    start: Position,
    batch: Batch,
}

impl Engine for KernelEngine {
    fn play(
        &mut self,
        games: Range<u64>,
        mut records: Option<&mut Vec<GameRecord>>,
    ) -> Result<Tally> {
        let Self { kernel, deal, start, batch } = self;
        let (mut tally, mut rolls) = (Tally::default(), 0);
        let use_chance = kernel.players.use_chance();
        for first in games.clone().step_by(BATCH as usize) {
            batch.tickets.clear();
            batch.tickets.extend((first..games.end.min(first + BATCH)).map(|index| Ticket {
                dice: deal.dice.state(index),
                choices: if use_chance { deal.choices.state(index) } else { [0; 4] },
                first: deal.first(&kernel.dice, index),
            }));
            kernel.play(start, batch)?;
            for record in &batch.records {
                tally.add(record);
                rolls += u64::from(record.rolls);
            }
            records.iter_mut().for_each(|records| records.extend(&batch.records));
        }
        tally.dice[0] = with_zeros(&std::mem::take(&mut batch.counts), rolls);
        Ok(tally)
    }
}

/// The kernel counts every value but 0; the zeros are the rest of the rolls.
fn with_zeros(counts: &RollCounts, rolls: u64) -> Histogram {
    let mut histogram = Histogram::default();
    histogram.add(0, rolls - counts.iter().sum::<u64>());
    (0..).zip(counts).for_each(|(value, &count)| histogram.add(value, count));
    histogram
}

/// Many quick games from one position, for a search to judge it by.
pub struct Playouts {
    kernel: Kernel,
    batch: Batch,
}

impl Playouts {
    /// `None` unless the kernel can play `agent` against itself under these rules.
    pub fn new(race: &Race, agent: &AgentSpec, max_rolls: u32) -> Option<Self> {
        let kernel = Kernel::compile(race, &[agent.clone(), agent.clone()], max_rolls)?;
        Some(Self { kernel, batch: Batch::default() })
    }

    /// Plays `games` from an unfinished position whose mover, as seat A, is about to roll.
    pub fn play(
        &mut self,
        position: &Position,
        games: usize,
        stream: &mut Stream,
    ) -> Result<&[GameRecord]> {
        let mut state = || [stream.word(), stream.word(), stream.word(), stream.word() | 1];
        self.batch.tickets.clear();
        self.batch.tickets.resize_with(games, || Ticket {
            dice: state(),
            choices: state(),
            first: Seat::A,
        });
        self.kernel.play(position, &mut self.batch)?;
        Ok(&self.batch.records)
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
