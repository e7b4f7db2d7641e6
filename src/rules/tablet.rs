//! The rules of the tablet game, after Irving Finkel's reconstruction.

use super::dice::Dice;
use super::route::Route;
use super::rule_set::{Bird, Preset, RuleSet};
use super::square::{Spots, Squares};
use crate::error::{Error, Result};
use crate::options::kind::{Choice, Flag, Kind, Optional, Whole};
use crate::options::{Key, Options, Spec, options};

const COUNTERS: Whole<u16> = Whole(0..=10_000);

pub const TABLET: Preset = Preset {
    name: "tablet",
    changes: "",
    summary: "five birds, two dice and counters; Irving Finkel's reconstruction of the 177 BC game",
};

options! {
    /// The keys of the tablet game.
    pub struct TabletKeys {
        /// for each player, before the stake
        counters: u16 = 25, COUNTERS, UnlessDefault;
        /// what each player puts into the pool
        stake: u16 = 10, COUNTERS, UnlessDefault;
        /// the counters that the Swallow wins on a rosette, and pays for passing one
        swallow_value: u16 = 3, COUNTERS, UnlessDefault;
        /// the same for the Storm-bird
        storm_bird_value: u16 = 4, COUNTERS, UnlessDefault;
        /// the same for the Raven
        raven_value: u16 = 4, COUNTERS, UnlessDefault;
        /// the same for the Rooster
        rooster_value: u16 = 4, COUNTERS, UnlessDefault;
        /// the same for the Eagle
        eagle_value: u16 = 5, COUNTERS, UnlessDefault;
        /// the step on which the Swallow enters
        swallow_entry: u8 = 4, Whole(1..=16), UnlessDefault;
        /// a bird may enter once all earlier birds have entered (`first-entry`), while none of them
        /// is waiting (`always`), or at any time (`free`)
        entry_order: EntryOrder = EntryOrder::FirstEntry, Choice("order", &ENTRY_ORDERS), UnlessDefault;
        /// two of a player's birds may share a square, and cannot then be hit
        sharing: bool = false, Flag, UnlessDefault;
        /// when passing a rosette is fined
        fine: Fine = Fine::Always, Choice("fine", &FINES), UnlessDefault;
        /// landing on a rosette gives another roll
        rosette_rolls_again: bool = false, Flag, UnlessDefault;
        /// what the loser pays for each bird left on the board: a number, or the bird's value
        penalty: Option<u16> = None, Optional("value", COUNTERS), UnlessDefault;
        /// who gets what is left in the pool at the end
        pool_to: PoolTo = PoolTo::Nobody, Choice("taker of the pool", &TAKERS), UnlessDefault;
        /// every payment is made in full, so purses and the pool may fall below 0
        debt: bool = false, Flag, UnlessDefault;
        /// how many birds each player has, from the Swallow on; fewer make a smaller game for study
        birds: u8 = 5, Whole(1..=5), UnlessDefault;
    }
}

/// The birds' names, in their order of entry.
pub const BIRD_NAMES: [&str; 5] = ["Swallow", "Storm-bird", "Raven", "Rooster", "Eagle"];
const ENTRY_THROWS: [u8; 5] = [2, 5, 6, 7, 10];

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

/// Who gets what is left in the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolTo {
    Nobody,
    Winner,
}

const TAKERS: [(&str, PoolTo); 2] = [("nobody", PoolTo::Nobody), ("winner", PoolTo::Winner)];

/// The tablet game: its rules, checked and compiled. Parse one from a spec such as
/// `tablet:sharing=true`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tablet {
    pub(crate) keys: TabletKeys,
    /// All five, however many take part.
    pub(crate) birds: [Bird; 5],
    /// By throw.
    pub(crate) entries: [Entry; 16],
    pub(crate) route: Route,
    /// The d4, then the yes/no die.
    pub(crate) dice: [Dice; 2],
}

impl Tablet {
    pub(super) fn new(spec: &Spec) -> Result<Self> {
        let keys = TabletKeys::read(spec)?;
        let TabletKeys { counters, stake, .. } = keys;
        if stake > counters {
            return Err(Error::input(format!(
                "a `stake` of {stake} is more than the {counters} `counters`"
            ))
            .with_fix("lower `stake` or raise `counters`")
            .with_key(if spec.text("stake").is_some() { "stake" } else { "counters" }));
        }
        let values = [
            keys.swallow_value,
            keys.storm_bird_value,
            keys.raven_value,
            keys.rooster_value,
            keys.eagle_value,
        ];
        let birds: [Bird; 5] = std::array::from_fn(|bird| Bird {
            name: BIRD_NAMES[bird],
            entry_throw: ENTRY_THROWS[bird],
            entry_step: if bird == 0 { keys.swallow_entry } else { ENTRY_THROWS[bird] },
            value: values[bird],
        });
        let mut entries = [Entry::default(); 16];
        for (index, bird) in birds.iter().enumerate() {
            entries[usize::from(bird.entry_throw)] =
                Entry { bird: 1 << index, step: 1 << bird.entry_step };
        }
        let route = Route::new(&Squares.read("straight")?, &Spots.read("4+8+12+16")?)?;
        Ok(Self { keys, birds, entries, route, dice: ["d4".parse()?, "yes-no".parse()?] })
    }

    /// What the loser owes for leaving `bird` on the board.
    #[inline]
    pub(crate) fn penalty_for(&self, bird: &Bird) -> u16 {
        self.keys.penalty.unwrap_or(bird.value)
    }
}

impl RuleSet for Tablet {
    const KIND: &'static str = "tablet";

    fn preset(&self) -> &'static Preset {
        &TABLET
    }

    fn keys(&self) -> Vec<Key> {
        self.keys.keys()
    }

    #[inline]
    fn route(&self) -> &Route {
        &self.route
    }

    fn birds(&self) -> &[Bird] {
        &self.birds[..self.keys.birds.into()]
    }

    fn counters_each(&self) -> Option<u16> {
        Some(self.keys.counters)
    }

    /// Every bird's worth on every rosette, one more pass of the board, and all that the end pays.
    fn lead_scale(&self) -> u32 {
        let values = || self.birds().iter().map(|bird| u32::from(bird.value));
        let on_rosettes = self.route.rosettes.0.count_ones()
            * (values().sum::<u32>() + values().max().unwrap_or(0));
        let penalties: u32 =
            self.birds().iter().map(|bird| u32::from(self.penalty_for(bird))).sum();
        let pool = match self.keys.pool_to {
            PoolTo::Nobody => 0,
            PoolTo::Winner => 2 * u32::from(self.keys.stake) + on_rosettes,
        };
        (on_rosettes + 2 * penalties + pool).max(1)
    }

    fn most_lead(&self) -> u32 {
        if self.keys.debt {
            4 * self.lead_scale()
        } else {
            2 * u32::from(self.keys.counters.max(1))
        }
    }
}
