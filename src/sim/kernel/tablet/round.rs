//! Eight rolls of the tablet game in every lane. A roll takes in its conversion, if there is one.

use super::TabletRules;
use super::choice::{CONVERTING, pick_by_lot, with_tie_breaks};
use super::dice::{Draws, ROLLS_PER_REFILL};
use super::flock::Flock;
use super::learned::Learner;
use super::step::{Offer, View};
use crate::agent::priority::Preference;
use crate::game::Seat;
use crate::game::tablet::YES_NO_DIE;
use crate::rng::ROLLS_PER_LOT;
use crate::rules::dice::CONVERTED;
use crate::sim::kernel::Kernel;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask};
use crate::sim::kernel::round::{Event, Round};
use crate::sim::kernel::seating::Batch;
use crate::sim::kernel::streams::ROUND;
use crate::sim::ledger::Ledger;
use crate::sim::observer::Observer;
use crate::sim::tally::{GameRecord, Tally};

const CONVERTED_BY_ROLL: [u8; 16] = {
    let mut table = [0; 16];
    table.split_at_mut(CONVERTED.len()).0.copy_from_slice(&CONVERTED);
    table
};

/// A tablet game in each lane.
pub struct Tablets<'a, I: Isa> {
    kernel: &'a Kernel,
    rules: &'a TabletRules,
    /// Each different list of preferences, and the seat that has it.
    lists: Vec<(Seat, Vec<Preference>)>,
    /// Each different net, and the seats that have it, as bits.
    learners: Vec<(u32, Learner<'a, I>)>,
    start: [Flock<I>; 2],
    /// The first makes a round's even rolls, and the second its odd ones. They change places in a
    /// lane whose mover rolls again.
    flocks: [Flock<I>; 2],
    pool: Lanes<I>,
    /// Not 0 once a prize has emptied the pool.
    pool_ran_dry: Lanes<I>,
    draws: Draws<I>,
    ledger: Ledger,
    /// The noes and the yeses of all games, finished or not.
    answers: [u64; 2],
}

impl<'a, I: Isa> Batch<'a, I> for Tablets<'a, I> {
    type Rules = TabletRules;

    #[inline(always)]
    fn new(token: I::Token, kernel: &'a Kernel, rules: &'a TabletRules) -> Self {
        let (players, zero) = (&kernel.players, Lanes::splat(token, 0));
        let seats = Seat::BOTH.into_iter();
        let seats = seats.filter(|&seat| {
            !players.random[seat as usize] && kernel.bird_nets[seat as usize].is_none()
        });
        let mut lists: Vec<_> =
            seats.map(|seat| (seat, with_tie_breaks(&players.lists[seat as usize]))).collect();
        lists.dedup_by(|b, a| a.1 == b.1);
        let mut learners: Vec<(u32, Learner<I>)> = Vec::new();
        for (seat, net) in kernel.bird_nets.iter().enumerate() {
            match (net, learners.first_mut()) {
                (None, _) => {}
                (Some(net), Some((seats, of_a))) if of_a.net.checksum == net.checksum => {
                    *seats |= 1 << seat
                }
                (Some(net), _) => learners.push((1 << seat, Learner::new(token, net))),
            }
        }
        let start =
            [Flock::at_start(token, rules, Seat::A), Flock::at_start(token, rules, Seat::B)];
        Self {
            kernel,
            rules,
            lists,
            learners,
            start,
            flocks: start,
            pool: zero,
            pool_ran_dry: zero,
            draws: Draws::empty(zero.all(1)),
            ledger: Ledger::of(&rules.game),
            answers: [0; 2],
        }
    }

    #[inline(always)]
    fn reset_idle(&mut self, live: Mask<I>) {
        for (flock, start) in self.flocks.iter_mut().zip(&self.start) {
            flock.keep(live, start);
        }
        self.pool = live.select(self.pool, self.pool.all(self.rules.start.pool_balance() as u32));
        self.pool_ran_dry = self.pool_ran_dry.only(live);
        self.draws.empty_idle(live);
    }

    #[inline(always)]
    fn play(&mut self, round: &mut Round<I>) {
        for at in 0..ROUND {
            if at % ROLLS_PER_REFILL == 0 {
                self.draws.refill(&mut round.dice);
            }
            self.roll(round, at);
        }
    }

    #[inline(always)]
    fn undecided(&self) -> Mask<I> {
        self.flocks[0].left().min(self.flocks[1].left()).any()
    }

    #[inline(never)]
    fn write_up(&mut self, lane: usize, record: &mut GameRecord) {
        let place_of_a =
            (self.flocks[0].player.order.get(lane) as usize ^ record.first as usize) % 2;
        let by_seat = [&self.flocks[place_of_a], &self.flocks[1 - place_of_a]];
        for (account, flock) in self.ledger.accounts.iter_mut().zip(by_seat) {
            flock.fill_in(lane, account);
            self.answers[0] += u64::from(account.conversions_tried - account.conversions_won);
            self.answers[1] += u64::from(account.conversions_won);
        }
        let Some(winner) = record.winner else { return };
        let mut purses = by_seat.map(|flock| flock.player.purse.get(lane) as i32);
        let loser = by_seat[winner.other() as usize];
        let [won, lost, _] = loser.settlement(lane, &self.rules.game, self.pool);
        purses[winner as usize] += won;
        purses[winner.other() as usize] += lost;
        record.counters = Some(purses);
        self.ledger.pool_ran_dry = self.pool_ran_dry.get(lane) != 0;
        self.ledger.close(&self.rules.game, record);
    }

    fn drain(&mut self, tally: &mut Tally) {
        self.ledger.drain(tally);
        (0..)
            .zip(self.answers)
            .for_each(|(answer, count)| tally.dice[YES_NO_DIE].add(answer, count));
    }
}

impl<I: Isa> Tablets<'_, I> {
    /// Plays the roll with the number `at` in its round.
    #[inline(always)]
    fn roll(&mut self, round: &mut Round<I>, at: usize) {
        let (rules, players, one) = (self.rules, &self.kernel.players, round.one);
        let [even, odd] = &mut self.flocks;
        let (mine, theirs) = if at.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let (playing, b_moves) = (round.counts.playing(), round.counts.b_moves());
        let (d4, says_yes) = self.draws.peek();
        round.rolls[at] = d4 & playing;

        let view = View { rules, mine, theirs, pool: self.pool, one };
        let offers = view.offers([d4, d4.look_up(CONVERTED_BY_ROLL)], playing);
        let mut favourites = [one.all(0); 2];
        for (seat, list) in &self.lists {
            let [plain, converted] = View { ..view }.favourites(list, &{ offers });
            favourites = match seat {
                Seat::A => [plain, converted],
                Seat::B => {
                    [b_moves.select(plain, favourites[0]), b_moves.select(converted, favourites[1])]
                }
            };
        }
        for (seats, learner) in &mut self.learners {
            let asked = (b_moves.select(one + one, one) & *seats).any();
            let [plain, converted] = learner.favourites(&View { ..view }, &{ offers }, asked);
            favourites =
                [asked.select(plain, favourites[0]), asked.select(converted, favourites[1])];
        }

        // The second decision has actions only after a "yes".
        let lot = &mut round.lots[at / ROLLS_PER_LOT as usize];
        let mut actions = offers[0].birds | one.all(CONVERTING).unless(offers[1].birds.equals(0));
        let (mut decided, mut most_actions) = (favourites, one);
        for action in &mut decided {
            let count = actions.count_ones();
            *action = *action & actions;
            if players.use_lots() {
                let by_chance = players.by_chance(b_moves, count, &mut round.choices);
                let picked = pick_by_lot(actions, by_chance.select(count, one), lot);
                *action = by_chance.select(picked, *action);
            }
            most_actions = most_actions.max(count);
            actions = offers[1].birds.only(action.equals(CONVERTING) & says_yes);
        }
        let converting = decided[0].equals(CONVERTING);
        let chosen = converting.select(decided[1], decided[0]);
        let moved = view.preview(&Offer::select(converting, &offers[1], &offers[0]), chosen);
        self.draws.advance(converting);

        let player = &mut mine.player;
        player.rolls = player.rolls + round.counts.live;
        player.conversions_tried = player.conversions_tried + one.only(converting);
        player.conversions_won = player.conversions_won + decided[1].min(one);
        mine.make(rules, chosen, &moved, one);
        let victim = theirs.knock_off(moved.to & rules.shared, one);
        self.pool = self.pool + moved.fine - moved.prize;
        self.pool_ran_dry = self.pool_ran_dry | moved.prize.unless(self.pool.exceeds(one.all(0)));

        let moves = chosen.min(one);
        if self.kernel.drama.is_some() {
            round.events[at] = Event {
                b_moves,
                had_choice: most_actions.exceeds(one),
                moves,
                from: moved.from,
                to: moved.to,
                victim,
                victim_goes_to: one.all(0),
            };
        }
        let passes = rules.passes_turn(moved.to);
        round.counts.add(moves, victim.min(one), mine.left(), passes);
        if rules.rosette_rolls_again {
            let before = *mine;
            mine.keep(passes, theirs);
            theirs.keep(passes, &before);
        }
    }
}
