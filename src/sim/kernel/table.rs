//! The games in the lanes: seating new ones, playing rounds, and writing up those that ended.

use std::ops::Range;

use super::Kernel;
use super::lanes::{Isa, MAX_LANES, lanes_in};
use super::round::Round;
use super::streams::{RollCounts, Streams, with_zeros};
use crate::error::Result;
use crate::game::Seat;
use crate::game::position::Position;
use crate::monitor::Monitor;
use crate::sim::matchup::Setup;
use crate::sim::tally::{GameRecord, Tally};

/// Games to play.
pub struct Job<'a> {
    pub start: &'a Position,
    pub setup: &'a Setup,
    pub games: Range<u64>,
    /// A place for each game's record, or none at all.
    pub records: &'a mut [GameRecord],
    pub monitor: &'a Monitor,
}

#[inline(always)]
pub fn play<I: Isa>(simd: I::Simd, kernel: &Kernel, job: Job) -> Result<Tally> {
    let Job { start, setup, games, records, monitor } = job;
    let (mut round, play_round) =
        (Round::<I>::new(simd, &kernel.board, start), Round::<I>::player(kernel));
    let (fresh, mut dice, mut lots) =
        (round.games.positions, Streams::<I>::new(simd), Streams::<I>::new(simd));
    let (use_lots, use_noise) = (kernel.players.use_lots(), kernel.players.use_noise());
    let (mut seated, mut waiting) = ([(0, Seat::A); MAX_LANES], games.clone());
    let (mut busy, mut ended) = (0_u64, u64::MAX >> (MAX_LANES - I::LANES));
    let (mut tally, mut counts, mut rolls) = (Tally::default(), RollCounts::default(), 0);
    loop {
        round.games.reset_idle(&fresh, kernel.max_rolls);
        for (lane, index) in lanes_in(ended).zip(&mut waiting) {
            let first = setup.first(&kernel.dice, index);
            seated[lane] = (index, first);
            busy |= 1 << lane;
            round.games.start(lane, first);
            dice.seed(lane, setup.dice.state(index));
            if use_lots {
                lots.seed(lane, setup.lots.state(index));
            }
            if use_noise {
                round.choices.seed(lane, setup.choices.state(index));
            }
        }
        // The last round's rolls are counted only now, while the stores into single lanes settle.
        kernel.dice.count_in_lanes(&round.rolls, &mut counts);
        if busy == 0 {
            tally.dice[0] = with_zeros(&counts, rolls);
            return Ok(tally);
        }
        monitor.check()?;

        dice.throw_round(&kernel.dice, &mut round.rolls);
        if use_lots {
            lots.draw_lots(&mut round.lots);
        }
        play_round(&mut round, simd, kernel);

        ended = busy & round.games.live.equals(0).bits();
        busy &= !ended;
        let undecided = round.games.positions.undecided().bits();
        for lane in lanes_in(ended) {
            let (index, first) = seated[lane];
            let record =
                round.games.record(lane, first, undecided >> lane & 1 == 0, kernel.max_rolls);
            tally.add(&record);
            rolls += u64::from(record.rolls);
            if let Some(place) = records.get_mut((index - games.start) as usize) {
                *place = record;
            }
        }
    }
}
