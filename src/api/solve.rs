//! Solving a game.

use indicatif::{HumanBytes, HumanCount};
use serde::{Deserialize, Serialize};

use super::request::{Out, Request, objective, versioned};
use crate::error::Result;
use crate::game::{Objective, Seat};
use crate::host::Host;
use crate::report::Answer;
use crate::rules::{Rules, with_game};
use crate::solve::{Job, Solvable};
use crate::table::keys_for;

/// Solves a game, or checks every byte of its table in the cache.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    pub rules: String,
    pub objective: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    pub rules: String,
    pub positions: u64,
    pub objective: Objective,
    /// The first player's chance to win, or lead.
    #[serde(rename = "first_win_probability")]
    pub first_returns: f64,
    pub tolerance: f64,
    pub bytes: u64,
    pub folder: String,
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(&self, host: &Host, _: &mut dyn Out) -> Result<Solved> {
        with_game!(&self.rules.parse::<Rules>()?, game => solve(game, objective(&self.objective)?, host))
    }
}

fn solve<G: Solvable>(game: &G, objective: Objective, host: &Host) -> Result<Solved> {
    let start = game.start(Seat::A);
    let job = Job::new(game, objective, &[start], host)?.checking_all();
    Ok(Solved {
        objective,
        first_returns: G::open(&job)?.expected(game, &start, Seat::A),
        rules: game.rules().to_string(),
        positions: job.size().positions,
        tolerance: objective.tolerance(game),
        bytes: job.size().bytes,
        folder: job.folder().display().to_string(),
    })
}

impl Answer for Solved {
    fn summary(&self) -> String {
        let (value, error) = (self.first_returns, self.tolerance);
        let found = match self.objective {
            Objective::Race => format!(
                "the first player wins {:.4}% of games (exact to ±{:.4}%)",
                100.0 * value,
                100.0 * error
            ),
            Objective::Counters => {
                let places = (-error.log10()).ceil().max(0.0) as usize;
                format!(
                    "for counters, the first player's mean lead is {value:.places$} counters (exact to ±{error:.places$})"
                )
            }
        };
        format!(
            "{}: with perfect play {found}.\nThe table has {} positions and takes {} in {}",
            self.rules,
            HumanCount(self.positions),
            HumanBytes(self.bytes),
            self.folder
        )
    }

    fn json(&self) -> String {
        format!("{:#}", keys_for(self.objective, versioned(self)))
    }
}
