//! Splitting a run among machines, and joining its parts.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::checkpoint::Checkpoint;
use super::nets::Nets;
use super::programs::Programs;
use super::progress::Progress;
use super::share::Share;
use super::spool::Spool;
use crate::error::{Error, Result};
use crate::experiment::goal::Goal;
use crate::experiment::plan::Outline;
use crate::experiment::sealed;
use crate::experiment::shard::{FILE, Shard, UNFINISHED};
use crate::host::{Host, Store};
use crate::results::{File, HIDDEN, MatchupEntry};

const UNFINISHED_NOTICE: &str = "This shard has begun a run and not finished it, so `urlab merge` \
refuses it.\nTo go on, run its command again, without --fresh.\n";

impl Shard {
    /// This shard's share of the matchup with this key, and how many of the goal's games are in it.
    /// Stopping early needs all of a matchup's games in one place, so then whole matchups are dealt out.
    pub(crate) fn share(self, key: &str, goal: &Goal) -> (Share, u64) {
        let turns = u64::from(self.count);
        // The key picks the shard that is dealt first, so that no shard always gets the most games.
        let turn = (xxh3_64(key.as_bytes()) % turns + u64::from(self.number)) % turns;
        let share = Share { turn, turns };
        match goal.stops_early() {
            true => (Share::ALL, if turn == 0 { goal.games } else { 0 }),
            false => (share, share.size(goal.games)),
        }
    }

    /// The file that makes a shard count as unfinished.
    pub(crate) fn unfinished_mark() -> File {
        File::new(UNFINISHED, UNFINISHED_NOTICE)
    }
}

impl Shard {
    /// The folders of shards that are among `given`, or inside them.
    pub(crate) fn folders(given: &[PathBuf], store: &dyn Store) -> Result<Vec<PathBuf>> {
        let folders = given.iter().map(|given| folders_in(given, store));
        let folders = folders.collect::<Result<Vec<_>>>()?.concat();
        if folders.is_empty() { Err(Error::input("no shard was named")) } else { Ok(folders) }
    }

    /// What a finished shard wrote.
    pub(crate) fn read<T: DeserializeOwned>(folder: &Path, store: &dyn Store) -> Result<T> {
        let fix = "run that shard again, with the same urlab as the others";
        if store.has(&folder.join(UNFINISHED)) || !store.has(&folder.join(FILE)) {
            let cause = format!("the shard in {} has not finished", folder.display());
            return Err(Error::input(cause)
                .with_fix("run its command again, without --fresh; it goes on where it was"));
        }
        sealed::read(&folder.join(FILE), store).map_err(|error| error.with_fix(fix))
    }

    /// The error for two shards that differ in `what`.
    pub(crate) fn foreign([one, other]: [&Path; 2], what: &str) -> Error {
        let (one, other) = (one.display(), other.display());
        Error::input(format!("{other} is from another run than {one}: they differ in {what}"))
            .with_fix("run every shard from one file with the same flags; remove old ones")
    }

    /// The folders in the order of their shards. Refuses missing and repeated ones.
    pub(crate) fn each_once(shards: &[(Self, &PathBuf)]) -> Result<Vec<PathBuf>> {
        let (Self { count, .. }, leader) = shards[0];
        let mut found: Vec<Option<&PathBuf>> = vec![None; count as usize];
        for &(shard, folder) in shards {
            if shard.count != count {
                return Err(Self::foreign([leader, folder], "the number of shards"));
            }
            if let Some(earlier) = found[shard.number as usize - 1].replace(folder) {
                let (one, other) = (earlier.display(), folder.display());
                return Err(Error::input(format!(
                    "shard {shard} is repeated: in {one} and {other}"
                ))
                .with_fix("name each shard once"));
            }
        }
        let missing: Vec<u32> = (1..=count).filter(|&n| found[n as usize - 1].is_none()).collect();
        if let Some(first) = missing.first() {
            let shown: Vec<_> = missing.iter().take(20).map(|n| format!("{n}/{count}")).collect();
            let more = if missing.len() > shown.len() { " and more" } else { "" };
            return Err(Error::input(format!("missing shards: {}{more}", shown.join(", ")))
                .with_fix(format!(
                    "play each, as with --shard {first}/{count}, and name its folder"
                )));
        }
        Ok(found.into_iter().flatten().cloned().collect())
    }
}

/// The finished shards of one run, each of them once.
pub struct Shards {
    pub outline: Outline,
    /// In the order of their numbers.
    folders: Vec<PathBuf>,
}

fn read(folder: &Path, store: &dyn Store) -> Result<(Shard, Outline, Programs, Vec<Progress>)> {
    Shard::read(folder, store)
}

/// `given` if it is a shard's folder, or else the shards' folders inside it.
fn folders_in(given: &Path, store: &dyn Store) -> Result<Vec<PathBuf>> {
    if store.has(&given.join(FILE)) || Shard::is_folder(given, store) {
        return Ok(vec![given.to_owned()]);
    }
    let refuse = |cause: String| {
        Error::input(format!("no shard in {}{cause}", given.display()))
            .with_fix("name folders that `urlab run FILE --shard I/N` wrote")
    };
    let mut folders = store.list(given).map_err(|error| refuse(format!(": {error}")))?;
    folders.retain(|folder| Shard::is_folder(folder, store));
    folders.sort();
    if folders.is_empty() { Err(refuse(String::new())) } else { Ok(folders) }
}

/// Whether two shards played a matchup of the same name by different nets.
fn differ_in_nets(one: &MatchupEntry, other: &MatchupEntry) -> bool {
    let [names, other_names] =
        [one, other].map(|m| (&m.rules, &m.agent_a.label, &m.agent_b.label, &m.judge));
    names == other_names && one.nets != other.nets
}

/// The first way in which two runs differ. Paths may differ from machine to machine.
fn difference(one: &Outline, other: &Outline) -> Option<String> {
    let [ours, theirs] = [one, other].map(|outline| &outline.manifest.experiment);
    let settings = [ours, theirs].into_iter().filter_map(|all| all.as_object()).flatten();
    let mut changed = settings.filter(|(key, _)| ours[key] != theirs[key]);
    match changed.next() {
        Some((key, _)) => Some(format!("`{key}`")),
        None => (one.keys != other.keys).then(|| "the definition of a rule set or agent".into()),
    }
}

impl Shards {
    /// Finds the shards in `given`, and refuses missing, repeated and foreign ones.
    pub fn find(given: &[PathBuf], allow_mixed_programs: bool, store: &dyn Store) -> Result<Self> {
        let (folders, mut found) = (Shard::folders(given, store)?, Vec::new());
        let leader = &folders[0];
        let (_, mut outline, programs, _) = read(leader, store)?;
        for folder in &folders {
            let (shard, theirs, their_programs, _) = read(folder, store)?;
            let mut pairs = outline.manifest.matchups.iter().zip(&theirs.manifest.matchups);
            if let Some((entry, _)) = pairs.find(|(one, other)| differ_in_nets(one, other)) {
                let (one, other, number) = (leader.display(), folder.display(), entry.matchup);
                return Err(Error::input(format!(
                    "{one} and {other} used different nets in matchup {number}"
                ))
                .with_fix(
                    "run the outdated shards again, with the same urlab and the same net files",
                ));
            }
            if let Some(what) = difference(&outline, &theirs) {
                return Err(Shard::foreign([leader, folder], &what));
            }
            let mixed = programs.difference(&their_programs).filter(|_| !allow_mixed_programs);
            if let Some((agent, file)) = mixed {
                let (one, other) = (leader.display(), folder.display());
                return Err(Error::input(format!(
                    "{one} and {other} were played by different versions of the agent `{agent}`: \
                     its file `{file}` differs"
                ))
                .with_fix(
                    "run the outdated shards again; if that file cannot change how the agent \
                     plays, add --allow-mixed-programs",
                ));
            }
            found.push((shard, folder));
            if shard.number == 1 {
                outline = theirs;
            }
        }
        Ok(Self { outline, folders: Shard::each_once(&found)? })
    }

    /// A folder that has the nets of the run.
    pub fn first_folder(&self) -> &Path {
        &self.folders[0]
    }

    /// The nets that all the shards used.
    pub(super) fn nets(&self, host: &Host) -> Result<Nets> {
        Nets::read(&self.folders[0], &self.outline.manifest, host)
    }

    /// Results written to a shard's own folder would take its place.
    pub fn refuse_as_output(out: &Path, store: &dyn Store) -> Result<()> {
        if store.has(&out.join(FILE)) {
            return Err(Error::input(format!("{} is a shard's own folder", out.display()))
                .with_fix("name another folder with --out"));
        }
        Ok(())
    }

    /// Adds the shards up, one at a time, and copies their rows into `checkpoint`.
    pub(super) fn join(&self, checkpoint: &Checkpoint, host: &Host) -> Result<Vec<Progress>> {
        let Host { store, monitor, .. } = host;
        let (rows, mut whole) = (self.outline.rows, Progress::of_whole(&self.outline));
        for folder in &self.folders {
            monitor.check()?;
            let (_, outline, _, parts) = read(folder, &**store)?;
            if difference(&self.outline, &outline).is_some() {
                return Err(Error::Failed(format!(
                    "{} changed during the merge",
                    folder.display()
                )));
            }
            for (whole, part) in whole.iter_mut().zip(&parts) {
                let source = Spool::new(store, &folder.join(HIDDEN), part);
                let checksum =
                    rows.then(|| checkpoint.spool(whole).copy_from(&source, part, monitor));
                let checksum = checksum.transpose().map_err(|error| {
                    error.with_fix("copy the shard's whole folder, or run it again")
                })?;
                whole.join(part, checksum.unwrap_or(0));
            }
        }
        Ok(whole)
    }
}
