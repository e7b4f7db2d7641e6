//! Race rules as masks.

use super::stacks::Stacking;
use crate::rules::race::{CapturedTo, MAX_PIECES, Race, RaceKeys};
use crate::rules::steps::Steps;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, to_lane};

/// A shape of board: pieces meet only on steps with the same number, as on `bell` and `straight`.
pub const PARALLEL: u8 = 0;
/// A shape of board: the players also run against each other along one stretch, as on `masters`.
pub const MIRRORED: u8 = 1;
/// A shape of board: [`PARALLEL`], with an exact exit, and short enough that the hand and the step
/// off the board can have bits too.
pub const SHORT: u8 = 2;
/// Any rules without stacks.
pub const ANY_BOARD: u8 = 3;
/// Any rules at all.
pub const ANY_RULES: u8 = 4;

/// Steps that all meet the step the same distance away, in the route or in the route read backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    backwards: bool,
    turn: u32,
    steps: u32,
}

/// Which steps share a square with which. Routes run along rows, so few stretches describe one:
/// `bell` needs none, and `masters`, `skiriuk` and `murray` a single one.
#[derive(Clone, Debug, Default)]
pub struct Overlap {
    /// The steps that meet their own number.
    same: u32,
    stretches: Vec<Stretch>,
}

impl Overlap {
    fn new(steps: u8, bits: u32, meets: impl Fn(u8) -> Steps) -> Self {
        let mut overlap = Self::default();
        let mut pairs = Vec::new();
        for step in 1..=steps {
            overlap.same |= to_lane(meets(step) & Steps::only(step), bits);
            let bit = |step| bits - u32::from(step);
            pairs.extend(
                (meets(step) - Steps::only(step)).iter().map(|other| (bit(step), bit(other))),
            );
        }
        let stretch = |(from, to): (u32, u32), backwards| {
            let from = if backwards { bits - 1 - from } else { from };
            (backwards, (bits + to - from) % bits)
        };
        // Take the stretch that covers the most pairs, until none is left.
        while let Some((backwards, turn)) =
            (pairs.iter()).flat_map(|&pair| [stretch(pair, false), stretch(pair, true)]).max_by_key(
                |&shape| pairs.iter().filter(|&&pair| stretch(pair, shape.0) == shape).count(),
            )
        {
            let covered = pairs.extract_if(.., |pair| stretch(*pair, backwards).1 == turn);
            let steps = covered.fold(0, |steps, (_, to)| steps | 1 << to);
            overlap.stretches.push(Stretch { backwards, turn, steps });
        }
        overlap
    }

    /// The steps that share a square with any of `pieces`.
    #[inline(always)]
    pub fn of<const SHAPE: u8, I: Isa>(&self, pieces: Lanes<I>) -> Lanes<I> {
        let mut met = pieces & self.same;
        if SHAPE == MIRRORED {
            let Stretch { turn, steps, .. } = self.stretches[0];
            met = met | pieces.reverse_bits() >> ((I::BITS - turn) % I::BITS) & steps;
        }
        if SHAPE >= ANY_BOARD {
            for &Stretch { backwards, turn, steps } in &self.stretches {
                let read = if backwards { pieces.reverse_bits() } else { pieces };
                met =
                    met | (read << (turn % I::BITS) | read >> ((I::BITS - turn) % I::BITS)) & steps;
            }
        }
        met
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    /// The width of a lane.
    pub bits: u32,
    /// The bit that stands for the hand, if it has one.
    pub hand: u32,
    pub pieces: u32,
    pub on_board: u32,
    pub first_step: u32,
    pub rosettes: u32,
    pub sanctuaries: u32,
    /// The steps on which a piece can be hit.
    pub exposed: u32,
    pub middle_rosette: u32,
    /// The steps that give another roll.
    pub roll_again: u32,
    /// The steps on which a capture gives another roll: all or none.
    pub capture_again: u32,
    /// The steps from which no roll overshoots.
    pub always_fit: u32,
    pub own: Overlap,
    pub opposing: Overlap,
    /// For the rolls that bring some piece round to its own square: the steps that do so directly,
    /// and those that do so by a hop.
    pub returns: Vec<(u32, [u32; 2])>,
    /// If captured pieces go to their first square: its owner's steps on it, and the captor's.
    pub first_square: Option<[u32; 2]>,
    pub hop: bool,
    /// The rolls that give another, as bits.
    pub again_on: u32,
    /// With `enter_on` or `enter_at`: the rolls that let a piece enter, as bits.
    pub enter_on: Option<u32>,
    pub enter_at: Option<u32>,
    /// The pieces that the winner still has.
    pub left_at_win: u32,
    stacking: Option<Stacking>,
}

impl Board {
    pub fn shape(&self) -> u8 {
        match self.opposing.stretches[..] {
            _ if self.stacking.is_some() => ANY_RULES,
            _ if !self.own.stretches.is_empty() || self.first_square.is_some() => ANY_BOARD,
            _ if self.hop || self.enter_on.is_some() => ANY_BOARD,
            _ if self.again_on != 0 || self.left_at_win != 0 => ANY_BOARD,
            [] if self.hand != 0 => SHORT,
            [] => PARALLEL,
            [Stretch { backwards: true, turn, steps }] if steps >> turn == 0 => MIRRORED,
            _ => ANY_BOARD,
        }
    }

    /// Where pieces may stack, if they may. Loops for simpler shapes know that they may not.
    #[inline(always)]
    pub fn stacking<const SHAPE: u8>(&self) -> Option<Stacking> {
        if SHAPE == ANY_RULES { self.stacking } else { None }
    }

    /// The same board with the hand in the top bit, if it has the shape for that.
    pub fn shortened(&self, race: &Race) -> Option<Self> {
        let fits = race.keys.exact_exit && u32::from(race.route.off()) < self.bits;
        let short = Self::new(race, self.bits - 1).filter(|_| fits && self.shape() == PARALLEL)?;
        Some(Self { bits: self.bits, hand: 1 << short.bits, ..short })
    }

    /// The step that a piece from the hand aims at with `roll`, if it may enter.
    #[inline]
    pub fn entry(&self, roll: u8) -> u32 {
        let may_enter = self.enter_on.unwrap_or(!1) >> roll & 1 != 0;
        if may_enter { self.enter_at.unwrap_or(self.first_step >> (roll - 1)) } else { 0 }
    }

    /// A set of the plain engine's steps, in this board's layout.
    pub fn lane(&self, steps: Steps) -> u32 {
        to_lane(steps, self.bits - u32::from(self.hand != 0))
    }

    /// `None` if lanes of `bits` cannot hold the route, if a roll can clear it in one move, or if
    /// one stack could stand on two steps.
    pub fn new(race: &Race, bits: u32) -> Option<Self> {
        // No `..` here: a new key must be played by the kernel, or make it return `None`.
        let RaceKeys {
            pieces,
            route: _,
            rosettes: _,
            ref dice,
            safe_rosettes: _,
            rosette_rolls_again,
            capture_rolls_again,
            exact_exit,
            captured_to,
            safe_squares: _,
            hop,
            roll_again_on: _,
            ref enter_on,
            enter_at,
            pieces_to_win: _,
            pass_own: true,
            stack: _,
            stack_limit,
        } = race.keys
        else {
            return None;
        };
        let (route, max_roll) = (&race.route, dice.max_value());
        if u32::from(route.steps()) > bits
            || max_roll > route.steps()
            || u32::from(max_roll) >= bits
            || !race.stackable.is_empty() && route.doubles_back()
        {
            return None;
        }
        let lane = |steps| to_lane(steps, bits);
        let returning = |roll| lane(race.reach(roll).returns);
        let returns = race.rolls().filter(|&roll| roll > 0);
        let returns = returns.map(|roll| (roll.into(), [returning(roll), returning(roll + 1)]));
        let as_bits = |rolls: &mut dyn Iterator<Item = u8>| rolls.map(|roll| 1 << roll).sum();
        let mut entering = race.rolls().filter(|&roll| race.reach(roll).fits.contains(0));
        let mut again = race.rolls().filter(|&roll| race.reach(roll).rolls_again);
        Some(Self {
            bits,
            hand: 0,
            pieces: pieces.into(),
            on_board: lane(route.on_board()),
            first_step: lane(Steps::only(1)),
            rosettes: lane(route.rosettes),
            sanctuaries: lane(race.sanctuaries),
            exposed: lane(route.shared - race.sanctuaries),
            middle_rosette: route.middle_rosette().map_or(0, |step| lane(Steps::only(step))),
            roll_again: if rosette_rolls_again { lane(route.rosettes) } else { 0 },
            capture_again: if capture_rolls_again { u32::MAX } else { 0 },
            always_fit: lane(if exact_exit { Steps::only(1) } else { Steps::ALL }),
            own: Overlap::new(route.steps(), bits, |step| route.own_steps(step)),
            opposing: Overlap::new(route.steps(), bits, |step| route.opposing_steps(step)),
            returns: returns.filter(|&(_, steps)| steps != [0; 2]).collect(),
            hop,
            again_on: as_bits(&mut again),
            enter_on: (enter_on.is_some() || enter_at.is_some()).then(|| as_bits(&mut entering)),
            enter_at: enter_at.map(|step| lane(Steps::only(step))),
            left_at_win: race.left_at_win.into(),
            stacking: (!race.stackable.is_empty()).then(|| Stacking {
                steps: lane(race.stackable),
                most_on_top: stack_limit.unwrap_or(MAX_PIECES) - 1,
            }),
            first_square: (captured_to == CapturedTo::FirstSquare)
                .then(|| [route.own_steps(1), route.opposing_steps(1)].map(lane)),
        })
    }
}
