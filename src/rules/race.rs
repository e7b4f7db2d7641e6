//! The rules of race games, in which a player's pieces are all alike.

use super::dice::{Dice, MAX_ROLL};
use super::route::{Route, steps_in};
use crate::error::{Error, Result};
use crate::options::Spec;
use crate::options::value::{self, join};

pub const MAX_PIECES: u8 = 15;

/// Each key and its meaning.
pub const RACE_KEYS: [(&str, &str); 9] = [
    ("pieces", "for each player, 1 to 15"),
    ("route", "a name, or squares such as O4-O1+M1-M8+O8+O7"),
    ("rosettes", "steps or squares, or `none`"),
    ("dice", "a name, or a dice spec in round brackets"),
    ("safe_rosettes", "a piece on a rosette cannot be landed on"),
    ("rosette_rolls_again", "landing on a rosette gives another roll"),
    ("capture_rolls_again", "a capture gives another roll"),
    ("exact_exit", "bearing off needs the exact roll"),
    ("captured_to", "`hand`, or `first-square` if that is free"),
];

/// Each preset, as its changes to the defaults.
pub const RACE_PRESETS: [(&str, &str); 6] = [
    ("finkel", ""),
    ("kendall", "rosette_rolls_again=false"),
    ("twenty-squares", "pieces=5,route=straight,dice=d4,safe_rosettes=false"),
    ("aseb", "pieces=5,route=straight"),
    ("masters", "route=masters,dice=three-binary,safe_rosettes=false"),
    ("blitz", "pieces=5,route=masters,safe_rosettes=false,capture_rolls_again=true"),
];

/// Where a captured piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapturedTo {
    Hand,
    FirstSquare,
}

const CAPTURED_TO: [(&str, CapturedTo); 2] =
    [("hand", CapturedTo::Hand), ("first-square", CapturedTo::FirstSquare)];

/// What one value of the dice allows, as sets of starting steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// The move does not overshoot.
    pub fits: u64,
    /// The move comes round to the square that it left, so the piece is not in its own way.
    pub returns: u64,
}

/// What comes of landing on a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landing {
    /// The step as a set; empty off the board.
    pub step: u64,
    /// The opponent's steps on the same square.
    pub meets: u64,
    /// The step gives another roll.
    pub rolls_again: bool,
}

/// A race game: its rules, checked and compiled. Parse one from a spec such as `finkel:pieces=3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub(crate) preset: &'static str,
    pub(crate) pieces: u8,
    pub(crate) route: Route,
    pub(crate) dice: Dice,
    pub(crate) safe_rosettes: bool,
    pub(crate) rosette_rolls_again: bool,
    pub(crate) capture_rolls_again: bool,
    pub(crate) exact_exit: bool,
    pub(crate) captured_to: CapturedTo,
    /// The steps on which a piece cannot be landed on.
    pub(crate) sanctuaries: u64,
    reach: [Reach; MAX_ROLL as usize + 1],
    /// By step plus roll, which may overshoot.
    landings: [Landing; 128],
}

impl Race {
    /// The preset with the options of `spec` laid over it.
    pub(super) fn new((preset, changes): (&'static str, &str), spec: &Spec) -> Result<Self> {
        const BRACKETS: &str =
            ". Dice with several options go in round brackets: dice=(binary:count=3,no_marks=4)";
        spec.allow_only(&RACE_KEYS.map(|key| key.0)).map_err(|error| match spec.text("dice") {
            Some(dice) if dice.contains(':') && !dice.contains(',') => {
                error.edit(|error| error.fix.get_or_insert_default().push_str(BRACKETS))
            }
            _ => error,
        })?;
        let mut all = Spec::parse(&format!("{preset}:{changes}"))?;
        spec.options.iter().for_each(|(key, value)| all.set(key, value));
        let flag = |key, default| all.get(key, value::flag).map(|flag| flag.unwrap_or(default));
        let route = Route::from_spec(&all)?;
        let (safe_rosettes, exact_exit) = (flag("safe_rosettes", true)?, flag("exact_exit", true)?);
        let rosette_rolls_again = flag("rosette_rolls_again", true)?;
        let landing = |to: usize| match to as u8 {
            to if to < route.off() => Landing {
                step: 1 << to,
                meets: route.opposing_steps(to),
                rolls_again: rosette_rolls_again && route.is_rosette(to),
            },
            _ => Landing::default(),
        };
        let race = Self {
            preset,
            pieces: all.get("pieces", |t| value::whole(t, 1..=MAX_PIECES))?.unwrap_or(7),
            dice: all.get("dice", str::parse)?.map_or_else(|| "four-binary".parse(), Ok)?,
            rosette_rolls_again,
            landings: std::array::from_fn(landing),
            capture_rolls_again: flag("capture_rolls_again", false)?,
            captured_to: all
                .get("captured_to", |t| value::choice("place", t, &CAPTURED_TO))?
                .unwrap_or(CapturedTo::Hand),
            sanctuaries: if safe_rosettes { route.rosettes } else { 0 },
            reach: std::array::from_fn(|roll| reach(&route, roll as u8, exact_exit)),
            safe_rosettes,
            exact_exit,
            route,
        };
        if race.steps_with_a_way_off() & 1 == 0 {
            let rolls = race.dice.outcomes().iter().map(|outcome| outcome.value);
            return Err(Error::input(format!(
                "no game can finish: no run of the rolls {} takes a piece the {} steps off the board",
                value::join_with(", ", rolls),
                race.route.off()
            ))
            .with_fix("use dice that can show a 1, or moving dice with exact_exit=false")
            .with_key("dice"));
        }
        Ok(race)
    }

    #[inline]
    pub(crate) fn reach(&self, roll: u8) -> Reach {
        self.reach[usize::from(roll) % self.reach.len()]
    }

    #[inline]
    pub(crate) fn landing(&self, from: u8, roll: u8) -> &Landing {
        &self.landings[usize::from(from + roll) % self.landings.len()]
    }

    /// The steps from which a piece in nobody's way can get off the board.
    fn steps_with_a_way_off(&self) -> u64 {
        let off = self.route.off();
        (0..off).rev().fold(1 << off, |ways, step| {
            let mut rolls = self.dice.outcomes().iter().map(|outcome| outcome.value);
            let leads_off = rolls.any(|roll| {
                self.reach(roll).fits >> step & 1 != 0 && ways >> off.min(step + roll) & 1 != 0
            });
            ways | u64::from(leads_off) << step
        })
    }

    /// The steps on the board that some run of rolls brings a piece to.
    pub(crate) fn reachable_steps(&self) -> u64 {
        let sent_back = u64::from(self.captured_to == CapturedTo::FirstSquare) << 1;
        let reached = (0..self.route.off()).fold(1 | sent_back, |reached, step| {
            let rolls = self.dice.outcomes().iter().map(|outcome| outcome.value);
            rolls.fold(reached, |all, roll| all | (reached & 1 << step) << roll)
        });
        reached & ((1 << self.route.off()) - 2)
    }

    /// The steps that a piece can reach but never bear off from. With any, games may not finish.
    pub(crate) fn dead_ends(&self) -> u64 {
        self.reachable_steps() & !self.steps_with_a_way_off()
    }

    /// Every key with its value.
    pub(super) fn resolved(&self) -> Spec {
        let mut spec = Spec::named(self.preset);
        spec.set("pieces", self.pieces);
        spec.set("route", self.route.name().map_or_else(|| join(self.route.squares()), From::from));
        let rosettes = join(steps_in(self.route.rosettes));
        spec.set("rosettes", if rosettes.is_empty() { "none" } else { &rosettes });
        spec.set("dice", &self.dice);
        spec.set("safe_rosettes", self.safe_rosettes);
        spec.set("rosette_rolls_again", self.rosette_rolls_again);
        spec.set("capture_rolls_again", self.capture_rolls_again);
        spec.set("exact_exit", self.exact_exit);
        spec.set("captured_to", value::name_of(&self.captured_to, &CAPTURED_TO));
        spec
    }

    /// The one spelling that equal rules share; seeds and solved tables derive from it.
    ///
    /// It leaves out defaults, so a key added later changes nothing until it is used, and it spells
    /// out route and dice, so a name given to them later changes nothing either.
    pub(crate) fn identity(&self) -> String {
        let spelled_out = |race: &Self| {
            let mut spec = Spec { name: "race".into(), ..race.resolved() };
            spec.set("route", join(race.route.squares()));
            spec.set("dice", race.dice.definition());
            spec
        };
        let defaults = Self::new(RACE_PRESETS[0], &Spec::named("")).expect("defaults are valid");
        spelled_out(self).without(&spelled_out(&defaults)).to_string()
    }
}

fn reach(route: &Route, roll: u8, exact_exit: bool) -> Reach {
    let mut reach = Reach::default();
    for from in (0..route.off()).filter(|_| roll > 0) {
        let to = from + roll;
        reach.fits |= u64::from(to <= route.off() || !exact_exit) << from;
        reach.returns |=
            u64::from(to < route.off() && route.own_steps(from) >> to & 1 != 0) << from;
    }
    reach
}
