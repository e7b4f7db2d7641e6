//! The keys and presets of race games.

use super::dice::{Dice, DiceSpec};
use super::rule_set::Preset;
use super::square::{NAMED_ROUTES, Spot, Spots, Square, Squares};
use crate::error::{Error, Result};
use crate::options::kind::{Choice, Flag, Kind, Whole};
use crate::options::{Options, Spec, fold_name, options};

pub const MAX_PIECES: u8 = 15;

options! {
    /// The keys of a race game.
    ///
    /// The kernel and the solver have their own copies of the rules. Each takes this struct apart
    /// without `..`, so that a new key does not compile until both have dealt with it.
    pub struct RaceKeys {
        /// for each player
        pieces: u8 = 7, Whole(1..=MAX_PIECES), UnlessDefault;
        /// the squares that a piece visits
        route: Vec<Square> = Squares.read("bell").expect("it is built in"), Squares, UnlessDefault;
        /// the marked squares
        rosettes: Vec<Spot> = [4, 8, 14].map(Spot::Step).into(), Spots, UnlessDefault;
        /// what is thrown
        dice: Dice = "four-binary".parse().expect("it is built in"), DiceSpec, UnlessDefault;
        /// a piece on a rosette cannot be landed on
        safe_rosettes: bool = true, Flag, UnlessDefault;
        /// landing on a rosette gives another roll
        rosette_rolls_again: bool = true, Flag, UnlessDefault;
        /// a capture gives another roll
        capture_rolls_again: bool = false, Flag, UnlessDefault;
        /// bearing off needs the exact roll
        exact_exit: bool = true, Flag, UnlessDefault;
        /// where a captured piece goes; if the first square is taken, it goes to the hand
        captured_to: CapturedTo = CapturedTo::Hand, Choice("place", &CAPTURED_TO), UnlessDefault;
    }
}

pub static RACE_PRESETS: &[Preset] = &[
    Preset {
        name: "finkel",
        changes: "",
        summary: "the modern game (also `modern`); modern convention",
    },
    Preset {
        name: "kendall",
        changes: "rosette_rolls_again=false",
        summary: "the early game with havens and no extra roll; Timothy Kendall's view",
    },
    Preset {
        name: "twenty-squares",
        changes: "pieces=5,route=straight,dice=d4,safe_rosettes=false",
        summary: "20 Squares on the club-shaped board; a modern adaptation",
    },
    Preset {
        name: "aseb",
        changes: "pieces=5,route=straight",
        summary: "the club-shaped board with tetrahedra; as on RoyalUr.net",
    },
    Preset {
        name: "masters",
        changes: "route=masters,dice=three-binary,safe_rosettes=false",
        summary: "a longer route and no safe rosettes; as on RoyalUr.net",
    },
    Preset {
        name: "blitz",
        changes: "pieces=5,route=masters,safe_rosettes=false,capture_rolls_again=true",
        summary: "five pieces, and a capture rolls again; as on RoyalUr.net",
    },
];

/// Where a captured piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapturedTo {
    Hand,
    FirstSquare,
}

const CAPTURED_TO: [(&str, CapturedTo); 2] =
    [("hand", CapturedTo::Hand), ("first-square", CapturedTo::FirstSquare)];

impl RaceKeys {
    /// Reads `spec`. A built-in route brings its own rosettes, and any other must be given some.
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let mut keys = Self::read(spec)?;
        if let (Some(route), None) = (spec.text("route"), spec.text("rosettes")) {
            let named = NAMED_ROUTES.iter().find(|named| named.0 == fold_name(route));
            let (_, _, rosettes) = named.ok_or_else(|| {
                Error::input("a route of your own needs its `rosettes`")
                    .with_fix(
                        "list their squares or steps, as in rosettes=O1+M4, or say rosettes=none",
                    )
                    .with_key("route")
            })?;
            keys.set("rosettes", rosettes)?;
        }
        Ok(keys)
    }
}
