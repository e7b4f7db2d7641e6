//! The moves of each shape. They are the same in every sweep, so the rules are asked once.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::index::{Family, Index};
use super::model::{Path, Step};
use crate::solve::SURE;

/// One path, taken by each side of a shape that can.
pub struct Exit {
    pub path: Path,
    /// The pieces then in play and the shape then made, or `None` if it wins.
    pub target: Option<(u8, u16)>,
    pub takers: Vec<Taker>,
}

/// A side that takes an exit.
#[derive(Clone, Copy)]
pub struct Taker {
    /// Its rank before and after.
    pub from: u16,
    pub to: u16,
    pub gains: [i16; 2],
}

/// What a capture makes of the sides of a shape.
pub struct Capture {
    pub shape: u16,
    /// Each side's rank afterwards.
    pub ranks: Vec<u32>,
}

/// What can become of the sides of one shape.
pub struct Moves {
    /// In the order of throws.
    pub exits: Vec<Exit>,
    /// What the end of the game is worth to a player who beats each side.
    pub beaten: Vec<i32>,
    /// The opponent's steps that capture.
    open: u64,
    /// For each of them, with the square of step 1 free and taken.
    captures: Vec<[Capture; 2]>,
}

impl Moves {
    /// The moves of each shape with this many pieces in play.
    pub fn all(index: &Index, in_play: u8) -> Vec<Self> {
        index.families(in_play).par_iter().map(|family| Self::new(index, family)).collect()
    }

    fn new(index: &Index, Family { shape, sides }: &Family) -> Self {
        let place = |side| index.place(&side).expect("play leads to listed sides");
        let mut exits = BTreeMap::<_, Vec<_>>::new();
        for (from, side) in (0..).zip(sides) {
            for Step { path, after, gains } in index.model.moves(side) {
                let after = after.map(place);
                let takers =
                    exits.entry((path, after.map(|at| (at.in_play, at.shape)))).or_default();
                takers.push(Taker { from, to: after.map_or(0, |at| at.rank), gains });
            }
        }
        let capture = |by, first_taken| {
            let after = |side| place(index.model.captured(side, by, first_taken));
            let ranks = sides.iter().map(|side| after(side).rank.into()).collect();
            Capture { shape: after(&sides[0]).shape, ranks }
        };
        let open = shape.meets & !shape.guards;
        let steps = (0..64).filter(|step| open >> step & 1 != 0);
        let exit = |((path, target), takers)| Exit { path, target, takers };
        let beaten = |side| {
            index.payments.map_or(SURE, |it| it.per_counter * index.model.lead_from_end(side))
        };
        Self {
            exits: exits.into_iter().map(exit).collect(),
            beaten: sides.iter().map(beaten).collect(),
            open,
            captures: steps.map(|by| [capture(by, false), capture(by, true)]).collect(),
        }
    }

    /// What the opponent captures by landing on a step, if anything.
    #[inline(always)]
    pub fn capture(&self, by: u8, first_taken: bool) -> Option<&Capture> {
        let earlier = (self.open & ((1 << by) - 1)).count_ones() as usize;
        (self.open >> by & 1 != 0).then(|| &self.captures[earlier][usize::from(first_taken)])
    }
}
