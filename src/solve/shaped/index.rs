//! The place of each position in a table. Stored tables depend on this order.
//!
//! A layer has a *block* for each shape of the waiting player and, within that, each shape of the
//! mover that fits beside it. A block has a row for each side of the one shape, and a column for
//! each of the other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use foldhash::fast::FixedState;

use super::model::{Model, Payments, Shape, Side};
use super::sided::Sided;
use crate::game::{Objective, Seat};
use crate::solve::index::Layer;

/// The most shapes for one number of pieces. The index has an entry for every two of them.
const MAX_SHAPES: usize = 25_000;
/// The start of a block whose shapes would share a square.
pub const NO_BLOCK: u32 = u32::MAX;

/// Where a side is listed.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub in_play: u8,
    pub shape: u16,
    pub rank: u16,
}

/// The sides of one shape.
pub struct Family {
    pub shape: Shape,
    pub sides: Vec<Side>,
}

pub struct Index {
    pub model: Box<dyn Model>,
    /// `None` where the values are those of the race.
    pub payments: Option<Payments>,
    /// For each number of pieces in play, the most advanced first.
    families: Vec<Vec<Family>>,
    places: HashMap<Side, Place, FixedState>,
    sizes: Vec<OnceLock<u64>>,
    starts: Vec<OnceLock<Vec<u32>>>,
    /// The entries of `starts` that are blocks.
    blocks: Vec<OnceLock<Vec<u32>>>,
}

impl Index {
    /// An index of up to `pieces` a side, or of as many as have few enough sides to list.
    pub fn new(model: Box<dyn Model>, pieces: u8, objective: Objective) -> Self {
        let payments = model.payments().filter(|_| !objective.is_race());
        let listed = |in_play| match in_play < model.fewest() {
            true => Some(Vec::new()),
            false => families(&*model, in_play),
        };
        let families: Vec<_> = (0..=pieces).map_while(listed).collect();
        let mut places = HashMap::default();
        for (in_play, families) in (0..).zip(&families) {
            for (shape, family) in (0..).zip(families) {
                let ranked = family.sides.iter().zip(0..);
                places.extend(ranked.map(|(side, rank)| (*side, Place { in_play, shape, rank })));
            }
        }
        let (sizes, starts) = (vec![OnceLock::new(); 256], vec![OnceLock::new(); 256]);
        Self { model, payments, families, places, sizes, blocks: starts.clone(), starts }
    }

    pub fn families(&self, in_play: u8) -> &[Family] {
        &self.families[usize::from(in_play)]
    }

    /// The size of a layer, or `u64::MAX` if its sides were too many to list.
    pub fn positions(&self, layer: Layer) -> u64 {
        if usize::from(layer.waiter().max(layer.mover())) >= self.families.len() {
            return u64::MAX;
        }
        // Shapes that hold the same steps fit beside the same others.
        let by_steps = |in_play| {
            let mut sides = BTreeMap::new();
            for Family { shape, sides: alike } in self.families(in_play) {
                *sides.entry((shape.holds, shape.meets)).or_insert(0) += alike.len() as u64;
            }
            Vec::from_iter(sides)
        };
        *self.sizes[layer.id().max(layer.twin().id())].get_or_init(|| {
            let movers = by_steps(layer.mover());
            let beside = |holds: u64| -> u64 {
                movers.iter().map(|((_, meets), sides)| u64::from(holds & meets == 0) * sides).sum()
            };
            by_steps(layer.waiter()).iter().map(|((holds, _), sides)| beside(*holds) * sides).sum()
        })
    }

    /// The number of entries in [`Self::starts`].
    pub fn entries(&self, layer: Layer) -> u64 {
        let shapes = |in_play| self.families.get(usize::from(in_play)).map_or(0, Vec::len) as u64;
        shapes(layer.waiter()) * shapes(layer.mover())
    }

    /// Where each block starts, by the waiter's shape and then the mover's.
    pub fn starts(&self, layer: Layer) -> &[u32] {
        self.starts[layer.id()].get_or_init(|| {
            let (mut starts, mut next) = (Vec::with_capacity(self.entries(layer) as usize), 0);
            for waiter in self.families(layer.waiter()) {
                for mover in self.families(layer.mover()) {
                    let fits = waiter.shape.holds & mover.shape.meets == 0;
                    starts.push(if fits { next } else { NO_BLOCK });
                    next += u32::from(fits) * (waiter.sides.len() * mover.sides.len()) as u32;
                }
            }
            starts
        })
    }

    /// Where a side is listed, if it can arise.
    #[inline]
    pub fn place(&self, side: &Side) -> Option<Place> {
        self.places.get(side).copied()
    }

    /// Where a seat's side is listed.
    #[inline]
    pub fn place_of<G: Sided>(&self, game: &G, state: &G::State, seat: Seat) -> Place {
        self.place(&game.side(state, seat)).expect("the index has every side that can arise")
    }

    /// A position's layer, and its place there.
    #[inline]
    pub fn locate(&self, waiter: Place, mover: Place) -> (Layer, usize) {
        let (layer, movers) =
            (Layer::new(waiter.in_play, mover.in_play), self.families(mover.in_play));
        let block = usize::from(waiter.shape) * movers.len() + usize::from(mover.shape);
        let row = usize::from(waiter.rank) * movers[usize::from(mover.shape)].sides.len();
        (layer, self.starts(layer)[block] as usize + row + usize::from(mover.rank))
    }

    /// The waiter's side and the mover's, at a place in a layer.
    pub fn sides_at(&self, layer: Layer, place: usize) -> [Side; 2] {
        let (starts, movers) = (self.starts(layer), self.families(layer.mover()));
        let blocks = self.blocks[layer.id()].get_or_init(|| {
            (0..).zip(starts).filter(|(_, start)| **start != NO_BLOCK).map(|(at, _)| at).collect()
        });
        let later = blocks.partition_point(|&block| starts[block as usize] as usize <= place);
        let block = blocks[later - 1] as usize;
        let (within, columns) =
            (place - starts[block] as usize, &movers[block % movers.len()].sides);
        let rows = &self.families(layer.waiter())[block / movers.len()].sides;
        [rows[within / columns.len()], columns[within % columns.len()]]
    }
}

fn families(model: &dyn Model, in_play: u8) -> Option<Vec<Family>> {
    let mut sides: Vec<_> =
        model.sides(in_play)?.into_iter().map(|side| (model.shape(&side), side)).collect();
    sides.sort_by_key(|(shape, _)| Reverse(*shape));
    let family = |alike: &[(Shape, Side)]| Family {
        shape: alike[0].0,
        sides: alike.iter().map(|(_, side)| *side).collect(),
    };
    let families: Vec<_> = sides.chunk_by(|a, b| a.0 == b.0).map(family).collect();
    (families.len() <= MAX_SHAPES).then_some(families)
}
