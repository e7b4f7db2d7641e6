//! One player's birds, counters and counts in each lane.

use crate::game::{Game, Seat};
use crate::rules::steps::Steps;
use crate::rules::tablet::{EntryOrder, Tablet};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, selectable, to_lane};
use crate::sim::ledger::{Account, BirdCounts};

use super::TabletRules;

#[derive(Clone, Copy)]
pub struct Bird<I: Isa> {
    /// Empty while the bird waits, and once it is off.
    pub step: Lanes<I>,
    pub entry_rolls: Lanes<I>,
    pub rosettes: Lanes<I>,
    pub prizes: Lanes<I>,
    pub fines: Lanes<I>,
    pub knock_offs: Lanes<I>,
}

#[derive(Clone, Copy)]
pub struct Player<I: Isa> {
    /// 0 for the player who started the game, and 1 for the other.
    pub order: Lanes<I>,
    /// The birds that wait, as bits.
    pub waiting: Lanes<I>,
    /// The birds that have entered at some time, as bits.
    pub entered: Lanes<I>,
    pub purse: Lanes<I>,
    pub rolls: Lanes<I>,
    pub conversions_tried: Lanes<I>,
    pub conversions_won: Lanes<I>,
    /// Not 0 once a fine has emptied the purse.
    pub ran_dry: Lanes<I>,
}

selectable!(Bird: step, entry_rolls, rosettes, prizes, fines, knock_offs);
selectable!(Player: order, waiting, entered, purse, rolls, conversions_tried, conversions_won, ran_dry);

#[derive(Clone, Copy)]
pub struct Flock<I: Isa> {
    pub birds: [Bird<I>; 5],
    pub player: Player<I>,
}

impl<I: Isa> Flock<I> {
    /// A seat's flock at the start, at which A is to roll.
    #[inline(always)]
    pub fn at_start(token: I::Token, rules: &TabletRules, seat: Seat) -> Self {
        let (TabletRules { game, start, .. }, zero) = (rules, Lanes::splat(token, 0));
        let bird = Bird {
            step: zero,
            entry_rolls: zero,
            rosettes: zero,
            prizes: zero,
            fines: zero,
            knock_offs: zero,
        };
        let (mut birds, mut waiting) = ([bird; 5], 0);
        for (index, &step) in game.pieces(start, seat).iter().enumerate() {
            birds[index].step = zero.all(to_lane(Steps::only(step), I::BITS) & rules.on_board);
            waiting |= u32::from(step == 0) << index;
        }
        let player = Player {
            order: zero.all(seat as u32),
            waiting: zero.all(waiting),
            entered: zero.all(start.flock(seat).entered().into()),
            purse: zero.all(game.balance(start, seat) as u32),
            rolls: zero,
            conversions_tried: zero,
            conversions_won: zero,
            ran_dry: zero,
        };
        Self { birds, player }
    }

    /// Takes `other`'s lanes outside `kept`.
    #[inline(always)]
    pub fn keep(&mut self, kept: Mask<I>, other: &Self) {
        for (bird, other) in self.birds.iter_mut().zip(&other.birds) {
            *bird = Bird::select(kept, bird, other);
        }
        self.player = Player::select(kept, &self.player, &other.player);
    }

    /// The steps with a bird on them, and those with two.
    #[inline(always)]
    pub fn held(&self) -> (Lanes<I>, Lanes<I>) {
        let (mut held, mut pairs) = (self.birds[0].step, self.player.purse.all(0));
        for bird in &self.birds[1..] {
            (held, pairs) = (held | bird.step, pairs | held & bird.step);
        }
        (held, pairs)
    }

    /// 0 once every bird is off.
    #[inline(always)]
    pub fn left(&self) -> Lanes<I> {
        self.held().0 | self.player.waiting
    }

    /// The waiting birds that the order of entry lets in, as bits.
    #[inline(always)]
    pub fn ready(&self, order: EntryOrder) -> Lanes<I> {
        let Player { waiting, entered, .. } = self.player;
        let late = match order {
            EntryOrder::FirstEntry => !entered,
            EntryOrder::Always => waiting,
            EntryOrder::Free => return waiting,
        };
        waiting & (late ^ (late - 1))
    }

    #[inline(always)]
    pub fn fill_in(&self, lane: usize, account: &mut Account) {
        account.rolls = self.player.rolls.get(lane);
        account.conversions_tried = self.player.conversions_tried.get(lane);
        account.conversions_won = self.player.conversions_won.get(lane);
        account.purse_ran_dry = self.player.ran_dry.get(lane) != 0;
        for (counts, bird) in account.birds.iter_mut().zip(&self.birds) {
            *counts = BirdCounts {
                entry_rolls: bird.entry_rolls.get(lane),
                rosettes: bird.rosettes.get(lane),
                prizes: bird.prizes.get(lane).into(),
                fines: bird.fines.get(lane).into(),
                knock_offs: bird.knock_offs.get(lane),
            };
        }
    }

    /// As [`Tablet::settlement`], where this flock has lost.
    #[inline(always)]
    pub fn settlement(&self, lane: usize, game: &Tablet, pool: Lanes<I>) -> [i32; 3] {
        let on_board = self.birds.each_ref().map(|bird| bird.step.get(lane) != 0);
        game.settlement(on_board, self.player.purse.get(lane) as i32, pool.get(lane) as i32)
    }
}
