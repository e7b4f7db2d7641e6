//! How the tablet game is played.

use super::position::write_steps;
use super::{Action, Actions, Game, Internals, Move, Node, Pieces, Seat};
use crate::error::{Error, Result};
use crate::rules::Bird;
use crate::rules::dice::{CONVERTED, Dice};
use crate::rules::steps::Steps;
use crate::rules::tablet::{Entry, EntryOrder, Fine, Tablet};

/// The action of throwing the yes/no die; actions 0 to 4 move that bird.
pub const CONVERT: Action = Action(5);
/// The index of the yes/no die in [`Game::dice`].
pub const YES_NO_DIE: usize = 1;
const WAITING: u8 = 0;
const OFF: u8 = 17;

/// [`CONVERTED`] as a shift, which the next branch need not wait for as it would for a load.
#[inline(always)]
fn converted(roll: u8) -> u8 {
    let [zero, one, two, three, four] = CONVERTED;
    (u64::from_le_bytes([zero, one, two, three, four, 0, 0, 0]) >> (8 * (roll % 8))) as u8
}

/// One player's birds and counters, packed so that a state fits the processor's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flock {
    /// A byte for the step of each bird, then [`Self::waiting`] and [`Self::entered`].
    birds: u64,
    /// Sixteen bits each for [`Self::held`], [`Self::pairs`] and [`Self::purse`].
    board: u64,
}

impl Flock {
    const WAITING_AT: usize = 40;
    const ENTERED_AT: usize = 48;
    const PAIRS_AT: u32 = 16;
    const PURSE_AT: u32 = 32;

    fn new(purse: u16) -> Self {
        Self { birds: 0b11111 << Self::WAITING_AT, board: u64::from(purse) << Self::PURSE_AT }
    }

    #[inline(always)]
    pub fn step(&self, bird: usize) -> u8 {
        (self.birds >> (8 * bird)) as u8
    }

    #[inline(always)]
    fn steps(&self) -> [u8; 5] {
        std::array::from_fn(|bird| self.step(bird))
    }

    /// The birds that wait, as bits.
    #[inline(always)]
    fn waiting(&self) -> u8 {
        (self.birds >> Self::WAITING_AT) as u8
    }

    /// The birds that have entered at some time, as bits.
    #[inline(always)]
    pub fn entered(&self) -> u8 {
        (self.birds >> Self::ENTERED_AT) as u8
    }

    /// Bit `s` is set if a bird is on step `s` of the board.
    #[inline(always)]
    fn held(&self) -> u32 {
        u32::from(self.board as u16) << 1
    }

    /// Bit `s` is set if two are.
    #[inline(always)]
    fn pairs(&self) -> u32 {
        u32::from((self.board >> Self::PAIRS_AT) as u16) << 1
    }

    #[inline(always)]
    fn purse(&self) -> u16 {
        (self.board >> Self::PURSE_AT) as u16
    }

    /// Pays no more than the purse holds.
    #[inline(always)]
    fn settle(&mut self, paid: u16, received: u16) {
        self.board -= u64::from(paid) << Self::PURSE_AT;
        self.board += u64::from(received) << Self::PURSE_AT;
    }

    #[inline(always)]
    fn place(&mut self, bird: usize, to: u8) {
        // Neither the hand nor the step off the board has a bit.
        let bit = |step: u8| 1_u64 << step >> 1 & 0xffff;
        let (from, pairs) = (self.step(bird), self.board >> Self::PAIRS_AT);
        self.board &= !(bit(from) & !pairs | bit(from) << Self::PAIRS_AT);
        self.board |= bit(to) | (self.board & bit(to)) << Self::PAIRS_AT;
        self.birds ^= u64::from(from ^ to) << (8 * bird);
        self.birds &= !(1 << (Self::WAITING_AT + bird));
        self.birds |= 1 << (if to == WAITING { Self::WAITING_AT } else { Self::ENTERED_AT } + bird);
    }

    /// The first bird on `step`.
    #[inline(always)]
    pub fn bird_on(&self, step: u8) -> Option<usize> {
        (0..5).find(|&bird| self.step(bird) == step)
    }
}

/// A moment in the tablet game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabletState {
    pub(crate) mine: Flock,
    pub(crate) theirs: Flock,
    pool: u16,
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
    /// The counters in the pool.
    #[inline]
    pub fn pool(&self) -> u16 {
        self.pool
    }

    #[inline(always)]
    fn before_roll(mine: Flock, theirs: Flock, pool: u16, mover: Seat) -> Self {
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
        let guarded = (theirs.held() & self.route.rosettes.0 as u32 | theirs.pairs())
            & self.route.shared.0 as u32;
        ((2 << OFF) - 1) & !full & !guarded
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
        let fine =
            (u16::from(fined) * self.rosettes_passed(state, bird) * value).min(state.mine.purse());
        let rosette = self.route.is_rosette(to);
        Move {
            from,
            to,
            captures: (u64::from(state.theirs.held()) & self.route.shared.0) >> to & 1 != 0,
            rosette,
            bears_off: to == OFF,
            fine,
            prize: (u16::from(rosette) * value).min(state.pool + fine),
        }
    }

    /// What the loser pays the winner at the end.
    #[cold]
    fn penalty_of(&self, loser: Flock) -> u16 {
        let on_board =
            loser.steps().into_iter().zip(&self.birds).filter(|(s, _)| ![WAITING, OFF].contains(s));
        let owed = on_board.map(|(_, bird)| self.keys.penalty.unwrap_or(bird.value));
        owed.sum::<u16>().min(loser.purse())
    }
}

#[cfg(test)]
impl Tablet {
    /// A is to roll, with both players' birds on these steps. Those on step 0 have never entered.
    pub(crate) fn arranged(&self, birds: [[u8; 5]; 2]) -> TabletState {
        let mut state = self.start(Seat::A);
        for (flock, steps) in [&mut state.mine, &mut state.theirs].into_iter().zip(birds) {
            steps.into_iter().enumerate().for_each(|(bird, step)| flock.place(bird, step));
        }
        state
    }
}

impl Internals<TabletState> for Tablet {
    const FEW_ACTIONS: bool = true;
    const CONVERTS: bool = true;

    fn read_position(&self, _: &str, _: Seat) -> Result<TabletState> {
        Err(Error::input("the tablet game cannot start from a position").with_fix("leave it out"))
    }

    fn check_reachable(&self, _: &TabletState) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn pieces_among(
        &self,
        state: &TabletState,
        seat: Seat,
        among: Steps,
    ) -> (u8, impl Iterator<Item = u8>) {
        (0, state.flock(seat).steps().into_iter().filter(move |&step| among.contains(step)))
    }

    #[inline(always)]
    fn rearmost(&self, state: &TabletState, seat: Seat) -> u8 {
        state.flock(seat).steps().into_iter().fold(OFF, u8::min)
    }

    fn entered(&self, state: &TabletState, seat: Seat) -> u8 {
        state.flock(seat).entered()
    }

    fn pool(&self, state: &TabletState) -> u16 {
        state.pool
    }
}

impl Game for Tablet {
    type State = TabletState;

    fn start(&self, mover: Seat) -> TabletState {
        let flock = Flock::new(self.keys.counters - self.keys.stake);
        TabletState::before_roll(flock, flock, 2 * self.keys.stake, mover)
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
        let Some(Move { to, captures, rosette, fine, prize, .. }) = self.preview(state, action)
        else {
            return TabletState { next: Next::YesNo, legal: 0, ..*state };
        };
        let TabletState { mut mine, mut theirs, pool, mover, .. } = *state;
        mine.place(action.index(), to);
        if captures && let Some(bird) = theirs.bird_on(to) {
            theirs.place(bird, WAITING);
        }
        mine.settle(fine, prize);
        let mut next = TabletState::before_roll(mine, theirs, pool + fine - prize, mover);

        if mine.held() | u32::from(mine.waiting()) == 0 {
            let penalty = self.penalty_of(theirs);
            next.theirs.settle(penalty, 0);
            next.mine.settle(0, penalty);
            TabletState { next: Next::End, ..next }
        } else if self.keys.rosette_rolls_again && rosette {
            next
        } else {
            next.turn_passed()
        }
    }

    #[inline]
    fn pieces(&self, state: &TabletState, seat: Seat) -> Pieces {
        Pieces::new(state.flock(seat).steps())
    }

    #[inline(always)]
    fn counters(&self, state: &TabletState, seat: Seat) -> u16 {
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

    fn notation(&self, state: &TabletState) -> String {
        let side = |seat| write_steps(state.flock(seat).steps().into_iter());
        format!("{}/{}", side(state.mover), side(state.mover.other()))
    }
}
