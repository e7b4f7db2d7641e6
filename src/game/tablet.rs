//! How the tablet game is played.

use super::flock::{Flock, OFF, WAITING};
use super::tablet_position::KNOCKED_OFF;
use super::{Action, Actions, Game, Internals, Move, Node, Pieces, Seat, tablet_position};
use crate::error::Result;
use crate::rules::dice::{CONVERTED, Dice};
use crate::rules::steps::Steps;
use crate::rules::tablet::{Entry, EntryOrder, Fine, PoolTo, Tablet};
use crate::rules::{Bird, RuleSet};

/// The action of throwing the yes/no die; actions 0 to 4 move that bird.
pub const CONVERT: Action = Action(5);
/// The index of the yes/no die in [`Game::dice`].
pub const YES_NO_DIE: usize = 1;

/// [`CONVERTED`] as a shift, which the next branch need not wait for as it would for a load.
#[inline(always)]
fn converted(roll: u8) -> u8 {
    let [zero, one, two, three, four] = CONVERTED;
    (u64::from_le_bytes([zero, one, two, three, four, 0, 0, 0]) >> (8 * (roll % 8))) as u8
}

/// A moment in the tablet game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabletState {
    pub(crate) mine: Flock,
    pub(crate) theirs: Flock,
    pool: i32,
    /// The legal actions, and the birds that a "yes" would let move.
    legal: u8,
    legal_after_yes: u8,
    /// The d4's throw, or what converting made of it; 0 before the roll.
    throw: u16,
    mover: Seat,
    next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Next {
    Roll,
    YesNo,
    Choice,
    End,
}

impl TabletState {
    /// The counters in the pool; 0 if it is in debt.
    pub fn pool(&self) -> u16 {
        self.pool.clamp(0, u16::MAX.into()) as u16
    }

    /// The counters in the pool, less any debt.
    #[inline]
    pub fn pool_balance(&self) -> i32 {
        self.pool
    }

    #[inline(always)]
    fn before_roll(mine: Flock, theirs: Flock, pool: i32, mover: Seat) -> Self {
        Self { mine, theirs, pool, legal: 0, legal_after_yes: 0, throw: 0, mover, next: Next::Roll }
    }

    #[inline(always)]
    fn turn_passed(self) -> Self {
        Self::before_roll(self.theirs, self.mine, self.pool, self.mover.other())
    }

    #[inline(always)]
    pub(crate) fn flock(&self, seat: Seat) -> Flock {
        if seat == self.mover { self.mine } else { self.theirs }
    }
}

impl Tablet {
    /// The waiting birds that the order of entry lets in, as bits.
    #[inline(always)]
    fn ready(&self, flock: &Flock) -> u8 {
        let late = match self.keys.entry_order {
            EntryOrder::FirstEntry => !flock.entered(),
            EntryOrder::Always => flock.waiting(),
            EntryOrder::Free => 0,
        };
        let up_to_the_first_late = late ^ late.wrapping_sub(1);
        flock.waiting() & up_to_the_first_late
    }

    /// The birds of `flock` that each of two throws takes to one of the steps in `open`, as bits.
    #[inline(always)]
    fn movable(&self, flock: &Flock, open: u32, throws: [u8; 2]) -> [u8; 2] {
        // Both throws at once, one in each half of a word.
        let [low, high] = throws.map(|throw| u64::from(open >> throw & !(1 << WAITING)));
        let starts = low | high << 32;
        let advancing = (0..5)
            .fold(0, |birds, bird| birds | (starts >> flock.step(bird) & (1 | 1 << 32)) << bird);
        let ready = self.ready(flock);
        let entering = |throw: u8| {
            let Entry { bird, step } = self.entries[usize::from(throw) % self.entries.len()];
            bird & ready & u8::from(open & step != 0).wrapping_neg()
        };
        [advancing as u8 | entering(throws[0]), (advancing >> 32) as u8 | entering(throws[1])]
    }

    /// The steps that the mover may land on.
    #[inline(always)]
    fn open_steps(&self, TabletState { mine, theirs, .. }: &TabletState) -> u32 {
        let full = if self.keys.sharing { mine.pairs() } else { mine.held() };
        ((2 << OFF) - 1) & !full & !self.guarded_by(theirs)
    }

    /// The steps on which the opponent cannot land on `flock`.
    #[inline(always)]
    pub(crate) fn guarded_by(&self, flock: &Flock) -> u32 {
        (flock.held() & self.route.rosettes.0 as u32 | flock.pairs()) & self.route.shared.0 as u32
    }

    #[inline(always)]
    fn rosettes_passed(&self, state: &TabletState, bird: usize) -> u16 {
        let from = state.mine.step(bird);
        let between = (1_u64 << (u16::from(from) + state.throw)) - (2 << from);
        u16::from(from != WAITING) * (self.route.rosettes.0 & between).count_ones() as u16
    }

    #[inline(always)]
    fn bird_move(&self, state: &TabletState, bird: usize) -> Move {
        let (from, Bird { entry_step, value, .. }) = (state.mine.step(bird), self.birds[bird]);
        let to =
            std::hint::select_unpredictable(from == WAITING, entry_step, from + state.throw as u8);
        let mut fined = true;
        if self.keys.fine == Fine::WhenForced {
            for other in 0..5 {
                fined &= state.legal >> other & 1 == 0 || self.rosettes_passed(state, other) > 0;
            }
        }
        let owed = u16::from(fined) * self.rosettes_passed(state, bird) * value;
        let fine = self.paid(owed.into(), state.mine.purse());
        let rosette = self.route.is_rosette(to);
        Move {
            from,
            to,
            captures: (u64::from(state.theirs.held()) & self.route.shared.0) >> to & 1 != 0,
            rosette,
            bears_off: to == OFF,
            fine: fine as u16,
            prize: self.paid((u16::from(rosette) * value).into(), state.pool + fine) as u16,
        }
    }

    /// What is paid of a sum that is `owed`, by a purse or a pool with this `balance`.
    #[inline(always)]
    fn paid(&self, owed: i32, balance: i32) -> i32 {
        owed.min(if self.keys.debt { i32::MAX } else { balance })
    }

    /// What the end adds to the winner's purse, to the loser's and to the pool, given which of the
    /// loser's birds are on the board.
    #[cold]
    pub(crate) fn settlement(&self, on_board: [bool; 5], losers_purse: i32, pool: i32) -> [i32; 3] {
        let left = self.birds.iter().zip(on_board).filter(|(_, is_left)| *is_left);
        let owed = left.map(|(bird, _)| i32::from(self.penalty_for(bird))).sum();
        let penalty = self.paid(owed, losers_purse);
        let taken = if self.keys.pool_to == PoolTo::Winner { pool } else { 0 };
        [penalty + taken, -penalty, -taken]
    }
}

impl Tablet {
    /// The state in which `mover` is about to roll, from a position such as `4,0,0,0,0/17,9,6,0,0`:
    /// the step of each of the mover's birds, then the opponent's, with 0 for a bird that waits and
    /// 17 for one borne off. A waiting bird counts as never entered, unless a later one has entered.
    /// `k` stands for one that was knocked off. The purses and the pool are as at the start.
    ///
    /// # Errors
    /// If the text is not a position that these rules allow.
    pub fn state(&self, position: &str, mover: Seat) -> Result<TabletState> {
        let [mine, theirs] = &tablet_position::read(self, position)?;
        self.arrange([mine, theirs], mover)
    }

    /// Like [`Self::state`], unchecked: each side's steps, and its waiting birds that have entered.
    #[inline]
    pub(crate) fn state_of(&self, sides: [(&[u8], u8); 2], mover: Seat) -> TabletState {
        let start = self.start(mover);
        let [mine, theirs] = sides.map(|(steps, entered)| start.mine.arranged(steps, entered));
        TabletState { mine, theirs, ..start }
    }

    /// A is to roll, with both players' birds on these steps. Those on step 0 have never entered.
    #[cfg(test)]
    pub(crate) fn arranged(&self, birds: [[u8; 5]; 2]) -> TabletState {
        self.state_of(birds.each_ref().map(|steps| (&steps[..], 0)), Seat::A)
    }
}

impl Internals<TabletState> for Tablet {
    const FEW_ACTIONS: bool = true;
    const CONVERTS: bool = true;

    fn read_position(&self, text: &str, mover: Seat) -> Result<TabletState> {
        self.state(text, mover)
    }

    fn arrange(&self, sides: [&[u8]; 2], mover: Seat) -> Result<TabletState> {
        let entered = sides.map(tablet_position::entered);
        let unmarked = |&step: &u8| if step == KNOCKED_OFF { WAITING } else { step };
        let [mine, theirs] = sides.map(|steps| Pieces::new(steps.iter().map(unmarked)));
        tablet_position::check(self, [&mine, &theirs])?;
        Ok(self.state_of([(&mine, entered[0]), (&theirs, entered[1])], mover))
    }

    #[inline]
    fn arrangement(&self, state: &TabletState, seat: Seat) -> Pieces {
        tablet_position::marked(self, state.flock(seat))
    }

    fn write_position(&self, state: &TabletState) -> String {
        tablet_position::write(self, [state.mine, state.theirs])
    }

    /// `arrange` has refused such birds already.
    fn check_reachable(&self, _: &TabletState) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn pieces_among(
        &self,
        state: &TabletState,
        seat: Seat,
        among: Steps,
        visit: impl FnMut(u8),
    ) -> u8 {
        state.flock(seat).steps().into_iter().filter(|&step| among.contains(step)).for_each(visit);
        0
    }

    #[inline(always)]
    fn rearmost(&self, state: &TabletState, seat: Seat) -> u8 {
        state.flock(seat).steps().into_iter().fold(OFF, u8::min)
    }

    fn entered(&self, state: &TabletState, seat: Seat) -> u8 {
        state.flock(seat).entered()
    }

    fn pool(&self, state: &TabletState) -> i32 {
        state.pool
    }
}

impl Game for Tablet {
    type State = TabletState;

    fn start(&self, mover: Seat) -> TabletState {
        let flock = Flock::new(self.birds().len(), self.keys.counters - self.keys.stake);
        TabletState::before_roll(flock, flock, 2 * i32::from(self.keys.stake), mover)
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
        let next = if state.next == Next::Roll {
            let throws = [value, converted(value)];
            let [plain, legal_after_yes] =
                self.movable(&state.mine, self.open_steps(state), throws);
            let legal = plain | u8::from(legal_after_yes != 0) << CONVERT.0;
            TabletState { throw: value.into(), legal, legal_after_yes, ..*state }
        } else {
            let throw = converted(state.throw as u8).into();
            TabletState {
                throw,
                legal: value * state.legal_after_yes,
                legal_after_yes: 0,
                ..*state
            }
        };
        if next.legal == 0 {
            next.turn_passed()
        } else {
            TabletState { next: Next::Choice, ..next }
        }
    }

    #[inline]
    fn throw(&self, state: &TabletState) -> u8 {
        state.throw as u8
    }

    #[inline]
    fn actions(&self, state: &TabletState) -> Actions {
        Actions(state.legal.into())
    }

    #[inline(always)]
    fn preview(&self, state: &TabletState, action: Action) -> Option<Move> {
        if action == CONVERT { None } else { Some(self.bird_move(state, action.index())) }
    }

    #[inline(always)]
    fn after_action(&self, state: &TabletState, action: Action) -> TabletState {
        let Some(moved @ Move { to, captures, rosette, .. }) = self.preview(state, action) else {
            return TabletState { next: Next::YesNo, legal: 0, ..*state };
        };
        let TabletState { mut mine, mut theirs, pool, mover, .. } = *state;
        mine.place(action.index(), to);
        if captures {
            theirs.knock_off(to);
        }
        mine.gain(moved.gain());
        let mut next = TabletState::before_roll(mine, theirs, pool - moved.gain(), mover);

        if mine.held() | u32::from(mine.waiting()) == 0 {
            let [won, lost, pool] = self.settlement(theirs.on_board(), theirs.purse(), next.pool);
            next.mine.gain(won);
            next.theirs.gain(lost);
            TabletState { next: Next::End, pool: next.pool + pool, ..next }
        } else if self.keys.rosette_rolls_again && rosette {
            next
        } else {
            next.turn_passed()
        }
    }

    #[inline]
    fn pieces(&self, state: &TabletState, seat: Seat) -> Pieces {
        Pieces::new(state.flock(seat).steps().into_iter().take(self.birds().len()))
    }

    #[inline(always)]
    fn balance(&self, state: &TabletState, seat: Seat) -> i32 {
        state.flock(seat).purse()
    }

    fn hit_chance(&self, state: &TabletState, seat: Seat, step: u8) -> f64 {
        if self.is_safe(step) {
            return 0.0;
        }
        let hunters = state.flock(seat.other());
        // A hit that needs a "yes" comes off half the time.
        let chance = |roll| match self.movable(&hunters, 1 << step, [roll, converted(roll)]) {
            [0, 0] => 0.0,
            [0, _] => 0.5,
            _ => 1.0,
        };
        self.dice[0].outcomes().iter().map(|roll| roll.chance * chance(roll.value)).sum()
    }

    #[inline]
    fn is_safe(&self, step: u8) -> bool {
        !(self.route.shared - self.route.rosettes).contains(step)
    }
}
