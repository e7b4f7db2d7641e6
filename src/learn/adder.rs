//! Adding rows up and weighing the sum, on any processor and with AVX-512.
//!
//! `fearless_simd` uses AVX-512 only on recent processors, and this work needs no more than the
//! first ones have.

use fearless_simd::prelude::*;

use super::vector::Row;

pub trait Adder: Copy {
    type Units: Copy;

    fn load(self, row: &Row) -> Self::Units;
    fn add(self, units: Self::Units, row: &Row) -> Self::Units;
    /// The sum of [`Row::weigh_squares`].
    fn output(self, units: Self::Units, weights: &Row) -> i32;
}

#[derive(Clone, Copy)]
pub struct Portable<S>(pub S);

impl<S: Simd> Adder for Portable<S> {
    type Units = Row;

    #[inline(always)]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn add(self, units: Row, row: &Row) -> Row {
        units.plus(self.0, row)
    }

    #[inline(always)]
    fn output(self, units: Row, weights: &Row) -> i32 {
        units.weigh_squares(self.0, weights).reduce_sum()
    }
}

#[cfg(target_arch = "x86_64")]
pub use self::x86::Avx512;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Adder, Row};

    /// Proof that the processor has the instructions, which makes each `unsafe` here sound.
    #[derive(Clone, Copy)]
    pub struct Avx512(());

    impl Avx512 {
        pub fn detect() -> Option<Self> {
            let has_all = is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            has_all.then_some(Self(()))
        }

        /// Runs `work`, which must be `#[inline(always)]`, with these instructions.
        pub fn run(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx512bw,bmi2,popcnt")]
            fn enabled(work: impl FnOnce()) {
                work();
            }
            // SAFETY: `self` proves the features.
            unsafe { enabled(work) }
        }
    }

    impl Adder for Avx512 {
        type Units = [__m512i; 3];

        #[inline(always)]
        fn load(self, row: &Row) -> Self::Units {
            // SAFETY: both are 192 bytes in which any bits are valid.
            unsafe { std::mem::transmute::<Row, Self::Units>(*row) }
        }

        #[inline(always)]
        fn add(self, [a, b, c]: Self::Units, row: &Row) -> Self::Units {
            let [x, y, z] = self.load(row);
            // SAFETY: `self` proves the features.
            unsafe { [_mm512_add_epi16(a, x), _mm512_add_epi16(b, y), _mm512_add_epi16(c, z)] }
        }

        #[inline(always)]
        fn output(self, units: Self::Units, weights: &Row) -> i32 {
            // SAFETY: `self` proves the features.
            unsafe {
                let mut terms = _mm512_setzero_si512();
                for (units, weights) in units.into_iter().zip(self.load(weights)) {
                    let positive = _mm512_max_epi16(units, _mm512_setzero_si512());
                    let weighed = _mm512_mulhi_epi16(positive, weights);
                    terms = _mm512_add_epi32(terms, _mm512_madd_epi16(weighed, positive));
                }
                _mm512_reduce_add_epi32(terms)
            }
        }
    }
}
