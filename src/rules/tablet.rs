//! The rules of the tablet game, after Irving Finkel's reconstruction.

use std::fmt;

use super::dice::Dice;
use super::route::Route;
use crate::error::{Error, Result};
use crate::options::{Spec, value};

const MAX_COUNTERS: u16 = 10_000;

/// Each key and its meaning.
pub const TABLET_KEYS: [(&str, &str); 13] = [
    ("counters", "for each player, before the stake"),
    ("stake", "what each puts into the pool"),
    ("swallow_value", "won on a rosette, and paid for passing one"),
    ("storm_bird_value", "likewise"),
    ("raven_value", "likewise"),
    ("rooster_value", "likewise"),
    ("eagle_value", "likewise"),
    ("swallow_entry", "the step on which the Swallow enters"),
    (
        "entry_order",
        "earlier birds have entered once (`first-entry`), are not waiting (`always`), or do not matter (`free`)",
    ),
    ("sharing", "two of a player's birds may share a square, and cannot then be hit"),
    ("fine", "passing a rosette is fined `always`, or only `when-forced`"),
    ("rosette_rolls_again", "landing on a rosette gives another roll"),
    ("penalty", "for each of the loser's birds on the board: its `value`, or a number"),
];

/// What a "yes" makes of each throw of the d4.
pub const CONVERTED: [u8; 5] = [0, 5, 6, 7, 10];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bird {
    pub name: &'static str,
    pub value_key: &'static str,
    pub entry_throw: u8,
    pub entry_step: u8,
    pub value: u16,
}

const fn bird(
    name: &'static str,
    value_key: &'static str,
    throw: u8,
    step: u8,
    value: u16,
) -> Bird {
    Bird { name, value_key, entry_throw: throw, entry_step: step, value }
}

/// The birds in their order of entry, with the default values.
pub const BIRDS: [Bird; 5] = [
    bird("Swallow", "swallow_value", 2, 4, 3),
    bird("Storm-bird", "storm_bird_value", 5, 5, 4),
    bird("Raven", "raven_value", 6, 6, 4),
    bird("Rooster", "rooster_value", 7, 7, 4),
    bird("Eagle", "eagle_value", 10, 10, 5),
];

/// The bird that a throw enters and the step that it enters on, each as a bit; or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub bird: u8,
    pub step: u32,
}

/// What must be true of the earlier birds before one may enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryOrder {
    /// Each has entered at some time.
    FirstEntry,
    /// None is waiting.
    Always,
    Free,
}

const ENTRY_ORDERS: [(&str, EntryOrder); 3] = [
    ("first-entry", EntryOrder::FirstEntry),
    ("always", EntryOrder::Always),
    ("free", EntryOrder::Free),
];

/// When passing a rosette is fined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fine {
    Always,
    /// Only when every legal move with the throw passes one.
    WhenForced,
}

const FINES: [(&str, Fine); 2] = [("always", Fine::Always), ("when-forced", Fine::WhenForced)];

/// What the loser pays for each bird left on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Value,
    Each(u16),
}

impl Penalty {
    fn parse(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("value") {
            return Ok(Self::Value);
        }
        let fix = format!("give `value`, or a number of counters from 0 to {MAX_COUNTERS}");
        value::whole(text, 0..=MAX_COUNTERS).map(Self::Each).map_err(|error| error.with_fix(fix))
    }
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value => f.write_str("value"),
            Self::Each(counters) => write!(f, "{counters}"),
        }
    }
}

/// The tablet game: its rules, checked and compiled. Parse one from a spec such as
/// `tablet:sharing=true`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tablet {
    pub(crate) counters: u16,
    pub(crate) stake: u16,
    pub(crate) birds: [Bird; 5],
    /// By throw.
    pub(crate) entries: [Entry; 16],
    pub(crate) entry_order: EntryOrder,
    pub(crate) sharing: bool,
    pub(crate) fine: Fine,
    pub(crate) rosette_rolls_again: bool,
    pub(crate) penalty: Penalty,
    pub(crate) route: Route,
    /// The d4, then the yes/no die.
    pub(crate) dice: [Dice; 2],
}

impl Tablet {
    pub(super) fn new(spec: &Spec) -> Result<Self> {
        spec.allow_only(&TABLET_KEYS.map(|key| key.0))?;
        let amount = |key, default| {
            spec.get(key, |t| value::whole(t, 0..=MAX_COUNTERS)).map(|n| n.unwrap_or(default))
        };
        let flag = |key| spec.get(key, value::flag).map(Option::unwrap_or_default);
        let (counters, stake) = (amount("counters", 25)?, amount("stake", 10)?);
        if stake > counters {
            return Err(Error::input(format!(
                "a `stake` of {stake} is more than the {counters} `counters`"
            ))
            .with_fix("lower `stake` or raise `counters`")
            .with_key(if spec.text("stake").is_some() { "stake" } else { "counters" }));
        }
        let route = Route::from_spec(&Spec::parse("tablet:route=straight")?)?;
        let mut birds = BIRDS;
        for bird in &mut birds {
            bird.value = amount(bird.value_key, bird.value)?;
        }
        if let Some(step) = spec.get("swallow_entry", |t| value::whole(t, 1..=route.steps()))? {
            birds[0].entry_step = step;
        }
        let mut entries = [Entry::default(); 16];
        for (index, bird) in birds.iter().enumerate() {
            entries[usize::from(bird.entry_throw)] =
                Entry { bird: 1 << index, step: 1 << bird.entry_step };
        }
        Ok(Self {
            counters,
            entries,
            stake,
            birds,
            entry_order: spec
                .get("entry_order", |t| value::choice("order", t, &ENTRY_ORDERS))?
                .unwrap_or(EntryOrder::FirstEntry),
            sharing: flag("sharing")?,
            fine: spec.get("fine", |t| value::choice("fine", t, &FINES))?.unwrap_or(Fine::Always),
            rosette_rolls_again: flag("rosette_rolls_again")?,
            penalty: spec.get("penalty", Penalty::parse)?.unwrap_or(Penalty::Value),
            route,
            dice: ["d4".parse()?, "yes-no".parse()?],
        })
    }

    /// Every key with its value.
    pub(super) fn resolved(&self) -> Spec {
        let mut spec = Spec::named("tablet");
        spec.set("counters", self.counters);
        spec.set("stake", self.stake);
        self.birds.iter().for_each(|bird| spec.set(bird.value_key, bird.value));
        spec.set("swallow_entry", self.birds[0].entry_step);
        spec.set("entry_order", value::name_of(&self.entry_order, &ENTRY_ORDERS));
        spec.set("sharing", self.sharing);
        spec.set("fine", value::name_of(&self.fine, &FINES));
        spec.set("rosette_rolls_again", self.rosette_rolls_again);
        spec.set("penalty", self.penalty);
        spec
    }

    /// The one spelling that equal rules share: the keys that differ from their defaults.
    pub(super) fn identity(&self) -> String {
        let defaults = Self::new(&Spec::named("tablet")).expect("defaults are valid");
        self.resolved().without(&defaults.resolved()).to_string()
    }
}
