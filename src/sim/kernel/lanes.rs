//! Vectors with one lane for each game, over whatever instruction set the machine has.
//!
//! Everything here must be inlined into the dispatched function, or it loses that instruction set.

use std::hint::black_box;
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{ExtractToken, Simd, SimdIntElement};

/// An instruction set and a lane width.
pub trait Isa: Copy {
    type Simd: Simd;
    type Word: SimdIntElement + Into<u32>;
    type Vector: SimdInt<Self::Simd, Element = Self::Word, ByteVector = <Self::Simd as Simd>::u8s>;
    type Signed: SimdInt<
            Self::Simd,
            Mask = <Self::Vector as SimdBase<Self::Simd>>::Mask,
            ByteVector = <Self::Simd as Simd>::u8s,
        >;
    const BITS: u32;
    /// The lanes that share the room of one 32-bit word.
    const PARTS: usize = 32 / Self::BITS as usize;
    const LANES: usize = 2 * <Self::Vector as SimdBase<Self::Simd>>::LEN;
    /// The machine has twice the registers, and can shift each 16-bit lane by its own amount.
    const IS_AVX512: bool = Self::LANES * Self::BITS as usize == 2 * 512;

    fn word(value: u32) -> Self::Word;
}

/// Lanes of 16 bits.
#[derive(Clone, Copy)]
pub struct Narrow<S>(PhantomData<S>);
/// Lanes of 32 bits.
#[derive(Clone, Copy)]
pub struct Wide<S>(PhantomData<S>);

impl<S: Simd> Isa for Narrow<S> {
    type Simd = S;
    type Word = u16;
    type Vector = S::u16s;
    type Signed = S::i16s;
    const BITS: u32 = 16;

    #[inline(always)]
    fn word(value: u32) -> u16 {
        value as u16
    }
}

impl<S: Simd> Isa for Wide<S> {
    type Simd = S;
    type Word = u32;
    type Vector = S::u32s;
    type Signed = S::i32s;
    const BITS: u32 = 32;

    #[inline(always)]
    fn word(value: u32) -> u32 {
        value
    }
}

/// The most lanes on any machine.
pub const MAX_LANES: usize = 64;

/// The lanes in a set, lowest first.
#[inline(always)]
pub fn lanes_in(set: u64) -> impl Iterator<Item = usize> {
    crate::rules::steps::bits_in(set).map(usize::from)
}

/// Two machine vectors: a step is one long chain, and the second fills the first one's waits.
#[derive(Clone, Copy)]
pub struct Lanes<I: Isa>([I::Vector; 2]);

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<I: Isa>([<I::Vector as SimdBase<I::Simd>>::Mask; 2]);

/// 32 bits for every [`Isa::PARTS`]th lane.
pub type Words<I> = Lanes<Wide<<I as Isa>::Simd>>;

/// The same expression for both halves.
macro_rules! both {
    ($half:ident => $value:expr) => {
        [
            {
                let $half = 0;
                $value
            },
            {
                let $half = 1;
                $value
            },
        ]
    };
}

macro_rules! operators {
    ($type:ident: $($trait:ident $method:ident),*) => {$(
        impl<I: Isa> $trait for $type<I> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(both!(half => self.0[half].$method(other.0[half])))
            }
        }
    )*};
}

macro_rules! operators_with_constant {
    ($($trait:ident $method:ident),*) => {$(
        impl<I: Isa> $trait<u32> for Lanes<I> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, constant: u32) -> Self {
                self.$method(self.all(constant))
            }
        }
    )*};
}

operators!(Lanes: Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);
operators!(Mask: BitAnd bitand, BitOr bitor);
operators_with_constant!(Add add, Sub sub, BitAnd bitand, BitOr bitor);

impl<I: Isa> Shl<u32> for Lanes<I> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(both!(half => self.0[half] << bits))
    }
}

impl<I: Isa> Shr<u32> for Lanes<I> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(both!(half => self.0[half] >> bits))
    }
}

impl<I: Isa> Not for Lanes<I> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(both!(half => !self.0[half]))
    }
}

impl<I: Isa> Not for Mask<I> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(both!(half => !self.0[half]))
    }
}

impl<I: Isa> Lanes<I> {
    const HALF: usize = I::LANES / 2;

    #[inline(always)]
    pub fn splat(simd: I::Simd, value: u32) -> Self {
        Self([I::Vector::splat(simd, I::word(value)); 2])
    }

    #[inline(always)]
    pub fn simd(self) -> I::Simd {
        self.0[0].token()
    }

    /// Lanes of the same kind that all hold `value`.
    #[inline(always)]
    pub fn all(self, value: u32) -> Self {
        Self::splat(self.simd(), value)
    }

    /// Has both halves worked out this far before either goes on. Short of registers, the compiler
    /// would finish one long chain before it began the other, but it moves nothing across a branch.
    #[inline(always)]
    pub fn abreast(self) -> Self {
        if !I::IS_AVX512 && black_box(false) {
            black_box(self);
        }
        self
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        self.0[lane / Self::HALF % 2][lane % Self::HALF].into()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: u32) {
        self.0[lane / Self::HALF % 2][lane % Self::HALF] = I::word(value);
    }

    #[inline(always)]
    pub fn equals(self, value: u32) -> Mask<I> {
        Mask(both!(half => self.0[half].simd_eq(self.all(value).0[half])))
    }

    /// The lanes that are not zero.
    #[inline(always)]
    pub fn any(self) -> Mask<I> {
        Mask(both!(half => self.0[half].simd_ne(self.all(0).0[half])))
    }

    #[inline(always)]
    pub fn above(self, value: u32) -> Mask<I> {
        Mask(both!(half => self.0[half].simd_gt(self.all(value).0[half])))
    }

    /// As [`Self::above`], but faster, for lanes whose top bit is clear.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<I> {
        let signed = |lanes: I::Vector| lanes.bitcast::<I::Signed>();
        Mask(both!(half => signed(self.0[half]).simd_gt(signed(other.0[half]))))
    }

    #[inline(always)]
    pub fn below(self, other: Self) -> Mask<I> {
        Mask(both!(half => self.0[half].simd_lt(other.0[half])))
    }

    /// Zero outside `mask`.
    #[inline(always)]
    pub fn only(self, mask: Mask<I>) -> Self {
        mask.select(self, self.all(0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(both!(half => self.0[half].max(other.0[half])))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(both!(half => self.0[half].min(other.0[half])))
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(both!(half => self.0[half].count_ones()))
    }

    #[inline(always)]
    pub fn reverse_bits(self) -> Self {
        Self(both!(half => self.0[half].reverse_bits()))
    }

    #[inline(always)]
    pub fn lowest_bit(self) -> Self {
        self & (self.all(0) - self)
    }

    #[inline(always)]
    pub fn rotate_left(self, bits: u32) -> Self {
        self << bits | self >> (I::BITS - bits)
    }

    /// `table[byte]` for each byte, which is below 16.
    #[inline(always)]
    pub fn look_up(self, table: [u8; 16]) -> Self {
        let table = <I::Simd as Simd>::u8s::block_splat(table.simd_into(self.simd()));
        Self(both!(half => table.swizzle_dyn_within_blocks(self.0[half].to_bytes()).bitcast()))
    }

    /// The upper 16 bits of each product of 16-bit lanes.
    #[inline(always)]
    pub fn high_product(self, other: Self) -> Self {
        let mut high = self;
        for half in 0..2 {
            for lane in 0..Self::HALF {
                let product = self.0[half][lane].into() * other.0[half][lane].into();
                high.0[half][lane] = I::word(product >> 16);
            }
        }
        high
    }

    /// How many bytes in all of `groups` equal `value`.
    #[inline(always)]
    pub fn count_bytes(groups: &[Self; 4], value: u8) -> u32 {
        let mut counts = <I::Simd as Simd>::i8s::splat(groups[0].simd(), 0);
        for group in groups {
            for half in group.0 {
                counts -= half.to_bytes().simd_eq(value).to_vector();
            }
        }
        // No count is above 8, so eight of them add up without a carry.
        let sums = counts.bitcast::<<I::Simd as Simd>::u64s>().reduce_sum();
        sums.to_le_bytes().into_iter().map(u32::from).sum()
    }

    /// The lanes whose number leaves the remainder `part`, widened where they stand.
    #[inline(always)]
    pub fn part(self, part: usize) -> Words<I> {
        let words: Words<I> = Lanes(both!(half => self.0[half].bitcast()));
        words >> (I::BITS * part as u32) & (u32::MAX >> (32 - I::BITS))
    }

    /// The inverse of [`Self::part`], for words that fit a lane.
    #[inline(always)]
    pub fn from_parts(parts: [Words<I>; 2]) -> Self {
        let words = if I::PARTS == 1 { parts[0] } else { parts[0] | parts[1] << 16 };
        Self(both!(half => words.0[half].bitcast()))
    }
}

impl<I: Isa> Mask<I> {
    #[inline(always)]
    pub fn select(self, inside: Lanes<I>, outside: Lanes<I>) -> Lanes<I> {
        Lanes(both!(half => self.0[half].select(inside.0[half], outside.0[half])))
    }

    /// Bit `lane` is set for each true lane.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0[0].to_bitmask() | self.0[1].to_bitmask() << Lanes::<I>::HALF
    }
}
