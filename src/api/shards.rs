//! Playing one share of a run, and joining all its shares.

use std::path::PathBuf;

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::asked::Asked;
use super::publish::publish;
use super::replay::stored_matchup;
use super::request::{Out, Request, versioned};
use super::run::{Run, Settings};
use super::work::Work;
use crate::error::{Error, Result};
use crate::experiment::play::{self, Shards, Tallies};
use crate::experiment::sealed;
use crate::experiment::shard::{self, Shard};
use crate::find::{Journal, Trials};
use crate::host::Host;
use crate::report::{Answer, Report};
use crate::results::{File, MatchupEntry};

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

/// What a shard of a search stores. Joining shards is running the search with their trials at hand.
#[derive(Serialize, Deserialize)]
struct SearchShard {
    shard: Shard,
    run: Run,
    command: String,
    trials: Trials,
}

impl SearchShard {
    /// The search of which this is the first of the shards in `folders`, with the trials of them all.
    fn joined(mut self, folders: &[PathBuf], host: &Host) -> Result<Self> {
        let mut shards = Vec::new();
        for folder in folders {
            let other: Self = Shard::read(folder, &*host.store)?;
            let flags = |it: &Self| json!(Settings { fresh: false, ..it.run.settings.clone() });
            if other.run.text != self.run.text || flags(&other) != flags(&self) {
                return Err(Shard::foreign([&folders[0], folder], "their files or flags"));
            }
            shards.push((other.shard, folder));
            self.trials.extend(other.trials);
        }
        Shard::each_once(&shards).map(|_| self)
    }
}

impl Request for PlayShard {
    type Answer = PlayedShard;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<PlayedShard> {
        let (asked, shard) = (self.run.allowed(host)?, self.shard);
        let is_replayed = asked.design.find.is_some() || asked.design.settings.gather.moves;
        if is_replayed && !asked.programs().is_empty() {
            return Err(Error::input(
                "`urlab merge` would have to start the external agent, and it starts none",
            )
            .with_fix("run a search, or gather `moves`, without --shard"));
        }
        let begin = |work, out: &mut dyn Out| {
            out.claim(work, self.run.inputs(), &host.monitor)?;
            out.swap(&[Shard::unfinished_mark()], &|_| false)
        };
        // The mark goes only after the new files are in place.
        let finish = |files: &[File], out: &dyn Out| {
            out.swap(files, &|_| false)?;
            out.swap(&[], &|old| files.iter().all(|file| file.path != old))
        };
        let games = if let Some(search) = asked.search(host)? {
            begin(Work::of_command(asked.command.clone()), out)?;
            let play =
                |journal: &Journal| Ok((search.play_shard(shard, journal, host)?, journal.used()));
            let (games, trials) = asked.with_journal(host, out, play)?;
            let run = Run { text: asked.text.clone(), ..self.run.clone() };
            let stored = SearchShard { shard, run, command: asked.command.clone(), trials };
            finish(&[File::new(shard::FILE, sealed::bytes(&stored))], out).map(|()| games)?
        } else {
            let plan = asked.plan(host)?;
            begin(Work::of_run(&plan.outline.manifest), out)?;
            let mut run = play::Run::begin(&plan, shard, out.folder(), asked.is_fresh, host)?;
            finish(&run.play_shard(shard)?, out)?;
            run.close().map(|()| run.tallies.games())?
        };
        let folder = out.folder().map(|path| path.display().to_string()).unwrap_or_default();
        Ok(PlayedShard { shard: shard.number, shards: shard.count, games, folder })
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
        let folders = Shard::folders(&self.shards, &*host.store)?;
        out.folder().map_or(Ok(()), |path| Shards::refuse_as_output(path, &*host.store))?;
        if let Ok(first) = Shard::read::<SearchShard>(&folders[0], &*host.store) {
            let SearchShard { run, command, trials, .. } = first.joined(&folders, host)?;
            let asked = Asked { command, ..Run { allow_external: false, ..run }.allowed(host)? };
            if let Some(search) = asked.search(host)? {
                return asked.find(&search, trials, &[], host, out);
            }
        }
        let shards = Shards::find(&self.shards, self.allow_mixed_programs, &*host.store)?;
        out.claim(Work::of_run(&shards.outline.manifest), &[], &host.monitor)?;
        let mut tallies = Tallies::of_shards(&shards, out.folder(), host)?;
        let matchup = |entry: &MatchupEntry| match entry.starts_program() {
            true => Err(Error::input("these shards would have `urlab merge` start a program")),
            false => {
                stored_matchup(entry, shards.outline.manifest.seed, shards.first_folder(), host)
            }
        };
        let report = publish(&tallies, &matchup, out, host)?;
        tallies.close(true).map(|()| report)
    }
}
