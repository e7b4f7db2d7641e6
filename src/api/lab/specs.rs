//! The names and keys from which forms are made.

use serde::Deserialize;
use serde_json::{Value, json};

use super::fault;
use crate::agent::spec::AgentSpec;
use crate::agent::{AGENTS, BuiltIn};
use crate::analysis::Gauge;
use crate::error::Result;
use crate::experiment::settings::Settings;
use crate::options::{Key, Options, Spec};
use crate::rules::Rules;
use crate::rules::square::Square;

/// Each built-in name with what it is, the settings of an experiment, and the measures.
pub fn catalogue() -> Value {
    let agents = AGENTS.iter().filter(|agent| agent.name != "external");
    let of_rules = Rules::names().flat_map(Rules::keys_of);
    let keys = of_rules.chain(agents.clone().flat_map(BuiltIn::keys)).filter(|key| !key.is_path);
    json!({
        "rules": Vec::from_iter(Rules::presets().map(|it| [it.name, it.summary])),
        "agents": Vec::from_iter(agents.map(|it| [it.name, it.about])),
        "settings": Settings::declared(),
        "keys": std::collections::BTreeSet::from_iter(keys.map(|key| key.name)),
        "measures": Vec::from_iter(Gauge::all().into_iter().map(|(name, it)| [name, it.heading()])),
        "version": env!("CARGO_PKG_VERSION"),
    })
}

/// The squares of each seat's route, from step 1, and those with rosettes. Seat A has row O.
pub fn board(rules: &Rules) -> Value {
    let route = rules.route();
    let both = |square: Square| [square, square.mirrored()].map(|it| it.to_string());
    json!({
        "routes": ([0, 1].map(|seat| Vec::from_iter(route.squares().iter().map(|&it| both(it)[seat].clone())))),
        "rosettes": Vec::from_iter(route.rosettes.iter().flat_map(|step| both(route.square(step)))),
        "birds": Vec::from_iter(rules.birds().iter().map(|it| json!({ "name": it.name, "throw": it.entry_throw }))),
    })
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Rules,
    Agents,
}

/// The keys of a spec, after the changes in `set`. An empty value takes its key out.
#[derive(Deserialize)]
pub struct Describe {
    of: Subject,
    spec: String,
    #[serde(default)]
    set: Vec<[String; 2]>,
}

impl Describe {
    pub fn answer(&self) -> Result<Value> {
        let mut spec = Spec::parse(&self.spec)?;
        for [key, value] in &self.set {
            spec.set(key, value.trim());
            spec.options.retain(|option| !option.1.is_empty());
            Spec::parse(&spec.to_string()).map_err(|error| error.with_key(key))?;
        }
        let (mut keys, checked) = match self.of {
            Subject::Rules => {
                (preset_keys(&spec.name)?, Rules::from_spec(&spec).map(|it| board(&it)))
            }
            Subject::Agents => (
                BuiltIn::find(&spec.name)?.keys(),
                AgentSpec::from_spec(&spec).map(|_| Value::Null),
            ),
        };
        keys.retain(|key| !key.is_path);
        keys.iter_mut().for_each(|key| key.value = spec.text(key.name).unwrap_or("").to_owned());
        Ok(
            json!({ "spec": spec.to_string(), "keys": keys, "board": checked.as_ref().ok(), "fault": checked.as_ref().err().map(fault) }),
        )
    }
}

/// The keys of a preset, with its own values as their defaults.
fn preset_keys(name: &str) -> Result<Vec<Key>> {
    let (own, mut keys) = (Rules::from_spec(&Spec::named(name))?.resolved(), Rules::keys_of(name));
    for key in &mut keys {
        key.default = own.text(key.name).unwrap_or(&key.default).to_owned();
    }
    Ok(keys)
}
