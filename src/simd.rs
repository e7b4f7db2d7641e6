//! Choosing instructions at run time, outside the kernel.

use fearless_simd::Level;

/// As `fearless_simd::dispatch!`, which on x86-64 compiles `$work` four times. This compiles it twice:
/// for AVX2, and for any processor. That saves a large part of the build.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some(simd), _) => $crate::simd::dispatch!(@with simd, $simd => $work),
            (_, Some(simd)) => $crate::simd::dispatch!(@with simd, $simd => $work),
            _ => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {
        fearless_simd::Simd::vectorize(
            $token,
            #[inline(always)]
            || {
                let $simd = $token;
                $work
            },
        )
    };
}
pub(crate) use dispatch;

/// Runs `work`, which must be `#[inline(always)]`. Counting and finding bits then take one
/// instruction each, where the processor has them.
#[inline(always)]
pub fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _ => work())
}
