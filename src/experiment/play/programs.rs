//! The contents of external agents' programs, to tell one version from another.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::experiment::plan::Plan;
use crate::host::{Found, Host};
use crate::results::MatchupEntry;

const BYTES_PER_READ: usize = 1 << 16;

/// For each external agent's label, the hash of each file that its command names.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Programs(BTreeMap<String, BTreeMap<String, String>>);

/// `None` for what is not a readable file.
fn hash(path: &Path, host: &Host) -> Result<Option<String>> {
    let is_file = matches!(host.store.find(path), Some(Found::File(_)));
    let Some(Ok(mut file)) = is_file.then(|| host.store.open(path)) else { return Ok(None) };
    let (mut hasher, mut buffer) = (Xxh3::new(), vec![0; BYTES_PER_READ]);
    loop {
        host.monitor.check()?;
        match file.read(&mut buffer) {
            Ok(0) => return Ok(Some(format!("{:032x}", hasher.digest128()))),
            Ok(count) => hasher.update(&buffer[..count]),
            Err(_) => return Ok(None),
        }
    }
}

/// The words of an agent's command, and the values in those like `--model=FILE`, with their paths.
fn possible_files(agent: &AgentSpec) -> Vec<(String, PathBuf)> {
    let spec = agent.resolved();
    let words = spec.text("command").and_then(shlex::split).unwrap_or_default();
    let values = words.iter().filter_map(|word| Some(word.split_once('=')?.1));
    let folder = Path::new(spec.text("folder").unwrap_or(""));
    let names = words.iter().map(String::as_str).chain(values);
    names.map(|name| (name.to_owned(), folder.join(name))).collect()
}

impl Programs {
    pub fn read(plan: &Plan, host: &Host) -> Result<Self> {
        let (mut programs, mut hashes) = (Self::default(), HashMap::new());
        let pairs = plan.outline.manifest.matchups.iter().zip(&plan.matchups);
        let agents = pairs.flat_map(|(entry, matchup)| labels(entry).zip(&matchup.agents));
        for (label, agent) in agents.filter(|(_, agent)| agent.is_external()) {
            let files = programs.0.entry(label.clone()).or_default();
            for (name, path) in possible_files(agent) {
                if !hashes.contains_key(&path) {
                    hashes.insert(path.clone(), hash(&path, host)?);
                }
                files.extend(hashes[&path].clone().map(|hash| (name, hash)));
            }
        }
        Ok(programs)
    }

    /// Changes with any file that the matchup's agents name.
    pub fn stamp(&self, entry: &MatchupEntry) -> String {
        let files = labels(entry).filter_map(|label| self.0.get(label));
        files.flat_map(BTreeMap::values).map(String::as_str).collect()
    }

    /// The first agent and file that are not the same in two runs of one plan.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Option<(&'a String, &'a String)> {
        self.0.iter().zip(other.0.values()).find_map(|((label, ours), theirs)| {
            let mut names = ours.keys().chain(theirs.keys());
            Some((label, names.find(|name| ours.get(*name) != theirs.get(*name))?))
        })
    }
}

fn labels(entry: &MatchupEntry) -> impl Iterator<Item = &String> {
    [&entry.agent_a.label, &entry.agent_b.label].into_iter()
}
