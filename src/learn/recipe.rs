//! How a net is to be trained.

use serde::{Deserialize, Serialize};

use super::net::MAX_HIDDEN;
use crate::options::kind::{Optional, Whole};
use crate::options::{Options, Spec, options};

/// Raise this with any change that makes the same recipe give another net.
pub const TRAINER_VERSION: u32 = 1;

/// With `training=auto`, the rolls of self-play for each piece, and the most pieces that count.
const ROLLS_PER_PIECE: u64 = 5_000_000;
const MOST_PIECES: u8 = 7;

options! {
    /// The keys that say how a net is trained.
    #[derive(Serialize, Deserialize)]
    pub struct Recipe {
        /// the net's hidden units; more are stronger and slower
        hidden: u16 = 96, Whole(2..=MAX_HIDDEN), Always;
        /// the games of self-play; `auto` plays 5 million rolls for each piece, up to 35 million
        training: Option<u64> = None, Optional("auto", Whole(1..=1_000_000_000)), Always;
    }
}

/// Where training ends.
#[derive(Clone, Copy)]
pub enum Budget {
    Games(u64),
    /// These take about as long under any rules, however long their games are.
    Rolls(u64),
}

impl Recipe {
    /// The shortest spec of the agent that plays by this recipe's net.
    pub fn agent(&self) -> String {
        let [own, usual] =
            [self.keys(), Self::declared()].map(|keys| Spec::of_keys("learned", keys));
        own.without(&usual).to_string()
    }

    pub(super) fn budget(&self, pieces: u8) -> Budget {
        let rolls = ROLLS_PER_PIECE * u64::from(pieces.min(MOST_PIECES));
        self.training.map_or(Budget::Rolls(rolls), Budget::Games)
    }
}
