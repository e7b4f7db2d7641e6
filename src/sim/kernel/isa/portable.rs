//! Vectors of any instruction set that `fearless_simd` knows.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{ExtractToken, Simd, i32x4, i32x8};

use super::Isa;
use crate::learn::Row;

/// Lanes of 16 bits.
#[derive(Clone, Copy)]
pub struct Narrow<S>(PhantomData<S>);
/// Lanes of 32 bits.
#[derive(Clone, Copy)]
pub struct Wide<S>(PhantomData<S>);

/// Methods that must be inlined, each with an expression for its body.
macro_rules! inlined {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: $type),*) -> $output {
            $body
        }
    )*};
}

#[inline(always)]
fn add_halves<S: Simd>(terms: i32x8<S>) -> i32x4<S> {
    let (low, high) = terms.split();
    low + high
}

/// The sums of neighbours in `a`, and then in `b`.
#[inline(always)]
fn add_pairs<S: Simd>(a: i32x4<S>, b: i32x4<S>) -> i32x4<S> {
    a.unzip_low(b) + a.unzip_high(b)
}

macro_rules! isa {
    ($name:ident, $word:ty, $vector:ident, $signed:ident) => {
        impl<S: Simd> Isa for $name<S> {
            type Token = S;
            type Word = $word;
            type Vector = S::$vector;
            type Mask = <S::$vector as SimdBase<S>>::Mask;
            type Terms = i32x8<S>;
            type Wide = Wide<S>;

            #[inline(always)]
            fn vectorize<R>(token: S, work: impl FnOnce() -> R) -> R {
                token.vectorize(work)
            }

            inlined! {
                fn token(a: S::$vector) -> S = a.token();
                fn word(value: u32) -> $word = value as $word;
                fn splat(token: S, value: u32) -> S::$vector = S::$vector::splat(token, value as $word);
                fn to_wide(a: S::$vector) -> S::u32s = a.bitcast();
                fn from_wide(a: S::u32s) -> S::$vector = a.bitcast();

                fn add(a: S::$vector, b: S::$vector) -> S::$vector = a + b;
                fn sub(a: S::$vector, b: S::$vector) -> S::$vector = a - b;
                fn mul(a: S::$vector, b: S::$vector) -> S::$vector = a * b;
                fn bitand(a: S::$vector, b: S::$vector) -> S::$vector = a & b;
                fn bitor(a: S::$vector, b: S::$vector) -> S::$vector = a | b;
                fn bitxor(a: S::$vector, b: S::$vector) -> S::$vector = a ^ b;
                fn min(a: S::$vector, b: S::$vector) -> S::$vector = a.min(b);
                fn max(a: S::$vector, b: S::$vector) -> S::$vector = a.max(b);
                fn shl(a: S::$vector, b: S::$vector) -> S::$vector = a << b;
                fn shr(a: S::$vector, b: S::$vector) -> S::$vector = a >> b;
                fn shl_all(a: S::$vector, bits: u32) -> S::$vector = a << bits;
                fn shr_all(a: S::$vector, bits: u32) -> S::$vector = a >> bits;
                fn high_product(a: S::$vector, b: S::$vector) -> S::$vector = {
                    let mut high = a;
                    for lane in 0..Self::LANES / 2 {
                        high[lane] = ((u64::from(a[lane]) * u64::from(b[lane])) as u32 >> 16) as $word;
                    }
                    high
                };
                fn count_ones(a: S::$vector) -> S::$vector = a.count_ones();
                fn reverse_bits(a: S::$vector) -> S::$vector = a.reverse_bits();
                fn look_up(a: S::$vector, table: [u8; 16]) -> S::$vector = {
                    let table = S::u8s::block_splat(table.simd_into(a.token()));
                    table.swizzle_dyn_within_blocks(a.to_bytes()).bitcast()
                };
                fn count_equal_bytes(counts: S::$vector, a: S::$vector, b: S::$vector) -> S::$vector =
                    (counts.bitcast::<S::i8s>() - a.to_bytes().simd_eq(b.to_bytes()).to_vector()).bitcast();

                fn equal(a: S::$vector, b: S::$vector) -> Self::Mask = a.simd_eq(b);
                fn greater(a: S::$vector, b: S::$vector) -> Self::Mask = a.simd_gt(b);
                fn signed_greater(a: S::$vector, b: S::$vector) -> Self::Mask =
                    a.bitcast::<S::$signed>().simd_gt(b.bitcast::<S::$signed>());
                fn and(a: Self::Mask, b: Self::Mask) -> Self::Mask = a & b;
                fn or(a: Self::Mask, b: Self::Mask) -> Self::Mask = a | b;
                fn not(a: Self::Mask) -> Self::Mask = !a;
                fn select(mask: Self::Mask, a: S::$vector, b: S::$vector) -> S::$vector = mask.select(a, b);
                fn ones(mask: Self::Mask) -> S::$vector = mask.to_vector().bitcast();
                fn bits(mask: Self::Mask) -> u64 = mask.to_bitmask();

                fn add_rows(token: S, a: &Row, b: &Row) -> Row = a.plus(token, b);
                fn weigh_squares(token: S, units: &Row, weights: &Row) -> i32x8<S> =
                    units.weigh_squares(token, weights);
                fn sum_terms(terms: [i32x8<S>; 4]) -> [i32; 4] = {
                    let first = add_pairs(add_halves(terms[0]), add_halves(terms[1]));
                    add_pairs(first, add_pairs(add_halves(terms[2]), add_halves(terms[3]))).into()
                };
            }
        }
    };
}

isa!(Narrow, u16, u16s, i16s);
isa!(Wide, u32, u32s, i32s);
