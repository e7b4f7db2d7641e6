//! The check of a trained net: one that loses to `greedy` may neither judge nor stand for good play.

use super::matchup::Matchup;
use super::returns::{Returns, Stakes, Whose};
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::game::Objective;
use crate::host::Host;
use crate::learn::{Learnable, NetSource, Recipe};
use crate::rules::Rules;
use crate::solve::Solvable;
use crate::stats::{Estimate, Verdict};

/// A sound net fails at most once in 2,000 rule sets, even where skill counts for nothing.
const CONFIDENCE: f64 = 0.999;
/// The games after which the check looks for a result. The last shows a shortfall of 1.7 points.
const LOOKS: [u64; 4] = [256, 1024, 4096, 16_384];

/// How a net did against `greedy`. It depends on the net alone.
pub struct Vetted {
    /// The net and its rules, in words.
    subject: String,
    stakes: Stakes,
    /// Its win rate, or its lead if it plays for counters. `None` if no game finished.
    pub returns: Option<Estimate>,
}

impl Vetted {
    /// Plays the net against `greedy` until one of them is ahead. It is trained first if need be.
    pub fn new(rules: &Rules, source: &NetSource, host: &Host) -> Result<Self> {
        let agent = source.agent();
        let subject = format!("`{agent}` for `{rules}`");
        let stakes = Stakes::new(rules, source.objective());
        let mut vetted = Self { subject, stakes, returns: None };
        let matchup = Matchup::new(rules.clone(), agent.parse()?, vetted.opponent().parse()?);
        let prepared = matchup.prepare(host)?;
        let (mut engine, mut tally) = (prepared.engine(), Tally::default());
        for games in LOOKS {
            host.monitor.check()?;
            tally.merge(&engine.play(tally.games..games, None)?);
            let returns = Returns::counted(&tally, Whose::A, stakes);
            vetted.returns = returns.running_interval(CONFIDENCE);
            let is_clear = returns.verdict(0.0, CONFIDENCE) != Verdict::Undecided;
            if is_clear || returns.is_beyond_deciding(CONFIDENCE) {
                break;
            }
        }
        Ok(vetted)
    }

    fn opponent(&self) -> &'static str {
        if self.stakes.objective.is_race() { "greedy" } else { "greedy:objective=counters" }
    }

    pub fn has_passed(&self) -> bool {
        self.returns.is_some_and(|returns| returns.high >= self.stakes.objective.even())
    }

    /// How it did, in words.
    pub fn result(&self) -> String {
        let opponent = self.opponent();
        match self.returns {
            None => format!("none of its games against `{opponent}` ends"),
            Some(rate) if self.stakes.objective.is_race() => {
                let [value, low, high] = [rate.value, rate.low, rate.high].map(|end| 100.0 * end);
                format!("it beats `{opponent}` in {value:.0}% of games ({low:.0} to {high:.0})")
            }
            Some(Estimate { value, low, high }) => {
                // Adding 0 takes the sign off -0.
                let [value, low, high] =
                    [value, low, high].map(|end| (10.0 * end).round() / 10.0 + 0.0);
                format!("its lead over `{opponent}` is {value:.1} counters ({low:.1} to {high:.1})")
            }
        }
    }

    /// What is wrong with the net, if it failed.
    pub fn fault(&self) -> Option<String> {
        let (subject, result) = (&self.subject, self.result());
        (!self.has_passed()).then(|| format!("the net of {subject} is too weak: {result}"))
    }

    /// Refuses a net that failed. `role` is what it was to do, as in `judge positions`.
    pub fn require(&self, role: &str) -> Result<()> {
        let Some(fault) = self.fault() else { return Ok(()) };
        Err(Error::input(format!("{fault}, so it cannot {role}")).with_fix(
            "give it more `training` or `hidden` units, or use `perfect` if the game can be solved",
        ))
    }
}

/// The net of `recipe` as a judge of positions. Refuses one that fails its check.
pub fn judge<G: Learnable>(game: &G, recipe: &Recipe, host: &Host) -> Result<SharedEvaluator<G>> {
    let source = NetSource::Recipe(recipe.clone());
    let net = source.net(game, host)?;
    Vetted::new(&game.rules(), &source, host)?.require("judge positions")?;
    Ok(net)
}

/// The net of `recipe` as a judge, or with no recipe the solved game.
pub fn judge_or_table<G: Learnable + Solvable>(
    game: &G,
    recipe: Option<&Recipe>,
    objective: Objective,
    host: &Host,
) -> Result<SharedEvaluator<G>> {
    recipe.map_or_else(|| game.solved(objective, host), |recipe| judge(game, recipe, host))
}
