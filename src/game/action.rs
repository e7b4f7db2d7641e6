//! Actions, sets of them, and what they do. All are `Copy`, so play allocates nothing.

use std::ops::Deref;

use crate::rng::Stream;
use crate::rules::race::MAX_PIECES;
use crate::rules::route::Route;

/// One choice of the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(pub(crate) u8);

impl Action {
    /// In a race game, the step of the piece to move. In the tablet game, the bird from 0 (the
    /// Swallow) to 4 (the Eagle), or 5 to convert the throw.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of actions, which iterates in the order of [`Action::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Actions(pub(crate) u64);

/// The members of each set of up to six actions, highest first.
const FROM_THE_TOP: [[u8; 8]; 64] = {
    let (mut table, mut set) = ([[0; 8]; 64], 1_usize);
    while set < 64 {
        let (mut rest, mut place) = (set, 0);
        while rest != 0 {
            table[set][place] = rest.ilog2() as u8;
            (rest, place) = (rest ^ 1 << rest.ilog2(), place + 1);
        }
        set += 1;
    }
    table
};

impl Actions {
    /// Whether `action` is in the set.
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        self.0 >> action.0 & 1 != 0
    }

    /// The only action, if there is no choice.
    #[inline]
    pub(crate) fn forced(self) -> Option<Action> {
        (self.0 & self.0.wrapping_sub(1) == 0).then(|| Action(self.0.trailing_zeros() as u8))
    }

    /// Each action equally likely, by the game's lot. The kernel does the same, and counts from
    /// the highest action down. `few` promises that every index is below 6.
    #[inline(always)]
    pub(crate) fn pick_by_lot(self, few: bool, stream: &mut Stream) -> Action {
        let count = self.0.count_ones();
        if few {
            return Action(FROM_THE_TOP[self.0 as usize % 64][stream.cast_lot(count) as usize % 8]);
        }
        let skipped = count - 1 - stream.cast_lot(count);
        // A loop of random length would be mispredicted, so the first few steps are always taken.
        let drop_one = |rest: u64, step| rest & rest.wrapping_sub((step < skipped).into());
        let rest = (4..skipped).fold((0..4).fold(self.0, drop_one), drop_one);
        Action(rest.trailing_zeros() as u8)
    }
}

impl Iterator for Actions {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        let action = (self.0 != 0).then(|| Action(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        action
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Actions {}

impl Actions {
    /// Any one of these actions, of which there must be some.
    #[cfg(any(test, feature = "python"))]
    pub(crate) fn pick(mut self, stream: &mut Stream) -> Action {
        self.nth(stream.below(self.len() as u32) as usize).expect("there is an action")
    }
}

/// What moving one piece does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The step that it leaves; 0 is the hand.
    pub from: u8,
    /// The step that it lands on.
    pub to: u8,
    /// It sends an opposing piece back.
    pub captures: bool,
    /// It lands on a rosette.
    pub rosette: bool,
    /// It leaves the board.
    pub bears_off: bool,
    /// The counters that it pays into the pool.
    pub fine: u16,
    /// The counters that it wins from the pool.
    pub prize: u16,
}

impl Move {
    /// The counters that it adds to the mover's purse.
    #[inline(always)]
    pub(crate) fn gain(&self) -> i32 {
        i32::from(self.prize) - i32::from(self.fine)
    }

    /// Whether a rosette lies between its start and its end. Entering passes none.
    pub(crate) fn passes_rosette(&self, route: &Route) -> bool {
        self.from > 0 && (self.from + 1..self.to).any(|step| route.is_rosette(step))
    }
}

/// The steps of one player's pieces: rising in a race game, by bird in the tablet game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pieces {
    /// Zero beyond `count`.
    steps: [u8; MAX_PIECES as usize + 1],
    count: u8,
}

impl Pieces {
    #[inline]
    pub(crate) fn new(steps: impl IntoIterator<Item = u8>) -> Self {
        let mut pieces = Self::default();
        steps.into_iter().for_each(|step| {
            pieces.steps[usize::from(pieces.count)] = step;
            pieces.count += 1;
        });
        pieces
    }

    /// The lowest `count` bytes of a word.
    #[inline(always)]
    pub(crate) fn of_bytes(word: u128, count: u8) -> Self {
        Self { steps: (word & !(u128::MAX << (8 * count))).to_le_bytes(), count }
    }

    /// Appends the steps to `list`. A copy of fixed length is much faster than one of any length.
    #[inline(always)]
    pub(crate) fn append_to(&self, list: &mut Vec<i8>) {
        let end = list.len() + self.len();
        list.extend_from_slice(bytemuck::cast_slice(&self.steps));
        list.truncate(end);
    }
}

impl Deref for Pieces {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.steps[..usize::from(self.count)]
    }
}
