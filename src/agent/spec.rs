//! An agent as a checked description, from which each worker builds a player of its own.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::external::External;
use super::feature::Feature;
use super::perfect::Perfect;
use super::priority::{GREEDY, Priority};
use super::search::Search;
use super::weighted::Weighted;
use super::{Agent, Noisy, Random};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::options::{Spec, unknown, value};
use crate::rules::Rules;

/// The built-in agents.
pub const AGENT_NAMES: [&str; 10] = [
    "random",
    "front",
    "back",
    "greedy",
    "priority",
    "weighted",
    "expectimax",
    "mcts",
    "perfect",
    "external",
];

type Factory<G> = Box<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>;

#[derive(Clone, Debug)]
pub enum Policy {
    Random,
    Priority(Priority),
    Weighted(Weighted),
    Search(Search),
    Perfect(Perfect),
    External(External),
    /// A library user's agent. It holds a `Factory<G>` for the one game that it plays.
    Custom(Arc<dyn Any + Send + Sync>),
}

/// An agent and its options. Parse one from a spec such as `greedy:noise=0.1`, or wrap an
/// [`Agent`] of your own with [`AgentSpec::custom`].
#[derive(Clone, Debug)]
pub struct AgentSpec {
    /// The spec as given, to name the agent in messages.
    given: Spec,
    pub(crate) policy: Policy,
    noise: f64,
}

impl AgentSpec {
    /// Your own agent for the game `G`. `make` is called once for each worker. The games' dice
    /// derive from `name`, as they do from a built-in agent's options.
    pub fn custom<G: Game, A: Agent<G> + 'static>(
        name: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        let factory: Factory<G> = Box::new(move || Box::new(make()));
        Self { given: Spec::named(name), policy: Policy::Custom(Arc::new(factory)), noise: 0.0 }
    }

    pub(crate) fn from_spec(spec: &Spec) -> Result<Self> {
        let allow = |keys: &[&str]| spec.allow_only(&[keys, &["noise"]].concat());
        let list = |fixed| {
            allow(&["objective"])?;
            Priority::from_spec(spec, Some(fixed)).map(Policy::Priority)
        };
        let policy = match spec.name.as_str() {
            "random" => allow(&[]).map(|()| Policy::Random)?,
            "front" => list("front")?,
            "back" => list("back")?,
            "greedy" => list(GREEDY)?,
            "priority" => {
                allow(&["prefer", "objective"])?;
                Policy::Priority(Priority::from_spec(spec, None)?)
            }
            "weighted" => {
                let keys = Weighted::keys();
                allow(&keys.iter().map(String::as_str).chain(["objective"]).collect::<Vec<_>>())?;
                Policy::Weighted(Weighted::from_spec(spec)?)
            }
            "expectimax" | "mcts" => Policy::Search(Search::from_spec(spec)?),
            "perfect" => Policy::Perfect(Perfect::from_spec(spec)?),
            "external" => Policy::External(External::from_spec(spec)?),
            name => return Err(unknown("agent", name, AGENT_NAMES)),
        };
        let noise =
            spec.get("noise", value::Fraction::chance)?.map_or(0.0, value::Fraction::as_f64);
        Ok(Self { given: spec.clone(), policy, noise })
    }

    /// Like [`Self::from_spec`], with the paths in `spec` taken as relative to `folder`.
    pub(crate) fn from_spec_in(spec: &Spec, folder: &Path) -> Result<Self> {
        let mut anchored = spec.clone();
        let path = match spec.name.as_str() {
            "perfect" => spec.text("table").map(|table| ("table", table)),
            "external" => Some(("folder", spec.text("folder").unwrap_or("."))),
            _ => None,
        };
        if let Some((key, path)) = path {
            let path = folder.join(path);
            anchored
                .set(key, std::path::absolute(&path).map_err(Error::io("find", &path))?.display());
        }
        Ok(Self { given: spec.clone(), ..Self::from_spec(&anchored)? })
    }

    /// Whether this is `random`, with no noise.
    pub(crate) fn is_plain_random(&self) -> bool {
        matches!(self.policy, Policy::Random) && self.noise == 0.0
    }

    /// Whether playing this agent starts another program.
    pub(crate) fn is_external(&self) -> bool {
        matches!(self.policy, Policy::External(_))
    }

    /// Every option with its value. It parses back to an agent that plays the same.
    pub(crate) fn resolved(&self) -> Spec {
        let mut spec = match &self.policy {
            Policy::Random => Spec::named("random"),
            Policy::Priority(priority) => priority.resolved(),
            Policy::Weighted(weighted) => weighted.resolved(),
            Policy::Search(search) => search.resolved(),
            Policy::Perfect(perfect) => perfect.resolved(),
            Policy::External(external) => external.resolved(),
            Policy::Custom(_) => Spec::named(&format!("custom-{}", self.given.name)),
        };
        spec.set("noise", self.given.text("noise").unwrap_or("0"));
        spec
    }

    /// The one spelling that equal agents share; seeds derive from it.
    ///
    /// An option added after a release must be left out here while it has its default.
    pub(crate) fn identity(&self) -> String {
        let mut spec = match &self.policy {
            Policy::Search(search) => search.identity(),
            Policy::Perfect(perfect) => perfect.identity(),
            Policy::External(external) => external.identity(),
            _ => self.resolved(),
        };
        spec.options.retain(|(key, _)| key != "noise");
        if let Some(threshold) = self.noise_threshold() {
            spec.set("noise", threshold);
        }
        spec.to_string()
    }

    /// With noise, a choice is random when the stream's next word is below this.
    pub(crate) fn noise_threshold(&self) -> Option<u32> {
        (self.noise > 0.0).then(|| (self.noise * 2_f64.powi(32)) as u32)
    }

    /// Refuses an agent or option that makes no sense under `rules`.
    pub(crate) fn check(&self, rules: &Rules) -> Result<()> {
        let features: Vec<Feature> = match &self.policy {
            Policy::Priority(priority) => priority.preferences.iter().map(|p| p.feature).collect(),
            Policy::Weighted(weighted) => weighted.weights.iter().map(|w| w.0).collect(),
            Policy::Search(search) => search.check(rules).map(|()| Vec::new())?,
            Policy::Perfect(perfect) => perfect.check(rules).map(|()| Vec::new())?,
            Policy::External(external) => external.check(rules).map(|()| Vec::new())?,
            Policy::Random | Policy::Custom(_) => Vec::new(),
        };
        let needs_tablet =
            if super::Objective::from_spec(&self.given)? == super::Objective::Counters {
                Some("objective=counters")
            } else {
                features.into_iter().find(|feature| feature.is_tablet_only()).map(Feature::name)
            };
        match (rules, needs_tablet) {
            (Rules::Race(_), Some(option)) => Err(Error::input(format!(
                "the agent `{self}` cannot play `{rules}`: `{option}` belongs to the tablet game"
            ))
            .with_fix(format!("leave `{option}` out, or play this agent under `tablet` only"))),
            _ => Ok(()),
        }
    }

    /// A player for one worker. `perfect` makes the player of that name, which needs a table.
    pub(crate) fn build<G: Game>(
        &self,
        game: &G,
        rules: &Rules,
        perfect: impl FnOnce() -> Result<Box<dyn Agent<G>>>,
    ) -> Result<Box<dyn Agent<G>>> {
        let agent: Box<dyn Agent<G>> = match &self.policy {
            Policy::Random => Box::new(Random),
            Policy::Priority(priority) => Box::new(priority.clone()),
            Policy::Weighted(weighted) => Box::new(weighted.clone()),
            Policy::Search(search) => search.build(game, rules)?,
            Policy::Perfect(_) => perfect()?,
            Policy::External(external) => external.build(game, rules)?,
            Policy::Custom(factory) => factory.downcast_ref::<Factory<G>>().ok_or_else(|| {
                Error::input(format!("the agent `{self}` was written for another kind of game"))
                    .with_fix("give it rules of the game that it implements `Agent` for")
            })?(),
        };
        Ok(match self.noise_threshold() {
            Some(threshold) => Box::new(Noisy { agent, threshold }),
            None => agent,
        })
    }
}

impl FromStr for AgentSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_spec(&Spec::parse(text)?)
    }
}

/// The spec as it was given.
impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.given.fmt(f)
    }
}
