//! Per-game rows on their way to a table. Each has a fixed size, and so a fixed place in its
//! matchup's file, whichever thread or run plays the game.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::progress::Progress;
use super::share::Share;
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::host::Store;
use crate::monitor::Monitor;
use crate::sim::tally::GameRecord;

pub const EXTENSION: &str = "rows";
pub const ROW_BYTES: usize = 24;
const ROWS_PER_READ: u64 = 1 << 16;
/// The count of rolls stays below this bit, and the seats and a flag take the bits from here up.
const SEATS_SHIFT: u32 = 24;

type PackedGame = [u8; ROW_BYTES];

fn encode(game: &GameRecord) -> PackedGame {
    let winner = game.winner.map_or(2, |seat| seat as u32);
    let seats = game.first as u32 | winner << 1 | u32::from(game.counters.is_some()) << 3;
    let [a, b] = game.counters.unwrap_or_default().map(i32::cast_unsigned);
    let words = [game.rolls | seats << SEATS_SHIFT, game.moves, game.turns, game.captures, a, b];
    bytemuck::cast(words.map(u32::to_le))
}

fn decode(row: &PackedGame) -> GameRecord {
    let [head, moves, turns, captures, a, b] =
        bytemuck::cast::<_, [u32; 6]>(*row).map(u32::from_le);
    let (seats, rolls) = ((head >> SEATS_SHIFT) as usize, head & ((1 << SEATS_SHIFT) - 1));
    let (first, winner) = (Seat::BOTH[seats & 1], Seat::BOTH.get(seats >> 1 & 3).copied());
    let counters = (seats >> 3 == 1).then_some([a, b].map(u32::cast_signed));
    GameRecord { first, winner, rolls, moves, turns, captures, counters }
}

/// A sum, so that blocks can be added in any order.
fn checksum(first: u64, rows: &[PackedGame]) -> u64 {
    (first..).zip(rows).map(|(index, row)| xxh3_64_with_seed(row, index)).fold(0, u64::wrapping_add)
}

/// One matchup's file of rows.
pub struct Spool {
    store: Arc<dyn Store>,
    pub path: PathBuf,
}

impl Spool {
    pub fn new(store: &Arc<dyn Store>, folder: &Path, progress: &Progress) -> Self {
        let Share { turn, turns } = progress.share;
        let path = folder.join(format!("{}-{turn}-{turns}.{EXTENSION}", progress.key));
        Self { store: Arc::clone(store), path }
    }

    /// Stores the games from the place `first` on, and returns their checksum.
    pub fn write(&self, first: u64, games: &[GameRecord]) -> Result<u64> {
        let rows: Vec<PackedGame> = games.iter().map(encode).collect();
        let written =
            self.store.write_at(&self.path, first * ROW_BYTES as u64, rows.as_flattened());
        written.map_err(Error::io("write", &self.path))?;
        Ok(checksum(first, &rows))
    }

    /// Stores the rows of a shard's `part`, from `source`, among the whole matchup's. Returns their
    /// checksum here.
    pub fn copy_from(&self, source: &Self, part: &Progress, monitor: &Monitor) -> Result<u64> {
        let mut sum = 0_u64;
        source.read(part, monitor, |first, mut records| {
            for games in part.share.games(first..first + records.len() as u64) {
                let (stretch, rest) = records.split_at((games.end - games.start) as usize);
                sum = sum.wrapping_add(self.write(games.start, stretch)?);
                records = rest;
            }
            Ok(())
        })?;
        Ok(sum)
    }

    /// Hands every game of `progress` to `take` in order, in batches with their first place.
    /// It fails, at the latest after the last batch, if the rows are not those that were stored.
    pub fn read(
        &self,
        progress: &Progress,
        monitor: &Monitor,
        mut take: impl FnMut(u64, &[GameRecord]) -> Result<()>,
    ) -> Result<()> {
        let damaged = || {
            Error::input(format!(
                "the stored games in {} are missing or damaged",
                self.path.display()
            ))
        };
        let (mut sum, mut place) = (0_u64, 0);
        let mut file = self.store.open(&self.path).unwrap_or_else(|_| Box::new(io::empty()));
        for range in progress.played.ranges() {
            let mut gap = file.by_ref().take((range.start - place) * ROW_BYTES as u64);
            io::copy(&mut gap, &mut io::sink()).map_err(|_| damaged())?;
            place = range.end;
            for first in range.clone().step_by(ROWS_PER_READ as usize) {
                monitor.check()?;
                let mut rows =
                    vec![PackedGame::default(); (range.end - first).min(ROWS_PER_READ) as usize];
                file.read_exact(rows.as_flattened_mut()).map_err(|_| damaged())?;
                sum = sum.wrapping_add(checksum(first, &rows));
                take(first, &rows.iter().map(decode).collect::<Vec<_>>())?;
            }
        }
        if progress.rows == Some(sum) { Ok(()) } else { Err(damaged()) }
    }
}
