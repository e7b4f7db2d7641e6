//! The moves that stay in their block: along the lanes, or onto them from the hand.

use super::exits;
use super::lanes::Lanes;
use crate::rules::dice::MAX_ROLL;
use crate::rules::race::Race;
use crate::rules::steps::{Steps, bits_in};

/// The most ranks that are stepped together.
pub const GROUP: usize = 4;

#[derive(Clone, Copy)]
pub struct InnerMove {
    /// An index into [`exits::rolls`].
    pub roll: u8,
    /// Twice the rank that it leads to, plus one if the player rolls again.
    pub target: u8,
}

/// The inner moves of a player with some number of spare pieces.
pub struct InnerMoves {
    /// Each rank with its moves, which lead only to ranks listed earlier.
    pub ranks: Vec<(usize, Vec<InnerMove>)>,
    /// The lengths of stretches of `ranks` that have no move from one to another.
    pub groups: Vec<usize>,
    /// For each roll, the ranks that have such a move.
    pub movable: [u64; MAX_ROLL as usize],
}

impl InnerMoves {
    pub fn new(race: &Race, lanes: &Lanes, spare: u8) -> Self {
        let mut left: Vec<_> = (0..lanes.width(spare)).map(|rank| (rank, Vec::new())).collect();
        let mut movable = [0; MAX_ROLL as usize];
        for (roll, outcome) in exits::rolls(race).iter().enumerate() {
            for from in ((lanes.steps | Steps::HAND) & lanes.steps >> outcome.value).iter() {
                let to = from + outcome.value;
                let again = race.landing(to).rolls_again;
                movable[roll] |= lanes.allowing(spare, from, to);
                for rank in bits_in(lanes.allowing(spare, from, to)).map(usize::from) {
                    let target = 2 * lanes.after(rank, from, to) as u8 + u8::from(again);
                    left[rank].1.push(InnerMove { roll: roll as u8, target });
                }
            }
        }
        // Taking first those that most others wait for keeps the groups full.
        left.sort_by_key(|(rank, _)| -lanes.board(*rank).iter().map(i32::from).sum::<i32>());
        let mut height = [0; 64];
        for (rank, moves) in left.iter().rev() {
            for next in moves.iter().map(|inner| usize::from(inner.target / 2)) {
                height[next] = height[next].max(height[*rank] + 1);
            }
        }
        left.sort_by_key(|(rank, _)| -height[*rank]);
        let (mut ranks, mut groups) = (Vec::<(usize, Vec<InnerMove>)>::new(), Vec::new());
        while !left.is_empty() {
            let (listed, before) =
                (ranks.iter().map(|(rank, _)| 1 << rank).sum::<u64>(), ranks.len());
            let ready = left.extract_if(.., |(_, moves)| {
                moves.iter().all(|m| listed >> (m.target / 2) & 1 != 0)
            });
            ranks.extend(ready.take(GROUP));
            groups.push(ranks.len() - before);
        }
        Self { ranks, groups, movable }
    }
}
