//! Vectors of 512 bits. `fearless_simd` has them only from Ice Lake on, which leaves out the Skylake
//! and Cascade Lake servers of many clusters. The kernel needs only its F, BW and DQ parts.

use std::arch::x86_64::*;
use std::mem::transmute;

use fearless_simd::Level;

use super::Isa;
use crate::learn::Row;

/// Proof that the processor has the features that [`Avx512::enable`] lists.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

/// Bits that are made only from an [`Avx512`], and so are the same proof.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Proven<T>(T);

type Vector = Proven<__m512i>;
type RowVectors = [__m512i; size_of::<Row>() / 64];

/// Lanes of 16 bits.
#[derive(Clone, Copy)]
pub struct Narrow;
/// Lanes of 32 bits.
#[derive(Clone, Copy)]
pub struct Wide;

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq");
        Level::new().as_avx2().filter(|_| found).map(|_| Self(()))
    }

    /// The first list is what `fearless_simd` means by AVX2.
    #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq")]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add_rows(self, a: &Row, b: &Row) -> Row {
        let (mut sum, more) = (vectors_of(a), vectors_of(b));
        // SAFETY: `self` proves the features, and any bits make a row.
        unsafe {
            for part in 0..sum.len() {
                sum[part] = _mm512_add_epi16(sum[part], more[part]);
            }
            transmute::<RowVectors, Row>(sum)
        }
    }

    #[inline(always)]
    fn weigh_squares(self, units: &Row, weights: &Row) -> Vector {
        let (units, weights) = (vectors_of(units), vectors_of(weights));
        // SAFETY: `self` proves the features.
        unsafe {
            let mut terms = _mm512_setzero_si512();
            for part in 0..units.len() {
                let positive = _mm512_max_epi16(units[part], _mm512_setzero_si512());
                let weighed = _mm512_mulhi_epi16(positive, weights[part]);
                terms = _mm512_add_epi32(terms, _mm512_madd_epi16(weighed, positive));
            }
            Proven(terms)
        }
    }
}

#[inline(always)]
fn sum_terms([Proven(a), Proven(b), Proven(c), Proven(d)]: [Vector; 4]) -> [i32; 4] {
    // SAFETY: the vectors prove the features.
    unsafe {
        let ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        let cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
        let all = _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
        let half =
            _mm256_add_epi32(_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64::<1>(all));
        bytemuck::cast(_mm_add_epi32(
            _mm256_castsi256_si128(half),
            _mm256_extracti128_si256::<1>(half),
        ))
    }
}

#[inline(always)]
fn vectors_of(row: &Row) -> RowVectors {
    // SAFETY: any bits make a vector.
    unsafe { transmute::<Row, RowVectors>(*row) }
}

/// Methods whose body gives the bits of a vector or of a mask.
macro_rules! proven {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($argument: $type),*) -> $output {
            // SAFETY: each method has an argument that proves the features, and none touches memory.
            Proven(unsafe { $body })
        }
    )*};
}

/// Methods that are one instruction on two vectors.
macro_rules! instructions {
    ($output:ty: $($name:ident $instruction:ident),*) => {
        proven! { $(fn $name(a: Vector, b: Vector) -> $output = $instruction(a.0, b.0);)* }
    };
}

/// What does not depend on the width of a lane.
macro_rules! any_width {
    () => {
        type Token = Avx512;
        type Vector = Vector;
        type Terms = Vector;
        type Wide = Wide;

        #[inline(always)]
        fn vectorize<R>(token: Avx512, work: impl FnOnce() -> R) -> R {
            // SAFETY: the token proves the features.
            unsafe { token.enable(work) }
        }

        #[inline(always)]
        fn token(_: Vector) -> Avx512 {
            Avx512(())
        }

        #[inline(always)]
        fn word(value: u32) -> Self::Word {
            value as _
        }

        #[inline(always)]
        fn bits(mask: Self::Mask) -> u64 {
            mask.0.into()
        }

        #[inline(always)]
        fn add_rows(token: Avx512, a: &Row, b: &Row) -> Row {
            token.add_rows(a, b)
        }

        #[inline(always)]
        fn weigh_squares(token: Avx512, units: &Row, weights: &Row) -> Vector {
            token.weigh_squares(units, weights)
        }

        #[inline(always)]
        fn sum_terms(terms: [Vector; 4]) -> [i32; 4] {
            sum_terms(terms)
        }

        instructions!(Vector: bitand _mm512_and_si512, bitor _mm512_or_si512, bitxor _mm512_xor_si512,
            high_product _mm512_mulhi_epu16);
        proven! {
            fn to_wide(a: Vector) -> Vector = a.0;
            fn from_wide(a: Vector) -> Vector = a.0;
            fn look_up(a: Vector, table: [u8; 16]) -> Vector =
                _mm512_shuffle_epi8(_mm512_broadcast_i32x4(bytemuck::cast(table)), a.0);
            fn count_equal_bytes(counts: Vector, a: Vector, b: Vector) -> Vector = {
                let equal = _mm512_cmpeq_epi8_mask(a.0, b.0);
                // With a 1 that it can see, the compiler takes three instructions for these two.
                _mm512_mask_add_epi8(counts.0, equal, counts.0, _mm512_min_epu8(b.0, _mm512_set1_epi8(1)))
            };
            fn and(a: Self::Mask, b: Self::Mask) -> Self::Mask = a.0 & b.0;
            fn or(a: Self::Mask, b: Self::Mask) -> Self::Mask = a.0 | b.0;
            fn not(a: Self::Mask) -> Self::Mask = !a.0;
            fn ones(mask: Self::Mask) -> Vector =
                Self::select(mask, Self::splat(Avx512(()), u32::MAX), Self::splat(Avx512(()), 0)).0;
        }
    };
}

const ONES_IN: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const REVERSED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/// What `table` holds for the low and for the high four bits of each byte.
#[inline(always)]
fn look_up_nibbles(a: Vector, table: [u8; 16]) -> [Vector; 2] {
    let nibble = Narrow::splat(Narrow::token(a), 0x0f0f);
    let (low, high) = (Narrow::bitand(a, nibble), Narrow::bitand(Narrow::shr_all(a, 4), nibble));
    [Narrow::look_up(low, table), Narrow::look_up(high, table)]
}

impl Isa for Narrow {
    type Word = u16;
    type Mask = Proven<__mmask32>;

    any_width!();
    instructions!(Vector:
        add _mm512_add_epi16, sub _mm512_sub_epi16, mul _mm512_mullo_epi16, min _mm512_min_epu16,
        max _mm512_max_epu16, shl _mm512_sllv_epi16, shr _mm512_srlv_epi16);
    instructions!(Self::Mask:
        equal _mm512_cmpeq_epi16_mask, greater _mm512_cmpgt_epu16_mask, signed_greater _mm512_cmpgt_epi16_mask);
    proven! {
        fn splat(_token: Avx512, value: u32) -> Vector = _mm512_set1_epi16(value as i16);
        fn shl_all(a: Vector, bits: u32) -> Vector = _mm512_sll_epi16(a.0, _mm_cvtsi32_si128(bits as i32));
        fn shr_all(a: Vector, bits: u32) -> Vector = _mm512_srl_epi16(a.0, _mm_cvtsi32_si128(bits as i32));
        fn select(mask: Self::Mask, a: Vector, b: Vector) -> Vector = _mm512_mask_blend_epi16(mask.0, b.0, a.0);
        fn count_ones(a: Vector) -> Vector = {
            let [low, high] = look_up_nibbles(a, ONES_IN);
            _mm512_maddubs_epi16(Self::add(low, high).0, _mm512_set1_epi8(1))
        };
        fn reverse_bits(a: Vector) -> Vector = {
            let [low, high] = look_up_nibbles(a, REVERSED);
            let bytes = Self::bitor(Self::shl_all(low, 4), high);
            Self::bitor(Self::shl_all(bytes, 8), Self::shr_all(bytes, 8)).0
        };
    }
}

impl Isa for Wide {
    type Word = u32;
    type Mask = Proven<__mmask16>;

    any_width!();
    instructions!(Vector:
        add _mm512_add_epi32, sub _mm512_sub_epi32, mul _mm512_mullo_epi32, min _mm512_min_epu32,
        max _mm512_max_epu32, shl _mm512_sllv_epi32, shr _mm512_srlv_epi32);
    instructions!(Self::Mask:
        equal _mm512_cmpeq_epi32_mask, greater _mm512_cmpgt_epu32_mask, signed_greater _mm512_cmpgt_epi32_mask);
    proven! {
        fn splat(_token: Avx512, value: u32) -> Vector = _mm512_set1_epi32(value as i32);
        fn shl_all(a: Vector, bits: u32) -> Vector = _mm512_sll_epi32(a.0, _mm_cvtsi32_si128(bits as i32));
        fn shr_all(a: Vector, bits: u32) -> Vector = _mm512_srl_epi32(a.0, _mm_cvtsi32_si128(bits as i32));
        fn select(mask: Self::Mask, a: Vector, b: Vector) -> Vector = _mm512_mask_blend_epi32(mask.0, b.0, a.0);
        fn count_ones(a: Vector) -> Vector = _mm512_madd_epi16(Narrow::count_ones(a).0, _mm512_set1_epi16(1));
        fn reverse_bits(a: Vector) -> Vector = _mm512_rol_epi32::<16>(Narrow::reverse_bits(a).0);
    }
}
