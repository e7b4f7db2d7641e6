//! Explaining the agents.

use super::layout::{list, meaning};
use super::request::{Out, Request, Text};
use crate::agent::AGENTS;
use crate::agent::chance::NoiseKeys;
use crate::agent::feature::FEATURES;
use crate::error::Result;
use crate::host::Host;
use crate::options::{Key, Options};

/// Lists the agents and their options.
#[derive(Clone, Debug)]
pub struct Agents;

impl Request for Agents {
    type Answer = Text;

    fn answer(&self, _: &Host, _: &mut dyn Out) -> Result<Text> {
        Ok(Text { text: overview() })
    }
}

fn describe(key: &Key) -> (String, String) {
    (
        format!("{}={}", key.name, if key.default.is_empty() { "..." } else { &key.default }),
        meaning(key),
    )
}

fn overview() -> String {
    let mut text = String::from("Agents, with their options and defaults\n");
    for agent in AGENTS {
        text += &list(2, [(format!("{:10}", agent.name), agent.about)]);
        text += &list(16, (agent.own_keys)().iter().map(describe));
    }
    let features = |tablet| {
        list(2, FEATURES.iter().filter(|f| f.1.is_tablet_only() == tablet).map(|f| (f.0, f.2)))
    };
    format!(
        "{text}\nOptions of every agent\n{}\nFeatures of a move\n{}\nFeatures in the tablet game only\n{}\n\
         Converting a throw is judged by the move that the agent would make after a \"yes\". Its features\n\
         count half, because half the time nothing moves; `front` and `back` count in full. Ties are broken\n\
         by gamble-entry, then front, then progress.",
        list(2, NoiseKeys::declared().iter().map(describe)),
        features(false),
        features(true),
    )
}
