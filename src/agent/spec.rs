//! An agent as a checked description, from which each worker builds a player of its own.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::batched::{Batch, BatchJudge, OneAtATime};
use super::catalogue::{BuiltIn, Makers, Strategy};
use super::chance::{NoiseKeys, Noisy, Random};
use super::feature::Feature;
use super::interface::{Agent, Maker, maker};
use super::objective::ObjectiveKeys;
use super::perfect::BestAction;
use super::response;
use super::search::Tuned;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::game::{Game, Seat};
use crate::host::Host;
use crate::learn::{Learnable, NetSource, Recipe};
use crate::options::{Options, Spec};
use crate::rules::{Rules, with_game};
use crate::solve::{Need, Solvable};

/// A game that every built-in agent knows how to approach.
pub trait Playable: Solvable + Learnable + Tuned {}

impl<G: Solvable + Learnable + Tuned> Playable for G {}

/// An agent and its options. Parse one from a spec such as `greedy:noise=0.1`, or wrap an
/// [`Agent`] of your own with [`AgentSpec::custom`].
#[derive(Clone)]
pub struct AgentSpec {
    /// The spec as given, to name the agent in messages.
    given: Spec,
    pub(crate) strategy: Strategy,
    noise: NoiseKeys,
    /// The agent that `best-response` responds to.
    against: Option<Box<AgentSpec>>,
}

impl AgentSpec {
    /// Your own agent for the game `G`. `make` is called once for each worker. The games' dice
    /// derive from `name`, as they do from a built-in agent's options.
    pub fn custom<G: Game, A: Agent<G> + 'static>(
        name: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        let strategy = Strategy::Custom(G::wrap::<Makers>(maker(make)));
        Self { given: Spec::named(name), strategy, noise: NoiseKeys::default(), against: None }
    }

    /// Your own agent for any game, as a function that judges the positions of many games at once.
    /// The agent makes the move after which its own chance is highest.
    ///
    /// `judge` gets the positions, and the number of pieces that each side has. A position is the step
    /// of every piece of the side about to roll, as [`Game::pieces`] gives them, and then of the
    /// other side. A bird is -1 where [`Game::notation`] has a `k`. `judge` returns the first side's
    /// chance to win in each position, from 0 to 1.
    pub fn batched(
        name: &str,
        judge: impl Fn(Vec<i8>, usize) -> Result<Vec<f64>> + Send + Sync + 'static,
    ) -> Self {
        Self::judging(name, Objective::Race, move |batch| judge(batch.steps, batch.pieces))
    }

    /// Like [`Self::batched`], for an agent that plays the tablet game for counters.
    ///
    /// `judge` also gets three numbers for each position: the purse of the side about to roll, the
    /// other purse, and the pool. It returns the first side's mean lead at the end of the game.
    pub fn batched_for_counters(
        name: &str,
        judge: impl Fn(Vec<i8>, usize, Vec<i32>) -> Result<Vec<f64>> + Send + Sync + 'static,
    ) -> Self {
        Self::judging(name, Objective::Counters, move |it| judge(it.steps, it.pieces, it.counters))
    }

    fn judging(
        name: &str,
        objective: Objective,
        judge: impl Fn(Batch) -> Result<Vec<f64>> + Send + Sync + 'static,
    ) -> Self {
        let strategy = Strategy::Batched(BatchJudge { objective, judge: Arc::new(judge) });
        Self { given: Spec::named(name), strategy, noise: NoiseKeys::default(), against: None }
    }

    pub(crate) fn from_spec(spec: &Spec) -> Result<Self> {
        let built_in = BuiltIn::find(&spec.name)?;
        spec.allow_keys(&built_in.keys())?;
        let strategy = (built_in.read)(spec)?;
        let against = match strategy {
            Strategy::BestResponse => Some(Box::new(response::opponent(spec, Self::from_spec)?)),
            _ => None,
        };
        Ok(Self { given: spec.clone(), strategy, noise: NoiseKeys::read(spec)?, against })
    }

    /// Like [`Self::from_spec`], with the paths in `spec` taken as relative to `folder`.
    pub(crate) fn from_spec_in(spec: &Spec, folder: &Path) -> Result<Self> {
        let mut anchored = spec.clone();
        for key in BuiltIn::find(&spec.name)?.keys().iter().filter(|key| key.is_path) {
            let default = (!key.default.is_empty()).then_some(key.default.as_str());
            if let Some(path) = spec.text(key.name).filter(|path| !path.is_empty()).or(default) {
                anchored
                    .set(key.name, PathBuf::from_iter(folder.join(path).components()).display());
            }
        }
        let mut agent = Self { given: spec.clone(), ..Self::from_spec(&anchored)? };
        if let Some(against) = &mut agent.against {
            **against = Self::from_spec_in(&against.given, folder)?;
        }
        Ok(agent)
    }

    /// Whether this is `random`, with no noise.
    pub(crate) fn is_plain_random(&self) -> bool {
        matches!(self.strategy, Strategy::Random) && self.noise_threshold().is_none()
    }

    /// Whether playing this agent starts another program.
    pub(crate) fn is_external(&self) -> bool {
        matches!(self.strategy, Strategy::External(_))
    }

    /// What it plays for, if it plays by the values of positions. Checking it has read any file.
    pub(crate) fn valued_objective(&self) -> Option<Objective> {
        match &self.strategy {
            Strategy::Perfect(perfect) => Some(perfect.objective),
            Strategy::Learned(learned) => Some(learned.objective()),
            Strategy::Batched(judge) => Some(judge.objective),
            _ => None,
        }
    }

    /// Whether this is `perfect` with no noise, and so gives nothing of `objective` away.
    pub(crate) fn is_flawless(&self, objective: Objective) -> bool {
        matches!(&self.strategy, Strategy::Perfect(perfect) if perfect.objective == objective)
            && self.noise_threshold().is_none()
    }

    /// Where the net that this agent plays by comes from, if it has one.
    pub(crate) fn net_source(&self) -> Option<&NetSource> {
        let Strategy::Learned(learned) = &self.strategy else { return None };
        Some(&learned.source)
    }

    /// Whether it plays by the net that also judges positions by default.
    pub(crate) fn has_usual_net(&self, objective: Objective) -> bool {
        matches!(self.net_source(), Some(NetSource::Recipe(it)) if *it == Recipe::usual(objective))
    }

    /// Every option with its value. It parses back to an agent that plays the same.
    pub(crate) fn resolved(&self) -> Spec {
        let mut spec = match &self.strategy {
            Strategy::Random => Spec::named("random"),
            Strategy::Priority(priority) => priority.resolved(),
            Strategy::Weighted(weighted) => weighted.resolved(),
            Strategy::Search(search) => Spec::of_keys(search.name(), search.keys()),
            Strategy::Learned(learned) => learned.resolved(),
            Strategy::Perfect(perfect) => perfect.resolved(),
            Strategy::BestResponse => response::spec(self.opponent().resolved()),
            Strategy::External(external) => external.resolved(),
            Strategy::Custom(_) | Strategy::Batched(_) => {
                Spec::named(&format!("custom-{}", self.given.name))
            }
        };
        spec.set("noise", self.given.text("noise").unwrap_or("0"));
        spec
    }

    /// The one spelling that equal agents share. Seeds derive from it.
    pub(crate) fn identity(&self) -> String {
        let mut spec = match &self.strategy {
            Strategy::Search(search) => Spec::identity_of(search.name(), search.keys()),
            Strategy::Learned(learned) => learned.identity(),
            Strategy::Perfect(perfect) => perfect.identity(),
            Strategy::BestResponse => response::spec(self.opponent().identity()),
            Strategy::External(external) => external.identity(),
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
        self.noise.threshold()
    }

    fn opponent(&self) -> &Self {
        self.against.as_ref().expect("a best response has an opponent")
    }

    fn features(&self) -> Vec<Feature> {
        match &self.strategy {
            Strategy::Priority(list) => list.preferences.iter().map(|p| p.feature).collect(),
            Strategy::Weighted(weighted) => weighted.weights.iter().map(|w| w.0).collect(),
            _ => Vec::new(),
        }
    }

    /// Refuses an agent whose chance of each action does not follow from the position alone.
    pub(crate) fn check_policy(&self, rules: &Rules, host: &Host) -> Result<()> {
        if self.net_source().is_some() {
            // Only its file may say what it plays for.
            self.check(rules, host)?;
        }
        let of_counters =
            |f: &Feature| [Feature::Counters, Feature::Prize, Feature::Fine].contains(f);
        let plays_for_counters = ObjectiveKeys::read(&self.given)?.objective == Objective::Counters
            || self.valued_objective() == Some(Objective::Counters)
            || self.features().iter().any(of_counters);
        let reason = match &self.strategy {
            Strategy::Search(search) if !search.is_deterministic() => "its search is random",
            Strategy::External(_) | Strategy::Custom(_) | Strategy::Batched(_) => {
                "it only gives a move"
            }
            _ if plays_for_counters && rules.counters_each().is_some() => {
                "it looks at the counters, which are no part of a position"
            }
            _ => return self.check(rules, host),
        };
        Err(Error::input(format!("the agent `{self}` cannot state its policy: {reason}"))
            .with_fix("simulate it with `urlab match`, or choose another agent"))
    }

    /// Refuses an agent or option that makes no sense under `rules`. It reads any file that the
    /// agent names, which the agent's identity needs.
    pub(crate) fn check(&self, rules: &Rules, host: &Host) -> Result<()> {
        match &self.strategy {
            Strategy::Learned(learned) => learned.check(rules, host)?,
            Strategy::External(external) => external.check(host)?,
            Strategy::Perfect(perfect) if perfect.table.is_some() => {
                with_game!(rules, game => perfect.need(game, host))?;
            }
            Strategy::BestResponse => self.opponent().check_policy(rules, host)?,
            _ => {}
        }
        let features = self.features();
        let given = ObjectiveKeys::read(&self.given)?.objective;
        let of_tablet = match self.valued_objective().unwrap_or(given) {
            Objective::Counters => Some("objective=counters"),
            Objective::Race => features.into_iter().find(|f| f.is_tablet_only()).map(Feature::name),
        };
        match of_tablet.filter(|_| rules.counters_each().is_none()) {
            Some(option) => Err(Error::input(format!(
                "the agent `{self}` cannot play `{rules}`: `{option}` belongs to the tablet game"
            ))
            .with_fix(format!("leave `{option}` out, or play this agent under `tablet` only"))),
            None => Ok(()),
        }
    }

    /// The table that this agent plays from, if any. Refuses one that cannot be had.
    pub(crate) fn need(&self, game: &impl Solvable, host: &Host) -> Result<Option<Need>> {
        match &self.strategy {
            Strategy::Perfect(perfect) => perfect.need(game, host).map(Some),
            Strategy::BestResponse => {
                response::check(game, host).and_then(|()| self.opponent().need(game, host))
            }
            _ => Ok(None),
        }
    }

    /// Loads what this agent's players share, solving the game if need be.
    pub(crate) fn prepare<G: Playable>(&self, game: &G, host: &Host) -> Result<Maker<G>> {
        self.prepare_from(game, &game.start(Seat::A), host)
    }

    /// The same, for only the positions that can follow from one.
    pub(crate) fn prepare_from<G: Playable>(
        &self,
        game: &G,
        from: &G::State,
        host: &Host,
    ) -> Result<Maker<G>> {
        let make: Maker<G> = match self.strategy.clone() {
            Strategy::Random => maker(|| Random),
            Strategy::Priority(priority) => maker(move || priority.clone()),
            Strategy::Weighted(weighted) => maker(move || weighted.clone()),
            Strategy::Search(search) => search.prepare(game, &host.monitor),
            Strategy::Learned(learned) => learned.prepare(game, host)?,
            Strategy::Perfect(perfect) => {
                let table = perfect.evaluator(game, from, host)?;
                maker(move || BestAction(Arc::clone(&table)))
            }
            Strategy::BestResponse => {
                let opponent = self.opponent().prepare_from(game, from, host)?;
                response::prepare(game, &opponent, from, host)?
            }
            Strategy::External(external) => external.prepare(game, host)?,
            Strategy::Batched(judge) => maker(move || OneAtATime(judge.clone())),
            Strategy::Custom(maker) => G::unwrap(&maker).cloned().ok_or_else(|| {
                Error::input(format!("the agent `{self}` was written for another kind of game"))
                    .with_fix("give it rules of the game that it implements `Agent` for")
            })?,
        };
        Ok(match self.noise_threshold() {
            Some(threshold) => maker(move || Noisy { agent: make(), threshold }),
            None => make,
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

impl fmt::Debug for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AgentSpec({self})")
    }
}
