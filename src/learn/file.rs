//! A trained net, and the file that holds it.
//!
//! The file has a line with the format's name and version, a line of JSON that describes the net,
//! the weights as little-endian 16-bit numbers, and an XXH3 checksum of all that.

use std::path::Path;

use fearless_simd::Level;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::inputs::Learnable;
use super::logistic::SURE;
use super::net::{MAX_HIDDEN, Net, Shape};
use super::recipe::Recipe;
use super::vector::Row;
use super::view::View;
use crate::error::{Error, Result};
use crate::evaluate::{Evaluator, Value};
use crate::game::{Action, Objective};
use crate::host::Host;
use crate::options::Spec;
use crate::rules::dice::Dice;
use crate::rules::{Rules, with_game};
use crate::simd::dispatch;

pub const EXTENSION: &str = "net";
const FORMAT: &str = "urlab net ";
/// A net for the race is written as version 1, which earlier programs can read.
const VERSION: u32 = 2;
/// The largest net takes under 1 MiB.
const MAX_BYTES: u64 = 4 << 20;

/// Where a net came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// See [`Learnable::net_identity`]. Equal rules give equal bytes, whatever they are called.
    pub rules: String,
    pub recipe: Recipe,
    pub trainer: u32,
    /// The self-play that it learned from.
    pub games: u64,
    pub rolls: u64,
    pub shape: Shape,
}

impl Origin {
    /// The shortest spec of the rules that the net plays.
    pub fn rules_name(&self) -> String {
        let options = Spec::parse(&self.rules).map(|spec| spec.options).unwrap_or_default();
        let as_change_to = |name: &str| {
            Rules::from_spec(&Spec { name: name.to_owned(), options: options.clone() }).ok()
        };
        let is_same = |rules: &Rules| {
            with_game!(rules, game => game.net_identity(self.recipe.objective)) == self.rules
        };
        let names = Rules::names().filter_map(as_change_to).filter(is_same).map(|r| r.to_string());
        names.min_by_key(String::len).unwrap_or_else(|| self.rules.clone())
    }
}

#[derive(Debug)]
pub struct TrainedNet {
    pub origin: Origin,
    pub(super) net: Net,
    /// Of the file. It tells this net from every other.
    pub(crate) checksum: u64,
    level: Level,
}

/// A file's bytes before the checksum.
fn encode(origin: &Origin, net: &Net) -> Vec<u8> {
    let version = if net.objective.is_race() { 1 } else { VERSION };
    let mut bytes = format!("{FORMAT}{version}\n{}\n", serde_json::json!(origin)).into_bytes();
    let weights = net.blocks.iter().flatten().flat_map(|row| row.0.as_flattened());
    bytes.extend(weights.flat_map(|weight| weight.to_le_bytes()));
    bytes
}

fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}

/// The inverse of [`encode`], from the second line on.
fn decode(bytes: &[u8]) -> Option<(Origin, Net)> {
    let (header, weights) = split_line(bytes)?;
    let origin: Origin = serde_json::from_slice(header).ok()?;
    let (shape, (numbers, _)) = (origin.shape, weights.as_chunks());
    let is_sound = (1..=MAX_HIDDEN).contains(&shape.hidden) && shape.rows() > 0;
    if !is_sound || weights.len() != shape.blocks() * shape.rows() * size_of::<Row>() {
        return None;
    }
    let mut blocks = vec![vec![Row::ZERO; shape.rows()]; shape.blocks()];
    let places = blocks.iter_mut().flatten().flat_map(|row| row.0.as_flattened_mut());
    places.zip(numbers).for_each(|(place, &number)| *place = i16::from_le_bytes(number));
    let objective = origin.recipe.objective;
    Some((origin, Net { objective, shape, blocks }))
}

impl TrainedNet {
    pub(super) fn new(origin: Origin, net: Net, level: Level) -> Self {
        Self { checksum: xxh3_64(&encode(&origin, &net)), origin, net, level }
    }

    /// Whether a file begins as a net does, of whatever version.
    pub fn is_net_file(path: &Path, host: &Host) -> bool {
        host.store.read(path, FORMAT.len() as u64).is_ok_and(|start| start == FORMAT.as_bytes())
    }

    /// Refuses a file that is missing, damaged, or not a net that this version can read.
    pub fn read(path: &Path, host: &Host) -> Result<Self> {
        let refuse = |fault: &str, fix: &str| {
            Error::input(format!("the net {} {fault}", path.display())).with_fix(fix)
        };
        let bytes = host.store.read(path, MAX_BYTES).map_err(|error| {
            refuse(&format!("cannot be read: {error}"), "name a file that `urlab train` wrote")
        })?;
        Self::from_bytes(&bytes).map_err(|(fault, fix)| refuse(&fault, fix))
    }

    /// The net in a file with these bytes, or else what is wrong with it and the fix.
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, (String, &'static str)> {
        let Some(versioned) = bytes.strip_prefix(FORMAT.as_bytes()) else {
            return Err((
                "is damaged, or is not a net".into(),
                "name a file that `urlab train` wrote",
            ));
        };
        let damaged =
            || ("is damaged".into(), "copy it again, or make it again with `urlab train`");
        let (version, rest) = split_line(versioned).ok_or_else(damaged)?;
        let version = String::from_utf8_lossy(version).parse::<u32>().map_err(|_| damaged())?;
        if version > VERSION {
            let fault =
                format!("has format version {version}, and this urlab reads up to {VERSION}");
            return Err((fault, "install a newer urlab"));
        }
        let (content, checksum) = rest.split_last_chunk().ok_or_else(damaged)?;
        let checksum = u64::from_le_bytes(*checksum);
        let is_whole = xxh3_64(&bytes[..bytes.len() - size_of::<u64>()]) == checksum;
        let (origin, net) = decode(content).filter(|_| is_whole).ok_or_else(damaged)?;
        Ok(Self { origin, net, checksum, level: Level::new() })
    }

    /// The content of its file.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = encode(&self.origin, &self.net);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Sixteen hexadecimal digits that tell this net from every other.
    pub fn checksum(&self) -> String {
        format!("{:016x}", self.checksum)
    }

    pub fn net(&self) -> &Net {
        &self.net
    }

    /// Whether this net was trained for these rules.
    pub fn plays(&self, game: &impl Learnable) -> bool {
        let Net { shape, objective, .. } = self.net;
        self.origin.rules == game.net_identity(objective)
            && shape == Shape::new(game, shape.hidden, objective)
    }

    /// The mover's value, from the part of it that a [`View`] of `state` gives.
    #[inline(always)]
    fn in_full<G: Learnable>(&self, game: &G, state: &G::State, value: Value) -> Value {
        let Some(counters) = game.counter_inputs(self.net.objective) else { return value };
        let so_far = Value::from(game.lead(state, game.mover(state))) << counters.bits;
        (so_far + value).clamp(-SURE, SURE)
    }

    /// Lends `work` the room for a [`View`]. The usual net needs no allocation for it.
    #[inline(always)]
    fn with_room<T>(&self, work: impl FnOnce(&mut [[Row; 2]]) -> T) -> T {
        match self.net.blocks.len() {
            1 => work(&mut [[Row::ZERO; 2]]),
            blocks => work(&mut vec![[Row::ZERO; 2]; blocks]),
        }
    }
}

/// Only for a game that the net [plays](TrainedNet::plays).
impl<G: Learnable> Evaluator<G> for TrainedNet {
    fn objective(&self) -> Objective {
        self.net.objective
    }

    fn sure(&self) -> Value {
        SURE
    }

    fn range(&self, game: &G) -> [f64; 2] {
        let most = game.counter_inputs(self.net.objective).map(|it| (SURE >> it.bits) as f64);
        most.map_or([0.0, 1.0], |most| [-most, most])
    }

    fn before_roll(&self, game: &G, state: &G::State) -> Value {
        let value = self.with_room(|room| {
            dispatch!(self.level, simd => {
                View::new(simd, game, &self.net, room, state).before_roll(game.mover(state))
            })
        });
        self.in_full(game, state, value)
    }

    fn after_throws(&self, game: &G, state: &G::State, dice: &Dice, values: &mut Vec<Value>) {
        self.with_room(|room| {
            dispatch!(self.level, simd => {
                let view = View::new(simd, game, &self.net, room, state);
                for outcome in dice.outcomes() {
                    let after = game.after_throw(state, outcome.value);
                    let value = view.after_throw(game.mover(state), &after).0;
                    values.push(self.in_full(game, state, value));
                }
            });
        });
    }

    fn best_action(&self, game: &G, state: &G::State) -> (Value, Action) {
        let (value, action) = self.with_room(|room| {
            dispatch!(self.level, simd => {
                View::new(simd, game, &self.net, room, state).best_action(state)
            })
        });
        (self.in_full(game, state, value), action)
    }
}
