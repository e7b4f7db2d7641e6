//! Carrying out a plan: resuming, playing and merging.

mod checkpoint;
mod nets;
mod notices;
mod programs;
mod progress;
mod shard;
mod share;
mod spool;
mod tallies;
#[cfg(test)]
mod tests;
mod workers;

use std::path::Path;

use self::checkpoint::Checkpoint;
use self::nets::Nets;
use self::programs::Programs;
use self::progress::Progress;
pub use self::shard::Shards;
pub use self::spool::ROW_BYTES;
pub use self::tallies::Tallies;
use super::plan::{Outline, Plan};
use super::sealed;
use super::shard::Shard;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::results::{File, MatchupEntry};

/// A plan under way.
pub struct Run<'a> {
    plan: &'a Plan,
    programs: Programs,
    fresh: bool,
    host: &'a Host,
    pub tallies: Tallies<'a>,
}

impl<'a> Run<'a> {
    /// Prepares to play `shard`'s games. Unless `fresh`, it reuses the games that `folder` holds.
    pub fn begin(
        plan: &'a Plan,
        shard: Shard,
        folder: Option<&Path>,
        fresh: bool,
        host: &'a Host,
    ) -> Result<Self> {
        let Outline { manifest, keys, goals, rows, .. } = &plan.outline;
        let programs = Programs::read(plan, host)?;
        let nets = Nets::prepare(plan, host)?;
        let start = |(index, entry): (usize, &MatchupEntry)| {
            let (key, goal) = (&keys[index], goals[index]);
            Progress {
                stamp: Some(programs.stamp(entry) + &nets.stamp(index)),
                ..Progress::new(key, goal, shard.share(key, &goal), *rows)
            }
        };
        let mut progress: Vec<_> = manifest.matchups.iter().enumerate().map(start).collect();
        let mut checkpoint = Checkpoint::load(folder, fresh, *rows, host)?;
        checkpoint.resume(&mut progress, &host.monitor)?;
        notices::before(plan, &progress, &host.monitor);
        let tallies = Tallies { outline: &plan.outline, progress, checkpoint, nets };
        Ok(Self { plan, programs, fresh, host, tallies })
    }

    /// Plays the games that are left, and saves a checkpoint however that ends.
    pub fn play(&mut self) -> Result<()> {
        let before = self.tallies.games();
        let Tallies { progress, checkpoint, .. } = &mut self.tallies;
        let played = workers::play(self.plan, progress, checkpoint, self.host);
        // The user will change a program that failed, so its games so far are of no further use.
        let barred = matches!(played, Err(Error::Failed(_))) && self.bar_reuse_of_external_games();
        // Resuming an interrupted `--fresh` run must not bring back the games from before it.
        let forgets = self.fresh && matches!(played, Err(Error::Interrupted));
        let changed = self.tallies.games() > before || barred || forgets;
        let saved = if changed { self.tallies.save() } else { Ok(()) };
        match played {
            Ok(()) | Err(Error::Interrupted) => saved.and(played),
            failed => failed,
        }
    }

    /// Plays the shard that this run began with, and returns the files of its folder.
    pub fn play_shard(&mut self, shard: Shard) -> Result<Vec<File>> {
        self.play().inspect_err(|error| {
            if matches!(error, Error::Interrupted) {
                let advice = self.how_to_go_on();
                self.host.monitor.warn(format_args!("shard {shard} is partial. {advice}"));
            }
        })?;
        self.bar_reuse_of_external_games();
        let (Tallies { nets, progress, .. }, mut outline) =
            (&self.tallies, self.plan.outline.clone());
        nets.name_in(&mut outline.manifest);
        let content = sealed::bytes(&(shard, outline, &self.programs, progress));
        Ok([nets.files(), vec![File::new(super::shard::FILE, content)]].concat())
    }

    pub fn how_to_go_on(&self) -> String {
        let but = if self.fresh { ", without --fresh," } else { "" };
        format!("Run the same command again{but} to go on from here.")
    }

    /// Tidies the checkpoint once the results are published.
    pub fn close(&mut self) -> Result<()> {
        let barred = self.bar_reuse_of_external_games();
        self.tallies.close(barred)
    }

    /// Keeps later runs from reusing the games of external agents, because a program can change
    /// without any change to the files that its command names. Returns whether there were any.
    fn bar_reuse_of_external_games(&mut self) -> bool {
        let pairs = self.plan.matchups.iter().zip(&mut self.tallies.progress);
        let external =
            pairs.filter(|(matchup, _)| matchup.agents.iter().any(AgentSpec::is_external));
        external.map(|(_, progress)| progress.stamp = None).count() > 0
    }
}
