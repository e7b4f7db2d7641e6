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

use crate::evaluate::{Evaluator, Value};
use crate::game::{Action, Game, Move, Objective, Seat};
use crate::rules::dice::Dice;
use crate::sim::matchup::{Gather, Matchup, Start};
use crate::sim::measure::{Judged, Sums};
use crate::sim::observer::Observer;
use crate::sim::tally::{GameRecord, Tally};

/// One player's choices in a game.
#[derive(Clone, Copy, Default)]
struct Choices {
    made: u32,
    best: u32,
    lost: Value,
}

/// What the judge has seen of one game, in the units of its values.
#[derive(Clone, Copy, Default)]
pub struct Course {
    choices: [Choices; 2],
    luck: [f64; 2],
}

impl Course {
    /// `values` has the value to `seat` of each outcome of `dice`.
    #[inline(always)]
    pub fn threw(&mut self, seat: Seat, dice: &Dice, thrown: u8, values: impl Fn(usize) -> Value) {
        let mut luck = 0.0;
        for (index, outcome) in dice.outcomes().iter().enumerate() {
            luck += values(index) as f64 * (f64::from(outcome.value == thrown) - outcome.chance);
        }
        self.luck[seat as usize] += luck;
    }
}

/// The errors and luck of many games, from either engine.
#[derive(Clone)]
pub struct JudgeSums {
    gather: Gather,
    objective: Objective,
    /// The whole number that is summed for returns of 1.
    scale: f64,
    /// The most that a move may give away and still count as best.
    tolerance: f64,
    /// Whether luck is found throw by throw. An exact judge finds it from the losses.
    pub values_throws: bool,
    /// The returns that one unit of value stands for.
    unit: f64,
    /// What the first player can expect at the start, and what seat A can.
    opening: f64,
    opening_of_a: f64,
    /// What both players' returns add up to.
    both: f64,
    of_player: [[Sums; 3]; 2],
    of_game: [Sums; 2],
}

impl JudgeSums {
    pub fn new<G: Game>(
        matchup: &Matchup,
        game: &G,
        start: &G::State,
        evaluator: &dyn Evaluator<G>,
    ) -> Self {
        let ([least, most], objective) = (evaluator.range(game), evaluator.objective());
        let (opening, both) = (evaluator.expected(game, start, game.mover(start)), least + most);
        Self {
            gather: matchup.gather,
            objective,
            scale: Judged::of(objective).adjusted[0].scale(),
            tolerance: objective.tolerance(game),
            values_throws: matchup.gather.luck && !evaluator.is_exact(),
            unit: (most - least) / (2 * evaluator.sure()) as f64,
            opening,
            // Where each starts half of the games, who starts this one is luck too.
            opening_of_a: match matchup.start {
                Start::A => opening,
                Start::B => both - opening,
                Start::Alternate | Start::RollOff => both / 2.0,
            },
            both,
            of_player: Default::default(),
            of_game: Default::default(),
        }
    }

    /// Whether it must be told of each real choice.
    #[inline]
    pub fn values_choices(&self) -> bool {
        self.gather.errors || !self.values_throws
    }

    /// Notes a choice whose value is `lost` below the best.
    #[inline]
    pub fn chose(&self, course: &mut Course, seat: Seat, lost: Value) {
        let choices = &mut course.choices[seat as usize];
        choices.made += 1;
        choices.best += u32::from(lost as f64 * self.unit <= self.tolerance);
        choices.lost += lost;
    }

    /// Adds a finished game, with its `returns` by seat.
    pub fn add(&mut self, Course { choices, luck }: &Course, first: Seat, returns: [f64; 2]) {
        let fixed = |returns: f64| (returns * self.scale).round() as i64;
        let lost = choices.map(|choices| choices.lost as f64 * self.unit);
        for (seat, [per_decision, per_game, share]) in self.of_player.iter_mut().enumerate() {
            per_decision.add_ratio(fixed(lost[seat]), choices[seat].made);
            per_game.add(fixed(lost[seat]));
            share.add_ratio(choices[seat].best, choices[seat].made);
        }
        // What a seat gained on its prospects at the start, luck aside.
        let gain = |seat: Seat| {
            let (own, other) = (seat as usize, seat.other() as usize);
            if !self.values_throws {
                return lost[other] - lost[own];
            }
            let opening = if seat == first { self.opening } else { self.both - self.opening };
            returns[own] - (luck[own] - luck[other]) * self.unit - opening
        };
        let adjusted = [self.opening_of_a + gain(Seat::A), self.opening + gain(first)];
        self.of_game.iter_mut().zip(adjusted).for_each(|(sums, result)| sums.add(fixed(result)));
    }

    pub fn drain(&mut self, tally: &mut Tally) {
        let (of_player, of_game) =
            (std::mem::take(&mut self.of_player), std::mem::take(&mut self.of_game));
        let Judged { errors, adjusted } = Judged::of(self.objective);
        if self.gather.errors {
            for (seat, all) in Seat::BOTH.into_iter().zip(&of_player) {
                errors.iter().zip(all).for_each(|(m, sums)| tally.add_measure(m.of(seat), sums));
            }
        }
        if self.gather.luck {
            adjusted
                .iter()
                .zip(&of_game)
                .for_each(|(m, sums)| tally.add_measure(m.of_game(), sums));
        }
    }
}

/// The plain engine's observer.
pub struct Judge<'a, G> {
    evaluator: &'a dyn Evaluator<G>,
    sums: JudgeSums,
    course: Course,
    values: Vec<Value>,
}

impl<'a, G: Game> Judge<'a, G> {
    pub fn new(evaluator: &'a dyn Evaluator<G>, sums: JudgeSums) -> Self {
        Self { evaluator, sums, course: Course::default(), values: Vec::new() }
    }
}

impl<G: Game> Observer<G> for Judge<'_, G> {
    fn began(&mut self, _: &G, _: &G::State) {
        self.course = Course::default();
    }

    fn threw(&mut self, game: &G, before: &G::State, die: usize, thrown: u8, _: &G::State) {
        if self.sums.values_throws {
            let dice = &game.dice()[die];
            self.values.clear();
            self.evaluator.after_throws(game, before, dice, &mut self.values);
            self.course.threw(game.mover(before), dice, thrown, |outcome| self.values[outcome]);
        }
    }

    fn acted(&mut self, game: &G, before: &G::State, taken: Action, _: Option<Move>, _: &G::State) {
        if !self.sums.values_choices() || game.actions(before).forced().is_some() {
            return;
        }
        let (mut best, mut got) = (Value::MIN, 0);
        for action in game.actions(before) {
            let value = self.evaluator.action_value(game, before, action);
            (best, got) = (best.max(value), if action == taken { value } else { got });
        }
        self.sums.chose(&mut self.course, game.mover(before), best - got);
    }

    fn finished(&mut self, game: &G, end: &G::State, record: &GameRecord) {
        let returns = Seat::BOTH.map(|seat| game.returns(self.evaluator.objective(), end, seat));
        self.sums.add(&self.course, record.first, returns);
    }

    fn drain(&mut self, tally: &mut Tally) {
        self.sums.drain(tally);
    }
}
