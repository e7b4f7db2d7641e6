//! Games that a net plays against itself, and what it can learn from them.
//!
//! A position's value should be the mean, over the rolls, of the best move's value. The difference
//! is its error. A part of the next position's error is added to that, so that news of how games
//! end travels back faster.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::inputs::{Change, Learnable};
use super::net::{INPUT_SCALE, Net, OUTPUT_SCALE, Shape};
use super::vector::{Floats, Row};
use super::view::{View, each_input};
use crate::evaluate::Value;
use crate::game::{Action, Node, Seat};
use crate::rng::Stream;

/// The rolls that each game advances by between two updates of the net.
const ROLLS_PER_STEP: usize = 16;
/// A game is given up after this many rolls.
pub const MAX_ROLLS: u32 = 10_000;
/// A choice is random when the next word is below this: one in twenty.
const USUAL_NOISE: u32 = u32::MAX / 20;
/// In one game of this many, a player is given any amount of noise. The net then also learns the
/// lopsided positions that weak opponents and handicaps lead to.
const GAMES_PER_LOPSIDED: u32 = 16;

/// For each block, the direction in which each weight should move.
pub type Gradient = Vec<Vec<Floats>>;

/// What has been played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub rolls: u64,
    /// The games that are over, including those given up.
    pub games: u64,
    pub given_up: u64,
}

/// A game in progress.
struct Playout<G: Learnable> {
    state: G::State,
    rolls: u32,
    noise: [u32; 2],
    stream: Stream,
}

/// One roll of a game, and the move that followed.
struct Lesson {
    roller: Seat,
    output_row: usize,
    /// As a share of [`View::whole`].
    error: f32,
    /// No action was random, so the next position's error bears on this one.
    played_best: bool,
    change: Option<Change>,
}

impl<G: Learnable> Playout<G> {
    fn new(game: &G, mut stream: Stream) -> Self {
        let lopsided = stream.below(GAMES_PER_LOPSIDED) == 0;
        let noise = [USUAL_NOISE, if lopsided { stream.word() } else { USUAL_NOISE }];
        Self { state: game.start(Seat::A), rolls: 0, noise, stream }
    }

    /// Plays one roll. `view` is left at the position before it.
    #[inline(always)]
    fn roll<S: Simd>(&mut self, game: &G, view: &View<S, G>) -> Lesson {
        let (roller, dice) = (game.mover(&self.state), &game.dice()[0]);
        let (thrown, mut sum, mut best) = (dice.throw(&mut self.stream), 0, Action(0));
        for outcome in dice.outcomes() {
            let (value, action) =
                view.after_throw(roller, &game.after_throw(&self.state, outcome.value));
            sum += Value::from(outcome.weight) * value;
            best = select_unpredictable(outcome.value == thrown, action, best);
        }
        let total = Value::from(dice.total_weight());
        let error = (sum - total * view.before_roll(roller)) as f32 / (view.whole() * total) as f32;
        let output_row = view.output_row(roller);
        let mut lesson = Lesson { roller, output_row, error, played_best: true, change: None };

        self.rolls += 1;
        self.state = game.after_throw(&self.state, thrown);
        while game.node(&self.state) == Node::Decision {
            let mut action = best;
            if self.stream.word() < self.noise[roller as usize] {
                let mut actions = game.actions(&self.state);
                action =
                    actions.nth(self.stream.below(actions.len() as u32) as usize).unwrap_or(best);
                lesson.played_best &= action == best;
            }
            lesson.change = view.change(&self.state, action);
            self.state = game.after_action(&self.state, action);
            if let Node::Chance(die @ 1..) = game.node(&self.state)
                && G::CONVERTS
            {
                self.state =
                    game.after_throw(&self.state, game.dice()[die].throw(&mut self.stream));
                best = view.after_throw(roller, &self.state).1;
            }
        }
        lesson
    }
}

/// Some games that one thread plays side by side.
pub struct Batch<G: Learnable> {
    playouts: Vec<Playout<G>>,
    /// Of the last step.
    pub gradient: Gradient,
    /// Since training began.
    pub count: Count,
}

impl<G: Learnable> Batch<G> {
    /// One game at a time for each of `streams`.
    pub fn new(game: &G, shape: Shape, streams: impl Iterator<Item = Stream>) -> Self {
        Self {
            playouts: streams.map(|stream| Playout::new(game, stream)).collect(),
            gradient: vec![vec![Floats::ZERO; shape.rows()]; shape.blocks()],
            count: Count::default(),
        }
    }

    /// Advances each game by a few rolls. `carry` is the part of an error that is passed back.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, game: &G, net: &Net, carry: f32) {
        self.gradient.iter_mut().for_each(|rows| rows.fill(Floats::ZERO));
        let mut room = vec![[Row::ZERO; 2]; net.blocks.len()];
        let mut lessons = Vec::with_capacity(ROLLS_PER_STEP);
        let mut units = Vec::with_capacity(ROLLS_PER_STEP * net.blocks.len());
        for playout in &mut self.playouts {
            let start = playout.state;
            let mut view = View::new(simd, game, net, &mut room, &start);
            lessons.clear();
            units.clear();
            while lessons.len() < ROLLS_PER_STEP && game.node(&playout.state) == Node::Chance(0) {
                let lesson = playout.roll(game, &view);
                for row in view.units(lesson.roller) {
                    units.push(row);
                }
                if let Some(change) = &lesson.change {
                    view.follow(lesson.roller, change);
                }
                lessons.push(lesson);
            }
            pass_errors_back(&mut lessons, carry);
            for (block, gradient) in self.gradient.iter_mut().enumerate() {
                let units = units.chunks_exact(net.blocks.len()).map(|units| &units[block]);
                let by_viewer =
                    learn(simd, lessons.iter().zip(units), &net.blocks[block], gradient);
                for seat in Seat::BOTH {
                    each_input(
                        game,
                        view.counters(),
                        (&start, seat),
                        #[inline(always)]
                        |input, _| {
                            gradient[Shape::input_row(input, false)]
                                .add(simd, &by_viewer[seat as usize]);
                            gradient[Shape::input_row(input, true)]
                                .add(simd, &by_viewer[seat.other() as usize]);
                        },
                    );
                }
            }

            self.count.rolls += lessons.len() as u64;
            let finished = game.node(&playout.state) != Node::Chance(0);
            if finished || playout.rolls >= MAX_ROLLS {
                self.count.games += 1;
                self.count.given_up += u64::from(!finished);
                *playout = Playout::new(game, playout.stream.clone());
            }
        }
    }
}

fn pass_errors_back(lessons: &mut [Lesson], carry: f32) {
    let mut for_a = 0.0;
    for lesson in lessons.iter_mut().rev() {
        let sign = select_unpredictable(lesson.roller == Seat::A, 1.0, -1.0);
        lesson.error += select_unpredictable(lesson.played_best, carry * sign * for_a, 0.0);
        for_a = sign * lesson.error;
    }
}

/// Adds the lessons of one game to a block's gradient, last to first.
///
/// An input that a move turns on is given the gradient of all later positions, and one that it
/// turns off has that taken away. The result is each seat's sum over the positions in which it
/// rolls, which the caller must give to the inputs of the first position.
#[inline(always)]
fn learn<'a, S: Simd>(
    simd: S,
    lessons: impl DoubleEndedIterator<Item = (&'a Lesson, &'a Row)>,
    rows: &[Row],
    gradient: &mut [Floats],
) -> [Floats; 2] {
    let mut later = [Floats::ZERO; 2];
    for (&Lesson { roller, output_row, error, change, .. }, units) in lessons.rev() {
        if let Some(change) = change {
            change.each_shift(
                #[inline(always)]
                |shift, is_opponents| {
                    let owner = if is_opponents { roller.other() } else { roller };
                    for (viewer, waits) in [(owner, false), (owner.other(), true)] {
                        let later = &later[viewer as usize];
                        gradient[Shape::input_row(shift.to, waits)].add(simd, later);
                        gradient[Shape::input_row(shift.from, waits)].subtract(simd, later);
                    }
                },
            );
        }
        let units = Floats::of(
            #[inline(always)]
            |part| units.floats(simd, part).max(0.0) * (1.0 / INPUT_SCALE),
        );
        let squares = Floats::of(
            #[inline(always)]
            |part| units.part(simd, part) * units.part(simd, part),
        );
        gradient[output_row].add_times(simd, &squares, error);
        let slopes = Floats::of(
            #[inline(always)]
            |part| units.part(simd, part) * rows[output_row].floats(simd, part),
        );
        later[roller as usize].add_times(simd, &slopes, error * (2.0 / OUTPUT_SCALE));
    }
    later
}
