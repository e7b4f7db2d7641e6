//! One player's birds and counters in the tablet game.

pub const WAITING: u8 = 0;
pub const OFF: u8 = 17;

/// One player's birds and counters, packed so that a state fits the processor's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flock {
    /// A byte for the step of each bird, then [`Self::waiting`] and [`Self::entered`].
    birds: u64,
    /// Sixteen bits each for [`Self::held`] and [`Self::pairs`], and then [`Self::purse`].
    board: u64,
}

impl Flock {
    const WAITING_AT: usize = 40;
    const ENTERED_AT: usize = 48;
    const PAIRS_AT: u32 = 16;
    const PURSE_AT: u32 = 32;

    /// The first `birds` wait. The others take no part, and so count as borne off.
    #[inline]
    pub fn new(birds: usize, purse: u16) -> Self {
        let board = u64::from(purse) << Self::PURSE_AT;
        let mut flock = Self { birds: 0b11111 << Self::WAITING_AT, board };
        (birds..5).for_each(|bird| flock.place(bird, OFF));
        flock
    }

    /// With its first birds on `steps`. The birds in `entered`, as bits, have entered at some time.
    #[inline]
    pub fn arranged(mut self, steps: &[u8], entered: u8) -> Self {
        steps.iter().enumerate().for_each(|(bird, &step)| self.place(bird, step));
        self.birds |= u64::from(entered) << Self::ENTERED_AT;
        self
    }

    #[inline(always)]
    pub fn step(&self, bird: usize) -> u8 {
        (self.birds >> (8 * bird)) as u8
    }

    #[inline(always)]
    pub fn steps(&self) -> [u8; 5] {
        std::array::from_fn(|bird| self.step(bird))
    }

    /// Whether each bird is on the board.
    pub fn on_board(&self) -> [bool; 5] {
        self.steps().map(|step| ![WAITING, OFF].contains(&step))
    }

    /// The birds that wait, as bits.
    #[inline(always)]
    pub fn waiting(&self) -> u8 {
        (self.birds >> Self::WAITING_AT) as u8
    }

    /// The birds that have entered at some time, as bits.
    #[inline(always)]
    pub fn entered(&self) -> u8 {
        (self.birds >> Self::ENTERED_AT) as u8
    }

    /// Bit `s` is set if a bird is on step `s` of the board.
    #[inline(always)]
    pub fn held(&self) -> u32 {
        u32::from(self.board as u16) << 1
    }

    /// Bit `s` is set if two are.
    #[inline(always)]
    pub fn pairs(&self) -> u32 {
        u32::from((self.board >> Self::PAIRS_AT) as u16) << 1
    }

    #[inline(always)]
    pub fn purse(&self) -> i32 {
        (self.board >> Self::PURSE_AT) as i32
    }

    #[inline(always)]
    pub fn gain(&mut self, counters: i32) {
        self.board = self.board.wrapping_add((counters as u64) << Self::PURSE_AT);
    }

    #[inline(always)]
    pub fn place(&mut self, bird: usize, to: u8) {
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

    /// Sends the bird on `step` back to wait.
    #[inline(always)]
    pub fn knock_off(&mut self, step: u8) {
        if let Some(bird) = self.bird_on(step) {
            self.place(bird, WAITING);
        }
    }
}
