//! Who starts each game, and its streams' first states. Working out many at once takes vectors.

use std::ops::Range;

use super::Kernel;
use crate::game::Seat;

const AT_ONCE: usize = 64;

/// The games that wait for a lane.
pub struct Tickets {
    waiting: Range<u64>,
    /// The tickets that have been worked out, and not yet taken.
    ready: Range<usize>,
    pub firsts: [Seat; AT_ONCE],
    pub dice: [[u32; 4]; AT_ONCE],
    pub lots: [[u32; 4]; AT_ONCE],
    pub choices: [[u32; 4]; AT_ONCE],
}

impl Tickets {
    pub fn new(waiting: Range<u64>) -> Self {
        let states = [[0; 4]; AT_ONCE];
        let firsts = [Seat::A; AT_ONCE];
        Self { waiting, ready: 0..0, firsts, dice: states, lots: states, choices: states }
    }

    /// The next game's index, and its place in the arrays.
    #[inline(always)]
    pub fn take(&mut self, kernel: &Kernel) -> Option<(u64, usize)> {
        let index = self.waiting.next()?;
        if self.ready.is_empty() {
            self.work_out(kernel, index);
        }
        Some((index, self.ready.next()? % AT_ONCE))
    }

    #[inline(always)]
    fn work_out(&mut self, Kernel { setup, dice, players, .. }: &Kernel, first_index: u64) {
        self.ready = 0..AT_ONCE;
        for (place, first) in self.firsts.iter_mut().enumerate() {
            *first = setup.first(dice, first_index + place as u64);
        }
        for (states, key, is_used) in [
            (&mut self.dice, setup.dice, true),
            (&mut self.lots, setup.lots, players.use_lots()),
            (&mut self.choices, setup.choices, players.use_noise()),
        ] {
            if is_used {
                for (place, state) in states.iter_mut().enumerate() {
                    *state = key.state(first_index + place as u64);
                }
            }
        }
    }
}
