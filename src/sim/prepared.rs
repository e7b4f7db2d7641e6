//! From a matchup to the engines that play it.

use super::Engine;
use super::drama::Drama;
use super::kernel::Kernel;
use super::ledger::Ledger;
use super::matchup::Matchup;
use super::observer::{Observer, Observers};
use super::plain::Plain;
use crate::agent::spec::Policy;
use crate::error::Result;
use crate::game::Game;
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::solve::Need;

impl Matchup {
    /// Whether the vector kernel plays this matchup.
    pub(crate) fn uses_kernel(&self) -> bool {
        Kernel::new(self).is_some()
    }

    /// The games in one unit of work: some milliseconds' worth. No result depends on it.
    pub(crate) fn block_size(&self) -> u64 {
        let size = |policy: &Policy| match policy {
            Policy::Random | Policy::Priority(_) | Policy::Weighted(_) => 512,
            Policy::Perfect(_) => 1024,
            Policy::External(_) | Policy::Custom(_) => 16,
            Policy::Search(_) => 2,
        };
        let plain = size(&self.agents[0].policy).min(size(&self.agents[1].policy));
        if self.uses_kernel() { 32_768 } else { plain }
    }

    /// The race game that must be solved before this matchup can be played, if any.
    pub(crate) fn needs_solving(&self) -> Option<&Race> {
        None
    }

    /// The table that this matchup needs, if any. Refuses one that cannot be had; solves nothing.
    pub(crate) fn check_solvable(&self) -> Result<Option<Need>> {
        Ok(None)
    }

    /// Checks the matchup and loads what its workers share, solving the game if need be.
    pub(crate) fn prepare(&self) -> Result<Prepared<'_>> {
        self.check()?;
        Ok(Prepared { matchup: self })
    }
}

/// A matchup that is ready to be played, from any number of threads.
pub struct Prepared<'a> {
    pub(super) matchup: &'a Matchup,
}

impl Prepared<'_> {
    /// Where perfect plays perfect, the first player's exact chance.
    pub fn exact_first_win_rate(&self) -> Option<f64> {
        None
    }

    /// An engine for one worker.
    pub fn engine(&self) -> Result<Box<dyn Engine + '_>> {
        if let Some(kernel) = Kernel::new(self.matchup) {
            return Ok(Box::new(kernel));
        }
        self.plain_engine()
    }

    /// An engine for one worker, leaving the kernel aside.
    pub fn plain_engine(&self) -> Result<Box<dyn Engine + '_>> {
        match &self.matchup.rules {
            Rules::Race(race) => self.observed(&**race, (), Vec::new()),
            Rules::Tablet(tablet) => self.observed(&**tablet, Ledger::default(), Vec::new()),
        }
    }

    /// The plain engine, which pays for no observer beyond `always` unless there are `others`.
    fn observed<'a, G: Game>(
        &'a self,
        game: &'a G,
        always: impl Observer<G> + 'a,
        mut others: Observers<'a, G>,
    ) -> Result<Box<dyn Engine + 'a>> {
        if self.matchup.gather.drama {
            others.push(Box::new(Drama::new(game)));
        }
        if others.is_empty() {
            return Ok(Box::new(self.plain(game, always)?));
        }
        others.push(Box::new(always));
        Ok(Box::new(self.plain(game, others)?))
    }

    pub(super) fn plain<'a, G: Game, O: Observer<G>>(
        &'a self,
        game: &'a G,
        observer: O,
    ) -> Result<Plain<'a, G, O>> {
        let [a, b] = &self.matchup.agents;
        Ok(Plain::new(
            self.matchup,
            game,
            [
                a.build(game, &self.matchup.rules, || todo!())?,
                b.build(game, &self.matchup.rules, || todo!())?,
            ],
            observer,
        ))
    }
}
