//! Carrying out a plan: resuming, playing, and putting the results in their folder.

mod checkpoint;
mod goal;
mod notices;
mod programs;
mod progress;
mod sealed;
mod shard;
mod share;
mod spool;
#[cfg(test)]
mod tests;
mod workers;

use std::path::Path;

use self::checkpoint::Checkpoint;
pub use self::goal::Goal;
use self::programs::Programs;
use self::progress::Progress;
pub use self::shard::{Shard, Shards};
pub use self::spool::ROW_BYTES;
use super::folder::Folder;
use super::plan::{Outline, Plan, Throw};
use super::results::{MatchupResult, Results};
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::report::{GamesWriter, Report};
use crate::{console, log};

/// A plan under way.
pub struct Run<'a> {
    plan: &'a Plan,
    programs: Programs,
    fresh: bool,
    progress: Vec<Progress>,
    store: Option<(&'a Folder, Checkpoint)>,
}

impl<'a> Run<'a> {
    /// Starts on `shard`'s games, from what `folder` remembers unless the run is to be `fresh`.
    pub fn begin(
        plan: &'a Plan,
        shard: Shard,
        folder: Option<&'a Folder>,
        fresh: bool,
    ) -> Result<Self> {
        let Outline { manifest, keys, goal, rows, .. } = &plan.outline;
        let programs = Programs::read(plan)?;
        let start = |(key, entry): (&String, _)| Progress {
            stamp: Some(programs.stamp(entry)),
            ..Progress::new(key, *goal, shard.share(key, goal), *rows)
        };
        let mut progress: Vec<_> = keys.iter().zip(&manifest.matchups).map(start).collect();
        let open = if fresh { Checkpoint::empty } else { Checkpoint::load };
        let mut store = folder.map(|folder| (folder, open(folder.hidden())));
        if let Some((_, checkpoint)) = &mut store {
            checkpoint.resume(&mut progress)?;
        }
        notices::before(plan, &progress);
        Ok(Self { plan, programs, fresh, progress, store })
    }

    /// Plays the whole plan and publishes its results. If it is interrupted after some games, the
    /// results are of those, and marked as partial.
    pub fn finish(mut self) -> Result<Report> {
        let outline = &self.plan.outline;
        let outcome = self.play().and_then(|()| {
            let store = self.store.as_ref().map(|(folder, checkpoint)| (*folder, checkpoint));
            conclude(outline, &self.progress, store)
        });
        match outcome {
            Ok(report) => self.close().map(|()| report),
            Err(Error::Interrupted) if self.games() > 0 => self.partial(),
            Err(error) => Err(error),
        }
    }

    /// Plays the games of the shard that this run began with, and returns how many they are.
    pub fn finish_shard(mut self, shard: Shard) -> Result<u64> {
        self.play().inspect_err(|error| {
            if matches!(error, Error::Interrupted) {
                console::warn(format_args!("shard {shard} is partial. {}", self.how_to_go_on()));
            }
        })?;
        self.distrust_programs();
        if let Some((folder, _)) = &self.store {
            shard.publish(folder, &self.plan.outline, &self.programs, &self.progress)?;
        }
        self.close()?;
        Ok(self.games())
    }

    fn how_to_go_on(&self) -> String {
        let but = if self.fresh { ", without --fresh," } else { "" };
        format!("Run the same command again{but} to go on from here.")
    }

    fn games(&self) -> u64 {
        self.progress.iter().map(|progress| progress.tally.games).sum()
    }

    fn play(&mut self) -> Result<()> {
        let before = self.games();
        let checkpoint = self.store.as_ref().map(|(_, checkpoint)| checkpoint);
        let played = workers::play(self.plan, &mut self.progress, checkpoint, console::monitor());
        // An agent that failed is about to be mended.
        let distrusted = matches!(played, Err(Error::Failed(_))) && self.distrust_programs();
        // Going on from a fresh start must not bring back what it was to forget.
        let forgets = self.fresh && matches!(played, Err(Error::Interrupted));
        let changed = self.games() > before || distrusted || forgets;
        let saved = if changed { self.save() } else { Ok(()) };
        match played {
            Ok(()) | Err(Error::Interrupted) => saved.and(played),
            failed => failed,
        }
    }

    fn save(&self) -> Result<()> {
        self.store.as_ref().map_or(Ok(()), |(_, checkpoint)| checkpoint.save(&self.progress))
    }

    /// Bars the games of external agents from being used again: a program can change in ways that
    /// no stamp shows. Returns whether there were any.
    fn distrust_programs(&mut self) -> bool {
        let pairs = self.plan.matchups.iter().zip(&mut self.progress);
        let external =
            pairs.filter(|(matchup, _)| matchup.agents.iter().any(AgentSpec::is_external));
        external.map(|(_, progress)| progress.stamp = None).count() > 0
    }

    fn close(&mut self) -> Result<()> {
        let distrusted = self.distrust_programs();
        let Some((_, checkpoint)) = &mut self.store else { return Ok(()) };
        if checkpoint.drop_spare_rows(&self.progress) || distrusted { self.save() } else { Ok(()) }
    }

    fn partial(&self) -> Result<Report> {
        let mut results = results(&self.plan.outline, &self.progress)?;
        results.manifest.partial = true;
        let (report, notice) = (Report::new(results), notices::partial(&self.progress));
        match &self.store {
            Some((folder, _)) => {
                let notice = format!("{notice}. {}", self.how_to_go_on());
                let write = |staging: &Path| report.write(staging);
                let path = folder.publish_partial(&format!("{notice}\n"), write)?;
                console::warn(format_args!("{notice} They are in {}", path.display()));
            }
            None => console::warn(format_args!("{notice}; with --out a run can be resumed")),
        }
        Ok(report)
    }
}

/// Joins shards into `folder`, which then is as if it had played the whole run itself.
pub fn merge(shards: &Shards, folder: &Folder) -> Result<Report> {
    let mut checkpoint = Checkpoint::load(folder.hidden());
    let progress = shards.join(&checkpoint)?;
    checkpoint.make_way_for(&progress);
    let report = conclude(&shards.outline, &progress, Some((folder, &checkpoint)))?;
    checkpoint.drop_spare_rows(&progress);
    checkpoint.save(&progress)?;
    Ok(report)
}

fn results(outline: &Outline, progress: &[Progress]) -> Result<Results> {
    let mut manifest = outline.manifest.clone();
    let mut matchups = Vec::new();
    for (entry, progress) in manifest.matchups.iter_mut().zip(progress) {
        let Progress { goal, tally, exact_first_win_rate, .. } = progress;
        entry.hit_cap =
            goal.precision.is_some() && tally.games == goal.games && !goal.is_met_by(tally);
        matchups.push(MatchupResult {
            rules: entry.rules.spec.parse()?,
            tally: tally.clone(),
            exact_first_win_rate: *exact_first_win_rate,
        });
    }
    Ok(Results { manifest, matchups, dice: Vec::new() })
}

/// Throws the dice, and turns finished matchups into results.
fn conclude(
    outline: &Outline,
    progress: &[Progress],
    store: Option<(&Folder, &Checkpoint)>,
) -> Result<Report> {
    let mut results = results(outline, progress)?;
    for Throw { source, dice, against, rolls } in &outline.throws {
        let (dice, against, seed) = (dice.parse()?, against.parse()?, outline.manifest.seed);
        results.dice.push(log::throw_sample(source, &dice, &against, seed, *rolls)?);
    }
    let report = Report::new(results);
    if let Some((folder, checkpoint)) = store {
        folder.publish(|staging| {
            if outline.rows && !progress.is_empty() {
                write_games(progress, checkpoint, staging)?;
            }
            report.write(staging)
        })?;
    }
    notices::after(&report.manifest, progress, &outline.goal);
    Ok(report)
}

fn write_games(progress: &[Progress], checkpoint: &Checkpoint, folder: &Path) -> Result<()> {
    let bar = console::progress(progress.iter().map(|one| one.tally.games).sum(), "rows");
    let mut writer = GamesWriter::create(folder)?;
    for (number, progress) in (1..).zip(progress) {
        checkpoint.spool(progress).read(progress, |first, games| {
            bar.inc(games.len() as u64);
            writer.append(number, first + 1, games)
        })?;
    }
    writer.finish()
}
