//! What a net sees of a game: one input for each piece, which says where that piece is.

use std::hint::select_unpredictable;
use std::str::FromStr;

use super::counters::Counters;
use crate::game::race::RaceState;
use crate::game::tablet::TabletState;
use crate::game::{Action, Game, Internals, Move, Objective, Seat};
use crate::options::Spec;
use crate::rules::RuleSet;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// The inputs of one piece before and after a move.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub from: usize,
    pub to: usize,
}

/// All that a move changes for a net.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub own: Shift,
    pub victim: Option<Shift>,
    /// The counters that it gains.
    pub gain: i32,
    /// The shifts of the mover's purse and of the pool, if the net sees them and they change.
    pub paid: Option<[Shift; 2]>,
    pub bears_off: bool,
    pub rolls_again: bool,
    pub wins: bool,
}

impl Change {
    /// Calls `visit` with each shift, and whether it is among the opponent's inputs.
    #[inline(always)]
    pub fn each_shift(&self, mut visit: impl FnMut(Shift, bool)) {
        visit(self.own, false);
        if let Some(victim) = self.victim {
            visit(victim, true);
        }
        if let Some([purse, pool]) = self.paid {
            visit(purse, false);
            visit(pool, false);
            visit(pool, true);
        }
    }
}

/// How a game's inputs stand to those of its parent, a game on the same route.
pub struct Kinship {
    /// For each input, the parent's that is most like it, if there is one.
    pub counterparts: Vec<Option<usize>>,
    /// The parent's inputs for any pieces that only it has, which count as borne off.
    pub spare: Vec<usize>,
}

/// A game that a net can learn.
pub trait Learnable: Game + FromStr {
    /// The number of inputs for one player's pieces.
    fn inputs(&self) -> usize;

    /// Calls `visit` with the input and the step of each of a seat's pieces.
    fn each_input(&self, state: &Self::State, seat: Seat, visit: impl FnMut(usize, u8));

    /// How a net sees the counters, if it plays for them.
    #[inline(always)]
    fn counter_inputs(&self, _: Objective) -> Option<Counters> {
        None
    }

    /// What `action` changes, with no `paid`, or `None` if it moves no piece.
    fn change(&self, state: &Self::State, action: Action) -> Option<Change>;

    fn kinship(&self, parent: &Self) -> Kinship;

    /// The one spelling that all rules share which one net can play.
    fn net_identity(&self, _: Objective) -> String {
        self.identity()
    }
}

/// The pieces of a stack that have inputs of their own. Higher ones share the last.
const STACK_LEVELS: u8 = 3;

impl Race {
    /// The input of a piece on `step` that has `below` of its owner's pieces under it. The hand
    /// and the pieces borne off count as stacks too.
    #[inline(always)]
    pub(crate) fn input(&self, step: u8, below: u8) -> usize {
        let (pieces, off) = (self.keys.pieces, self.off_step());
        let on_board = 2 * pieces + below.min(STACK_LEVELS - 1) * (off - 1) + step - 1;
        let beyond_hand = select_unpredictable(step == off, pieces + below, on_board);
        select_unpredictable(step == 0, below, beyond_hand).into()
    }

    /// The inputs for each step.
    fn levels(&self) -> u8 {
        if self.stackable.is_empty() { 1 } else { STACK_LEVELS }
    }

    /// The shift of the piece that `action` captures.
    #[inline(always)]
    fn shift_of_victim(&self, state: &RaceState, action: Action) -> Shift {
        let (was, after) = (state.position.theirs, self.after_action(state, action));
        let is =
            if after.mover == state.mover { after.position.theirs } else { after.position.mine };
        let from = (was.board - is.board).0.trailing_zeros() as u8;
        let to = if is.hand > was.hand {
            self.input(0, was.hand)
        } else {
            self.input(1, was.count_on(1))
        };
        Shift { from: self.input(from, 0), to }
    }
}

impl Learnable for Race {
    fn inputs(&self) -> usize {
        self.input(self.off_step() - 1, self.levels() - 1) + 1
    }

    #[inline(always)]
    fn each_input(&self, state: &RaceState, seat: Seat, mut visit: impl FnMut(usize, u8)) {
        let (mut last, mut below) = (u8::MAX, 0);
        for &step in self.pieces(state, seat).iter() {
            (last, below) = (step, select_unpredictable(step == last, below + 1, 0));
            visit(self.input(step, below), step);
        }
    }

    /// Training spends most of its time here, so only a capture is played out.
    #[inline(always)]
    fn change(&self, state: &RaceState, action: Action) -> Option<Change> {
        let Move { from, to, captures, bears_off, .. } = self.preview(state, action)?;
        let (mine, in_play) = (state.position.mine, state.position.mine.in_play());
        let [left, joined] = if self.stackable.is_empty() {
            [1, 0]
        } else {
            [mine.count_on(from), mine.count_on(to)]
        };
        let left = select_unpredictable(from == 0, mine.hand, left);
        let joined = select_unpredictable(bears_off, self.keys.pieces - in_play, joined);
        Some(Change {
            own: Shift { from: self.input(from, left - 1), to: self.input(to, joined) },
            victim: if captures { Some(self.shift_of_victim(state, action)) } else { None },
            gain: 0,
            paid: None,
            bears_off,
            rolls_again: self.landing(to).rolls_again
                | self.reach(state.roll).rolls_again
                | captures & self.keys.capture_rolls_again,
            wins: bears_off & (in_play == self.left_at_win + 1),
        })
    }

    /// Sides are alike if they have the same pieces in play.
    fn kinship(&self, parent: &Self) -> Kinship {
        let (pieces, its_pieces, off) = (self.keys.pieces, parent.keys.pieces, self.off_step());
        let mut counterparts = vec![None; self.inputs()];
        for below in 0..pieces {
            counterparts[self.input(0, below)] = Some(parent.input(0, below.min(its_pieces - 1)));
            counterparts[self.input(off, below)] =
                (below + its_pieces).checked_sub(pieces).map(|below| parent.input(off, below));
        }
        for (step, below) in (1..off).flat_map(|step| (0..self.levels()).map(move |it| (step, it)))
        {
            let as_high = if parent.stackable.contains(step) { below } else { 0 };
            counterparts[self.input(step, below)] = Some(parent.input(step, as_high));
        }
        let spare = (0..its_pieces.saturating_sub(pieces)).map(|below| parent.input(off, below));
        Kinship { counterparts, spare: spare.collect() }
    }
}

/// A bird's inputs are the steps from 0 (never entered) to 17 (off), and then this one.
pub const KNOCKED_OFF: u8 = 18;
pub const BIRD_INPUTS: usize = KNOCKED_OFF as usize + 1;

/// The keys of the tablet game that only move counters, which have no bearing on the race.
fn is_about_counters(key: &str) -> bool {
    ["counters", "stake", "fine", "penalty", "pool_to", "debt"].contains(&key)
        || key.ends_with("_value")
}

#[inline(always)]
fn bird_input(bird: usize, step: u8, entered: u8) -> usize {
    let knocked_off = (step == 0) & (entered >> bird & 1 != 0);
    bird * BIRD_INPUTS + usize::from(step + KNOCKED_OFF * u8::from(knocked_off))
}

impl Learnable for Tablet {
    fn inputs(&self) -> usize {
        bird_input(self.birds().len(), 0, 0)
    }

    #[inline(always)]
    fn each_input(&self, state: &TabletState, seat: Seat, mut visit: impl FnMut(usize, u8)) {
        let entered = self.entered(state, seat);
        for (bird, &step) in self.pieces(state, seat).iter().enumerate() {
            visit(bird_input(bird, step, entered), step);
        }
    }

    #[inline(always)]
    fn counter_inputs(&self, objective: Objective) -> Option<Counters> {
        (!objective.is_race()).then(|| Counters::new(self, self.inputs()))
    }

    #[inline(always)]
    fn change(&self, state: &TabletState, action: Action) -> Option<Change> {
        let moved @ Move { from, to, captures, bears_off, rosette, .. } =
            self.preview(state, action)?;
        let (bird, mine) = (action.index(), &state.mine);
        let victim = if captures { state.theirs.bird_on(to) } else { None };
        let is_last =
            || (0..self.birds().len()).all(|other| other == bird || mine.step(other) == to);
        Some(Change {
            own: Shift {
                from: bird_input(bird, from, mine.entered()),
                to: bird_input(bird, to, 0),
            },
            victim: victim.map(|bird| Shift {
                from: bird_input(bird, to, 0),
                to: bird_input(bird, KNOCKED_OFF, 0),
            }),
            gain: moved.gain(),
            paid: None,
            bears_off,
            rolls_again: rosette & self.keys.rosette_rolls_again,
            wins: bears_off && is_last(),
        })
    }

    fn kinship(&self, parent: &Self) -> Kinship {
        let spare = self.birds().len()..parent.birds().len();
        Kinship {
            counterparts: (0..self.inputs()).map(Some).collect(),
            spare: spare.map(|bird| bird_input(bird, self.off_step(), 0)).collect(),
        }
    }

    fn net_identity(&self, objective: Objective) -> String {
        let keys = self.keys().into_iter();
        let keys = keys.filter(|key| !(objective.is_race() && is_about_counters(key.name)));
        Spec::identity_of(Self::KIND, keys).to_string()
    }
}
