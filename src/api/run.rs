//! The three ways to ask for games: an experiment file, one matchup, and a scorecard.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::asked::Asked;
use super::request::{Amount, Out, Request, portable, quoted, set, text};
use crate::agent::BuiltIn;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::experiment::design::{Design, Entry};
use crate::experiment::file;
use crate::experiment::place::Place;
use crate::experiment::settings::{self, Pairing};
use crate::game::Objective;
use crate::host::Host;
use crate::options::value::join_with;
use crate::report::Report;
use crate::rules::{Rules, with_game};
use crate::solve::{CHEAP, Solvable};

/// The agents whose results show how much skill counts, by objective.
const OPPONENTS: [[&str; 2]; 2] = [["random", "greedy"], ["random", "greedy:objective=counters"]];

/// How the games are played. Each that is given takes the place of an experiment file's key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub focus: Option<String>,
    pub games: Option<Amount>,
    pub seed: Option<Amount>,
    pub objective: Option<String>,
    pub precision: Option<Amount>,
    pub decide: Option<Amount>,
    pub position: Option<String>,
    pub confidence: Option<Amount>,
    pub max_rolls: Option<Amount>,
    pub gather: Vec<String>,
    pub moves_games: Option<Amount>,
    pub baseline: Option<String>,
    pub judge: Option<String>,
    pub fresh: bool,
    /// The caller's own agents, which the request may name.
    #[serde(skip)]
    pub lent: Vec<AgentSpec>,
}

impl Settings {
    /// Whether `gather` asks for a row for each game or each roll.
    pub fn keeps_rows(&self) -> bool {
        let mut read = settings::Settings::default();
        set(&mut read, &[("gather", Some(&self.gather.join(",")))]).is_ok()
            && (read.gather.rows || read.gather.moves)
    }

    /// Lays these settings and `more` over `design`. `words` begin the command that repeats the run.
    pub(super) fn asked(
        &self,
        mut design: Design,
        words: &[&str],
        more: (&str, Option<&str>),
    ) -> Result<Asked> {
        design.context.lend(&self.lent)?;
        let gather = (!self.gather.is_empty()).then(|| self.gather.join(","));
        let given = [
            more,
            ("focus", self.focus.as_deref()),
            ("games", text(&self.games)),
            ("seed", text(&self.seed)),
            ("objective", self.objective.as_deref()),
            ("precision", text(&self.precision)),
            ("decide", text(&self.decide)),
            ("confidence", text(&self.confidence)),
            ("max_rolls", text(&self.max_rolls)),
            ("gather", gather.as_deref()),
            ("moves_games", text(&self.moves_games)),
            ("position", self.position.as_deref()),
            ("baseline", self.baseline.as_deref()),
            ("judge", self.judge.as_deref()),
        ];
        let flags = set(&mut design.settings, &given)?;
        design.settings.focus().inspect(|it| it.require(&mut design.settings.gather.statistics));
        design.places.retain(|key, _| given.iter().all(|one| one.0 != key || one.1.is_none()));
        let words = Vec::from_iter(words.iter().copied().chain(flags.iter().map(String::as_str)));
        // Nothing shows whether the caller's own agents have changed since an earlier run.
        let is_fresh = self.fresh || !self.lent.is_empty();
        Ok(Asked { design, command: quoted(&words), text: None, is_fresh })
    }
}

/// Runs an experiment file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    pub file: PathBuf,
    /// The file's content, if it is not to be read.
    pub text: Option<String>,
    pub rolls: Option<Amount>,
    pub allow_external: bool,
    pub settings: Settings,
}

impl Default for Run {
    fn default() -> Self {
        let (file, settings) = ("experiment.toml".into(), Settings::default());
        Self { file, text: None, rolls: None, allow_external: false, settings }
    }
}

impl Run {
    pub(super) fn asked(&self, host: &Host) -> Result<Asked> {
        let content = self.text.clone().map_or_else(|| file::text(&self.file, host), Ok)?;
        let design = file::read(&self.file, &content, &self.settings.lent, host)?;
        let words = ["urlab", "run", &portable(&self.file, host), "--allow-external"];
        let words = &words[..3 + usize::from(self.allow_external)];
        let asked = self.settings.asked(design, words, ("rolls", text(&self.rolls)))?;
        Ok(Asked { text: Some(content), ..asked })
    }

    /// The same, unless it would start a program that is not allowed.
    pub(super) fn allowed(&self, host: &Host) -> Result<Asked> {
        let asked = self.asked(host)?;
        let Some(program) = asked.programs().into_iter().find(|_| !self.allow_external) else {
            return Ok(asked);
        };
        let fix = match host.launcher {
            Some(_) => {
                "if you trust the file, add --allow-external; --dry-run lists all its programs"
            }
            None => {
                "none can be started here; if you trust the file, use `urlab run FILE --allow-external`"
            }
        };
        Err(Error::input(format!(
            "{} has an external agent, which would start the program `{program}`",
            self.file.display(),
        ))
        .with_fix(fix))
    }

    pub(super) fn inputs(&self) -> &[PathBuf] {
        if self.text.is_none() { std::slice::from_ref(&self.file) } else { &[] }
    }
}

impl Request for Run {
    type Answer = Report;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Report> {
        self.allowed(host)?.answer(self.inputs(), host, out)
    }
}

fn entry(text: &str) -> Result<Entry> {
    Entry::parse(text, &Place::default())
}

/// Plays one matchup.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Match {
    pub a: String,
    pub b: String,
    pub rules: String,
    pub start: Option<String>,
    pub settings: Settings,
}

impl Request for Match {
    type Answer = Report;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Report> {
        let (a, b, rules) = (entry(&self.a)?, entry(&self.b)?, entry(&self.rules)?);
        let title = format!("{} against {}", a.label(), b.label());
        let mut design = Design::new(title, host.store.here());
        (design.agents, design.rules) = (vec![a, b], vec![rules]);
        let words = ["urlab", "match", &self.a, &self.b, "--rules", &self.rules];
        self.settings.asked(design, &words, ("start", self.start.as_deref()))?.answer(
            &[],
            host,
            out,
        )
    }
}

/// Compares rule sets on one scorecard. The first is the baseline.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    pub rules: Vec<String>,
    pub agent: Option<String>,
    pub start: Option<String>,
    pub settings: Settings,
}

impl Compare {
    /// The agent that plays the scorecard, and what for. By default it is `perfect`, if all the
    /// rule sets together are cheap to solve.
    fn player(&self, design: &mut Design, host: &Host) -> Result<(Entry, Objective)> {
        let rules = design.rules.iter().map(|entry| design.context.rules(entry));
        let rules = rules.collect::<Result<Vec<_>>>()?;
        set(&mut design.settings, &[("objective", self.settings.objective.as_deref())])?;
        let asked = design.settings.objective;
        for rules in &rules {
            with_game!(rules, game => asked.unwrap_or_default().check(game))?;
        }
        let size = |rules: &Rules| with_game!(rules, game => game.table_size(asked.unwrap_or_default(), host));
        let is_cheap = rules.iter().map(size).fold(0, u64::saturating_add) <= CHEAP;
        let best = if is_cheap { "perfect" } else { "learned" };
        let mut spec = entry(self.agent.as_deref().unwrap_or(best))?.spec;
        let can_choose = BuiltIn::find(&spec.name)
            .is_ok_and(|agent| agent.keys().iter().any(|key| key.name == "objective"));
        if can_choose && asked == Some(Objective::Counters) && spec.text("objective").is_none() {
            spec.set("objective", "counters");
        }
        let player = Entry::from_spec(spec, &Place::default());
        let lent = self.settings.lent.iter().find(|agent| agent.to_string() == player.spec.name);
        let agent = lent.cloned().map_or_else(|| design.context.agent(&player), Ok)?;
        agent.check(&rules[0], host)?;
        Ok((player, asked.or(agent.valued_objective()).unwrap_or_default()))
    }
}

impl Request for Compare {
    type Answer = Report;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Report> {
        let rules: Vec<_> = self.rules.iter().map(|text| entry(text)).collect::<Result<_>>()?;
        let labels: Vec<_> = rules.iter().map(Entry::label).collect();
        let fix = "name at least two, as in: urlab compare finkel masters";
        let none = || Error::input("there is no rule set to compare").with_fix(fix);
        let (first, others) = labels.split_first().ok_or_else(none)?;
        if others.iter().all(|other| other == first) {
            let cause = format!("there is no other rule set to compare with `{first}`");
            return Err(Error::input(cause).with_fix(fix));
        }
        let title = match others.len() {
            1..=3 => format!("{first} compared with {}", join_with(", ", others)),
            count => format!("{first} compared with {count} other rule sets"),
        };
        let mut design = Design::new(title, host.store.here());
        design.rules = rules;
        let (player, objective) = self.player(&mut design, host)?;
        let spec = player.spec.to_string();
        let opponents = OPPONENTS[objective as usize].map(entry);
        design.agents = [Ok(player)].into_iter().chain(opponents).collect::<Result<_>>()?;
        design.settings.pairing = Pairing::Scorecard;
        let words = ["urlab", "compare"].into_iter().chain(self.rules.iter().map(String::as_str));
        let words = Vec::from_iter(words.chain(["--agent", &spec]));
        self.settings.asked(design, &words, ("start", self.start.as_deref()))?.answer(
            &[],
            host,
            out,
        )
    }
}
