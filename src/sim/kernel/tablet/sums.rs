//! The rows of the tablet game's net. There is one for every way to place two birds, so a side takes
//! three. A net that plays for counters takes one more for each purse, and one for the pool.

use crate::learn::{BIRD_INPUTS, Counters, Gauge, LEVELS, Learnable, Row, TrainedNet};
use crate::rules::RuleSet;
use crate::rules::tablet::Tablet;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, LongLanes, MAX_LANES, Mask};
use crate::sim::kernel::rows::{self, Block, input_rows, output_rows, place};

/// The birds that share a row.
const GROUPS: [&[usize]; 3] = [&[0, 1], &[2, 3], &[4]];
/// The places in the key of a position, without the counters and with them.
const PLACES: [usize; 2] = [1 + 2 * GROUPS.len(), 4 + 2 * GROUPS.len()];

/// One player's part of a position, in each lane.
#[derive(Clone, Copy)]
pub struct Side<I: Isa> {
    /// Each bird's input, counted from its own first.
    pub birds: [Lanes<I>; 5],
    pub in_play: Lanes<I>,
    pub purse: Lanes<I>,
}

impl<I: Isa> Side<I> {
    #[inline(always)]
    pub fn select(mask: Mask<I>, inside: &Self, outside: &Self) -> Self {
        let mut birds = outside.birds;
        for (bird, &inside) in birds.iter_mut().zip(&inside.birds) {
            *bird = mask.select(inside, *bird);
        }
        let in_play = mask.select(inside.in_play, outside.in_play);
        Self { birds, in_play, purse: mask.select(inside.purse, outside.purse) }
    }
}

pub struct BirdSums {
    pub checksum: u64,
    pub counters: Option<Counters>,
    /// The values that a count of birds can take.
    counts: u32,
    /// After the output weights come the roller's groups of birds, the waiter's, both purses, and
    /// the pool.
    blocks: Vec<Block>,
}

impl BirdSums {
    /// `trained` must play `game`.
    pub fn new(game: &Tablet, trained: &TrainedNet) -> Self {
        let (net, birds) = (trained.net(), game.birds().len());
        let counters = game.counter_inputs(net.objective);
        let of_group = |group: &'static [usize]| {
            (0..BIRD_INPUTS.pow(group.len() as u32)).map(move |row| {
                let digits = group.iter().rev().zip([row % BIRD_INPUTS, row / BIRD_INPUTS]);
                let playing = digits.filter(|&(&bird, _)| bird < birds);
                playing.map(|(bird, input)| bird * BIRD_INPUTS + input).collect()
            })
        };
        let of_birds = Vec::from_iter(GROUPS.into_iter().flat_map(of_group));
        let levels = |before: usize| {
            let inputs =
                counters.iter().flat_map(|it| it.first + before..it.first + before + LEVELS);
            Vec::from_iter(inputs.map(|input| vec![input]))
        };
        let block = |rows: &Vec<Row>| {
            // The pool is an input of both sides.
            let pools = input_rows(rows, &levels(LEVELS));
            let (rollers, waiters) = pools.split_at(pools.len() / 2);
            let pool = rollers.iter().zip(waiters).map(|(one, other)| one.sum_with(other));
            let inputs = [input_rows(rows, &of_birds), input_rows(rows, &levels(0))].concat();
            Block::new(output_rows(net.shape, rows).chain(inputs).chain(pool), Vec::new())
        };
        let blocks = net.blocks.iter().map(block).collect();
        Self { checksum: trained.checksum, counters, counts: birds as u32 + 1, blocks }
    }

    /// The net's output for the player about to roll, whose side comes first, in the given `lanes`.
    #[inline(always)]
    pub fn outputs<I: Isa>(
        &self,
        (sides, pool): (&[Side<I>; 2], Lanes<I>),
        lanes: u64,
        terms: &mut [I::Terms; MAX_LANES],
    ) -> LongLanes<I> {
        let (inputs, mut next_row) = (BIRD_INPUTS as u32, 0);
        let row = sides[0].in_play * pool.all(self.counts) + sides[1].in_play;
        let mut key = [place(row, self.counts.pow(2), &mut next_row); PLACES[1]];
        for (side, Side { birds, .. }) in sides.iter().enumerate() {
            for (at, group) in GROUPS.into_iter().enumerate() {
                let mut row = birds[group[0]];
                for &bird in &group[1..] {
                    row = row * row.all(inputs) + birds[bird];
                }
                key[1 + side * GROUPS.len() + at] =
                    place(row, inputs.pow(group.len() as u32), &mut next_row);
            }
        }
        let mut outputs = LongLanes::splat(pool.token(), 0);
        let Some(Counters { purse, pool: of_pool, .. }) = self.counters else {
            rows::outputs(&self.blocks, (&key[..PLACES[0]], &[]), lanes, terms, &mut outputs);
            return outputs;
        };
        let amounts = [(sides[0].purse, purse), (sides[1].purse, purse), (pool, of_pool)];
        for (into, (amount, gauge)) in key[PLACES[0]..].iter_mut().zip(amounts) {
            *into = place(level(amount, gauge), LEVELS as u32, &mut next_row);
        }
        rows::outputs(&self.blocks, (&key, &[]), lanes, terms, &mut outputs);
        outputs
    }
}

/// The level of a signed amount.
#[inline(always)]
fn level<I: Isa>(
    amount: Lanes<I>,
    Gauge { limits: [least, most], lowest, grain }: Gauge,
) -> Lanes<I> {
    let above = (amount - least as u32).only(amount.exceeds(amount.all(least as u32)));
    let width = ((most - least) as u32).min(u32::MAX >> (32 - I::BITS));
    (above.min(above.all(width)) >> grain) + lowest as u32
}
