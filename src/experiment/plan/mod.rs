//! A checked experiment: every matchup spelled out, and nothing left that could be refused.

mod baseline;
mod expand;

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::design::{Axis, Context, Design, Entry, Form, tidy};
use super::file::FILE_FORMAT;
use super::goal::Goal;
use super::settings::{MAX_MOVES_GAMES, Pairing, Settings};
use crate::analysis::Gauge;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::options::{Options, Spec, fold_key, unknown};
use crate::results::{FORMAT_VERSION, Manifest, MatchupEntry};
use crate::sim::matchup::Matchup;
use crate::sim::returns::Stakes;

/// The most games in a matchup that keeps a row for each.
const MAX_ROWS: u64 = 1_000_000_000;

#[derive(Debug)]
pub struct Plan {
    pub outline: Outline,
    /// In the order of the manifest's.
    pub matchups: Vec<Matchup>,
}

/// All that is needed to turn played games into results. Shards carry it to `merge`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub manifest: Manifest,
    /// What each matchup's progress is filed under.
    pub keys: Vec<String>,
    /// For each matchup. They differ only in their stakes.
    pub goals: Vec<Goal>,
    /// Whether a row is kept for each game.
    pub rows: bool,
    pub throws: Vec<Throw>,
}

impl Outline {
    /// The games that each matchup is likely to take.
    pub fn likely_games(&self) -> impl Iterator<Item = u64> {
        let alike = self.goals.chunk_by(|one, other| one == other);
        alike.flat_map(|goals| std::iter::repeat_n(goals[0].likely_games(), goals.len()))
    }
}

/// Dice to be thrown outside games, and the table to test them against, as specs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub source: String,
    pub dice: String,
    pub against: String,
    pub rolls: u64,
}

impl Plan {
    /// `command` is the command line that gives these results again.
    pub fn new(design: &Design, command: String, host: &Host) -> Result<Self> {
        let mut settings = design.filled_in();
        if settings.gather.rows && settings.games() > MAX_ROWS {
            return Err(Error::input(format!("{} games are too many to list", settings.games()))
                .with_fix(format!("take `games` out of `gather`, or play at most {MAX_ROWS}")));
        }
        let (mut entries, matchups): (Vec<_>, Vec<_>) =
            expand::matchups(design, host)?.into_iter().unzip();
        let objective = matchups.first().map(|matchup| matchup.objective).unwrap_or_default();
        settings.objective = Some(objective);
        if let Some((key, error)) = settings.unfit_margin(objective) {
            let subject = if design.places.contains_key(key) {
                format!("`{key}`")
            } else {
                format!("--{key}")
            };
            return Err(design.blame(key, error.about(subject)));
        }
        let scorecard = settings.pairing == Pairing::Scorecard && !entries.is_empty();
        baseline::assign(settings.baseline.as_deref(), scorecard, &mut entries)
            .map_err(|error| design.blame("baseline", error.about("`baseline`")))?;
        if settings.gather.statistics.errors {
            refuse_ungraded(&entries).map_err(|error| design.blame("gather", error))?;
        }
        if let Some(focus) = settings.focus() {
            refuse_absent(&focus, &entries, &matchups)
                .map_err(|error| design.blame("focus", error))?;
        }
        let listed = settings.moves_games.min(settings.games()) * entries.len() as u64;
        if settings.gather.moves && listed > MAX_MOVES_GAMES {
            let error = Error::input(format!("the moves of {listed} games are too many to list"))
                .with_fix(format!("lower `moves_games`, so that all matchups together have at most {MAX_MOVES_GAMES}"));
            return Err(design.blame("moves_games", error));
        }
        let compares_rules = |entry: &MatchupEntry| {
            entry
                .baseline
                .is_some_and(|number| entries[number - 1].rules.label != entry.rules.label)
        };
        let net_error = (scorecard || entries.iter().any(compares_rules))
            && matchups
                .iter()
                .flat_map(|one| &one.agents)
                .any(|agent| agent.net_source().is_some());
        let throws = throws(design)?;
        let manifest = Manifest {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            title: settings.title.clone(),
            seed: settings.seed,
            confidence: settings.confidence,
            command,
            partial: false,
            experiment: filled_in(design, &settings, &throws),
            definitions: design.definitions.clone(),
            swept_keys: design.sweep.iter().map(Axis::column).collect(),
            matchups: entries,
            scorecard,
            net_error,
        };
        let goal = |matchup: &Matchup| Goal {
            games: settings.games(),
            stakes: Stakes::new(&matchup.rules, objective),
            precision: settings.precision.map(|margin| margin.amount),
            decide: settings.decide.map(|margin| margin.amount),
            confidence: settings.confidence,
            adjusted: settings.gather.statistics.luck,
        };
        let (keys, goals) = matchups.par_iter().map(|one| (key(one), goal(one))).unzip();
        Ok(Self {
            outline: Outline { manifest, keys, goals, rows: settings.gather.rows, throws },
            matchups,
        })
    }
}

/// Refuses a `focus` that no matchup would have.
fn refuse_absent(focus: &Gauge, entries: &[MatchupEntry], matchups: &[Matchup]) -> Result<()> {
    if focus.needs_counters() && matchups.iter().all(|one| one.rules.counters_each().is_none()) {
        return Err(Error::input("`focus`: only the tablet game has this measure")
            .with_fix("choose another"));
    }
    let opponents = BTreeSet::from_iter(
        entries.iter().filter(|it| !it.is_self_play()).map(|it| fold_key(&it.agent_b.family)),
    );
    match focus {
        Gauge::Against(_, name) if !opponents.contains(name) => {
            Err(unknown("opponent", name, opponents))
        }
        _ => Ok(()),
    }
}

/// Refuses to gather errors if no matchup would have any.
fn refuse_ungraded(entries: &[MatchupEntry]) -> Result<()> {
    let Some(first) = entries.first().filter(|_| !entries.iter().any(MatchupEntry::has_errors))
    else {
        return Ok(());
    };
    Err(Error::input(format!(
        "a net would judge `{}`, and it cannot find the errors of `learned` or `perfect`",
        first.rules.label
    ))
    .with_fix("add --judge perfect, which solves the game, or take `errors` out of `gather`"))
}

/// Equal for matchups that give the same tally. Seeds leave an agent's paths out, but two programs
/// of one name in different folders are not the same agent.
pub fn key(matchup: &Matchup) -> String {
    let given = matchup.agents.iter().filter_map(|agent| Spec::parse(&agent.to_string()).ok());
    let path =
        |spec: Spec| format!("\n{}", spec.text("folder").or(spec.text("table")).unwrap_or(""));
    let whole = matchup.fingerprint() + &given.map(path).collect::<String>();
    format!("{:032x}", xxh3_128(whole.as_bytes()))
}

fn throws(design: &Design) -> Result<Vec<Throw>> {
    let against = design.against.as_ref().map(Context::dice).transpose()?;
    let mut sources = HashSet::new();
    let throw = |entry: &Entry| {
        let dice = Context::dice(entry)?;
        if !sources.insert(entry.label()) {
            let cause = format!("`{}` is thrown twice", entry.label());
            return Err(entry.place.refuse(cause, "keep one"));
        }
        Ok(Throw {
            source: entry.label(),
            dice: dice.to_string(),
            against: against.as_ref().unwrap_or(&dice).to_string(),
            rolls: design.settings.rolls,
        })
    };
    design.throw.iter().map(throw).collect()
}

/// The experiment with every default filled in. What its names stand for is in the matchups.
fn filled_in(design: &Design, settings: &Settings, throws: &[Throw]) -> serde_json::Value {
    let labels = |entries: &[Entry]| entries.iter().map(Entry::label).collect::<Vec<_>>();
    let swept = |axis: &Axis| {
        let values = match axis.form {
            Form::Choose(count) => json!({ "choose": count }),
            _ => axis.values.iter().map(|(text, _)| tidy(&axis.key, text)).collect(),
        };
        (axis.column(), values)
    };
    let mut experiment = json!({ "format": FILE_FORMAT });
    for key in settings.keys() {
        // Each throw has its own number of rolls.
        let is_idle = key.name == "moves_games" && !settings.gather.moves
            || key.name == "focus" && settings.focus.is_none();
        if key.name != "rolls" && !is_idle {
            experiment[key.name] = key.json;
        }
        if key.name == "seed" {
            experiment["rules"] = labels(&design.rules).into();
            experiment["agents"] = labels(&design.agents).into();
        }
    }
    experiment["sweep"] = design.sweep.iter().map(swept).collect::<serde_json::Map<_, _>>().into();
    experiment["throw"] = json!(throws);
    experiment
}
