//! The training loop: play a little, update the net, and repeat.

use fearless_simd::Level;
use rayon::prelude::*;

use super::file::{Origin, TrainedNet};
use super::inputs::Learnable;
use super::net::{Net, Shape};
use super::optimiser::Optimiser;
use super::presets;
use super::recipe::{Budget, Recipe, TRAINER_VERSION};
use super::self_play::{Batch, Count, MAX_ROLLS};
use super::vector::{Floats, Row, WIDTH};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::rng::StreamKey;
use crate::simd::dispatch;

/// The games are dealt into batches whatever the number of threads, so that gradients are always
/// added in one order.
const BATCHES: u64 = 8;
const GAMES_PER_BATCH: u64 = 16;
/// The part of an error that is at first passed back to the position before. It falls to nothing in
/// a straight line, as does the size of the steps.
const FIRST_CARRY: f32 = 0.6;
/// Steps grow to their full size over this many, while the running means are still unreliable.
const WARM_UP_STEPS: f32 = 200.0;
const STEPS_PER_REPORT: u64 = 32;

impl TrainedNet {
    /// Trains a net on the current pool of threads.
    pub(super) fn train(
        game: &impl Learnable,
        recipe: &Recipe,
        level: Level,
        monitor: &Monitor,
    ) -> Result<Self> {
        let start = presets::start(game, recipe).map(|(_, net)| net);
        let (net, count) = train(game, recipe, start.as_ref(), level, monitor)?;
        let origin = Origin {
            rules: game.net_identity(recipe.objective),
            recipe: recipe.clone(),
            trainer: TRAINER_VERSION,
            games: count.games,
            rolls: count.rolls,
            shape: net.shape,
        };
        Ok(Self::new(origin, net, level))
    }
}

/// Trains a net from `start`, or else from random weights, on the current pool of threads. Neither
/// they nor `level` change its bytes.
pub fn train<G: Learnable>(
    game: &G,
    recipe: &Recipe,
    start: Option<&Net>,
    level: Level,
    monitor: &Monitor,
) -> Result<(Net, Count)> {
    let objective = recipe.objective;
    let (shape, key) =
        (Shape::new(game, recipe.hidden, objective), StreamKey::new(0, "training", ""));
    let mut stream = key.stream(u64::MAX);
    let units = |block| usize::from(shape.hidden) - block * WIDTH;
    let mut optimisers: Vec<_> = (0..shape.blocks())
        .map(|block| Optimiser::new(shape, objective, units(block), &mut stream))
        .collect();
    for (optimiser, rows) in optimisers.iter_mut().zip(start.iter().flat_map(|net| &net.blocks)) {
        optimiser.resume(rows);
    }
    let streams =
        |batch| (0..GAMES_PER_BATCH).map(move |game| key.stream(batch * GAMES_PER_BATCH + game));
    let mut batches: Vec<_> =
        (0..BATCHES).map(|batch| Batch::new(game, shape, streams(batch))).collect();
    let mut net =
        Net { objective, shape, blocks: vec![vec![Row::ZERO; shape.rows()]; shape.blocks()] };

    let (budget, first_rate) = recipe.schedule(shape, start.is_some());
    let (wanted, unit, done): (_, _, fn(&Count) -> u64) = match budget {
        Budget::Games(games) => (games, "games", |count| count.games),
        Budget::Rolls(rolls) => (rolls, "rolls", |count| count.rolls),
    };
    let progress = monitor.progress(wanted, unit);
    progress.describe("training");
    let (mut count, mut left) = (Count::default(), 1.0);
    // Step 0 has no gradient yet, and only writes the first weights into the net.
    for step in 0_u64.. {
        let rate = first_rate * left * (step as f32 / WARM_UP_STEPS).min(1.0);
        let blocks = optimisers.par_iter_mut().zip(&mut net.blocks).enumerate();
        blocks.for_each(|(block, (optimiser, rows))| {
            dispatch!(level, simd => {
                let mut gradient = vec![Floats::ZERO; shape.rows()];
                for batch in &batches {
                    for (sum, part) in gradient.iter_mut().zip(&batch.gradient[block]) {
                        sum.add(simd, part);
                    }
                }
                optimiser.step(simd, &gradient, step, rate, rows);
            });
        });
        if left == 0.0 {
            break;
        }
        monitor.check()?;
        batches.par_iter_mut().with_max_len(1).for_each(|batch| {
            dispatch!(level, simd => batch.step(simd, game, &net, FIRST_CARRY * left));
        });
        let total = |of: fn(&Count) -> u64| batches.iter().map(|batch| of(&batch.count)).sum();
        count = Count {
            rolls: total(|c| c.rolls),
            games: total(|c| c.games),
            given_up: total(|c| c.given_up),
        };
        left = wanted.saturating_sub(done(&count)) as f32 / wanted as f32;
        if 2 * count.given_up > count.games {
            return Err(endless(game, count));
        }
        if step.is_multiple_of(STEPS_PER_REPORT) {
            progress.reach(done(&count).min(wanted));
        }
    }
    Ok((net, count))
}

fn endless(game: &impl Learnable, Count { games, given_up, .. }: Count) -> Error {
    let fix = match game.dead_ends().first() {
        Some(step) => format!(
            "no rolls take a piece on step {step} off the board, so use dice that can show a 1, or \
             exact_exit=false"
        ),
        None => "choose rules under which games end sooner, such as fewer pieces".to_owned(),
    };
    Error::input(format!(
        "a net cannot learn `{}`: {given_up} of its first {games} games had not ended after \
         {MAX_ROLLS} rolls",
        game.rules()
    ))
    .with_fix(fix)
}
