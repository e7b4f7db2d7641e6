//! Playing one share of a run, and joining all its shares.

use std::path::PathBuf;

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

use super::publish::publish;
use super::request::{Out, Request, versioned};
use super::run::Run;
use super::work::Work;
use crate::error::Result;
use crate::experiment::play::{self, Shards, Tallies};
use crate::experiment::shard::Shard;
use crate::host::Host;
use crate::report::{Answer, Report};

/// Plays one shard of an experiment file, into a folder of its own.
#[derive(Clone, Debug)]
pub struct PlayShard {
    pub run: Run,
    pub shard: Shard,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayedShard {
    pub shard: u32,
    pub shards: u32,
    pub games: u64,
    pub folder: String,
}

impl Request for PlayShard {
    type Answer = PlayedShard;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<PlayedShard> {
        let (plan, shard) = (self.run.allowed_plan(host)?, self.shard);
        out.claim(Work::of_run(&plan.outline.manifest), self.run.inputs(), &host.monitor)?;
        out.swap(&[Shard::unfinished_mark()], &|_| false)?;
        let fresh = self.run.settings.is_fresh();
        let mut run = play::Run::begin(&plan, shard, out.folder(), fresh, host)?;
        let files = run.play_shard(shard)?;
        // The mark goes only after the new files are in place.
        out.swap(&files, &|_| false)?;
        out.swap(&[], &|old| files.iter().all(|file| file.path != old))?;
        run.close()?;
        let folder = out.folder().map(|path| path.display().to_string()).unwrap_or_default();
        Ok(PlayedShard {
            shard: shard.number,
            shards: shard.count,
            games: run.tallies.games(),
            folder,
        })
    }
}

impl Answer for PlayedShard {
    fn summary(&self) -> String {
        let Self { shard, shards, games, folder } = self;
        format!("Shard {shard}/{shards} is done: {} games, in {folder}", HumanCount(*games))
    }

    fn json(&self) -> String {
        versioned(self).to_string()
    }
}

/// Joins shards. The folder is then as if it had played the whole run itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Merge {
    pub shards: Vec<PathBuf>,
    pub allow_mixed_programs: bool,
}

impl Request for Merge {
    type Answer = Report;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Report> {
        let shards = Shards::find(&self.shards, self.allow_mixed_programs, &*host.store)?;
        out.folder().map_or(Ok(()), |path| Shards::refuse_as_output(path, &*host.store))?;
        out.claim(Work::of_run(&shards.outline.manifest), &[], &host.monitor)?;
        let mut tallies = Tallies::of_shards(&shards, out.folder(), host)?;
        let report = publish(&tallies, out, &host.monitor)?;
        tallies.close(true).map(|()| report)
    }
}
