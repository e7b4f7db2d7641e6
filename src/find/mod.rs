//! Searching a sweep for the candidates that best suit a wish.
//!
//! A survey tries every candidate, or else explores the space. The best then race, and those that are
//! left are measured on fresh games. `docs/find.md` has the method.

mod breeder;
mod budget;
mod cost;
mod found;
mod island;
mod journal;
mod lab;
mod outcome;
mod probes;
mod problem;
mod race;
mod ranking;
mod trial;

pub use self::budget::Budget;
#[cfg(feature = "cli")]
pub use self::found::SEARCH_FILE;
pub use self::found::{Change, Found, Measured};
pub use self::journal::{Journal, Trials};
use self::lab::{Lab, Tried};
pub use self::problem::Problem;
use self::trial::{Order, Stop};
use crate::error::Result;
use crate::experiment::shard::Shard;
use crate::host::Host;

/// A search that is ready to begin.
pub struct Search<'a> {
    pub problem: Problem<'a>,
    pub budget: Budget,
}

impl<'a> Search<'a> {
    pub fn new(problem: Problem<'a>, host: &Host) -> Result<Self> {
        Ok(Self { budget: Budget::new(&problem, host)?, problem })
    }

    /// Tables and nets that all candidates share go to the cache, as those of any run do.
    fn lab(&'a self, journal: &'a Journal, host: &Host) -> Result<Lab<'a>> {
        for (group, candidate) in &self.budget.examples {
            for matchup in self.problem.shared_part(*group, candidate)? {
                matchup.prepare(host)?;
            }
        }
        Ok(Lab::new(&self.problem, self.budget.most_setup, journal, host))
    }

    /// The first trials of the candidates, or of the islands, that fall to `shard`.
    fn survey(&self, lab: &Lab, shard: Shard) -> Result<Vec<Tried>> {
        let is_ours = |place: u64| place % u64::from(shard.count) + 1 == u64::from(shard.number);
        if self.budget.islands == 0 {
            let spots = (0..).zip(self.problem.spots()?).filter(|(place, _)| is_ours(*place));
            let order = Order { stop: Stop::Failing, ..Order::to_search(self.budget.first_games) };
            return lab.try_as("a first look", &Vec::from_iter(spots.map(|it| it.1)), &order);
        }
        let islands = Vec::from_iter((0..self.budget.islands).filter(|&number| is_ours(number)));
        let (bar, mut all) =
            (lab.monitor.progress(100 * islands.len() as u64, "steps"), Vec::new());
        for number in islands {
            all.extend(island::explore(lab, &self.budget, number, &bar)?);
        }
        Ok(all)
    }

    /// Plays one share of the survey into `journal`, and returns its number of games.
    pub fn play_shard(&self, shard: Shard, journal: &Journal, host: &Host) -> Result<u64> {
        let (lab, islands) = (self.lab(journal, host)?, self.budget.islands);
        if (1..shard.number.into()).contains(&islands) {
            host.monitor.note(format_args!("this `effort` has work for {islands} of the shards"));
        }
        self.survey(&lab, shard).map(|_| lab.games())
    }

    /// `command` gives these results again, from the file with this text if it names one.
    pub fn run(
        &self,
        command: String,
        text: Option<String>,
        journal: &Journal,
        host: &Host,
    ) -> Result<Found> {
        if self.problem.seeks_weakest() {
            host.monitor.warn(
                "this finds the weakest form of the second agent; for its best, name it first",
            );
        }
        let lab = self.lab(journal, host)?;
        let tried = self.survey(&lab, Shard::WHOLE)?;
        outcome::conclude(&lab, &self.budget, tried, command, text)
    }
}
