//! Both seats' agents, split into what the kernel does for them in turn.

use std::sync::Arc;

use super::isa::Isa;
use super::lanes::{Lanes, Mask};
use super::scores::Scores;
use super::streams::Streams;
use super::valuer::Valuer;
use crate::agent::Strategy;
use crate::agent::priority::Preference;
use crate::agent::spec::AgentSpec;

/// What gives each move of a race game a value, for an agent that makes the move with the highest.
#[derive(Clone)]
pub enum Ranker {
    Values(Valuer),
    Weights(Arc<Scores>),
}

impl Ranker {
    /// Whether one pass over the lanes can serve both.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Values(one), Self::Values(other)) => one.is(other),
            (Self::Weights(one), Self::Weights(other)) => one.weights == other.weights,
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Players {
    /// The preferences of each seat; none unless it is a `priority` agent.
    pub lists: [Vec<Preference>; 2],
    pub same_lists: bool,
    pub random: [bool; 2],
    pub rankers: [Option<Ranker>; 2],
    noise_thresholds: [Option<u32>; 2],
}

impl Players {
    /// The players without their rankers.
    pub fn new(agents: &[AgentSpec; 2]) -> Self {
        let lists = agents.each_ref().map(|agent| match &agent.strategy {
            Strategy::Priority(priority) => priority.preferences.clone(),
            _ => Vec::new(),
        });
        Self {
            same_lists: lists[0] == lists[1],
            lists,
            random: agents.each_ref().map(|agent| matches!(agent.strategy, Strategy::Random)),
            rankers: [None, None],
            noise_thresholds: agents.each_ref().map(AgentSpec::noise_threshold),
        }
    }

    #[inline]
    pub fn use_lots(&self) -> bool {
        self.random != [false; 2] || self.use_noise()
    }

    #[inline]
    pub fn use_noise(&self) -> bool {
        self.noise_thresholds != [None; 2]
    }

    #[inline]
    pub fn use_rankers(&self) -> bool {
        self.rankers.iter().any(Option::is_some)
    }

    /// The lanes whose mover has a ranker.
    #[inline(always)]
    pub fn asking<I: Isa>(&self, b_moves: Mask<I>) -> Mask<I> {
        by_seat(b_moves, self.rankers.each_ref().map(|ranker| ranker.is_some().into())).any()
    }

    /// The lanes that choose by lot among their `count` actions: the mover is `random`, or has a
    /// choice and draws a word below its noise threshold.
    #[inline(always)]
    pub fn by_chance<I: Isa>(
        &self,
        b_moves: Mask<I>,
        count: Lanes<I>,
        streams: &mut Streams<I>,
    ) -> Mask<I> {
        let mut by_chance = by_seat(b_moves, self.random.map(u32::from));
        if self.use_noise() {
            let noisy = by_seat(b_moves, self.noise_thresholds.map(|noise| noise.is_some().into()));
            let (count, seat) = (count.only(noisy.any()), by_seat(b_moves, [0, 1]));
            let thresholds = self.noise_thresholds.map(Option::unwrap_or_default);
            let mut struck = [count.part(0); 2];
            for (part, struck) in struck.iter_mut().enumerate().take(I::PARTS) {
                let drawing = count.part(part).above(1);
                let word = streams.parts[part].next_where(drawing);
                let threshold = by_seat(seat.part(part).any(), thresholds);
                *struck = word.all(1).only(drawing & word.below(threshold));
            }
            by_chance = by_chance | Lanes::from_parts(struck);
        }
        by_chance.any() & count.any()
    }
}

#[inline(always)]
fn by_seat<I: Isa>(b_moves: Mask<I>, [a, b]: [u32; 2]) -> Lanes<I> {
    b_moves.ones() & (a ^ b) ^ a
}
