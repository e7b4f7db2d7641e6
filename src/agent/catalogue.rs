//! The built-in agents: the name, description and keys of each, and how its spec is read.

use super::batched::BatchJudge;
use super::chance::NoiseKeys;
use super::external::External;
use super::feature::FEATURES;
use super::interface::Maker;
use super::learned::Learned;
use super::objective::ObjectiveKeys;
use super::perfect::{Perfect, PerfectKeys};
use super::priority::{Priority, PriorityKeys};
use super::response::ResponseKeys;
use super::search::{ExpectimaxKeys, MctsKeys, Method, Search};
use super::weighted::{DefaultsKeys, Weighted};
use crate::error::Result;
use crate::game::Game;
use crate::game::per_game::{Family, ForOneGame};
use crate::options::{Key, Options, Spec, fold_key, unknown};

/// How an agent chooses, with the options that say so.
#[derive(Clone)]
pub enum Strategy {
    Random,
    Priority(Priority),
    Weighted(Weighted),
    Search(Search),
    Learned(Learned),
    Perfect(Perfect),
    /// Its opponent is kept beside it, since that is an agent too.
    BestResponse,
    External(External),
    /// A library user's agent, which plays one game only.
    Custom(ForOneGame<Makers>),
    /// A library user's judge of many positions at a time, for any game.
    Batched(BatchJudge),
}

impl Strategy {
    pub fn batch_judge(&self) -> Option<&BatchJudge> {
        if let Self::Batched(judge) = self { Some(judge) } else { None }
    }
}

#[derive(Clone)]
pub struct Makers;

impl Family for Makers {
    type Of<G: Game> = Maker<G>;
}

pub struct BuiltIn {
    pub name: &'static str,
    pub about: &'static str,
    /// Its keys, but for those that every agent has.
    pub own_keys: fn() -> Vec<Key>,
    pub read: fn(&Spec) -> Result<Strategy>,
}

pub const AGENTS: &[BuiltIn] = &[
    BuiltIn {
        name: "random",
        about: "each legal action is equally likely",
        own_keys: Vec::new,
        read: |_| Ok(Strategy::Random),
    },
    BuiltIn {
        name: "front",
        about: "moves the most advanced piece that can move",
        own_keys: ObjectiveKeys::declared,
        read: |spec| Priority::named("front", spec).map(Strategy::Priority),
    },
    BuiltIn {
        name: "back",
        about: "moves the least advanced piece; the hand is step 0",
        own_keys: ObjectiveKeys::declared,
        read: |spec| Priority::named("back", spec).map(Strategy::Priority),
    },
    BuiltIn {
        name: "greedy",
        about: "a capture on a rosette, else any capture, else a rosette, else any move; within each, the most advanced piece",
        own_keys: ObjectiveKeys::declared,
        read: |spec| Priority::named("capture+rosette", spec).map(Strategy::Priority),
    },
    BuiltIn {
        name: "priority",
        about: "each preference in turn keeps the moves that suit it best; `ties` picks among those left",
        own_keys: || [PriorityKeys::declared(), ObjectiveKeys::declared()].concat(),
        read: |spec| Priority::from_spec(spec).map(Strategy::Priority),
    },
    BuiltIn {
        name: "weighted",
        about: "the move with the highest sum of weight times feature. If you give any weight, the others are 0, unless you add defaults=true",
        own_keys: || {
            [Weighted::declared(), DefaultsKeys::declared(), ObjectiveKeys::declared()].concat()
        },
        read: |spec| Weighted::from_spec(spec).map(Strategy::Weighted),
    },
    BuiltIn {
        name: "expectimax",
        about: "looks at every roll and reply, some rolls ahead",
        own_keys: || [ExpectimaxKeys::declared(), Search::shared_keys()].concat(),
        read: |spec| {
            Search::new(Method::Expectimax(Options::read(spec)?), spec).map(Strategy::Search)
        },
    },
    BuiltIn {
        name: "mcts",
        about: "Monte Carlo tree search: looks furthest along the likeliest and best lines",
        own_keys: || [MctsKeys::declared(), Search::shared_keys()].concat(),
        read: |spec| Search::new(Method::Mcts(Options::read(spec)?), spec).map(Strategy::Search),
    },
    BuiltIn {
        name: "learned",
        about: "the best move by a small net, which teaches itself by self-play any rules that it has not met",
        own_keys: Learned::declared,
        read: |spec| Learned::from_spec(spec).map(Strategy::Learned),
    },
    BuiltIn {
        name: "perfect",
        about: "the best move of the solved game, which it solves first if need be",
        own_keys: PerfectKeys::declared,
        read: |spec| Perfect::from_spec(spec).map(Strategy::Perfect),
    },
    BuiltIn {
        name: "best-response",
        about: "the play that wins most often against one agent, worked out exactly",
        own_keys: ResponseKeys::declared,
        read: |_| Ok(Strategy::BestResponse),
    },
    BuiltIn {
        name: "external",
        about: "a program of your own that speaks JSON lines; see docs/own-agent.md",
        own_keys: super::external::ExternalKeys::declared,
        read: |spec| External::from_spec(spec).map(Strategy::External),
    },
];

impl BuiltIn {
    pub fn find(name: &str) -> Result<&'static Self> {
        let found = AGENTS.iter().find(|agent| agent.name == name);
        found.ok_or_else(|| unknown("agent", name, Self::names()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        AGENTS.iter().map(|agent| agent.name)
    }

    pub fn keys(&self) -> Vec<Key> {
        [(self.own_keys)(), NoiseKeys::declared()].concat()
    }

    /// The keys that can change how it plays, in a game with or without counters.
    pub fn useful_keys(&self, has_counters: bool) -> Vec<Key> {
        let is_tablet_only = |key: &str| {
            let is_feature = FEATURES.iter().any(|f| f.1.is_tablet_only() && fold_key(f.0) == key);
            key == "objective" || (self.name == "weighted" && is_feature)
        };
        let mut keys = if self.name == "random" { Vec::new() } else { self.keys() };
        keys.retain(|key| has_counters || !is_tablet_only(key.name));
        keys
    }

    /// Refuses an option that it does not have, and suggests only useful ones.
    pub fn refuse_unknown(&self, spec: &Spec, has_counters: bool) -> Result<()> {
        let (keys, mut unknown) = (self.keys(), spec.clone());
        unknown.options.retain(|(given, _)| keys.iter().all(|key| key.name != given));
        unknown.allow_keys(&self.useful_keys(has_counters))
    }
}
