//! Vectors with one lane for each game, over whatever instruction set the machine has.
//!
//! Everything here must be inlined into an [`Isa::vectorize`], or it loses that instruction set.

use std::hint::black_box;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::isa::Isa;
use crate::rules::steps::{Steps, bits_in};

/// The most lanes on any machine.
pub const MAX_LANES: usize = 64;

/// The lanes in a set, lowest first.
#[inline(always)]
pub fn lanes_in(set: u64) -> impl Iterator<Item = usize> {
    bits_in(set).map(usize::from)
}

/// A set of steps, from the plain engine's layout to that of a lane of `bits`. There step 1 is the
/// highest bit, so a move is a shift to the right and the most advanced piece is the lowest bit.
pub fn to_lane(steps: Steps, bits: u32) -> u32 {
    ((steps.0 >> 1) as u32).reverse_bits() >> (32 - bits)
}

/// Runs `work`, which must be `#[inline(always)]`, with an instruction set and an aligned stack.
///
/// It also gives `work` a frame of its own. In an unoptimised build each operation takes stack, and
/// the frames that call each other must fit a thread's 2 MiB.
#[inline(always)]
pub fn vectorized<I: Isa, R>(token: I::Token, work: impl FnOnce() -> R) -> R {
    I::vectorize(
        token,
        #[inline(always)]
        || {
            // A vector in memory aligns the stack. Otherwise a spilled one can straddle two pages,
            // which costs a fifth of the speed.
            black_box(&I::splat(token, 0));
            work()
        },
    )
}

/// Two machine vectors: a step is one long chain, and the second fills the first one's waits.
#[derive(Clone, Copy)]
pub struct Lanes<I: Isa>([I::Vector; 2]);

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<I: Isa>([I::Mask; 2]);

/// 32 bits for every [`Isa::PARTS`]th lane.
pub type Words<I> = Lanes<<I as Isa>::Wide>;

/// The same operation on both halves of each operand, and any further arguments.
macro_rules! both {
    ($operation:path: $($operand:expr),* $(; $argument:expr)?) => {
        [$operation($($operand.0[0],)* $($argument)?), $operation($($operand.0[1],)* $($argument)?)]
    };
}

macro_rules! operators {
    ($type:ident: $($trait:ident $method:ident $operation:ident),*) => {$(
        impl<I: Isa> $trait for $type<I> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(both!(I::$operation: self, other))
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

operators!(Lanes: Add add add, Sub sub sub, Mul mul mul, Shl shl shl, Shr shr shr);
operators!(Lanes: BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);
operators!(Mask: BitAnd bitand and, BitOr bitor or);
operators_with_constant!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<I: Isa> Shl<u32> for Lanes<I> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(both!(I::shl_all: self; bits))
    }
}

impl<I: Isa> Shr<u32> for Lanes<I> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(both!(I::shr_all: self; bits))
    }
}

impl<I: Isa> Not for Lanes<I> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ u32::MAX
    }
}

impl<I: Isa> Not for Mask<I> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(both!(I::not: self))
    }
}

impl<I: Isa> Lanes<I> {
    #[inline(always)]
    pub fn splat(token: I::Token, value: u32) -> Self {
        Self([I::splat(token, value); 2])
    }

    #[inline(always)]
    pub fn token(self) -> I::Token {
        I::token(self.0[0])
    }

    /// Lanes of the same kind that all hold `value`.
    #[inline(always)]
    pub fn all(self, value: u32) -> Self {
        Self::splat(self.token(), value)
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
    pub fn words(&self) -> &[I::Word] {
        // SAFETY: a vector is plain words with no padding, and `LANES` of them fill the two.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), I::LANES) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        self.words()[lane % I::LANES].into()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: u32) {
        // SAFETY: as for `words`, and any bits make a vector.
        unsafe { self.0.as_mut_ptr().cast::<I::Word>().add(lane % I::LANES).write(I::word(value)) }
    }

    #[inline(always)]
    pub fn equals(self, value: u32) -> Mask<I> {
        self.matches(self.all(value))
    }

    #[inline(always)]
    pub fn matches(self, other: Self) -> Mask<I> {
        Mask(both!(I::equal: self, other))
    }

    /// The lanes that are not zero.
    #[inline(always)]
    pub fn any(self) -> Mask<I> {
        !self.equals(0)
    }

    #[inline(always)]
    pub fn above(self, value: u32) -> Mask<I> {
        self.all(value).below(self)
    }

    /// The lanes that are greater than `other`'s, as signed numbers.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<I> {
        Mask(both!(I::signed_greater: self, other))
    }

    #[inline(always)]
    pub fn below(self, other: Self) -> Mask<I> {
        Mask(both!(I::greater: other, self))
    }

    /// Zero outside `mask`.
    #[inline(always)]
    pub fn only(self, mask: Mask<I>) -> Self {
        if I::IS_AVX512 { mask.select(self, self.all(0)) } else { self & mask.ones() }
    }

    /// Zero inside `mask`.
    #[inline(always)]
    pub fn unless(self, mask: Mask<I>) -> Self {
        self.only(!mask)
    }

    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        self.max(other) - other
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(both!(I::max: self, other))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(both!(I::min: self, other))
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(both!(I::count_ones: self))
    }

    #[inline(always)]
    pub fn reverse_bits(self) -> Self {
        Self(both!(I::reverse_bits: self))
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
        Self(both!(I::look_up: self; table))
    }

    /// The upper 16 bits of each product of 16-bit lanes.
    #[inline(always)]
    pub fn high_product(self, other: Self) -> Self {
        Self(both!(I::high_product: self, other))
    }

    /// Adds 1 to each byte where `left` has the same byte as `right`, which has no 0.
    #[inline(always)]
    pub fn count_equal_bytes(self, left: Self, right: Self) -> Self {
        Self(both!(I::count_equal_bytes: self, left, right))
    }

    /// The lanes whose number leaves the remainder `part`, widened where they stand.
    #[inline(always)]
    pub fn part(self, part: usize) -> Words<I> {
        let words: Words<I> = Lanes(both!(I::to_wide: self));
        words >> (I::BITS * part as u32) & (u32::MAX >> (32 - I::BITS))
    }

    /// The inverse of [`Self::part`], for words that fit a lane.
    #[inline(always)]
    pub fn from_parts(parts: [Words<I>; 2]) -> Self {
        let words = if I::PARTS == 1 { parts[0] } else { parts[0] | parts[1] << 16 };
        Self(both!(I::from_wide: words))
    }
}

impl<I: Isa> Mask<I> {
    #[inline(always)]
    pub fn select(self, inside: Lanes<I>, outside: Lanes<I>) -> Lanes<I> {
        Lanes(both!(I::select: self, inside, outside))
    }

    /// All bits are set in each true lane.
    #[inline(always)]
    pub fn ones(self) -> Lanes<I> {
        Lanes(both!(I::ones: self))
    }

    /// Bit `lane` is set for each true lane.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        I::bits(self.0[0]) | I::bits(self.0[1]) << (I::LANES / 2)
    }
}

/// A signed number of 32 bits for each lane, however narrow the lanes are.
#[derive(Clone, Copy)]
pub struct LongLanes<I: Isa>([Words<I>; 2]);

impl<I: Isa> LongLanes<I> {
    #[inline(always)]
    pub fn splat(token: I::Token, value: i32) -> Self {
        Self([Lanes::splat(token, value as u32); 2])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> i32 {
        self.0[lane % I::PARTS].get(lane / I::PARTS) as i32
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: i32) {
        self.0[lane % I::PARTS].set(lane / I::PARTS, value as u32);
    }

    #[inline(always)]
    pub fn select(mask: Mask<I>, mut inside: Self, outside: Self) -> Self {
        for part in 0..I::PARTS {
            inside.0[part] = mask.ones().part(part).any().select(inside.0[part], outside.0[part]);
        }
        inside
    }

    #[inline(always)]
    pub fn negated_in(self, mask: Mask<I>) -> Self {
        let (Self([first, second]), zero) = (self, self.0[0].all(0));
        Self::select(mask, Self([zero - first, zero - second]), self)
    }

    /// With `(more - less) << bits` added.
    #[inline(always)]
    pub fn plus(mut self, more: Lanes<I>, less: Lanes<I>, bits: u32) -> Self {
        for part in 0..I::PARTS {
            self.0[part] = self.0[part] + ((more.part(part) - less.part(part)) << bits);
        }
        self
    }

    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<I> {
        let [first, second] = [self.0[0].exceeds(other.0[0]), self.0[1].exceeds(other.0[1])];
        Lanes::from_parts([first.ones() & 1, second.ones() & 1]).any()
    }
}

/// Gives a struct of lanes a `select`, which takes each lane from one of two such structs.
macro_rules! selectable {
    ($type:ident: $($field:ident),*) => {
        impl<I: Isa> $type<I> {
            #[inline(always)]
            pub fn select(mask: Mask<I>, inside: &Self, outside: &Self) -> Self {
                Self { $($field: mask.select(inside.$field, outside.$field)),* }
            }
        }
    };
}
pub(super) use selectable;
