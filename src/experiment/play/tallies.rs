//! The games of a run so far, however they were come by: played, resumed or merged.

use std::path::Path;

use super::checkpoint::Checkpoint;
use super::nets::Nets;
use super::notices;
use super::progress::Progress;
use super::shard::Shards;
use super::spool::Spool;
use crate::error::Result;
use crate::experiment::plan::{Outline, Throw};
use crate::host::Host;
use crate::log;
use crate::monitor::Monitor;
use crate::results::{Manifest, MatchupResult, Results};
use crate::sim::tally::GameRecord;

pub struct Tallies<'a> {
    pub(super) outline: &'a Outline,
    /// One for each matchup.
    pub(super) progress: Vec<Progress>,
    pub(super) checkpoint: Checkpoint,
    pub nets: Nets,
}

impl<'a> Tallies<'a> {
    /// Adds the shards up, and copies their rows into `folder`.
    pub fn of_shards(shards: &'a Shards, folder: Option<&Path>, host: &Host) -> Result<Self> {
        let nets = shards.nets(host)?;
        let mut checkpoint = Checkpoint::load(folder, false, shards.outline.rows, host)?;
        let progress = shards.join(&checkpoint, host)?;
        checkpoint.make_way_for(&progress);
        Ok(Self { outline: &shards.outline, progress, checkpoint, nets })
    }

    /// Adds up the checkpoints of shards that may still be playing. It has no rows and no nets.
    #[cfg(feature = "web")]
    pub fn so_far(
        outline: &'a Outline,
        shards: &[std::path::PathBuf],
        host: &Host,
    ) -> Result<Self> {
        let mut progress = Progress::of_whole(outline);
        for folder in shards {
            let checkpoint = Checkpoint::load(Some(folder), false, false, host)?;
            let parts = checkpoint.by_key();
            for whole in &mut progress {
                parts.get(&*whole.key).into_iter().for_each(|part| whole.join(part, 0));
            }
        }
        let checkpoint = Checkpoint::load(None, false, false, host)?;
        Ok(Self { outline, progress, checkpoint, nets: Nets::default() })
    }

    pub fn games(&self) -> u64 {
        self.progress.iter().map(|progress| progress.tally.games).sum()
    }

    /// The row of each game, if they are stored.
    pub fn rows(&self) -> Option<StoredGames> {
        let stored = self.progress.iter().map(|one| (self.checkpoint.spool(one), one.clone()));
        (self.outline.rows && !self.progress.is_empty()).then(|| StoredGames(stored.collect()))
    }

    /// The results of a finished run. This throws the dice that are tested outside games.
    pub fn results(&self, monitor: &Monitor) -> Result<Results> {
        let mut results = self.of_games()?;
        for Throw { source, dice, against, rolls } in &self.outline.throws {
            let (dice, against, seed) = (dice.parse()?, against.parse()?, results.manifest.seed);
            results.dice.push(log::throw_sample(source, &dice, &against, seed, *rolls, monitor)?);
        }
        Ok(results)
    }

    /// The results of an interrupted run, and a notice that says how far it came.
    pub fn partial_results(&self) -> Result<(Results, String)> {
        let mut results = self.of_games()?;
        results.manifest.partial = true;
        Ok((results, notices::partial(&self.progress)))
    }

    fn of_games(&self) -> Result<Results> {
        let mut manifest = self.outline.manifest.clone();
        self.nets.name_in(&mut manifest);
        let mut matchups = Vec::new();
        for (entry, progress) in manifest.matchups.iter_mut().zip(&self.progress) {
            let Progress { tally, exact_first_returns, .. } = progress;
            entry.hit_cap = progress.hit_cap();
            matchups.push(MatchupResult {
                rules: entry.rules.spec.parse()?,
                tally: tally.clone(),
                is_complete: progress.is_done(),
                exact_first_returns: *exact_first_returns,
            });
        }
        Ok(Results { manifest, matchups, dice: Vec::new() })
    }

    /// Warns of unfinished games, and of matchups that hit their cap.
    pub fn warn_of_shortfalls(&self, manifest: &Manifest, monitor: &Monitor) {
        notices::after(manifest, &self.progress, monitor);
    }

    pub(super) fn save(&self) -> Result<()> {
        self.checkpoint.save(&self.progress)
    }

    /// Deletes the stored rows of other runs, and saves the checkpoint if it is then out of date.
    pub fn close(&mut self, has_unsaved_changes: bool) -> Result<()> {
        let dropped = self.checkpoint.drop_spare_rows(&self.progress);
        if dropped || has_unsaved_changes { self.save() } else { Ok(()) }
    }
}

/// The rows of each matchup's games, which stay in their store until they are read.
pub struct StoredGames(Vec<(Spool, Progress)>);

impl StoredGames {
    /// Hands each game to `take` in order, after its matchup's number and its own.
    pub fn for_each(
        &self,
        monitor: &Monitor,
        mut take: impl FnMut(usize, u64, &GameRecord) -> Result<()>,
    ) -> Result<()> {
        let bar = monitor.progress(self.0.iter().map(|one| one.1.tally.games).sum(), "rows");
        for (matchup, (spool, progress)) in (1..).zip(&self.0) {
            spool.read(progress, monitor, |first, games| {
                bar.advance(games.len() as u64);
                (first + 1..).zip(games).try_for_each(|(game, record)| take(matchup, game, record))
            })?;
        }
        Ok(())
    }
}
