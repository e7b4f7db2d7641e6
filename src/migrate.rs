//! All that is here only for what earlier releases stored. `tests/release` holds such files.

use serde_json::{Value, json};

use crate::options::{Spec, fold_name};
use crate::rules::Rules;
use crate::rules::race::{Race, Stack};

/// Whether 0.1.0 gave the general solver these rules, even where the block solver could take them.
///
/// The two order a table differently, so theirs have different names. They also round the last
/// digits differently, by which `perfect` breaks ties. So new games are played from the block
/// solver's table, and [those of 0.1.0](played_from_old_tables) are replayed from the other's.
pub fn had_general_table(race: &Race) -> bool {
    !race.keys.safe_squares.is_empty() || race.keys.stack != Stack::None
}

pub fn played_from_old_tables(program_version: &str) -> bool {
    program_version == "0.1.0"
}

/// The text of each cell in a column that older tables lack.
pub fn absent_cell(table: &str, column: &str) -> Option<&'static str> {
    let empty = match table {
        "summary" | "ratings" if column.split('_').any(|word| word == "lead") => column,
        "games" => "a_counters b_counters",
        "summary" => {
            "adjusted_a_p_value adjusted_a_p_holm adjusted_first_p_value adjusted_first_p_holm \
             verdict verdict_low verdict_high position"
        }
        "dice" => "last_value",
        "dice_tests" if column == "skipped_cells" => return Some("0"),
        "dice_tests" => "repeats expected_repeats streak_p_value streak_p_holm",
        _ => "",
    };
    empty.split(' ').any(|added| added == column).then_some("")
}

/// The file that shows a folder to hold results of `command`, where its listing does not say so.
pub fn telltale(command: &str) -> Option<&'static str> {
    match command {
        "review" => Some("review.json"),
        "exact" => Some("exact.csv"),
        "analyse" => Some("positions.csv"),
        _ => None,
    }
}

/// Brings a `run.json` up to date. A damaged one is left for its reader to refuse.
pub fn manifest(manifest: &mut Value) {
    if manifest.get("definitions").is_some() || !manifest.is_object() {
        return;
    }
    let swept_keys: Vec<String> =
        serde_json::from_value(manifest["swept_keys"].clone()).unwrap_or_default();
    let mut definitions = json!({ "rule": {}, "agent": {}, "dice": {} });
    for matchup in manifest["matchups"].as_array_mut().into_iter().flatten() {
        for (field, kind) in [("rules", "rule"), ("agent_a", "agent"), ("agent_b", "agent")] {
            let Some(named) = matchup.get_mut(field).filter(|named| named.is_object()) else {
                return;
            };
            let [label, family, spec] =
                ["label", "family", "spec"].map(|key| named[key].as_str().unwrap_or("").to_owned());
            // Keys that came later were left out.
            if let Some(rules) = spec.parse::<Rules>().ok().filter(|_| kind == "rule") {
                named["spec"] = rules.resolved().to_string().into();
            }
            named["swept"] = swept_in(&label, &family, &swept_keys).into();
            if label.split(':').next() != spec.split(':').next() {
                definitions[kind][label] = json!({ "base": spec });
            }
        }
    }
    for throw in manifest["experiment"]["throw"].as_array().into_iter().flatten() {
        let name = throw["source"].as_str().unwrap_or("");
        if throw["dice"] != name {
            definitions["dice"][name] = json!({ "base": throw["dice"] });
        }
    }
    // What a name stood for before a sweep varied it was not stored.
    manifest["definitions"] = if swept_keys.is_empty() { definitions } else { Value::Null };
}

/// The indices of the swept keys that vary a rule set or agent. They follow the family in its label.
fn swept_in(label: &str, family: &str, swept_keys: &[String]) -> Vec<usize> {
    let added = label.strip_prefix(family).and_then(|rest| rest.get(1..));
    let Some(Ok(added)) = added.map(|options| Spec::parse(&format!("swept:{options}"))) else {
        return Vec::new();
    };
    let family = fold_name(family) + ":";
    let varies = |&axis: &usize| match swept_keys[axis].rsplit_once('.') {
        Some((target, key)) => {
            family.starts_with(&format!("{target}:")) && added.text(key).is_some()
        }
        None => added.text(&swept_keys[axis]).is_some(),
    };
    (0..swept_keys.len()).filter(varies).collect()
}
