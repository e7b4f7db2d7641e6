//! Looking up solved positions.

use super::file::Values;
use super::index::{Index, Layer};
use super::{Need, SURE};
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::game::{Action, Game};
use crate::rules::race::Race;

static LOST: [u8; 4] = (-SURE).to_le_bytes();

/// What something is worth to a player, from `-SURE` for a sure loss to `SURE` for a sure win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(pub(super) i32);

impl Worth {
    /// The player's chance to win.
    pub fn chance(self) -> f64 {
        (f64::from(self.0) + f64::from(SURE)) / (2.0 * f64::from(SURE))
    }

    /// A number that orders by worth, and then by `tie_break`, which is its lowest byte.
    #[inline(always)]
    pub fn with_tie_break(self, tie_break: u8) -> i64 {
        i64::from(self.0) << 8 | i64::from(tie_break)
    }
}

/// A value that has been found but not yet read, so that many reads can wait on memory together.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    cell: &'a [u8; 4],
    sign: i32,
}

impl Lookup<'_> {
    #[inline(always)]
    pub fn read(self) -> Worth {
        Worth(i32::from_le_bytes(*self.cell).wrapping_mul(self.sign))
    }
}

/// The values of all positions that can follow from one. Asking about any other panics.
pub struct Table {
    pub(super) index: Index,
    layers: Box<[Option<Values>; 256]>,
}

impl Table {
    pub(super) fn new(index: Index, found: Vec<(Layer, Values)>) -> Self {
        let mut layers = Box::new([const { None }; 256]);
        found.into_iter().for_each(|(layer, values)| layers[layer.id()] = Some(values));
        Self { index, layers }
    }

    /// The size of this table, which is at hand.
    pub fn need(&self) -> Need {
        let positions = self.layers.iter().flatten().map(|values| values.all().len() as u64).sum();
        Need { positions, bytes: 4 * positions, cached: true }
    }

    /// The stored value, which is the waiting player's.
    #[inline(always)]
    fn cell(&self, position: &Position) -> &[u8; 4] {
        let (layer, place) = self.index.place(position);
        match &self.layers[layer.id()] {
            Some(values) => &values.all()[place],
            None if layer.mover() == 0 => &LOST,
            None => unreachable!("the table has every layer that play can reach"),
        }
    }

    /// Finds what a position is worth to the player about to roll, or else to the one who waits.
    #[inline(always)]
    pub fn look_up(&self, position: &Position, for_mover: bool) -> Lookup<'_> {
        Lookup { cell: self.cell(position), sign: 1 - 2 * i32::from(for_mover) }
    }

    /// What a position is worth to the player about to roll.
    pub fn worth(&self, position: &Position) -> Worth {
        self.look_up(position, true).read()
    }

    /// Each legal action with its worth to the player who takes it.
    #[inline(always)]
    pub fn moves(&self, race: &Race, state: &RaceState) -> impl Iterator<Item = (Worth, Action)> {
        race.actions(state).map(|action| {
            let after = race.after_action(state, action);
            (self.look_up(&after.position, after.mover == state.mover).read(), action)
        })
    }

    /// What a roll is worth to the player about to make it, who then plays best.
    pub fn worth_of_roll(&self, race: &Race, state: &RaceState, roll: u8) -> Worth {
        let passed = || Worth(-self.worth(&state.position.passed()).0);
        best(self.moves(race, &race.after_throw(state, roll))).map_or_else(passed, |best| best.0)
    }
}

/// The best of `moves`; among equals, that of the most advanced piece.
#[inline(always)]
pub fn best(moves: impl Iterator<Item = (Worth, Action)>) -> Option<(Worth, Action)> {
    let keys = moves.map(|(worth, action)| worth.with_tie_break(action.0));
    keys.max().map(|key| (Worth((key >> 8) as i32), Action(key as u8)))
}
