//! A solved table or a net, made ready for the lanes of a race game.

use std::sync::Arc;

use super::sums::RaceSums;
use crate::error::Result;
use crate::evaluate::Value;
use crate::game::{Game, Objective, Seat};
use crate::host::Host;
use crate::learn::{NetSource, value_of_move};
use crate::rules::race::Race;
use crate::solve::{Finder, Job, TableFile, block_table};

/// What scores positions. A higher score is better for the player about to roll.
#[derive(Clone)]
pub enum Valuer {
    Table(Arc<Finder>),
    Net(Arc<RaceSums>),
}

impl Valuer {
    /// The table in `file`, or else our own.
    pub fn table(race: &Race, file: Option<&TableFile>, host: &Host) -> Result<Self> {
        let table = match file {
            Some(file) => file.table(race, host)?,
            None => block_table(&Job::new(race, Objective::Race, &[race.start(Seat::A)], host)?)?,
        };
        Ok(Self::Table(Arc::new(Finder::new(table))))
    }

    pub fn net(race: &Race, source: &NetSource, bits: u32, host: &Host) -> Result<Self> {
        let net = source.net(race, host)?;
        let name = format!("{} {bits}", net.checksum());
        host.opened.get(name, || Ok(RaceSums::new(race, &net, bits))).map(Self::Net)
    }

    /// Whether both give the same scores.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(one), Self::Table(other)) => Arc::ptr_eq(&one.table, &other.table),
            (Self::Net(one), Self::Net(other)) => one.is(other),
            _ => false,
        }
    }

    /// What the plain engine's evaluator says of a move with this score.
    #[inline(always)]
    pub fn value(&self, score: i32) -> Value {
        match self {
            Self::Table(_) => score.into(),
            Self::Net(_) => value_of_move(score),
        }
    }
}
