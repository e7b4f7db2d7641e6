//! The responder's chance in every state, by value iteration, a layer at a time.
//!
//! The rules and the opponent are asked once. Their answers become a list of [`Term`]s, which each
//! sweep runs through. Chances start at 0 and only rise, so a game that never ends counts as lost.

use std::ops::Range;

use indicatif::{HumanBytes, HumanCount};
use rayon::prelude::*;

use crate::agent::follow::{CERTAIN, follow, shares};
use crate::agent::interface::{Agent, Maker};
use crate::error::{Error, Result};
use crate::game::{Node, Seat};
use crate::host::Host;
use crate::monitor::Monitor;
use crate::solve::{MAX_STATES, Numbering, Solvable, WORTH_A_NOTE};
use crate::threads::in_own_pool;

/// The states whose terms one task lists.
const TASK: usize = 4096;
/// A layer is done when a sweep raises no chance by more than this, which is 2e-9.
const SETTLED: u32 = 4;
const MAX_SWEEPS: u32 = 100_000;
/// A generous guess at the terms of a state, for each piece.
const TERMS_PER_PIECE: u64 = 3;

const WON: u32 = MAX_STATES;
const LOST: u32 = MAX_STATES + 1;
/// A throw within a turn begins, and ends. The second stands for the mean over that throw.
const OPEN: u32 = MAX_STATES + 2;
const CLOSE: u32 = MAX_STATES + 3;
/// The sum so far is the chance in the next state.
const DONE: u32 = MAX_STATES + 4;

/// A state to choose from. One with a weight is the last of its choice: the best of the choice is
/// then added to the sum.
#[derive(Clone, Copy)]
struct Term {
    state: u32,
    weight: u32,
}

impl Term {
    fn of(state: u32) -> Self {
        Self { state, weight: 0 }
    }
}

pub struct Values<G> {
    /// The responder is A.
    numbering: Numbering<G>,
    chances: Vec<u32>,
}

/// The states of a game, and the memory that their values take to find.
pub fn numbering<G: Solvable>(
    game: &G,
    from: &G::State,
    host: &Host,
) -> Result<(Numbering<G>, u64)> {
    let numbering = Numbering::new(game, from, true, host)?;
    let largest = numbering.layers().map(|layer| layer.len() as u64).max().unwrap_or(0);
    let terms = TERMS_PER_PIECE * game.pieces(from, Seat::A).len() as u64;
    let memory = 4 * u64::from(numbering.states()) + largest * terms * size_of::<Term>() as u64;
    match host.store.room(".".as_ref()).shortfall(memory, 0) {
        None => Ok((numbering, memory)),
        Some((cause, fix)) => Err(Error::input(format!(
            "the {} states of `{}` {cause}",
            HumanCount(numbering.states().into()),
            game.rules()
        ))
        .with_fix(format!("use fewer pieces or birds, or {fix}"))),
    }
}

impl<G: Solvable> Values<G> {
    pub fn solve(game: &G, opponent: &Maker<G>, from: &G::State, host: &Host) -> Result<Self> {
        let ((numbering, memory), monitor) = (numbering(game, from, host)?, &host.monitor);
        let states = u64::from(numbering.states());
        if states >= WORTH_A_NOTE {
            let (states, memory) = (HumanCount(states), HumanBytes(memory));
            monitor.note(format_args!(
                "finding the best response in {states} states, in up to {memory} of memory"
            ));
        }
        let progress = monitor.progress(states, "states");
        let mut values = Self { chances: vec![0; states as usize], numbering };
        for layer in values.numbering.layers().collect::<Vec<_>>() {
            let firsts: Vec<u32> = layer.clone().step_by(TASK).collect();
            let list = |&first: &u32| {
                monitor.check()?;
                values.terms(first..layer.end.min(first + TASK as u32), &mut *opponent())
            };
            let terms: Vec<_> = in_own_pool(|| firsts.par_iter().map(list).collect())?;
            values.converge(layer.start as usize, &terms, monitor)?;
            progress.reach(layer.end.into());
        }
        Ok(values)
    }

    /// The chance of the responder, who has this seat, in parts of [`CERTAIN`].
    pub fn chance(&self, state: &G::State, responder: Seat) -> u32 {
        self.chances[self.numbering.number(state, responder) as usize]
    }

    fn terms(&self, numbers: Range<u32>, opponent: &mut dyn Agent<G>) -> Result<Vec<Term>> {
        let (game, mut terms, mut found) = (self.numbering.game(), Vec::new(), Vec::new());
        for state in numbers.map(|number| self.numbering.state(number)) {
            if game.mover(&state) == Seat::A {
                self.throw(&state, 0, &mut terms);
            } else {
                found.clear();
                follow(game, opponent, &state, 1.0, &mut found)?;
                let weights = shares(found.iter().map(|(_, chance)| *chance));
                for ((next, _), weight) in found.iter().zip(weights).filter(|(_, w)| *w > 0) {
                    self.choices(next, &mut terms);
                    terms.last_mut().expect("a state has a term").weight = weight;
                }
            }
            terms.push(Term::of(DONE));
        }
        terms.shrink_to_fit();
        Ok(terms)
    }

    fn throw(&self, state: &G::State, die: usize, terms: &mut Vec<Term>) {
        let (game, outcomes) =
            (self.numbering.game(), self.numbering.game().dice()[die].outcomes());
        let weights = shares(outcomes.iter().map(|outcome| outcome.chance));
        for (outcome, weight) in outcomes.iter().zip(weights).filter(|(_, weight)| *weight > 0) {
            self.choices(&game.after_throw(state, outcome.value), terms);
            terms.last_mut().expect("a state has a term").weight = weight;
        }
    }

    /// Lists what the responder can choose from in a state.
    fn choices(&self, state: &G::State, terms: &mut Vec<Term>) {
        let game = self.numbering.game();
        match game.node(state) {
            Node::End(winner) => terms.push(Term::of(if winner == Seat::A { WON } else { LOST })),
            Node::Chance(0) => terms.push(Term::of(self.numbering.number(state, Seat::A))),
            Node::Chance(die) => {
                terms.push(Term::of(OPEN));
                self.throw(state, die, terms);
                terms.push(Term::of(CLOSE));
            }
            Node::Decision => game
                .actions(state)
                .for_each(|action| self.choices(&game.after_action(state, action), terms)),
        }
    }

    fn converge(&mut self, first: usize, terms: &[Vec<Term>], monitor: &Monitor) -> Result<()> {
        for _ in 0..MAX_SWEEPS {
            let mut risen = 0;
            for (task, terms) in terms.iter().enumerate() {
                monitor.check()?;
                risen = risen.max(sweep(&mut self.chances, first + task * TASK, terms));
            }
            if risen <= SETTLED {
                return Ok(());
            }
        }
        Err(Error::input("play can go on for too long for a best response to be found")
            .with_fix("try other dice, or exact_exit=false"))
    }
}

/// Works out the chances of the states from `next` on. Returns the most that one rose.
fn sweep(chances: &mut [u32], mut next: usize, terms: &[Term]) -> u32 {
    let mean = |sum: u64| ((sum + u64::from(CERTAIN / 2)) / u64::from(CERTAIN)) as u32;
    let (mut sum, mut best, mut outer, mut risen) = (0, 0, Vec::new(), 0);
    for &Term { state, weight } in terms {
        let chance = match (chances.get(state as usize), state) {
            (Some(&chance), _) => chance,
            (_, WON) => CERTAIN,
            (_, OPEN) => {
                outer.push((std::mem::take(&mut sum), std::mem::take(&mut best)));
                continue;
            }
            (_, CLOSE) => {
                let inner = mean(sum);
                (sum, best) = outer.pop().expect("a throw has begun");
                inner
            }
            (_, DONE) => {
                risen = risen.max(mean(sum).abs_diff(chances[next]));
                (chances[next], next, sum) = (mean(sum), next + 1, 0);
                continue;
            }
            _ => 0,
        };
        best = best.max(chance);
        sum += u64::from(weight) * u64::from(best);
        best *= u32::from(weight == 0);
    }
    risen
}
