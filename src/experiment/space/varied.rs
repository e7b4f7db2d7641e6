//! Which swept keys vary which rule sets and agents.

use std::collections::{BTreeSet, HashSet};

use crate::agent::BuiltIn;
use crate::error::{Error, Result};
use crate::experiment::design::{Axis, Design, Entry};
use crate::experiment::settings::{Pairing, Settings};
use crate::options::{Key, fold_name, unknown};
use crate::rules::Rules;
use crate::rules::lengths::SHAPE_KEYS;

/// The one setting that can be swept. It counts as a key of the rules, so their label shows it.
pub const POSITION: &str = "position";

/// An entry, and which of the sweep's axes vary it.
pub struct Varied<'a> {
    pub entry: &'a Entry,
    pub by_axis: Vec<bool>,
}

/// The rule sets and the agents. Refuses an axis that varies none of them, or some of both.
pub fn all(design: &Design) -> Result<[Vec<Varied<'_>>; 2]> {
    let Design { settings, sweep, .. } = design;
    let rules = varied(&design.rules, sweep, |entry, axis| varies_rules(entry, axis, design))?;
    let agents = varied(&design.agents, sweep, varies_agent)?;
    for (index, axis) in sweep.iter().enumerate() {
        let varies = |all: &[Varied]| all.iter().any(|one| one.by_axis[index]);
        let (cause, fix) = match (varies(&rules), varies(&agents)) {
            (false, false) => return Err(applies_nowhere(axis, design)),
            (true, true) => (
                format!("`{}` is both a rule key and an agent's option", axis.key),
                format!("aim it: NAME.{} = ...", axis.key),
            ),
            _ if axis.key == POSITION && settings.position.is_some() => {
                ("`position` is both set and swept".into(), "keep one of them".into())
            }
            (_, true) if settings.pairing == Pairing::Scorecard && agents[0].by_axis[index] => (
                "a scorecard is played by one agent, so that agent cannot be swept".into(),
                "sweep only rule keys, or choose another `pairing`".into(),
            ),
            _ => continue,
        };
        return Err(axis.place.refuse(cause, fix));
    }
    Ok([rules, agents])
}

fn rule_keys(entry: &Entry) -> Vec<Key> {
    Rules::keys_of(&entry.spec.name)
}

fn is_aimed_at(entry: &Entry, axis: &Axis) -> bool {
    axis.target.as_ref().is_none_or(|target| *target == fold_name(&entry.written.name))
}

fn varies_rules(entry: &Entry, axis: &Axis, design: &Design) -> bool {
    let board = entry.spec.text("route").map(fold_name);
    let is_of_board = board.as_ref().is_some_and(|name| design.context.boards.contains_key(name))
        && board == axis.target
        && (SHAPE_KEYS.contains(&&*axis.key) || axis.key == "rosettes")
        && design.sweep.iter().all(|other| other.key != "route" || !is_aimed_at(entry, other));
    let has_key =
        || axis.key == POSITION || rule_keys(entry).iter().any(|key| key.name == axis.key);
    (is_aimed_at(entry, axis) || is_of_board) && has_key()
}

/// An agent that does not exist has no keys, and is refused when its matchup is built.
fn varies_agent(entry: &Entry, axis: &Axis) -> bool {
    let keys = BuiltIn::find(&entry.spec.name).map_or_else(|_| Vec::new(), BuiltIn::keys);
    let is_pointless = axis.key == "noise" && entry.spec.name == "random";
    is_aimed_at(entry, axis) && !is_pointless && keys.iter().any(|key| key.name == axis.key)
}

/// An axis varies an entry that has its key, unless the list itself fixes the value.
fn varied<'a>(
    entries: &'a [Entry],
    sweep: &[Axis],
    has_key: impl Fn(&Entry, &Axis) -> bool,
) -> Result<Vec<Varied<'a>>> {
    let one = |entry: &'a Entry| {
        let varies = |axis: &Axis| entry.written.text(&axis.key).is_none() && has_key(entry, axis);
        let by_axis: Vec<bool> = sweep.iter().map(varies).collect();
        let mut keys = HashSet::new();
        let mut axes = sweep.iter().zip(&by_axis).filter(|(_, varies)| **varies);
        match axes.find(|(axis, _)| !keys.insert(&axis.key)) {
            Some((axis, _)) => Err(axis.place.refuse(
                format!("`{}` is swept twice for `{}`", axis.key, entry.label()),
                "aim each at one name, as in NAME.key = ...",
            )),
            None => Ok(Varied { entry, by_axis }),
        }
    };
    entries.iter().map(one).collect()
}

fn applies_nowhere(axis: &Axis, design: &Design) -> Error {
    let Design { rules, agents, context, .. } = design;
    let name = |entry: &Entry| fold_name(&entry.written.name);
    let names: BTreeSet<String> = rules.iter().chain(agents).map(name).collect();
    if let Some(target) = axis.target.as_ref().filter(|target| !names.contains(*target)) {
        if context.boards.contains_key(target) {
            let cause = format!("`{}` applies to no rule set here", axis.column());
            let fix = format!(
                "set board = \"{target}\" in a listed rule set, and sweep its lengths or rosettes but not `route`"
            );
            return axis.place.refuse(cause, fix);
        }
        return axis.place.blame(unknown("rule set or agent to sweep", target, names));
    }
    let aimed = |entry: &&Entry| axis.target.as_ref().is_none_or(|target| *target == name(entry));
    let key = axis.key.as_str();
    let cause = format!("the swept key `{}` applies to no rule set or agent here", axis.column());
    if let Some(fixed) =
        rules.iter().chain(agents).filter(aimed).find(|e| e.written.text(key).is_some())
    {
        return axis
            .place
            .refuse(cause, format!("`{}` fixes it; take it out there", fixed.label()));
    }
    if Settings::names().any(|name| name == key) || ["rules", "agents"].contains(&key) {
        let fix = format!("`{key}` cannot be swept; set it at the top, above every [heading]");
        return axis.place.refuse(cause, fix);
    }
    let has_counters =
        |entry| context.rules(entry).is_ok_and(|rules| rules.counters_each().is_some());
    let have_counters = rules.iter().all(has_counters);
    let of_rules = rules.iter().map(|entry| (entry, rule_keys(entry)));
    let of_agents = agents.iter().filter_map(|entry| {
        Some((entry, BuiltIn::find(&entry.spec.name).ok()?.useful_keys(have_counters)))
    });
    let keys =
        of_rules.chain(of_agents).filter(|(entry, _)| aimed(entry)).flat_map(|(entry, keys)| {
            keys.into_iter().map(|key| key.name).filter(|name| entry.written.text(name).is_none())
        });
    let keys: BTreeSet<&str> = keys.collect();
    axis.place.blame(unknown("key", key, keys).edit(|error| error.cause = cause))
}
