//! `run.json`: what a result folder holds, and all that is needed to replay its games.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::nets::UsedNets;
use super::{File, MANIFEST_FILE};
use crate::agent::Strategy;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::game::{Objective, Seat};
use crate::host::Store;
use crate::migrate;
use crate::sim::matchup::Start;
use crate::stats::running_confidence;

/// The version of the result folder's format.
pub const FORMAT_VERSION: u32 = 1;

/// What was run. It holds no time, path or thread count, so that equal runs write equal bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    pub program_version: String,
    pub title: String,
    pub seed: u64,
    pub confidence: f64,
    /// The command that gives these results again, quoted for a POSIX shell.
    pub command: String,
    /// Some games were not played: the run was interrupted, or is one shard of several.
    pub partial: bool,
    /// The experiment with every default filled in.
    pub experiment: serde_json::Value,
    /// What the experiment's own names stand for, as the tables of a file. It may be null.
    pub definitions: serde_json::Value,
    /// The swept keys, in the order of [`MatchupEntry::swept`].
    pub swept_keys: Vec<String>,
    pub matchups: Vec<MatchupEntry>,
    /// Under each rule set, one agent plays itself and then each opponent, for a scorecard.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scorecard: bool,
    /// Rule sets are compared by the play of nets, whose intervals allow for their own error.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub net_error: bool,
}

/// One matchup of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchupEntry {
    /// From 1.
    pub matchup: usize,
    pub rules: Named,
    pub agent_a: Named,
    pub agent_b: Named,
    /// The value of each swept key, or `None` where it does not apply to this matchup.
    pub swept: Vec<Option<String>>,
    pub start: String,
    /// The position that games start from, if it is not the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    pub max_rolls: u32,
    /// The games asked for; with `precision` or `decide`, the cap.
    pub games_wanted: u64,
    /// A precision or a verdict was asked for, and the cap came first.
    pub hit_cap: bool,
    /// The number of the matchup that this one is compared with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<usize>,
    /// The spec of the net that measured errors and luck, if the solved game did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge: Option<String>,
    #[serde(default, skip_serializing_if = "UsedNets::is_empty")]
    pub nets: UsedNets,
}

/// A rule set or an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    /// What the user calls it, with any swept values: `short:dice=d4`. Unique within a run.
    pub label: String,
    /// The label without swept values: `short`. A sweep's curve joins matchups that share these.
    pub family: String,
    /// A spec with every option filled in, which depends on no name in the experiment file.
    pub spec: String,
    /// The indices of the swept keys that vary it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Vec<usize>,
}

impl MatchupEntry {
    /// Both seats hold the same agent, under whatever names.
    pub fn is_self_play(&self) -> bool {
        self.agent_a.spec == self.agent_b.spec
    }

    /// The same seat starts every game.
    pub fn has_fixed_starter(&self) -> bool {
        matches!(self.start.parse(), Ok(Start::A | Start::B))
    }

    /// An agent plays from a `.rgu` file.
    pub fn reads_table_file(&self) -> bool {
        self.agents()
            .any(|agent| matches!(agent.strategy, Strategy::Perfect(p) if p.table.is_some()))
    }

    /// An agent is another program.
    pub fn starts_program(&self) -> bool {
        self.agents().any(|agent| agent.is_external())
    }

    /// Both agents are urlab's own, and play from no file but a net.
    pub fn has_built_in_agents(&self) -> bool {
        self.agents().count() == 2 && !self.starts_program() && !self.reads_table_file()
    }

    fn agents(&self) -> impl Iterator<Item = AgentSpec> {
        [&self.agent_a, &self.agent_b].into_iter().filter_map(|named| named.spec.parse().ok())
    }

    /// Whether `seat`, or else each seat, is `perfect` with no noise, and so gives nothing away.
    pub fn is_flawless(&self, seat: Option<Seat>, objective: Objective) -> bool {
        Seat::BOTH.into_iter().filter(|&one| seat.is_none_or(|seat| seat == one)).all(|seat| {
            let agent = self.agent(seat).spec.parse::<AgentSpec>();
            self.judge.is_none() && agent.is_ok_and(|agent| agent.is_flawless(objective))
        })
    }

    /// Whether the judge can find the errors of `seat`. A net finds none in its own moves, and
    /// false ones in those of a player that plays for the same thing, as well or better.
    pub fn is_graded(&self, seat: Seat) -> bool {
        let read = |spec: &String| spec.parse::<AgentSpec>().ok();
        let (judge, agent) = (self.judge.as_ref().and_then(read), read(&self.agent(seat).spec));
        judge.zip(agent).is_none_or(|(judge, it)| it.valued_objective() != judge.valued_objective())
    }

    /// Whether either seat [is graded](Self::is_graded).
    pub fn has_errors(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_graded(seat))
    }

    pub fn agent(&self, seat: Seat) -> &Named {
        [&self.agent_a, &self.agent_b][seat as usize]
    }
}

/// The target and the key of a swept column, which is called `key` or `target.key`.
pub fn split_swept_key(column: &str) -> (Option<&str>, &str) {
    column.rsplit_once('.').map_or((None, column), |(target, key)| (Some(target), key))
}

impl Manifest {
    /// What verdicts, errors and luck are about.
    pub fn objective(&self) -> Objective {
        Objective::deserialize(&self.experiment["objective"]).unwrap_or_default()
    }

    /// The margin of the sequential test, if the run had one.
    pub fn decide(&self) -> Option<f64> {
        self.experiment["decide"].as_f64()
    }

    /// The confidence to ask of a method that takes `games` as fixed in advance. After `decide`
    /// they were not, and the interval must hold wherever the run might have stopped.
    pub fn confidence_after(&self, games: u64) -> f64 {
        self.decide().map_or(self.confidence, |_| running_confidence(games, self.confidence))
    }

    pub fn gathers(&self, name: &str) -> bool {
        self.experiment["gather"].as_array().is_some_and(|all| all.contains(&name.into()))
    }

    /// The rule set or agent that the others are compared with. A scorecard's is by default the first.
    pub fn baseline_name(&self) -> &str {
        let first = self.matchups.first().map(|entry| entry.rules.label.as_str());
        self.experiment["baseline"].as_str().or(first).unwrap_or("")
    }

    pub fn file(&self) -> File {
        let text = serde_json::to_string_pretty(self).expect("a manifest is JSON");
        File::new(MANIFEST_FILE, text + "\n")
    }

    /// Reads the manifest of a result folder, and refuses a newer format.
    pub fn read(folder: &Path, store: &dyn Store) -> Result<Self> {
        Self::refuse_newer(folder, store)?;
        let refuse = |cause: String| {
            Error::input(format!("{} is not a result folder: {cause}", folder.display()))
                .with_fix("name a folder that `urlab run` wrote")
        };
        let text = store
            .read(&folder.join(MANIFEST_FILE), u64::MAX)
            .map_err(|error| refuse(format!("{MANIFEST_FILE}: {error}")))?;
        let manifest = serde_json::from_slice(&text).and_then(|mut stored| {
            migrate::manifest(&mut stored);
            serde_json::from_value(stored)
        });
        manifest.map_err(|error| refuse(format!("its {MANIFEST_FILE} is damaged: {error}")))
    }

    /// Fails if `folder` holds results in a format that is newer than this program.
    pub fn refuse_newer(folder: &Path, store: &dyn Store) -> Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let text = store.read(&folder.join(MANIFEST_FILE), u64::MAX).unwrap_or_default();
        match serde_json::from_slice(&text) {
            Ok(Versioned { format_version }) if format_version > FORMAT_VERSION.into() => {
                Err(Error::input(format!(
                    "{} has format version {format_version}, and this urlab reads up to {FORMAT_VERSION}",
                    folder.display()
                ))
                .with_fix("install a newer urlab"))
            }
            _ => Ok(()),
        }
    }
}
