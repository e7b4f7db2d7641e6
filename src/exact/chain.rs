//! The Markov chain of a matchup: the states that its games can reach, and the chance of each step.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indicatif::HumanCount;
use rayon::prelude::*;

use crate::agent::follow::{follow, shares};
use crate::agent::{Agent, Maker};
use crate::error::{Error, Result};
use crate::game::{Node, Seat};
use crate::host::Host;
use crate::rules::steps::bits_in;
use crate::solve::{MAX_STATES, Numbering, Solvable};

/// The words of a set of states that one task takes.
const TASK: usize = 256;
/// Where a step leads that wins the game for the mover.
pub const WINS: u32 = MAX_STATES;
/// The memory of a state without its steps: where they end, and its chances now and after a roll.
const STATE_BYTES: u64 = 4 + 2 * 16;

/// One roll and what is made of it.
#[derive(Clone, Copy)]
pub struct Step {
    pub to: u32,
    /// The chance, in parts of `CERTAIN`, less 1; above it, a bit that says that the turn passes.
    packed: u32,
}

impl Step {
    #[inline(always)]
    pub fn share(self) -> u32 {
        (self.packed & u32::MAX >> 1) + 1
    }

    #[inline(always)]
    pub fn passes_turn(self) -> bool {
        self.packed >> 31 != 0
    }
}

/// The steps from some states in a row.
#[derive(Default)]
pub struct Stretch {
    pub first: usize,
    /// Where the steps of each state end.
    pub ends: Vec<u32>,
    pub steps: Vec<Step>,
}

pub struct Chain {
    pub states: usize,
    pub start: usize,
    pub stretches: Vec<Stretch>,
}

/// One worker's players, and its room for what a state leads to.
struct Follower<'a, G: Solvable> {
    numbering: &'a Numbering<G>,
    agents: [Box<dyn Agent<G>>; 2],
    found: Vec<(G::State, f64)>,
    next: Vec<(u32, bool, f64)>,
}

impl<'a, G: Solvable> Follower<'a, G> {
    fn new(numbering: &'a Numbering<G>, agents: &[Maker<G>; 2]) -> Self {
        let agents = agents.each_ref().map(|make| make());
        Self { numbering, agents, found: Vec::new(), next: Vec::new() }
    }

    /// Each state that a roll leads to, whether the turn passes, and the chance.
    fn next(&mut self, number: u32) -> Result<&[(u32, bool, f64)]> {
        let (game, state) = (self.numbering.game(), self.numbering.state(number));
        let mover = game.mover(&state);
        self.found.clear();
        self.next.clear();
        follow(game, &mut *self.agents[mover as usize], &state, 1.0, &mut self.found)?;
        for (after, chance) in &self.found {
            let to = match game.node(after) {
                Node::End(_) => WINS,
                _ => self.numbering.number(after, Seat::A),
            };
            let passes = game.mover(after) != mover;
            match self.next.iter_mut().find(|known| (known.0, known.1) == (to, passes)) {
                Some(known) => known.2 += chance,
                None => self.next.push((to, passes, *chance)),
            }
        }
        Ok(&self.next)
    }
}

impl Chain {
    /// The chain from `start`. Refuses one that does not fit in memory.
    pub fn new<G: Solvable>(
        numbering: &Numbering<G>,
        agents: &[Maker<G>; 2],
        start: &G::State,
        host: &Host,
    ) -> Result<Self> {
        let start = numbering.number(start, Seat::A);
        let reached = reach(numbering, agents, start, host)?;
        let counts = reached
            .iter()
            .scan(0, |count, word| Some(std::mem::replace(count, *count + word.count_ones())));
        let before: Vec<u32> = counts.collect();
        let place = |number: u32| {
            let word = number as usize / 64;
            before[word] + (reached[word] & ((1 << (number % 64)) - 1)).count_ones()
        };
        let states: usize = reached.iter().map(|word| word.count_ones() as usize).sum();
        let progress = host.monitor.progress(states as u64, "states");
        let list = |follower: &mut Follower<G>, (task, words): (usize, &[u64])| {
            host.monitor.check()?;
            let mut stretch = Stretch { first: before[task * TASK] as usize, ..Stretch::default() };
            for number in (task * TASK..).zip(words).flat_map(|(at, &word)| members(at, word)) {
                let next = follower.next(number)?;
                for (&(to, passes, _), share) in next.iter().zip(shares(next.iter().map(|n| n.2))) {
                    let to = if to == WINS { WINS } else { place(to) };
                    let step = |less_one| Step { to, packed: u32::from(passes) << 31 | less_one };
                    stretch.steps.extend(share.checked_sub(1).map(step));
                }
                stretch.ends.push(stretch.steps.len() as u32);
            }
            stretch.steps.shrink_to_fit();
            stretch.ends.shrink_to_fit();
            progress.advance(stretch.ends.len() as u64);
            Ok(stretch)
        };
        let tasks = reached.par_chunks(TASK).enumerate();
        let stretches = tasks.map_init(|| Follower::new(numbering, agents), list);
        Ok(Self {
            states,
            start: place(start) as usize,
            stretches: stretches.collect::<Result<_>>()?,
        })
    }
}

fn members(at: usize, word: u64) -> impl Iterator<Item = u32> {
    bits_in(word).map(move |bit| at as u32 * 64 + u32::from(bit))
}

/// The set of states that play can reach. It stops as soon as their chain would not fit in memory.
fn reach<G: Solvable>(
    numbering: &Numbering<G>,
    agents: &[Maker<G>; 2],
    start: u32,
    host: &Host,
) -> Result<Vec<u64>> {
    let words = numbering.states().div_ceil(64) as usize;
    let reached: Vec<AtomicU64> = (0..words).map(|_| AtomicU64::new(0)).collect();
    let add = |number: u32| {
        let (word, bit) = (&reached[number as usize / 64], 1 << (number % 64));
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    };
    add(start);
    let (mut followed, room) = (vec![0_u64; words], host.store.room(".".as_ref()));
    let (states, steps) = (AtomicU64::new(0), AtomicU64::new(0));
    let progress = host.monitor.progress(numbering.states().into(), "states");
    let visit = |follower: &mut Follower<G>, (task, followed): (usize, &mut [u64])| {
        host.monitor.check()?;
        let (mut more_states, mut more_steps) = (0, 0);
        for (at, followed) in followed.iter_mut().enumerate().rev() {
            let at = task * TASK + at;
            while let new @ 1.. = reached[at].load(Relaxed) & !*followed {
                *followed |= new;
                for number in members(at, new) {
                    let next = follower.next(number)?;
                    next.iter().filter(|next| next.0 != WINS).for_each(|next| add(next.0));
                    (more_states, more_steps) = (more_states + 1, more_steps + next.len() as u64);
                }
            }
        }
        if more_states == 0 {
            return Ok(());
        }
        progress.advance(more_states);
        let states = states.fetch_add(more_states, Relaxed) + more_states;
        let steps = steps.fetch_add(more_steps, Relaxed) + more_steps;
        match room.shortfall(states * STATE_BYTES + steps * size_of::<Step>() as u64, 0) {
            None => Ok(()),
            Some((cause, _)) => Err(Error::input(format!(
                "these agents reach too many states of `{}`: the first {} {cause}",
                numbering.game().rules(),
                HumanCount(states),
            ))
            .with_fix("use fewer pieces or birds, or simulate it with `urlab match`")),
        }
    };
    loop {
        let before = states.load(Relaxed);
        // Most moves lead to lower numbers, so most states are found before their turn comes.
        let tasks = followed.par_chunks_mut(TASK).enumerate().rev();
        tasks.try_for_each_init(|| Follower::new(numbering, agents), visit)?;
        if states.load(Relaxed) == before {
            return Ok(followed);
        }
    }
}
