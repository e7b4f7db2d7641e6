//! Errors and luck, measured against the solved game or a net.
//!
//! The luck of a throw is the value after it, less the mean of that over all that the dice could
//! have shown. Its mean is zero whatever gives the values, so the result less all luck is an
//! unbiased estimate. A poor judge only takes less of the noise away.
//!
//! In a solved game, a position's value is exactly that mean. Between the start and the result,
//! the value then changes only by luck and by what the players give away. The result less all luck
//! is the value at the start, less one's own losses, plus the opponent's. That is quicker, since it
//! needs values at real choices only.

use crate::evaluate::Evaluator;
use crate::game::{Action, Game, Move, Seat};
use crate::sim::matchup::{Matchup, Start};
use crate::sim::measure::{CHANCE_SCALE, Measure, Sums};
use crate::sim::observer::Observer;
use crate::sim::tally::{GameRecord, Tally};
use crate::solve::TOLERANCE;

const OF_PLAYER: [Measure; 3] =
    [Measure::LossPerDecision, Measure::LossPerGame, Measure::BestMoveShare];
const OF_GAME: [Measure; 2] = [Measure::AdjustedAWinRate, Measure::AdjustedFirstWinRate];

/// One player's choices in the game being played.
#[derive(Clone, Copy, Default)]
struct Choices {
    made: u32,
    best: u32,
    lost: f64,
}

pub struct Judge<'a, G> {
    matchup: &'a Matchup,
    evaluator: &'a dyn Evaluator<G>,
    /// What the first player can expect at the start, and what both players' returns add up to.
    opening: f64,
    both: f64,
    choices: [Choices; 2],
    /// Seat A's luck in the game being played. It is not needed if the evaluator is exact.
    luck_of_a: Option<f64>,
    of_player: [[Sums; OF_PLAYER.len()]; 2],
    of_game: [Sums; OF_GAME.len()],
}

impl<'a, G: Game> Judge<'a, G> {
    pub fn new(
        matchup: &'a Matchup,
        game: &G,
        start: &G::State,
        evaluator: &'a dyn Evaluator<G>,
    ) -> Self {
        Self {
            matchup,
            evaluator,
            opening: evaluator.expected(game, start, game.mover(start)),
            both: game.returns_range(evaluator.objective()).iter().sum(),
            choices: Default::default(),
            luck_of_a: None,
            of_player: Default::default(),
            of_game: Default::default(),
        }
    }
}

fn fixed(returns: f64) -> i64 {
    (returns * CHANCE_SCALE).round() as i64
}

impl<G: Game> Observer<G> for Judge<'_, G> {
    fn began(&mut self, _: &G, _: &G::State) {
        self.choices = Default::default();
        self.luck_of_a = (self.matchup.gather.luck && !self.evaluator.is_exact()).then_some(0.0);
    }

    fn threw(&mut self, game: &G, before: &G::State, die: usize, thrown: u8, _: &G::State) {
        let Some(luck) = &mut self.luck_of_a else { return };
        for outcome in game.dice()[die].outcomes() {
            let worth =
                self.evaluator.expected(game, &game.after_throw(before, outcome.value), Seat::A);
            *luck += worth * (f64::from(outcome.value == thrown) - outcome.chance);
        }
    }

    fn acted(&mut self, game: &G, before: &G::State, taken: Action, _: Option<Move>, _: &G::State) {
        let needs_losses = self.matchup.gather.errors || self.luck_of_a.is_none();
        if !needs_losses || game.actions(before).forced().is_some() {
            return;
        }
        let (mut best, mut got) = (f64::MIN, 0.0);
        for action in game.actions(before) {
            let worth =
                self.evaluator.as_returns(game, self.evaluator.action_value(game, before, action));
            best = best.max(worth);
            got = if action == taken { worth } else { got };
        }
        let choices = &mut self.choices[game.mover(before) as usize];
        choices.made += 1;
        choices.best += u32::from(best - got <= TOLERANCE);
        choices.lost += best - got;
    }

    fn finished(&mut self, game: &G, end: &G::State, record: &GameRecord) {
        for ([per_decision, per_game, share], choices) in
            self.of_player.iter_mut().zip(self.choices)
        {
            per_decision.add_ratio(fixed(choices.lost), choices.made);
            per_game.add(fixed(choices.lost));
            share.add_ratio(choices.best, choices.made);
        }
        // What a seat gained on its prospects at the start, luck aside.
        let gain = |seat: Seat| match self.luck_of_a {
            None => self.choices[seat.other() as usize].lost - self.choices[seat as usize].lost,
            Some(luck_of_a) => {
                let luck = if seat == Seat::A { luck_of_a } else { -luck_of_a };
                let opening =
                    if seat == record.first { self.opening } else { self.both - self.opening };
                game.returns(self.evaluator.objective(), end, seat) - luck - opening
            }
        };
        // Where each starts half of the games, who starts this one is luck too.
        let opening_of_a = match self.matchup.start {
            Start::A => self.opening,
            Start::B => self.both - self.opening,
            Start::Alternate | Start::RollOff => self.both / 2.0,
        };
        let [of_a, of_first] = &mut self.of_game;
        of_a.add(fixed(opening_of_a + gain(Seat::A)));
        of_first.add(fixed(self.opening + gain(record.first)));
    }

    fn drain(&mut self, tally: &mut Tally) {
        let (of_player, of_game) =
            (std::mem::take(&mut self.of_player), std::mem::take(&mut self.of_game));
        if self.matchup.gather.errors {
            for (seat, all) in Seat::BOTH.into_iter().zip(&of_player) {
                OF_PLAYER.iter().zip(all).for_each(|(m, sums)| tally.add_measure(m.of(seat), sums));
            }
        }
        if self.matchup.gather.luck {
            OF_GAME.iter().zip(&of_game).for_each(|(m, sums)| tally.add_measure(m.of_game(), sums));
        }
    }
}
