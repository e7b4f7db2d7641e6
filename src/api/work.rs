//! What results are of, which decides whether they may take the place of others.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::experiment::shard::Shard;
use crate::migrate;
use crate::results::{MANIFEST_FILE, Manifest, MatchupEntry};

/// The flags that say what is studied. The others say how closely, or how to show it.
const SUBJECT_FLAGS: [&str; 12] = [
    "--objective",
    "--rules",
    "--agent",
    "--start",
    "--position",
    "--against",
    "--length",
    "--log",
    "--sheet",
    "--where",
    "--column",
    "--count",
];

/// The command behind some results, and their manifest if they have one.
#[derive(Debug)]
pub struct Work {
    pub(crate) command: String,
    manifest: Option<Manifest>,
}

impl Work {
    /// `command` is quoted for a shell, and has its arguments before its flags.
    pub(crate) fn of_command(command: String) -> Self {
        Self { command, manifest: None }
    }

    pub(crate) fn of_run(manifest: &Manifest) -> Self {
        Self { command: manifest.command.clone(), manifest: Some(manifest.clone()) }
    }

    /// The command's name, and its words that say what is studied.
    fn subject(&self) -> (String, Vec<String>) {
        let mut words = shlex::split(&self.command).unwrap_or_default().into_iter().skip(1);
        let (name, words) = (words.next().unwrap_or_default(), Vec::from_iter(words));
        let arguments = words.iter().take_while(|word| !word.starts_with("--"));
        // The flags of `run` are edits to its file.
        let is_subject = |pair: &&[String]| name != "run" && SUBJECT_FLAGS.contains(&&*pair[0]);
        let subject = arguments.chain(words.windows(2).filter(is_subject).flatten());
        let subject = subject.cloned().collect();
        (name, subject)
    }

    /// Whether this is `earlier` again, perhaps edited, extended, or from a file that has moved.
    pub(crate) fn goes_on_from(&self, earlier: &Self) -> bool {
        let [(name, subject), (earlier_name, before)] = [self, earlier].map(Self::subject);
        let has_more_games = || name == "review" && before.iter().all(|one| subject.contains(one));
        let [title, earlier_title] =
            [self, earlier].map(|work| work.manifest.as_ref().map(|manifest| &manifest.title));
        name == earlier_name
            && (subject == before
                || has_more_games()
                || title == earlier_title && self.repeats(earlier))
    }

    /// Whether this run plays and gathers all that the `earlier` one did.
    fn repeats(&self, earlier: &Self) -> bool {
        fn matchup(entry: &MatchupEntry) -> impl Eq + std::hash::Hash {
            let specs = [&entry.rules, &entry.agent_a, &entry.agent_b].map(|named| &named.spec);
            (specs, &entry.start, &entry.position, entry.max_rolls, &entry.judge)
        }
        let (Some(new), Some(old)) = (&self.manifest, &earlier.manifest) else { return false };
        let is_equal = |key| new.experiment[key] == old.experiment[key];
        let has_all = |key| match (&new.experiment[key], &old.experiment[key]) {
            (Value::Array(new), Value::Array(old)) => old.iter().all(|one| new.contains(one)),
            _ => false,
        };
        let games: HashMap<_, _> =
            new.matchups.iter().map(|entry| (matchup(entry), entry.games_wanted)).collect();
        ["seed", "precision", "decide"].into_iter().all(is_equal)
            && new.experiment["moves_games"].as_u64() >= old.experiment["moves_games"].as_u64()
            && new.objective() == old.objective()
            && ["gather", "throw"].into_iter().all(has_all)
            && old.matchups.iter().all(|old| games.get(&matchup(old)) >= Some(&old.games_wanted))
    }

    /// Whether this finished run also had the same players. A file, a program or a model can change
    /// and keep its name.
    pub(crate) fn reproduces(&self, earlier: &Self) -> bool {
        let [new, mut old] =
            [self, earlier].map(|work| work.manifest.iter().flat_map(|m| &m.matchups));
        let nets: HashSet<_> = new.flat_map(|entry| entry.nets.checksums()).collect();
        let is_known = |entry: &MatchupEntry| {
            entry.has_built_in_agents() && entry.nets.checksums().all(|net| nets.contains(net))
        };
        self.repeats(earlier) && old.all(is_known)
    }

    /// Whether `file` is one that tells results of this kind from those of other commands.
    pub(crate) fn is_told_by(&self, file: &str) -> bool {
        match migrate::telltale(&self.subject().0) {
            Some(telltale) => file == telltale,
            None => file == MANIFEST_FILE || Shard::FILES.contains(&file),
        }
    }
}
