//! One player's pieces in a race game.

use crate::rules::steps::Steps;

/// For each byte of a board, the steps in it, one to a byte.
static STEPS_IN_BYTE: [[u64; 256]; 8] = {
    let (mut table, mut entry) = ([[0; 256]; 8], 0_usize);
    while entry < 8 * 256 {
        let (place, byte) = (entry / 256, entry % 256);
        if byte > 0 {
            let step = 8 * place as u64 + byte.trailing_zeros() as u64;
            table[place][byte] = table[place][byte & (byte - 1)] << 8 | step;
        }
        entry += 1;
    }
    table
};

/// One player's pieces that are still in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// Without padding, copies of a position stay in registers.
#[repr(C, packed)]
pub struct Side {
    /// The steps on which pieces stand, counted along their owner's route from 1.
    pub board: Steps,
    pub hand: u8,
    /// A bit for each piece on the board, in rising order of steps. It is set if the next piece is
    /// on the same step, so without stacks this is 0.
    pub stacked: u16,
}

impl Side {
    /// A side without stacks.
    #[inline(always)]
    pub fn new(board: Steps, hand: u8) -> Self {
        Self { board, hand, stacked: 0 }
    }

    /// The steps that a piece can start from, with step 0 for the hand.
    #[inline]
    pub fn sources(self) -> Steps {
        self.board | Steps::HAND.when(self.hand > 0)
    }

    /// The number of pieces not yet borne off.
    #[inline(always)]
    pub fn in_play(self) -> u8 {
        self.board.len() + self.hand + self.stacked.count_ones() as u8
    }

    /// The step of each piece, in rising order.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = u8> {
        let (mut left, mut stacked) = (self.board, self.stacked);
        let on_board = std::iter::from_fn(move || {
            let step = left.first()?;
            left = left - Steps::only(step).when(stacked & 1 == 0);
            stacked >>= 1;
            Some(step)
        });
        std::iter::repeat_n(0, self.hand.into()).chain(on_board)
    }

    /// The bytes of [`Self::steps`], lowest first, and then `off` to fill the word. It takes no
    /// branch that depends on the position, and needs a side without stacks.
    #[inline(always)]
    pub fn steps_in_bytes(self, off: u8) -> u128 {
        let mut word = u128::from_le_bytes([off; 16]);
        for (place, steps) in STEPS_IN_BYTE[..usize::from(off).div_ceil(8)].iter().enumerate().rev()
        {
            let byte = (self.board.0 >> (8 * place)) as u8;
            word = word << (8 * byte.count_ones()) | u128::from(steps[usize::from(byte)]);
        }
        word << (8 * self.hand)
    }

    /// The step of each piece that stands on top of another.
    #[inline]
    pub fn on_top(self) -> impl Iterator<Item = u8> {
        let (mut left, mut stacked) = (self.board, self.stacked);
        std::iter::from_fn(move || {
            (stacked != 0).then(|| {
                let lone = stacked.trailing_zeros();
                left = left.iter().skip(lone as usize).collect();
                stacked >>= lone + 1;
            })?;
            left.first()
        })
    }

    /// The bit of `stacked` for the first piece on `step`, or for one that arrives there.
    #[inline]
    fn place_of(self, step: u8) -> u32 {
        let earlier = (self.board & Steps::below(step)).len();
        (0..earlier).fold(0, |place, _| place + (self.stacked >> place).trailing_ones() + 1)
    }

    /// The number of pieces on a step of the board.
    #[inline]
    pub fn count_on(self, step: u8) -> u8 {
        if self.stacked == 0 || !self.board.contains(step) {
            return self.board.contains(step).into();
        }
        1 + (self.stacked >> self.place_of(step)).trailing_ones() as u8
    }

    /// The number of pieces on any of `steps` of the board.
    #[inline]
    pub fn count_among(self, steps: Steps) -> u8 {
        (self.board & steps).iter().map(|step| self.count_on(step)).sum()
    }

    /// With one more piece on `step`.
    #[inline]
    pub fn with_piece(self, step: u8) -> Self {
        if step == 0 {
            return Self { hand: self.hand + 1, ..self };
        }
        if self.stacked == 0 && !self.board.contains(step) {
            return Self { board: self.board | Steps::only(step), ..self };
        }
        let place = self.place_of(step);
        let (earlier, joins) = (self.stacked & ((1 << place) - 1), self.board.contains(step));
        let stacked = earlier | u16::from(joins) << place | (self.stacked - earlier) << 1;
        Self { board: self.board | Steps::only(step), stacked, ..self }
    }

    /// With one piece fewer on `step`, which has one.
    #[inline]
    pub fn without_piece(self, step: u8) -> Self {
        if step == 0 {
            return Self { hand: self.hand - 1, ..self };
        }
        let place = self.place_of(step);
        let (earlier, later) = (self.stacked & ((1 << place) - 1), self.stacked >> place);
        let board = self.board - Steps::only(step).when(later & 1 == 0);
        Self { board, stacked: earlier | later >> 1 << place, ..self }
    }
}

/// From the step of each piece, in any order.
impl FromIterator<u8> for Side {
    fn from_iter<I: IntoIterator<Item = u8>>(steps: I) -> Self {
        steps.into_iter().fold(Self::default(), Self::with_piece)
    }
}
