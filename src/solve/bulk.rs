//! A solved game's positions in bulk, as training data.
//!
//! A position is the `arrangement` of the side to roll, then of the other side.

use rayon::prelude::*;

use super::Solution;
use crate::error::{Error, Result};
use crate::game::{Game, Node, Seat};
use crate::monitor::Monitor;
use crate::rng::{Stream, StreamKey};
use crate::simd::with_bit_instructions;

/// The positions of a sample that one random stream gives.
const BLOCK: usize = 1 << 12;
/// The positions that are looked up together. They stay in the processor's nearest cache.
const BATCH: usize = 1 << 9;

impl<G: Game> Solution<G> {
    fn position_bytes(&self) -> usize {
        2 * self.game.pieces(&self.game.start(Seat::A), Seat::A).len()
    }

    /// The win chance of the side to roll in each position. Refuses the first impossible one.
    pub(crate) fn values(&self, steps: &[u8], monitor: &Monitor) -> Result<Vec<f64>> {
        let (game, size) = (&self.game, self.position_bytes());
        let mut values = vec![0.0; steps.len() / size];
        let blocks = steps.par_chunks(BATCH * size).zip(values.par_chunks_mut(BATCH)).enumerate();
        let outcomes = blocks.map(|(block, (steps, values))| {
            monitor.check()?;
            let states = with_bit_instructions(
                #[inline(always)]
                || self.states(steps, block * BATCH),
            )?;
            self.table.returns_before_rolls(game, &states, values);
            Ok(())
        });
        outcomes.find_first(Result::is_err).unwrap_or(Ok(())).map(|()| values)
    }

    /// `first` is the index of the first position, for messages.
    #[inline(always)]
    fn states(&self, steps: &[u8], first: usize) -> Result<Vec<G::State>> {
        let (game, size) = (&self.game, self.position_bytes());
        let mut states = Vec::with_capacity(steps.len() / size);
        for (index, position) in (first..).zip(steps.chunks(size)) {
            let place = |error: Error| error.about(format_args!("positions[{index}]"));
            let state = game.arrange(position.split_at(size / 2).into(), Seat::A).map_err(place)?;
            game.check_reachable(&state).map_err(place)?;
            states.push(state);
        }
        Ok(states)
    }

    /// `count` positions in random order, from games of perfect play in which each choice is random
    /// with the chance `noise`.
    pub(crate) fn sample(
        &self,
        count: usize,
        seed: u64,
        noise: f64,
        monitor: &Monitor,
    ) -> Result<Vec<u8>> {
        let (key, size) =
            (StreamKey::new(seed, "sample", &self.game.identity()), self.position_bytes());
        let mut steps = Vec::new();
        steps.try_reserve_exact(count.saturating_mul(size)).map_err(|_| {
            Error::input(format!("{count} positions do not fit in memory"))
                .with_fix("ask for fewer at a time")
        })?;
        steps.resize(count * size, 0);
        let bar = monitor.progress(count as u64, "positions");
        steps.par_chunks_mut(BLOCK * size).enumerate().try_for_each(|(block, steps)| {
            monitor.check()?;
            self.fill(steps, &mut key.stream(block as u64 + 1), noise);
            bar.advance((steps.len() / size) as u64);
            Ok::<_, Error>(())
        })?;
        let mut stream = key.stream(0);
        for last in 1..count {
            let (earlier, rest) = steps.split_at_mut(last * size);
            let other = stream.below(last as u32 + 1) as usize;
            if let Some(other) = earlier.chunks_exact_mut(size).nth(other) {
                other.swap_with_slice(&mut rest[..size]);
            }
        }
        Ok(steps)
    }

    /// Plays games until the positions before their rolls have filled `steps`.
    fn fill(&self, steps: &mut [u8], stream: &mut Stream, noise: f64) {
        let (game, mut places) = (&self.game, steps.chunks_exact_mut(self.position_bytes()));
        let mut state = game.start(Seat::A);
        loop {
            if game.node(&state) == Node::Chance(0) {
                let Some(place) = places.next() else { return };
                let (mover, (mine, theirs)) =
                    (game.mover(&state), place.split_at_mut(place.len() / 2));
                mine.copy_from_slice(&game.arrangement(&state, mover));
                theirs.copy_from_slice(&game.arrangement(&state, mover.other()));
            }
            state = match game.node(&state) {
                Node::Chance(die) => game.after_throw(&state, game.dice()[die].throw(stream)),
                Node::End(_) => game.start(Seat::A),
                Node::Decision if f64::from(stream.word()) < noise * 2_f64.powi(32) => {
                    game.after_action(&state, game.actions(&state).pick(stream))
                }
                Node::Decision => game.after_action(&state, self.table.best_action(game, &state).1),
            };
        }
    }
}
