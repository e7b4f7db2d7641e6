//! The keys and presets of race games.

use super::dice::{Dice, DiceSpec, MAX_ROLL};
use super::lengths::Lengths;
use super::rule_set::Preset;
use super::square::{MAX_STEPS, NAMED_ROUTES, Spot, Spots, Square, Squares};
use crate::error::{Error, Result};
use crate::options::kind::{Choice, Flag, Kind, List, Optional, Whole};
use crate::options::value::name_of;
use crate::options::{Options, Spec, fold_name, options, unknown};

pub const MAX_PIECES: u8 = 15;

options! {
    /// The keys of a race game.
    ///
    /// The kernel has its own copy of the rules. It takes this struct apart without `..`, so that
    /// a new key does not compile until the kernel plays it or declines it.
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
        /// squares that protect a piece as a safe rosette does
        safe_squares: Vec<Spot> = Vec::new(), Spots, UnlessDefault;
        /// a move that would end on a protected opposing piece ends one step further instead
        hop: bool = false, Flag, UnlessDefault;
        /// rolls that give another roll, even if nothing could move
        roll_again_on: Option<Vec<u8>> = None, Optional("none", List(Whole(0..=MAX_ROLL))), UnlessDefault;
        /// the only rolls with which a piece may leave the hand
        enter_on: Option<Vec<u8>> = None, Optional("any", List(Whole(1..=MAX_ROLL))), UnlessDefault;
        /// the step on which a piece enters, whatever the roll
        enter_at: Option<u8> = None, Optional("roll", Whole(1..=MAX_STEPS)), UnlessDefault;
        /// the first to bear off this many pieces wins
        pieces_to_win: Option<u8> = None, Optional("all", Whole(1..=MAX_PIECES)), UnlessDefault;
        /// a move may pass over a piece of its own side
        pass_own: bool = true, Flag, UnlessDefault;
        /// where a player's pieces may share a square; two or more are protected
        stack: Stack = Stack::None, Stacks, UnlessDefault;
        /// the most pieces on one square
        stack_limit: Option<u8> = None, Optional("none", Whole(1..=MAX_PIECES)), UnlessDefault;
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
    Preset {
        name: "playur",
        changes: "stack=rosettes",
        summary: "the modern game, with stacks on rosettes; as played online",
    },
    Preset {
        name: "rc-bell",
        changes: "dice=bell-lots,safe_rosettes=false,rosette_rolls_again=false,\
                  roll_again_on=1+4+5,enter_on=5,enter_at=1",
        summary: "a 5 to enter, and extra rolls from the dice; after R. C. Bell (1960)",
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

/// Where a player's pieces may share a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stack {
    None,
    Rosettes,
    Anywhere,
    On(Vec<Spot>),
}

const STACKS: [(&str, Stack); 3] =
    [("none", Stack::None), ("rosettes", Stack::Rosettes), ("anywhere", Stack::Anywhere)];

/// The kind of the key `stack`.
struct Stacks;

impl Kind for Stacks {
    type Value = Stack;

    fn names(&self) -> Vec<&'static str> {
        STACKS.map(|named| named.0).into()
    }

    fn read(&self, text: &str) -> Result<Stack> {
        if text.contains(|letter: char| letter.is_ascii_digit()) {
            return Spots.read(text).map(Stack::On);
        }
        let named = STACKS.into_iter().find(|named| named.0 == fold_name(text));
        named.map(|named| named.1).ok_or_else(|| {
            unknown("place", text, self.names()).edit(|error| {
                *error.fix.get_or_insert_default() += ", or steps or squares such as 1+M4";
            })
        })
    }

    fn write(&self, stack: &Stack) -> String {
        let Stack::On(spots) = stack else { return name_of(stack, &STACKS).to_owned() };
        Spots.write(spots)
    }

    fn takes(&self) -> String {
        "none, rosettes, anywhere, or steps or squares joined by +".to_owned()
    }
}

impl RaceKeys {
    /// Spells values that play alike in one way, so that equal rules have equal keys.
    pub(super) fn tidy(&mut self) {
        self.roll_again_on.take_if(|rolls| rolls.is_empty());
        for rolls in [&mut self.roll_again_on, &mut self.enter_on].into_iter().flatten() {
            rolls.sort_unstable();
            rolls.dedup();
        }
        self.pieces_to_win.take_if(|needed| *needed == self.pieces);
        self.stack_limit.take_if(|_| self.stack == Stack::None);
    }

    /// Reads `spec`. A built-in route brings its own rosettes, and any other must be given some.
    pub fn from_spec(spec: &Spec) -> Result<Self> {
        let spec = &Lengths::spelled_out(spec)?;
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
