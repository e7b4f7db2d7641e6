//! From a matchup to the engines that play it.

use super::Engine;
use super::drama::Drama;
use super::judge::{Judge, JudgeSums};
use super::kernel::Kernel;
use super::ledger::Ledger;
use super::lockstep::{Follower, Lockstep, Script};
use super::matchup::Matchup;
use super::observer::{Observer, Observers};
use super::plain::Plain;
use super::tally::{GameRecord, Tally};
use super::transcript::{Narrator, Roll};
use crate::agent::spec::AgentSpec;
use crate::agent::{Maker, Playable, Strategy};
use crate::error::Result;
use crate::evaluate::SharedEvaluator;
use crate::game::{Game, Seat};
use crate::host::Host;
use crate::learn::{Judging, NetSource, Recipe};
use crate::monitor::Monitor;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;
use crate::rules::with_game;
use crate::solve::{Need, Solvable};

/// A game that the plain engine can play.
pub trait Simulated: Playable {
    /// The observer of the statistics that only this game has.
    type Statistics: Observer<Self> + Default;

    /// The games of simple agents that the kernel plays in some milliseconds.
    fn kernel_block(&self) -> u64;
}

impl Simulated for Race {
    type Statistics = ();

    fn kernel_block(&self) -> u64 {
        32_768
    }
}

impl Simulated for Tablet {
    type Statistics = Ledger;

    fn kernel_block(&self) -> u64 {
        8192
    }
}

impl Matchup {
    /// Whether the vector kernel plays this matchup.
    pub(crate) fn uses_kernel(&self, host: &Host) -> bool {
        Kernel::new(self, host).is_some()
    }

    /// The first of the things gathered that need a judge.
    pub(crate) fn judged_key(&self) -> Option<&'static str> {
        self.gather.errors.then_some("errors").or(self.gather.luck.then_some("luck"))
    }

    /// Settles whether a net judges this matchup.
    pub(crate) fn judged_by(self, judging: &Judging, host: &Host) -> Self {
        let objective = self.objective;
        let solves = |agent: &AgentSpec| match &agent.strategy {
            Strategy::Perfect(perfect) => perfect.table.is_none() && perfect.objective == objective,
            _ => false,
        };
        // A table or a net that an agent needs costs the judge nothing more. But a net cannot find
        // its own errors.
        let lends_net =
            !self.gather.errors && self.agents.iter().any(|it| it.has_usual_net(objective));
        let net = |_| match judging {
            _ if self.agents.iter().any(solves) => judging.net(objective, 0),
            Judging::Auto if lends_net => Some(Recipe::usual(objective)),
            _ => judging
                .net(objective, with_game!(&self.rules, game => game.table_size(objective, host))),
        };
        Self { judge: self.judged_key().and_then(net), ..self }
    }

    /// Where the nets of A, B and the judge come from.
    pub(crate) fn net_sources(&self) -> [Option<NetSource>; 3] {
        let [a, b] = self.agents.each_ref().map(|agent| agent.net_source().cloned());
        [a, b, self.judge.clone().map(NetSource::Recipe)]
    }

    /// What measures errors and luck, if they are gathered. It is made now if need be.
    pub(super) fn judge_of<G: Playable>(
        &self,
        game: &G,
        host: &Host,
    ) -> Result<Option<SharedEvaluator<G>>> {
        match &self.judge {
            Some(recipe) => Ok(Some(NetSource::Recipe(recipe.clone()).net(game, host)?)),
            None => self.judged_key().map(|_| game.solved(self.objective, host)).transpose(),
        }
    }

    /// The table that this matchup needs, if any. Refuses one that cannot be had; solves nothing.
    pub(crate) fn check_solvable(&self, host: &Host) -> Result<Option<Need>> {
        with_game!(&self.rules, game => {
            let of_judge = self.judged_key().filter(|_| self.judge.is_none()).map(|key| {
                let subject = format!("`{key}` needs a table, or else `--judge learned`");
                game.need(self.objective, host).map_err(|error| error.about(subject))
            });
            let needs = [self.agents[0].need(game, host)?, self.agents[1].need(game, host)?, of_judge.transpose()?];
            Ok(needs.into_iter().flatten().min_by_key(|need| need.cached))
        })
    }

    /// Checks the matchup and loads what its workers share, solving the game if need be.
    pub(crate) fn prepare(&self, host: &Host) -> Result<Prepared<'_>> {
        self.check(host)?;
        self.check_solvable(host)?;
        let plain: Box<dyn PlainPlay> =
            with_game!(&self.rules, game => Box::new(Seated::new(self, game, host)?));
        let kernel = Kernel::new(self, host).map(|kernel| kernel.with_tables(self, host));
        Ok(Prepared { matchup: self, kernel: kernel.transpose()?, plain })
    }
}

/// A matchup that is ready to be played, from any number of threads.
pub struct Prepared<'a> {
    matchup: &'a Matchup,
    pub(super) kernel: Option<Kernel>,
    plain: Box<dyn PlainPlay + 'a>,
}

impl Prepared<'_> {
    /// An engine for one worker.
    pub fn engine(&self) -> Box<dyn Engine + '_> {
        self.kernel.clone().map_or_else(|| self.plain_engine(), |kernel| Box::new(kernel))
    }

    /// An engine for one worker, leaving the kernel aside.
    pub fn plain_engine(&self) -> Box<dyn Engine + '_> {
        self.plain.engine()
    }

    /// The games in one unit of work: some milliseconds' worth. No result depends on it.
    pub fn block_size(&self) -> u64 {
        let in_kernel = self.kernel.is_some();
        let size = |strategy: &Strategy| match strategy {
            Strategy::Search(_) => 2,
            Strategy::Learned(learned) if learned.searches() => 2,
            Strategy::External(_) | Strategy::Custom(_) => 16,
            _ if !in_kernel && self.matchup.judge.is_some() => 64,
            _ if !in_kernel => 512,
            _ if self.matchup.judged_key().is_some() => 2048,
            Strategy::Perfect(_) | Strategy::Learned(_) => 2048,
            Strategy::Weighted(_) => 4096,
            _ => with_game!(&self.matchup.rules, game => game.kernel_block()),
        };
        let [a, b] = &self.matchup.agents;
        // A judge of batches is only fast with many games, however slow its opponent is.
        let is_batched = a.strategy.batch_judge().or(b.strategy.batch_judge()).is_some();
        if is_batched { 4096 } else { size(&a.strategy).min(size(&b.strategy)) }
    }

    /// Where perfect plays perfect, what the first player can expect of the objective.
    pub fn exact_first_returns(&self) -> Option<f64> {
        self.plain.exact_first_returns()
    }

    /// Plays the game with this number, from 1, on the plain engine, and tells all of it.
    pub fn transcript(&self, number: u64) -> Result<(GameRecord, Vec<Roll>)> {
        self.plain.transcript(number)
    }
}

/// A [`Seated`] of any game.
trait PlainPlay: Send + Sync {
    fn engine(&self) -> Box<dyn Engine + '_>;
    fn exact_first_returns(&self) -> Option<f64>;
    fn transcript(&self, number: u64) -> Result<(GameRecord, Vec<Roll>)>;
}

/// A matchup's agents, ready to play its game on the plain engine.
pub(super) struct Seated<'a, G: Game> {
    matchup: &'a Matchup,
    game: &'a G,
    starts: [G::State; 2],
    agents: [Maker<G>; 2],
    /// What measures errors and luck, if they are gathered.
    judge: Option<SharedEvaluator<G>>,
    exact_first_returns: Option<f64>,
    monitor: Monitor,
}

impl<'a, G: Simulated> Seated<'a, G> {
    pub fn new(matchup: &'a Matchup, game: &'a G, host: &Host) -> Result<Self> {
        let ([a, b], starts) = (&matchup.agents, matchup.starts(game)?);
        let agents = [a.prepare(game, host)?, b.prepare(game, host)?];
        let judge = matchup.judge_of(game, host)?;
        let is_flawless = a.is_flawless(matchup.objective) && b.is_flawless(matchup.objective);
        let exact = match (&a.strategy, &b.strategy) {
            // Our own table is finer than an imported one.
            (Strategy::Perfect(a), Strategy::Perfect(b))
                if is_flawless && matchup.judge.is_none() =>
            {
                let finer = if b.table.is_none() { b } else { a };
                Some(
                    judge
                        .clone()
                        .map_or_else(|| finer.evaluator(game, &game.start(Seat::A), host), Ok)?,
                )
            }
            _ => None,
        };
        let exact_first_returns = exact.map(|t| t.expected(game, &starts[0], Seat::A));
        Ok(Self {
            matchup,
            game,
            starts,
            agents,
            judge,
            exact_first_returns,
            monitor: host.monitor.clone(),
        })
    }

    pub fn engine_with<'s>(&'s self, observer: impl Observer<G> + 's) -> Box<dyn Engine + 's> {
        let plain = self.observed_by(observer);
        if self.matchup.agents.iter().all(|agent| agent.strategy.batch_judge().is_none()) {
            return Box::new(plain);
        }
        let follower = plain.observer.is_watching().then(|| -> Follower {
            let script = Script::default();
            (Box::new(plain.led_by(script.clone())), script)
        });
        Box::new(Lockstep::new(self.observed_by(()), follower))
    }

    pub fn observed_by<O: Observer<G>>(&self, observer: O) -> Plain<'_, G, O> {
        let agents = self.agents.each_ref().map(|make| make());
        Plain::new(self.matchup, self.game, self.starts, agents, observer, &self.monitor)
    }
}

impl<G: Simulated> PlainPlay for Seated<'_, G> {
    fn engine(&self) -> Box<dyn Engine + '_> {
        let mut observers: Observers<G> = Vec::new();
        if let Some(judge) = &self.judge {
            let sums = JudgeSums::new(self.matchup, self.game, &self.starts[0], &**judge);
            observers.push(Box::new(Judge::new(&**judge, sums)));
        }
        if self.matchup.gather.drama {
            observers.push(Box::new(Drama::new(self.game)));
        }
        // A list of observers costs a call for each event, so the usual case does without one.
        if observers.is_empty() {
            return self.engine_with(G::Statistics::default());
        }
        observers.push(Box::new(G::Statistics::default()));
        self.engine_with(observers)
    }

    fn exact_first_returns(&self) -> Option<f64> {
        self.exact_first_returns
    }

    fn transcript(&self, number: u64) -> Result<(GameRecord, Vec<Roll>)> {
        let mut engine = self.observed_by(Narrator::default());
        let record = engine.play_game(number - 1, &mut Tally::default())?;
        Ok((record, engine.observer.rolls))
    }
}
