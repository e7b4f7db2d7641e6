//! A xoshiro128++ stream in each lane, and the dice that it throws.

use super::isa::Isa;
use super::lanes::{Lanes, Mask, Words};
use crate::rng::LOT_BITS;
use crate::rules::dice::{Dice, Fall};

/// The rolls between two refills of the lanes. Dice use whole words over this many.
pub const ROUND: usize = 8;

const LIMB: u32 = LOT_BITS / 2;
const LIMB_MASK: u32 = (1 << LIMB) - 1;

/// Each lane's lot, in two limbs.
#[derive(Clone, Copy)]
pub struct Lot<I: Isa> {
    pub high: Lanes<I>,
    pub low: Lanes<I>,
}

impl<I: Isa> Lot<I> {
    /// The twin of [`crate::Stream::cast_lot`]. A count of 1 leaves the lot as it is.
    #[inline(always)]
    pub fn cast(&mut self, count: Lanes<I>) -> Lanes<I> {
        let low = self.low * count;
        let high = self.high * count + (low >> LIMB);
        *self = Self { high: high & LIMB_MASK, low: low & LIMB_MASK };
        high >> LIMB
    }
}

/// The generators of one part of the lanes.
#[derive(Clone, Copy)]
pub struct Generators<I: Isa>([Words<I>; 4]);

impl<I: Isa> Generators<I> {
    #[inline(always)]
    fn next(&mut self) -> Words<I> {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        let word = (a + self.0[3]).rotate_left(7) + a;
        self.0 = [a ^ d, b ^ c, c ^ b << 9, d.rotate_left(11)];
        word
    }

    /// The next word of the lanes in `drawing`. The others keep their state.
    #[inline(always)]
    pub fn next_where(&mut self, drawing: Mask<I::Wide>) -> Words<I> {
        let before = self.0;
        let word = self.next();
        for (now, before) in self.0.iter_mut().zip(before) {
            *now = drawing.select(*now, before);
        }
        word
    }
}

#[derive(Clone, Copy)]
pub struct Streams<I: Isa> {
    pub parts: [Generators<I>; 2],
}

impl<I: Isa> Streams<I> {
    /// Streams that give only zeros until they are seeded.
    #[inline(always)]
    pub fn new(token: I::Token) -> Self {
        Self { parts: [Generators([Lanes::splat(token, 0); 4]); 2] }
    }

    #[inline(always)]
    pub fn seed(&mut self, lane: usize, state: [u32; 4]) {
        for (words, word) in self.parts[lane % I::PARTS].0.iter_mut().zip(state) {
            words.set(lane / I::PARTS, word);
        }
    }

    /// A word for every lane.
    #[inline(always)]
    fn next(&mut self) -> [Words<I>; 2] {
        let first = self.parts[0].next();
        [first, if I::PARTS == 1 { first } else { self.parts[1].next() }]
    }

    /// The next word of the lanes where `drawing` is not zero, as its low and its high 16 bits.
    #[inline(always)]
    pub fn halves_where(&mut self, drawing: Lanes<I>) -> [Lanes<I>; 2] {
        let mut words = [drawing.part(0); 2];
        for (part, word) in words.iter_mut().enumerate().take(I::PARTS) {
            *word = self.parts[part].next_where(drawing.part(part).any());
        }
        let [even, odd] = words;
        [
            Lanes::from_parts([even & 0xffff, odd & 0xffff]),
            Lanes::from_parts([even >> 16, odd >> 16]),
        ]
    }

    /// The lots of a round.
    #[inline(always)]
    pub fn draw_lots(&mut self, lots: &mut [Lot<I>]) {
        for lot in lots {
            let [even, odd] = self.next();
            let (high, low) = (32 - LIMB, 32 - 2 * LIMB);
            lot.high = Lanes::from_parts([even >> high, odd >> high]);
            lot.low = Lanes::from_parts([even >> low & LIMB_MASK, odd >> low & LIMB_MASK]);
        }
    }

    /// The next rolls of every lane, as [`Dice::throw`] would give them.
    #[inline(always)]
    pub fn throw_round(&mut self, dice: &Dice, rolls: &mut [Lanes<I>; ROUND]) {
        if let Some(table) = dice.by_four_bits {
            let mut words = self.next();
            for rolls in rolls.chunks_exact_mut(ROUND / I::PARTS) {
                let lane = u32::MAX >> (32 - I::BITS);
                let mut bits = Lanes::<I>::from_parts([words[0] & lane, words[1] & lane]);
                words = [words[0] >> 16, words[1] >> 16];
                for roll in rolls {
                    *roll = (bits & 0xf).look_up(table) & 0xff;
                    bits = bits >> 4;
                }
            }
            return;
        }
        let mut words = [self.parts[0].0[0]; 2];
        for (index, roll) in (0..).zip(rolls) {
            let mut faces = words;
            for part in 0..I::PARTS {
                faces[part] = dice.face_in_lanes(
                    &mut self.parts[part],
                    &mut words[part],
                    index * dice.width % 32,
                );
            }
            let face = Lanes::from_parts(faces);
            *roll = face;
            for (number, &value) in (0..).zip(&dice.faces) {
                if number != u32::from(value) {
                    *roll = face.equals(number).select(face.all(value.into()), *roll);
                }
            }
        }
    }
}

impl Dice {
    /// The face of one roll, which starts at bit `at` of `word`. At 0, a new word is drawn.
    #[inline(always)]
    fn face_in_lanes<I: Isa>(
        &self,
        generators: &mut Generators<I>,
        word: &mut Words<I>,
        at: u32,
    ) -> Words<I> {
        match &self.fall {
            Fall::Coins { mask } => {
                if at == 0 {
                    *word = generators.next();
                }
                (*word >> at & *mask).count_ones()
            }
            Fall::Converting => unreachable!("dice of four bits are looked up"),
            Fall::Draws { count, cuts, last } => {
                let mut face = word.all(0);
                for _ in 0..*count {
                    if at == 0 {
                        *word = generators.next();
                    }
                    let mut draw = *word >> at & (u32::MAX >> (32 - self.width));
                    // Only draws of a whole word are ever too high.
                    while draw.above(*last).bits() != 0 {
                        let again = draw.above(*last);
                        draw = again.select(generators.next_where(again), draw);
                    }
                    for &cut in cuts {
                        face = draw.below(draw.all(cut)).select(face, face + 1);
                    }
                }
                face
            }
        }
    }
}
