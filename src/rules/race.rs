//! The rules of race games, in which a player's pieces are all alike, compiled to sets of steps.

use super::dice::MAX_ROLL;
pub use super::race_keys::{CapturedTo, MAX_PIECES, RaceKeys, Stack};
use super::route::Route;
use super::rule_set::{Preset, RuleSet};
use super::square::Spot;
use super::steps::Steps;
use crate::error::{Error, Result};
use crate::options::{Key, Options, value};

/// What one value of the dice allows, as sets of starting steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// The move does not overshoot, and is an entry only if the roll allows one.
    pub fits: Steps,
    /// The move comes round to the square that it left, so the piece is not in its own way.
    pub returns: Steps,
    /// The roll itself gives another.
    pub rolls_again: bool,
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

/// A roll that can hit a piece, where moves are shifts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    /// The opponent's steps from which it does.
    pub from: Steps,
    pub weight: u32,
}

/// A race game: its rules, checked and compiled. Parse one from a spec such as `finkel:pieces=3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    preset: &'static Preset,
    pub(crate) keys: RaceKeys,
    pub(crate) route: Route,
    /// The steps on which a piece cannot be landed on.
    pub(crate) sanctuaries: Steps,
    /// The steps on which a player's pieces may share a square.
    pub(crate) stackable: Steps,
    /// The pieces that the winner still has in play.
    pub(crate) left_at_win: u8,
    /// Every move advances a lone piece by exactly the roll, whatever it passes.
    pub(crate) moves_are_shifts: bool,
    reachable: Steps,
    reach: [Reach; MAX_ROLL as usize + 1],
    /// By step, which may be past the end.
    landings: [Landing; 128],
    /// By the step of the piece that is threatened.
    threats: Vec<Vec<Threat>>,
}

impl Race {
    pub(super) fn new(preset: &'static Preset, mut keys: RaceKeys) -> Result<Self> {
        let route = Route::new(&keys.route, &keys.rosettes)?;
        let safe_squares = route.marked("safe_squares", &keys.safe_squares)?;
        keys.rosettes = route.rosettes.iter().map(Spot::Step).collect();
        keys.safe_squares = safe_squares.iter().map(Spot::Step).collect();
        let stackable = match &keys.stack {
            Stack::None => Steps::NONE,
            Stack::Rosettes => route.rosettes,
            Stack::Anywhere => route.on_board(),
            Stack::On(spots) => {
                let steps = route.marked("stack", spots)?;
                keys.stack = match steps {
                    _ if steps == route.rosettes => Stack::Rosettes,
                    _ if steps == route.on_board() => Stack::Anywhere,
                    _ => Stack::On(steps.iter().map(Spot::Step).collect()),
                };
                steps
            }
        };
        keys.tidy();
        let within = |key, number: Option<u8>, most| {
            number.map(|n| value::within(n, 1..=most)).transpose().map_err(|e| e.about_key(key))
        };
        within("enter_at", keys.enter_at, route.steps())?;
        let to_win = within("pieces_to_win", keys.pieces_to_win, keys.pieces)?;
        let landing = |to: usize| match to as u8 {
            to if to < route.off() => Landing {
                step: Steps::only(to),
                meets: route.opposing_steps(to),
                rolls_again: keys.rosette_rolls_again && route.is_rosette(to),
            },
            _ => Landing::default(),
        };
        let mut race = Self {
            preset,
            reachable: Steps::NONE,
            threats: Vec::new(),
            landings: std::array::from_fn(landing),
            sanctuaries: route.rosettes.when(keys.safe_rosettes) | safe_squares,
            stackable,
            left_at_win: to_win.map_or(0, |to_win| keys.pieces - to_win),
            moves_are_shifts: !keys.hop
                && stackable.is_empty()
                && keys.enter_at.is_none()
                && keys.pass_own,
            reach: std::array::from_fn(|roll| reach(&route, &keys, roll as u8)),
            keys,
            route,
        };
        race.reachable = race.find_reachable_steps();
        race.threats = (0..race.route.off()).map(|step| race.find_threats(step)).collect();
        race.check_playable().map(|()| race)
    }

    /// Refuses rules under which a player can never enter, roll or finish.
    fn check_playable(&self) -> Result<()> {
        let (rolls, off) = (value::join_with(", ", self.rolls()), self.route.off());
        let can_move = |roll| self.reach(roll).fits.contains(0);
        let (key, cause, fix) = if self.keys.enter_on.is_some() && !self.rolls().any(can_move) {
            let cause = format!(
                "no piece can enter: the dice show {rolls}, and `enter_on` allows none of those"
            );
            ("enter_on", cause, "list a roll that the dice can show, or say enter_on=any")
        } else if self.rolls().all(|roll| self.reach(roll).rolls_again) {
            let cause = format!(
                "the turn never passes: `roll_again_on` lists every roll of the dice, {rolls}"
            );
            ("roll_again_on", cause, "leave at least one of them out")
        } else if !self.steps_with_a_way_off().contains(0) {
            let cause = format!(
                "no game can finish: no run of the rolls {rolls} takes a piece the {off} steps off the board"
            );
            ("dice", cause, "use dice that can show a 1, or moving dice with exact_exit=false")
        } else {
            return Ok(());
        };
        Err(Error::input(cause).with_fix(fix).with_key(key))
    }

    /// The same rules with another number of pieces.
    pub(crate) fn with_pieces(&self, pieces: u8) -> Self {
        let pieces_to_win = self.keys.pieces_to_win.filter(|&to_win| to_win < pieces);
        let left_at_win = pieces_to_win.map_or(0, |to_win| pieces - to_win);
        Self {
            keys: RaceKeys { pieces, pieces_to_win, ..self.keys.clone() },
            left_at_win,
            ..self.clone()
        }
    }

    #[inline]
    pub(crate) fn reach(&self, roll: u8) -> Reach {
        self.reach[usize::from(roll) % self.reach.len()]
    }

    #[inline]
    pub(crate) fn landing(&self, to: u8) -> &Landing {
        &self.landings[usize::from(to) % self.landings.len()]
    }

    /// The opponent's steps that hit a lone piece on `step`.
    pub(crate) fn hits_on(&self, step: u8) -> Steps {
        self.route.opposing_steps(step).when(!self.sanctuaries.contains(step))
    }

    #[inline]
    pub(crate) fn threats_to(&self, step: u8) -> &[Threat] {
        self.threats.get(usize::from(step)).map_or(&[], Vec::as_slice)
    }

    fn find_threats(&self, step: u8) -> Vec<Threat> {
        let threats = self.keys.dice.outcomes().iter().map(|roll| Threat {
            from: self.hits_on(step) >> roll.value & self.reach(roll.value).fits,
            weight: roll.weight,
        });
        threats.filter(|threat| !threat.from.is_empty()).collect()
    }

    /// The step on which a move ends, unless it hops.
    #[inline]
    pub(crate) fn aim(&self, from: u8, roll: u8) -> u8 {
        self.keys.enter_at.filter(|_| from == 0).unwrap_or(self.route.off().min(from + roll))
    }

    /// The most pieces that a player may have on the square of `step`.
    #[inline]
    pub(crate) fn room_on(&self, step: u8) -> u8 {
        if self.stackable.contains(step) { self.keys.stack_limit.unwrap_or(MAX_PIECES) } else { 1 }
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
        fitting.map(|roll| self.aim(step, roll)).collect()
    }

    /// The steps from which a piece with nothing in its way can get off the board.
    fn steps_with_a_way_off(&self) -> Steps {
        let off = self.route.off();
        (0..off).rev().fold(Steps::only(off), |ways, step| {
            ways | Steps::only(step).when(self.next_steps(step).overlaps(ways))
        })
    }

    /// The steps on the board that some run of rolls brings a piece to.
    #[inline]
    pub(crate) fn reachable_steps(&self) -> Steps {
        self.reachable
    }

    /// The steps that a move may have to hop over.
    pub(crate) fn hopped_steps(&self) -> Steps {
        ((self.sanctuaries | self.stackable) & self.route.shared).when(self.keys.hop)
    }

    fn find_reachable_steps(&self) -> Steps {
        let hopped = self.hopped_steps();
        let reached =
            (0..self.route.off()).fold(Steps::HAND | self.sent_back(), |reached, step| {
                let next = self.next_steps(step);
                reached | (next | (next & hopped) << 1).when(reached.contains(step))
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

fn reach(route: &Route, keys: &RaceKeys, roll: u8) -> Reach {
    let is_listed = |rolls: &Vec<u8>| rolls.contains(&roll);
    let sources = || (0..route.off()).filter(|_| roll > 0);
    let fits = |from: u8| match from {
        0 if !keys.enter_on.as_ref().is_none_or(is_listed) => false,
        0 if keys.enter_at.is_some() => true,
        _ => from + roll <= route.off() || !keys.exact_exit,
    };
    let returns =
        |from: u8| from + roll < route.off() && route.own_steps(from).contains(from + roll);
    Reach {
        fits: sources().filter(|&from| fits(from)).collect(),
        returns: sources().filter(|&from| returns(from)).collect(),
        rolls_again: keys.roll_again_on.as_ref().is_some_and(is_listed),
    }
}
