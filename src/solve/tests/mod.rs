mod files;
mod naive;
mod rgu;
mod shaped;
mod values;

use proptest::strategy::Strategy;
use proptest::test_runner::TestRunner;

use super::index::{Census, Index, Layer};
use super::{Job, Table};
use crate::error::Result;
use crate::game::position::Position;
use crate::game::{Game, Objective, Seat};
use crate::host::Host;
use crate::rules::race::Race;
use crate::testing::seeded;

fn race(spec: &str) -> Race {
    spec.parse().unwrap()
}

/// Solves a whole game from an empty cache.
fn solve(race: &Race) -> Result<Table> {
    table(&Job::new(race, Objective::Race, &[race.start(Seat::A)], &Host::default())?)
}

fn table(job: &Job<Race>) -> Result<Table> {
    Ok(Table::new(Index::new(job.game, job.top.waiter()), job.layers()?))
}

/// The chance of the player about to roll.
fn chance(table: &Table, position: &Position) -> f64 {
    (1.0 + table.to_mover(position) as f64 / f64::from(super::SURE)) / 2.0
}

/// Every position of a game, layer by layer in the order of the index.
fn positions(race: &Race) -> Vec<Position> {
    let (census, mut all) = (Census::new(race), Vec::new());
    for (waiter, mover) in
        (1..=race.keys.pieces).flat_map(|a| (1..=race.keys.pieces).map(move |b| (a, b)))
    {
        census.each_block(Layer::new(waiter, mover), &mut |block| {
            for row in 0..census.lanes.width(block.theirs.hand) {
                let columns = 0..census.lanes.width(block.mine.hand);
                all.extend(columns.map(|column| census.position(block, row, column)));
            }
        });
    }
    all
}

/// A property test whose `check` returns whether its input was accepted, and so had anything to
/// compare. At least `least` of the `cases` must be.
fn check_accepted<S: Strategy>(
    least: u32,
    cases: u32,
    inputs: S,
    check: impl Fn(S::Value) -> bool,
) {
    let accepted = std::cell::Cell::new(0);
    let one = |input| {
        accepted.set(accepted.get() + u32::from(check(input)));
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&inputs, one).unwrap();
    assert!(accepted.get() >= least, "only {} of {cases} were accepted", accepted.get());
}
