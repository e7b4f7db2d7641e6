//! Exact values, whatever the game.

use std::sync::Arc;

use super::index::{Index, Layer};
use super::job::Job;
use super::rgu::TableFile;
use super::tabled::Tabled;
use super::{Need, Table, shaped};
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::game::{Objective, Seat};
use crate::host::Host;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// A game that can be asked for its solved table.
pub trait Solvable: Tabled {
    /// The values of the layers of `job`, solved now if they are not in the cache.
    fn open(job: &Job<Self>) -> Result<SharedEvaluator<Self>>;

    /// The table in a `.rgu` file. Refuses one that is damaged, or is for other rules.
    fn import(&self, file: &TableFile, host: &Host) -> Result<(SharedEvaluator<Self>, Need)>;

    /// The positions in the table of the whole game, or `u64::MAX` if there can be none.
    fn table_size(&self, objective: Objective, host: &Host) -> u64 {
        self.table_size_from(objective, &[self.start(Seat::A)], host)
    }

    /// The same, for only the positions that can follow from `states`.
    fn table_size_from(&self, objective: Objective, states: &[Self::State], host: &Host) -> u64 {
        if self.check_objective(objective).is_err() {
            return u64::MAX;
        }
        let top = states.iter().map(|at| self.top_layer(at)).fold(Layer::new(0, 0), Layer::cover);
        let layout = self.layout(top.waiter(), objective, host);
        let layers = top.with_all_below(layout.fewest()).flat_map(Layer::with_twin);
        layers.map(|layer| layout.positions(layer)).fold(0, u64::saturating_add)
    }

    /// What the table of the whole game takes. Refuses rules that cannot be solved here.
    fn need(&self, objective: Objective, host: &Host) -> Result<Need> {
        Job::new(self, objective, &[self.start(Seat::A)], host)?.need()
    }

    /// The table of the whole game, solved now if it is not in the cache.
    fn solved(&self, objective: Objective, host: &Host) -> Result<SharedEvaluator<Self>> {
        self.solved_from(objective, &[self.start(Seat::A)], host)
    }

    /// The same, for only the positions that can follow from `states`.
    fn solved_from(
        &self,
        objective: Objective,
        states: &[Self::State],
        host: &Host,
    ) -> Result<SharedEvaluator<Self>> {
        Self::open(&Job::new(self, objective, states, host)?)
    }
}

fn name<G: Tabled>(job: &Job<G>) -> String {
    format!("{} {}", job.folder().display(), job.top)
}

/// The table of a race game that [has a block table](Race::has_block_table).
pub fn block_table(job: &Job<Race>) -> Result<Arc<Table>> {
    assert!(job.game.has_block_table(&job.host), "the other solver's layers are in another order");
    job.host.opened.get(name(job), || {
        let layers = job.layers()?;
        Ok(Table::new(Index::new(job.game, job.top.waiter()), layers))
    })
}

fn shaped_table<G: Tabled>(job: &Job<G>) -> Result<SharedEvaluator<G>> {
    Ok(job.host.opened.get(name(job), || {
        let layers = job.layers()?;
        Ok(shaped::Table::new(job.game.index(job.top.waiter(), job.objective, &job.host), layers))
    })?)
}

impl Solvable for Race {
    fn open(job: &Job<Self>) -> Result<SharedEvaluator<Self>> {
        if job.game.has_block_table(&job.host) { Ok(block_table(job)?) } else { shaped_table(job) }
    }

    fn import(&self, file: &TableFile, host: &Host) -> Result<(SharedEvaluator<Self>, Need)> {
        let table = file.table(self, host)?;
        let need = table.need();
        Ok((table, need))
    }
}

impl Solvable for Tablet {
    fn open(job: &Job<Self>) -> Result<SharedEvaluator<Self>> {
        shaped_table(job)
    }

    fn import(&self, file: &TableFile, _: &Host) -> Result<(SharedEvaluator<Self>, Need)> {
        Err(Error::input(format!("{} cannot be a table of the tablet game", file.path.display()))
            .with_fix("leave `table` out, and urlab solves the game itself"))
    }
}
