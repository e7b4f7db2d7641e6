//! From a matchup to the engines that play it.

use std::sync::Arc;

use super::Engine;
use super::drama::Drama;
use super::judge::Judge;
use super::kernel::KernelEngine;
use super::ledger::Ledger;
use super::matchup::Matchup;
use super::observer::{Observer, Observers};
use super::plain::Plain;
use crate::agent::Agent;
use crate::agent::perfect::{self, Perfect};
use crate::agent::spec::Policy;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::game::position::Position;
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::solve::{self, Need, Table};

impl Matchup {
    /// Whether the vector kernel plays this matchup.
    pub(crate) fn uses_kernel(&self) -> bool {
        KernelEngine::new(self, [None, None]).is_some()
    }

    /// The games in one unit of work: some milliseconds' worth. No result depends on it.
    pub(crate) fn block_size(&self) -> u64 {
        let in_kernel = self.uses_kernel();
        let size = |policy: &Policy| match policy {
            Policy::Random | Policy::Priority(_) if in_kernel => 32_768,
            Policy::Perfect(_) if in_kernel => 2048,
            Policy::Random | Policy::Priority(_) | Policy::Weighted(_) | Policy::Perfect(_) => 512,
            Policy::External(_) | Policy::Custom(_) => 16,
            Policy::Search(_) => 2,
        };
        size(&self.agents[0].policy).min(size(&self.agents[1].policy))
    }

    fn race(&self) -> Option<&Race> {
        match &self.rules {
            Rules::Race(race) => Some(race),
            Rules::Tablet(_) => None,
        }
    }

    fn perfect_agents(&self) -> [Option<&Perfect>; 2] {
        self.agents.each_ref().map(|agent| match &agent.policy {
            Policy::Perfect(perfect) => Some(perfect),
            _ => None,
        })
    }

    fn is_judged(&self) -> bool {
        self.gather.errors || self.gather.luck
    }

    /// The race game that must be solved before this matchup can be played, if any.
    pub(crate) fn needs_solving(&self) -> Option<&Race> {
        let plays_from_it =
            self.perfect_agents().iter().flatten().any(|agent| agent.file.is_none());
        self.race().filter(|_| plays_from_it || self.is_judged())
    }

    /// The table that this matchup needs, if any. Refuses one that cannot be had; solves nothing.
    pub(crate) fn check_solvable(&self) -> Result<Option<Need>> {
        let Some(race) = self.race() else {
            if !self.is_judged() {
                return Ok(None);
            }
            let key = if self.gather.errors { "errors" } else { "luck" };
            return Err(Error::input(format!(
                "`{key}` is measured against the solved game, and `{}` cannot be solved",
                self.rules
            ))
            .with_fix(format!("leave `{key}` out, or ask for it under race rules only"))
            .with_key(key));
        };
        let mut files = self.perfect_agents().into_iter().flatten().filter_map(|p| p.file.as_ref());
        let of_file =
            files.try_fold(None, |_, file| solve::rgu(file, race).map(|t| Some(t.need())))?;
        Ok(self.needs_solving().map(solve::need).transpose()?.or(of_file))
    }

    /// Checks the matchup and loads what its workers share, solving the game if need be.
    pub(crate) fn prepare(&self) -> Result<Prepared<'_>> {
        self.check()?;
        let mut prepared = Prepared { matchup: self, solved: None, tables: [None, None] };
        let Some(race) = self.race() else { return self.check_solvable().map(|_| prepared) };
        for (table, perfect) in prepared.tables.iter_mut().zip(self.perfect_agents()) {
            *table = perfect.map(|perfect| perfect.table(race)).transpose()?;
        }
        prepared.solved = self.needs_solving().map(solve::table).transpose()?;
        Ok(prepared)
    }
}

/// A matchup that is ready to be played, from any number of threads.
pub struct Prepared<'a> {
    pub(super) matchup: &'a Matchup,
    /// Our own table of the game, if it is needed.
    solved: Option<Arc<Table>>,
    /// The table that each seat plays from.
    tables: [Option<Arc<Table>>; 2],
}

impl Prepared<'_> {
    /// Where perfect plays perfect, the first player's exact chance.
    pub fn exact_first_win_rate(&self) -> Option<f64> {
        let [Some(table), Some(_)] = &self.tables else { return None };
        let start = Position::start(self.matchup.race()?);
        let flawless = self.matchup.agents.iter().all(|agent| agent.noise_threshold().is_none());
        flawless.then(|| self.solved.as_ref().unwrap_or(table).worth(&start).chance())
    }

    /// An engine for one worker.
    pub fn engine(&self) -> Result<Box<dyn Engine + '_>> {
        self.kernel().map_or_else(|| self.plain_engine(), |kernel| Ok(Box::new(kernel)))
    }

    pub(super) fn kernel(&self) -> Option<KernelEngine> {
        KernelEngine::new(self.matchup, self.tables.clone())
    }

    /// An engine for one worker, leaving the kernel aside.
    pub fn plain_engine(&self) -> Result<Box<dyn Engine + '_>> {
        match &self.matchup.rules {
            Rules::Race(race) => {
                let mut others: Observers<Race> = Vec::new();
                if let Some(table) = self.solved.as_ref().filter(|_| self.matchup.is_judged()) {
                    others.push(Box::new(Judge::new(self.matchup, race, table)));
                }
                self.observed(&**race, (), others)
            }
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
        Ok(Plain::new(self.matchup, game, self.agents(game)?, observer))
    }

    fn agents<G: Game>(&self, game: &G) -> Result<[Box<dyn Agent<G>>; 2]> {
        let [a, b] = [0, 1].map(|seat| {
            self.matchup.agents[seat].build(game, &self.matchup.rules, || {
                let player = self.tables[seat].as_ref().and_then(perfect::player);
                player.ok_or_else(|| Error::Failed("`perfect` has no table of this game".into()))
            })
        });
        Ok([a?, b?])
    }
}
