//! The result of a matchup with no sampling, for agents that can state their policy.

mod chain;
mod flow;
#[cfg(test)]
mod tests;

use self::chain::Chain;
use crate::agent::Playable;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::host::Host;
use crate::solve::Numbering;

/// How games end, each chance to within 1e-6.
pub struct Outcomes {
    /// For each number of rolls from 1, the chance that A wins after that many, and that B does.
    pub endings: Vec<[f64; 2]>,
    /// The states before a roll that play can reach.
    pub states: u64,
}

impl Outcomes {
    /// Follows every game from `start`, in which A is to roll.
    pub fn of<G: Playable>(
        game: &G,
        agents: [&AgentSpec; 2],
        start: &G::State,
        host: &Host,
    ) -> Result<Self> {
        agents.iter().try_for_each(|agent| agent.check_policy(&game.rules(), host))?;
        let differ = agents[0].identity() != agents[1].identity();
        let numbering = Numbering::new(game, start, differ, host)?;
        let a = agents[0].prepare_from(game, start, host)?;
        let b = if differ { agents[1].prepare_from(game, start, host)? } else { a.clone() };
        let chain = Chain::new(&numbering, &[a, b], start, host)?;
        let mut endings = flow::endings(&chain, &host.monitor)?;
        let all: f64 = endings.as_flattened().iter().sum();
        endings.as_flattened_mut().iter_mut().for_each(|chance| *chance /= all);
        Ok(Self { endings, states: chain.states as u64 })
    }

    pub fn a_win_probability(&self) -> f64 {
        self.endings.iter().map(|[a, _]| a).sum::<f64>().min(1.0)
    }

    /// Each possible number of rolls, with its chance.
    pub fn lengths(&self) -> impl Iterator<Item = (u32, f64)> {
        (1..).zip(self.endings.iter().map(|[a, b]| a + b)).filter(|&(_, chance)| chance > 0.0)
    }

    pub fn rolls_mean(&self) -> f64 {
        self.lengths().map(|(rolls, chance)| f64::from(rolls) * chance).sum()
    }

    pub fn rolls_sd(&self) -> f64 {
        let mean = self.rolls_mean();
        let square = |(rolls, chance): (u32, f64)| (f64::from(rolls) - mean).powi(2) * chance;
        self.lengths().map(square).sum::<f64>().sqrt()
    }

    /// The fewest rolls that `share` of the games do not exceed.
    pub fn rolls_quantile(&self, share: f64) -> u32 {
        let mut sum = 0.0;
        let reached = self.lengths().find(|(_, chance)| {
            sum += chance;
            sum >= share
        });
        reached.map_or(self.endings.len() as u32, |(rolls, _)| rolls)
    }
}
