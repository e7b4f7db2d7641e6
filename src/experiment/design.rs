//! An experiment as its author gave it, before its sweeps and pairings become matchups.

use std::collections::HashMap;
use std::path::PathBuf;

use super::place::Place;
use super::settings::Settings;
use super::wish::Wish;
use crate::agent::BuiltIn;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::options::{Spec, fold_name, value};
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::rules::lengths::SHAPE_KEYS;
use crate::rules::route::Route;
use crate::rules::square::Square;

/// The options whose values are paths or programs, in which every letter counts.
const VERBATIM_KEYS: [&str; 5] = ["file", "table", "against", "command", "folder"];

pub const MAX_MATCHUPS: usize = 10_000;

#[derive(Debug)]
pub struct Design {
    /// The title, if the settings give none.
    name: String,
    pub settings: Settings,
    /// Where each setting was written. Some can be checked only once the matchups are known.
    pub places: HashMap<String, Place>,
    pub rules: Vec<Entry>,
    pub agents: Vec<Entry>,
    pub sweep: Vec<Axis>,
    /// What turns the sweep into a search.
    pub find: Option<Wish>,
    /// The dice to throw outside games, and the table to test them against if not their own.
    pub throw: Vec<Entry>,
    pub against: Option<Entry>,
    /// See [`crate::results::Manifest::definitions`].
    pub definitions: serde_json::Value,
    pub context: Context,
}

/// An item in a list of rule sets, agents or dice.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name and options that the list gives, tidied. They make the label.
    pub written: Spec,
    /// What it stands for: a built-in name, with the options of every definition on the way.
    pub spec: Spec,
    pub place: Place,
    /// Where each option's key and value were written; the last of a key counts.
    pub option_places: Vec<(String, [Place; 2])>,
}

/// A swept key.
#[derive(Debug)]
pub struct Axis {
    /// The one rule set or agent that it is aimed at, if any.
    pub target: Option<String>,
    pub key: String,
    pub place: Place,
    pub values: Vec<(String, Place)>,
    pub form: Form,
}

/// How an axis gives its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    List,
    /// Numbers that rise in equal steps.
    Range,
    /// Any so many of the things that the key can list. The axis has no `values` of its own.
    Choose(usize),
}

/// What the names and paths in specs refer to.
#[derive(Debug, Default)]
pub struct Context {
    /// The folder that paths start from.
    pub folder: PathBuf,
    /// The user's own agents, dice and boards, by standard name.
    pub agents: HashMap<String, Spec>,
    pub dice: HashMap<String, Spec>,
    pub boards: HashMap<String, Spec>,
    /// The agents of the calling program, by standard name.
    lent: HashMap<String, AgentSpec>,
}

impl Design {
    pub fn new(name: String, folder: PathBuf) -> Self {
        Self {
            name,
            settings: Settings::default(),
            places: HashMap::new(),
            rules: Vec::new(),
            agents: Vec::new(),
            sweep: Vec::new(),
            find: None,
            throw: Vec::new(),
            against: None,
            definitions: serde_json::Value::Null,
            context: Context { folder, ..Context::default() },
        }
    }

    /// Points `error` at the line that sets `key`, if a file did.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        self.places.get(key).cloned().unwrap_or_default().blame(error)
    }

    /// The settings, with a title and a number of games whether or not they were given.
    pub fn filled_in(&self) -> Settings {
        let given = &self.settings;
        let title = if given.title.is_empty() { &self.name } else { &given.title };
        Settings { title: title.clone(), games: Some(given.games()), ..given.clone() }
    }
}

/// One spelling of an option's value for labels and columns, so that `2.0` shows as `2`.
pub fn tidy(key: &str, text: &str) -> String {
    let (text, is_square) = (text.trim(), |item| Square::parse(item).is_ok());
    if VERBATIM_KEYS.contains(&key) || text.contains(['=', ' ']) {
        return text.to_owned();
    }
    if text.split(['+', '-']).any(is_square) {
        return text.to_uppercase();
    }
    let whole = value::whole(text, 0..=u64::MAX).map(|number| number.to_string());
    let number = || value::number(text, f64::MIN..=f64::MAX).map(|number| number.to_string());
    whole.or_else(|_| number()).unwrap_or_else(|_| fold_name(text))
}

impl Entry {
    pub fn parse(text: &str, place: &Place) -> Result<Self> {
        Ok(Self::from_spec(Spec::parse(text).map_err(|error| place.blame(error))?, place))
    }

    pub fn from_spec(spec: Spec, place: &Place) -> Self {
        let mut written = spec.clone();
        written.options.iter_mut().for_each(|(key, value)| *value = tidy(key, value));
        Self { written, spec, place: place.clone(), option_places: Vec::new() }
    }

    pub fn label(&self) -> String {
        self.written.to_string()
    }

    pub fn set(&mut self, key: &str, value: &str, places: [&Place; 2]) {
        self.spec.set(key, value);
        self.option_places.push((key.to_owned(), places.map(Place::clone)));
    }

    /// Points `error` at the option that it is about, or else at the entry.
    pub fn blame(&self, error: Error) -> Error {
        let Error::Input(input) = &error else { return error };
        let at_fault = |(key, _): &&(String, _)| input.key.as_ref() == Some(key);
        match self.option_places.iter().rev().find(at_fault) {
            Some((key, [place, _])) if input.is_unknown_key => {
                let misplaced = Settings::names().any(|name| name == key)
                    || ["rules", "agents"].contains(&key.as_str());
                let fix = format!("`{key}` belongs at the top of the file, above every [heading]");
                place.blame(if misplaced { error.with_fix(fix) } else { error })
            }
            Some((_, [_, place])) => place.blame(error),
            None => self.place.blame(error),
        }
    }
}

impl Axis {
    /// The name of its column.
    pub fn column(&self) -> String {
        match &self.target {
            Some(target) => format!("{target}.{}", self.key),
            None => self.key.clone(),
        }
    }
}

impl Context {
    /// The spec of `entry`, with any board of the user's own in it.
    fn on_own_board(&self, entry: &Entry) -> Spec {
        let mut spec = entry.spec.clone();
        if let Some(board) = spec.text("route").and_then(|name| self.boards.get(&fold_name(name))) {
            for (key, value) in &board.options {
                if key == "route" || spec.text(key).is_none() {
                    spec.set(key, value);
                }
            }
        }
        spec
    }

    /// The route of `entry`, whatever its other keys say.
    pub fn route(&self, entry: &Entry) -> Result<Route> {
        let mut spec = self.on_own_board(entry);
        spec.options.retain(|(key, _)| SHAPE_KEYS.contains(&key.as_str()));
        spec.set("rosettes", "none");
        let rules = Rules::from_spec(&spec).map_err(|e| entry.blame(self.suggest_own(e, entry)))?;
        Ok(rules.route().clone())
    }

    /// The same, with the user's own dice too.
    fn spelled_out(&self, entry: &Entry) -> Result<Spec> {
        let mut spec = self.on_own_board(entry);
        if let Some(dice) = spec.get("dice", Spec::parse).map_err(|error| entry.blame(error))? {
            spec.set("dice", self.dice_spec(dice));
        }
        Ok(spec)
    }

    pub fn rules(&self, entry: &Entry) -> Result<Rules> {
        let rules = Rules::from_spec(&self.spelled_out(entry)?);
        rules.map_err(|error| entry.blame(self.suggest_own(error, entry)))
    }

    /// Refuses a value of `entry` that no rule set could have, whatever its other keys.
    pub fn check_values(&self, entry: &Entry) -> Result<()> {
        let checked = Rules::check_values(&self.spelled_out(entry)?);
        checked.map_err(|error| entry.blame(self.suggest_own(error, entry)))
    }

    /// Lets the experiment name agents of the calling program.
    pub fn lend(&mut self, agents: &[AgentSpec]) -> Result<()> {
        for agent in agents {
            let name = agent.to_string();
            let fault = match self.lent.insert(name.clone(), agent.clone()) {
                Some(_) => "two agents have it",
                None if BuiltIn::find(&name).is_ok() => "a built-in agent has it",
                None if name.is_empty() || name.contains(':') => "it is empty or has a colon",
                None => continue,
            };
            return Err(Error::input(format!("your agent cannot have the name `{name}`: {fault}"))
                .with_fix("give it another"));
        }
        Ok(())
    }

    pub fn has_lent(&self) -> bool {
        !self.lent.is_empty()
    }

    pub fn agent(&self, entry: &Entry) -> Result<AgentSpec> {
        if let Some(agent) = self.lent.get(&entry.spec.name) {
            return entry.spec.allow_only(&[]).map(|()| agent.clone()).map_err(|e| entry.blame(e));
        }
        let mut spec = entry.spec.clone();
        if let Some(against) = spec.get("against", Spec::parse).map_err(|e| entry.blame(e))? {
            // Within its own definition, a name keeps its built-in meaning.
            let own = self
                .agents
                .get(&against.name)
                .filter(|own| own.text("against") != spec.text("against"));
            if let Some(own) = own {
                spec.set("against", own.clone().overlaid(&against));
            }
        }
        AgentSpec::from_spec_in(&spec, &self.folder).map_err(|error| entry.blame(error))
    }

    pub fn dice(entry: &Entry) -> Result<Dice> {
        Dice::from_spec(&entry.spec).map_err(|error| entry.blame(error))
    }

    fn dice_spec(&self, given: Spec) -> Spec {
        self.dice.get(&given.name).map_or(given.clone(), |own| own.clone().overlaid(&given))
    }

    /// Adds the user's own names to an error about dice or a route that are not known.
    fn suggest_own(&self, error: Error, entry: &Entry) -> Error {
        error.edit(|error| {
            let (key, own) = match error.key.as_deref() {
                Some(key @ "dice") => (key, &self.dice),
                Some(key @ "route") => (key, &self.boards),
                _ => return,
            };
            let given = fold_name(entry.spec.text(key).unwrap_or(""));
            let mut near: Vec<_> =
                own.keys().filter(|name| strsim::jaro_winkler(name, &given) > 0.8).collect();
            near.sort();
            if let Some(name) = near.first().filter(|_| !own.contains_key(&given)) {
                error.fix = Some(format!("did you mean your own `{name}`?"));
            }
        })
    }
}

#[test]
fn the_verbatim_keys_are_those_that_the_agents_declare() {
    let keys = crate::agent::AGENTS.iter().flat_map(BuiltIn::keys).filter(|key| key.is_verbatim);
    assert_eq!(Vec::from_iter(keys.map(|key| key.name)), VERBATIM_KEYS);
}
