//! Rows of numbers, one for each hidden unit of a block, and the vector arithmetic on them.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16, i16x16, i32x8, i32x16};

use crate::simd::dispatch;

/// The hidden units in one block. A larger net has several blocks.
pub const WIDTH: usize = 96;
/// The vectors in one row.
pub const PARTS: usize = WIDTH / 16;

/// A row of whole numbers. Sums wrap, so their order never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [[i16; 16]; PARTS]);

impl Row {
    pub const ZERO: Self = Self([[0; 16]; PARTS]);

    #[inline(always)]
    fn part<S: Simd>(&self, simd: S, part: usize) -> i16x16<S> {
        i16x16::load_array_ref(simd, &self.0[part])
    }

    #[inline(always)]
    fn of<S: Simd>(part: impl Fn(usize) -> i16x16<S>) -> Self {
        Self([
            part(0).into(),
            part(1).into(),
            part(2).into(),
            part(3).into(),
            part(4).into(),
            part(5).into(),
        ])
    }

    #[inline(always)]
    pub fn plus<S: Simd>(&self, simd: S, other: &Self) -> Self {
        Self::of(
            #[inline(always)]
            |part| self.part(simd, part) + other.part(simd, part),
        )
    }

    /// [`Self::plus`], where speed does not matter.
    pub fn sum_with(&self, other: &Self) -> Self {
        dispatch!(Level::baseline(), simd => self.plus(simd, other))
    }

    #[inline(always)]
    pub fn minus<S: Simd>(&self, simd: S, other: &Self) -> Self {
        Self::of(
            #[inline(always)]
            |part| self.part(simd, part) - other.part(simd, part),
        )
    }

    /// The terms of a dot product: each weight times the square of its unit's positive part,
    /// over 2¹⁶.
    #[inline(always)]
    pub fn weigh_squares<S: Simd>(&self, simd: S, weights: &Self) -> i32x8<S> {
        let mut terms = i32x8::splat(simd, 0);
        for part in 0..PARTS {
            let positive = self.part(simd, part).max(0);
            terms +=
                high_product(positive, weights.part(simd, part)).pairwise_dot_product(positive);
        }
        terms
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, simd: S, part: usize) -> f32x16<S> {
        let (low, high) = self.part(simd, part).widen();
        low.combine(high).to_float()
    }
}

/// The upper 16 bits of each product.
#[inline(always)]
fn high_product<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_mulhi_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn in_one_step(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
                _mm256_mulhi_epi16(a, b)
            }
        );
        return in_one_step(avx2, a.into(), b.into()).simd_into(a.simd);
    }
    let (low, high) = a.widening_mul(b);
    (low >> 16).narrow(high >> 16)
}

/// A row of floats, for training.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [[f32; 16]; PARTS]);

impl Floats {
    pub const ZERO: Self = Self([[0.0; 16]; PARTS]);

    pub fn by_unit(value: impl FnMut(usize) -> f32) -> Self {
        bytemuck::cast(std::array::from_fn::<f32, WIDTH, _>(value))
    }

    #[inline(always)]
    pub fn units(&self) -> &[f32] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn part<S: Simd>(&self, simd: S, part: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0[part])
    }

    #[inline(always)]
    pub fn of<S: Simd>(part: impl Fn(usize) -> f32x16<S>) -> Self {
        Self([
            part(0).into(),
            part(1).into(),
            part(2).into(),
            part(3).into(),
            part(4).into(),
            part(5).into(),
        ])
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, other: &Self) {
        *self = Self::of(
            #[inline(always)]
            |part| self.part(simd, part) + other.part(simd, part),
        );
    }

    #[inline(always)]
    pub fn subtract<S: Simd>(&mut self, simd: S, other: &Self) {
        *self = Self::of(
            #[inline(always)]
            |part| self.part(simd, part) - other.part(simd, part),
        );
    }

    #[inline(always)]
    pub fn add_times<S: Simd>(&mut self, simd: S, other: &Self, factor: f32) {
        *self = Self::of(
            #[inline(always)]
            |part| self.part(simd, part) + other.part(simd, part) * factor,
        );
    }

    /// The nearest whole numbers to these times `scale`, which must fit 16 bits.
    #[inline(always)]
    pub fn rounded<S: Simd>(&self, simd: S, scale: f32) -> Row {
        // Floats of this size have no fraction, and hold the whole number in their lowest bits.
        const WHOLE: f32 = (3 << 22) as f32;
        Row::of(
            #[inline(always)]
            |part| {
                let (low, high) =
                    (self.part(simd, part) * scale + WHOLE).bitcast::<i32x16<S>>().split();
                low.narrow(high)
            },
        )
    }
}
