//! The instruction sets and lane widths that the kernel is compiled for.
//!
//! Each one costs build time, so x86-64 has three: SSE4.2, AVX2 and AVX-512. A processor with none
//! of them uses the plain engine.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Sse4_2};

#[cfg(target_arch = "x86_64")]
use self::avx512::Avx512;
pub use self::portable::Narrow;
use crate::learn::Row;

/// Operations on one machine vector of unsigned lanes. Every method is `#[inline(always)]`, so that
/// it gets the instruction set of the [`Isa::vectorize`] around it.
pub trait Isa: Copy {
    /// Proof that the processor has the instructions.
    type Token: Copy;
    type Word: Copy + Into<u32>;
    type Vector: Copy;
    type Mask: Copy;
    /// The parts of a net's output.
    type Terms: Copy;
    /// The same instruction set with lanes of 32 bits.
    type Wide: Isa<Token = Self::Token, Word = u32>;

    const BITS: u32 = 8 * size_of::<Self::Word>() as u32;
    /// The lanes that share the room of one 32-bit word.
    const PARTS: usize = 32 / Self::BITS as usize;
    /// The lanes of two vectors.
    const LANES: usize = 2 * size_of::<Self::Vector>() / size_of::<Self::Word>();
    /// The machine has twice the registers, and can shift each 16-bit lane by its own amount.
    const IS_AVX512: bool = size_of::<Self::Vector>() == 64;
    /// The usual rules and agents get loops of their own. That is not worth the build time for wide
    /// lanes, or for an x86 processor without AVX2.
    const HAS_USUAL_LOOPS: bool =
        Self::BITS == 16 && (size_of::<Self::Vector>() > 16 || cfg!(target_arch = "aarch64"));

    /// Runs `work`, which must be `#[inline(always)]`, with this instruction set.
    fn vectorize<R>(token: Self::Token, work: impl FnOnce() -> R) -> R;
    fn token(a: Self::Vector) -> Self::Token;
    /// The low bits of `value`.
    fn word(value: u32) -> Self::Word;
    fn splat(token: Self::Token, value: u32) -> Self::Vector;
    /// The same bits, as lanes of the other width.
    fn to_wide(a: Self::Vector) -> <Self::Wide as Isa>::Vector;
    fn from_wide(a: <Self::Wide as Isa>::Vector) -> Self::Vector;

    fn add(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn bitand(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn bitor(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn bitxor(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each lane by its own amount, which is less than its bits.
    fn shl(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shr(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shl_all(a: Self::Vector, bits: u32) -> Self::Vector;
    fn shr_all(a: Self::Vector, bits: u32) -> Self::Vector;
    /// The upper 16 bits of each product of 16-bit lanes.
    fn high_product(a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn count_ones(a: Self::Vector) -> Self::Vector;
    fn reverse_bits(a: Self::Vector) -> Self::Vector;
    /// `table[byte]` for each byte, which is below 16.
    fn look_up(a: Self::Vector, table: [u8; 16]) -> Self::Vector;
    /// Adds 1 to each byte of `counts` where `a` has the same byte as `b`, which has no 0.
    fn count_equal_bytes(counts: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn equal(a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn greater(a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn signed_greater(a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn and(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn or(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn not(a: Self::Mask) -> Self::Mask;
    fn select(mask: Self::Mask, inside: Self::Vector, outside: Self::Vector) -> Self::Vector;
    /// All bits are set in each true lane.
    fn ones(mask: Self::Mask) -> Self::Vector;
    /// Bit `lane` is set for each true lane.
    fn bits(mask: Self::Mask) -> u64;

    /// As [`Row::plus`].
    fn add_rows(token: Self::Token, a: &Row, b: &Row) -> Row;
    /// As [`Row::weigh_squares`]. Only the sum of the terms is the same on every machine.
    fn weigh_squares(token: Self::Token, units: &Row, weights: &Row) -> Self::Terms;
    /// The sum of each. Four take little longer than one.
    fn sum_terms(terms: [Self::Terms; 4]) -> [i32; 4];
}

/// Work that can be done on any [`Isa`].
pub trait Task {
    type Output;

    fn run<I: Isa>(self, token: I::Token) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Machine {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4(Sse4_2),
    #[cfg(not(target_arch = "x86_64"))]
    Portable(Level),
}

impl Machine {
    /// Every one that this processor has, the fastest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let all = [
            Avx512::detect().map(Self::Avx512),
            level.as_avx2().map(Self::Avx2),
            level.as_sse4_2().map(Self::Sse4),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let all = [Some(Self::Portable(level))];
        all.into_iter().flatten()
    }

    /// Does `task` in lanes of 16 or 32 `bits`.
    pub fn run<T: Task>(self, bits: u32, task: T) -> T::Output {
        fn on<N: Isa, T: Task>(token: N::Token, bits: u32, task: T) -> T::Output {
            if bits == N::BITS { task.run::<N>(token) } else { task.run::<N::Wide>(token) }
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(token) => on::<avx512::Narrow, T>(token, bits, task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(token) => on::<Narrow<Avx2>, T>(token, bits, task),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(token) => on::<Narrow<Sse4_2>, T>(token, bits, task),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Portable(level) => {
                fn on_any<S: fearless_simd::Simd, T: Task>(
                    simd: S,
                    bits: u32,
                    task: T,
                ) -> T::Output {
                    on::<Narrow<S>, T>(simd, bits, task)
                }
                fearless_simd::dispatch!(level, simd => on_any(simd, bits, task))
            }
        }
    }
}
