//! One move of the tablet game in every lane: the vector twin of `game/tablet.rs`.

use super::TabletRules;
use super::flock::Flock;
use crate::rules::tablet::Fine;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, selectable};
use crate::sim::kernel::roll::Roll;

/// What a throw lets the mover do.
#[derive(Clone, Copy)]
pub struct Offer<I: Isa> {
    pub throw: Lanes<I>,
    /// The birds that can move, as bits.
    pub birds: Lanes<I>,
    /// The step that a waiting bird enters on.
    entry: Lanes<I>,
    /// The steps of the birds that can advance.
    sources: Lanes<I>,
}

selectable!(Offer: throw, birds, entry, sources);

/// What moving a bird does. The hand and the step off the board are the empty set.
#[derive(Clone, Copy)]
pub struct Move<I: Isa> {
    pub from: Lanes<I>,
    pub to: Lanes<I>,
    pub fine: Lanes<I>,
    pub prize: Lanes<I>,
}

/// A position in each lane, as its mover sees it.
pub struct View<'a, I: Isa> {
    pub rules: &'a TabletRules,
    pub mine: &'a Flock<I>,
    pub theirs: &'a Flock<I>,
    pub pool: Lanes<I>,
    pub one: Lanes<I>,
}

impl<I: Isa> View<'_, I> {
    /// The offers of each of `throws`, in the lanes where `playing` is all ones.
    #[inline(always)]
    pub fn offers(&self, throws: [Lanes<I>; 2], playing: Lanes<I>) -> [Offer<I>; 2] {
        let (rules, none) = (self.rules, self.one.all(0));
        let ((held, pairs), (their_held, their_pairs)) = (self.mine.held(), self.theirs.held());
        let full = if rules.sharing { pairs } else { held };
        let closed = full | (their_held & rules.rosettes | their_pairs) & rules.shared;
        let ready = self.mine.ready(rules.entry_order) & playing;
        let mut offers = [Offer { throw: none, birds: none, entry: none, sources: none }; 2];
        for (offer, throw) in offers.iter_mut().zip(throws) {
            let roll = Roll::new(throw);
            let fits = roll.behind(none.all(rules.on_board)) >> 1 | 1 << (I::BITS - 1);
            let sources = held & playing & fits & !roll.behind(closed);
            let mut birds = none;
            for bird in self.mine.birds.iter().rev() {
                birds = birds + birds + (bird.step & sources).min(self.one);
            }
            let [high, low] = rules.entry_steps;
            let entry = (throw.look_up(high) << 8 | throw.look_up(low)) << (I::BITS - 16);
            birds =
                birds | (throw.look_up(rules.entering) & ready).only((entry & closed).equals(0));
            *offer = Offer { throw, birds, entry, sources };
        }
        offers
    }

    /// The lanes in which passing a rosette is fined.
    #[inline(always)]
    fn is_fined(&self, offer: &Offer<I>, roll: &Roll<I>) -> Mask<I> {
        let (mut passing, mut rosettes) = (self.one.all(0), self.rules.rosettes);
        while rosettes != 0 {
            passing = passing | (roll.stride - 2) << rosettes.trailing_zeros();
            rosettes &= rosettes - 1;
        }
        (offer.sources & !passing | offer.birds & self.mine.player.waiting).equals(0)
    }

    /// The move of the bird whose bit is `chosen`. It is empty where there is none.
    #[inline(always)]
    pub fn preview(&self, offer: &Offer<I>, chosen: Lanes<I>) -> Move<I> {
        let (rules, roll, none) = (self.rules, Roll::new(offer.throw), self.one.all(0));
        let (mut from, mut value) = (none, none);
        for (index, (bird, rule)) in self.mine.birds.iter().zip(&rules.game.birds).enumerate() {
            let is_chosen = chosen.equals(1 << index);
            from = from | bird.step.only(is_chosen);
            value = value | none.all(rule.value.into()).only(is_chosen);
        }
        let entry = offer.entry.unless((chosen & self.mine.player.waiting).equals(0));
        let to = roll.ahead_of(from) & rules.on_board | entry;
        let between = from.saturating_sub((to + to).max(self.one));
        // With debt, nothing limits a payment.
        let unlimited = none.all(if rules.debt { u32::MAX } else { 0 });
        let mut fine = ((between & rules.rosettes).count_ones() * value)
            .min(self.mine.player.purse | unlimited);
        if rules.fine == Fine::WhenForced {
            fine = fine.only(self.is_fined(offer, &roll));
        }
        let prize =
            value.unless((to & rules.rosettes).equals(0)).min((self.pool + fine) | unlimited);
        Move { from, to, fine, prize }
    }
}

impl<I: Isa> Flock<I> {
    /// Moves the bird whose bit is `chosen`, on a roll that has been counted.
    #[inline(always)]
    pub fn make(&mut self, rules: &TabletRules, chosen: Lanes<I>, moved: &Move<I>, one: Lanes<I>) {
        let player = &mut self.player;
        let first_entry_rolls = player.rolls.only((chosen & player.entered).equals(0));
        let rosettes = (moved.to & rules.rosettes).min(one);
        for (index, bird) in self.birds.iter_mut().enumerate() {
            let is_chosen = chosen.equals(1 << index);
            bird.step = bird.step ^ (moved.from ^ moved.to).only(is_chosen);
            bird.entry_rolls = bird.entry_rolls | first_entry_rolls.only(is_chosen);
            bird.rosettes = bird.rosettes + rosettes.only(is_chosen);
            bird.prizes = bird.prizes + moved.prize.only(is_chosen);
            bird.fines = bird.fines + moved.fine.only(is_chosen);
        }
        (player.waiting, player.entered) = (player.waiting & !chosen, player.entered | chosen);
        player.ran_dry = player.ran_dry | moved.fine.unless(player.purse.exceeds(moved.fine));
        player.purse = player.purse - moved.fine + moved.prize;
    }

    /// Knocks off the bird on `step`, and returns that step where there was one.
    #[inline(always)]
    pub fn knock_off(&mut self, step: Lanes<I>, one: Lanes<I>) -> Lanes<I> {
        let (mut victim, mut birds) = (one.all(0), one.all(0));
        for bird in self.birds.iter_mut().rev() {
            let hit = bird.step & step;
            let knock_offs = hit.min(one);
            (bird.step, bird.knock_offs) = (bird.step ^ hit, bird.knock_offs + knock_offs);
            (victim, birds) = (victim | hit, birds + birds + knock_offs);
        }
        self.player.waiting = self.player.waiting | birds;
        victim
    }
}
