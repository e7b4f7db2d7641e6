//! The rules of race games, in which a player's pieces are all alike, compiled to sets of steps.

use super::dice::MAX_ROLL;
pub use super::race_keys::{CapturedTo, MAX_PIECES, RaceKeys};
use super::route::Route;
use super::rule_set::{Preset, RuleSet};
use super::square::Spot;
use super::steps::Steps;
use crate::error::{Error, Result};
use crate::options::{Key, Options, value};

/// What one value of the dice allows, as sets of starting steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// The move does not overshoot.
    pub fits: Steps,
    /// The move comes round to the square that it left, so the piece is not in its own way.
    pub returns: Steps,
}

/// What comes of landing on a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landing {
    /// The step as a set; empty off the board.
    pub step: Steps,
    /// The opponent's steps on the same square.
    pub meets: Steps,
    /// The step gives another roll.
    pub rolls_again: bool,
}

/// A race game: its rules, checked and compiled. Parse one from a spec such as `finkel:pieces=3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    preset: &'static Preset,
    pub(crate) keys: RaceKeys,
    pub(crate) route: Route,
    /// The steps on which a piece cannot be landed on.
    pub(crate) sanctuaries: Steps,
    reach: [Reach; MAX_ROLL as usize + 1],
    /// By step plus roll, which may overshoot.
    landings: [Landing; 128],
}

impl Race {
    pub(super) fn new(preset: &'static Preset, mut keys: RaceKeys) -> Result<Self> {
        let route = Route::new(&keys.route, &keys.rosettes)?;
        // Equal rules must have equal keys, however their squares were named.
        keys.rosettes = route.rosettes.iter().map(Spot::Step).collect();
        let landing = |to: usize| match to as u8 {
            to if to < route.off() => Landing {
                step: Steps::only(to),
                meets: route.opposing_steps(to),
                rolls_again: keys.rosette_rolls_again && route.is_rosette(to),
            },
            _ => Landing::default(),
        };
        let race = Self {
            preset,
            landings: std::array::from_fn(landing),
            sanctuaries: route.rosettes.when(keys.safe_rosettes),
            reach: std::array::from_fn(|roll| reach(&route, roll as u8, keys.exact_exit)),
            keys,
            route,
        };
        if !race.steps_with_a_way_off().contains(0) {
            return Err(Error::input(format!(
                "no game can finish: no run of the rolls {} takes a piece the {} steps off the board",
                value::join_with(", ", race.rolls()),
                race.route.off()
            ))
            .with_fix("use dice that can show a 1, or moving dice with exact_exit=false")
            .with_key("dice"));
        }
        Ok(race)
    }

    /// The same rules with another number of pieces.
    pub(crate) fn with_pieces(&self, pieces: u8) -> Self {
        Self { keys: RaceKeys { pieces, ..self.keys.clone() }, ..self.clone() }
    }

    #[inline]
    pub(crate) fn reach(&self, roll: u8) -> Reach {
        self.reach[usize::from(roll) % self.reach.len()]
    }

    #[inline]
    pub(crate) fn landing(&self, from: u8, roll: u8) -> &Landing {
        &self.landings[usize::from(from + roll) % self.landings.len()]
    }

    /// The values that the dice can show.
    pub(crate) fn rolls(&self) -> impl Iterator<Item = u8> + Clone {
        self.keys.dice.outcomes().iter().map(|outcome| outcome.value)
    }

    /// Step 1 if captured pieces go there, and else no step.
    pub(crate) fn sent_back(&self) -> Steps {
        Steps::only(1).when(self.keys.captured_to == CapturedTo::FirstSquare)
    }

    /// The steps that one roll can take a piece to from `step`, with nothing in its way.
    fn next_steps(&self, step: u8) -> Steps {
        let fitting = self.rolls().filter(|&roll| self.reach(roll).fits.contains(step));
        fitting.map(|roll| self.route.off().min(step + roll)).collect()
    }

    /// The steps from which a piece with nothing in its way can get off the board.
    fn steps_with_a_way_off(&self) -> Steps {
        let off = self.route.off();
        (0..off).rev().fold(Steps::only(off), |ways, step| {
            ways | Steps::only(step).when(self.next_steps(step).overlaps(ways))
        })
    }

    /// The steps on the board that some run of rolls brings a piece to.
    pub(crate) fn reachable_steps(&self) -> Steps {
        let reached = (0..self.route.off())
            .fold(Steps::HAND | self.sent_back(), |reached, step| {
                reached | self.next_steps(step).when(reached.contains(step))
            });
        reached & self.route.on_board()
    }
}

impl RuleSet for Race {
    const KIND: &'static str = "race";

    fn preset(&self) -> &'static Preset {
        self.preset
    }

    fn keys(&self) -> Vec<Key> {
        self.keys.keys()
    }

    #[inline]
    fn route(&self) -> &Route {
        &self.route
    }

    fn dead_ends(&self) -> Steps {
        self.reachable_steps() - self.steps_with_a_way_off()
    }
}

fn reach(route: &Route, roll: u8, exact_exit: bool) -> Reach {
    let sources = || (0..route.off()).filter(|_| roll > 0);
    let returns =
        |from: u8| from + roll < route.off() && route.own_steps(from).contains(from + roll);
    Reach {
        fits: sources().filter(|from| from + roll <= route.off() || !exact_exit).collect(),
        returns: sources().filter(|&from| returns(from)).collect(),
    }
}
