//! From lists, a pairing and a sweep to matchups.

use std::collections::{BTreeSet, HashSet};

use crate::agent::BuiltIn;
use crate::agent::spec::AgentSpec;
use crate::agent::weighted::Weighted;
use crate::error::{Error, Result};
use crate::experiment::design::{Axis, Design, Entry, MAX_MATCHUPS, tidy};
use crate::experiment::settings::{Pairing, Settings};
use crate::game::Objective;
use crate::host::Host;
use crate::learn::Recipe;
use crate::options::{Key, Spec, fold_name, unknown};
use crate::results::{MatchupEntry, Named, UsedNets};
use crate::rules::Rules;
use crate::sim::matchup::Matchup;

/// An entry, and which of the sweep's axes vary it.
struct Varied<'a> {
    entry: &'a Entry,
    by_axis: Vec<bool>,
}

/// The index of a value for each axis that bears on a matchup.
type Point = Vec<Option<usize>>;

/// Every matchup: by rule set, then by pair of agents, then by swept values, the last key fastest.
pub fn matchups(design: &Design, host: &Host) -> Result<Vec<(MatchupEntry, Matchup)>> {
    let Design { settings, sweep, .. } = design;
    let pairs: Vec<_> =
        settings.pairing.pairs(design.agents.len()).take(MAX_MATCHUPS + 1).collect();
    refuse_too_many((pairs.len() * design.rules.len()) as u64, design)?;
    let rules = varied(&design.rules, sweep, rule_keys)?;
    let agents = varied(&design.agents, sweep, agent_keys)?;
    for (index, axis) in sweep.iter().enumerate() {
        let varies = |all: &[Varied]| all.iter().any(|one| one.by_axis[index]);
        match (varies(&rules), varies(&agents)) {
            (false, false) => return Err(applies_nowhere(axis, design)),
            (true, true) => {
                let cause = format!("`{}` is both a rule key and an agent's option", axis.key);
                return Err(axis.place.refuse(cause, format!("aim it: NAME.{} = ...", axis.key)));
            }
            _ => {}
        }
    }

    let player = agents.first().filter(|_| settings.pairing == Pairing::Scorecard);
    if let Some((axis, _)) =
        sweep.iter().zip(player.map_or(&[][..], |p| &p.by_axis)).find(|one| *one.1)
    {
        let cause = "a scorecard is played by one agent, so that agent cannot be swept";
        return Err(axis.place.refuse(cause, "sweep only rule keys, or choose another `pairing`"));
    }

    let mut seen = HashSet::new();
    let trios = rules.iter().flat_map(|r| pairs.iter().map(move |&pair| (r, pair)));
    let trios: Vec<_> = trios
        .map(|(rules, [a, b])| [rules, &agents[a], &agents[b]])
        .filter(|trio| seen.insert(trio.map(|one| one.entry.label())))
        .collect();
    let sizes = |trio: &[&Varied; 3]| -> Vec<Option<usize>> {
        let bears = |index: usize| trio.iter().any(|one| one.by_axis[index]);
        sweep.iter().enumerate().map(|(i, axis)| bears(i).then_some(axis.values.len())).collect()
    };
    let count = |trio| sizes(trio).iter().flatten().fold(1_u64, |n, &k| n.saturating_mul(k as u64));
    refuse_too_many(trios.iter().map(count).fold(0, u64::saturating_add), design)?;

    let mut casts = Vec::new();
    for trio in &trios {
        for point in points(&sizes(trio)) {
            casts.push(Cast::new(design, trio, point, host)?);
        }
    }
    let mut agents = casts.iter().flat_map(|cast| &cast.agents);
    let of_agents = agents.find_map(|agent| agent.valued_objective().filter(|it| !it.is_race()));
    let objective = settings.objective.or(of_agents).unwrap_or_default();
    (1..).zip(casts).map(|(number, cast)| cast.matchup(number, objective, design, host)).collect()
}

fn refuse_too_many(count: u64, design: &Design) -> Result<()> {
    if count <= MAX_MATCHUPS as u64 {
        return Ok(());
    }
    let place = design.sweep.last().map_or(&design.agents[0].place, |axis| &axis.place);
    Err(place.refuse(
        format!("too many matchups: at least {count}, and the limit is {MAX_MATCHUPS}"),
        "list fewer agents, rule sets or swept values, or split the experiment in two",
    ))
}

fn rule_keys(entry: &Entry) -> Vec<Key> {
    Rules::keys_of(&entry.spec.name)
}

/// An agent that does not exist has no keys, and is refused when its matchup is built.
fn agent_keys(entry: &Entry) -> Vec<Key> {
    BuiltIn::find(&entry.spec.name).map_or_else(|_| Vec::new(), BuiltIn::keys)
}

/// An axis varies an entry that has its key, unless the list itself fixes the value.
fn varied<'a>(
    entries: &'a [Entry],
    sweep: &[Axis],
    keys_of: fn(&Entry) -> Vec<Key>,
) -> Result<Vec<Varied<'a>>> {
    let varies = |entry: &Entry, axis: &Axis| {
        let aimed = axis.target.as_ref().is_none_or(|t| *t == fold_name(&entry.written.name));
        let pointless = axis.key == "noise" && entry.spec.name == "random";
        let has_key = || keys_of(entry).iter().any(|key| key.name == axis.key);
        aimed && !pointless && entry.written.text(&axis.key).is_none() && has_key()
    };
    let one = |entry: &'a Entry| {
        let by_axis: Vec<bool> = sweep.iter().map(|axis| varies(entry, axis)).collect();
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

fn points(sizes: &[Option<usize>]) -> Vec<Point> {
    sizes.iter().fold(vec![Vec::new()], |points, size| {
        let values: Vec<_> = size.map_or_else(|| vec![None], |size| (0..size).map(Some).collect());
        let longer = |point: &Point, value| [point.as_slice(), &[value]].concat();
        points.iter().flat_map(|point| values.iter().map(|&value| longer(point, value))).collect()
    })
}

impl Varied<'_> {
    /// The entry with its swept values set.
    fn at(&self, sweep: &[Axis], point: &Point) -> Entry {
        let mut entry = self.entry.clone();
        let axes = sweep.iter().zip(&self.by_axis).filter(|(_, varies)| **varies);
        if Weighted::would_lose_defaults(&entry.spec, axes.map(|(axis, _)| axis.key.as_str())) {
            // The label says so too, so that it names the same agent wherever it is pasted.
            entry.spec.set("defaults", true);
            entry.written.set("defaults", true);
        }
        for ((axis, value), &varies) in sweep.iter().zip(point).zip(&self.by_axis) {
            if let Some((text, place)) = value.filter(|_| varies).map(|value| &axis.values[value]) {
                entry.set(&axis.key, text, [&axis.place, place]);
                entry.written.set(&axis.key, tidy(&axis.key, text));
            }
        }
        entry
    }
}

/// The rules and the agents of one matchup.
struct Cast<'a> {
    trio: &'a [&'a Varied<'a>; 3],
    point: Point,
    entries: [Entry; 3],
    rules: Rules,
    agents: [AgentSpec; 2],
}

impl<'a> Cast<'a> {
    fn new(design: &Design, trio: &'a [&Varied; 3], point: Point, host: &Host) -> Result<Self> {
        let Design { sweep, context, .. } = design;
        let entries = trio.map(|one| one.at(sweep, &point));
        let rules = context.rules(&entries[0])?;
        let agent = |entry: &Entry| -> Result<AgentSpec> {
            if let Ok(built_in) = BuiltIn::find(&entry.spec.name) {
                let known = built_in.refuse_unknown(&entry.spec, rules.counters_each().is_some());
                known.map_err(|error| entry.blame(error))?;
            }
            let agent = context.agent(entry)?;
            agent.check(&rules, host).map_err(|error| entry.blame(error))?;
            Ok(agent)
        };
        let agents = [agent(&entries[1])?, agent(&entries[2])?];
        Ok(Self { trio, point, entries, rules, agents })
    }

    fn matchup(
        self,
        number: usize,
        objective: Objective,
        design: &Design,
        host: &Host,
    ) -> Result<(MatchupEntry, Matchup)> {
        let (Self { trio, point, entries, rules, agents }, Design { settings, sweep, .. }) =
            (self, design);
        let named = |index: usize, spec: Spec| Named {
            label: entries[index].label(),
            family: trio[index].entry.label(),
            spec: spec.to_string(),
            swept: (0..sweep.len()).filter(|&axis| trio[index].by_axis[axis]).collect(),
        };
        let swept = |(axis, value): (&Axis, &Option<usize>)| {
            value.map(|value| tidy(&axis.key, &axis.values[value].0))
        };
        let mut gather = settings.gather.statistics;
        if settings.pairing == Pairing::Scorecard && std::ptr::eq(trio[1], trio[2]) {
            gather.drama |= objective.is_race();
            // The net is at hand to judge. Against a weak opponent, luck would only add noise.
            gather.luck |= agents[0].has_usual_net(objective);
        }
        let mut matchup = Matchup {
            rules,
            agents,
            start: settings.start,
            position: settings.position.clone(),
            seed: settings.seed,
            max_rolls: settings.max_rolls,
            gather,
            objective,
            judge: None,
        };
        matchup.position = matchup.notation().map_err(|error| design.blame("position", error))?;
        let matchup = matchup.judged_by(&settings.judge, host);
        let checked = matchup.check(host).and_then(|()| matchup.check_solvable(host));
        checked.map_err(|error| entries[0].blame(error))?;
        let entry = MatchupEntry {
            matchup: number,
            rules: named(0, matchup.rules.resolved()),
            agent_a: named(1, matchup.agents[0].resolved()),
            agent_b: named(2, matchup.agents[1].resolved()),
            swept: sweep.iter().zip(&point).map(swept).collect(),
            start: settings.start.to_string(),
            position: matchup.position.clone(),
            max_rolls: settings.max_rolls,
            games_wanted: settings.games(),
            hit_cap: false,
            baseline: None,
            judge: matchup.judge.as_ref().map(Recipe::agent),
            nets: UsedNets::default(),
        };
        Ok((entry, matchup))
    }
}
