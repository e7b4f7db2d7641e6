//! The keys of a `.rgu` table, each of which packs a position.
//!
//! From the lowest bit up, a key holds the opponent's private squares, the rank of each group of
//! shared squares (last group first), the mover's private squares, the opponent's hand and the
//! mover's hand.

use crate::game::position::{Position, Side};
use crate::rules::steps::Steps;

/// A key has three bits for a hand.
pub const MAX_PIECES: u8 = 7;

/// How the squares of one route are packed.
pub struct Layout {
    /// The steps of a side's private bits, from the lowest.
    private: &'static [u8],
    /// Each shared square's step for the mover and for the opponent.
    groups: &'static [&'static [[u8; 2]]],
}

const M1_TO_M6: &[[u8; 2]] = &[[5, 5], [6, 6], [7, 7], [8, 8], [9, 9], [10, 10]];
pub const BELL: Layout = Layout {
    private: &[4, 3, 2, 1, 14, 13],
    groups: &[&[[5, 5], [6, 6], [7, 7], [8, 8], [9, 9], [10, 10], [11, 11], [12, 12]]],
};
/// The second group is O7, M7, X7, O8, M8 and X8.
pub const MASTERS: Layout = Layout {
    private: &[4, 3, 2, 1],
    groups: &[M1_TO_M6, &[[16, 12], [11, 11], [12, 16], [15, 13], [14, 14], [13, 15]]],
};
pub const STRAIGHT: Layout = Layout {
    private: &[4, 3, 2, 1],
    groups: &[M1_TO_M6, &[[11, 11], [12, 12], [13, 13], [14, 14], [15, 15], [16, 16]]],
};

/// Turns keys into positions.
pub struct Keys {
    /// The steps for each value of a side's private bits.
    private: Vec<u64>,
    /// For each group and rank, the steps of the mover and of the opponent.
    groups: Vec<Vec<[u64; 2]>>,
}

impl Keys {
    /// A group is a number in base 3: 0 is empty, 1 the opponent and 2 the mover. Its rank counts
    /// only the numbers with at most `pieces` of each side.
    pub fn new(layout: &Layout, pieces: u8) -> Self {
        let ranked = |squares: &&[[u8; 2]]| {
            let mut rows = vec![[0_u64; 2]];
            for [my_step, their_step] in *squares {
                let digits = |[mine, theirs]: [u64; 2]| {
                    [
                        [mine, theirs],
                        [mine, theirs | 1 << their_step],
                        [mine | 1 << my_step, theirs],
                    ]
                };
                rows = rows.into_iter().flat_map(digits).collect();
            }
            rows.retain(|row| row.iter().all(|side| side.count_ones() <= pieces.into()));
            rows
        };
        let steps = |bits: u64| {
            (0..).zip(layout.private).map(|(bit, step)| (bits >> bit & 1) << step).sum()
        };
        Self {
            private: (0..1 << layout.private.len()).map(steps).collect(),
            groups: layout.groups.iter().map(ranked).collect(),
        }
    }

    /// The reader for a file whose first map has the ascending keys `stored`.
    ///
    /// The old layout ranks the middle row of `bell` as if for seven pieces. The header does not
    /// say so, but the highest rank in the file is then too high for the present layout.
    pub fn for_file(layout: &Layout, pieces: u8, stored: &[[u8; 4]]) -> Self {
        let present = Self::new(layout, pieces);
        let [ranks] = &present.groups[..] else { return present };
        let start = u32::from(9 * pieces) << (12 + width(ranks));
        let mut keys = stored.iter().map(|&key| u32::from_be_bytes(key));
        // With four pieces or more, ranks have 13 bits in both layouts, so the start is the same.
        let is_old = keys.next_back() > Some(start)
            || width(ranks) == 13
                && keys.take_while(|key| key >> 19 == 0).any(|key| key >> 6 >= ranks.len() as u32);
        if is_old { Self::new(layout, MAX_PIECES) } else { present }
    }

    pub fn position(&self, mut key: u64) -> Option<Position> {
        let mut field = |bits: u32| {
            let field = key & ((1 << bits) - 1);
            key >>= bits;
            field as usize
        };
        let (mut mine, mut theirs) = (0, self.private[field(width(&self.private))]);
        for ranks in self.groups.iter().rev() {
            let row = ranks.get(field(width(ranks)))?;
            (mine, theirs) = (mine | row[0], theirs | row[1]);
        }
        mine |= self.private[field(width(&self.private))];
        let theirs = Side::new(Steps(theirs), field(3) as u8);
        let mine = Side::new(Steps(mine), field(3) as u8);
        (key == 0).then_some(Position { mine, theirs })
    }
}

/// The bits that an index into `table` takes.
fn width<T>(table: &[T]) -> u32 {
    table.len().next_power_of_two().ilog2()
}
