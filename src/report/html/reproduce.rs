//! What a reader who has only the page needs to run the experiment again.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::experiment::plan::Throw;
use crate::results::{Manifest, MatchupEntry, split_swept_key};

/// The keys that a file without agents has no use for.
const OF_GAMES: [&str; 7] =
    ["games", "objective", "rules", "pairing", "start", "max_rolls", "judge"];

/// The file that the run's command names, if it names one and the manifest has its definitions.
pub fn file(manifest: &Manifest) -> Option<String> {
    let mut file = manifest.experiment.as_object()?.clone();
    file.extend(manifest.definitions.as_object()?.clone());
    manifest.command.strip_prefix("urlab run ")?;
    let throws = Vec::<Throw>::deserialize(file.get("throw")?).ok()?;
    let against = throws.iter().find(|throw| throw.against != throw.dice);
    file.insert("throw".into(), throws.iter().map(|throw| throw.source.as_str()).collect());
    file.insert("rolls".into(), json!(throws.first().map(|throw| throw.rolls)));
    file.insert("against".into(), json!(against.map(|throw| &throw.against)));
    let mut sweep = json!({});
    for (column, values) in file.get("sweep")?.as_object()? {
        match split_swept_key(column) {
            (Some(target), key) => sweep[target][key] = values.clone(),
            (None, key) => sweep[key] = values.clone(),
        }
    }
    file.insert("sweep".into(), sweep);
    file.retain(|key, value| {
        let is_empty = [Value::Null, json!([]), json!({})].contains(value);
        !(is_empty || manifest.matchups.is_empty() && OF_GAMES.contains(&key.as_str()))
    });
    toml::to_string(&file).ok()
}

/// What the command needs that the page does not hold.
pub fn needs(manifest: &Manifest) -> Vec<&'static str> {
    let any = |test: fn(&MatchupEntry) -> bool| manifest.matchups.iter().any(test);
    let all = [
        (
            any(MatchupEntry::starts_program),
            "each external agent's program, which must choose alike whenever its seed is the same",
        ),
        (any(MatchupEntry::reads_table_file), "each .rgu file that an agent's table option names"),
        (manifest.experiment.get("log").is_some(), "the same log of rolls"),
    ];
    all.into_iter().filter_map(|(is_needed, what)| is_needed.then_some(what)).collect()
}
