//! Solving a game.

use indicatif::{HumanBytes, HumanCount};
use serde::{Deserialize, Serialize};

use super::request::{Out, Request, versioned};
use crate::error::Result;
use crate::game::Seat;
use crate::host::Host;
use crate::report::Answer;
use crate::rules::{Rules, with_game};
use crate::solve::{Job, Solvable, TOLERANCE};

/// Solves a game, or checks every byte of its table in the cache.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    pub rules: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    pub rules: String,
    pub positions: u64,
    pub first_win_probability: f64,
    pub tolerance: f64,
    pub bytes: u64,
    pub folder: String,
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(&self, host: &Host, _: &mut dyn Out) -> Result<Solved> {
        with_game!(&self.rules.parse::<Rules>()?, game => solve(game, host))
    }
}

fn solve<G: Solvable>(game: &G, host: &Host) -> Result<Solved> {
    let start = game.start(Seat::A);
    let job = Job::new(game, &[start], host)?.checking_all();
    Ok(Solved {
        first_win_probability: G::open(&job)?.expected(game, &start, Seat::A),
        rules: game.rules().to_string(),
        positions: job.size().positions,
        tolerance: TOLERANCE,
        bytes: job.size().bytes,
        folder: job.folder().display().to_string(),
    })
}

impl Answer for Solved {
    fn summary(&self) -> String {
        format!(
            "{}: with perfect play the first player wins {:.4}% of games (exact to ±{:.4}%).\n\
             The table has {} positions and takes {} in {}",
            self.rules,
            100.0 * self.first_win_probability,
            100.0 * self.tolerance,
            HumanCount(self.positions),
            HumanBytes(self.bytes),
            self.folder
        )
    }

    fn json(&self) -> String {
        format!("{:#}", versioned(self))
    }
}
