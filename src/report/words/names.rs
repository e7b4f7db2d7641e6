//! Short names: a rule set or an agent is called by what sets it apart from the others.

use std::collections::HashMap;

use super::Narrator;
use crate::analysis::{Analysis, Tables};
use crate::options::Spec;
use crate::options::value::join_with;
use crate::results::Named;
use crate::table::grouped;

/// A label of at most so many letters stays as it is.
const SHORT: usize = 24;
/// A longer name gives way to a number.
const LONGEST: usize = 40;
/// Between options. In a sentence, a comma would part two names.
const AND: &str = " & ";
/// The games of a matchup that its chart of moves shows.
const GAMES_DRAWN: u64 = 5;

/// The name of a label, and each option as `key=value`.
fn parts(label: &str) -> (&str, Vec<String>) {
    match (label.split_once(':'), Spec::parse(label)) {
        (Some((name, _)), Ok(spec)) => {
            (name, spec.options.iter().map(|(key, it)| format!("{key}={it}")).collect())
        }
        _ => (label, Vec::new()),
    }
}

/// The short form of each of `labels`, which differ. Where all have one name, it may be left out.
fn shortened(labels: &[&str], needs_name: bool) -> Vec<String> {
    let all = Vec::from_iter(labels.iter().map(|label| parts(label)));
    let is_one_kind = !needs_name && all.iter().all(|one| one.0 == all[0].0);
    let has_long = labels.iter().any(|label| label.chars().count() > SHORT);
    let short = |(label, (name, options)): (&&str, &(&str, Vec<String>))| {
        let is_own = |option: &&String| {
            all.iter().any(|other| other.0 == *name && !other.1.contains(option))
        };
        let own = Vec::from_iter(options.iter().filter(is_own));
        match own.len() {
            kept if kept == 0 || !has_long => label.to_string(),
            _ if is_one_kind => join_with(AND, own),
            kept if kept == options.len() => label.to_string(),
            // Without the dots it would be the spec of something else.
            _ => format!("{name}:{},…", join_with(",", own)),
        }
    };
    let names = Vec::from_iter(labels.iter().zip(&all).map(short));
    let numbered = |(at, short): (usize, &String)| {
        let is_unfit =
            short.chars().count() > LONGEST || names.iter().filter(|it| *it == short).count() > 1;
        if is_unfit && !all[at].1.is_empty() {
            format!("{} #{}", all[at].0, at + 1)
        } else {
            short.clone()
        }
    };
    names.iter().enumerate().map(numbered).collect()
}

/// From each label and each family to its short name. Adds the families that changed to `key`.
fn short_names(
    all: &[&Named],
    needs_name: bool,
    key: &mut Vec<(String, String)>,
) -> HashMap<String, String> {
    let families =
        Vec::from_iter(grouped(all, |named| named.family.as_str()).into_iter().map(|it| it.0));
    let pairs = Vec::from_iter(
        families.iter().map(|it| it.to_string()).zip(shortened(&families, needs_name)),
    );
    key.extend(
        pairs.iter().filter(|it| it.0 != it.1).map(|(long, short)| (short.clone(), long.clone())),
    );
    let mut names = HashMap::from_iter(pairs);
    let has_long = all.iter().any(|named| named.label.chars().count() > SHORT);
    for Named { label, family, .. } in
        all.iter().filter(|named| has_long && named.label != named.family)
    {
        let (listed, own) = (parts(family).1, parts(label).1);
        let swept = join_with(AND, own.iter().filter(|option| !listed.contains(option)));
        let short = if families.len() == 1 && !needs_name {
            swept
        } else if names[family] == *family {
            label.clone()
        } else {
            format!("{}{AND}{swept}", names[family])
        };
        names.entry(label.clone()).or_insert(if own.is_empty() { label.clone() } else { short });
    }
    names
}

impl Narrator {
    pub fn new(Analysis { manifest, tables }: &Analysis) -> Self {
        let (entries, mut key) = (&manifest.matchups, Vec::new());
        let of_rules =
            short_names(&Vec::from_iter(entries.iter().map(|it| &it.rules)), false, &mut key);
        let agents = Vec::from_iter(entries.iter().flat_map(|it| [&it.agent_a, &it.agent_b]));
        let of_agents = short_names(&agents, true, &mut key);
        let [rules, agent] = [&of_rules, &of_agents].map(|names| {
            move |label: &mut String| {
                names.get(label).into_iter().for_each(|short| label.clone_from(short))
            }
        });

        let mut manifest = manifest.clone();
        for entry in &mut manifest.matchups {
            [&mut entry.rules.label, &mut entry.rules.family].into_iter().for_each(rules);
            for named in [&mut entry.agent_a, &mut entry.agent_b] {
                [&mut named.label, &mut named.family].into_iter().for_each(agent);
            }
        }
        if let Some(serde_json::Value::String(baseline)) = manifest.experiment.get_mut("baseline") {
            rules(baseline);
            agent(baseline);
        }
        // The title of `match` or `compare` is made of labels.
        let mut longest_first = Vec::from_iter(&key);
        longest_first.sort_by_key(|(_, long)| std::cmp::Reverse(long.len()));
        for (short, long) in longest_first.into_iter().take(8) {
            manifest.title = manifest.title.replace(long, short);
        }

        let mut tables = Tables {
            summary: tables.summary.clone(),
            lengths: tables.lengths.clone(),
            dice: tables.dice.clone(),
            dice_tests: tables.dice_tests.clone(),
            dice_convergence: tables.dice_convergence.clone(),
            measures: tables.measures.clone(),
            counters: tables.counters.clone(),
            win_rates: tables.win_rates.clone(),
            ratings: tables.ratings.clone(),
            differences: tables.differences.clone(),
            scorecard: Vec::new(),
            moves: tables.moves.iter().filter(|row| row.game <= GAMES_DRAWN).cloned().collect(),
        };
        let named = (tables
            .summary
            .iter_mut()
            .map(|it| (&mut it.rules, [&mut it.agent_a, &mut it.agent_b])))
        .chain(
            tables
                .win_rates
                .iter_mut()
                .map(|it| (&mut it.rules, [&mut it.agent, &mut it.opponent])),
        )
        .chain(
            tables.ratings.iter_mut().map(|it| (&mut it.rules, [&mut it.agent, &mut it.anchor])),
        );
        for (label, agents) in named {
            rules(label);
            agents.into_iter().for_each(agent);
        }
        Self { analysis: Analysis { manifest, tables }, key }
    }
}

#[test]
fn a_name_keeps_what_sets_it_apart() {
    let hop = [
        "finkel:pieces=3",
        "finkel:pieces=3,hop=true",
        "finkel:pieces=3,stack=rosettes,safe_rosettes=false",
    ];
    assert_eq!(
        shortened(&hop, false),
        ["finkel:pieces=3", "hop=true", "stack=rosettes & safe_rosettes=false"]
    );
    let noisy =
        ["expectimax:depth=1,noise=0.9", "expectimax:noise=0.9", "greedy:objective=counters"];
    assert_eq!(shortened(&noisy, true)[0], "expectimax:depth=1,…");
    assert_eq!(shortened(&["front", noisy[2]], true), ["front", noisy[2]]);
    let board = "finkel:route=O4+O3+O2+O1+M1+M2+M3+M4+M5+M6+O6,rosettes=4";
    assert_eq!(shortened(&["aseb", board], false), ["aseb", "finkel #2"]);
    assert_eq!(shortened(&["mcts:playouts=10", "mcts"], true), ["mcts:playouts=10", "mcts"]);
}
