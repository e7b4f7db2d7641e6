//! What to say about a key at the top of a file that is not known there.

use crate::agent::AGENTS;
use crate::error::Error;
use crate::options::unknown;
use crate::rules::Rules;

/// How alike a key must be to an option's name to be taken for a misspelling of it.
const LEAST_LIKENESS: f64 = 0.7;

/// Suggests one of the `usable` keys, unless `key` is more like an option of a rule set or an agent.
pub fn refuse(key: &str, usable: &[&str]) -> Error {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(key, name);
    let of_rules = Rules::names().flat_map(Rules::keys_of).map(|key| (key.name, "rule"));
    let of_agents = AGENTS.iter().flat_map(|agent| agent.keys()).map(|key| (key.name, "agent"));
    let to_beat = usable.iter().map(|name| likeness(name)).fold(LEAST_LIKENESS, f64::max);
    let options = of_agents.chain(of_rules).filter(|(name, _)| likeness(name) > to_beat);
    let error = unknown("key", key, usable);
    match options.max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0))) {
        Some((name, heading)) => error.with_fix(format!(
            "`{name}` belongs below [{heading}.NAME] or [sweep], or in a spec such as \
             \"NAME:{name}=...\""
        )),
        None => error,
    }
}
