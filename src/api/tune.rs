//! A search for an agent's best options, with no experiment file.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, json};

use super::request::{Amount, Out, Request, objective};
use super::run::Settings;
use crate::agent::BuiltIn;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::experiment::file;
use crate::experiment::space::PREFER;
use crate::experiment::wish::MAX_EFFORT;
use crate::host::Host;
use crate::options::{Spec, value};
use crate::report::Report;
use crate::rules::Rules;

const USUAL_LENGTH: u64 = 5;
/// An `effort` of 1 is this much of a file's.
const EFFORT: f64 = 0.4;

/// Finds the list of preferences, or the weights, with which `agent` does best `against` another.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tune {
    pub agent: String,
    pub against: String,
    pub rules: String,
    pub length: Option<Amount>,
    pub effort: Option<Amount>,
    pub settings: Settings,
}

impl Default for Tune {
    fn default() -> Self {
        let [agent, against, rules] = ["priority", "learned", "finkel"].map(String::from);
        Self { agent, against, rules, length: None, effort: None, settings: Settings::default() }
    }
}

impl Tune {
    /// The keys of `agent` to search, with their values as `[sweep]` gives them.
    fn sweep(&self, agent: &Spec, rules: &Rules) -> Result<Map<String, serde_json::Value>> {
        let built_in = BuiltIn::find(&agent.name)?;
        let mut sweep = match (built_in.name, &self.length) {
            ("priority", length) => {
                let most = if rules.counters_each().is_some() { 16 } else { 10 };
                let length = length
                    .as_ref()
                    .map_or(Ok(USUAL_LENGTH), |it| it.whole("--length", 1..=most))?;
                Map::from_iter([(PREFER.to_owned(), json!({ "choose": length }))])
            }
            ("weighted", None) => {
                // `back` is `front` with the other sign.
                let keys = built_in.useful_keys(rules.counters_each().is_some()).into_iter();
                let weights =
                    keys.filter(|key| key.is_real && !["noise", "back"].contains(&key.name));
                weights.map(|key| (key.name.to_owned(), json!({ "from": -10, "to": 10 }))).collect()
            }
            ("weighted", Some(_)) => {
                return Err(Error::input("`weighted` has no list, and so no --length")
                    .with_fix("leave it out"));
            }
            (name, _) => {
                return Err(Error::input(format!(
                    "`{name}` has no list or weights that `tune` can set"
                ))
                .with_fix(
                    "tune `priority` or `weighted`; to search other options, use [find] in a file",
                ));
            }
        };
        sweep.retain(|key, _| agent.text(key).is_none());
        if sweep.is_empty() {
            return Err(Error::input(format!("`{agent}` leaves nothing to tune"))
                .with_fix(format!("name it as `{}` alone", agent.name)));
        }
        Ok(sweep)
    }

    /// The text of the experiment file that asks the same.
    fn file(&self) -> Result<String> {
        let (agent, against) = (Spec::parse(&self.agent)?, Spec::parse(&self.against)?);
        let sweep = self.sweep(&agent, &self.rules.parse()?)?;
        let mut complete = agent.clone();
        complete
            .options
            .extend(sweep.contains_key(PREFER).then(|| (PREFER.into(), "front".into())));
        AgentSpec::from_spec(&complete)?;
        let effort = |Amount(text): &Amount| {
            value::number(text, 0.1..=MAX_EFFORT).map_err(|e| e.about("--effort"))
        };
        let effort = EFFORT * self.effort.as_ref().map_or(Ok(1.0), effort)?;
        let asked = self.settings.objective.clone().or(agent.text("objective").map(String::from));
        let is_for_counters = !objective(&asked)?.is_race();
        let mut file = json!({
            "title": format!("The best {agent} against {against}"),
            "rules": [self.rules],
            "agents": [self.agent, self.against],
            "sweep": sweep,
            "find": { "maximise": if is_for_counters { "a_lead_mean" } else { "a_win_rate" }, "keep": 5, "effort": effort },
        });
        // The sweep must leave the opponent alone.
        if BuiltIn::find(&against.name)
            .is_ok_and(|it| it.keys().iter().any(|key| sweep.contains_key(key.name)))
        {
            file["agents"][0] = "tuned".into();
            file["agent"] = json!({ "tuned": { "base": self.agent } });
            file["sweep"] = json!({ "tuned": sweep });
        }
        toml::to_string(&file).map_err(|error| Error::Failed(error.to_string()))
    }
}

impl Request for Tune {
    type Answer = Report;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Report> {
        let mut words =
            vec!["urlab", "tune", &self.agent, "--against", &self.against, "--rules", &self.rules];
        for (flag, amount) in [("--length", &self.length), ("--effort", &self.effort)] {
            words.extend(amount.iter().flat_map(|Amount(text)| [flag, text]));
        }
        let text = self.file()?;
        let answer = file::read(Path::new("tune.toml"), &text, &self.settings.lent, host)
            .and_then(|design| self.settings.asked(design, &words, ("start", None)))
            .and_then(|asked| asked.answer(&[], host, out));
        // The user wrote no file, so an error must point at none.
        answer.map_err(|error| error.edit(|error| error.place = None))
    }
}
