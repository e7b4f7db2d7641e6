//! Reading an experiment file.

mod definitions;
mod document;
mod find;
mod sweep;
#[cfg(test)]
mod tests;
#[cfg(feature = "web")]
pub mod tree;
mod unknown_key;

use std::path::Path;

use self::definitions::{Definitions, Kind, check_board};
use self::document::Field;
use super::design::{Context, Design, Entry, MAX_MATCHUPS};
use super::place::Place;
use super::settings::Settings;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::options::{Options, value};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// The version of the experiment file's format.
pub const FILE_FORMAT: u64 = 1;
const OTHER_KEYS: [&str; 11] = [
    "rules", "agents", "sweep", "find", "throw", "against", "rule", "agent", "dice", "board",
    "format",
];

/// The text of the file at `path`.
pub fn text(path: &Path, host: &Host) -> Result<String> {
    crate::text::read(path, MAX_FILE_BYTES, host)
}

/// Reads the `text` of the file at `path`. It may also name the agents that its caller will lend it.
pub fn read(path: &Path, text: &str, lent: &[AgentSpec], host: &Host) -> Result<Design> {
    let top = document::parse(&path.display().to_string(), text)?;
    let find = |key: &str| top.iter().find(|field| field.key == key);
    find("format").map(check_format).transpose()?;
    let folder = host.store.here().join(path.parent().unwrap_or(Path::new("")));
    let mut design =
        Design::new(path.file_stem().unwrap_or_default().to_string_lossy().into(), folder);
    for Field { key, place, node, .. } in &top {
        if Settings::names().any(|name| name == key) {
            let text = if key == "gather" { node.texts()?.join("+") } else { node.text()?.into() };
            design.places.insert(key.clone(), node.place.clone());
            let set = design.settings.set(key, &text);
            set.map_err(|error| node.place.blame(error.about(format_args!("`{key}`"))))?;
        } else if !OTHER_KEYS.contains(&key.as_str()) {
            return Err(place.blame(unknown_key::refuse(key, &usable_keys(&top))));
        }
    }

    let rules = Definitions::read(Kind::Rule, &top)?;
    let mut agents = Definitions::read(Kind::Agent, &top)?;
    agents.lent = lent.iter().map(ToString::to_string).collect();
    let dice = Definitions::read(Kind::Dice, &top)?;
    let boards = Definitions::read(Kind::Board, &top)?;
    for (name, entry) in dice.unused()? {
        Context::dice(&entry)?;
        design.context.dice.insert(name, entry.spec);
    }
    for (name, entry) in boards.unused()? {
        design.context.boards.insert(name, check_board(&entry)?);
    }
    design.rules = list(find("rules"), &rules)?;
    design.agents = list(find("agents"), &agents)?;
    design.throw = list(find("throw"), &dice)?;
    design.against = find("against").map(|against| dice.entry(&against.node)).transpose()?;
    design.find = find("find").map(find::read).transpose()?;
    let sweep = find("sweep").map(|sweep| sweep::read(sweep, design.find.is_some()));
    design.sweep = sweep.transpose()?.unwrap_or_default();

    let unused_agents = agents.unused()?;
    design.context.agents = agents.specs()?;

    design.definitions = serde_json::json!({});
    for all in [&rules, &agents, &dice, &boards] {
        design.definitions[all.kind.heading()] = all.used()?;
    }

    // Unused definitions are checked here. The plan checks the others, after adding swept values.
    let unused_rules = rules.unused()?;
    unused_rules.iter().try_for_each(|(_, entry)| design.context.rules(entry).map(drop))?;
    unused_agents.iter().try_for_each(|(_, entry)| design.context.agent(entry).map(drop))?;
    refuse_keys_without_effect(&top, path)?;
    if design.rules.is_empty() {
        if let Some((name, entry)) = unused_rules.first().filter(|_| !design.agents.is_empty()) {
            let fix = format!("add rules = [\"{name}\"] at the top of the file");
            return Err(entry
                .place
                .refuse("this rule set is defined, but `rules` is missing", fix));
        }
        design.rules.push(Entry::parse("finkel", &Place::default())?);
    }
    Ok(design)
}

fn check_format(format: &Field) -> Result<()> {
    let place = &format.node.place;
    let version = value::whole(format.node.text()?, 1..=u64::MAX).map_err(|e| place.blame(e))?;
    if version > FILE_FORMAT {
        let cause = format!("the file has format {version}, and this urlab reads {FILE_FORMAT}");
        return Err(place.refuse(cause, "install a newer urlab"));
    }
    Ok(())
}

fn list(field: Option<&Field>, definitions: &Definitions) -> Result<Vec<Entry>> {
    let Some(Field { key, node, .. }) = field else { return Ok(Vec::new()) };
    if node.items().is_empty() {
        return Err(node.place.refuse(format!("`{key}` is empty"), "name at least one"));
    }
    if node.items().len() > MAX_MATCHUPS {
        let fix = format!("list at most {MAX_MATCHUPS}");
        return Err(node.place.refuse(format!("`{key}` is too long"), fix));
    }
    node.items().iter().map(|item| definitions.entry(item)).collect()
}

const AGENTS_EXAMPLE: &str = "agents = [\"random\", \"greedy\"]";
/// A key, the keys that do nothing without it, and an example of it.
const NEEDS: [(&str, &[&str], &str); 2] = [
    (
        "agents",
        &[
            "rules",
            "sweep",
            "find",
            "focus",
            "games",
            "precision",
            "decide",
            "position",
            "baseline",
        ],
        AGENTS_EXAMPLE,
    ),
    ("throw", &["rolls", "against"], "throw = [\"four-binary\"]"),
];

/// The keys that would do something at the top of this file.
fn usable_keys(top: &[Field]) -> Vec<&'static str> {
    let missing = NEEDS.iter().filter(|need| top.iter().all(|field| field.key != need.0));
    let idle: Vec<_> = missing.flat_map(|need| need.1).collect();
    Settings::names().chain(OTHER_KEYS).filter(|key| !idle.contains(&key)).collect()
}

/// Refuses a file that asks for nothing, and keys that would silently do nothing.
fn refuse_keys_without_effect(top: &[Field], path: &Path) -> Result<()> {
    let find = |key: &str| top.iter().find(|field| field.key == key);
    for (needed, keys, example) in NEEDS {
        if let (None, Some(field)) = (find(needed), keys.iter().find_map(|key| find(key))) {
            let cause = format!("`{}` does nothing without `{needed}`", field.key);
            return Err(field.place.refuse(cause, format!("add {example}, above every [heading]")));
        }
    }
    if let (Some(_), Some(throw)) = (find("find"), find("throw")) {
        return Err(throw.place.refuse("a search throws no dice", "move `throw` to another file"));
    }
    if find("agents").or(find("throw")).is_none() {
        return Err(Error::input(format!("{} names no `agents`", path.display())).with_fix(
            format!("add {AGENTS_EXAMPLE}, or start from the file that `urlab init` writes"),
        ));
    }
    Ok(())
}
