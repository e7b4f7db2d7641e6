//! Look-ups for the kernel, which asks for many positions at once.

use std::sync::Arc;
use std::sync::atomic::AtomicU16;

use super::index::{LANES_AT, Layer};
use super::lanes::MAX_LANE_STEPS;
use super::prefetched;
use super::table::Table;
use crate::game::position::{Position, Side};
use crate::rules::steps::{Steps, bits_in};

/// A word has a byte for the layer, one for each player's lane set, and then the slots.
const SLOTS_AT: u32 = 24;

/// Positions, with a word for each in every list: the waiter's board and the mover's, with step 1 in
/// the lowest bit, and the two hands, with the waiter's four bits above the mover's.
type Listed<'a, W> = [&'a [W]; 3];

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

    /// Appends the cell of each position that has a bit in `wanted`.
    #[inline(never)]
    pub fn cells<'a, W: Copy + Into<u32>>(
        &'a self,
        positions: Listed<W>,
        wanted: u64,
        cells: &mut Vec<&'a [u8; 4]>,
    ) {
        self.find(positions, wanted, |layer, place| {
            cells.push(prefetched(self.table.cell_at(layer, place)));
        });
    }

    /// The same for the positions' notes, if the table has any.
    #[inline(never)]
    pub fn notes<'a, W: Copy + Into<u32>>(
        &'a self,
        positions: Listed<W>,
        wanted: u64,
        found: &mut Vec<&'a AtomicU16>,
    ) {
        if let Some(notes) = self.table.notes() {
            self.find(positions, wanted, |layer, place| {
                found.push(prefetched(notes.at(layer, place)))
            });
        }
    }

    #[inline(always)]
    fn find<W: Copy + Into<u32>>(
        &self,
        [waiters, movers, hands]: Listed<W>,
        wanted: u64,
        mut visit: impl FnMut(Layer, usize),
    ) {
        let (movers, hands) = (&movers[..waiters.len()], &hands[..waiters.len()]);
        for at in bits_in(wanted).map(usize::from) {
            let (waiter, mover, hands) =
                (waiters[at].into(), movers[at].into(), hands[at].into() as u8);
            let (layer, place) = match self.spread.as_deref() {
                Some(spread) => {
                    let mut word = u64::from(hands);
                    for (place, [waiters, movers]) in spread[..size_of::<W>()].iter().enumerate() {
                        word += waiters[usize::from((waiter >> (8 * place)) as u8)];
                        word += movers[usize::from((mover >> (8 * place)) as u8)];
                    }
                    self.by_word(word)
                }
                None => self.by_index(waiter, mover, hands),
            };
            visit(layer, place);
        }
    }

    #[inline(always)]
    fn by_word(&self, word: u64) -> (Layer, usize) {
        let [layer, row, column, ..] = word.to_le_bytes();
        // The pieces that are still to be placed count as the id of a layer does.
        let (mut start, mut spare, mut slots) = (0, layer, word >> SLOTS_AT);
        for SlotByte { skips, placed } in &self.slot_bytes {
            let byte = usize::from(slots as u8);
            start += skips[usize::from(spare)][byte] as usize;
            (spare, slots) = (spare - placed[byte], slots >> 8);
        }
        let rank = |set: u8| usize::from(self.ranks[usize::from(set)]);
        let place = start + rank(row) * usize::from(self.widths[usize::from(spare)]) + rank(column);
        (Layer::new(layer >> 4, layer & 15), place)
    }

    #[cold]
    fn by_index(&self, waiter: u32, mover: u32, hands: u8) -> (Layer, usize) {
        let side = |board, hand| Side::new(Steps(u64::from(board) << 1), hand);
        let (theirs, mine) = (side(waiter, hands >> 4), side(mover, hands & 15));
        self.table.index.place(&Position { mine, theirs })
    }
}
