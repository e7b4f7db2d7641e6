//! In a game for counters, a column or key that would hold a chance to win holds a lead.

use serde_json::Value as Json;

use super::Table;
use crate::game::Objective;

fn renamed(name: &str) -> String {
    match name {
        "start_chance" | "end_chance" | "chance_before" | "chance_after" => {
            name.replace("chance", "lead")
        }
        _ => ["win_probability", "win_chance", "win_rate"]
            .iter()
            .fold(name.to_owned(), |name, words| name.replace(words, "lead")),
    }
}

/// `json` with the keys that suit `objective`.
pub fn keys_for(objective: Objective, json: Json) -> Json {
    let within = |json| keys_for(objective, json);
    match json {
        _ if objective.is_race() => json,
        Json::Array(items) => items.into_iter().map(within).collect(),
        Json::Object(keys) => {
            keys.into_iter().map(|(key, it)| (renamed(&key), within(it))).collect()
        }
        other => other,
    }
}

impl Table {
    /// The table with the names of columns that suit `objective`.
    pub(crate) fn named_for(mut self, objective: Objective) -> Self {
        for column in self.columns.iter_mut().filter(|_| !objective.is_race()) {
            column.name = renamed(&column.name);
        }
        self
    }
}
