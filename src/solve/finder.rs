//! Look-ups for the kernel, which asks for many positions at once.
//!
//! Each stage is a short loop over all positions. No read in it depends on another, so the
//! processor waits for many at a time.

use std::sync::Arc;

use super::index::{LANES_AT, Layer};
use super::lanes::MAX_LANE_STEPS;
use super::table::Table;
use crate::game::position::{Position, Side};
use crate::rules::steps::Steps;

/// A word has a byte for the layer, one for each player's lane set, and then the slots.
const SLOTS_AT: u32 = 24;

/// A position on its way to a place in the table, with the caller's `tag`.
pub struct Query<T> {
    word: u64,
    start: usize,
    /// The pieces that are still to be placed, as the id of a layer.
    spare: u8,
    tag: T,
}

/// A table, with the twin of its index in smaller numbers.
pub struct Finder {
    pub table: Arc<Table>,
    /// For each byte of a board and each side, its share of the word. `None` if the slots do not fit
    /// a word, and then `slot_bytes` is empty and the table's own index does all.
    spread: Option<Box<[[[u64; 256]; 2]; 4]>>,
    slot_bytes: Vec<SlotByte>,
    /// The rank of each lane set.
    ranks: [u8; 256],
    /// The length of a row, by the spare pieces.
    widths: [u8; 256],
}

struct SlotByte {
    /// The positions that the byte skips, by the spare pieces.
    skips: Vec<[u32; 256]>,
    /// The pieces that it places.
    placed: [u8; 256],
}

impl Finder {
    pub fn new(table: Arc<Table>) -> Self {
        let (index, lanes) = (&table.index, &table.index.census.lanes);
        let fits = 8 * index.skips.len() as u32 <= u64::BITS - SLOTS_AT
            && table.need().positions <= u32::MAX.into();
        let share = |place: usize, side: usize, byte: usize| {
            let wide = index.spread.get(place).map_or(0, |spread| spread[side][byte]);
            let lane_set = (wide >> LANES_AT[side]) as u64 % (1 << MAX_LANE_STEPS);
            u64::from(byte.count_ones()) << (4 * (1 - side))
                | lane_set << (8 + 8 * side)
                | (wide as u64) << SLOTS_AT
        };
        let spread = fits.then(|| {
            use std::array::from_fn;
            Box::new(from_fn(|place| from_fn(|side| from_fn(|byte| share(place, side, byte)))))
        });
        let slot_bytes = index.skips.iter().filter(|_| fits).map(|skips| {
            let most = skips.len() - 1;
            SlotByte {
                skips: skips.iter().map(|row| row.map(|entry| (entry >> 8) as u32)).collect(),
                placed: skips[most].map(|entry| (most as u8).wrapping_sub(entry as u8)),
            }
        });
        Self {
            spread,
            slot_bytes: slot_bytes.collect(),
            ranks: std::array::from_fn(|set| lanes.rank(set as u8) as u8),
            widths: std::array::from_fn(|spare| lanes.width(spare as u8) as u8),
            table,
        }
    }

    /// `boards` are the waiter's and the mover's, with step 1 in the lowest of their `bits`. `hands`
    /// has the waiter's in its upper half.
    #[inline(always)]
    pub fn query<T>(&self, [waiter, mover]: [u32; 2], bits: u32, hands: u8, tag: T) -> Query<T> {
        let (word, start) = match &self.spread {
            Some(spread) => {
                let mut word = u64::from(hands);
                for (place, [waiters, movers]) in spread[..bits as usize / 8].iter().enumerate() {
                    word += waiters[usize::from((waiter >> (8 * place)) as u8)];
                    word += movers[usize::from((mover >> (8 * place)) as u8)];
                }
                (word, 0)
            }
            None => self.by_index(waiter, mover, hands),
        };
        Query { word, start, spare: word as u8, tag }
    }

    /// A word with only the layer, and the place in it.
    #[cold]
    fn by_index(&self, waiter: u32, mover: u32, hands: u8) -> (u64, usize) {
        let side = |board, hand| Side::new(Steps(u64::from(board) << 1), hand);
        let (theirs, mine) = (side(waiter, hands >> 4), side(mover, hands & 15));
        let (layer, place) = self.table.index.place(&Position { mine, theirs });
        (layer.id() as u64, place)
    }

    /// Each query's tag, and its position's value to the player who waits.
    #[inline(always)]
    pub fn read<T>(&self, mut queries: Vec<Query<T>>) -> impl Iterator<Item = (T, i32)> {
        for (shift, SlotByte { skips, placed }) in (SLOTS_AT..).step_by(8).zip(&self.slot_bytes) {
            for query in &mut queries {
                let byte = usize::from((query.word >> shift) as u8);
                query.start += skips[usize::from(query.spare)][byte] as usize;
                query.spare -= placed[byte];
            }
        }
        let cell = |query: &Query<T>| {
            let [layer, row, column, ..] = query.word.to_le_bytes();
            let rank = |set: u8| usize::from(self.ranks[usize::from(set)]);
            let width = usize::from(self.widths[usize::from(query.spare)]);
            let place = query.start + rank(row) * width + rank(column);
            self.table.cell_at(Layer::new(layer >> 4, layer & 15), place)
        };
        let cells: Vec<_> = queries.iter().map(cell).collect();
        cells.iter().for_each(|&cell| super::prefetch(std::slice::from_ref(cell)));
        queries.into_iter().zip(cells).map(|(query, cell)| (query.tag, i32::from_le_bytes(*cell)))
    }
}
