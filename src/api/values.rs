//! A solved game, for many positions at once.

use super::request;
use crate::error::Result;
use crate::game::{Game, Objective, Seat};
use crate::host::Host;
use crate::monitor::Monitor;
use crate::rules::{Rules, with_game};
use crate::solve::{Solution, Solvable};

/// A [`Solution`] of any game.
pub trait AnySolution: Send + Sync {
    fn of_texts(&self, positions: &[String], monitor: &Monitor) -> Result<Vec<f64>>;
    fn of_steps(&self, steps: &[u8], monitor: &Monitor) -> Result<Vec<f64>>;
    fn sample(&self, count: usize, seed: u64, noise: f64, monitor: &Monitor) -> Result<Vec<u8>>;
}

impl<G: Game> AnySolution for Solution<G> {
    fn of_texts(&self, positions: &[String], monitor: &Monitor) -> Result<Vec<f64>> {
        let value = |(index, text): (usize, &String)| {
            monitor.check()?;
            self.win_probability(text)
                .map_err(|error| error.about(format_args!("positions[{index}]")))
        };
        positions.iter().enumerate().map(value).collect()
    }

    fn of_steps(&self, steps: &[u8], monitor: &Monitor) -> Result<Vec<f64>> {
        self.values(steps, monitor)
    }

    fn sample(&self, count: usize, seed: u64, noise: f64, monitor: &Monitor) -> Result<Vec<u8>> {
        self.sample(count, seed, noise, monitor)
    }
}

pub struct Values {
    pub solution: Box<dyn AnySolution>,
    pub rules: String,
    pub objective: Objective,
    /// The first player's chance to win, or lead.
    pub first_returns: f64,
    pub pieces: usize,
    pub off: u8,
    /// The lowest number in a position.
    pub lowest: i8,
}

impl Values {
    pub fn new(rules: &str, objective: &Option<String>, host: &Host) -> Result<Self> {
        with_game!(&rules.parse::<Rules>()?, game => Self::of(game, request::objective(objective)?, host))
    }

    fn of<G: Solvable>(game: &G, objective: Objective, host: &Host) -> Result<Self> {
        let solution = Solution::new(game, objective, host)?;
        Ok(Self {
            rules: game.rules().to_string(),
            objective,
            first_returns: solution.first_win_probability(),
            pieces: game.pieces(&game.start(Seat::A), Seat::A).len(),
            off: game.off_step(),
            lowest: if game.birds().is_empty() { 0 } else { -1 },
            solution: Box::new(solution),
        })
    }
}
