//! RoyalUr.net's `.rgu` tables.
//!
//! A file is copied into this crate's own layout. That shows whether it has every position once.

pub(super) mod keys;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use serde::Deserialize;

use self::keys::{Keys, Layout, MAX_PIECES};
use super::file::{HEADER_BYTES, Values};
use super::index::{Index, Layer};
use super::memory::Memory;
use super::{SURE, Table};
use crate::error::{Error, Result};
use crate::evaluate::Evaluator;
use crate::game::Game;
use crate::game::Seat;
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::host::{Access, Found, Host};
use crate::rules::race::Race;
use crate::rules::royalur::Settings;
use crate::rules::{RuleSet, Rules};

/// The format has no checksum, so about this many values are held against those that follow them.
const VALUES_CHECKED: usize = 200_000;
const LARGEST_MISFIT: f64 = 1e-3;
/// A key has up to 34 bits. Those above the lowest 32 are the number of the map that stores it.
const MAX_MAPS: usize = 4;

#[derive(Deserialize)]
struct Header {
    /// Files from before March 2025 have none.
    value_type: Option<String>,
    game_settings: Settings,
}

/// The path of a `.rgu` file. It is read once, so that all who share this play from the same table.
#[derive(Clone)]
pub struct TableFile {
    pub path: PathBuf,
    read: Arc<OnceLock<Arc<Rgu>>>,
}

impl TableFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, read: Arc::default() }
    }

    /// Refuses a file that is damaged, or is for other rules.
    pub fn table(&self, race: &Race, host: &Host) -> Result<Arc<Table>> {
        let open =
            || host.files.get(self.path.display().to_string(), || Rgu::open(&self.path, host));
        let file = self.read.get().cloned().map_or_else(open, Ok)?;
        self.read.get_or_init(|| file).table(&self.path, race)
    }

    /// What tells the file from others wherever it is kept, once it has been read.
    pub fn hash(&self) -> Option<u64> {
        self.read.get().map(|file| file.hash)
    }
}

/// A checked `.rgu` file.
pub struct Rgu {
    race: Race,
    table: Arc<Table>,
    hash: u64,
}

fn bad(cause: impl Into<String>) -> Error {
    Error::input(cause)
        .with_fix("download it again, or leave `table` out and let urlab solve the game")
}

fn unread(cause: String) -> Error {
    Error::input(cause).with_fix("leave `table` out, and urlab solves the game itself")
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| bad("it is cut short"))
}

fn take_count(bytes: &mut &[u8]) -> Result<usize> {
    Ok(take(bytes, 4)?.iter().fold(0, |count, &byte| count << 8 | usize::from(byte)))
}

/// The rules of a table, and how its keys are packed.
fn read_settings(settings: &Settings) -> Result<(Race, &'static Layout)> {
    if !(1..=MAX_PIECES).contains(&settings.start_pieces) {
        return Err(bad(format!("it claims {} pieces a side", settings.start_pieces)));
    }
    let race = settings.race().map_err(|error| unread(error.to_string()))?;
    let layout = match race.route.name().unwrap_or_default() {
        "bell" => &keys::BELL,
        "masters" => &keys::MASTERS,
        "straight" => &keys::STRAIGHT,
        route => {
            return Err(unread(format!(
                "it is for the route `{route}`, where its keys do not say which way a piece is going"
            )));
        }
    };
    Ok((race, layout))
}

impl Rgu {
    fn open(path: &Path, Host { store, .. }: &Host) -> Result<Self> {
        let bytes = store.map(path, Access::Whole).map_err(|error| {
            let is_folder = store.find(path) == Some(Found::Folder);
            let error = if is_folder { "it is a folder".into() } else { error.to_string() };
            Error::input(format!("cannot read the table {}: {error}", path.display()))
                .with_fix("give the path of a .rgu file, or leave `table` out")
        })?;
        Self::parse(&bytes).map_err(|e| e.about(format_args!("the table {}", path.display())))
    }

    pub(super) fn parse(all: &[u8]) -> Result<Self> {
        let bytes = &mut all.strip_prefix(b"RGU").ok_or_else(|| bad("it is not a .rgu file"))?;
        if let [version @ 1..=255] = take(bytes, 1)? {
            return Err(unread(format!("it is in version {version} of the format, not 0")));
        }
        let length = take_count(bytes)?;
        let header: Header = serde_json::from_slice(take(bytes, length)?)
            .map_err(|error| bad(format!("its header is damaged: {error}")))?;
        let (width, decode): (usize, fn(u64) -> f64) = match header.value_type.as_deref() {
            Some("percent16") | None => (2, |bits| bits as f64 / 65535.0),
            Some("f32") => (4, |bits| f64::from(f32::from_bits(bits as u32)) / 100.0),
            Some("f64") => (8, |bits| f64::from_bits(bits) / 100.0),
            Some(other) => return Err(unread(format!("its values are of the type `{other}`"))),
        };
        let (race, layout) = read_settings(&header.game_settings)?;
        let count = take_count(bytes)?;
        if !(1..=MAX_MAPS).contains(&count) {
            return Err(bad(format!("it is damaged: it claims {count} maps")));
        }
        let sizes = (0..count).map(|_| take_count(bytes)).collect::<Result<Vec<_>>>()?;
        let maps = sizes.iter().map(|size| Ok(take(bytes, size.saturating_mul(4))?.as_chunks().0));
        let maps = maps.collect::<Result<Vec<_>>>()?;
        let entries: usize = sizes.iter().sum();
        let values = take(bytes, entries.saturating_mul(width))?.chunks_exact(width);
        if !bytes.is_empty() {
            return Err(bad("it is damaged: more follows its last value"));
        }
        let chances = values.map(|v| decode(v.iter().fold(0, |bits, &b| bits << 8 | u64::from(b))));
        let table =
            copy(&race, &Keys::for_file(layout, race.keys.pieces, maps[0]), &maps, chances)?;
        Ok(Self { race, table: table.into(), hash: xxhash_rust::xxh3::xxh3_64(all) })
    }

    /// Refuses rules other than the file's. With fewer pieces, a game is part of the table.
    pub fn table(&self, path: &Path, race: &Race) -> Result<Arc<Table>> {
        let own = Rules::from(self.race.clone());
        let same = race.with_pieces(self.race.keys.pieces).identity() == own.identity();
        if same && race.keys.pieces <= self.race.keys.pieces {
            return Ok(Arc::clone(&self.table));
        }
        let played = Rules::Race(race.clone().into());
        Err(Error::input(format!("the table {} is for `{own}`, not `{played}`", path.display()))
            .with_fix(format!("play `{own}`, or leave `table` out and let urlab solve the game")))
    }
}

/// The table of a file's entries.
fn copy(
    race: &Race,
    reader: &Keys,
    maps: &[&[[u8; 4]]],
    chances: impl Iterator<Item = f64>,
) -> Result<Table> {
    let entries: usize = maps.iter().map(|map| map.len()).sum();
    let index = Index::new(race, race.keys.pieces);
    let counts = 1..=race.keys.pieces;
    let layers = counts.clone().flat_map(|a| counts.clone().map(move |b| Layer::new(a, b)));
    let positions: u64 = layers.clone().map(|layer| index.census.positions(layer)).sum();
    let incomplete = |found| bad(format!("it has {found} of the game's {positions} positions"));
    if (entries as u64) < positions {
        return Err(incomplete(entries as u64));
    }
    let mut cells: Vec<Option<Memory>> = (0..256).map(|_| None).collect();
    for layer in layers.clone() {
        let numbers = HEADER_BYTES / 4 + index.census.positions(layer) as usize;
        cells[layer.id()] = Some(Memory::new(numbers)?);
    }

    let (mut last, mut found, mut samples) = (None, 0, Vec::new());
    let spacing = (entries / VALUES_CHECKED) | 1;
    let keys = (0_u64..).zip(maps).flat_map(|(high, map)| {
        map.iter().map(move |&low| high << 32 | u64::from(u32::from_be_bytes(low)))
    });
    for (at, (key, chance)) in keys.zip(chances).enumerate() {
        let owned = |p: &Position| p.mine.in_play().max(p.theirs.in_play()) <= race.keys.pieces;
        let sound = last.replace(key) < Some(key) && (-1e-6..=1.0 + 1e-6).contains(&chance);
        let Some(position) = reader.position(key).filter(|position| sound && owned(position))
        else {
            return Err(bad(format!("it is damaged at entry {}", at + 1)));
        };
        let (layer, place) = index.place(&position);
        // Finished games have entries too, but no layer.
        let Some(cells) = &mut cells[layer.id()] else { continue };
        let waiters = ((1.0 - 2.0 * chance.clamp(0.0, 1.0)) * f64::from(SURE)) as i32;
        cells.numbers()[HEADER_BYTES / 4 + place] = waiters.to_le();
        found += 1;
        if at % spacing == 0 {
            samples.push(position);
        }
    }
    if found != positions {
        return Err(incomplete(found));
    }

    let values = |layer: Layer| Some((layer, Values(Bytes::from_owner(cells[layer.id()].take()?))));
    let table = Table::new(index, layers.filter_map(values).collect());
    match samples.into_iter().find(|&position| misfit(&table, race, position) > LARGEST_MISFIT) {
        Some(position) => Err(bad(format!(
            "it is damaged: the value of {position} does not follow from its moves"
        ))),
        None => Ok(table),
    }
}

/// How far a position's chance is from the mean over its rolls.
fn misfit(table: &Table, race: &Race, position: Position) -> f64 {
    let state = RaceState::before_roll(position, Seat::A);
    let rolls = race.keys.dice.outcomes().iter();
    let mean: f64 = rolls
        .map(|roll| {
            roll.chance * table.expected(race, &race.after_throw(&state, roll.value), Seat::A)
        })
        .sum();
    (mean - table.expected(race, &state, Seat::A)).abs()
}
