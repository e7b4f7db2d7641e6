//! The games in the lanes: seating new ones, playing rounds, and writing up those that ended.

use std::ops::Range;

use super::Kernel;
use super::counter::RollCounter;
use super::drama::Dramas;
use super::isa::Isa;
use super::lanes::{MAX_LANES, Mask, lanes_in, vectorized};
use super::round::Round;
use super::streams::Streams;
use super::tickets::Tickets;
use crate::error::Result;
use crate::sim::tally::{GameRecord, Tally};

/// Games to play.
pub struct Job<'a> {
    pub kernel: &'a Kernel,
    pub games: Range<u64>,
    /// A place for each game's record, or none at all.
    pub records: &'a mut [GameRecord],
}

/// The positions of one kind of game, one in each lane. Methods that use vectors must be inlined.
pub trait Batch<'a, I: Isa> {
    type Rules;

    fn new(token: I::Token, kernel: &'a Kernel, rules: &'a Self::Rules) -> Self;

    /// Puts the start position into the lanes that are not `live`.
    fn reset_idle(&mut self, live: Mask<I>);

    /// Throws the dice of a round, and plays it.
    fn play(&mut self, round: &mut Round<I>);

    /// The lanes in which nobody has won.
    fn undecided(&self) -> Mask<I>;

    /// Whether it counts anything of its own.
    fn writes_up(&self) -> bool {
        true
    }

    /// Gathers that from a game that has ended, and completes its record.
    fn write_up(&mut self, lane: usize, record: &mut GameRecord);

    /// Moves what was gathered into the tally.
    fn drain(&mut self, tally: &mut Tally);
}

#[inline(never)]
pub fn play<'a, I: Isa, B: Batch<'a, I>>(
    token: I::Token,
    rules: &'a B::Rules,
    job: Job<'a>,
) -> Result<Tally> {
    I::vectorize(
        token,
        #[inline(always)]
        || play_inlined(token, B::new(token, job.kernel, rules), job),
    )
}

#[inline(always)]
fn play_inlined<'a, I: Isa>(
    token: I::Token,
    mut batch: impl Batch<'a, I>,
    job: Job,
) -> Result<Tally> {
    let Job { kernel, games, records } = job;
    let Kernel { setup, dice, players, monitor, .. } = kernel;
    let (mut round, mut lots) = (Round::<I>::new(token), Streams::<I>::new(token));
    let mut dramas = kernel.drama.as_ref().map(|stage| Dramas::new(token, stage, setup.max_rolls));
    let (use_lots, use_noise) = (players.use_lots(), players.use_noise());
    let (mut seated, mut tickets) = ([0; MAX_LANES], Tickets::new(games.clone()));
    let (mut busy, mut ended) = (0_u64, u64::MAX >> (MAX_LANES - I::LANES));
    let (mut tally, mut counter, mut rolls) = (Tally::default(), RollCounter::new(token, dice), 0);
    loop {
        let live = round.counts.live.any();
        batch.reset_idle(live);
        round.counts.reset_idle(live, setup.max_rolls);
        if let Some(dramas) = &mut dramas {
            vectorized::<I, _>(
                token,
                #[inline(always)]
                || dramas.reset_idle(live),
            );
        }
        for lane in lanes_in(ended) {
            let Some((index, ticket)) = tickets.take(kernel) else { break };
            seated[lane] = index;
            busy |= 1 << lane;
            round.start(lane, tickets.firsts[ticket]);
            round.dice.seed(lane, tickets.dice[ticket]);
            if use_lots {
                lots.seed(lane, tickets.lots[ticket]);
            }
            if use_noise {
                round.choices.seed(lane, tickets.choices[ticket]);
            }
            if let Some(dramas) = &mut dramas {
                dramas.start(lane, tickets.firsts[ticket]);
            }
        }
        // The last round's rolls are counted only now, while the stores into single lanes settle.
        counter.add(&round.rolls);
        if busy == 0 {
            tally.dice[0] = counter.histogram(rolls);
            batch.drain(&mut tally);
            if let Some(dramas) = &mut dramas {
                dramas.drain(&mut tally);
            }
            return Ok(tally);
        }
        monitor.check()?;

        if use_lots {
            lots.draw_lots(&mut round.lots);
        }
        batch.play(&mut round);
        if let Some(dramas) = &mut dramas {
            vectorized::<I, _>(
                token,
                #[inline(always)]
                || dramas.follow(&round.events),
            );
        }

        ended = busy & round.counts.live.equals(0).bits();
        busy &= !ended;
        let results = round.results(batch.undecided(), setup.max_rolls);
        for lane in lanes_in(ended) {
            let record = results.record(lane);
            tally.add(&record);
            rolls += u64::from(record.rolls);
        }
        // These have a loop of their own, which leaves the usual one its registers.
        if batch.writes_up() || dramas.is_some() || !records.is_empty() {
            for lane in lanes_in(ended) {
                let mut record = results.record(lane);
                batch.write_up(lane, &mut record);
                if let Some(dramas) = &mut dramas {
                    dramas.write_up(lane, record);
                }
                if let Some(place) = records.get_mut((seated[lane] - games.start) as usize) {
                    *place = record;
                }
            }
        }
    }
}
