//! How the tablet game is played.

use super::position::write_steps;
use super::{Action, Actions, Game, Move, Node, OnRoute, Pieces, Seat};
use crate::rules::dice::Dice;
use crate::rules::route::Route;
use crate::rules::tablet::{CONVERTED, EntryOrder, Fine, Penalty, Tablet};

/// The action of throwing the yes/no die; actions 0 to 4 move that bird.
pub const CONVERT: Action = Action(5);
/// The index of the yes/no die in [`Game::dice`].
pub const YES_NO_DIE: usize = 1;
const WAITING: u8 = 0;
const OFF: u8 = 17;

/// One player's birds and counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flock {
    /// The step of each bird.
    pub steps: [u8; 5],
    /// Bit `b` is set once bird `b` has entered.
    pub entered: u8,
    pub purse: u16,
    /// Bit `s` is set if a bird is on step `s` of the board, and in `pairs` if two are.
    held: u32,
    pairs: u32,
}

impl Flock {
    #[inline(always)]
    pub fn place(&mut self, bird: usize, to: u8) {
        let left = 1 << self.steps[bird];
        self.held &= !left | self.pairs;
        self.pairs &= !left;
        let landed = 1 << to & !(1 << WAITING | 1 << OFF);
        self.pairs |= self.held & landed;
        self.held |= landed;
        self.steps[bird] = to;
        self.entered |= u8::from(to != WAITING) << bird;
    }

    /// The birds on `step`, as bits.
    #[inline(always)]
    pub fn birds_on(&self, step: u8) -> u8 {
        (0..5).map(|bird| u8::from(self.steps[bird] == step) << bird).sum()
    }
}

/// A moment in the tablet game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabletState {
    pub(crate) flocks: [Flock; 2],
    pub(crate) pool: u16,
    mover: Seat,
    next: Next,
    /// The d4's throw, or what converting made of it; 0 before the roll.
    throw: u8,
    legal: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Next {
    Roll,
    YesNo,
    Choice,
    End,
}

impl TabletState {
    /// The counters in the pool.
    pub fn pool(&self) -> u16 {
        self.pool
    }

    #[inline(always)]
    fn flock(&self, seat: Seat) -> &Flock {
        &self.flocks[seat as usize]
    }

    #[inline(always)]
    fn about_to_roll(self, mover: Seat) -> Self {
        Self { mover, next: Next::Roll, throw: 0, legal: 0, ..self }
    }
}

impl Tablet {
    /// The step that `bird` reaches with `throw`, or 0 if that throw does not move it.
    #[inline(always)]
    fn target(&self, flock: &Flock, bird: usize, throw: u8) -> u8 {
        let entry = u8::from(throw == self.birds[bird].entry_throw) * self.birds[bird].entry_step;
        std::hint::select_unpredictable(
            flock.steps[bird] == WAITING,
            entry,
            flock.steps[bird] + throw,
        )
    }

    /// The waiting birds that the order of entry holds back, as bits.
    #[inline(always)]
    fn held_back(&self, flock: &Flock) -> u8 {
        let waiting = flock.birds_on(WAITING);
        let late = match self.entry_order {
            EntryOrder::FirstEntry => !flock.entered,
            EntryOrder::Always => waiting,
            EntryOrder::Free => 0,
        };
        let after_the_first_late = !(late ^ late.wrapping_sub(1));
        waiting & after_the_first_late
    }

    /// The birds that the mover may move with `throw`, as bits.
    #[inline(always)]
    fn movable(&self, state: &TabletState, throw: u8) -> u8 {
        let (mine, theirs) = (state.flock(state.mover), state.flock(state.mover.other()));
        let full = if self.sharing { mine.pairs } else { mine.held };
        let guarded =
            (theirs.held & self.route.rosettes as u32 | theirs.pairs) & self.route.shared as u32;
        let open = ((2 << OFF) - 2) & !full & !guarded;
        let lands = |bird| (open >> self.target(mine, bird, throw) & 1) as u8;
        (0..5).map(|bird| lands(bird) << bird).sum::<u8>() & !self.held_back(mine)
    }

    #[inline(always)]
    fn rosettes_passed(&self, state: &TabletState, bird: usize) -> u16 {
        let from = state.flock(state.mover).steps[bird];
        let between = (1_u64 << (from + state.throw)) - (2 << from);
        u16::from(from != WAITING) * (self.route.rosettes & between).count_ones() as u16
    }

    #[inline(always)]
    fn bird_move(&self, state: &TabletState, bird: usize) -> Move {
        let (mine, theirs) = (state.flock(state.mover), state.flock(state.mover.other()));
        let (to, value) = (self.target(mine, bird, state.throw), self.birds[bird].value);
        let fined = self.fine == Fine::Always
            || (0..5).all(|b| state.legal >> b & 1 == 0 || self.rosettes_passed(state, b) > 0);
        let fine = (u16::from(fined) * self.rosettes_passed(state, bird) * value).min(mine.purse);
        let rosette = self.route.is_rosette(to);
        Move {
            from: mine.steps[bird],
            to,
            captures: (u64::from(theirs.held) & self.route.shared) >> to & 1 != 0,
            rosette,
            bears_off: to == OFF,
            fine,
            prize: (u16::from(rosette) * value).min(state.pool + fine),
        }
    }

    /// What the loser pays the winner at the end.
    fn penalty_of(&self, loser: &Flock) -> u16 {
        let on_board =
            loser.steps.iter().zip(&self.birds).filter(|(s, _)| ![WAITING, OFF].contains(s));
        let owed = on_board.map(|(_, bird)| match self.penalty {
            Penalty::Value => bird.value,
            Penalty::Each(counters) => counters,
        });
        owed.sum::<u16>().min(loser.purse)
    }
}

impl OnRoute for Tablet {
    #[inline]
    fn route(&self) -> &Route {
        &self.route
    }
}

impl Game for Tablet {
    type State = TabletState;

    fn start(&self, mover: Seat) -> TabletState {
        let purse = self.counters - self.stake;
        let flock = Flock { steps: [WAITING; 5], entered: 0, purse, held: 0, pairs: 0 };
        TabletState {
            flocks: [flock; 2],
            pool: 2 * self.stake,
            mover,
            next: Next::Roll,
            throw: 0,
            legal: 0,
        }
    }

    #[inline]
    fn node(&self, state: &TabletState) -> Node {
        match state.next {
            Next::Roll => Node::Chance(0),
            Next::YesNo => Node::Chance(YES_NO_DIE),
            Next::Choice => Node::Decision,
            Next::End => Node::End(state.mover),
        }
    }

    #[inline]
    fn mover(&self, state: &TabletState) -> Seat {
        state.mover
    }

    #[inline]
    fn dice(&self) -> &[Dice] {
        &self.dice
    }

    #[inline(always)]
    fn after_throw(&self, state: &TabletState, value: u8) -> TabletState {
        let (throw, legal) = if state.next == Next::Roll {
            let may_convert = self.movable(state, CONVERTED[usize::from(value)]) != 0;
            (value, self.movable(state, value) | u8::from(may_convert) << CONVERT.0)
        } else {
            let converted = CONVERTED[usize::from(state.throw)];
            (converted, if value == 0 { 0 } else { self.movable(state, converted) })
        };
        if legal == 0 {
            return state.about_to_roll(state.mover.other());
        }
        TabletState { next: Next::Choice, throw, legal, ..*state }
    }

    #[inline]
    fn throw(&self, state: &TabletState) -> u8 {
        state.throw
    }

    #[inline]
    fn actions(&self, state: &TabletState) -> Actions {
        Actions(state.legal.into())
    }

    #[inline(always)]
    fn preview(&self, state: &TabletState, action: Action) -> Option<Move> {
        (action != CONVERT).then(|| self.bird_move(state, action.index()))
    }

    #[inline(always)]
    fn after_action(&self, state: &TabletState, action: Action) -> TabletState {
        let Some(Move { to, captures, rosette, fine, prize, .. }) = self.preview(state, action)
        else {
            return TabletState { next: Next::YesNo, legal: 0, ..*state };
        };
        let rolls_again = rosette & self.rosette_rolls_again;
        let mut next =
            state.about_to_roll(if rolls_again { state.mover } else { state.mover.other() });
        let [a, b] = &mut next.flocks;
        let (mine, theirs) = if state.mover == Seat::A { (a, b) } else { (b, a) };

        mine.place(action.index(), to);
        if captures {
            theirs.place(theirs.birds_on(to).trailing_zeros() as usize, WAITING);
        }
        mine.purse = mine.purse - fine + prize;
        next.pool = next.pool + fine - prize;

        if mine.steps == [OFF; 5] {
            let penalty = self.penalty_of(theirs);
            theirs.purse -= penalty;
            mine.purse += penalty;
            (next.next, next.mover) = (Next::End, state.mover);
        }
        next
    }

    #[inline]
    fn pieces(&self, state: &TabletState, seat: Seat) -> Pieces {
        Pieces::new(state.flock(seat).steps)
    }

    #[inline]
    fn counters(&self, state: &TabletState, seat: Seat) -> u16 {
        state.flock(seat).purse
    }

    fn hit_chance(&self, state: &TabletState, seat: Seat, step: u8) -> f64 {
        if self.is_safe(step) {
            return 0.0;
        }
        let hunters = state.flock(seat.other());
        let held_back = self.held_back(hunters);
        let hits = |throw| {
            (0..5).any(|b| held_back >> b & 1 == 0 && self.target(hunters, b, throw) == step)
        };
        // A hit that needs a "yes" comes off half the time.
        let chance = |roll| match (hits(roll), hits(CONVERTED[usize::from(roll)])) {
            (true, _) => 1.0,
            (false, true) => 0.5,
            (false, false) => 0.0,
        };
        self.dice[0].outcomes().iter().map(|roll| roll.chance * chance(roll.value)).sum()
    }

    #[inline]
    fn is_safe(&self, step: u8) -> bool {
        (self.route.shared & !self.route.rosettes) >> step & 1 == 0
    }

    fn notation(&self, state: &TabletState) -> String {
        let side = |seat| write_steps(state.flock(seat).steps.into_iter());
        format!("{}/{}", side(state.mover), side(state.mover.other()))
    }
}
