//! What a net that plays for counters sees of them, and the scale of its output.
//!
//! Each player has one more input for the level of their purse, and one for that of the pool. The
//! output is the lead that the player about to roll will still gain.

use super::logistic::LOGIT_BITS;
use crate::rules::RuleSet;
use crate::rules::tablet::{PoolTo, Tablet};

/// The levels of a purse, and of the pool. The default rules have one for each number of counters.
pub const LEVELS: usize = 51;
/// The most that a bird may be worth, in levels.
const LARGEST_VALUE: u16 = 8;
/// The highest level of the pool at the start.
const FIRST_POOL: i32 = 20;
/// The level of a purse that can run into debt, and so bears on nothing.
const ANY_PURSE: i32 = 30;

/// How an amount of counters becomes a level.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// Amounts count as at least the first of these, and at most the second.
    pub limits: [i32; 2],
    /// The level of the lower limit.
    pub lowest: i32,
    /// The counters in a level, as a power of two.
    pub grain: u32,
}

impl Gauge {
    #[inline(always)]
    fn level(self, amount: i32) -> usize {
        let [least, most] = self.limits;
        (((amount.max(least).min(most) - least) >> self.grain) + self.lowest) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Counters {
    /// The inputs that come before those of the purse.
    pub first: usize,
    pub purse: Gauge,
    pub pool: Gauge,
    /// The output that stands for one counter, as a power of two.
    pub bits: u32,
}

impl Counters {
    /// Stored nets depend on all of this.
    #[inline]
    pub fn new(game: &Tablet, first: usize) -> Self {
        let (keys, birds) = (&game.keys, game.birds().iter());
        let value = birds.clone().fold(1, |most, bird| bird.value.max(most));
        let penalty = birds.fold(0, |most, bird| game.penalty_for(bird).max(most));
        let grain = value.div_ceil(LARGEST_VALUE).next_power_of_two().ilog2();
        let from = |least| Gauge {
            limits: [least, least + ((LEVELS as i32 - 1) << grain)],
            lowest: 0,
            grain,
        };
        let fixed = |lowest| Gauge { limits: [0, 0], lowest, grain };
        let least_pool = 2 * i32::from(keys.stake) - (FIRST_POOL << grain);
        let (purse, pool) = match (keys.debt, keys.pool_to) {
            (false, _) => (from(0), from(least_pool.max(0))),
            (true, PoolTo::Winner) => (fixed(ANY_PURSE), from(least_pool)),
            (true, PoolTo::Nobody) => (fixed(ANY_PURSE), fixed(FIRST_POOL)),
        };
        // An output of 1 is about as much as leads vary.
        let stake = if keys.pool_to == PoolTo::Winner { keys.stake } else { 0 };
        let spread = (2 * u32::from(value) + u32::from(penalty) + u32::from(stake)).ilog2();
        Self { first, purse, pool, bits: LOGIT_BITS - spread }
    }

    /// The inputs of a player's purse and of the pool.
    #[inline(always)]
    pub fn inputs(&self, purse: i32, pool: i32) -> [usize; 2] {
        [self.first + self.purse.level(purse), self.first + LEVELS + self.pool.level(pool)]
    }
}
