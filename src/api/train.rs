//! Training a net ahead of its use, or into a file.

use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

use super::request::{Amount, Out, Request, objective, set, text, versioned};
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::host::{Found, Host};
use crate::learn::{NetSource, Recipe, TRAINER_VERSION, TrainedNet};
use crate::report::Answer;
use crate::rules::{Rules, with_game};
use crate::sim::vetting::Vetted;
use crate::table::keys_for;

/// Trains the net of `learned`, and checks it against `greedy`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Train {
    pub rules: String,
    pub hidden: Option<Amount>,
    pub training: Option<Amount>,
    pub objective: Option<String>,
    /// A file in the host's store.
    pub out: Option<PathBuf>,
    pub force: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trained {
    pub rules: String,
    pub hidden: u16,
    pub training: u64,
    pub games: u64,
    pub rolls: u64,
    /// The preset whose net it started from.
    pub adapted_from: Option<String>,
    pub weights: usize,
    pub checksum: String,
    pub passed: bool,
    pub objective: Objective,
    /// Its win rate against `greedy`, or its lead.
    #[serde(rename = "win_rate_against_greedy")]
    pub returns: Option<f64>,
    #[serde(rename = "win_rate_against_greedy_low")]
    pub returns_low: Option<f64>,
    #[serde(rename = "win_rate_against_greedy_high")]
    pub returns_high: Option<f64>,
    pub file: Option<String>,
    /// The spec that plays by it.
    pub agent: String,
    /// How it did against `greedy`, in words.
    #[serde(skip)]
    check: String,
    #[serde(skip)]
    is_built_in: bool,
}

/// What the file at `path` holds, unless that is nothing, or this net with no more training.
fn other_content(path: &Path, rules: &Rules, recipe: &Recipe, host: &Host) -> Option<String> {
    host.store.find(path).filter(|&found| found != Found::File(0))?;
    let net = match TrainedNet::read(path, host) {
        Ok(net) => net,
        Err(_) if TrainedNet::is_net_file(path, host) => {
            return Some("a damaged or newer net".into());
        }
        Err(_) => return Some("something else".into()),
    };
    let earlier = &net.origin;
    let goes_on = with_game!(rules, game => net.plays(game))
        && (recipe.hidden, recipe.objective) == (earlier.recipe.hidden, earlier.recipe.objective)
        && (recipe.training >= Some(earlier.games)
            || recipe.training == earlier.recipe.training && earlier.trainer == TRAINER_VERSION);
    (!goes_on)
        .then(|| format!("the net of `{}` for `{}`", earlier.recipe.agent(), earlier.rules_name()))
}

/// Refuses, before any training, a path that cannot take a net or that holds something else.
fn check_output(
    path: &Path,
    rules: &Rules,
    recipe: &Recipe,
    force: bool,
    host: &Host,
) -> Result<()> {
    let refuse = |cause: &str, fix: &str| {
        Error::input(format!("--out: cannot write the net to {}: {cause}", path.display()))
            .with_fix(fix)
    };
    let found = host.store.find(path);
    if found == Some(Found::Folder) || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(refuse("it is a folder", "name a file, such as finkel.net"));
    }
    if found == Some(Found::Other) {
        return Err(refuse("it is not an ordinary file", "name a file, such as finkel.net"));
    }
    if let Some(other) = other_content(path, rules, recipe, host).filter(|_| !force) {
        let fix = "name another file, or add --force to replace it";
        return Err(refuse(&format!("it holds {other}"), fix));
    }
    let path = host.store.here().join(path);
    host.store.make_folder(path.parent().unwrap_or(&path)).map_err(|error| {
        refuse(&error.to_string(), "name a file in a folder that you can write to")
    })
}

impl Request for Train {
    type Answer = Trained;

    fn answer(&self, host: &Host, _: &mut dyn Out) -> Result<Trained> {
        let (rules, mut recipe): (Rules, _) =
            (self.rules.parse()?, Recipe::usual(objective(&self.objective)?));
        set(&mut recipe, &[("hidden", text(&self.hidden)), ("training", text(&self.training))])?;
        with_game!(&rules, game => recipe.objective.check(game))?;
        let source = NetSource::Recipe(recipe.clone());
        if let Some(path) = &self.out {
            check_output(path, &rules, &recipe, self.force, host)?;
        } else if with_game!(&rules, game => source.needs_training(game, host))? {
            let cache = host.store.cache()?;
            host.store.make_folder(&cache).map_err(|error| {
                Error::Failed(format!(
                    "cannot keep a net in the cache {}: {error}\n\
                     help: add --out FILE, or set URLAB_CACHE to a folder that you may read and write",
                    cache.display()
                ))
            })?;
        }
        let net = with_game!(&rules, game => source.net(game, host))?;
        self.out.iter().try_for_each(|path| host.store.put(path, &net.bytes()))?;
        let vetted = Vetted::new(&rules, &source, host)?;
        let (origin, rate) = (&net.origin, vetted.returns);
        let is_built_in = with_game!(&rules, game => source.is_built_in(game));
        Ok(Trained {
            rules: rules.to_string(),
            hidden: recipe.hidden,
            training: recipe.training.unwrap_or(origin.games),
            games: origin.games,
            rolls: origin.rolls,
            adapted_from: with_game!(&rules, game => source.parent(game)),
            weights: origin.shape.weights(),
            checksum: net.checksum(),
            passed: vetted.has_passed(),
            objective: recipe.objective,
            returns: rate.map(|rate| rate.value),
            returns_low: rate.map(|rate| rate.low),
            returns_high: rate.map(|rate| rate.high),
            file: self.out.as_ref().map(|path| path.display().to_string()),
            agent: self.out.clone().map_or(source, NetSource::file).agent(),
            check: vetted.result(),
            is_built_in,
        })
    }
}

impl Answer for Trained {
    fn summary(&self) -> String {
        let Self { rules, hidden, check, agent, .. } = self;
        let place = match &self.file {
            Some(file) => format!("in {file}"),
            None if self.is_built_in => "built in".to_owned(),
            None => "in the cache".to_owned(),
        };
        let start = self.adapted_from.as_ref();
        let start =
            start.map_or(String::new(), |preset| format!(", starting from the net of {preset}"));
        let verdict = match self.passed {
            true => "It passes its check",
            false => "It FAILS its check, so it can neither judge nor play a scorecard",
        };
        format!(
            "{rules}: a net of {hidden} hidden units and {} weights learned from {} games of self-play{start}.\n\
             {verdict}: {check}.\nIt is {place}. Play it as `{agent}`.",
            HumanCount(self.weights as u64),
            HumanCount(self.games),
        )
    }

    fn json(&self) -> String {
        format!("{:#}", keys_for(self.objective, versioned(self)))
    }
}
