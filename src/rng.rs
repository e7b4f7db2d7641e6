//! Seed derivation and random streams. Every stored game depends on each bit of this file.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use xxhash_rust::xxh3::xxh3_128;

/// A family of streams, one for each game number.
#[derive(Clone, Copy, Debug)]
pub struct StreamKey([u64; 2]);

/// SplitMix64's output function (Steele, Lea and Flood, 2014): one to one on 64 bits.
#[inline(always)]
fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The bits of a lot. Two limbs of twelve leave room in 16-bit lanes to multiply by 16.
pub const LOT_BITS: u32 = 24;
/// A new lot is drawn before every second roll, needed or not, so that lanes stay in step.
pub const ROLLS_PER_LOT: u32 = 2;

impl StreamKey {
    /// `purpose` keeps dice and agents apart, `identity` one matchup from another.
    pub fn new(seed: u64, purpose: &str, identity: &str) -> Self {
        let hash = xxh3_128(format!("{seed}\n{purpose}\n{identity}").as_bytes());
        Self([hash as u64, (hash >> 64) as u64])
    }

    /// The generator's first state. No two indices share one, and none is all zero.
    #[inline(always)]
    pub fn state(self, index: u64) -> [u32; 4] {
        let offset = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let low = mix(self.0[0].wrapping_add(offset));
        let high = mix(self.0[1].wrapping_add(offset)) | 1;
        [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32]
    }

    #[inline]
    pub fn stream(self, index: u64) -> Stream {
        let seed = bytemuck::cast(self.state(index).map(u32::to_le));
        Stream { generator: Xoshiro128PlusPlus::from_seed(seed), spare: 0, spare_bits: 0, lot: 0 }
    }
}

/// One game's random numbers, from xoshiro128++.
#[derive(Clone, Debug)]
pub struct Stream {
    generator: Xoshiro128PlusPlus,
    spare: u64,
    spare_bits: u32,
    /// A fraction of [`LOT_BITS`], which the engine renews, for the moves of `random` and `noise`.
    pub(crate) lot: u32,
}

impl Stream {
    /// A stream of its own for a seed, to try an agent outside a run.
    pub fn new(seed: u64) -> Self {
        StreamKey::new(seed, "own", "").stream(0)
    }

    /// The next 32 random bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.generator.next_u32()
    }

    /// A number below `count`. Each has the chance `1 / count`, to within 2⁻³².
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.word()) * u64::from(count)) >> 32) as u32
    }

    /// A number below `count`, which is at most 16: the whole part of the lot times `count`.
    /// The fraction that remains is the next lot.
    #[inline]
    pub(crate) fn cast_lot(&mut self, count: u32) -> u32 {
        let product = self.lot * count;
        self.lot = product % (1 << LOT_BITS);
        product >> LOT_BITS
    }

    /// The next `width` bits, lowest first. `width` divides 32.
    #[inline]
    pub(crate) fn bits(&mut self, width: u32) -> u32 {
        if self.spare_bits < width {
            (self.spare, self.spare_bits) = (self.word().into(), 32);
        }
        let bits = self.spare & ((1 << width) - 1);
        self.spare >>= width;
        self.spare_bits -= width;
        bits as u32
    }
}
